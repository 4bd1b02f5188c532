package io.spindle.sql.query;

import io.spindle.engine.plan.Expr;
import io.spindle.engine.plan.Exprs;
import io.spindle.engine.plan.Plan;
import io.spindle.sql.function.Relation;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;

/** Spares window functions the rows that a filter such as {@code rank <= 3} is sure to drop. */
final class TopRanks {
  private TopRanks() {}

  /** A filter's input, perhaps without some rows that would not pass. */
  static Relation inputOf(LogicalFilter filter, Lowering lowering) {
    if (!(filter.getInput() instanceof LogicalProject ranked)
        || !ranked.containsOver()
        || lowering.arguments() > 0
        || lowering.isShared(ranked)
        || Stream.concat(Nested.bodiesIn(filter), Nested.bodiesIn(ranked)).findAny().isPresent()) {
      return lowering.lower(filter.getInput());
    }
    List<RexNode> values = ranked.getProjects();
    Relation input = lowering.lower(ranked.getInput());
    Relation all = lowering.project(input, values);
    Expr condition =
        lowering.scalars(all.columns()).holds(RelOptUtil.conjunctions(filter.getCondition()));
    for (int i = 0; i < values.size(); i++) {
      OptionalLong most = Exprs.upperBound(all.columns().get(i).expr(), condition);
      if (values.get(i) instanceof RexOver && most.isPresent()) {
        Plan fewer =
            Summaries.withoutLosers(
                input.plan(), values, lowering.scalars(input.columns()), most.getAsLong());
        return lowering.project(new Relation(fewer, input.columns()), values);
      }
    }
    return all;
  }
}
