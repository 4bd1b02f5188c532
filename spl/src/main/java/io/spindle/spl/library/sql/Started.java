package io.spindle.spl.library.sql;

import static java.util.Objects.requireNonNullElse;

import io.spindle.engine.Engine;
import io.spindle.engine.SqlProvider;
import io.spindle.engine.column.Column;
import io.spindle.engine.column.Fields;
import io.spindle.engine.column.Type;
import io.spindle.engine.database.Database;
import io.spindle.engine.database.RemoteRows;
import io.spindle.engine.error.ErrorCode;
import io.spindle.engine.error.SpindleException;
import io.spindle.engine.plan.Source;
import io.spindle.engine.stream.Segmenting;
import io.spindle.engine.table.Sequence;
import io.spindle.engine.table.Table;
import io.spindle.engine.work.Workers;
import io.spindle.spl.runtime.Batches;
import io.spindle.spl.runtime.Batching;
import io.spindle.spl.runtime.Frame;
import io.spindle.spl.runtime.Session;
import java.math.BigDecimal;
import java.util.List;
import java.util.ServiceLoader;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A query whose rows are yet to be read, in one of two ways.
 *
 * @param whole reads all that the segments would give
 */
record Started(
    Fields fields,
    Source.Segments segments,
    Function<Engine, Source.Data> whole,
    boolean wantsFloats) {

  static Started of(Link link, Function<Database, RemoteRows> read) {
    Database database = link.database();
    RemoteRows rows = link.waitFor(() -> read.apply(database));
    return new Started(
        link.fields(rows.names()),
        link.waitingFor(rows.segments()),
        engine -> link.waitFor(() -> rows.all(engine)),
        false);
  }

  static Started overFiles(String sql, List<@Nullable Object> values, Frame frame) {
    Session session = frame.session();
    SqlProvider.Rows rows =
        session
            .state(SqlProvider.class, Started::provider)
            .query(session.engine(), session.directory(), sql, values);
    return new Started(
        new Fields(rows.names()),
        rows.segments(),
        engine -> Segmenting.all(rows.segments(), rows.names().size(), engine),
        false);
  }

  Started namedBy(Link link) {
    return new Started(link.fields(fields.names()), segments, whole, wantsFloats);
  }

  Started withFloats() {
    return new Started(fields, segments, whole, true);
  }

  Batches batches(Frame frame) {
    Engine engine = frame.session().engine();
    return Batching.of(segments, data -> table(data, engine.workers()), engine.memory());
  }

  /** Some of the first rows, if there are any. */
  Sequence first(Frame frame) {
    try (Batches batches = batches(frame)) {
      return requireNonNullElse(batches.next(1), new Sequence());
    }
  }

  Table all(Frame frame) {
    Engine engine = frame.session().engine();
    return table(whole.apply(engine), engine.workers());
  }

  private static SqlProvider provider() {
    return ServiceLoader.load(SqlProvider.class, SqlProvider.class.getClassLoader())
        .findFirst()
        .orElseThrow(
            () ->
                new SpindleException(
                    ErrorCode.UNSUPPORTED, "SQL needs the jar spindle-sql on the class path"));
  }

  private Table table(Source.Data data, Workers workers) {
    List<Column> columns =
        data.columns().stream()
            .map(column -> column.resident(workers))
            .map(column -> wantsFloats ? asFloats(column) : column)
            .toList();
    return Batching.table(fields, List.of(), new Source.Data(columns, data.rows()));
  }

  private static Column asFloats(Column column) {
    if (!(column.type() instanceof Type.Decimal) && column.type() != Type.Simple.ANY) {
      return column;
    }
    @Nullable Object[] values = Sequence.ofColumn(column).toArray();
    for (int i = 0; i < values.length; i++) {
      if (values[i] instanceof BigDecimal decimal) {
        values[i] = decimal.doubleValue();
      }
    }
    return Column.ofValues(values, values.length);
  }
}
