package io.spindle.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * A benchmark in SQL: tables, their data and named queries. {@link SqlCommand} runs any of them.
 */
interface SqlSuite {
  /**
   * A table of the schema.
   *
   * @param keys its constraints, as CREATE TABLE takes them
   */
  record Table(DataTable data, boolean allowsNulls, List<String> keys) {
    /** The statements that create and fill the table; {@code doubles} replace its decimals. */
    Stream<String> loading(Path folder, boolean withKeys, boolean doubles) {
      Stream<String> columns =
          data.fields().stream()
              .map(
                  field ->
                      field.name()
                          + " "
                          + (doubles && field.sqlType().startsWith("DECIMAL")
                              ? "DOUBLE"
                              : field.sqlType())
                          + (allowsNulls ? "" : " not null"));
      return Stream.of(
          Stream.concat(columns, withKeys ? keys.stream() : Stream.empty())
              .collect(joining(", ", "create table " + data.name() + " (", ")")),
          "copy %s from %s (format csv, delimiter '|', header true)"
              .formatted(data.name(), DuckDbRunner.quoted(data.file(folder))));
    }
  }

  /** A query in PostgreSQL's spelling. Its runs take the scripts in turn. */
  record Query(String name, List<SqlScript> scripts) {
    static Query of(String name, String text) {
      return new Query(name, List.of(SqlScript.parse(text)));
    }
  }

  /** The script that runs the suite. */
  String command();

  String title();

  /**
   * Writes the tables' files that are missing somewhere below {@code home}, and gives the folder.
   */
  Path generate(Path home, String scale) throws IOException;

  /** Each table comes after those that it refers to. */
  List<Table> tables();

  /** The queries for data of a scale, with parameters for so many runs where those vary. */
  List<Query> queries(double scale, int runs) throws IOException;

  /** The statements that make further tables from the loaded ones. */
  default List<String> derivations() {
    return List.of();
  }

  /** A file of SQL on the class path, without its comments. */
  static String resource(String path) throws IOException {
    try (InputStream text = requireNonNull(SqlSuite.class.getResourceAsStream(path), path)) {
      return new String(text.readAllBytes(), UTF_8).replaceAll("--.*", "").strip();
    }
  }
}
