package io.spindle.sql.function;

import static java.util.Objects.requireNonNull;

import io.spindle.engine.column.Column;
import io.spindle.engine.column.Lanes;
import io.spindle.engine.column.Type;
import io.spindle.engine.function.EpochMicros;
import io.spindle.engine.plan.Semantics;
import io.spindle.engine.plan.Source;
import io.spindle.engine.value.Arithmetic;
import io.spindle.engine.value.Interval;
import io.spindle.engine.value.ValueText;
import io.spindle.engine.value.Values;
import io.spindle.engine.work.Workers;
import io.spindle.sql.type.DateUnit;
import io.spindle.sql.type.Field;
import io.spindle.sql.type.SqlState;
import io.spindle.sql.type.SqlType;
import io.spindle.sql.type.SqlType.Kind;
import io.spindle.sql.value.Moments;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows of generate_series, which are made a segment at a time. */
final class Series implements Source {
  static final String NAME = "generate_series";

  private static final int MOST_ROWS_AT_ONCE = 1 << 20;
  private static final int LEAST_ROWS_AT_ONCE = 1 << 10;

  static final SqlFunction DECLARED =
      SqlFunction.function(
              NAME, "In `FROM`, a row for each value from the first to the last, a step apart.")
          .example("(select sum(n) from generate_series(1, 10, 3) as s(n))", "22")
          .takes(Kind.BIGINT, Kind.BIGINT)
          .optionally(Kind.BIGINT)
          .takes(Kind.NUMERIC, Kind.NUMERIC)
          .optionally(Kind.NUMERIC)
          .takes(Kind.TIMESTAMP, Kind.TIMESTAMP, Kind.INTERVAL)
          .takes(Kind.TIMESTAMPTZ, Kind.TIMESTAMPTZ, Kind.INTERVAL)
          .binds(SqlFunction.ANY, TableFunction.refusingAsValue());

  private final @Nullable Object first;
  private final Object last;
  private final Object step;
  private final int direction;
  private final ZoneId zone;

  /** Without a first value it has no rows. */
  private Series(@Nullable Object first, Object last, Object step, ZoneId zone) {
    this.first = first;
    this.last = last;
    this.step = step;
    this.direction = Values.compare(step, step instanceof Interval ? Interval.ZERO : (Object) 0L);
    this.zone = zone;
  }

  static Relation of(String name, List<Operand> arguments, Site site) {
    ScalarCall call = ScalarCall.resolve(name, DECLARED, arguments, site);
    Object first = Semantics.evaluate(call.expr(0));
    Object last = Semantics.evaluate(call.expr(1));
    Object step = call.count() > 2 ? Semantics.evaluate(call.expr(2)) : (Object) 1L;
    Series series =
        last == null || step == null
            ? between(null, 0L, 1L, call)
            : between(first, last, step, call);
    return Relation.scanning(series, List.of(new Field(NAME, typeOf(call), false)));
  }

  static TableFunction forEachRow(String name, List<Operand> arguments, Site site) {
    ScalarCall call = ScalarCall.resolve(name, DECLARED, arguments, site);
    return new TableFunction(
        IntStream.range(0, call.count()).mapToObj(call::argument).toList(),
        List.of(typeOf(call)),
        a -> between(a.get(0), a.get(1), a.has(2) ? a.get(2) : (Object) 1L, call).rows());
  }

  private static Series between(@Nullable Object first, Object last, Object step, ScalarCall call) {
    boolean isZoned = call.form().parameters().at(0) == Kind.TIMESTAMPTZ;
    Series series = new Series(first, last, step, isZoned ? call.zone() : ZoneOffset.UTC);
    if (series.direction == 0) {
      throw call.site().error(SqlState.BAD_PARAMETER, "step size cannot equal zero");
    }
    return series;
  }

