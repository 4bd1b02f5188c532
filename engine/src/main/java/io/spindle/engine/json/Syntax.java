package io.spindle.engine.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.spindle.engine.column.Bytes;
import io.spindle.engine.error.ErrorCode;
import io.spindle.engine.text.Digits;

/**
 * Finds where values end, and checks them against RFC 8259, without making anything of them. Each
 * method takes the index of a first byte and gives the index after the last. The bytes are followed
 * by {@link #PADDING} zeros, which no rule accepts, so no loop tests for their end. Whether they
 * are UTF-8 is for the caller to check.
 */
final class Syntax {
  static final int PADDING = 128;
  static final int MAX_DEPTH = 500;
  static final int MAX_NUMBER_LENGTH = 1000;
  static final int MAX_EXPONENT = 9999;

  // The tags of values, which can be combined. Null has none.
  static final int STRING = 1;
  static final int ESCAPED_STRING = 2;
  static final int BOOLEAN = 4;
  static final int NESTED = 8;

  /** Up to {@link #SHORT_DIGITS} digits, without a point or an exponent. */
  static final int SHORT_INTEGER = 16;

  /** Up to {@link #SHORT_DIGITS} digits, with a point among them. */
  static final int SHORT_FRACTION = 32;

  static final int OTHER_NUMBER = 64;

  /** A float holds any number of so many digits. */
  static final int SHORT_DIGITS = 15;

  // "true", "false" and "null" as words.
  private static final long TRUE = 0x65757274L;
  private static final long FALSE = 0x65736C6166L;
  private static final long NULL = 0x6C6C756EL;
  private static final int ESCAPE_LENGTH = 6;

  private byte[] bytes = {};
  private int filled;
  private int tag;

  void moveTo(byte[] padded, int length) {
    bytes = padded;
    filled = length;
  }

  /** The tag of the value that was passed last. */
  int tag() {
    return tag;
  }

  static boolean isBlank(byte b) {
    return b == ' ' || b == '\n' || b == '\r' || b == '\t';
  }

  int blanks(int start) {
    int i = start;
    while (bytes[i] <= ' ' && isBlank(bytes[i])) {
      i++;
    }
    return i;
  }

  int value(int start) {
    return value(start, 1);
  }

  /** A key, which must be there. */
  int key(int start) {
    if (bytes[start] != '"') {
      throw expected(start, "a key in double quotes");
    }
    return string(start);
  }

  /** From the end of a key to the start of its value. */
  int colon(int start) {
    int i = blanks(start);
    if (bytes[i] != ':') {
      throw expected(i, "':'");
    }
    return blanks(i + 1);
  }

  /** From where a container's closing bracket is not, to the start of its next member. */
  int comma(int start, char closing) {
    if (bytes[start] != ',') {
      throw expected(start, "',' or '" + closing + "'");
    }
    return blanks(start + 1);
  }

  Malformed expected(int index, String wanted) {
    return new Malformed(index, "expected " + wanted + ", but " + found(index));
  }

  private String found(int index) {
    if (index >= filled) {
      return "the text ends";
    }
    String rest = new String(bytes, index, Math.min(20, filled - index), UTF_8);
    String word = rest.replaceFirst("(?s)^(\\w+|.).*", "$1");
    return word.charAt(0) == '\n' || word.charAt(0) == '\r'
        ? "the line ends"
        : word.charAt(0) < ' ' || Character.getType(word.charAt(0)) == Character.FORMAT
            ? "found the character U+%04X".formatted((int) word.charAt(0))
            : "found '" + word + "'";
  }

  private int value(int start, int depth) {
    byte first = bytes[start];
    if (first == '"') {
      return string(start);
    }
    if (first <= '9') {
      return number(start);
    }
    return first == '{' || first == '[' ? container(start, depth) : word(start);
  }

  private int word(int start) {
    long word = Bytes.getLong(bytes, start);
    tag = (int) word == NULL ? 0 : BOOLEAN;
    if ((int) word == TRUE || (int) word == NULL) {
      return start + 4;
    }
    if ((word & 0xFFFFFFFFFFL) == FALSE) {
      return start + 5;
    }
    throw expected(start, "a value");
  }

