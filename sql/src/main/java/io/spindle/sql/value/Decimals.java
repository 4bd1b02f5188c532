package io.spindle.sql.value;

import io.spindle.engine.column.Lanes;
import io.spindle.sql.type.NumberText;
import io.spindle.sql.type.SqlState;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** Arithmetic on numerics whose results have no exact form, to the places that PostgreSQL keeps. */
public final class Decimals {
  private static final int LEAST_SIGNIFICANT_DIGITS = 16;

  /** PostgreSQL estimates the size of a result in groups of this many digits. */
  private static final int GROUP = 4;

  private static final int GUARD_DIGITS = 12;
  private static final double LARGEST_EXPONENT = 2000;

  private Decimals() {}

  public static BigDecimal divide(BigDecimal a, BigDecimal b) {
    requireDivisor(b);
    int groups = weight(a) - weight(b) - (leadingGroup(a) <= leadingGroup(b) ? 1 : 0);
    return a.divide(b, places(groups * GROUP, a, b), RoundingMode.HALF_UP);
  }

  public static BigDecimal quotient(BigDecimal a, BigDecimal b) {
    requireDivisor(b);
    return a.divide(b, 0, RoundingMode.DOWN);
  }

  public static BigDecimal remainder(BigDecimal a, BigDecimal b) {
    return a.subtract(quotient(a, b).multiply(b));
  }

  public static BigDecimal sqrt(BigDecimal value) {
    Floats.requireRoot(value.signum());
    int places = places((weight(value) + 1) * GROUP / 2 - 1, value, value);
    return value.sqrt(digits(value.precision() + places)).setScale(places, RoundingMode.HALF_UP);
  }

  public static BigDecimal exp(BigDecimal value) {
    double magnitude = value.doubleValue() / Math.log(10);
    return exp(value, magnitude, places((int) magnitude, value, value));
  }

  public static BigDecimal ln(BigDecimal value) {
    Floats.requireLogarithm(value.signum());
    int places = places(magnitudeOfLn(value), value, value);
    return ln(value, digits(places)).setScale(places, RoundingMode.HALF_UP);
  }

  public static BigDecimal log(BigDecimal base, BigDecimal value) {
    Floats.requireLogarithm(Math.min(base.signum(), value.signum()));
    int places = places(magnitudeOfLn(value) - magnitudeOfLn(base), base, value);
    MathContext digits = digits(places + 2 * base.precision());
    BigDecimal divisor = ln(base, digits);
    requireDivisor(divisor);
    return ln(value, digits).divide(divisor, places, RoundingMode.HALF_UP);
  }

  public static BigDecimal power(BigDecimal base, BigDecimal exponent) {
    boolean isWhole = exponent.stripTrailingZeros().scale() <= 0;
    Floats.requirePower(base.signum(), exponent.signum(), isWhole);
    if (base.signum() == 0) {
      return BigDecimal.valueOf(exponent.signum() == 0 ? 1 : 0)
          .setScale(places(0, base, base), RoundingMode.UNNECESSARY);
    }
    double magnitude =
        ln(base.abs(), MathContext.DECIMAL64).multiply(exponent).doubleValue() / Math.log(10);
    int places = isWhole ? places(0, base, base) : places((int) magnitude, base, exponent);
    MathContext digits = digitsFor(magnitude, places + exponent.precision());
    if (isWhole && exponent.abs().doubleValue() < 1e9 && magnitude > -LARGEST_EXPONENT) {
      return base.pow(exponent.intValue(), digits).setScale(places, RoundingMode.HALF_UP);
    }
    BigDecimal size = exp(ln(base.abs(), digits).multiply(exponent), magnitude, places);
    return base.signum() < 0 && exponent.toBigInteger().testBit(0) ? size.negate() : size;
  }

