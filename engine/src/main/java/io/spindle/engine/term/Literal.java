package io.spindle.engine.term;

import static io.spindle.engine.column.Lanes.NULL;

import io.spindle.engine.column.Column;
import io.spindle.engine.column.LaneStatistics;
import io.spindle.engine.column.Type;
import io.spindle.engine.plan.RowValues;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The same value in every row. */
public final class Literal extends Term {
  private final @Nullable Object value;

  private Literal(@Nullable Object value, Type type, LaneStatistics statistics) {
    super(type, statistics, false);
    this.value = value;
  }

  public static Literal of(@Nullable Object value) {
    Column column = Column.ofValues(new @Nullable Object[] {value}, 1);
    return new Literal(
        value, column.type(), column.statistics().withOrder(LaneStatistics.Order.SORTED));
  }

  /** The values of some terms, or null unless all are constants that are not null. */
  static @Nullable List<Object> valuesOf(List<Term> terms) {
    List<Object> values = new ArrayList<>();
    for (Term term : terms) {
      if (!(term instanceof Literal literal)
          || literal.value == null
          || (literal.value instanceof String && !literal.hasLanes())) {
        return null;
      }
      values.add(literal.value);
    }
    return values;
  }

  /** This value in the lanes of a type that can hold it. */
  Literal as(Type type) {
    long[] lane = {value == null ? NULL : type.encode(value)};
    return new Literal(
        value, type, LaneStatistics.of(lane, 0, 1).withOrder(LaneStatistics.Order.SORTED));
  }

  public @Nullable Object value() {
    return value;
  }

  long lane() {
    return statistics().max();
  }

  @Override
  protected long[] computeLanes(Batch batch, long[] buffer) {
    Arrays.fill(buffer, 0, batch.size(), lane());
    return buffer;
  }

  @Override
  protected RowValues computeValues(Batch batch) {
    return _ -> value;
  }

  @Override
  RowValues operand(Batch batch) {
    return computeValues(batch);
  }
}
