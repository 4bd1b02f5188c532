package io.spindle.sql.file;

import static org.assertj.core.api.Assertions.assertThat;

import io.spindle.engine.Settings;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class JsonFileTest extends InFolder {
  @BeforeEach
  void writeOrders() {
    write(
        "o.jsonl",
        """
        {"id": 1, "items": [{"sku": "x", "qty": 2}, {"sku": "y", "qty": 1}], "code": 1.50}
        {"id": 2, "items": "none", "code": "n/a"}
        {"id": 3, "items": [{"sku": "x", "qty": 5, "tags": ["p"]}], "day": "2024-02-29"}
        """);
  }

  @Test
  void nestedValuesAreJsonAndMixturesAreText() {
    assertThat(columns("select * from 'o.jsonl'"))
        .containsExactly("id bigint", "items json", "code text", "day date");
    assertThat(query("select items, code from 'o*.jsonl' (filename true) where id < 3"))
        .containsExactly(
            "[{\"sku\":\"x\",\"qty\":2},{\"sku\":\"y\",\"qty\":1}]|1.50", "\"none\"|n/a");
  }

  @Test
  void aConditionGuardsTheFunctionsAfterItsTable() {
    assertThat(
            query(
                """
                select id, i ->> 'qty', t from 'o.jsonl' o, json_array_elements(o.items) i,
                  json_array_elements_text(i -> 'tags') t where json_typeof(items) = 'array'"""))
        .containsExactly("3|5|p");
  }

  @Test
  void aFunctionsRowsStreamWithinTheBudget() {
    disconnect();
    connect(Settings.defaults().withMemory(100_000));
    assertThat(query("select count(*), sum(n) from 'o.jsonl', generate_series(1, id * 1000) n"))
        .containsExactly("6000|7003000");
  }

  @Test
  void nestedValuesStayNestedInACopy() {
    run("copy (select items from 'o.jsonl' where id > 1) to 'p.jsonl'");
    assertThat(folder.resolve("p.jsonl"))
        .hasContent(
            """
            {"items":"none"}
            {"items":[{"sku":"x","qty":5,"tags":["p"]}]}
            """);
  }

  @Test
  void onlyJsonIsWrittenAsNestedValues() {
    run("copy (select items::json -> 0 as a, '[1]' as b from 'o.jsonl' where id = 1) to 'p.jsonl'");
    assertThat(folder.resolve("p.jsonl"))
        .hasContent("{\"a\":{\"sku\":\"x\",\"qty\":2},\"b\":\"[1]\"}\n");
  }
}
