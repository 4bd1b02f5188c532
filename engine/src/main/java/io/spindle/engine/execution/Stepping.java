package io.spindle.engine.execution;

import io.spindle.engine.column.Column;
import io.spindle.engine.error.SpindleException;
import io.spindle.engine.function.AggregateFunction;
import io.spindle.engine.function.Operator;
import io.spindle.engine.pipeline.Collector;
import io.spindle.engine.pipeline.Pipeline;
import io.spindle.engine.plan.Expr;
import io.spindle.engine.plan.Plan;
import io.spindle.engine.plan.Symbol;
import io.spindle.engine.term.ComputedText;
import io.spindle.engine.term.Load;
import io.spindle.engine.term.Shifted;
import io.spindle.engine.term.Term;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs the steps whose value in a row depends on the rows around it. */
final class Stepping {
  private Stepping() {}

  static Pipeline shift(Pipeline input, Plan.Shift shift, Set<Symbol> needs) {
    Pipeline rows = input.keepsAllRows() ? input : collected(input, needs, List.of(shift.value()));
    Column values = column(rows, shift.value());
    if (!(shift.value() instanceof Expr.Constant)) {
      // The value in the row itself is nearly always wanted too, and need not be computed again.
      rows.binder().define(shift.value(), new Load(values, rows.position()));
    }
    rows.binder().define(shift.symbol(), Shifted.of(values, shift.distance()));
    return rows;
  }

  static Pipeline accumulate(Pipeline input, Plan.Running running, Set<Symbol> needs) {
    Pipeline rows = input.keepsAllRows() ? input : collected(input, needs, running.expressions());
    Column values = column(rows, running.value());
    Term restarts = truth(rows, running.restart());
    boolean addsLanes =
        rows.context().typed()
            && running.combine().operator() == Operator.ADD
            && running.combine().skipsNull();
    Column totals = addsLanes ? RunningSums.of(values, restarts, rows.context().workers()) : null;
    if (totals == null) {
      noteBoxed(rows);
      totals = combineValues(running, values, new Restarts(restarts, values.size()));
    }
    rows.define(List.of(running.symbol()), List.of(totals), rows.position());
    return rows;
  }

  static Pipeline slide(Pipeline input, Plan.Window window, Set<Symbol> needs) {
    boolean counts = window.function() == AggregateFunction.Basic.COUNT;
    Expr value = counts ? new Expr.And(List.of(window.value())) : window.value();
    Pipeline rows =
        input.keepsAllRows() ? input : collected(input, needs, List.of(value, window.restart()));
    Column values = column(rows, value);
    SlidingWindows windows = new SlidingWindows(window, values, truth(rows, window.restart()));
    Column results = rows.context().typed() ? windows.ofLanes(rows.context().workers()) : null;
    if (results == null) {
      noteBoxed(rows);
      results = windows.ofValues();
    }
    rows.define(List.of(window.symbol()), List.of(results), rows.position());
    return rows;
  }

  /** The rows that come through, as a pipeline that keeps them all and knows these expressions. */
  static Pipeline collected(Pipeline input, Set<Symbol> needs, List<Expr> known) {
    List<Expr> varying = known.stream().filter(expr -> !(expr instanceof Expr.Constant)).toList();
    Materialized collected = Materialized.of(input, needs, input.binder().bindAll(varying));
    Pipeline rows = collected.asPipeline(input.context());
    for (int i = 0; i < varying.size(); i++) {
      rows.binder().define(varying.get(i), new Load(collected.keys().get(i), rows.position()));
    }
    return rows;
  }

  /** The same rows, with a grouping's keys and strings in columns if they have no lanes as yet. */
  static Pipeline withTypedKeys(Pipeline input, Plan.Aggregate group) {
    Stream<Expr> keys =
        group.keys().stream()
            .map(Plan.Assignment::value)
            .filter(
                key ->
                    !input.binder().bind(key).hasLanes()
                        && !(input.binder().bind(key) instanceof Load));
    Stream<Expr> strings =
        group.calls().stream()
            .flatMap(call -> call.arguments().stream())
            .filter(
                value ->
                    input.binder().bind(value) instanceof ComputedText text && !text.canFail());
    List<Expr> known =
        input.context().typed() ? Stream.concat(keys, strings).distinct().toList() : List.of();
    if (known.isEmpty() || !input.context().kernels().repays(input.sourceRows())) {
      return input;
    }
    Map<Expr, Expr> blanks = new HashMap<>();
    known.forEach(value -> blanks.put(value, Expr.Constant.NULL));
    return collected(
        input, group.mapExpressions(value -> value.replace(blanks)).symbolsRead(Set.of()), known);
  }

  static void noteBoxed(Pipeline input) {
    input.context().note(() -> "interpreted, because it has no unboxed form for these types");
  }

  static Column column(Pipeline rows, Expr value) {
    return Collector.collect(rows, List.of(rows.binder().bind(value))).columns().getFirst();
  }

  static Term truth(Pipeline rows, Expr condition) {
    return rows.binder().formulas().logic().truth(rows.binder().bind(condition));
  }

  private static Column combineValues(Plan.Running running, Column values, Restarts restarts) {
    @Nullable Object[] totals = new @Nullable Object[values.size()];
    long[] flags = restarts.all(totals.length);
    try {
      for (int row = 0; row < totals.length; row++) {
        Object before = row == 0 || flags[row] == 1 ? null : totals[row - 1];
        totals[row] = running.combine().apply(before, values.get(row));
      }
    } catch (SpindleException failure) {
      throw failure.at(running.origin());
    }
    return Column.ofValues(totals, totals.length);
  }
}
