package io.spindle.engine.database;

import static java.util.stream.Collectors.joining;

import io.spindle.engine.database.Target.Action;
import io.spindle.engine.plan.Source;
import io.spindle.engine.value.ValueKey;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes rows through batches of standard statements. */
public final class BatchWriter {
  static final int BATCH_ROWS = 1000;

  private final Wire wire;
  private final Target target;
  private final Map<Object, @Nullable Object[]> batch = new LinkedHashMap<>();
  private long written;

  private BatchWriter(Wire wire, Target target) {
    this.wire = wire;
    this.target = target;
  }

  public static long write(Wire wire, Target target, Iterator<Source.Data> rows)
      throws SQLException {
    BatchWriter writer = new BatchWriter(wire, target);
    while (rows.hasNext()) {
      Source.Data data = rows.next();
      for (int row = 0; row < data.rows(); row++) {
        writer.add(data, row);
      }
      writer.flush();
    }
    return writer.written;
  }

  private void add(Source.Data data, int row) throws SQLException {
    @Nullable Object[] values = new @Nullable Object[target.columns().size()];
    for (int i = 0; i < values.length; i++) {
      Object value = data.columns().get(i).get(row);
      values[i] = value == null ? null : Fitting.fit(value, target.columns().get(i));
    }
    batch.put(
        target.key().isEmpty()
            ? (Object) row
            : ValueKey.ofAll(
                target.key().stream().map(i -> data.columns().get(i).get(row)).toArray()),
        values);
    if (batch.size() == BATCH_ROWS) {
      flush();
    }
  }

  private void flush() throws SQLException {
    List<@Nullable Object[]> rows = List.copyOf(batch.values());
    batch.clear();
    List<@Nullable Object[]> missing = target.action() == Action.INSERT ? rows : change(rows);
    if (!missing.isEmpty()
        && (target.action() == Action.INSERT || target.action() == Action.UPSERT)) {
      String sql =
          target.insertInto() + " values (" + "?,".repeat(target.columns().size() - 1) + "?)";
      List<Integer> all = IntStream.range(0, target.columns().size()).boxed().toList();
      try (PreparedStatement insert = wire.connection().prepareStatement(sql)) {
        written += Statements.changed(run(insert, all, missing));
      }
    }
  }

  /** Updates or deletes by key, and gives the rows whose keys were not found. */
  private List<@Nullable Object[]> change(List<@Nullable Object[]> rows) throws SQLException {
    if (rows.isEmpty()) {
      return rows;
    }
    boolean deletes = target.action() == Action.DELETE;
    String sql =
        (deletes
                ? "delete from " + target.table().sql()
                : "update " + target.table().sql() + " set " + marks(target.changed(), ","))
            + " where "
            + marks(target.key(), " and ");
    List<Integer> bound = new ArrayList<>(deletes ? List.of() : target.changed());
    bound.addAll(target.key());
    List<@Nullable Object[]> missing = new ArrayList<>();
    try (PreparedStatement statement = wire.connection().prepareStatement(sql)) {
      int[] counts = run(statement, bound, rows);
      for (int i = 0; i < counts.length; i++) {
        if (counts[i] == Statement.SUCCESS_NO_INFO && target.action() == Action.UPSERT) {
          bind(statement, bound, rows.get(i));
          counts[i] = statement.executeUpdate();
        }
        if (counts[i] == 0) {
          missing.add(rows.get(i));
        }
      }
      written += Statements.changed(counts);
    }
    return missing;
  }

  private int[] run(PreparedStatement statement, List<Integer> bound, List<@Nullable Object[]> rows)
      throws SQLException {
    for (@Nullable Object[] row : rows) {
      bind(statement, bound, row);
      statement.addBatch();
    }
    return statement.executeBatch();
  }

  private void bind(PreparedStatement statement, List<Integer> bound, @Nullable Object[] row)
      throws SQLException {
    for (int i = 0; i < bound.size(); i++) {
      wire.bind(statement, i + 1, row[bound.get(i)], target.columns().get(bound.get(i)));
    }
  }

  private String marks(List<Integer> columns, String separator) {
    return columns.stream()
        .map(i -> target.quotedNames().get(i) + "=?")
        .collect(joining(separator));
  }
}
