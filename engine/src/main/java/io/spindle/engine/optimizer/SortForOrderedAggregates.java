package io.spindle.engine.optimizer;

import io.spindle.engine.function.AggregateFunction;
import io.spindle.engine.function.Direction;
import io.spindle.engine.plan.Expr;
import io.spindle.engine.plan.Plan;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One sort of all the rows serves the aggregates that would each sort every group by the same keys.
 * The other aggregates must not depend on the order.
 */
final class SortForOrderedAggregates implements Rule {
  @Override
  public Optional<Plan> apply(Plan plan) {
    if (!(plan instanceof Plan.Aggregate group) || group.adjacent()) {
      return Optional.empty();
    }
    Set<List<Plan.SortKey>> orders = new HashSet<>();
    List<Plan.AggregateCall> calls = new ArrayList<>();
    for (Plan.AggregateCall call : group.calls()) {
      if (call.function() instanceof AggregateFunction.InOrder ordered) {
        int own = call.arguments().size() - ordered.keys().size();
        orders.add(keys(ordered.keys(), call.arguments().subList(own, call.arguments().size())));
        calls.add(
            new Plan.AggregateCall(
                call.symbol(),
                ordered.function(),
                call.arguments().subList(0, own),
                call.filter(),
                call.origin()));
      } else if (call.ignoresOrder()) {
        calls.add(call);
      }
    }
    if (orders.size() != 1 || calls.size() < group.calls().size()) {
      return Optional.empty();
    }
    List<Plan.SortKey> keys =
        Stream.concat(
                group.keys().stream().map(key -> new Plan.SortKey(key.value(), false, true)),
                orders.iterator().next().stream())
            .toList();
    Plan sorted = new Plan.Sort(group.input(), keys, Plan.Sort.ALL, null);
    return Optional.of(new Plan.Aggregate(sorted, group.keys(), calls, !group.keys().isEmpty()));
  }

  private static List<Plan.SortKey> keys(List<Direction> directions, List<Expr> values) {
    return IntStream.range(0, values.size())
        .mapToObj(
            i ->
                new Plan.SortKey(
                    values.get(i), directions.get(i).descending(), directions.get(i).nullsFirst()))
        .toList();
  }
}
