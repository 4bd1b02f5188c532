package io.spindle.sql.query;

import io.spindle.engine.plan.Expr;
import io.spindle.engine.plan.Exprs;
import io.spindle.engine.plan.Plan;
import io.spindle.engine.plan.Symbol;
import io.spindle.engine.planner.Subtotals;
import io.spindle.sql.function.Operand;
import io.spindle.sql.function.Relation;
import io.spindle.sql.type.SqlType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.calcite.util.ImmutableBitSet;

/** Groups rows once, by all the keys, and takes each grouping set's totals from a finer one's. */
final class GroupingSets {
  /** Groups whose columns are their keys, any arguments of a subquery, and each call's result. */
  private record Level(ImmutableBitSet keys, Supplier<Relation> scans) {}

  private final Lowering lowering;
  private final List<Plan.AggregateCall> calls;
  private final List<Level> levels = new ArrayList<>();

  /** {@code finest} groups by all the keys, with the given calls. */
  GroupingSets(
      Lowering lowering, ImmutableBitSet keys, Relation finest, List<Plan.AggregateCall> calls) {
    this.lowering = lowering;
    this.calls = calls;
    levels.add(new Level(keys, lowering.share(finest.plus(totals(calls)))));
  }

  /** One set's keys and arguments, and then some values of the calls' symbols. */
  Relation groups(ImmutableBitSet keys, List<Operand> results) {
    Level finer =
        levels.stream()
            .filter(level -> level.keys().contains(keys))
            .min(Comparator.comparingInt(level -> level.keys().cardinality()))
            .orElseThrow();
    if (!finer.keys().equals(keys)) {
      finer = new Level(keys, lowering.share(merged(finer, keys)));
      levels.add(finer);
    }
    Relation groups = finer.scans().get();
    Map<Symbol, Expr> values = new HashMap<>();
    List<Operand> totals = groups.last(calls.size());
    for (int i = 0; i < calls.size(); i++) {
      Expr total = totals.get(i).expr();
      values.put(
          calls.get(i).symbol(), keys.isEmpty() ? Subtotals.orEmpty(calls.get(i), total) : total);
    }
    return groups
        .with(groups.allBut(calls.size()))
        .plus(
            results.stream().map(each -> each.as(Exprs.substitute(each.expr(), values))).toList());
  }

  private Relation merged(Level finer, ImmutableBitSet keys) {
    Relation parts = finer.scans().get();
    List<Operand> own = new ArrayList<>();
    keys.forEach(index -> own.add(parts.columns().get(finer.keys().indexOf(index))));
    own.addAll(parts.with(parts.allBut(calls.size())).last(lowering.arguments()));
    List<Plan.AggregateCall> merging = new ArrayList<>();
    for (Operand part : parts.last(calls.size())) {
      merging.add(Subtotals.merging(calls.get(merging.size()), part.expr()).renamed());
    }
    return GroupLowering.grouped(parts.plan(), own, merging).plus(totals(merging));
  }

  /** These are read only by the expressions of results, which know their own types. */
  private static List<Operand> totals(List<Plan.AggregateCall> calls) {
    return calls.stream().map(call -> new Operand(call.symbol(), SqlType.NUMERIC, true)).toList();
  }
}
