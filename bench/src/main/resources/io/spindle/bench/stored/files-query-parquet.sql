select sum(o_totalprice) from '../orders.parquet'
where year(o_orderdate) = 1995 group by o_orderpriority order by o_orderpriority;
