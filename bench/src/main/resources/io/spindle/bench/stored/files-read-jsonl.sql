create temp table result as from read_json('../orders.jsonl', format = 'newline_delimited',
  columns = {O_ORDERKEY: 'integer', O_CUSTKEY: 'integer', O_ORDERSTATUS: 'varchar', O_TOTALPRICE: 'double', O_ORDERDATE: 'date',
    O_ORDERPRIORITY: 'varchar', O_CLERK: 'varchar', O_SHIPPRIORITY: 'integer', O_COMMENT: 'varchar'});
-- answer
select count(*), sum(o_totalprice), max(o_orderdate), sum(length(o_comment)) from result;
