package io.spindle.bench;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Times a query on a stored database, or on the columns that it names, loaded into memory. */
final class DuckDbRunner implements Runner {
  private static final String TIMED = "-- timed\n";

  private final Connection connection;
  private final List<String> statements;

  DuckDbRunner(Job job) throws SQLException {
    statements = statements(job.workload());
    connection = DriverManager.getConnection("jdbc:duckdb:" + job.database());
    execute("set threads = " + job.threads());
    execute("set file_search_path = " + quoted(job.data()));
    execute("set variable folder = " + quoted(job.data()));
    if (job.workload().sql().contains(TIMED)) {
      execute(job.workload().sql().split(TIMED, 2)[0]);
    }
    if (job.database().isEmpty()) {
      for (DataTable table : DataTable.ALL) {
        load(table, job);
      }
    }
  }

  /** Whether the choice between DECIMAL and DOUBLE columns can change the query's time. */
  static boolean readsFractions(Workload workload) {
    return DataTable.ALL.stream()
        .flatMap(table -> columnsNamed(table, workload).stream())
        .anyMatch(column -> column.sqlType().equals(DataTable.FRACTION));
  }

  @Override
  public Run run() throws SQLException {
    execute("drop table if exists result");
    long start = System.nanoTime();
    if (statements.size() == 1) {
      List<@Nullable Object> answer = query(statements.getFirst());
      double millis = (System.nanoTime() - start) / 1e6;
      return new Run(millis, toJson(answer));
    }
    execute(statements.getFirst());
    double millis = (System.nanoTime() - start) / 1e6;
    return new Run(millis, toJson(query(statements.getLast())));
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }

  private static List<String> statements(Workload workload) {
    String[] parts = workload.sql().split(TIMED, 2);
    return List.of(parts[parts.length - 1].split("(?m)^-- answer$", 2));
  }

  private static List<DataTable.Field> columnsNamed(DataTable table, Workload workload) {
    String timed = statements(workload).getFirst();
    return table.fields().stream()
        .filter(column -> Pattern.compile("\\b" + column.name() + "\\b").matcher(timed).find())
        .toList();
  }

  private void load(DataTable table, Job job) throws SQLException {
    String wanted =
        columnsNamed(table, job.workload()).stream()
            .map(DataTable.Field::name)
            .collect(joining(", "));
    if (wanted.isEmpty()) {
      return;
    }
    String types =
        table.fields().stream()
            .map(column -> column.name() + ": '" + sqlType(column, job) + "'")
            .collect(joining(", "));
    execute(
        "create table %s as select %s from read_csv(%s, delim = '|', header = true, auto_detect = false, columns = {%s})"
            .formatted(table.name(), wanted, quoted(table.file(job.data())), types));
  }

  private static String sqlType(DataTable.Field column, Job job) {
    return job.doubles() && column.sqlType().equals(DataTable.FRACTION)
        ? "DOUBLE"
        : column.sqlType();
  }

  static String quoted(Path path) {
    return "'" + path.toString().replace("'", "''") + "'";
  }

  private void execute(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  private List<@Nullable Object> query(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      return values(statement, sql);
    }
  }

  /** Every value of a query's result, row by row. */
  static List<@Nullable Object> values(Statement statement, String sql) throws SQLException {
    List<@Nullable Object> values = new ArrayList<>();
    try (ResultSet results = statement.executeQuery(sql)) {
      int width = results.getMetaData().getColumnCount();
      while (results.next()) {
        for (int column = 1; column <= width; column++) {
          values.add(results.getObject(column));
        }
      }
    }
    return values;
  }

  static JsonNode toJson(List<@Nullable Object> values) {
    ArrayNode array = Json.MAPPER.createArrayNode();
    for (Object value : values) {
      array.add(Json.scalar(value));
    }
    return array;
  }
}
