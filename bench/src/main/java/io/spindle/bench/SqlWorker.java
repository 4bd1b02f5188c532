package io.spindle.bench;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.File;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A child JVM's program: loads a suite's tables into one engine, and times its queries. */
public final class SqlWorker {
  private static final long PATIENCE_NANOS = 2_000_000_000L;
  private static final int FEWEST_RUNS = 5;

  /** A query up to the end of its outermost ORDER BY, and the LIMIT that may follow. */
  private static final Pattern ORDERED =
      Pattern.compile("(?is)(.*\\border\\s+by\\b(.*?))(\\s+limit\\s+\\d+)?\\s*");

  /** The statements of {@code setUp} run once, before the queries. */
  record Task(String url, List<String> setUp, List<SqlSuite.Query> queries, int runs) {}

  /**
   * What came of a task.
   *
   * @param untied each query's answer when the result's columns decide the ties of its ORDER BY
   * @param failures why each query that has no measurement failed
   */
  record Outcome(
      double loadSeconds,
      Map<String, Measurement> queries,
      Map<String, JsonNode> untied,
      List<String> failures) {}

  private SqlWorker() {}

  public static void main(String[] args) throws IOException, SQLException {
    File file = new File(args[0]);
    Task task = Json.MAPPER.readValue(file, Task.class);
    try (Connection connection = DriverManager.getConnection(task.url());
        Statement statement = connection.createStatement()) {
      long start = System.nanoTime();
      for (String step : task.setUp()) {
        statement.execute(step);
      }
      double seconds = (System.nanoTime() - start) / 1e9;
      Outcome outcome =
          new Outcome(seconds, new LinkedHashMap<>(), new LinkedHashMap<>(), new ArrayList<>());
      for (SqlSuite.Query query : task.queries()) {
        // DuckDB closes a statement that fails.
        try (Statement own = connection.createStatement()) {
          run(query, task.runs(), own, outcome);
        } catch (SQLException failure) {
          outcome.failures().add(query.name() + ": " + failure.getMessage());
        }
      }
      Json.MAPPER.writeValue(file, outcome);
    }
  }

  private static void run(SqlSuite.Query query, int runs, Statement statement, Outcome outcome)
      throws IOException, SQLException {
    String timed = prepared(query, statement);
    Measurement measurement = measure(timed, runs, statement);
    outcome
        .untied()
        .put(
            query.name(),
            DuckDbRunner.toJson(DuckDbRunner.values(statement, untied(timed, statement))));
    outcome.queries().put(query.name(), measurement);
  }

  /** A query whose rows are ordered by all its columns, after any keys that it has. */
  static String untied(String query, Statement statement) throws SQLException {
    String columns;
    try (ResultSet rows = statement.executeQuery(query)) {
      columns =
          IntStream.rangeClosed(1, rows.getMetaData().getColumnCount())
              .mapToObj(Integer::toString)
              .collect(joining(", "));
    }
    Matcher parts = ORDERED.matcher(query);
    return parts.matches() && count(parts.group(2), '(') == count(parts.group(2), ')')
        ? parts.group(1) + ", " + columns + query.substring(parts.end(1))
        : "select * from (" + query + ") untied order by " + columns;
  }

  private static long count(String text, char wanted) {
    return text.chars().filter(each -> each == wanted).count();
  }

  /** A query's last statement, after running those that come before it. */
  private static String prepared(SqlSuite.Query query, Statement statement) throws SQLException {
    List<String> statements = List.of(query.text().strip().split(";"));
    for (String before : statements.subList(0, statements.size() - 1)) {
      statement.execute(before);
    }
    return statements.getLast();
  }

  private static Measurement measure(String query, int mostRuns, Statement statement)
      throws IOException, SQLException {
    List<Double> millis = new ArrayList<>();
    List<@Nullable Object> values = List.of();
    long deadline = System.nanoTime() + PATIENCE_NANOS;
    while (millis.size() < mostRuns
        && (millis.size() < FEWEST_RUNS || System.nanoTime() < deadline)) {
      long start = System.nanoTime();
      values = DuckDbRunner.values(statement, query);
      millis.add((System.nanoTime() - start) / 1e6);
    }
    return new Measurement(millis, Machine.peakMegabytes(), DuckDbRunner.toJson(values));
  }
}
