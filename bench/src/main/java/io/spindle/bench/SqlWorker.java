package io.spindle.bench;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.File;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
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
  private static final int FEWEST_RUNS = 4;

  /** The answers of so many runs are compared, each with its own parameters. */
  private static final int CHECKED_RUNS = 2;

  /** Every row is read. After so many, only every such row is kept for the answer. */
  private static final int SAMPLED_ROWS = 1009;

  /** Makes the process one that is running: it has answered a query, though none on the tables. */
  private static final String FIRST_QUERY =
      "select a.n % 7, sum(b.n) from generate_series(1, 5000) a(n) join generate_series(1, 5000) b(n) on a.n = b.n"
          + " where a.n > (select min(n) from generate_series(1, 9) c(n)) group by 1 order by 2";

  /** A query up to the end of its outermost ORDER BY, and the LIMIT that may follow. */
  private static final Pattern ORDERED =
      Pattern.compile("(?is)(.*\\border\\s+by\\b(.*?))(\\s+limit\\s+\\d+)?\\s*");

  /**
   * The statements of {@code setUp} run once, before the queries.
   *
   * @param seconds how long a query is repeated, once it has had the fewest runs
   */
  record Task(
      String url, List<String> setUp, List<SqlSuite.Query> queries, int runs, double seconds) {}

  /**
   * What came of a task.
   *
   * @param setUpMillis the time to connect and set up
   * @param untied each query's answer when the result's columns decide the ties of its ORDER BY
   * @param failures why each query that has no measurement failed
   */
  record Outcome(
      double setUpMillis,
      Map<String, Measurement> queries,
      Map<String, JsonNode> untied,
      List<String> failures) {}

  private final Task task;
  private final Connection connection;

  private SqlWorker(Task task, Connection connection) {
    this.task = task;
    this.connection = connection;
  }

  public static void main(String[] args) throws IOException, SQLException {
    File file = new File(args[0]);
    Task task = Json.MAPPER.readValue(file, Task.class);
    // Loads the driver, as an application has done before it opens a database.
    DriverManager.getConnection(task.url().replaceFirst("(jdbc:\\w+:).*", "$1")).close();
    long start = System.nanoTime();
    try (Connection connection = DriverManager.getConnection(task.url())) {
      SqlWorker worker = new SqlWorker(task, connection);
      worker.execute(task.setUp());
      Outcome outcome =
          new Outcome(
              millisSince(start), new LinkedHashMap<>(), new LinkedHashMap<>(), new ArrayList<>());
      if (task.queries().size() > 1) {
        worker.execute(List.of(FIRST_QUERY));
      }
      for (SqlSuite.Query query : task.queries()) {
        try {
          Measurement measurement = worker.measure(query);
          outcome.untied().put(query.name(), worker.untiedAnswer(query));
          outcome.queries().put(query.name(), measurement);
        } catch (SQLException failure) {
          outcome.failures().add(query.name() + ": " + failure.getMessage());
        }
      }
      Json.MAPPER.writeValue(file, outcome);
    }
  }

  private Measurement measure(SqlSuite.Query query) throws IOException, SQLException {
    List<Double> millis = new ArrayList<>();
    List<@Nullable Object> answer = new ArrayList<>();
    long begin = System.nanoTime();
    while (millis.size() < task.runs()
        && (millis.size() < FEWEST_RUNS || millisSince(begin) < task.seconds() * 1000)) {
      SqlScript script = query.scripts().get(millis.size() % query.scripts().size());
      execute(script.before());
      List<@Nullable Object> parameters =
          script.parameters().isEmpty() ? List.of() : values(script.parameters());
      long start = System.nanoTime();
      List<@Nullable Object> values =
          parameters.isEmpty() ? values(script.timed()) : values(script.timed(), parameters);
      millis.add(millisSince(start));
      if (millis.size() <= checkedRuns(query)) {
        answer.addAll(script.answer().isEmpty() ? values : values(script.answer()));
      }
    }
    return new Measurement(millis, Machine.peakMegabytes(), DuckDbRunner.toJson(answer));
  }

  private int checkedRuns(SqlSuite.Query query) {
    return Math.min(Math.min(CHECKED_RUNS, task.runs()), query.scripts().size());
  }

  private JsonNode untiedAnswer(SqlSuite.Query query) throws SQLException {
    List<@Nullable Object> answer = new ArrayList<>();
    for (SqlScript script : query.scripts().subList(0, checkedRuns(query))) {
      if (script.answer().isEmpty() && script.parameters().isEmpty()) {
        execute(script.before());
        answer.addAll(values(untied(script.timed())));
      }
    }
    return DuckDbRunner.toJson(answer);
  }

  /** A query whose rows are ordered by all its columns, after any keys that it has. */
  private String untied(String query) throws SQLException {
    String columns;
    try (PreparedStatement statement = connection.prepareStatement(query)) {
      columns =
          IntStream.rangeClosed(1, statement.getMetaData().getColumnCount())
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

  private void execute(List<String> statements) throws SQLException {
    for (String sql : statements) {
      List<@Nullable Object> _ = values(sql);
    }
  }

  private List<@Nullable Object> values(String sql) throws SQLException {
    List<@Nullable Object> values = new ArrayList<>();
    try (Statement statement = connection.createStatement()) {
      if (statement.execute(sql)) {
        read(statement.getResultSet(), values);
      }
    }
    return values;
  }

  private List<@Nullable Object> values(String sql, List<@Nullable Object> parameters)
      throws SQLException {
    List<@Nullable Object> values = new ArrayList<>();
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      for (Object parameter : parameters) {
        statement.setObject(1, parameter);
        read(statement.executeQuery(), values);
      }
    }
    return values;
  }

  private static void read(ResultSet rows, List<@Nullable Object> values) throws SQLException {
    try (rows) {
      int width = rows.getMetaData().getColumnCount();
      for (long row = 0; rows.next(); row++) {
        for (int column = 1; column <= width; column++) {
          Object value = rows.getObject(column);
          if (row < SAMPLED_ROWS || row % SAMPLED_ROWS == 0) {
            values.add(value);
          }
        }
      }
    }
  }

  private static double millisSince(long start) {
    return (System.nanoTime() - start) / 1e6;
  }
}
