create temp table orders as from '../orders.parquet';
-- timed
copy orders to (getvariable('folder') || '/out.csv');
-- answer
select count(*), sum(o_totalprice), max(o_orderdate), sum(length(o_comment)) from 'out.csv';
