package io.spindle.engine.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/**
 * A piece of text cut into a grid. Cell {@code row * stride + column} lies between the marks at
 * {@code bounds[cell]} and {@code bounds[cell + 1]}, which are one byte each.
 */
final class Cells {
  /** The mark before a value that stood in quotes. Valid UTF-8 never holds this byte. */
  static final byte QUOTED = (byte) 0xFF;

  /** The mark before empty quotes that are a string in a column of text, and null in any other. */
  static final byte EMPTY_STRING = (byte) 0xFE;

  byte[] bytes = {};
  int[] bounds = new int[256];
  int stride;
  int rows;

  int start(int cell) {
    return bounds[cell] + 1;
  }

  int end(int cell) {
    return bounds[cell + 1];
  }

  boolean isQuoted(int cell) {
    return bytes[bounds[cell]] == QUOTED;
  }

  /** The cell's text, without its outer blanks if {@code trim} is set and it is not quoted. */
  String text(int cell, boolean trim) {
    String text = new String(bytes, start(cell), end(cell) - start(cell), UTF_8);
    return trim && !isQuoted(cell) ? text.trim() : text;
  }

  /** Makes room for {@code count} bounds. */
  int[] reserve(int count) {
    if (count > bounds.length) {
      bounds = Arrays.copyOf(bounds, Math.max(count, bounds.length * 2));
    }
    return bounds;
  }

  static int skipBlanks(byte[] bytes, int start, int end) {
    int i = start;
    while (i < end && (bytes[i] & 0xFF) <= ' ') {
      i++;
    }
    return i;
  }

  static int dropBlanks(byte[] bytes, int start, int end) {
    int i = end;
    while (i > start && (bytes[i - 1] & 0xFF) <= ' ') {
      i--;
    }
    return i;
  }

  static boolean hasOuterBlank(byte[] bytes, int start, int end) {
    return (bytes[start] & 0xFF) <= ' ' || (bytes[end - 1] & 0xFF) <= ' ';
  }

  static byte markOfEmptyQuotes(TextFormat format) {
    if (!format.has(TextFormat.Option.PARSE_QUOTED)) {
      return QUOTED;
    }
    return format.has(TextFormat.Option.KEEP_EMPTY_STRINGS) ? EMPTY_STRING : 0;
  }
}
