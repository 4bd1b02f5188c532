create table doc (id int, j json, b jsonb, n int);
insert into doc values
  (1, '{"b": [1, {"c": "x\ny"}, null], "aa": 1.50, "a": 1, "a": 2e2}', '{"b": [1, {"c": "x\ny"}, null], "aa": 1.50, "a": 1, "a": 2e2}', 2),
  (2, '[10, 9, "\u00e9"]', '[10, 9, "\u00e9"]', 0),
  (3, 'null', '"s"', null),
  (4, null, null, 3);
create table sale (id int, items json);
insert into sale values (1, '[{"sku":"x","qty":2},{"sku":"y","qty":1,"tags":["p","q"]}]'), (2, '[]'), (3, null), (4, '[{"sku":"x","qty":5}]'), (5, '[{"sku":"x","qty":5}]');

-- Types and casts
select j, b, j::jsonb, b::json, j::text from doc order by id;
-- > {"b": [1, {"c": "x\ny"}, null], "aa": 1.50, "a": 1, "a": 2e2}|{"a": 200, "b": [1, {"c": "x\ny"}, null], "aa": 1.50}|{"a": 200, "b": [1, {"c": "x\ny"}, null], "aa": 1.50}|{"a": 200, "b": [1, {"c": "x\ny"}, null], "aa": 1.50}|{"b": [1, {"c": "x\ny"}, null], "aa": 1.50, "a": 1, "a": 2e2}
-- > [10, 9, "\u00e9"]|[10, 9, "é"]|[10, 9, "é"]|[10, 9, "é"]|[10, 9, "\u00e9"]
-- > null|"s"|null|"s"|null
-- > NULL|NULL|NULL|NULL|NULL
select '{"a":}'::json;
-- ! 22P02
select '[1] 2'::jsonb;
-- ! 22P02
select ''::json;
-- ! 22P02
select '1.5'::jsonb::int, '1.50'::jsonb::numeric, 'true'::jsonb::boolean, '-0'::jsonb, '"\u001f\/"'::jsonb, json '[1]';
-- > 2|1.50|t|0|"\u001f/"|[1]
select 1::json;
-- ! 42846
select id from doc where b = '[10,9,"é"]' or b -> 'a' = '200' order by id;
-- > 1
-- > 2
select count(distinct b), count(j) from doc;
-- > 3|3
select pg_typeof(j -> 'a'), pg_typeof(b -> 'a'), pg_typeof(b ->> 'a') from doc where id = 1;
-- > json|jsonb|text

-- Operators and functions
select j -> 'a', j ->> 'a', b -> 'a', j -> 'b' -> 1, j -> 'b' -> 1 ->> 'c' = E'x\ny', j -> 'b' -> 2, j -> 'b' ->> 2, j -> 'z' from doc order by id;
-- > 2e2|2e2|200|{"c": "x\ny"}|t|null|NULL|NULL
-- > NULL|NULL|NULL|NULL|NULL|NULL|NULL|NULL
-- > NULL|NULL|NULL|NULL|NULL|NULL|NULL|NULL
-- > NULL|NULL|NULL|NULL|NULL|NULL|NULL|NULL
select j -> 0, j -> -1, j ->> -1, b -> -1, j -> 3, j -> -4, j -> '0', j -> n from doc where id <> 3 order by id;
-- > NULL|NULL|NULL|NULL|NULL|NULL|NULL|NULL
-- > 10|"\u00e9"|é|"é"|NULL|NULL|NULL|10
-- > NULL|NULL|NULL|NULL|NULL|NULL|NULL|NULL
select j #> '{b,1}', b #> '{b,-2,c}', j #>> '{b,0}', j #> '{1}', j #>> '{}', j #> array['b', '0'], b #>> '{b,x}', j #> '{b,null}' from doc order by id;
-- > {"c": "x\ny"}|"x\ny"|1|NULL|{"b": [1, {"c": "x\ny"}, null], "aa": 1.50, "a": 1, "a": 2e2}|1|NULL|NULL
-- > NULL|NULL|NULL|9|[10, 9, "\u00e9"]|NULL|NULL|NULL
-- > NULL|NULL|NULL|NULL|NULL|NULL|NULL|NULL
-- > NULL|NULL|NULL|NULL|NULL|NULL|NULL|NULL
select json_extract_path_text(j, 'b', '0'), jsonb_extract_path_text(b, 'a'), json_extract_path(j, 'aa'), jsonb_extract_path(b, 'b') from doc order by id;
-- > 1|200|1.50|[1, {"c": "x\ny"}, null]
-- > NULL|NULL|NULL|NULL
-- > NULL|NULL|NULL|NULL
-- > NULL|NULL|NULL|NULL
select json_typeof(j), jsonb_typeof(b), json_typeof(j -> 'a'), jsonb_typeof(b -> 'b' -> 2), json_typeof('true') from doc order by id;
-- > object|object|number|null|boolean
-- > array|array|NULL|NULL|boolean
-- > null|string|NULL|NULL|boolean
-- > NULL|NULL|NULL|NULL|boolean
select json_array_length(items), jsonb_array_length(items::jsonb) from sale order by id;
-- > 2|2
-- > 0|0
-- > NULL|NULL
-- > 1|1
-- > 1|1
select json_array_length(j) from doc;
-- ! 22023
select (items -> 0 ->> 'qty')::int + 1 from sale where items -> 0 ->> 'sku' = 'x' order by id;
-- > 3
-- > 6
-- > 6

