-- Queries that the planner rearranges.
create table shop (id int primary key, town text, open boolean);
create table sale (id int primary key, shop int references shop, year int, amount numeric(7,2));
create table refund (sale int, reason int, amount numeric(7,2));
create table reason (id int primary key, name text);
insert into shop values (1, 'ely', true), (2, 'ely', false), (3, 'rye', true);
insert into sale values (1, 1, 2001, 10), (2, 1, 2002, 20), (3, 2, 2001, 5), (4, 3, 2002, 7.5), (5, null, 2003, 1), (6, 3, null, null);
insert into refund values (1, 1, 2), (1, null, 3), (4, 2, 1), (null, 1, 9);
insert into reason values (1, 'late'), (2, 'broken');

-- A join that comes twice keeps the conditions of each use.
select (select count(*) from generate_series(1, 100000) a, generate_series(1, 100000) b where a = b and a < 3),
  (select count(*) from generate_series(1, 100000) a, generate_series(1, 100000) b where a = b + 1 and b > 99990);
-- > 2|9

-- Shared groups are computed for the rows that any use wants.
with yearly as (select shop, year, sum(amount) total from sale group by shop, year)
select a.shop, a.total, b.total from yearly a, yearly b where a.shop = b.shop and a.year = 2001 and b.year = 2002;
-- > 1|10.00|20.00
with yearly as (select year, count(*) n from sale group by year)
select (select n from yearly where year = 2001), (select sum(n) from yearly), (select n from yearly where year is null);
-- > 2|6|1
with yearly as (select year, count(*) n from sale group by year)
select a.year, b.year from yearly a left join yearly b on b.year = 2003 and a.year = 2001 where a.n = 2 order by 1;
-- > 2001|2003
-- > 2002|NULL
with first as (select year from sale order by id limit 2)
select (select count(*) from first where year = 2001), (select count(*) from first where year = 2003);
-- > 1|0

-- Left joins wait for inner ones, or become them.
select s.id, r.amount, h.town from sale s left join refund r on r.sale = s.id, shop h where h.id = s.shop and h.open order by 1, 2;
-- > 1|2.00|ely
-- > 1|3.00|ely
-- > 2|NULL|ely
-- > 4|1.00|rye
-- > 6|NULL|rye
select s.id, n.name from sale s left join refund r on r.sale = s.id, reason n where r.reason = n.id order by 1;
-- > 1|late
-- > 4|broken
select s.id, n.name from sale s left join refund r on r.sale = s.id left join reason n on n.id = r.reason
  join shop h on h.id = s.shop where h.town = 'rye' and coalesce(r.amount, 0) < 5 order by 1;
-- > 4|broken
-- > 6|NULL
select s.id, n.name from sale s left join refund r on r.sale = s.id, reason n where coalesce(r.reason, 2) = n.id and s.id < 3 order by 1, 2;
-- > 1|broken
-- > 1|late
-- > 2|broken

-- Grouping sets come from one grouping.
select town, year, count(*), count(amount), min(amount), avg(amount)::numeric(5,2), grouping(town, year)
from sale join shop on shop.id = shop group by rollup (town, year) order by 7, 1, 2;
-- > ely|2001|2|2|5.00|7.50|0
-- > ely|2002|1|1|20.00|20.00|0
-- > rye|2002|1|1|7.50|7.50|0
-- > rye|NULL|1|0|NULL|NULL|0
-- > ely|NULL|3|3|5.00|11.67|1
-- > rye|NULL|2|1|7.50|7.50|1
-- > NULL|NULL|5|4|5.00|10.63|3
select shop, year, count(*), sum(amount) from sale where id > 6 group by cube (shop, year);
-- > NULL|NULL|0|NULL
select year, count(*) filter (where amount > 6) from sale where year < 2003 group by grouping sets ((year), (year), ()) order by 1;
-- > 2001|1
-- > 2001|1
-- > 2002|2
-- > 2002|2
-- > NULL|3
select id, (select max(n) from (select count(*) n from sale where shop = shop.id and year = 2001 group by rollup (year)) t) from shop order by 1;
-- > 1|1
-- > 2|1
-- > 3|0

-- In an expression of ORDER BY, a name is the result's only if no table has it.
select id, -id as back from shop order by case when back < -1 then back end, id;
-- > 3|-3
-- > 2|-2
-- > 1|-1
select -id as id from shop order by id + 0;
-- > -1
-- > -2
-- > -3

-- A sum of exact quotients has the places of the one that has most.
select sum(amount / 2), sum(-amount / 100), sum(amount / 2) = sum(distinct amount / 2), sum(amount / 3) from sale;
-- > 21.75000000000000000000|-0.43500000000000000000|t|14.50000000000000003333
select year, sum((amount - 5) / 4), avg(amount / 2) from sale where year is distinct from 2003 group by year order by 1;
-- > 2001|1.25000000000000000000|3.7500000000000000
-- > 2002|4.37500000000000000000|6.8750000000000000
-- > NULL|NULL|NULL

-- A branch of a union that a condition rules out is dropped.
select count(*) from (select 'a' tag, id from sale union all select 'b', id from shop) u where tag = 'b';
-- > 3
select count(*) from (select 'a' tag, id from sale union all select 'b', id from shop) u where tag = 'c';
-- > 0

-- A recursion's first term reads other rows and columns of a shared query than the rest does.
with recursive yearly as (select year, count(*) n, sum(amount) total from sale group by year),
  steps(n) as (select n from yearly where year = 2001 union all select n - 1 from steps where n > 1)
select n, (select total from yearly where year = 2003) from steps order by 1;
-- > 1|1.00
-- > 2|1.00
