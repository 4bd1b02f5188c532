package io.spindle.engine.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/** Edits of valid JSON in UTF-8. None makes the text longer, so all are made in place. */
final class Strings {
  private static final String LETTERS = "\"\\/bfnrt";
  private static final String MEANINGS = "\"\\/\b\f\n\r\t";

  private Strings() {}

  /** What a backslash and this letter stand for, or -1. */
  static int escaped(byte letter) {
    int known = LETTERS.indexOf(letter);
    return known < 0 ? -1 : MEANINGS.charAt(known);
  }

  /** Four hexadecimal digits, or -1. */
  static int hex(byte[] bytes, int start) {
    int value = 0;
    for (int i = start; i < start + 4; i++) {
      value = value << 4 | Character.digit(bytes[i], 16);
    }
    return Math.max(value, -1);
  }

  /** The string that stands between these indexes, quotes included. The bytes stay as they are. */
  static String read(byte[] bytes, int start, int end) {
    byte[] inside = Arrays.copyOfRange(bytes, start + 1, end - 1);
    return new String(inside, 0, unescape(inside, 0, inside.length), UTF_8);
  }

  /** Resolves the escapes of a string's inside, and gives its new end. */
  static int unescape(byte[] bytes, int start, int end) {
    int to = start;
    for (int from = start; from < end; ) {
      if (bytes[from] != '\\') {
        bytes[to++] = bytes[from++];
      } else if (bytes[from + 1] != 'u') {
        bytes[to++] = (byte) escaped(bytes[from + 1]);
        from += 2;
      } else {
        int character = hex(bytes, from + 2);
        from += 6;
        if (Character.isSurrogate((char) character)) {
          character = Character.toCodePoint((char) character, (char) hex(bytes, from + 2));
          from += 6;
        }
        for (byte b : Character.toString(character).getBytes(UTF_8)) {
          bytes[to++] = b;
        }
      }
    }
    return to;
  }

  /** Drops the blanks outside a value's strings, and gives its new end. */
  static int compact(byte[] bytes, int start, int end) {
    int to = start;
    boolean isInString = false;
    for (int from = start; from < end; from++) {
      byte b = bytes[from];
      bytes[to] = b;
      to += isInString || b > ' ' ? 1 : 0;
      isInString ^= b == '"';
      if (b == '\\') {
        bytes[to++] = bytes[++from];
      }
    }
    return to;
  }
}
