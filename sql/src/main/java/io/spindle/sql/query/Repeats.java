package io.spindle.sql.query;

import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelDigest;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.logical.LogicalUnion;
import org.apache.calcite.rex.RexUtil;

/**
 * Finds the parts of a query that come twice and are better computed once. Plain joins and unions
 * are not among them: each use has conditions of its own, without which their rows may be far too
 * many to hold.
 */
final class Repeats {
  /** Beyond this many tables, even plain joins are shared, so that nesting cannot multiply them. */
  private static final int MOST_TABLES_REPEATED = 16;

  private final Map<RelDigest, Integer> uses = new HashMap<>();
  private final Map<RelDigest, Integer> tables = new HashMap<>();

  void count(RelNode rel) {
    if (uses.merge(rel.getRelDigest(), 1, Integer::sum) == 1 || !isCostly(rel)) {
      Stream.concat(rel.getInputs().stream(), Nested.bodiesIn(rel)).forEach(this::count);
    }
  }

  boolean isShared(RelNode rel) {
    return uses.getOrDefault(rel.getRelDigest(), 0) > 1 && isCostly(rel);
  }

  private boolean isCostly(RelNode rel) {
    return switch (rel) {
      case LogicalProject project ->
          !project.getProjects().stream().allMatch(RexUtil::isDeterministic)
              || project.containsOver()
              || Nested.bodiesIn(rel).findAny().isPresent()
              || tablesIn(rel) > MOST_TABLES_REPEATED
              || isCostly(project.getInput());
      case LogicalFilter filter ->
          !RexUtil.isDeterministic(filter.getCondition())
              || Nested.bodiesIn(rel).findAny().isPresent()
              || tablesIn(rel) > MOST_TABLES_REPEATED
              || isCostly(filter.getInput());
      case LogicalJoin join ->
          !RexUtil.isDeterministic(join.getCondition())
              || (!join.getCondition().isAlwaysTrue() && tablesIn(rel) > MOST_TABLES_REPEATED);
      case LogicalUnion union -> !union.all || tablesIn(rel) > MOST_TABLES_REPEATED;
      default -> !rel.getInputs().isEmpty();
    };
  }

  /** How many inputs a part's lowering joins or unites, where a costly one is a single scan. */
  private int tablesIn(RelNode rel) {
    Integer known = tables.get(rel.getRelDigest());
    if (known == null) {
      known =
          Math.max(
              1,
              rel.getInputs().stream()
                  .mapToInt(input -> isCostly(input) ? 1 : tablesIn(input))
                  .sum());
      tables.put(rel.getRelDigest(), known);
    }
    return known;
  }
}
