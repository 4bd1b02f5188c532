package io.spindle.engine.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Month;
import java.util.Arrays;
import java.util.Locale;

/**
 * Writes values of some {@link Spelling} in the usual one, so that the same loops parse them all.
 * Whether a date exists is left to those loops.
 */
final class Respeller {
  /** A year of two digits lies in the century that starts here. */
  private static final int FIRST_SHORT_YEAR = 1950;

  private static final byte[] MINUS = "\u2212".getBytes(UTF_8);
  private static final byte[][] OTHER_GROUPINGS = {
    {'\''}, "\u00A0".getBytes(UTF_8), "\u202F".getBytes(UTF_8), "\u2019".getBytes(UTF_8)
  };
  private static final int MOST_DIGITS = 9;

  private final Spelling spelling;
  private final LineBuffer out;
  private byte[] in = {};
  private int at;
  private int end;

  /** How many digits the last {@link #digits} took. */
  private int width;

  Respeller(Spelling spelling, LineBuffer out) {
    this.spelling = spelling;
    this.out = out;
  }

  /** Adds a value that is trimmed and not empty. If it is not so spelt, what was added is junk. */
  boolean add(byte[] bytes, int from, int to) {
    in = bytes;
    at = from;
    end = to;
    boolean fits =
        switch (spelling) {
          case AS_WRITTEN -> false;
          case ANY_CASE_BOOLEAN -> truth("true") || truth("false");
          case CLOCK -> clock();
          case YEAR_FIRST, DAY_FIRST, MONTH_FIRST, SHORT_YEAR_FIRST ->
              numberedDate() && clockAfterDate();
          case NAMED_MONTH -> namedDate() && clockAfterDate();
          case DECIMAL_POINT -> number(',', '.');
          case DECIMAL_COMMA -> number('.', ',');
        };
    return fits && at == end;
  }

  private boolean truth(String word) {
    boolean fits = takesWord(word);
    if (fits) {
      out.add(word.getBytes(ISO_8859_1));
    }
    return fits;
  }

  private boolean number(char grouping, char point) {
    boolean isBracketed = in[end - 1] == ')' && takes('(');
    if (isBracketed || (in[end - 1] == '-' && end - at > 1)) {
      out.add((byte) '-');
      end--;
    } else if (takes('-') || takes(MINUS)) {
      out.add((byte) '-');
    } else {
      boolean _ = takes('+');
    }
    if (takesWord("inf") || takesWord("infinity")) {
      out.add("Infinity".getBytes(ISO_8859_1));
      return true;
    }
    int first = at;
    int lead = copyDigits();
    while (lead > 0 && at < end && (takes(grouping) || takesOtherGrouping())) {
      if (lead > 3 || in[first] == '0' || copyDigits() != 3) {
        return false;
      }
    }
    if (takes(point)) {
      out.add((byte) '.');
      if (copyDigits() == 0) {
        return false;
      }
    } else if (lead == 0) {
      return false;
    }
    if (at < end && (in[at] == '%' || (in[at] | 0x20) == 'e')) {
      out.add(in, at, end - at);
      at = end;
    }
    return true;
  }

  private boolean takesOtherGrouping() {
    for (byte[] grouping : OTHER_GROUPINGS) {
      if (takes(grouping)) {
        return true;
      }
    }
    return false;
  }

  private boolean numberedDate() {
    int a = digits();
    int widthOfA = width;
    char mark = at < end ? (char) in[at++] : 0;
    int b = digits();
    int widthOfB = width;
    if ((mark != '/' && mark != '-' && mark != '.') || widthOfB > 2 || !takes(mark)) {
      return false;
    }
    int c = digits();
    // Only slashes, or points between pairs of digits, set 1/2/24 apart from a version or a code.
    boolean hasPairs = widthOfA == 2 && widthOfB == 2 && width == 2;
    boolean endsInYear = widthOfA <= 2 && (width == 4 || mark == '/' || (mark == '.' && hasPairs));
    return switch (spelling) {
      case YEAR_FIRST -> widthOfA == 4 && width <= 2 && date(a, widthOfA, b, c);
      case SHORT_YEAR_FIRST -> hasPairs && mark == '/' && date(a, widthOfA, b, c);
      case DAY_FIRST -> endsInYear && date(c, width, b, a);
      default -> endsInYear && mark != '.' && date(c, width, a, b);
    };
  }