  /** Halves the exponent until its series is short, and squares the sum back. */
  private static BigDecimal exp(BigDecimal value, double magnitude, int places) {
    if (magnitude < -LARGEST_EXPONENT) {
      return BigDecimal.valueOf(0, places);
    }
    MathContext digits = digitsFor(magnitude, places);
    int halvings = value.toBigInteger().bitLength() + 4;
    BigDecimal small = value.divide(BigDecimal.TWO.pow(halvings), digits);
    BigDecimal sum = BigDecimal.ONE;
    BigDecimal term = BigDecimal.ONE;
    for (int i = 1; matters(term, digits); i++) {
      term = term.multiply(small).divide(BigDecimal.valueOf(i), digits);
      sum = sum.add(term, digits);
    }
    return sum.pow(1 << halvings, digits).setScale(places, RoundingMode.HALF_UP);
  }

  /** Takes roots until the value is near one, where the series of the inverse tanh is short. */
  private static BigDecimal ln(BigDecimal value, MathContext digits) {
    BigDecimal near = value;
    BigDecimal factor = BigDecimal.TWO;
    while (Math.abs(near.doubleValue() - 1) > 0.1) {
      near = near.sqrt(digits);
      factor = factor.add(factor);
    }
    BigDecimal power = near.subtract(BigDecimal.ONE).divide(near.add(BigDecimal.ONE), digits);
    BigDecimal square = power.multiply(power, digits);
    BigDecimal sum = power;
    for (int i = 3; matters(power, digits); i += 2) {
      power = power.multiply(square, digits);
      sum = sum.add(power.divide(BigDecimal.valueOf(i), digits), digits);
    }
    return sum.multiply(factor);
  }

  private static boolean matters(BigDecimal term, MathContext digits) {
    return term.signum() != 0 && magnitude(term) > -digits.getPrecision();
  }

  private static int magnitudeOfLn(BigDecimal value) {
    BigDecimal distance = value.subtract(BigDecimal.ONE).abs();
    if (distance.doubleValue() <= 0.1) {
      return distance.signum() == 0 ? 0 : magnitude(distance);
    }
    return (int) Math.log10(Math.abs(ln(value, MathContext.DECIMAL64).doubleValue()));
  }

  private static MathContext digitsFor(double magnitude, int places) {
    if (magnitude > LARGEST_EXPONENT) {
      throw SqlState.NUMBER_OUT_OF_RANGE.error("value overflows numeric format");
    }
    return digits(Math.max(0, (int) magnitude) + places);
  }

  private static MathContext digits(int wanted) {
    return new MathContext(wanted + GUARD_DIGITS);
  }

  /** Enough for a result of this many whole digits, and no fewer than either operand has. */
  private static int places(int magnitude, BigDecimal a, BigDecimal b) {
    long wanted =
        Math.max(LEAST_SIGNIFICANT_DIGITS - (long) magnitude, Math.max(a.scale(), b.scale()));
    return Math.clamp(wanted, 0, NumberText.LARGEST_SCALE);
  }

  private static int magnitude(BigDecimal value) {
    return value.precision() - value.scale() - 1;
  }

  private static int weight(BigDecimal value) {
    return value.signum() == 0 ? 0 : Math.floorDiv(magnitude(value), GROUP);
  }

  private static int leadingGroup(BigDecimal value) {
    int dropped = value.scale() + GROUP * weight(value);
    if (value.precision() < Lanes.MAX_SCALE && Math.abs(dropped) <= Lanes.MAX_SCALE) {
      long digits = Math.abs(value.scaleByPowerOfTen(value.scale()).longValue());
      return (int)
          (dropped < 0 ? digits * Lanes.powerOfTen(-dropped) : digits / Lanes.powerOfTen(dropped));
    }
    return value
        .abs()
        .scaleByPowerOfTen(-GROUP * weight(value))
        .setScale(0, RoundingMode.DOWN)
        .intValue();
  }

  private static void requireDivisor(BigDecimal divisor) {
    Floats.requireDivisor(divisor.signum());
  }
}