  private static SqlType typeOf(ScalarCall call) {
    Kind kind = call.form().parameters().at(0);
    return SqlType.of(kind == Kind.BIGINT ? Calculating.integerType(call).kind() : kind);
  }

  private Iterator<@Nullable Object[]> rows() {
    return Stream.<@Nullable Object>iterate(
            first,
            value -> value != null && Values.compare(value, last) != direction,
            value -> after(requireNonNull(value)))
        .map(value -> new @Nullable Object[] {value})
        .iterator();
  }

  @Override
  public List<String> columnNames() {
    return List.of(NAME);
  }

  @Override
  public Data read(List<Integer> columns, Workers workers) {
    Pass pass = new Pass(columns.size());
    List<Column> parts = new ArrayList<>();
    for (Column part = pass.take(MOST_ROWS_AT_ONCE);
        part != null;
        part = pass.take(MOST_ROWS_AT_ONCE)) {
      parts.add(part);
    }
    return pass.data(Column.concat(parts, workers));
  }

  @Override
  public Segments segments(Request request, Workers workers) {
    return new Pass(request.columns().size());
  }

  @Override
  public long estimateBytes(List<Integer> columns) {
    return first == null
        ? 0
        : (long)
            (Math.clamp((measure(last) - measure(first)) / measure(step), 0, 1e15) * Long.BYTES);
  }

  @Override
  public List<Integer> order() {
    return direction > 0 ? List.of(0) : List.of();
  }

  @Override
  public String describe() {
    return NAME
        + "("
        + ValueText.of(first)
        + ", "
        + ValueText.of(last)
        + ", "
        + ValueText.of(step)
        + ")";
  }

  private static double measure(Object value) {
    return switch (value) {
      case LocalDateTime moment -> (double) Moments.micros(moment);
      case Interval interval ->
          Moments.part(DateUnit.EPOCH, interval).doubleValue() * EpochMicros.SECOND;
      default -> ((Number) value).doubleValue();
    };
  }

  private final class Pass implements Segments {
    private final int columns;
    private @Nullable Object next = first;

    Pass(int columns) {
      this.columns = columns;
    }

    @Override
    public @Nullable Data next(long bytes) {
      Column values = take(Math.clamp(bytes / Long.BYTES, LEAST_ROWS_AT_ONCE, MOST_ROWS_AT_ONCE));
      return values == null ? null : data(values);
    }

    Data data(Column values) {
      return new Data(Collections.nCopies(columns, values), values.size());
    }

    @Nullable Column take(int most) {
      if (next == null || Values.compare(next, last) == direction) {
        return null;
      }
      if (next instanceof Long start && start != Lanes.NULL && (Long) last != Lanes.NULL) {
        return integers(start, (Long) step, most);
      }
      List<Object> values = new ArrayList<>();
      while (next != null && values.size() < most && Values.compare(next, last) != direction) {
        values.add(next);
        next = after(next);
      }
      return Column.ofValues(values.toArray(), values.size());
    }

    private Column integers(long start, long stride, int most) {
      long steps = Long.divideUnsigned(((Long) last - start) * direction, stride * direction);
      boolean ends = Long.compareUnsigned(steps, most) < 0;
      long[] lanes = new long[ends ? (int) steps + 1 : most];
      Arrays.setAll(lanes, i -> start + i * stride);
      next = ends ? null : start + most * stride;
      return Column.ofLanes(Type.Simple.INTEGER, lanes, lanes.length);
    }
  }

  private @Nullable Object after(Object value) {
    if (value.equals(last)) {
      return null;
    }
    if (!(value instanceof LocalDateTime moment)) {
      return Arithmetic.add((Number) value, (Number) step);
    }
    LocalDateTime moved = Moments.plus(moment, (Interval) step, zone);
    if (Values.compare(moved, moment) != direction) {
      throw SqlState.BAD_PARAMETER.error(
          "a step of " + step + " makes no progress from " + ValueText.of(moment));
    }
    return moved;
  }
}
