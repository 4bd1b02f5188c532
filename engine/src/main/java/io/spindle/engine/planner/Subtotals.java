package io.spindle.engine.planner;

import io.spindle.engine.function.AggregateFunction.Basic;
import io.spindle.engine.plan.Expr;
import io.spindle.engine.plan.Exprs;
import io.spindle.engine.plan.Plan;
import java.util.List;
import java.util.Set;

/** Takes the totals of groups from those of smaller groups. */
public final class Subtotals {
  private static final Set<Basic> MERGEABLE = Set.of(Basic.COUNT, Basic.SUM, Basic.MIN, Basic.MAX);

  private Subtotals() {}

  public static boolean canMerge(List<Plan.AggregateCall> calls) {
    return calls.stream().allMatch(call -> MERGEABLE.contains(call.function()));
  }

  /** The call that gives another's result from its results for some parts, one at least. */
  public static Plan.AggregateCall merging(Plan.AggregateCall call, Expr part) {
    return new Plan.AggregateCall(
        call.symbol(),
        call.function() == Basic.COUNT ? Basic.SUM : call.function(),
        List.of(part),
        Expr.Constant.TRUE,
        call.origin());
  }

  /** A call's result, from a value that is null if it had no rows. */
  public static Expr orEmpty(Plan.AggregateCall call, Expr value) {
    return call.function() == Basic.COUNT
        ? new Expr.If(Exprs.isPresent(value), value, new Expr.Constant(0L))
        : value;
  }
}
