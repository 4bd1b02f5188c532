package io.spindle.sql.value;

import io.spindle.engine.function.TextEdit;
import io.spindle.sql.type.SqlState;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** Functions of strings. Positions and lengths count code points. */
public final class Texts {
  /** The longest string that a short argument may ask for. */
  private static final int LONGEST = 1 << 28;

  private Texts() {}

  public static int length(String text) {
    return text.codePointCount(0, text.length());
  }

  /** The characters at the positions from {@code start} on, some of which may lie outside. */
  public static String substring(String text, long start, long count) {
    if (count < 0) {
      throw SqlState.BAD_SUBSTRING.error("negative substring length not allowed");
    }
    int length = length(text);
    int from = Math.clamp(start, 1, length + 1);
    int kept = Math.clamp(start < 1 ? Math.max(0, count + start) - 1 : count, 0, length + 1 - from);
    int begin = text.offsetByCodePoints(0, from - 1);
    return text.substring(begin, text.offsetByCodePoints(begin, kept));
  }

  public static String left(String text, int count) {
    return substring(text, 1, TextEdit.kept(length(text), count));
  }

  public static String right(String text, int count) {
    int length = length(text);
    return substring(text, length - TextEdit.kept(length, count) + 1L, length);
  }

  /** From 1, or 0 if it is not there. */
  public static long position(String text, String sought) {
    int index = text.indexOf(sought);
    return index < 0 ? 0 : text.codePointCount(0, index) + 1L;
  }

  public static String overlay(String text, String insert, int start, int count) {
    return substring(text, 1, start - 1L)
        + insert
        + substring(text, (long) start + count, Long.MAX_VALUE);
  }

  public static String upper(String text) {
    return mapped(text, Character::toUpperCase);
  }

  public static String lower(String text) {
    return mapped(text, Character::toLowerCase);
  }

  public static String capitalized(String text) {
    StringBuilder result = new StringBuilder();
    boolean inWord = false;
    for (int c : text.codePoints().toArray()) {
      result.appendCodePoint(inWord ? Character.toLowerCase(c) : Character.toUpperCase(c));
      inWord = Character.isLetterOrDigit(c);
    }
    return result.toString();
  }

  public static String trim(String text, String characters, boolean left, boolean right) {
    int start = 0;
    int end = text.length();
    while (left && start < end && characters.indexOf(text.codePointAt(start)) >= 0) {
      start = text.offsetByCodePoints(start, 1);
    }
    while (right && start < end && characters.indexOf(text.codePointBefore(end)) >= 0) {
      end = text.offsetByCodePoints(end, -1);
    }
    return text.substring(start, end);
  }

  public static String pad(String text, int width, String filler, boolean left) {
    long missing = (long) width - length(text);
    if (missing <= 0 || filler.isEmpty()) {
      return left(text, Math.max(0, width));
    }
    String padding =
        substring(repeat(filler, (int) Math.ceilDiv(missing, length(filler))), 1, missing);
    return left ? padding + text : text + padding;
  }

  public static String repeat(String text, int times) {
    if ((long) text.length() * times > LONGEST) {
      throw SqlState.LIMIT_EXCEEDED.error("requested length too large");
    }
    return text.repeat(Math.max(0, times));
  }

  public static String translate(String text, String from, String to) {
    int[] replacements = to.codePoints().toArray();
    return mapped(
        text,
        c -> {
          int at = from.indexOf(c);
          int index = at < 0 ? -1 : from.codePointCount(0, at);
          return index < 0 ? c : index < replacements.length ? replacements[index] : -1;
        });
  }

  /** A negative number counts from the end. */
  public static String field(String text, String separator, int number) {
    if (number == 0) {
      throw SqlState.BAD_PARAMETER.error("field position must not be zero");
    }
    List<String> fields = new ArrayList<>();
    int start = 0;
    for (int end = separator.isEmpty() ? -1 : text.indexOf(separator);
        end >= 0;
        end = text.indexOf(separator, start)) {
      fields.add(text.substring(start, end));
      start = end + separator.length();
    }
    fields.add(text.substring(start));
    int index = number > 0 ? number - 1 : fields.size() + number;
    return index >= 0 && index < fields.size() ? fields.get(index) : "";
  }

  public static String character(long code) {
    if (code <= 0
        || code > Character.MAX_CODE_POINT
        || Character.getType((int) code) == Character.SURROGATE) {
      throw SqlState.LIMIT_EXCEEDED.error("there is no character with the code " + code);
    }
    return Character.toString((int) code);
  }

  public static String quoted(String text) {
    return (text.contains("\\") ? "E'" : "'") + text.replace("\\", "\\\\").replace("'", "''") + "'";
  }

  /** A pattern of LIKE or SIMILAR TO, with a backslash in place of its own escape character. */
  public static String withBackslashes(String pattern, String escape) {
    if (length(escape) > 1) {
      throw SqlState.BAD_ESCAPE.error("invalid escape string: it must be empty or one character");
    }
    StringBuilder result = new StringBuilder();
    boolean isEscaped = false;
    for (int c : pattern.codePoints().toArray()) {
      boolean escapes = !isEscaped && escape.indexOf(c) == 0;
      result.append(escapes ? "\\" : c == '\\' && !isEscaped ? "\\\\" : Character.toString(c));
      isEscaped = escapes;
    }
    if (isEscaped) {
      throw SqlState.BAD_ESCAPE.error("LIKE pattern must not end with escape character");
    }
    return result.toString();
  }

  /** A negative result drops the character. */
  private static String mapped(String text, IntUnaryOperator change) {
    StringBuilder result = new StringBuilder(text.length());
    for (int at = 0; at < text.length(); at += Character.charCount(text.codePointAt(at))) {
      int changed = change.applyAsInt(text.codePointAt(at));
      if (changed >= 0) {
        result.appendCodePoint(changed);
      }
    }
    return result.toString();
  }
}