  private boolean namedDate() {
    int day = digits();
    boolean isDayFirst = width > 0;
    if (width > 2 || (isDayFirst && !takesGap())) {
      return false;
    }
    int month = month();
    if (!takesGap()) {
      return false;
    }
    if (!isDayFirst) {
      day = digits();
      if (width > 2 || !takesGap()) {
        return false;
      }
    }
    int year = digits();
    return date(year, width, month, day);
  }

  private boolean takesGap() {
    int start = at;
    boolean _ = takes(',') || takes('.') || takes('-') || takes('/');
    boolean _ = takes(' ');
    return at > start;
  }

  /** The number of the month whose name, or three or more letters of it, come next; or 0. */
  private int month() {
    int start = at;
    while (at < end && Character.isLetter(in[at])) {
      at++;
    }
    String name = new String(in, start, at - start, ISO_8859_1).toUpperCase(Locale.ROOT);
    for (Month month : Month.values()) {
      if (name.length() >= 3 && month.name().startsWith(name)) {
        return month.getValue();
      }
    }
    return 0;
  }

  private boolean date(int year, int widthOfYear, int month, int day) {
    if ((widthOfYear != 4 && widthOfYear != 2) || month < 1 || month > 12 || day < 1) {
      return false;
    }
    out.addPadded(
        widthOfYear == 4 ? year : FIRST_SHORT_YEAR + Math.floorMod(year - FIRST_SHORT_YEAR, 100),
        4);
    out.add((byte) '-');
    out.addPadded(month, 2);
    out.add((byte) '-');
    out.addPadded(day, 2);
    return true;
  }

  /** A time may be marked as UTC. Any other zone would be lost, so it does not fit. */
  private boolean clockAfterDate() {
    if (at == end) {
      return true;
    }
    boolean _ = takes(',');
    out.add((byte) ' ');
    if (!(takes(' ') || takes('T')) || !clock()) {
      return false;
    }
    boolean _ = takesWord("z") || takesWord(" utc") || takesWord("+00:00") || takesWord("+00");
    return true;
  }

  private boolean clock() {
    int hour = digits();
    if (width < 1 || width > 2 || !takes(':')) {
      return false;
    }
    int minute = digits();
    int widthOfMinute = width;
    boolean hasSeconds = takes(':');
    int second = hasSeconds ? digits() : 0;
    if (widthOfMinute != 2 || width != 2 || minute > 59 || second > 59) {
      return false;
    }
    int nanos = hasSeconds && takes('.') ? nanos() : 0;
    boolean isMorning = takesWord(" am") || takesWord("am");
    if (isMorning || takesWord(" pm") || takesWord("pm")) {
      hour = hour < 1 || hour > 12 ? 24 : hour % 12 + (isMorning ? 0 : 12);
    }
    if (hour > 23 || nanos % 1000 != 0) {
      return false;
    }
    out.addClock(hour * 3600 + minute * 60 + second);
    if (nanos > 0) {
      boolean isMillis = nanos % 1_000_000 == 0;
      out.add((byte) '.');
      out.addPadded(nanos / (isMillis ? 1_000_000 : 1000), isMillis ? 3 : 6);
    }
    return true;
  }

  private int nanos() {
    int nanos = digits();
    for (int place = width; place < MOST_DIGITS; place++) {
      nanos *= 10;
    }
    return nanos;
  }

  private int digits() {
    int value = 0;
    for (width = 0; width < MOST_DIGITS && seesDigit(); width++) {
      value = value * 10 + in[at++] - '0';
    }
    return value;
  }

  private int copyDigits() {
    int start = at;
    while (seesDigit()) {
      out.add(in[at++]);
    }
    return at - start;
  }

  private boolean seesDigit() {
    return at < end && in[at] >= '0' && in[at] <= '9';
  }

  private boolean takes(char mark) {
    boolean sees = at < end && in[at] == mark;
    at += sees ? 1 : 0;
    return sees;
  }

  private boolean takes(byte[] mark) {
    boolean sees =
        at < end
            && in[at] == mark[0]
            && Arrays.equals(in, at, Math.min(end, at + mark.length), mark, 0, mark.length);
    at += sees ? mark.length : 0;
    return sees;
  }

  /** Takes the rest of the value, if it is this word in any letter case. */
  private boolean takesWord(String word) {
    boolean sees = end - at == word.length();
    for (int i = 0; sees && i < word.length(); i++) {
      sees = Character.toLowerCase(in[at + i]) == word.charAt(i);
    }
    at = sees ? end : at;
    return sees;
  }
}
