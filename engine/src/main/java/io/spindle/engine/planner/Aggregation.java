package io.spindle.engine.planner;

import static java.util.Objects.requireNonNull;

import io.spindle.engine.column.LaneStatistics;
import io.spindle.engine.function.AggregateFunction;
import io.spindle.engine.plan.Expr;
import io.spindle.engine.plan.Exprs;
import io.spindle.engine.plan.Plan;
import io.spindle.engine.plan.Symbol;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Plans a grouping. */
final class Aggregation {
  /** Rows for each value of a join's key from which they are added up before the join. */
  private static final int ROWS_A_KEY = 3;

  private final Planner planner;
  private final Bindings bindings;

  Aggregation(Planner planner) {
    this.planner = planner;
    this.bindings = planner.bindings();
  }

  Planned plan(Plan.Aggregate written, List<Expr> conditions, Set<Symbol> read) {
    Map<Symbol, Expr> keyValues = new HashMap<>();
    written.keys().forEach(key -> keyValues.put(key.symbol(), key.value()));
    List<Expr> above = new ArrayList<>(conditions);
    List<Expr> below =
        Conjuncts.take(above, keyValues.keySet()).stream()
            .map(condition -> Exprs.substitute(condition, keyValues))
            .toList();
    int firstTable = bindings.placed().size();
    Planned input = planner.plan(written.input(), below, read);
    Plan.Aggregate bound = (Plan.Aggregate) written.mapExpressions(bindings::bind);
    List<Plan.Assignment> keys = new ArrayList<>(bound.keys());
    List<Bindings.Placed> tables = bindings.placed().stream().skip(firstTable).toList();
    tables.forEach(table -> groupByRecord(table, keys));
    Estimates estimates = planner.estimates();
    List<Expr> values = keys.stream().map(Plan.Assignment::value).toList();
    for (Plan.Assignment key : keys) {
      estimates.limit(key.symbol(), () -> estimates.distinct(List.of(key.value()), input.rows()));
    }
    List<Plan.Assignment> decided = takeDecided(keys, tables);
    Plan.Aggregate direct = new Plan.Aggregate(input.plan(), keys, bound.calls(), false);
    Plan grouped =
        new RecordGroups(estimates, direct).plan(input, tables).orElseGet(() -> belowJoin(direct));
    Plan all = decided.isEmpty() ? grouped : new Plan.Project(grouped, decided);
    return new Planned(all, () -> estimates.distinct(values, input.rows()))
        .filter(bindings.bind(above));
  }

  /**
   * Where the keys hold a table's own key and more of its columns, its record serves for them all,
   * and they are read from that afterwards.
   */
  private void groupByRecord(Bindings.Placed table, List<Plan.Assignment> keys) {
    Symbol record = new Symbol(table.source().table().name());
    for (List<Integer> unique : uniqueKeys(table)) {
      Map<Plan.Assignment, Expr> decided = new LinkedHashMap<>();
      Set<Integer> covered = new HashSet<>();
      for (Plan.Assignment key : keys) {
        fieldOf(key.value(), table.record(), record).ifPresent(field -> decided.put(key, field));
        for (int column : unique) {
          Symbol own = table.symbols().get(column);
          if (own != null && bindings.areEqual(bindings.bind(own), key.value())) {
            covered.add(column);
            decided.put(key, table.read(column, record));
          }
        }
      }
      if (covered.size() == unique.size() && decided.size() > 1) {
        keys.removeAll(decided.keySet());
        keys.addFirst(new Plan.Assignment(record, table.record()));
        decided.forEach((key, field) -> bindings.define(key.symbol(), field));
        return;
      }
    }
  }

