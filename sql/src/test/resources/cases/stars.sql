-- Facts and dimensions, with enough rows for the planner to treat them so.
create table period (id int primary key, week int, name text);
create table thing (id int primary key, code text, kind int, price numeric(7,2));
create table fact (period int references period, thing int references thing, ticket int, units int, paid numeric(7,2));
insert into period select n, n / 7, 'day ' || n % 7 from generate_series(1, 70) t(n);
insert into thing select n, 'thing ' || n / 2, nullif(n % 5, 0), n * 0.25 from generate_series(1, 400) t(n);
insert into fact select case when n % 50 > 0 then 1 + n / 1000 end, case when n % 31 > 0 then 1 + n * 7 % 400 end, n / 5, nullif(n % 9, 4), (n % 1001 - 200) * 0.01
from generate_series(0, 69999) t(n);

-- Masks on narrow columns with nulls, over several chunks.
select count(*), sum(units) from fact, period where period.id = fact.period and week in (0, 9);
-- > 12740|45290
select count(*) from fact where period in (65, 3, 70) and thing not in (5, 6, 399);
-- > 2822
select count(*) from fact where not exists (select 1 from period where id = fact.period and week > 2);
-- > 21000

-- A join's keys reach the scans below groups, unions and other joins.
select g.thing, n from (select thing, count(*) n from fact group by thing) g, thing t where t.id = g.thing and t.price < 0.6 order by 1;
-- > 1|169
-- > 2|169
select count(*), sum(v) from (select period p, units v from fact union all select thing, ticket from fact) u, period where id = p and week = 3;
-- > 8046|8322185
select count(*) from fact where ticket < 40 and ticket in (select a.ticket from fact a, fact b where a.ticket = b.ticket and a.units > b.units + 6);
-- > 90
select id, n from thing left join (select thing, count(*) n from fact where units > 7 and period < 3 group by thing) g on g.thing = id where id < 4 order by 1;
-- > 1|NULL
-- > 2|1
-- > 3|NULL
select count(*) from thing where id < 30 and not exists (select 1 from fact, period where period.id = fact.period and week = 0 and thing = thing.id and paid > 7.5);
-- > 22
select count(*) from fact, thing where thing.id = fact.thing and code in (select code from thing where price > 99);
-- > 846
select count(*) from (select thing from fact order by ticket, thing limit 50) f, thing where id = thing and id < 40;
-- > 5
select n from (select thing, count(*) n from fact group by thing) g, (select null::int k union all select 7) w where thing is not distinct from k order by 1;
-- > 169
-- > 2259

-- Groups of records come before those of their columns and conditions.
select code, kind, count(*), count(units), min(paid), sum(paid) from fact, thing where thing.id = fact.thing group by code, kind order by 1, 2 limit 3;
-- > thing 0|1|169|149|-0.69|613.97
-- > thing 1|2|169|149|-1.26|519.23
-- > thing 1|3|170|151|-1.83|427.34
select week, sum(case when name = 'day 0' then paid end), sum(case when name = 'day 1' then 1 else 0 end), max(case when name = 'day 2' then units end)
from fact left join period on id = period group by week order by 1 desc limit 3;
-- > NULL|NULL|0|NULL
-- > 10|2934.47|0|NULL
-- > 9|2933.00|980|8
select id, kind, upper(code), count(*) from fact left join thing on id = thing group by id, kind, upper(code) order by 1 desc limit 2;
-- > NULL|NULL|NULL|2259
-- > 400|NULL|THING 200|169

-- A formula on a join's small side.
select count(*) from fact f, (select period, avg(paid) mean from fact group by period) m where f.period = m.period and paid > mean * 1.2;
-- > 30191
