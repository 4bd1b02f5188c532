package io.spindle.sql.query;

import io.spindle.engine.error.Origin;
import io.spindle.sql.function.Operand;
import io.spindle.sql.function.Relation;
import io.spindle.sql.syntax.Carrier;
import io.spindle.sql.syntax.Operation;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.SingleRel;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * A function in FROM. The parser writes it as a query of its columns over one row, which must not
 * stay a projection, since Calcite would drop one whose columns are not read.
 */
final class TableCall extends SingleRel {
  private final List<RexNode> written;

  private TableCall(LogicalProject project) {
    super(project.getCluster(), project.getTraitSet(), project.getInput());
    this.written = project.getProjects();
    this.rowType = project.getRowType();
  }

  /** The call that a query stands for; null if it is any other query. */
  static @Nullable TableCall of(RelNode query) {
    return query instanceof LogicalProject project
            && project.getProjects().getFirst() instanceof RexCall call
            && call.getOperator() instanceof Carrier carrier
            && carrier.operation() instanceof Operation.TableColumn
        ? new TableCall(project)
        : null;
  }

  String function() {
    return columnOf(written.getFirst()).function();
  }

  @Nullable Origin origin() {
    return carrierOf(written.getFirst()).origin();
  }

  List<RexNode> arguments() {
    return ((RexCall) written.getFirst()).getOperands();
  }

  /** Positions among the function's columns, after which comes the number of its row. */
  List<Integer> columns() {
    return written.stream().map(column -> columnOf(column).index()).toList();
  }

  /** The call's rows, for each set of arguments of the subquery that it is in. */
  Relation lower(Lowering lowering) {
    Subqueries subqueries = new Subqueries(lowering, lowering.lower(getInput()), arguments());
    Relation rows = subqueries.rows();
    Relation all =
        Expansion.of(lowering, rows, this, subqueries.scalars().lower(arguments()), false);
    List<Operand> outer = all.with(all.allBut(written.size())).last(lowering.arguments());
    return all.with(all.last(written.size())).plus(outer);
  }

  @Override
  public RelWriter explainTerms(RelWriter writer) {
    return super.explainTerms(writer).item("columns", written);
  }

  private static Carrier carrierOf(RexNode column) {
    return (Carrier) ((RexCall) column).getOperator();
  }

  private static Operation.TableColumn columnOf(RexNode column) {
    return (Operation.TableColumn) carrierOf(column).operation();
  }
}