  /** Removes the keys that a record among the keys decides, and gives their values after it. */
  private static List<Plan.Assignment> takeDecided(
      List<Plan.Assignment> keys, List<Bindings.Placed> tables) {
    List<Plan.Assignment> decided = new ArrayList<>();
    for (Bindings.Placed table : tables) {
      Symbol record =
          keys.stream()
              .filter(key -> key.value().equals(table.record()))
              .map(Plan.Assignment::symbol)
              .findFirst()
              .orElse(null);
      for (Plan.Assignment key : List.copyOf(keys)) {
        if (record != null && !key.symbol().equals(record)) {
          RecordGroups.onRecord(key.value(), table.record(), record)
              .ifPresent(
                  value -> {
                    keys.remove(key);
                    decided.add(new Plan.Assignment(key.symbol(), value));
                  });
        }
      }
    }
    return decided;
  }

  private static List<List<Integer>> uniqueKeys(Bindings.Placed table) {
    List<List<Integer>> keys = new ArrayList<>(table.source().table().keys());
    for (int column : table.symbols().keySet()) {
      LaneStatistics values = requireNonNull(table.columns().get(column)).statistics();
      if (values.order() == LaneStatistics.Order.SORTED_AND_UNIQUE && !values.hasNulls()) {
        keys.add(List.of(column));
      }
    }
    return keys;
  }

  /** A chain of fields that starts at a record, started at its stand-in instead. */
  private static Optional<Expr> fieldOf(Expr value, Expr record, Symbol standIn) {
    if (value.equals(record)) {
      return Optional.of(standIn);
    }
    return value instanceof Expr.Field field
        ? fieldOf(field.record(), record, standIn).map(start -> field.mapOperands(_ -> start))
        : Optional.empty();
  }

  /**
   * Totals of a left join's right side are first taken for each key, so that no row is repeated.
   */
  private Plan belowJoin(Plan.Aggregate group) {
    if (!(group.input() instanceof Plan.Join join)
        || join.kind() != Plan.JoinKind.LEFT
        || !join.condition().equals(Expr.Constant.TRUE)
        || !(join.rightKey().getFirst() instanceof Expr.Field first)
        || group.keys().isEmpty()) {
      return group;
    }
    int rows = first.values().column().size();
    Set<Symbol> left = join.left().outputs();
    Set<Symbol> right = join.right().outputs();
    if (planner.estimates().distinct(join.rightKey(), rows) * ROWS_A_KEY > rows
        || !group.keys().stream().allMatch(key -> Conjuncts.readsOnly(key.value(), left))
        || !group.calls().stream().allMatch(call -> totalsOnly(call, right))) {
      return group;
    }
    List<Plan.Assignment> keys =
        join.rightKey().stream().map(key -> new Plan.Assignment(new Symbol("key"), key)).toList();
    List<Plan.AggregateCall> partial =
        group.calls().stream().map(Plan.AggregateCall::renamed).toList();
    List<Plan.AggregateCall> merging = new ArrayList<>();
    for (Plan.AggregateCall call : group.calls()) {
      Symbol part = partial.get(merging.size()).symbol();
      merging.add(Subtotals.merging(call, Subtotals.orEmpty(call, part)));
    }
    Plan joined =
        new Plan.Join(
            join.kind(),
            join.left(),
            new Plan.Aggregate(join.right(), keys, partial, false),
            join.leftKey(),
            keys.stream().<Expr>map(Plan.Assignment::symbol).toList());
    return new Plan.Aggregate(joined, group.keys(), merging, false);
  }

  /**
   * Whether a call can be taken in parts, reads only these symbols, and skips rows without them.
   */
  private static boolean totalsOnly(Plan.AggregateCall call, Set<Symbol> symbols) {
    if (!(call.function() instanceof AggregateFunction.Basic function)
        || !call.filter().equals(Expr.Constant.TRUE)) {
      return false;
    }
    Expr value = call.arguments().getFirst();
    return Conjuncts.readsOnly(value, symbols)
        && switch (function) {
          case COUNT -> Conjuncts.rejectsNull(value, symbols);
          case SUM, MIN, MAX -> Conjuncts.whereNull(value, symbols).equals(Expr.Constant.NULL);
          case COUNT_DISTINCT, AVERAGE, FIRST -> false;
        };
  }
}
