package io.spindle.engine.optimizer;

import io.spindle.engine.function.AggregateFunction;
import io.spindle.engine.function.Comparison;
import io.spindle.engine.plan.Expr;
import io.spindle.engine.plan.Exprs;
import io.spindle.engine.plan.Plan;
import io.spindle.engine.plan.Symbol;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Turns {@code sum(if(c, x))} and {@code sum(if(c, x, 0))} into a sum over the rows where c holds,
 * so that c runs on the filter kernels and x keeps one type. Adding the integer 0 changes no sum
 * but that of nothing, which it turns from null to 0 if any row took the other branch.
 */
final class SplitConditionalAggregates implements Rule {
  private static final Expr ZERO = new Expr.Constant(0L);

  @Override
  public Optional<Plan> apply(Plan plan) {
    if (!(plan instanceof Plan.Aggregate group)) {
      return Optional.empty();
    }
    List<Plan.AggregateCall> calls = new ArrayList<>();
    List<Plan.Assignment> results = new ArrayList<>();
    for (Plan.AggregateCall call : group.calls()) {
      boolean skipsNull =
          call.function() instanceof AggregateFunction.Basic basic
              && basic != AggregateFunction.Basic.FIRST;
      if (!skipsNull
          || !call.filter().equals(Expr.Constant.TRUE)
          || !(call.arguments().getFirst() instanceof Expr.If choice)
          || choice.condition().equals(Exprs.isPresent(choice.then()))) {
        calls.add(call);
      } else if (choice.otherwise().equals(Expr.Constant.NULL)) {
        calls.add(filtered(call, call.symbol(), choice));
      } else if (choice.otherwise().equals(ZERO)
          && call.function() == AggregateFunction.Basic.SUM) {
        Symbol sum = new Symbol("sum");
        calls.add(filtered(call, sum, choice));
        Expr allTaken =
            equal(
                count("rows", Expr.Constant.TRUE, calls),
                count("taken", choice.condition(), calls));
        Expr keepsSum =
            new Expr.Or(List.of(new Expr.Not(equal(sum, Expr.Constant.NULL)), allTaken));
        results.add(new Plan.Assignment(call.symbol(), new Expr.If(keepsSum, sum, ZERO)));
      } else {
        calls.add(call);
      }
    }
    if (calls.equals(group.calls())) {
      return Optional.empty();
    }
    Plan split = new Plan.Aggregate(group.input(), group.keys(), calls, group.adjacent());
    return Optional.of(results.isEmpty() ? split : new Plan.Project(split, results));
  }

  private static Plan.AggregateCall filtered(
      Plan.AggregateCall call, Symbol symbol, Expr.If choice) {
    return new Plan.AggregateCall(
        symbol, call.function(), List.of(choice.then()), choice.condition(), call.origin());
  }

  private static Symbol count(String name, Expr filter, List<Plan.AggregateCall> calls) {
    Symbol symbol = new Symbol(name);
    calls.add(
        new Plan.AggregateCall(
            symbol, AggregateFunction.Basic.COUNT, List.of(Expr.Constant.TRUE), filter, null));
    return symbol;
  }

  private static Expr equal(Expr left, Expr right) {
    return new Expr.Compare(Comparison.EQUAL, left, right, null);
  }
}
