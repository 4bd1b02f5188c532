package io.spindle.sql.syntax;

import io.spindle.engine.plan.Frame;
import io.spindle.sql.type.SqlType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a call in a syntax tree does. Calcite sees these as opaque operators on values of any type,
 * so none of its own rules for types, literals or casts apply.
 */
public sealed interface Operation {
  record Literal(@Nullable Object value, SqlType type) implements Operation {}

  /** Counted from 1. */
  record Parameter(int number) implements Operation {}

  /** A function, an operator or a construct such as {@code case}. */
  record Named(String name) implements Operation {}

  record Cast(SqlType type) implements Operation {}

  /** A column of a function in FROM. The first has the function's arguments as its operands. */
  record TableColumn(String function, int index) implements Operation {}

  /** A clause's condition, which is the only kind of value that Calcite takes for a boolean. */
  record Condition(String clause) implements Operation {}

  /** A column of an enclosing query. */
  record Outer() implements Operation {}

  /** A count, which is 0 where a subquery has a null for arguments without rows. */
  record Counted() implements Operation {}

  /**
   * An aggregate or window function. Its operands are the arguments, the filter and the sort keys;
   * and then for a window the partition keys, its sort keys and the frame's distances.
   */
  record Summary(
      String name,
      int arguments,
      boolean distinct,
      boolean filtered,
      List<Direction> order,
      boolean withinGroup,
      @Nullable Over over)
      implements Operation {}

  record Over(int partitionKeys, List<Direction> order, Frame frame) {}

  record Direction(boolean descending, boolean nullsFirst) {}
}
