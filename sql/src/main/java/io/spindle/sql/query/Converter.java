package io.spindle.sql.query;

import static java.util.Objects.requireNonNull;

import io.spindle.sql.type.SqlState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.calcite.plan.RelDigest;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.prepare.CalciteCatalogReader;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.fun.SqlQuantifyOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.validate.ListScope;
import org.apache.calcite.sql.validate.SqlQualified;
import org.apache.calcite.sql.validate.SqlValidatorNamespace;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.calcite.sql2rel.SqlRexContext;
import org.apache.calcite.sql2rel.SqlToRelConverter;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.tools.RelBuilderFactory;
import org.jspecify.annotations.Nullable;

/**
 * Calcite's converter from a valid query to algebra, but with each subquery as {@link Nested}. Its
 * own correlation variables come to name the wrong columns above projections, groups and lateral
 * joins.
 */
final class Converter extends SqlToRelConverter {
  /** Calcite must keep the query as written: it does not know what the operators do. */
  private static final RelBuilderFactory BUILDERS =
      RelBuilder.proto(
          RelBuilder.Config.DEFAULT.withSimplify(false).withSimplifyValues(false).withBloat(-1));

  private static final Config CONFIG =
      config()
          .withExpand(false)
          .withDecorrelationEnabled(false)
          .withRemoveSortInSubQuery(false)
          .withRelBuilderFactory(BUILDERS)
          .withRelBuilderConfigTransform(UnaryOperator.identity());

  /** A subquery that is being converted, with the tables beside it and how to read those. */
  private record Frame(
      List<SqlValidatorNamespace> tables,
      Function<SqlQualified, RexNode> reader,
      List<RexNode> arguments) {}

  private final Validator names;
  private final List<Frame> frames = new ArrayList<>();
  private final Map<RelDigest, Integer> numbers = new HashMap<>();

  Converter(Validator validator, CalciteCatalogReader reader, RelOptCluster cluster) {
    super(null, validator, reader, cluster, _ -> Converter::convert, CONFIG);
    this.names = validator;
  }

  @Override
  protected @Nullable RexNode convertExtendedExpression(SqlNode node, Blackboard board) {
    return switch (node.getKind()) {
      case IDENTIFIER -> frames.isEmpty() ? null : outerValue((SqlIdentifier) node, board);
      case SCALAR_QUERY -> subquery((SqlCall) node, null, board);
      case EXISTS, IN -> subquery((SqlCall) node, SqlStdOperatorTable.EQUALS, board);
      case SOME ->
          subquery(
              (SqlCall) node,
              RelOptUtil.op(
                  ((SqlQuantifyOperator) ((SqlCall) node).getOperator()).comparisonKind,
                  SqlStdOperatorTable.EQUALS),
              board);
      default -> null;
    };
  }

  @Override
  protected void convertFrom(
      Blackboard board, @Nullable SqlNode from, @Nullable List<String> columns) {
    if (from == null || from.getKind() != SqlKind.LATERAL) {
      super.convertFrom(board, from, columns);
      return;
    }
    SqlValidatorScope scope = names.getJoinScope(from);
    List<SqlValidatorNamespace> tables = tablesOf(scope);
    List<RexNode> arguments = new ArrayList<>();
    // The first table of a FROM has no left side to take arguments from: it reads its query's own.
    boolean hasLeft = !from.equals(SqlUtil.stripAs(tables.getFirst().getEnclosingNode()));
    if (hasLeft) {
      frames.add(new Frame(tables, column -> columnOf(tables, column), arguments));
    }
    super.convertFrom(board, ((SqlCall) from).operand(0), columns);
    if (hasLeft) {
      frames.removeLast();
    }
    TableCall call = TableCall.of(board.root());
    if (call != null) {
      board.setRoot(call, true);
    }
    if (!arguments.isEmpty()) {
      RelNode body = board.root();
      board.setRoot(new Nested.Lateral(numberOf(body), body, arguments), true);
    }
  }

  /** A join's condition is left without subqueries: they go above it, or into one side. */
  @Override
  protected RelNode createJoin(
      Blackboard board, RelNode left, RelNode right, RexNode condition, JoinRelType type) {
    RexNode always = rexBuilder.makeLiteral(true);
    int width = left.getRowType().getFieldCount();
    if (right instanceof Nested.Lateral lateral) {
      if (type.generatesNullsOnLeft()) {
        throw SqlState.BAD_COLUMN_REFERENCE.error(
            "a LATERAL subquery can read only the left side of an inner or left join");
      }
      RelNode filtered = condition.isAlwaysTrue() ? right : filtered(lateral, condition, width);
      return LogicalJoin.create(left, filtered, List.of(), always, Set.of(), type);
    }
    List<RexCall> subqueries = Nested.callsIn(condition, Nested.Value.class);
    if (subqueries.isEmpty()) {
      return LogicalJoin.create(left, right, List.of(), condition, Set.of(), type);
    }
    if (type == JoinRelType.INNER) {
      return LogicalFilter.create(createJoin(board, left, right, always, type), condition);
    }
    List<RexNode> lefts = new ArrayList<>(rexBuilder.identityProjects(left.getRowType()));
    List<RexNode> rights = new ArrayList<>(rexBuilder.identityProjects(right.getRowType()));
    List<RexNode> kept = new ArrayList<>(lefts);
    subqueries.stream()
        .filter(call -> RelOptUtil.InputFinder.bits(call).length() <= width)
        .forEach(lefts::add);
    rights.forEach(column -> kept.add(RexUtil.shift(column, lefts.size())));
    RexNode plain =
        condition.accept(
            new RexShuttle() {
              @Override
              public RexNode visitInputRef(RexInputRef column) {
                return kept.get(column.getIndex());
              }

              @Override
              public RexNode visitCall(RexCall call) {
                if (!(call.getOperator() instanceof Nested.Value)) {
                  return super.visitCall(call);
                }
                if (lefts.contains(call)) {
                  return new RexInputRef(lefts.indexOf(call), call.getType());
                }
                if (RelOptUtil.InputFinder.bits(call).nextSetBit(0) < width) {
                  throw SqlState.NOT_SUPPORTED.error(
                      "a subquery in an outer join's condition cannot read both its sides");
                }
                rights.add(RexUtil.shift(call, -width));
                return new RexInputRef(lefts.size() + rights.size() - 1, call.getType());
              }
            });
    return project(
        createJoin(board, project(left, lefts), project(right, rights), plain, type), kept);
  }

