package io.spindle.engine.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import ch.randelshofer.fastdoubleparser.JavaBigDecimalParser;
import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import io.spindle.engine.column.Lanes;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How values are spelt. Each method takes trimmed bytes, and gives null if they spell no value. */
final class Literals {
  private static final int LONGEST_WORD = "-Infinity".length();
  private static final int LONGEST_MOMENT = 29;

  /** A larger exponent would make a decimal of a few bytes take megabytes to print or add. */
  private static final int LARGEST_DECIMAL_SCALE = 10_000;

  private static final String DAY = "(\\d{4})-(\\d\\d?)-(\\d\\d?)";
  private static final String CLOCK = "(\\d\\d?):(\\d\\d?):(\\d\\d?)(?:\\.(\\d{3}|\\d{6}))?";
  private static final String LOOSE_CLOCK = "(\\d\\d?):(\\d\\d?)(?::(\\d\\d?)(?:\\.(\\d{1,9}))?)?";
  private static final Pattern DATE = Pattern.compile(DAY);
  private static final Pattern TIME = Pattern.compile(CLOCK);
  private static final Pattern DATETIME = Pattern.compile(DAY + " " + CLOCK);
  private static final Pattern DECLARED_TIME = Pattern.compile(LOOSE_CLOCK);
  private static final Pattern DECLARED_DATETIME =
      Pattern.compile(DAY + "(?:[ T]" + LOOSE_CLOCK + ")?");

  private enum Numeral {
    NONE,
    WHOLE,
    FRACTIONAL
  }

  private Literals() {}

  static boolean isNull(byte[] bytes, int start, int end) {
    if (start == end) {
      return true;
    }
    if (end - start > 4 || (bytes[start] | 0x20) != 'n') {
      return false;
    }
    String word = word(bytes, start, end);
    return word.equalsIgnoreCase("null")
        || word.equalsIgnoreCase("nan")
        || word.equalsIgnoreCase("n/a");
  }

  static boolean isNull(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    return isNull(bytes, 0, bytes.length);
  }

  static boolean isExactFloat(long integer) {
    return integer >= -(1L << 53) && integer <= 1L << 53;
  }

  /** The value that the bytes spell when no type is declared. */
  static @Nullable Object any(byte[] bytes, int start, int end) {
    int first = afterSign(bytes, start, end);
    boolean leadingZero = first + 1 < end && bytes[first] == '0' && isDigit(bytes[first + 1]);
    Object number = leadingZero ? null : number(bytes, start, end);
    if (number != null) {
      return number;
    }
    if (!isDigit(bytes[start])) {
      String word = word(bytes, start, end);
      return (word.equals("true") || word.equals("false")) ? Boolean.valueOf(word) : null;
    }
    if (end - start > 4 && bytes[start + 4] == '-') {
      return end - start <= 10
          ? moment(FieldType.DATE, DATE, bytes, start, end)
          : moment(FieldType.DATETIME, DATETIME, bytes, start, end);
    }
    return moment(FieldType.TIME, TIME, bytes, start, end);
  }

  /**
   * The value of a declared type. An integer declared as a float is left for the caller to convert.
   */
  static @Nullable Object as(FieldType type, byte[] bytes, int start, int end) {
    return switch (type) {
      case ANY -> any(bytes, start, end);
      case STRING -> new String(bytes, start, end - start, UTF_8);
      case BOOLEAN -> {
        String word = word(bytes, start, end);
        yield (word.equalsIgnoreCase("true") || word.equalsIgnoreCase("false"))
            ? Boolean.valueOf(word)
            : null;
      }
      case INTEGER ->
          numeral(bytes, start, end) == Numeral.WHOLE ? integer(bytes, start, end) : null;
      case FLOAT -> number(bytes, start, end);
      case DECIMAL ->
          numeral(bytes, start, end) == Numeral.NONE ? null : decimal(bytes, start, end);
      case DATE -> moment(type, DATE, bytes, start, end);
      case TIME -> moment(type, DECLARED_TIME, bytes, start, end);
      case DATETIME -> moment(type, DECLARED_DATETIME, bytes, start, end);
    };
  }

  /** As {@link #as(FieldType, byte[], int, int)}, for a string. */
  static @Nullable Object as(FieldType type, String text) {
    byte[] bytes = text.getBytes(UTF_8);
    return bytes.length == 0 ? null : as(type, bytes, 0, bytes.length);
  }

