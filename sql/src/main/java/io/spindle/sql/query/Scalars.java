package io.spindle.sql.query;

import io.spindle.engine.error.SpindleException;
import io.spindle.engine.optimizer.Optimizer;
import io.spindle.engine.plan.Expr;
import io.spindle.engine.plan.Exprs;
import io.spindle.sql.function.Casts;
import io.spindle.sql.function.Conditions;
import io.spindle.sql.function.Environment;
import io.spindle.sql.function.Functions;
import io.spindle.sql.function.Operand;
import io.spindle.sql.function.Site;
import io.spindle.sql.function.Truth;
import io.spindle.sql.syntax.Carrier;
import io.spindle.sql.syntax.Operation;
import io.spindle.sql.type.SqlState;
import io.spindle.sql.type.SqlType;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.type.SqlTypeName;

/** Lowers the expressions over one relation's columns, each distinct one once. */
final class Scalars {
  private final List<Operand> columns;
  private final List<Operand> arguments;
  private final Wording wording;
  private final Environment environment;
  private final Map<RexNode, Operand> known = new HashMap<>();

  Scalars(
      List<Operand> columns, List<Operand> arguments, Wording wording, Environment environment) {
    this.arguments = arguments;
    this.columns = columns;
    this.wording = wording;
    this.environment = environment;
  }

  static Operand constant(SqlNode expression, Environment environment) {
    SqlCall call = (SqlCall) expression;
    Carrier carrier = (Carrier) call.getOperator();
    List<Operand> operands =
        call.getOperandList().stream().map(operand -> constant(operand, environment)).toList();
    return apply(carrier.operation(), operands, new Site(carrier.origin(), environment));
  }

  /** A value that is no longer a literal, and so has a type. */
  static Operand typed(Operand value) {
    return value.type().equals(SqlType.UNKNOWN)
        ? new Operand(value.expr(), SqlType.TEXT, value.nullable())
        : value;
  }

  Site siteOf(SqlOperator operator) {
    return new Site(
        operator instanceof Carrier carrier ? wording.of(carrier).origin() : null, environment);
  }

  void define(RexNode node, Operand value) {
    known.put(node, value);
  }

  List<Operand> lower(List<? extends RexNode> nodes) {
    return nodes.stream().map(this::lower).toList();
  }

  /** Where all of some conditions are true. */
  Expr holds(List<RexNode> conditions) {
    Site site = new Site(null, environment);
    return Exprs.and(
        lower(conditions).stream()
            .map(test -> Truth.of(test, "a condition", site).holds())
            .toList());
  }

  /** The outer values that a subquery reads, as they are for these rows. */
  List<Operand> arguments() {
    return arguments;
  }

  Operand lower(RexNode node) {
    Operand value = known.get(node);
    if (value == null) {
      value = create(node);
      if (RexUtil.isDeterministic(node)) {
        known.put(node, value);
      }
    }
    return value;
  }

  private Operand create(RexNode node) {
    return switch (node) {
      case RexInputRef column -> columns.get(column.getIndex());
      case RexLiteral literal -> literal(literal);
      case RexDynamicParam count -> constant(wording.count(count.getIndex()), environment);
      case RexCall call when call.getOperator() instanceof Carrier carrier ->
          apply(
              wording.of(carrier).operation(),
              lower(call.getOperands()),
              siteOf(call.getOperator()));
      case RexCall call when call.getOperator() instanceof Nested.Argument argument ->
          arguments.get(argument.index());
      case RexCall call -> standard(call.getOperator(), lower(call.getOperands()));
      default ->
          throw SqlState.NOT_SUPPORTED.error("a subquery cannot read outer columns in this place");
    };
  }

  private static Operand literal(RexLiteral literal) {
    if (literal.isNull()) {
      return Operand.NULL;
    }
    return literal.getTypeName() == SqlTypeName.BOOLEAN
        ? Operand.constant(literal.isAlwaysTrue(), SqlType.BOOLEAN)
        : Operand.constant(literal.getValueAs(Long.class), SqlType.INTEGER);
  }

  /** The operators that Calcite itself brings in. */
  Operand standard(SqlOperator operator, List<Operand> operands) {
    SqlKind kind = operator.getKind();
    Site site = siteOf(operator);
    String name =
        switch (kind) {
          case CAST -> "value";
          case IS_NOT_NULL -> "is null";
          case IS_NOT_TRUE -> "is true";
          case IS_NOT_FALSE -> "is false";
          case IS_DISTINCT_FROM, IS_NOT_DISTINCT_FROM -> "is not distinct";
          default -> operator.getName().toLowerCase(Locale.ROOT);
        };
    Operand value = apply(new Operation.Named(name), operands, site);
    boolean isNegated =
        kind.belongsTo(
            EnumSet.of(
                SqlKind.IS_NOT_NULL,
                SqlKind.IS_NOT_TRUE,
                SqlKind.IS_NOT_FALSE,
                SqlKind.IS_DISTINCT_FROM));
    return isNegated ? Truth.of(value, "NOT", site).not().value() : value;
  }

  private static Operand apply(Operation operation, List<Operand> operands, Site site) {
    Operand value;
    try {
      value = meaning(operation, operands, site);
    } catch (SpindleException failure) {
      throw failure.at(site.origin());
    }
    boolean folds =
        !operands.isEmpty()
            && operands.stream().allMatch(operand -> operand.expr() instanceof Expr.Constant);
    return folds && Optimizer.simplify(value.expr()) instanceof Expr.Constant constant
        ? Operand.constant(constant.value(), value.type())
        : value;
  }

  private static Operand meaning(Operation operation, List<Operand> operands, Site site) {
    return switch (operation) {
      case Operation.Literal literal -> Operand.constant(literal.value(), literal.type());
      case Operation.Parameter(int number) -> {
        List<Operand> parameters = site.environment().parameters();
        if (number > parameters.size()) {
          throw SqlState.UNKNOWN_PARAMETER.error("there is no parameter $" + number);
        }
        yield parameters.get(number - 1);
      }
      case Operation.Named(String name) when name.equals("row") || name.equals("array") ->
          throw SqlState.NOT_SUPPORTED.error("a row or an array can be compared, but is no value");
      case Operation.Named(String name) -> {
        Operand construct = Conditions.call(name, operands, site);
        yield construct != null ? construct : Functions.call(name, operands, site);
      }
      case Operation.TableColumn column -> throw new IllegalStateException(column + " is no value");
      case Operation.Outer _ -> operands.getFirst();
      case Operation.Cast(SqlType type) -> Casts.explicit(operands.getFirst(), type, site);
      case Operation.Condition(String clause) ->
          Truth.certain(Truth.of(operands.getFirst(), clause, site).holds()).value();
      case Operation.Counted _ ->
          meaning(
              new Operation.Named("coalesce"),
              List.of(operands.getFirst(), Operand.constant(0L, SqlType.BIGINT)),
              site);
      case Operation.Summary summary ->
          throw SqlState.BAD_GROUPING.error(summary.name() + " is not allowed here");
    };
  }
}
