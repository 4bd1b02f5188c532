-- The orders in each format, as DuckDB writes them.
create table orders as from read_csv(getvariable('folder') || '/orders.tbl', delim = '|', header = true);
update orders set o_comment = trim(o_comment);
copy (select * replace (replace(o_comment, ',', ' ').trim() as O_COMMENT) from orders) to (getvariable('folder') || '/plain.csv');
copy orders to (getvariable('folder') || '/quoted.csv') (force_quote *);
copy orders to (getvariable('folder') || '/orders.jsonl');
copy orders to (getvariable('folder') || '/orders.parquet');