  /** Takes a join's condition, whose first columns are the left side's, into the subquery. */
  private RelNode filtered(Nested.Lateral lateral, RexNode condition, int width) {
    List<RexNode> arguments = new ArrayList<>(lateral.arguments());
    RexNode inside =
        condition.accept(
            new RexShuttle() {
              @Override
              public RexNode visitInputRef(RexInputRef column) {
                return column.getIndex() < width
                    ? argument(column, arguments)
                    : RexUtil.shift(column, -width);
              }

              @Override
              public RexNode visitCall(RexCall call) {
                return call.getOperator() instanceof Nested.Argument
                    ? argument(call, arguments)
                    : super.visitCall(call);
              }
            });
    RelNode body = LogicalFilter.create(lateral.body(), inside);
    RelNode table = new Nested.Lateral(numberOf(body), body, arguments);
    leaves.put(table, table.getRowType().getFieldCount());
    return table;
  }

  /** What stands inside a subquery for a value from just outside it. */
  private RexNode argument(RexNode value, List<RexNode> arguments) {
    if (!arguments.contains(value)) {
      arguments.add(value);
    }
    return rexBuilder.makeCall(
        Algebra.ANY, new Nested.Argument(arguments.indexOf(value)), List.of());
  }

  private static RelNode project(RelNode rows, List<RexNode> values) {
    return LogicalProject.create(rows, List.of(), values, (List<String>) null, Set.of());
  }

  private static RexNode convert(SqlRexContext context, SqlCall call) {
    if (call.getKind() == SqlKind.AS) {
      return context.convertExpression(call.operand(0));
    }
    List<RexNode> operands =
        call.getOperandList().stream().map(context::convertExpression).toList();
    return call.getKind() == SqlKind.COALESCE || call.getKind() == SqlKind.CAST
        ? context.getRexBuilder().makeCall(Algebra.ANY, call.getOperator(), operands)
        : context.getRexBuilder().makeCall(call.getOperator(), operands);
  }

  private static List<SqlValidatorNamespace> tablesOf(SqlValidatorScope scope) {
    return scope instanceof ListScope tables ? tables.getChildren() : List.of();
  }

  private static RexNode columnOf(List<SqlValidatorNamespace> tables, SqlQualified column) {
    int offset = 0;
    for (SqlValidatorNamespace table : tables.subList(0, tables.indexOf(column.namespace))) {
      offset += table.getRowType().getFieldCount();
    }
    List<String> own = requireNonNull(column.namespace).getRowType().getFieldNames();
    return new RexInputRef(offset + own.indexOf(column.suffix().getFirst()), Algebra.ANY);
  }

  private RexNode subquery(SqlCall call, @Nullable SqlOperator comparison, Blackboard board) {
    List<RexNode> operands = new ArrayList<>();
    if (call.operandCount() > 1) {
      SqlNode sought = call.operand(0);
      (sought.getKind() == SqlKind.ROW ? ((SqlCall) sought).getOperandList() : List.of(sought))
          .forEach(value -> operands.add(board.convertExpression(value)));
    }
    int sought = operands.size();
    frames.add(
        new Frame(
            tablesOf(board.scope),
            column -> board.convertExpression(column.identifier),
            new ArrayList<>()));
    RelNode body = convertQueryRecursive(call.getOperandList().getLast(), false, null).rel;
    operands.addAll(frames.removeLast().arguments());
    return rexBuilder.makeCall(
        Algebra.ANY, new Nested.Value(numberOf(body), body, comparison, sought), operands);
  }

  /** Hands a column down through each subquery between its table and here. */
  private @Nullable RexNode outerValue(SqlIdentifier name, Blackboard board) {
    SqlQualified column = board.scope.fullyQualify(name);
    if (tablesOf(board.scope).contains(column.namespace)) {
      return null;
    }
    RexNode value = null;
    for (Frame frame : List.copyOf(frames)) {
      if (value == null && frame.tables().contains(column.namespace)) {
        value = frame.reader().apply(column);
      }
      if (value != null) {
        value = argument(value, frame.arguments());
      }
    }
    return value;
  }

  private int numberOf(RelNode body) {
    return numbers.computeIfAbsent(body.getRelDigest(), _ -> numbers.size());
  }
}
