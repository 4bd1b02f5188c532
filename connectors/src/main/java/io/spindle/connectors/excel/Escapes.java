package io.spindle.connectors.excel;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A workbook's way to hold characters that XML cannot: a carriage return is {@code _x000D_}. */
final class Escapes {
  private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");

  /** Without its last underscore, which the escape of the next character could supply. */
  private static final Pattern LIKE_ESCAPE = Pattern.compile("_x\\p{XDigit}{4}");

  private Escapes() {}

  static String decode(String text) {
    return !text.contains("_x")
        ? text
        : ESCAPE
            .matcher(text)
            .replaceAll(
                found ->
                    Matcher.quoteReplacement(
                        Character.toString(Integer.parseInt(found.group(1), 16))));
  }

  static String encode(String text) {
    StringBuilder escaped = null;
    int copied = 0;
    for (int i = 0; i < text.length(); i++) {
      char next = text.charAt(i);
      if ((next < ' ' || next == '_' || next >= Character.MIN_SURROGATE) && needsEscape(text, i)) {
        escaped = escaped == null ? new StringBuilder() : escaped;
        escaped.append(text, copied, i).append("_x%04X_".formatted((int) next));
        copied = i + 1;
      }
    }
    return escaped == null ? text : escaped.append(text, copied, text.length()).toString();
  }

  private static boolean needsEscape(String text, int at) {
    char next = text.charAt(at);
    if (next == '_') {
      return text.startsWith("_x", at)
          && LIKE_ESCAPE.matcher(text).region(at, text.length()).lookingAt();
    }
    if (Character.isSurrogate(next)) {
      int whole =
          Character.isHighSurrogate(next) ? text.codePointAt(at) : text.codePointBefore(at + 1);
      return Character.isBmpCodePoint(whole);
    }
    return (next < ' ' && next != '\t' && next != '\n' && next != '\r') || next >= 0xfffe;
  }
}
