select sum(o_totalprice) from read_json('../orders.jsonl', format = 'newline_delimited',
  columns = {O_ORDERKEY: 'integer', O_CUSTKEY: 'integer', O_ORDERSTATUS: 'varchar', O_TOTALPRICE: 'double', O_ORDERDATE: 'date',
    O_ORDERPRIORITY: 'varchar', O_CLERK: 'varchar', O_SHIPPRIORITY: 'integer', O_COMMENT: 'varchar'})
where year(o_orderdate) = 1995 group by o_orderpriority order by o_orderpriority;
