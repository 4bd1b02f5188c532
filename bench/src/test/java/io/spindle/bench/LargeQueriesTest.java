package io.spindle.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The methods that only many rows call for give DuckDB's answers. */
class LargeQueriesTest {
  private static final List<String> PARTS =
      List.of(Workload.resource("large-queries.sql").split("\n\n"));

  /** A foreign key's way back is made on the third use. */
  private static final int RUNS = 3;

  private static Connection spindle;
  private static Connection duckDb;

  @BeforeAll
  static void load() throws SQLException {
    spindle = DriverManager.getConnection("jdbc:spindle:?threads=3");
    duckDb = DriverManager.getConnection("jdbc:duckdb:");
    execute(
        duckDb,
        "set integer_division = true; set default_null_order = 'nulls_last_on_asc_first_on_desc'");
    execute(spindle, PARTS.getFirst());
    execute(duckDb, PARTS.getFirst().replaceAll(" primary key| references \\w+", ""));
  }

  @AfterAll
  static void close() throws SQLException {
    spindle.close();
    duckDb.close();
  }

  static List<String> queries() {
    return PARTS.subList(1, PARTS.size());
  }

  @ParameterizedTest
  @MethodSource("queries")
  void agreesWithDuckDb(String query) throws SQLException {
    try (Statement ours = spindle.createStatement();
        Statement theirs = duckDb.createStatement()) {
      var expected = DuckDbRunner.toJson(DuckDbRunner.values(theirs, query));
      assertThat(expected).isNotEmpty();
      for (int run = 0; run < (query.contains("-- again") ? RUNS : 1); run++) {
        assertThat(
                Answers.difference(DuckDbRunner.toJson(DuckDbRunner.values(ours, query)), expected))
            .isEmpty();
      }
      assertThat(DuckDbRunner.values(ours, "explain analyze " + query).toString())
          .doesNotContain("Interpreted as written");
    }
  }

  private static void execute(Connection connection, String statements) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(statements);
    }
  }
}
