package io.spindle.engine.text;

import io.spindle.engine.column.Bytes;
import io.spindle.engine.column.Lanes;
import java.time.LocalDate;
import java.time.Year;

/**
 * The commonest spellings, read eight bytes at a time. Each method gives {@link #ODD} for anything
 * else, which need not be wrong.
 */
public final class Digits {
  public static final long ODD = Long.MIN_VALUE;

  private static final long ZEROS = '0' * Bytes.ONES;
  private static final long POINTS = '.' * Bytes.ONES;
  private static final long ABOVE_NINE = (0x80 - 10) * Bytes.ONES;
  private static final long MICROS_PER_SECOND = 1_000_000;
  private static final long MICROS_PER_DAY = 86_400 * MICROS_PER_SECOND;

  // "0000-00-" and "00:00:00" as words, and the bytes of each that are not digits.
  private static final long DATE_SHAPE = 0x2D30302D30303030L;
  private static final long DATE_DASHES = 0xFF0000FF00000000L;
  private static final long TIME_SHAPE = 0x30303A30303A3030L;
  private static final long TIME_COLONS = 0x0000FF0000FF0000L;

  // "true" and "false" as words.
  private static final long TRUE = 0x65757274L;
  private static final long FALSE = 0x65736C6166L;

  /** The days before each month and the year's end: in a common year, then in a leap year. */
  private static final int[] DAYS_BEFORE = {
    0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365,
    0, 31, 60, 91, 121, 152, 182, 213, 244, 274, 305, 335, 366
  };

  /** The first day of each year of four digits, and of the next, in days since 1970. */
  private static final int[] YEAR_STARTS = yearStarts();

  private Digits() {}

  /** Up to 18 digits with no leading zero. */
  public static long whole(byte[] bytes, int start, int length) {
    long word = Bytes.getLong(bytes, start);
    if ((byte) word == '0' && length > 1) {
      return ODD;
    }
    return length <= Long.BYTES && length > 0 ? inWord(word, length) : digits(bytes, start, length);
  }

  /**
   * The number of bytes before the decimal point, or {@code length} if none is among the first 16.
   */
  public static int beforePoint(byte[] bytes, int start, int length) {
    long points = Bytes.firstZeroByte(Bytes.getLong(bytes, start) ^ POINTS);
    int index = Long.numberOfTrailingZeros(points) >>> 3;
    if (points == 0 && length > Long.BYTES) {
      points = Bytes.firstZeroByte(Bytes.getLong(bytes, start + Long.BYTES) ^ POINTS);
      index = points == 0 ? length : Long.BYTES + (Long.numberOfTrailingZeros(points) >>> 3);
    }
    return Math.min(index, length);
  }

  /** An unsigned number of {@code before} digits and perhaps a fraction, times ten to the scale. */
  public static long scaled(
      byte[] bytes, int start, int before, int length, int scale, int mostDigits) {
    int places = length - before - 1;
    while (places > scale && bytes[start + before + places] == '0') {
      places--;
    }
    if (places > scale || before + scale > mostDigits) {
      return ODD;
    }
    long whole = whole(bytes, start, before);
    long fraction = places <= 0 ? 0 : digits(bytes, start + before + 1, places);
    return (whole | fraction) < 0
        ? ODD
        : whole * Lanes.powerOfTen(scale)
            + fraction * Lanes.powerOfTen(scale - Math.max(0, places));
  }

  /** 1 for {@code true} and 0 for {@code false}. */
  public static long truth(byte[] bytes, int start, int length, boolean inAnyCase) {
    long word = Bytes.getLong(bytes, start) | (inAnyCase ? ' ' * Bytes.ONES : 0);
    if (length == 4) {
      return (word & 0xFFFFFFFFL) == TRUE ? 1 : ODD;
    }
    return length == 5 && (word & 0xFFFFFFFFFFL) == FALSE ? 0 : ODD;
  }

