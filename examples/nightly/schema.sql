-- What nightly.spl needs in PostgreSQL, with two days to try it on.
create table sales (id bigint primary key, sold date not null, shop text not null, amount numeric(12,2) not null);
create index on sales (sold);
create table month_to_date (day date, shop text, sales integer, revenue numeric(14,2), primary key (day, shop));

insert into sales values
  (1, '2025-03-01', 'Leeds', 12.50), (2, '2025-03-01', 'Porto', 8.00), (3, '2025-03-01', 'Leeds', 4.25),
  (4, '2025-03-02', 'Porto', 20.00), (5, '2025-03-02', 'Tartu', 6.75);
