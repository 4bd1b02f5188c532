package io.spindle.engine.execution;

import io.spindle.engine.column.Type;
import io.spindle.engine.function.AggregateFunction;
import io.spindle.engine.function.Comparison;
import io.spindle.engine.function.ScalarFunction;
import io.spindle.engine.group.Grouping;
import io.spindle.engine.pipeline.Context;
import io.spindle.engine.pipeline.Pipeline;
import io.spindle.engine.plan.Expr;
import io.spindle.engine.plan.Exprs;
import io.spindle.engine.plan.Plan;
import io.spindle.engine.plan.Source;
import io.spindle.engine.plan.Symbol;
import io.spindle.engine.term.Formulas;
import io.spindle.engine.term.Term;
import io.spindle.engine.value.SequenceValue;
import java.util.List;
import java.util.Set;

/** Runs the steps that compare each row with its whole group, and so need no sort. */
final class Broadcasting {
  /** With fewer rows for each that is wanted, dropping some costs more than sorting them. */
  private static final int ROWS_PER_CONTENDER = 6;

  private static final ScalarFunction LAST =
      ScalarFunction.of(
          "last",
          values -> values[0] instanceof SequenceValue list ? list.get(list.size() - 1) : null);

  private Broadcasting() {}

  static Pipeline broadcast(Pipeline input, Plan.Broadcast step, Set<Symbol> needs) {
    Context context = input.context();
    Pipeline rows = Materialized.of(input, step.symbolsRead(needs), List.of()).asPipeline(context);
    Source.Data totals = Grouping.run(rows, step.totals());
    Pipeline groups = new Pipeline(context, totals.rows());
    groups.define(List.copyOf(step.totals().outputs()), totals.columns(), groups.position());
    step.results().forEach(result -> groups.project(result.symbol(), result.value()));
    return Joining.run(
        step.asJoin(),
        rows,
        groups,
        Set.copyOf(step.symbols()),
        new Joining.Limits(Long.MAX_VALUE, false));
  }

  static Pipeline contenders(Pipeline input, Plan.Contenders step, Set<Symbol> needs) {
    Expr key = step.key().value();
    Type type = input.binder().bind(key).type();
    double wanted = step.count();
    for (Term part : input.binder().bindAll(step.partition())) {
      wanted *= part.type().isOrdered() ? (double) part.statistics().span() + 1 : Double.MAX_VALUE;
    }
    if ((!type.isOrdered() && !Formulas.isNumber(type))
        || step.count() > Grouping.LONGEST_UNBOXED_TOP
        || wanted * ROWS_PER_CONTENDER > input.sourceRows()) {
      input.context().note(() -> "keeps all rows");
      return input;
    }
    boolean largest = step.key().descending();
    Symbol best = new Symbol("best");
    Symbol worst = new Symbol("worst");
    Plan.AggregateCall top =
        new Plan.AggregateCall(
            best,
            new AggregateFunction.Top(step.count(), largest),
            List.of(key, key),
            Expr.Constant.TRUE,
            null);
    Plan.Broadcast limits =
        new Plan.Broadcast(
            step.input(),
            Plan.Assignment.of(
                step.partition().stream().map(_ -> new Symbol("key")).toList(), step.partition()),
            List.of(top),
            List.of(new Plan.Assignment(worst, new Expr.Call(LAST, List.of(best), null))));
    Pipeline rows = broadcast(input, limits, needs);
    Comparison reaches = largest ? Comparison.GREATER_OR_EQUAL : Comparison.LESS_OR_EQUAL;
    rows.filter(
        List.of(
            new Expr.Or(
                List.of(
                    new Expr.Compare(reaches, key, worst, null),
                    Exprs.equal(key, Expr.Constant.NULL)))));
    return rows;
  }
}
