package io.spindle.sql.function;

import io.spindle.engine.plan.Plan;

/** A value by which rows are ordered. */
public record SortedBy(Operand value, boolean descending, boolean nullsFirst) {
  public SortedBy {
    Comparing.requireOrdered(value);
  }

  /** Nulls go where the engine has them anyway, if there can be none. */
  public Plan.SortKey key() {
    return new Plan.SortKey(value.expr(), descending, value.nullable() ? nullsFirst : !descending);
  }
}
