package io.spindle.engine.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.spindle.engine.column.Bytes;
import io.spindle.engine.error.ErrorCode;
import io.spindle.engine.error.SpindleException;
import io.spindle.engine.value.ValueText;
import java.util.Objects;

/** Quotes or escapes a field so that the reader of its format gives the same text back. */
final class FieldQuoter {
  private static final String IN_NUMBERS_AND_TIMES = "0123456789-: ";
  private static final int LONGEST_WORD = "Infinity".length();

  private final TextFormat format;
  private final String separator;
  private final Quoting quoting;
  private final long separatorStarts;
  private final long quotes;
  private final boolean quotesEveryString;

  FieldQuoter(TextFormat format) {
    this.format = format;
    this.separator = Objects.requireNonNullElse(format.separator(), "\n");
    this.quoting = format.quoting();
    this.separatorStarts = (separator.getBytes(UTF_8)[0] & 0xFF) * Bytes.ONES;
    this.quotes = format.quote() * Bytes.ONES;
    this.quotesEveryString = quoting == Quoting.BACKSLASH || quoting == Quoting.DOUBLED;
  }

  String nullText() {
    return format.nullText();
  }

  String quoted(String text, boolean isString) {
    return switch (quoting) {
      case NONE -> text;
      case BACKSLASH -> isString || holdsMark(text) ? '"' + Escapes.add(text) + '"' : text;
      case DOUBLED -> isString || holdsMark(text) ? inQuotes(text) : text;
      case CSV -> holdsMark(text) || (isString && isMisread(text)) ? inQuotes(text) : text;
      case ANYWHERE ->
          holdsMark(text) || text.equals(nullText()) || text.equals("\\.") ? inQuotes(text) : text;
      case ESCAPES -> escaped(text);
    };
  }

  /** Whether numbers with this decimal mark, dates and times never need quotes. */
  boolean leavesNumbers(char point) {
    String marks = separator + format.quote();
    return (IN_NUMBERS_AND_TIMES + point).chars().noneMatch(c -> marks.indexOf(c) >= 0)
        && nullText().chars().noneMatch(Character::isDigit);
  }

  /** Adds a string as {@link #quoted} would, unless it is one of the few that need thought. */
  boolean addIfSimple(byte[] utf8, int start, int end, LineBuffer out) {
    if (quoting == Quoting.NONE) {
      out.add(utf8, start, end - start);
      return true;
    }
    if (start == end || (!nullText().isEmpty() && utf8[start] == nullText().getBytes(UTF_8)[0])) {
      return false;
    }
    long separators = 0;
    long others = 0;
    for (int i = start; i < end; i += Long.BYTES) {
      long word = Bytes.getLong(utf8, i);
      long inside = -1L >>> (Byte.SIZE * Math.max(0, i + Long.BYTES - end));
      long controls = (word - ' ' * Bytes.ONES) & ~word & Bytes.TOPS;
      separators |= Bytes.firstZeroByte(word ^ separatorStarts) & inside;
      others |=
          (Bytes.firstZeroByte(word ^ quotes)
                  | Bytes.firstZeroByte(word ^ ('\\' * Bytes.ONES))
                  | controls)
              & inside;
    }
    boolean isWrapped =
        quotesEveryString
            || separators != 0
            || (quoting == Quoting.CSV && isMisread(utf8, start, end));
    if (others != 0
        || (separators != 0 && (quoting == Quoting.ESCAPES || separator.length() > 1))
        || (separators != 0 && separator.charAt(0) >= 0x80)
        || (isWrapped && quoting == Quoting.BACKSLASH && !isUnescaped(utf8, start, end))) {
      return false;
    }
    if (isWrapped) {
      out.add((byte) format.quote());
    }
    out.add(utf8, start, end - start);
    if (isWrapped) {
      out.add((byte) format.quote());
    }
    return true;
  }

  private static boolean isUnescaped(byte[] utf8, int start, int end) {
    String text = new String(utf8, start, end - start, UTF_8);
    return Escapes.add(text).equals(text);
  }

  private static boolean isMisread(String text) {
    byte[] utf8 = text.getBytes(UTF_8);
    return isMisread(utf8, 0, utf8.length);
  }

  /** Whether a string without quotes would lose its blanks, or come back as null or a number. */
  private static boolean isMisread(byte[] utf8, int start, int end) {
    if (start == end || (utf8[start] & 0xFF) <= ' ' || (utf8[end - 1] & 0xFF) <= ' ') {
      return true;
    }
    return ((utf8[start] & 0xFF) <= '9' || end - start <= LONGEST_WORD)
        && (Literals.isNull(utf8, start, end) || Literals.any(utf8, start, end) != null);
  }

  private String inQuotes(String text) {
    String quote = String.valueOf(format.quote());
    return quote + text.replace(quote, quote + quote) + quote;
  }

  private String escaped(String text) {
    String escaped = ByteEscapes.add(text, separator);
    if (escaped.equals(nullText())) {
      throw new SpindleException(
          ErrorCode.BAD_ARGUMENT,
          "the value " + ValueText.brief(text) + " is the text for null; choose another, or CSV");
    }
    return escaped;
  }

  private boolean holdsMark(String text) {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == format.quote() || c == '\n' || c == '\r') {
        return true;
      }
    }
    return text.contains(separator);
  }
}
