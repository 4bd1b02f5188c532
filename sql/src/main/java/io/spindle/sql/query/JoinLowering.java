package io.spindle.sql.query;

import io.spindle.engine.plan.Expr;
import io.spindle.engine.plan.Exprs;
import io.spindle.engine.plan.Plan;
import io.spindle.sql.function.Operand;
import io.spindle.sql.function.Relation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.jspecify.annotations.Nullable;

/** Lowers one join. */
final class JoinLowering {
  private JoinLowering() {}

  static Relation lower(Lowering lowering, LogicalJoin join) {
    if (join.getRight() instanceof Nested.Lateral) {
      return lateral(lowering, join, List.of());
    }
    JoinRelType type = join.getJoinType();
    boolean fillsLeft = type.generatesNullsOnLeft();
    boolean fillsRight = type.generatesNullsOnRight();
    // In a subquery, a side whose every row is kept must have it for each set of arguments.
    Lowering ofRight = fillsLeft ? lowering : lowering.forPart(join.getRight());
    Lowering ofLeft =
        fillsRight || ofRight.arguments() == 0 ? lowering : lowering.forPart(join.getLeft());
    // Values that must turn null with their row are computed before the join.
    Relation left = Lowering.computed(ofLeft.lower(join.getLeft()), _ -> fillsLeft);
    Relation right = Lowering.computed(ofRight.lower(join.getRight()), _ -> fillsRight);
    List<Operand> lefts = left.last(ofLeft.arguments());
    List<Operand> rights = right.last(ofRight.arguments());
    List<Operand> own = new ArrayList<>(left.allBut(lefts.size()));
    own.addAll(right.allBut(rights.size()));
    Expr condition =
        Exprs.and(
            lefts.size() == rights.size() ? Dependent.areSame(lefts, rights) : Expr.Constant.TRUE,
            lowering
                .scalars(own, lefts.isEmpty() ? rights : lefts)
                .holds(RelOptUtil.conjunctions(join.getCondition())));
    Plan plan =
        type == JoinRelType.RIGHT
            ? Plan.Join.on(Plan.JoinKind.LEFT, right.plan(), left.plan(), condition)
            : Plan.Join.on(
                Plan.JoinKind.valueOf(type.name()), left.plan(), right.plan(), condition);
    return new Relation(plan, filled(left.allBut(lefts.size()), fillsLeft))
        .plus(filled(right.allBut(rights.size()), fillsRight))
        .plus(
            type == JoinRelType.FULL
                ? either(lefts, rights)
                : fillsLeft || lefts.isEmpty() ? rights : lefts);
  }

  static List<Operand> filled(List<Operand> columns, boolean isFilled) {
    return isFilled ? columns.stream().map(Operand::orNull).toList() : columns;
  }

  private static List<Operand> either(List<Operand> lefts, List<Operand> rights) {
    List<Operand> values = new ArrayList<>();
    for (Operand left : lefts) {
      Expr right = rights.get(values.size()).expr();
      values.add(left.as(new Expr.If(Exprs.isPresent(left.expr()), left.expr(), right)));
    }
    return values;
  }

  /** The call of a function that is all of a body, and so can be made for each row in turn. */
  private static @Nullable TableCall plainCall(Lowering lowering, RelNode body) {
    if (body instanceof LogicalFilter filter) {
      RexNode test = filter.getCondition();
      boolean isTrue =
          RelOptUtil.InputFinder.bits(test).isEmpty()
              && !Nested.readsOuter(test)
              && Nested.bodiesIn(filter).findAny().isEmpty()
              && lowering
                  .plain()
                  .scalars(List.of())
                  .holds(List.of(test))
                  .equals(Expr.Constant.TRUE);
      return isTrue ? plainCall(lowering, filter.getInput()) : null;
    }
    return body instanceof TableCall call && Nested.bodiesIn(call).findAny().isEmpty()
        ? call
        : null;
  }

  /** The rows of a lateral join that pass some conditions. The left side's own are tested first. */
  static Relation lateral(Lowering lowering, LogicalJoin join, List<RexNode> conditions) {
    Nested.Lateral right = (Nested.Lateral) join.getRight();
    int own = join.getLeft().getRowType().getFieldCount();
    List<RexNode> early =
        conditions.stream()
            .filter(
                test ->
                    RexUtil.isDeterministic(test)
                        && RelOptUtil.InputFinder.bits(test).length() <= own)
            .toList();
    Relation left =
        join.getLeft() instanceof LogicalJoin before
                && before.getRight() instanceof Nested.Lateral
                && Nested.readsOuter(before) == (lowering.arguments() > 0)
            ? lateral(lowering, before, early)
            : Subqueries.filter(lowering, lowering.lower(join.getLeft()), early);
    List<Operand> arguments = lowering.scalars(left.columns()).lower(right.arguments());
    Plan.JoinKind kind = Plan.JoinKind.valueOf(join.getJoinType().name());
    TableCall call = plainCall(lowering, right.body());
    Relation joined =
        call == null
            ? Dependent.of(lowering, left, arguments, right.body()).joined(kind)
            : Expansion.of(
                lowering,
                left,
                call,
                lowering.scalars(List.of(), arguments).lower(call.arguments()),
                kind == Plan.JoinKind.LEFT);
    List<Operand> columns = new ArrayList<>(joined.columns());
    Collections.rotate(columns.subList(own, columns.size()), -lowering.arguments());
    return Subqueries.filter(
        lowering,
        joined.with(columns),
        conditions.stream().filter(test -> !early.contains(test)).toList());
  }
}
