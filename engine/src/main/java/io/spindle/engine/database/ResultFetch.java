package io.spindle.engine.database;

import io.spindle.engine.column.Column;
import io.spindle.engine.plan.Source;
import io.spindle.engine.stream.Segmenting;
import io.spindle.engine.value.Blob;
import io.spindle.engine.work.Workers;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a result set into columns, and lets its driver hold only a part of a segment. */
final class ResultFetch implements Dialect.Fetch {
  static final int FIRST_FETCH = 32;

  private static final int LARGEST_FETCH = 10_000;
  private static final int VALUE_BYTES = 32;

  /** Boxed values are packed once they take about this much. */
  private static final long MOST_BOXED_BYTES = 4 << 20;

  private final Wire wire;
  private final ResultSet result;
  private final java.sql.@Nullable Statement owner;
  private final List<RemoteColumn> columns;
  private boolean hasEnded;

  /** About how many bytes the rows took that were packed last. */
  private long held;

  /** The statement, if one is given, is closed with the result. */
  ResultFetch(Wire wire, ResultSet result, java.sql.@Nullable Statement owner) throws SQLException {
    this.wire = wire;
    this.result = result;
    this.owner = owner;
    this.columns = wire.dialect().columns(result.getMetaData());
  }

  @Override
  public List<RemoteColumn> columns() {
    return columns;
  }

  @Override
  public Source.@Nullable Data next(long bytes) throws SQLException {
    List<Source.Data> parts = new ArrayList<>();
    for (long left = bytes; !hasEnded && (left > 0 || parts.isEmpty()); ) {
      Source.Data part = pack(Math.min(bytes, MOST_BOXED_BYTES));
      if (part.rows() > 0) {
        parts.add(part);
      }
      left -= held;
    }
    return parts.isEmpty() ? null : Segmenting.concat(parts, columns.size(), Workers.CALLER);
  }

  @Override
  public void close() throws SQLException {
    result.close();
    if (owner != null) {
      owner.close();
    }
  }

  private Source.Data pack(long bytes) throws SQLException {
    @Nullable Object[][] values = new @Nullable Object[columns.size()][FIRST_FETCH];
    int rows = 0;
    for (held = 0; (held < bytes || rows == 0) && advance(); ) {
      held++;
      for (int i = 0; i < values.length; i++) {
        if (rows == values[i].length) {
          values[i] = Arrays.copyOf(values[i], 4 * rows);
        }
        Object value = wire.values().get(result, i + 1, columns.get(i));
        values[i][rows] = value;
        held += VALUE_BYTES + length(value);
      }
      if (++rows == FIRST_FETCH) {
        result.setFetchSize(Math.clamp(bytes * rows / held, 1, LARGEST_FETCH));
      }
    }
    int count = rows;
    return new Source.Data(
        Arrays.stream(values).map(column -> Column.ofValues(column, count)).toList(), count);
  }

  private boolean advance() throws SQLException {
    hasEnded = !result.next();
    return !hasEnded;
  }

  private static int length(@Nullable Object value) {
    return switch (value) {
      case String text -> text.length();
      case Blob blob -> blob.bytes().remaining();
      case null, default -> 0;
    };
  }
}
