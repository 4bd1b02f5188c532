package io.spindle.sql.function;

import static io.spindle.sql.function.SqlFunction.ANY;
import static io.spindle.sql.function.SummaryFunction.ofOne;
import static io.spindle.sql.type.SqlType.Kind.BIGINT;
import static io.spindle.sql.type.SqlType.Kind.BOOLEAN;
import static io.spindle.sql.type.SqlType.Kind.DOUBLE;
import static io.spindle.sql.type.SqlType.Kind.INTERVAL;
import static io.spindle.sql.type.SqlType.Kind.NUMERIC;
import static io.spindle.sql.type.SqlType.Kind.TEXT;

import io.spindle.engine.function.AggregateFunction;
import io.spindle.engine.function.AggregateFunction.Basic;
import io.spindle.engine.function.Direction;
import io.spindle.engine.plan.Expr;
import io.spindle.sql.type.SqlState;
import io.spindle.sql.type.SqlType;
import io.spindle.sql.type.SqlType.Kind;
import io.spindle.sql.value.Intervals;
import java.util.List;
import java.util.function.LongBinaryOperator;
import java.util.stream.Stream;

/** Counts, totals, extremes and the other aggregates that are no statistics. */
final class GeneralAggregates {
  private static final AggregateFunction SUM_OF_INTERVALS =
      new AggregateFunction.Reduction(
          Strict.of("sum", a -> Intervals.add(a.interval(0), a.interval(1))));

  static final List<SummaryFunction<Summary>> ALL =
      List.of(
          new SummaryFunction<>(
              "count", List.of(List.of(), List.of(ANY)), GeneralAggregates::count),
          ofOne("sum", GeneralAggregates::sum, BIGINT, NUMERIC, DOUBLE, INTERVAL),
          ofOne("avg", GeneralAggregates::average, BIGINT, NUMERIC, DOUBLE, INTERVAL),
          extreme("min", Basic.MIN, ANY),
          extreme("max", Basic.MAX, ANY),
          extreme("bool_and", Basic.MIN, BOOLEAN),
          extreme("every", Basic.MIN, BOOLEAN),
          extreme("bool_or", Basic.MAX, BOOLEAN),
          bits("bit_and", (a, b) -> a & b),
          bits("bit_or", (a, b) -> a | b),
          bits("bit_xor", (a, b) -> a ^ b),
          ofOne("any_value", GeneralAggregates::anyValue, ANY),
          new SummaryFunction<>(
              "string_agg", List.of(List.of(TEXT, TEXT)), GeneralAggregates::joined));

  private GeneralAggregates() {}

  /** An argument of any type, where a quoted literal is text. */
  static Operand typed(Operand value, Site site) {
    return value.type().kind() == Kind.UNKNOWN ? Casts.implicit(value, SqlType.TEXT, site) : value;
  }

  /** The sum, which is exact for integers and numerics and a double for floats. */
  static Operand total(Summary summary, Operand value) {
    Kind kind = value.type().kind();
    if (kind == BIGINT) {
      return total(summary, Casts.implicit(value, SqlType.NUMERIC, summary.site()));
    }
    SqlType type =
        kind.isInteger()
            ? SqlType.BIGINT
            : kind == NUMERIC
                ? Numbers.numeric(value.type().scale())
                : kind.isFloat() ? SqlType.DOUBLE : SqlType.INTERVAL;
    AggregateFunction sum = kind == INTERVAL ? SUM_OF_INTERVALS : Basic.SUM;
    return new Operand(
        Quotients.sum(summary, value.expr()).orElseGet(() -> summary.ofArgument(sum, value.expr())),
        type,
        true);
  }

  private static Operand count(Summary summary, ScalarCall call) {
    if (call.count() == 0 && summary.call().distinct()) {
      throw call.site().error(SqlState.SYNTAX, "DISTINCT needs a value to count");
    }
    return summary.count(
        call.count() == 0 ? Operand.constant(true, SqlType.BOOLEAN) : call.argument(0));
  }

  private static Operand sum(Summary summary, ScalarCall call) {
    Operand total = total(summary, call.argument(0));
    return call.kind(0) == Kind.REAL
        ? Casts.explicit(total, SqlType.of(Kind.REAL), call.site())
        : total;
  }

  private static Operand average(Summary summary, ScalarCall call) {
    Operand total = total(summary, call.argument(0));
    Operand count = summary.count(call.argument(0));
    return total.type().kind().isInteger()
        ? new Operand(
            call.site().call(Numbers.DIVIDE, total.expr(), count.expr()), SqlType.NUMERIC, true)
        : Functions.call("/", List.of(total, count), call.site());
  }

  private static SummaryFunction<Summary> extreme(String name, Basic function, Kind kind) {
    return ofOne(
        name,
        (summary, call) -> {
          Operand value = typed(call.argument(0), call.site());
          Comparing.requireOrdered(value);
          return value.orNull().as(summary.ofAll(function, value.expr()));
        },
        kind);
  }

  private static SummaryFunction<Summary> bits(String name, LongBinaryOperator operator) {
    AggregateFunction function = new AggregateFunction.Reduction(Strict.ofIntegers(name, operator));
    return ofOne(
        name,
        (summary, call) -> call.argument(0).orNull().as(summary.of(function, call.expr(0))),
        BIGINT);
  }

  /** The first value that is not null, since all rows that have one tie. */
  private static Operand anyValue(Summary summary, ScalarCall call) {
    Operand value = typed(call.argument(0), call.site());
    Expr key = new Expr.If(Truth.isPresent(value), Expr.Constant.TRUE, Expr.Constant.NULL);
    AggregateFunction first = new AggregateFunction.Extreme(false, AggregateFunction.Ties.FIRST);
    return value.orNull().as(inOrder(summary, first, summary.call().order(), key, value.expr()));
  }

  /** Distinct strings come in ascending order unless another is asked for, as in PostgreSQL. */
  private static Operand joined(Summary summary, ScalarCall call) {
    List<SortedBy> order =
        summary.call().distinct() && summary.call().order().isEmpty()
            ? List.of(new SortedBy(call.argument(0), false, false))
            : summary.call().order();
    return new Operand(
        inOrder(summary, new AggregateFunction.Joined(), order, call.expr(0), call.expr(1)),
        SqlType.TEXT,
        true);
  }

  private static Expr inOrder(
      Summary summary, AggregateFunction function, List<SortedBy> order, Expr... arguments) {
    if (order.isEmpty()) {
      return summary.of(function, arguments);
    }
    List<Direction> directions =
        order.stream().map(key -> new Direction(key.descending(), key.nullsFirst())).toList();
    return summary.of(
        new AggregateFunction.InOrder(function, directions),
        Stream.concat(Stream.of(arguments), order.stream().map(key -> key.value().expr()))
            .toArray(Expr[]::new));
  }
}
