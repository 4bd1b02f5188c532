package io.spindle.engine.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import io.spindle.engine.column.Lanes;
import io.spindle.engine.text.Digits;
import java.math.BigDecimal;
import java.math.MathContext;

/** The values of valid JSON numbers, each in a type that does not change it. */
final class Numbers {
  /** Writers of floats give up to so many digits. */
  private static final int FLOAT_DIGITS = 17;

  private static final int LONGEST_LONG = 20;

  private Numbers() {}

  /**
   * An integer if it is written as one and fits, a float if one keeps every digit, or a decimal.
   */
  static Number read(byte[] bytes, int start, int end) {
    boolean isNegative = bytes[start] == '-';
    int first = isNegative ? start + 1 : start;
    long whole = Digits.whole(bytes, first, end - first);
    if (whole != Digits.ODD) {
      return isNegative ? -whole : whole;
    }
    int before = Digits.beforePoint(bytes, first, end - first);
    int places = end - first - before - 1;
    long digits =
        places > 0 && places <= FLOAT_DIGITS
            ? Digits.scaled(bytes, first, before, end - first, places, Lanes.MAX_SCALE)
            : Digits.ODD;
    if (digits != Digits.ODD && digits < Lanes.powerOfTen(FLOAT_DIGITS)) {
      double power = (double) Lanes.powerOfTen(places);
      double rounded = (double) digits;
      boolean isShort = digits <= Lanes.SCALED_FLOAT_LIMIT;
      double value =
          isShort ? rounded / power : JavaDoubleParser.parseDouble(bytes, first, end - first);
      // The float is nearer to these digits than to any others of the same length.
      if (isShort
          || Math.abs(Math.fma(value, power, -rounded) - (double) (digits - (long) rounded))
              < 0.5) {
        return isNegative ? -value : value;
      }
    }
    return read(new String(bytes, start, end - start, UTF_8));
  }

  static Number read(String text) {
    BigDecimal exact = new BigDecimal(text);
    if (text.chars().allMatch(c -> c == '-' || Character.isDigit(c))) {
      boolean fits = text.length() <= LONGEST_LONG && exact.unscaledValue().bitLength() < Long.SIZE;
      return fits ? (Number) exact.longValue() : exact;
    }
    double value = JavaDoubleParser.parseDouble(text);
    return keeps(value, exact) ? (Number) value : exact.setScale(Math.max(0, exact.scale()));
  }

  /** Whether the digits are the float's shortest spelling, or a longer one such as C's %.17g. */
  private static boolean keeps(double value, BigDecimal exact) {
    if (!Double.isFinite(value)) {
      return false;
    }
    return BigDecimal.valueOf(value).compareTo(exact) == 0
        || (exact.precision() <= FLOAT_DIGITS
            && new BigDecimal(value).round(new MathContext(exact.precision())).compareTo(exact)
                == 0);
  }
}