  private int container(int start, int depth) {
    if (depth > MAX_DEPTH) {
      throw new Malformed(
          start, ErrorCode.LIMIT_EXCEEDED, "a value is nested more than " + MAX_DEPTH + " deep");
    }
    boolean isObject = bytes[start] == '{';
    char closing = isObject ? '}' : ']';
    int i = blanks(start + 1);
    for (boolean isFirst = true; bytes[i] != closing; isFirst = false) {
      i = isFirst ? i : comma(i, closing);
      i = blanks(value(isObject ? colon(key(i)) : i, depth + 1));
    }
    tag = NESTED;
    return i + 1;
  }

  private int string(int start) {
    int i = plainText(start + 1);
    if (bytes[i] != '"') {
      return escapedString(i);
    }
    tag = STRING;
    return i + 1;
  }

  /** The first quote, backslash or control character. */
  private int plainText(int start) {
    byte[] text = bytes;
    for (int i = start; ; i += Long.BYTES) {
      long word = Bytes.getLong(text, i);
      // With one bit flipped, the quote is the next byte after the control characters.
      long low = (word ^ 2 * Bytes.ONES) - ('!' * Bytes.ONES);
      long backslash = (word ^ '\\' * Bytes.ONES) - Bytes.ONES;
      long stops = (low | backslash) & ~word & Bytes.TOPS;
      if (stops != 0) {
        return i + (Long.numberOfTrailingZeros(stops) >>> 3);
      }
    }
  }

  private int escapedString(int stop) {
    int i = stop;
    while (bytes[i] == '\\') {
      i = plainText(escape(i));
    }
    if (bytes[i] != '"') {
      throw expected(i, "a string's closing quote");
    }
    tag = ESCAPED_STRING;
    return i + 1;
  }

  private int escape(int start) {
    if (bytes[start + 1] != 'u') {
      if (Strings.escaped(bytes[start + 1]) < 0) {
        throw expected(start + 1, "one of \" \\ / b f n r t u after a backslash");
      }
      return start + 2;
    }
    int unit = Strings.hex(bytes, start + 2);
    if (unit < 0) {
      throw expected(start + 2, "four hexadecimal digits");
    }
    int next = start + ESCAPE_LENGTH;
    if (!Character.isSurrogate((char) unit)) {
      return next;
    }
    if (bytes[next] != '\\'
        || bytes[next + 1] != 'u'
        || !Character.isSurrogatePair((char) unit, (char) Strings.hex(bytes, next + 2))) {
      throw new Malformed(
          start, "\\u%04x is half of a surrogate pair, and so no character".formatted(unit));
    }
    return next + ESCAPE_LENGTH;
  }

  private int number(int start) {
    int first = bytes[start] == '-' ? start + 1 : start;
    int i = digits(first);
    if (i == first || (bytes[first] == '0' && i > first + 1)) {
      throw expected(first, i > first ? "no leading zero" : first > start ? "a digit" : "a value");
    }
    int most = SHORT_DIGITS;
    tag = SHORT_INTEGER;
    if (bytes[i] == '.') {
      i = someDigits(i + 1);
      most++;
      tag = SHORT_FRACTION;
    }
    return i - first > most || (bytes[i] | ' ') == 'e' ? otherNumber(start, i) : i;
  }

  private int otherNumber(int start, int afterDigits) {
    int end = afterDigits;
    int exponent = 0;
    if ((bytes[end] | ' ') == 'e') {
      int first = end + (bytes[end + 1] == '+' || bytes[end + 1] == '-' ? 2 : 1);
      end = someDigits(first);
      for (int i = first; i < end && exponent <= MAX_EXPONENT; i++) {
        exponent = exponent * 10 + bytes[i] - '0';
      }
    }
    if (end - start > MAX_NUMBER_LENGTH || exponent > MAX_EXPONENT) {
      throw new Malformed(
          start,
          ErrorCode.LIMIT_EXCEEDED,
          "a number has more than %d characters, or an exponent beyond %d"
              .formatted(MAX_NUMBER_LENGTH, MAX_EXPONENT));
    }
    tag = OTHER_NUMBER;
    return end;
  }

  private int someDigits(int start) {
    int end = digits(start);
    if (end == start) {
      throw expected(start, "a digit");
    }
    return end;
  }

  private int digits(int start) {
    for (int i = start; ; i += Long.BYTES) {
      long others = Digits.nonDigits(Bytes.getLong(bytes, i) ^ '0' * Bytes.ONES);
      if (others != 0) {
        return i + (Long.numberOfTrailingZeros(others) >>> 3);
      }
    }
  }
}
