package io.spindle.sql.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CopyTest extends InFolder {
  private static final String LOAD = "copy t from 't.csv' (format csv, header)";

  @BeforeEach
  void createTable() {
    run("create table t(id int, name varchar(5), price numeric(5,2), day date)");
  }

  private String written(String options) throws IOException {
    run("copy t to 'out' " + options);
    return Files.readString(folder.resolve("out"));
  }

  @Test
  void valuesTakeTheirColumnsTypes() {
    write(
        "t.csv",
        "id,name,price,day\r\n007, a ,1.005,2024-02-29\r\n\r\n-1,\"\",\"\", \r\n,,17,1/5/2024");
    run(LOAD);
    assertThat(query("table t"))
        .containsExactly("7| a |1.01|2024-02-29", "-1||NULL|NULL", "NULL|NULL|17.00|2024-01-05");
  }

  @Test
  void everyLineMayEndInASeparator() {
    write("t.tbl", "1|a|2|2024-01-01|\n2|b|3|2024-01-02|\n");
    run("copy t from 't.tbl' delimiter '|'");
    assertThat(query("select sum(price) from t")).containsExactly("5.00");
    write("t.tbl", "1|a|2|2024-01-01|\n2|b|3|2024-01-02|x\n");
    assertFails("copy t from 't.tbl' delimiter '|'", "22P04", "line 2, column 5", "\"x\"");
  }

  @Test
  void textIsWrittenAsPostgresWritesIt() throws IOException {
    run("insert into t values (1, E'a,\"\\t', 2, '2024-01-05'), (2, '', null, null)");
    assertThat(written("")).isEqualTo("1\ta,\"\\t\t2.00\t2024-01-05\n2\t\t\\N\t\\N\n");
    assertThat(written("csv header"))
        .isEqualTo("id,name,price,day\n1,\"a,\"\"\t\",2.00,2024-01-05\n2,\"\",,\n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "(delimiter '|', null 'none')",
        "(format csv)",
        "(format csv, header, delimiter ';', quote '''', null 'x')",
        "(format csv, encoding 'UTF-16')"
      })
  void whatIsWrittenIsReadBack(String options) {
    List<String> parts =
        List.of("x", " ", "\"", "''", ",", ";", "|", "\t", "\n", "\r", "\\", "\\N", "\\.", "é漢");
    Random random = new Random(1);
    StringJoiner values = new StringJoiner(",");
    for (int i = 0; i < 300; i++) {
      String text =
          random
              .ints(random.nextInt(4), 0, parts.size())
              .mapToObj(parts::get)
              .collect(Collectors.joining());
      values.add(i % 9 == 0 ? "(null)" : "('" + text + "')");
    }
    run("create table words(s text); insert into words values " + values);
    String wide =
        """
        select s, length(s) > 1 b, length(s) / 7.0::float8 f, length(s) * interval '25 hours' i,
          timestamptz '2024-01-01 00:00Z' + length(s) * interval '1.000001 s' z, s as again from words""";
    for (String rows : List.of(wide, "select s from words")) {
      run("drop table if exists back; create table back as " + rows + " limit 0");
      run("copy (" + rows + ") to 'out' " + options + "; copy back from 'out' " + options);
      assertThat(query("table back")).hasSize(300).isEqualTo(query(rows));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          x,a,1,2024-01-01          | 22P02 | column 1 | "x"
          3000000000,a,1,2024-01-01 | 22003 | column 1 | 3000000000
          1,abcdef,1,2024-01-01     | 22001 | column 2 | "abcdef"
          1,a,999.995,2024-01-01    | 22003 | column 3 | "999.995"
          1,a,1,29/02/2024          | 22008 | column 4 | "29/02/2024"
          1,a,1                     | 22P04 | column 4 | missing data
          1,a,1,2024-01-01,5        | 22P04 | column 5 | extra data
          1,"a,1,2024-01-01         | 22P04 | column 2 | not closed
          """)
  void aBadLineIsNamedAndNothingIsLoaded(String line, String state, String column, String value) {
    write(
        "t.csv",
        "id,name,price,day\n"
            + "1,a,1,2024-01-01\n".repeat(70_000)
            + "\n2,\"b\nc\",,\n"
            + line
            + "\n");
    assertFails(LOAD, state, "t.csv, line 70005, " + column, value);
    assertThat(query("select count(*) from t")).containsExactly("0");
  }

  @Test
  void aHeaderThatShowsAMistakeIsRefused() {
    write("t.csv", "price,name,ID,day\n1,a,2,\n");
    assertFails(LOAD, "22P04", "another order", "(price, name, ID, day)");
    write("t.csv", "Report,,,\n\nid,name,price,day\n");
    assertFails(LOAD, "22P04", "line 3: this is the header");
    write("t.csv", "id;name;price;day\n1;a;2,5;\n");
    assertFails(LOAD, "22P04", "separated by \";\"");
  }

  @Test
  void anotherEncodingMustBeNamed() throws IOException {
    Files.writeString(folder.resolve("t.csv"), "1,é,,\n", ISO_8859_1);
    assertFails("copy t from 't.csv' csv", "22P04", "line 1", "the option encoding");
    run("copy t from 't.csv' (format csv, encoding 'WIN1252')");
    assertThat(query("select name from t")).containsExactly("é");
  }

  @Test
  void aFailedWriteLeavesTheFileAsItWas() throws IOException {
    write("out", "before");
    run("insert into t(id, name) values (0, '漢')");
    assertFails("copy (select 1 / id from t) to 'out'", "22012", "zero");
    assertFails("copy t to 'out' (encoding 'latin1')", "22P05", "ISO-8859-1");
    assertThat(Files.readString(folder.resolve("out"))).isEqualTo("before");
  }

  @Test
  void optionsAreChecked() {
    assertFails("copy t from stdin", "0A000", "STDIN");
    assertFails("copy t to 'out' (format binary)", "0A000", "binary");
    assertFails("copy t to 'out' (delimiter '\\t')", "0A000", "E'\\t'");
    assertFails("copy t to 'out' (header, header)", "42601", "twice");
    assertFails("copy t to 'out' (colour red)", "42601", "COLOUR");
  }
}
