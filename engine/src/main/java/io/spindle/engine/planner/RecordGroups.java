package io.spindle.engine.planner;

import io.spindle.engine.function.AggregateFunction;
import io.spindle.engine.plan.Expr;
import io.spindle.engine.plan.Exprs;
import io.spindle.engine.plan.Plan;
import io.spindle.engine.plan.Symbol;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Groups many rows by their few records first, which are one small number each. The records' text,
 * their other keys and the conditions that choose among totals are then read once for each group.
 */
final class RecordGroups {
  private static final int ROWS_A_RECORD = 3;
  private static final int FEW_GROUPS = 1 << 14;
  private static final int MANY_CHOICES = 3;

  private final Estimates estimates;
  private final Plan.Aggregate group;

  /** The keys of the first grouping. */
  private final List<Plan.Assignment> fine = new ArrayList<>();

  /** The keys and conditions that are computed from those. */
  private final Map<Expr, Expr> later = new HashMap<>();

  private final List<Plan.AggregateCall> partial = new ArrayList<>();

  RecordGroups(Estimates estimates, Plan.Aggregate group) {
    this.estimates = estimates;
    this.group = group;
  }

  /** The grouping in two steps, if that pays. */
  Optional<Plan> plan(Planned input, List<Bindings.Placed> tables) {
    if (Subtotals.canMerge(group.calls())) {
      tables.forEach(table -> consider(table, input));
    }
    if (fine.isEmpty()) {
      return Optional.empty();
    }
    List<Plan.Assignment> keys = new ArrayList<>();
    for (Plan.Assignment key : group.keys()) {
      Expr value = later.get(key.value());
      if (value == null) {
        fine.add(new Plan.Assignment(new Symbol(key.symbol().name()), key.value()));
        value = fine.getLast().symbol();
      }
      keys.add(new Plan.Assignment(key.symbol(), value));
    }
    List<Plan.AggregateCall> merging = group.calls().stream().map(this::merging).toList();
    return Optional.of(
        new Plan.Aggregate(
            new Plan.Aggregate(group.input(), fine, partial, false), keys, merging, false));
  }

  /** An expression that reads only one record, written for its stand-in instead. */
  static Optional<Expr> onRecord(Expr value, Expr record, Symbol standIn) {
    Expr moved = value.replace(Map.of(record, standIn));
    return Exprs.symbolsOf(moved).equals(Set.of(standIn)) ? Optional.of(moved) : Optional.empty();
  }

  private void consider(Bindings.Placed table, Planned input) {
    Symbol record = new Symbol(table.source().table().name());
    Map<Expr, Expr> keys =
        decided(group.keys().stream().map(Plan.Assignment::value).toList(), table, record);
    Map<Expr, Expr> conditions =
        decided(
            group.calls().stream()
                .flatMap(call -> choiceOf(call).stream())
                .map(Expr.If::condition)
                .toList(),
            table,
            record);
    double records =
        estimates.distinct(List.of(table.record()), (double) table.source().table().rows());
    boolean isKey = keys.containsKey(table.record());
    if (((!isKey && areWide(List.copyOf(keys.keySet()), records))
            || (conditions.size() >= MANY_CHOICES && !group.keys().isEmpty()))
        && input.rows() >= records * ROWS_A_RECORD) {
      fine.add(new Plan.Assignment(record, table.record()));
      later.putAll(keys);
      later.putAll(conditions);
    }
  }

  private Map<Expr, Expr> decided(List<Expr> values, Bindings.Placed table, Symbol standIn) {
    Map<Expr, Expr> decided = new HashMap<>();
    for (Expr value : values) {
      if (!later.containsKey(value)) {
        onRecord(value, table.record(), standIn).ifPresent(moved -> decided.put(value, moved));
      }
    }
    return decided;
  }

  /** Whether some keys cost more than their record does. */
  private boolean areWide(List<Expr> keys, double records) {
    return keys.stream().anyMatch(RecordGroups::readsText)
        || (keys.size() > 1
            && estimates.distinct(keys, Double.MAX_VALUE) > Math.max(FEW_GROUPS, records));
  }

  private static boolean readsText(Expr value) {
    return value instanceof Expr.Field field
        ? !field.values().column().type().isOrdered()
        : value.operands().stream().anyMatch(RecordGroups::readsText);
  }

  /** A call's argument, if it chooses between two values that can be totalled for any row. */
  private static Optional<Expr.If> choiceOf(Plan.AggregateCall call) {
    return call.arguments().getFirst() instanceof Expr.If choice
            && call.function() != AggregateFunction.Basic.COUNT
            && call.filter().equals(Expr.Constant.TRUE)
            && choice.then().neverFails()
            && choice.otherwise().neverFails()
        ? Optional.of(choice)
        : Optional.empty();
  }

  private Plan.AggregateCall merging(Plan.AggregateCall call) {
    Expr.If choice = choiceOf(call).orElse(null);
    Expr condition = choice == null ? null : later.get(choice.condition());
    return Subtotals.merging(
        call,
        choice == null || condition == null
            ? part(call, call.arguments().getFirst())
            : new Expr.If(condition, part(call, choice.then()), part(call, choice.otherwise())));
  }

  /** The call's result for one of the first groups, with another argument. */
  private Expr part(Plan.AggregateCall call, Expr argument) {
    if (argument.equals(Expr.Constant.NULL) && call.function() != AggregateFunction.Basic.COUNT) {
      return argument;
    }
    List<Expr> arguments = List.of(argument);
    for (Plan.AggregateCall known : partial) {
      if (known.function().equals(call.function())
          && known.arguments().equals(arguments)
          && known.filter().equals(call.filter())) {
        return known.symbol();
      }
    }
    partial.add(
        new Plan.AggregateCall(
            new Symbol(call.symbol().name()),
            call.function(),
            arguments,
            call.filter(),
            call.origin()));
    return partial.getLast().symbol();
  }
}
