package io.spindle.sql.query;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.rel.AbstractRelNode;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSpecialOperator;
import org.jspecify.annotations.Nullable;

/**
 * A query inside another. It is a function of the outer values that it reads: its body knows them
 * only by number, and the enclosing query gives them as arguments.
 */
sealed interface Nested {
  RelNode body();

  /** The calls in an expression whose operator is of a class, those inside others first. */
  static List<RexCall> callsIn(RexNode expression, Class<? extends SqlOperator> kind) {
    List<RexCall> found = new ArrayList<>();
    if (expression instanceof RexCall call) {
      call.getOperands().forEach(operand -> found.addAll(callsIn(operand, kind)));
      if (kind.isInstance(call.getOperator())) {
        found.add(call);
      }
    }
    return found;
  }

  static boolean readsOuter(RexNode expression) {
    return !callsIn(expression, Argument.class).isEmpty();
  }

  /** Whether a part of a body reads its arguments. */
  static boolean readsOuter(RelNode rel) {
    return expressionsOf(rel).stream().anyMatch(Nested::readsOuter)
        || rel.getInputs().stream().anyMatch(Nested::readsOuter);
  }

  /** The bodies of one step's own subqueries. */
  static Stream<RelNode> bodiesIn(RelNode rel) {
    return rel instanceof Lateral lateral
        ? Stream.of(lateral.body())
        : expressionsOf(rel).stream()
            .flatMap(expression -> callsIn(expression, Value.class).stream())
            .map(call -> ((Value) call.getOperator()).body());
  }

  private static List<RexNode> expressionsOf(RelNode rel) {
    return switch (rel) {
      case LogicalProject project -> project.getProjects();
      case LogicalFilter filter -> List.of(filter.getCondition());
      case LogicalJoin join -> List.of(join.getCondition());
      case Lateral lateral -> lateral.arguments();
      case TableCall call -> call.arguments();
      default -> List.of();
    };
  }

  /** Stands in a body for one of its arguments. */
  final class Argument extends SqlSpecialOperator {
    private final int index;

    Argument(int index) {
      super("argument" + index, SqlKind.OTHER_FUNCTION);
      this.index = index;
    }

    int index() {
      return index;
    }
  }

  /** A subquery in an expression. Its operands are the values sought, and then its arguments. */
  final class Value extends SqlSpecialOperator implements Nested {
    private final RelNode body;
    private final @Nullable SqlOperator comparison;
    private final int sought;

    /**
     * Equal subqueries must have equal numbers, and others not.
     *
     * @param comparison what some row must pass for each value sought; null for a scalar subquery
     */
    Value(int number, RelNode body, @Nullable SqlOperator comparison, int sought) {
      super("subquery" + number + comparison + sought, SqlKind.OTHER_FUNCTION);
      this.body = body;
      this.comparison = comparison;
      this.sought = sought;
    }

    @Override
    public RelNode body() {
      return body;
    }

    @Nullable SqlOperator comparison() {
      return comparison;
    }

    int sought() {
      return sought;
    }
  }

  /** The right side of a join, with arguments from the left side's columns. */
  final class Lateral extends AbstractRelNode implements Nested {
    private final int number;
    private final RelNode body;
    private final List<RexNode> arguments;

    Lateral(int number, RelNode body, List<RexNode> arguments) {
      super(body.getCluster(), body.getTraitSet());
      this.number = number;
      this.body = body;
      this.arguments = arguments;
      this.rowType = body.getRowType();
    }

    @Override
    public RelNode body() {
      return body;
    }

    List<RexNode> arguments() {
      return arguments;
    }

    @Override
    public RelWriter explainTerms(RelWriter writer) {
      return super.explainTerms(writer).item("number", number).item("arguments", arguments);
    }
  }
}