  /** The days since 1970 of {@code yyyy-MM-dd}. */
  public static long date(byte[] bytes, int start) {
    long head = Bytes.getLong(bytes, start) ^ DATE_SHAPE;
    long tail = (Bytes.getLong(bytes, start + Long.BYTES) ^ ZEROS) & 0xFFFF;
    if ((nonDigits(head) | nonDigits(tail) | (head & DATE_DASHES)) != 0) {
      return ODD;
    }
    long pairs = pairs(head);
    int year = (int) (pairs & 0xFF) * 100 + (int) (pairs >>> 16 & 0xFF);
    int month = (int) (pairs >>> 40 & 0xFF);
    int day = (int) (pairs(tail) & 0xFF);
    if (month < 1 || month > 12 || day < 1) {
      return ODD;
    }
    int yearStart = YEAR_STARTS[year];
    int months = (YEAR_STARTS[year + 1] - yearStart - 365) * 13 + month;
    int dayOfYear = DAYS_BEFORE[months - 1] + day;
    return dayOfYear > DAYS_BEFORE[months] ? ODD : yearStart + dayOfYear - 1;
  }

  /** The microseconds since midnight of {@code HH:mm:ss}, with or without {@code .SSS}. */
  public static long time(byte[] bytes, int start, int length) {
    long millis =
        length == 8
            ? 0
            : length == 12 && bytes[start + 8] == '.' ? digits(bytes, start + 9, 3) : ODD;
    long word = Bytes.getLong(bytes, start) ^ TIME_SHAPE;
    long pairs = pairs(word);
    long hour = pairs & 0xFF;
    long minute = pairs >>> 24 & 0xFF;
    long second = pairs >>> 48 & 0xFF;
    if (millis < 0
        || (nonDigits(word) | (word & TIME_COLONS)) != 0
        || hour > 23
        || minute > 59
        || second > 59) {
      return ODD;
    }
    return ((hour * 60 + minute) * 60 + second) * MICROS_PER_SECOND + millis * 1000;
  }

  /** The microseconds since 1970 of a date, a space or if allowed a T, and a time. */
  public static long dateTime(byte[] bytes, int start, int length, boolean allowsT) {
    long days = date(bytes, start);
    byte between = bytes[start + 10];
    long micros =
        between == ' ' || (allowsT && between == 'T') ? time(bytes, start + 11, length - 11) : ODD;
    return days == ODD || micros == ODD ? ODD : days * MICROS_PER_DAY + micros;
  }

  private static int[] yearStarts() {
    int[] starts = new int[10_001];
    starts[0] = (int) LocalDate.of(0, 1, 1).toEpochDay();
    for (int year = 1; year < starts.length; year++) {
      starts[year] = starts[year - 1] + (Year.isLeap(year - 1) ? 366 : 365);
    }
    return starts;
  }

  /** From 1 to 18 digits. */
  public static long digits(byte[] bytes, int start, int length) {
    if (length < 1 || length > Lanes.MAX_SCALE) {
      return ODD;
    }
    int head = ((length - 1) & 7) + 1;
    long value = inWord(Bytes.getLong(bytes, start), head);
    for (int i = head; i < length && value >= 0; i += Long.BYTES) {
      long next = inWord(Bytes.getLong(bytes, start + i), Long.BYTES);
      value = next < 0 ? ODD : value * 100_000_000 + next;
    }
    return value;
  }

  /** Sums neighbouring digits, then pairs, then fours, with one multiplication each. */
  private static long inWord(long word, int length) {
    long digits = (word ^ ZEROS) << (Long.SIZE - length * 8);
    if (nonDigits(digits) != 0) {
      return ODD;
    }
    long fours = ((pairs(digits) & 0x00FF00FF00FF00FFL) * ((100 << 16) + 1)) >>> 16;
    return ((fours & 0x0000FFFF0000FFFFL) * ((10_000L << 32) + 1)) >>> 32;
  }

  /** In each byte, ten times that digit plus the next. */
  private static long pairs(long digits) {
    return digits * 10 + (digits >>> 8);
  }

  /** Marks the bytes of a word that are above 9. Those after the first may be marked wrongly. */
  public static long nonDigits(long digits) {
    return ((digits + ABOVE_NINE) | digits) & Bytes.TOPS;
  }
}
