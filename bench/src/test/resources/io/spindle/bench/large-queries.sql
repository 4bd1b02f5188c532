create table item (id int primary key, kind int, name text, low int);
insert into item select n, n * 7919 % 100, 'item ' || n * 31 % 977, n * 37 % 5000 from generate_series(5, 40004) s(n);
create table basket (id int primary key, day int);
insert into basket select n * 3, n * 17 % 365 from generate_series(0, 299999) s(n);
create table sale (id int primary key, basket int references basket, item int references item, wide bigint, price numeric(9,2),
  units int, note text);
insert into sale
select n, n / 4 * 3, case when n % 41 > 0 then n * 7907 % 40000 + 5 end, case when n % 13 > 0 then n * n % 400009 * 9999999967 end,
  (n * 6007 % 900001 - 5000) * 0.01, n % 9 - 2,
  case when n % 17 > 0 then case when n % 1000 = 0 then 'É€😀' else '' end || n * 613 % 200003 || repeat('/ab', (n % 5)::int) end
from generate_series(0::bigint, 1199999::bigint) s(n)

select count(*), sum(price), max(note) from sale join item on item = item.id where kind = 7 -- again

select count(*), sum(units) from sale join basket on basket = basket.id where day < 40 and units <> 1 -- again

select count(*), sum(price) from sale where item = 777 -- again

select count(*), sum(units) from sale where item in (select id from item where low < 30) -- again

select count(*), min(id), max(id) from sale where id between 500001 and 507777 and units > 0

select kind, count(*) filter (where units > 2), min(case when units = 0 then note else name end)
from sale join item on item = item.id where price < 300 and units <> 3 and kind < 50 group by 1 order by 1

select count(*), sum(a.units) from sale a
where price < 20 and exists (select * from sale b where b.basket = a.basket and b.item <> a.item and b.units > 0)
  and not exists (select * from sale c where c.basket = a.basket and c.price > a.price + 150)

select count(*), sum(a.units * b.units) from sale a join sale b on a.wide = b.wide and a.id < 300000 and b.id > 700000

select count(*), count(a.id), count(b.id), sum(b.units)
from (select * from sale where units = 1) a full join (select * from sale where units > 4) b on a.note = b.note

select count(*), sum(b.id) from sale a left join (select * from sale where units > 3) b
  on a.note = b.note and a.units + 4 = b.units and a.wide < b.wide where a.id < 400000

select count(*) from sale a where not exists (select * from sale b where b.price::double precision = a.price::double precision + 1 and b.units = a.units)

select count(*), sum(i.id) from (select * from sale where id < 50000) s join item i on s.price > i.low and s.price <= i.low + 0.5

select count(*), count(i.id) from (select * from sale where id < 20000) s left join item i
  on s.units = i.kind and i.low >= s.price and i.low < s.price + 20

select count(*), sum(n * n), min(note), max(top) from (select note, count(*) n, max(price) top from sale group by note) g

select count(*), sum(n * n), sum(m) from (select count(*) n, count(*) filter (where price > 100) m from sale group by wide, units) g

select units, count(distinct wide), count(distinct note), bit_xor(wide), corr(price, id), stddev_pop(price::double precision),
  percentile_disc(0.3) within group (order by price) from sale group by 1 order by 1

select sum(n % 1000 * units), sum(n % 7 * price), sum(n % 3 * length(note))
from (select *, row_number() over (order by item, wide desc, id) n from sale where units <> 0) r

select sum(n % 1000 * units) from (select units, row_number() over (order by item, id) n from sale) r

select split_part(note, '/', 3), count(*), max(upper(reverse(note)) || '-' || units), min(concat_ws('+', left(note, 2), item, wide)),
  sum(position('b/' in replace(note, '1', 'b/'))), count(*) filter (where note ilike '%7/AB_ab%'),
  count(*) filter (where substr(note, 2, 2) in ('12', '3/', '€😀') or starts_with(note, '99')), count(*) filter (where note < right(note, 3))
from sale group by 1 order by 1

select sum(round(price * 1.00 / nullif(units, 0), 0)), count(*) filter (where price / 8 >= 12.5), count(*) filter (where price / 4 = units)
from sale where units not in (2, 4, 6, -2)
