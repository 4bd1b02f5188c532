create table visits as
select l_orderkey::bigint * 8 + l_linenumber as id,
  (l_orderkey::bigint * 2654435761 + l_partkey) % 3000017 * 1000003 as visitor,
  2000000 / l_partkey as page,
  case when l_partkey % 10 >= 7 then l_suppkey end as referrer,
  case when l_suppkey % 4 > 0 then l_extendedprice end as amount,
  l_shipdate::timestamp + (l_partkey % 86400) * interval '1 second' as seen,
  'https://shop.example/' || lower(l_shipmode) || '/' || l_partkey || '?from=' || l_linenumber as url
from lineitem;
create table accounts (id integer primary key, owner integer, balance decimal(15,2), note varchar);
insert into accounts select o_orderkey, o_custkey, o_totalprice, o_comment from orders

-- query group-numbers
select count(*), max(n), sum(total)
from (select visitor, count(*) as n, sum(amount) as total from visits group by visitor) v

-- query group-text
select url, count(*) as n, max(amount) from visits group by url order by n desc, url limit 10

-- query group-compound
select l_partkey, l_suppkey, l_shipmode, sum(l_quantity) as units, count(*)
from lineitem group by 1, 2, 3 order by units desc, 1, 2, 3 limit 10

-- query group-rollup
select l_shipmode, l_returnflag, extract(year from l_shipdate) as y, sum(l_extendedprice), avg(l_discount)
from lineitem group by rollup (l_shipmode, l_returnflag, extract(year from l_shipdate)) order by 1, 2, 3

-- query distinct-numbers
select count(distinct visitor), count(distinct referrer) from visits

-- query distinct-grouped
select l_shipdate, count(distinct l_partkey), count(distinct l_orderkey) from lineitem group by 1 order by 1

-- query distinct-text
select o_orderpriority, count(distinct o_comment) from orders group by 1 order by 1

-- query percentiles
select l_shipmode, percentile_cont(0.5) within group (order by l_extendedprice::double precision),
  percentile_disc(0.95) within group (order by l_receiptdate - l_shipdate)
from lineitem group by 1 order by 1

-- query percentiles-many
select count(*), sum(middle)
from (select percentile_disc(0.5) within group (order by l_extendedprice) as middle from lineitem group by l_partkey) p

-- query statistics
select l_suppkey, stddev_samp(l_extendedprice), corr(l_quantity, l_extendedprice), var_pop(l_discount)
from lineitem group by 1 order by 1 limit 100

-- query sort-numbers
drop table if exists result;
create table result as
select l_orderkey, l_linenumber, l_extendedprice, l_shipdate from lineitem order by l_extendedprice desc, l_orderkey, l_linenumber
-- answer
select * from result limit 1000 offset 1000

-- query sort-text
drop table if exists result;
create table result as select o_orderkey, o_comment, o_totalprice from orders order by o_comment, o_orderkey
-- answer
select * from result limit 1000 offset 1000

-- query window-rank
select place, count(*), sum(l_quantity)
from (select l_quantity, rank() over (partition by l_suppkey order by l_extendedprice desc) % 10 as place from lineitem) r
group by 1 order by 1

-- query window-running
select max(so_far), sum(gap)
from (select sum(o_totalprice) over w as so_far, o_orderdate - lag(o_orderdate) over w as gap
      from orders window w as (partition by o_custkey order by o_orderdate, o_orderkey)) r

-- query window-frame
select count(*), sum(highest)
from (select amount, max(amount) over (partition by page order by seen, id rows between 20 preceding and current row) as highest
      from visits) m
where amount < highest

-- query join-many
select l_shipmode, count(*), sum(ps_supplycost * l_quantity)
from lineitem join partsupp on ps_partkey = l_partkey where ps_availqty > l_quantity * 100 group by 1 order by 1

-- query join-outer
select count(*), count(v.visitor), count(w.visitor), sum(v.amount)
from (select * from visits where page < 20) v full join (select * from visits where referrer < 3000) w on v.visitor = w.visitor

-- query join-range
select b.low, count(*), sum(o_totalprice)
from orders join (select p_partkey * 1000 as low, p_partkey * 1000 + p_size * 40 as high from part where p_partkey <= 500) b
  on o_totalprice >= b.low and o_totalprice < b.high
group by 1 order by 1

-- query join-band
select a.o_orderpriority, count(*)
from orders a join orders b
  on a.o_custkey = b.o_custkey and b.o_orderdate > a.o_orderdate and b.o_orderdate <= a.o_orderdate + 30
group by 1 order by 1

-- query join-text
select count(*), sum(l_quantity), sum(o_totalprice) from lineitem join orders on l_comment = o_comment

-- query set-intersect
select count(*)
from (select l_partkey, l_suppkey from lineitem where l_shipmode = 'AIR'
      intersect select l_partkey, l_suppkey from lineitem where l_returnflag = 'R'
      except select ps_partkey, ps_suppkey from partsupp where ps_availqty < 2000) s

-- query set-union
select count(*), min(note) from (select o_comment as note from orders union select ps_comment from partsupp) u

-- query text-functions
select split_part(url, '/', 4) as section, count(*), max(length(replace(url, 'https://', ''))),
  min(upper(right(url, 9)) || '#' || page)
from visits group by 1 order by 1

-- query text-search
select count(*) filter (where l_comment ilike '%FINAL%'), count(*) filter (where position('ironic' in l_comment) > 10),
  sum(length(regexp_replace(l_comment, '[aeiou]+ly', ''))) filter (where l_linenumber = 7)
from lineitem

-- query date-functions
select date_trunc('month', seen) as month, extract(dow from seen) as weekday, count(*), sum(extract(hour from seen)),
  max(seen + interval '1 month')
from visits group by 1, 2 order by 1, 2

-- query arithmetic
select l_linestatus, sum(round(l_extendedprice / l_quantity, 2)), avg(sqrt(l_extendedprice::double precision)),
  bit_xor(l_orderkey), max(abs(l_quantity - 25) * (1 + l_tax))
from lineitem group by 1 order by 1

-- query skew
select p_mfgr, count(*), count(distinct referrer), sum(amount)
from visits join part on p_partkey = page group by 1 order by 1

-- query nulls
select coalesce(referrer % 7, -1) as bucket, count(amount), avg(amount), sum(coalesce(amount, 0))
from visits
where referrer is null or referrer not in (select s_suppkey from supplier where s_acctbal < 0)
group by 1 order by 1

-- query look-up
select owner, balance, note from accounts where id = ?
-- parameters
select id from accounts order by balance, id limit 1000

-- query large-result
select l_orderkey, l_linenumber, l_extendedprice, l_shipdate, l_shipmode, l_comment from lineitem where l_quantity <= 8
