package io.spindle.engine.optimizer;

import io.spindle.engine.plan.Plan;
import io.spindle.engine.plan.Symbol;
import java.util.Optional;
import java.util.Set;

/**
 * Counts, sums and extremes do not depend on the order of their rows, so the source under them need
 * not merge its runs.
 */
final class ReadInAnyOrder implements Rule {
  @Override
  public Optional<Plan> apply(Plan plan) {
    if (plan instanceof Plan.Aggregate group && group.ignoresOrder()) {
      return unordered(group.input(), group.symbolsRead(Set.of()))
          .map(input -> plan.mapInputs(_ -> input));
    }
    return Optional.empty();
  }

  private static Optional<Plan> unordered(Plan plan, Set<Symbol> needs) {
    Set<Symbol> read = plan.symbolsRead(needs);
    if (plan instanceof Plan.Scan scan && !read.contains(scan.position())) {
      return scan.source()
          .inAnyOrder()
          .map(source -> new Plan.Scan(source, scan.columns(), scan.position(), scan.filters()));
    }
    return plan instanceof Plan.Filter || plan instanceof Plan.Project
        ? unordered(plan.inputs().getFirst(), read).map(input -> plan.mapInputs(_ -> input))
        : Optional.empty();
  }
}