  /** Whether a string spells a number, a date or the like. */
  static boolean isValue(String text) {
    return as(FieldType.ANY, text) != null;
  }

  private static @Nullable Object number(byte[] bytes, int start, int end) {
    Numeral numeral = numeral(bytes, start, end);
    if (numeral == Numeral.WHOLE) {
      return integer(bytes, start, end);
    }
    if (numeral == Numeral.FRACTIONAL) {
      double value = JavaDoubleParser.parseDouble(bytes, start, end - start);
      return Double.isFinite(value) ? value : null;
    }
    if (bytes[end - 1] == '%' && numeral(bytes, start, end - 1) != Numeral.NONE) {
      BigDecimal percent = decimal(bytes, start, end - 1);
      return percent == null ? null : percent.scaleByPowerOfTen(-2).doubleValue();
    }
    String word = word(bytes, start, end);
    return word.equals("Infinity") || word.equals("-Infinity") ? Double.valueOf(word) : null;
  }

  private static Object integer(byte[] bytes, int start, int end) {
    if (end - start <= Lanes.MAX_SCALE) {
      return Long.parseLong(new String(bytes, start, end - start, ISO_8859_1));
    }
    BigDecimal value = JavaBigDecimalParser.parseBigDecimal(bytes, start, end - start);
    return value.unscaledValue().bitLength() < Long.SIZE ? (Object) value.longValue() : value;
  }

  private static @Nullable BigDecimal decimal(byte[] bytes, int start, int end) {
    try {
      BigDecimal value = JavaBigDecimalParser.parseBigDecimal(bytes, start, end - start);
      return Math.abs((long) value.scale()) <= LARGEST_DECIMAL_SCALE ? value : null;
    } catch (NumberFormatException _) {
      return null;
    }
  }

  /** Checks for a sign, digits, a point, digits and an exponent. Java's own syntax allows more. */
  private static Numeral numeral(byte[] bytes, int start, int end) {
    int first = afterSign(bytes, start, end);
    int i = afterDigits(bytes, first, end);
    if (i == end) {
      return i > first ? Numeral.WHOLE : Numeral.NONE;
    }
    int points = bytes[i] == '.' ? 1 : 0;
    i = afterDigits(bytes, i + points, end);
    if (i - first == points) {
      return Numeral.NONE;
    }
    if (i < end && (bytes[i] | 0x20) == 'e') {
      int exponent = afterSign(bytes, i + 1, end);
      i = exponent < end ? afterDigits(bytes, exponent, end) : i;
    }
    return i == end ? Numeral.FRACTIONAL : Numeral.NONE;
  }

  private static @Nullable Object moment(
      FieldType type, Pattern spelling, byte[] bytes, int start, int end) {
    if (end - start > LONGEST_MOMENT) {
      return null;
    }
    Matcher parts = spelling.matcher(new String(bytes, start, end - start, ISO_8859_1));
    if (!parts.matches()) {
      return null;
    }
    try {
      if (type == FieldType.TIME) {
        return time(parts, 1);
      }
      LocalDate date = LocalDate.of(part(parts, 1), part(parts, 2), part(parts, 3));
      return type == FieldType.DATE ? date : date.atTime(time(parts, 4));
    } catch (DateTimeException _) {
      return null;
    }
  }

  private static LocalTime time(Matcher parts, int hour) {
    String fraction = parts.group(hour + 3);
    int nanos =
        fraction == null
            ? 0
            : (int) (part(parts, hour + 3) * Lanes.powerOfTen(9 - fraction.length()));
    return LocalTime.of(part(parts, hour), part(parts, hour + 1), part(parts, hour + 2), nanos);
  }

  private static int part(Matcher parts, int group) {
    String digits = parts.group(group);
    return digits == null ? 0 : Integer.parseInt(digits);
  }

  private static String word(byte[] bytes, int start, int end) {
    return end - start > LONGEST_WORD ? "" : new String(bytes, start, end - start, ISO_8859_1);
  }

  private static int afterSign(byte[] bytes, int start, int end) {
    return start < end && (bytes[start] == '-' || bytes[start] == '+') ? start + 1 : start;
  }

  private static int afterDigits(byte[] bytes, int start, int end) {
    int i = start;
    while (i < end && isDigit(bytes[i])) {
      i++;
    }
    return i;
  }

  private static boolean isDigit(byte b) {
    return b >= '0' && b <= '9';
  }
}
