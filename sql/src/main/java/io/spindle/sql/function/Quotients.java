package io.spindle.sql.function;

import io.spindle.engine.function.AggregateFunction.Basic;
import io.spindle.engine.function.Comparison;
import io.spindle.engine.function.ScalarFunction;
import io.spindle.engine.plan.Expr;
import io.spindle.engine.plan.Exprs;
import io.spindle.sql.type.SqlType;
import io.spindle.sql.value.Decimals;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Optional;

/**
 * Quotients of numerics. Each has places of its own, and so is boxed; but where they are all exact,
 * as halves and hundredths are, their sum is the quotient of the dividends' sum.
 */
final class Quotients {
  /** Every quotient below 10^16 keeps so many places. */
  private static final int PLACES_KEPT = 4;

  private static final Expr ZERO = new Expr.Constant(0L);
  private static final Expr ONE = new Expr.Constant(1L);

  private static final ScalarFunction EXACT = Numbers.DIVIDE.withBody(Numbers.DIVIDE.body());

  /** Of the dividends' sum, the divisor, and the dividend whose quotient has the most places. */
  private static final ScalarFunction SUM =
      Strict.of(
          "sum_of_quotients",
          a ->
              a.decimal(0)
                  .divide(
                      a.decimal(1),
                      Math.max(PLACES_KEPT, Decimals.divide(a.decimal(2), a.decimal(1)).scale()),
                      RoundingMode.HALF_UP));

  private Quotients() {}

  static Operand divide(ScalarCall call) {
    int scale = Numbers.scaleOf(call.unconverted(0).type());
    boolean isExact =
        scale != SqlType.OPEN
            && call.expr(1) instanceof Expr.Constant(BigDecimal divisor)
            && divisor.signum() != 0
            && BigDecimal.TEN.pow(Math.max(0, PLACES_KEPT - scale)).remainder(divisor).signum() == 0
            && scale <= PLACES_KEPT;
    return call.result(call.apply(isExact ? EXACT : Numbers.DIVIDE).expr(), SqlType.NUMERIC);
  }

  /** The sum of a value that is an exact quotient. */
  static Optional<Expr> sum(Summary summary, Expr value) {
    if (summary.call().distinct()
        || !(value instanceof Expr.Call quotient)
        || !quotient.function().equals(EXACT)) {
      return Optional.empty();
    }
    Site site = summary.site();
    Expr dividend = quotient.arguments().getFirst();
    // The smallest dividend gives the most places, but zero gives as many as one does.
    Expr size =
        new Expr.If(
            new Expr.Compare(Comparison.LESS, dividend, ZERO, null),
            site.call(Calculating.NEGATE, dividend),
            new Expr.If(
                Exprs.equal(dividend, ZERO), site.call(Calculating.ADD, dividend, ONE), dividend));
    return Optional.of(
        site.call(
            SUM,
            summary.ofAll(Basic.SUM, dividend),
            quotient.arguments().getLast(),
            summary.ofAll(Basic.MIN, size)));
  }
}
