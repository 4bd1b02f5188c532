package io.spindle.engine.function;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.spindle.engine.column.Bytes;
import io.spindle.engine.column.TextChunk;
import io.spindle.engine.error.ErrorCode;
import io.spindle.engine.error.SpindleException;
import io.spindle.engine.value.ValueText;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A wildcard pattern over a whole string, matched on UTF-8 bytes. Its pieces, which lie between the
 * wildcards for any run, are sought in turn, so matching never backtracks.
 */
public final class LikePattern implements TextMeasure {
  /** Stands for any one character within a piece; no UTF-8 text has this byte. */
  private static final byte ANY_CHARACTER = (byte) 0xFF;

  private final String text;
  private final boolean ignoresCase;
  private final byte[][] pieces;

  /** For each piece that has characters and no wildcard, its search. */
  private final @Nullable ByteSearch[] searches;

  /** The longest such piece between two wildcards. */
  private final @Nullable ByteSearch longest;

  /**
   * Reads a pattern in which a backslash makes a following wildcard an ordinary character.
   *
   * @param anyRun the wildcard for any run of characters
   * @param anyOne the wildcard for exactly one
   */
  public LikePattern(String text, char anyRun, char anyOne, boolean ignoresCase) {
    this(text, anyRun, anyOne, ignoresCase, false);
  }

  private LikePattern(
      String text, char anyRun, char anyOne, boolean ignoresCase, boolean escapesAll) {
    this.text = text;
    this.ignoresCase = ignoresCase;
    List<byte[]> found = new ArrayList<>();
    ByteArrayOutputStream piece = new ByteArrayOutputStream();
    byte[] pattern = fold(text).getBytes(UTF_8);
    for (int i = 0; i < pattern.length; i++) {
      if (pattern[i] == '\\'
          && i + 1 < pattern.length
          && (escapesAll || pattern[i + 1] == anyRun || pattern[i + 1] == anyOne)) {
        piece.write(pattern[++i]);
      } else if (pattern[i] == anyRun) {
        found.add(piece.toByteArray());
        piece.reset();
      } else {
        piece.write(pattern[i] == anyOne ? ANY_CHARACTER : pattern[i]);
      }
    }
    found.add(piece.toByteArray());
    this.pieces = found.toArray(new byte[0][]);
    this.searches = new @Nullable ByteSearch[pieces.length];
    ByteSearch best = null;
    for (int i = 1; i < pieces.length - 1; i++) {
      boolean isLiteral = pieces[i].length > 0;
      for (byte b : pieces[i]) {
        isLiteral &= b != ANY_CHARACTER;
      }
      searches[i] = isLiteral ? new ByteSearch(pieces[i]) : null;
      best = isLiteral && (best == null || pieces[i].length > best.length()) ? searches[i] : best;
    }
    this.longest = best;
  }

  /** Reads a pattern of % and _ in which a backslash makes any following character ordinary. */
  public static LikePattern escapingAll(String text, boolean ignoresCase) {
    return new LikePattern(text, '%', '_', ignoresCase, true);
  }

  /** Null matches no pattern, and any other value must be text. */
  public boolean test(@Nullable Object value) {
    if (value == null) {
      return false;
    }
    if (!(value instanceof String string)) {
      throw new SpindleException(
          ErrorCode.TYPE_MISMATCH,
          "cannot search for " + this + " in " + ValueText.describe(value));
    }
    byte[] utf8 = fold(string).getBytes(UTF_8);
    return matches(Arrays.copyOf(utf8, utf8.length + TextChunk.PADDING), 0, utf8.length);
  }

  @Override
  public long apply(TextChunk chunk, int index) {
    boolean isMatch =
        ignoresCase
            ? test(chunk.get(index))
            : matches(chunk.utf8(), chunk.start(index), chunk.end(index));
    return isMatch ? 1 : 0;
  }

