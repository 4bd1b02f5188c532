package io.spindle.engine.function;

import io.spindle.engine.column.TextBuffer;
import java.util.function.UnaryOperator;

/** What a function makes of a string of ASCII characters, on its bytes. */
public interface TextEdit {
  /** Appends the result for {@code text[from..to)}. */
  void apply(byte[] text, int from, int to, TextBuffer out);

  /** The edit that changes each character by itself into another ASCII character. */
  static TextEdit byCharacter(UnaryOperator<String> change) {
    byte[] changed = new byte[1 << Byte.SIZE];
    for (char c = 0; c <= Byte.MAX_VALUE; c++) {
      changed[c] = (byte) change.apply(String.valueOf(c)).charAt(0);
    }
    return (text, from, to, out) -> {
      int shift = out.reserve(to - from) - from;
      byte[] utf8 = out.utf8();
      for (int at = from; at < to; at++) {
        utf8[at + shift] = changed[text[at] & 0xFF];
      }
    };
  }

  /** The edit that skips so many characters, and keeps at most {@code length} of the rest. */
  static TextEdit middle(int skipped, int length) {
    return (text, from, to, out) -> {
      int start = from + Math.min(skipped, to - from);
      out.append(text, start, start + Math.min(length, to - start));
    };
  }

  /** The edit that keeps so many characters at one end; a negative count drops from the other. */
  static TextEdit end(int count, boolean isLeft) {
    return (text, from, to, out) -> {
      int kept = kept(to - from, count);
      int start = isLeft ? from : to - kept;
      out.append(text, start, start + kept);
    };
  }

  /** How many characters of so many {@link #end} keeps. */
  static int kept(int length, int count) {
    return count < 0 ? Math.max(0, length + count) : Math.min(length, count);
  }

  /** The edit that replaces each occurrence. */
  static TextEdit replacing(ByteSearch old, byte[] replacement) {
    return (text, from, to, out) -> {
      int start = from;
      for (int found; (found = old.find(text, start, to)) >= 0; start = found + old.length()) {
        out.append(text, start, found);
        out.append(replacement, 0, replacement.length);
      }
      out.append(text, start, to);
    };
  }

  /** The edit that keeps what follows so many separators, up to the next. */
  static TextEdit field(ByteSearch separator, int skipped) {
    return (text, from, to, out) -> {
      int start = from;
      int end = separator.find(text, start, to);
      for (int field = 0; field < skipped; field++) {
        if (end < 0) {
          return;
        }
        start = end + separator.length();
        end = separator.find(text, start, to);
      }
      out.append(text, start, end < 0 ? to : end);
    };
  }
}
