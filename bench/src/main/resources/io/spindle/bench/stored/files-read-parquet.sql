create temp table result as from '../orders.parquet';
-- answer
select count(*), sum(o_totalprice), max(o_orderdate), sum(length(o_comment)) from result;