  /** Seeks one piece in all the strings as if they were one, and tries only those that have it. */
  @Override
  public void applyAll(TextChunk chunk, int from, int to, long[] out, int at) {
    if (ignoresCase && !chunk.isAscii()) {
      TextMeasure.super.applyAll(chunk, from, to, out, at);
      return;
    }
    int shift = ignoresCase ? chunk.start(from) : 0;
    int end = chunk.start(to) - shift;
    byte[] utf8 = ignoresCase ? inUpperCase(chunk.utf8(), shift, end) : chunk.utf8();
    Arrays.fill(out, at, at + to - from, 0);
    for (int i = from; i < to; i++) {
      int found = longest == null ? -1 : longest.find(utf8, chunk.start(i) - shift, end);
      if (longest != null && found < 0) {
        return;
      }
      while (chunk.end(i) - shift <= found) {
        i++;
      }
      out[at + i - from] = matches(utf8, chunk.start(i) - shift, chunk.end(i) - shift) ? 1 : 0;
    }
  }

  /** Adding to an ASCII byte sets its top bit from a bound on, and never carries. */
  private static byte[] inUpperCase(byte[] ascii, int from, int length) {
    byte[] upper = new byte[length + Long.BYTES + TextChunk.PADDING];
    for (int at = 0; at < length; at += Long.BYTES) {
      long word = Bytes.getLong(ascii, from + at);
      long isLower =
          (word + (0x80 - 'a') * Bytes.ONES) & ~(word + (0x7F - 'z') * Bytes.ONES) & Bytes.TOPS;
      Bytes.putLong(upper, at, word ^ (isLower >>> 2));
    }
    return upper;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof LikePattern pattern
        && ignoresCase == pattern.ignoresCase
        && Arrays.deepEquals(pieces, pattern.pieces);
  }

  @Override
  public int hashCode() {
    return Arrays.deepHashCode(pieces);
  }

  @Override
  public String toString() {
    return ValueText.brief(text) + (ignoresCase ? " in any case" : "");
  }

  private String fold(String string) {
    return ignoresCase ? string.toUpperCase(Locale.ROOT) : string;
  }

  private boolean matches(byte[] utf8, int from, int to) {
    int at = endOfMatch(pieces[0], utf8, from, to);
    if (pieces.length == 1) {
      return at == to;
    }
    for (int i = 1; i < pieces.length - 1 && at >= 0; i++) {
      ByteSearch search = searches[i];
      at =
          search != null
              ? endOfFirst(search, utf8, at, to)
              : endOfFirstMatch(pieces[i], utf8, at, to);
    }
    return at >= 0 && endsWith(pieces[pieces.length - 1], utf8, at, to);
  }

  private static boolean endsWith(byte[] piece, byte[] utf8, int from, int to) {
    int start = to;
    for (int i = piece.length - 1; i >= 0 && start >= from; i--) {
      start--;
      while (piece[i] == ANY_CHARACTER && start > from && isContinuation(utf8[start])) {
        start--;
      }
    }
    return start >= from && endOfMatch(piece, utf8, start, to) == to;
  }

  private static int endOfFirst(ByteSearch search, byte[] utf8, int from, int to) {
    int start = search.find(utf8, from, to);
    return start < 0 ? -1 : start + search.length();
  }

  private static int endOfFirstMatch(byte[] piece, byte[] utf8, int from, int to) {
    for (int start = from; start + piece.length <= to; start++) {
      int end = endOfMatch(piece, utf8, start, to);
      if (end >= 0) {
        return end;
      }
    }
    return -1;
  }

  /** Where the piece ends if it starts at {@code start}, or -1 if it does not match there. */
  private static int endOfMatch(byte[] piece, byte[] utf8, int start, int to) {
    int at = start;
    for (byte wanted : piece) {
      if (at == to || (wanted == ANY_CHARACTER ? isContinuation(utf8[at]) : wanted != utf8[at])) {
        return -1;
      }
      at++;
      while (wanted == ANY_CHARACTER && at < to && isContinuation(utf8[at])) {
        at++;
      }
    }
    return at;
  }

  private static boolean isContinuation(byte b) {
    return (b & 0xC0) == 0x80;
  }
}