-- Functions in FROM
select * from json_array_elements('[1, "a", null, {"b": 2}]');
-- > 1
-- > "a"
-- > null
-- > {"b": 2}
select * from jsonb_array_elements_text('[1, "a", null, {"b":2}]') with ordinality as t(v, i);
-- > 1|1
-- > a|2
-- > NULL|3
-- > {"b": 2}|4
select e, e.value, value from json_array_elements_text('["a"]') e;
-- > a|a|a
select count(*) from json_array_elements('[1,2,3]');
-- > 3
select * from json_array_elements('{}');
-- ! 22023
select * from json_array_elements(null);
select * from doc d, json_each(d.j) e where id = 1;
-- > 1|{"b": [1, {"c": "x\ny"}, null], "aa": 1.50, "a": 1, "a": 2e2}|{"a": 200, "b": [1, {"c": "x\ny"}, null], "aa": 1.50}|2|b|[1, {"c": "x\ny"}, null]
-- > 1|{"b": [1, {"c": "x\ny"}, null], "aa": 1.50, "a": 1, "a": 2e2}|{"a": 200, "b": [1, {"c": "x\ny"}, null], "aa": 1.50}|2|aa|1.50
-- > 1|{"b": [1, {"c": "x\ny"}, null], "aa": 1.50, "a": 1, "a": 2e2}|{"a": 200, "b": [1, {"c": "x\ny"}, null], "aa": 1.50}|2|a|1
-- > 1|{"b": [1, {"c": "x\ny"}, null], "aa": 1.50, "a": 1, "a": 2e2}|{"a": 200, "b": [1, {"c": "x\ny"}, null], "aa": 1.50}|2|a|2e2
select key, value from doc, jsonb_each_text(b) where id = 1 and key <> 'b';
-- > a|200
-- > aa|1.50
select k from doc, json_object_keys(j) k where id = 1;
-- > b
-- > aa
-- > a
-- > a
select s.id, i ->> 'sku', (i ->> 'qty')::int from sale s, json_array_elements(s.items) i order by 1, 2;
-- > 1|x|2
-- > 1|y|1
-- > 4|x|5
-- > 5|x|5
select * from sale s cross join lateral json_array_elements(items) i where id = 4;
-- > 4|[{"sku":"x","qty":5}]|{"sku":"x","qty":5}
select i.* from sale s, json_array_elements(items) i where id = 4;
-- > {"sku":"x","qty":5}
select i ->> 'sku' as sku, sum((i ->> 'qty')::int) from sale, json_array_elements(items) i group by 1 order by 1;
-- > x|12
-- > y|1
select count(*) from sale, json_array_elements(items);
-- > 4
select id, i.value ->> 'sku', ordinality from sale left join lateral json_array_elements(items) with ordinality i on true order by 1, 3;
-- > 1|x|1
-- > 1|y|2
-- > 2|NULL|NULL
-- > 3|NULL|NULL
-- > 4|x|1
-- > 5|x|1
select id, i ->> 'sku' from sale left join json_array_elements(items) i on (i ->> 'qty')::int > id order by 1, 2;
-- > 1|x
-- > 2|NULL
-- > 3|NULL
-- > 4|x
-- > 5|NULL
select id, i ->> 'sku' from sale join json_array_elements(items) i on i ->> 'sku' = 'y';
-- > 1|y
select id, tag from sale, json_array_elements(items) i, json_array_elements_text(i -> 'tags') tag order by 1, 2;
-- > 1|p
-- > 1|q
select id from sale where exists (select 1 from json_array_elements(items) i where i ->> 'sku' = 'x') order by 1;
-- > 1
-- > 4
-- > 5
select id, (select sum((i ->> 'qty')::int) from json_array_elements(items) i), (select count(*) from json_array_elements(items)) from sale order by 1;
-- > 1|3|2
-- > 2|NULL|0
-- > 3|NULL|0
-- > 4|5|1
-- > 5|5|1
select id, (select count(*) from sale s, json_array_elements(s.items) i where (i ->> 'qty')::int > d.id) from doc d order by 1;
-- > 1|3
-- > 2|2
-- > 3|2
-- > 4|2
select id from sale where 'y' in (select i ->> 'sku' from json_array_elements(items) i);
-- > 1
select value from json_array_elements_text((select j from doc where id = 2));
-- > 10
-- > 9
-- > é
select d.id, s.id, i ->> 'sku' from doc d join sale s on s.id = d.id, json_array_elements(s.items) i order by 1, 3;
-- > 1|1|x
-- > 1|1|y
-- > 4|4|x
with big as (select id, items, row_number() over (order by id desc) r from sale) select a.r, b.id, i ->> 'sku' from big a, json_array_elements(a.items) i, big b where b.r = a.id order by 1, 3;
-- > 1|1|x
-- > 2|2|x
-- > 5|5|x
-- > 5|5|y
select id, g from doc, generate_series(1, n) g order by 1, 2;
-- > 1|1
-- > 1|2
-- > 4|1
-- > 4|2
-- > 4|3
select id, g.* from doc left join generate_series(n, 1, -2) with ordinality g on true order by 1, 2;
-- > 1|2|1
-- > 2|NULL|NULL
-- > 3|NULL|NULL
-- > 4|1|2
-- > 4|3|1
select d from doc, generate_series(timestamp '2024-01-01', timestamp '2024-01-01' + n * interval '1 day', interval '36 hours') d where id = 4;
-- > 2024-01-01 00:00:00
-- > 2024-01-02 12:00:00
-- > 2024-01-04 00:00:00
select count(*), sum(g) from doc, generate_series(1, n * 40000) g;
-- > 200000|10400100000
select * from doc, generate_series(1, 2, n - n) where id = 1;
-- ! 22023
select * from nothing(1);
-- ! 42883

select id, (select count(*) from generate_series(1, id) a, generate_series(1, a) b), (select x from lateral (select id + 1 as x) l) from sale where id < 4 order by 1;
-- > 1|1|2
-- > 2|3|3
-- > 3|6|4
select id, (select sum(n * v) from generate_series(2, id) with ordinality g(v, n)) from sale where id < 4 order by 1;
-- > 1|NULL
-- > 2|2
-- > 3|8

-- Where PostgreSQL has an answer and Spindle refuses
select b from doc order by b;
-- ! 0A000 have no order
select b -> 0 > b -> 1 from doc;
-- ! 0A000 have no order
select greatest(b -> 0, b -> 1) from doc;
-- ! 0A000 have no order
select b || '[1]' from doc;
-- ! 0A000 does not merge
select json_array_elements(items) from sale;
-- ! 0A000 belongs in FROM

-- Text is taken as json
select j::text -> 'b' ->> 0, json_typeof(j::text), jsonb_extract_path(j::text, 'b', '1') from doc where id = 1;
-- > 1|object|{"c": "x\ny"}
select 'a'::text -> 'b';
-- ! 22P02 is not JSON
