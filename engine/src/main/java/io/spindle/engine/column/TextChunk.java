package io.spindle.engine.column;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Strings as valid UTF-8, end to end in one array. */
public final class TextChunk implements Chunk {
  /** The bytes that must follow the last string, so that a search may read whole words. */
  public static final int PADDING = 2 * Long.BYTES;

  private final byte[] utf8;
  private final int[] offsets;
  private final BitSet nulls;
  private final boolean hasNulls;
  private final boolean ascii;

  /**
   * Takes ownership of its arguments.
   *
   * @param utf8 the strings, then at least {@link #PADDING} more bytes
   * @param offsets where each string starts, and then where the last one ends
   * @param nulls the strings that are null, which take no bytes
   */
  public TextChunk(byte[] utf8, int[] offsets, BitSet nulls) {
    this.utf8 = utf8;
    this.offsets = offsets;
    this.nulls = nulls;
    this.hasNulls = !nulls.isEmpty();
    long seen = 0;
    int words = (offsets[offsets.length - 1] + Long.BYTES - 1) / Long.BYTES;
    for (int word = 0; word < words; word++) {
      seen |= Bytes.getLong(utf8, word * Long.BYTES);
    }
    this.ascii = (seen & Bytes.TOPS) == 0;
  }

  /** The strings of several chunks, in one. */
  public static TextChunk join(List<TextChunk> parts) {
    if (parts.size() == 1) {
      return parts.getFirst();
    }
    int[] offsets = new int[parts.stream().mapToInt(TextChunk::size).sum() + 1];
    long length = parts.stream().mapToLong(part -> part.start(part.size())).sum();
    byte[] utf8 = new byte[Math.toIntExact(length + PADDING)];
    BitSet nulls = new BitSet();
    int row = 0;
    for (TextChunk part : parts) {
      int first = row;
      int start = offsets[first];
      System.arraycopy(part.utf8, 0, utf8, start, part.start(part.size()));
      part.nulls.stream().forEach(index -> nulls.set(first + index));
      for (int i = 0; i < part.size(); i++) {
        offsets[++row] = start + part.end(i);
      }
    }
    return new TextChunk(utf8, offsets, nulls);
  }

  TextChunk slice(int from, int to) {
    int[] shifted = new int[to - from + 1];
    for (int i = 0; i < shifted.length; i++) {
      shifted[i] = offsets[from + i] - offsets[from];
    }
    byte[] bytes = Arrays.copyOfRange(utf8, offsets[from], offsets[to] + PADDING);
    return new TextChunk(bytes, shifted, nulls.get(from, to));
  }

  @Override
  public Type type() {
    return Type.Simple.TEXT;
  }

  @Override
  public int size() {
    return offsets.length - 1;
  }

  @Override
  public @Nullable String get(int index) {
    return isNull(index) ? null : new String(utf8, start(index), end(index) - start(index), UTF_8);
  }

  @Override
  public boolean hasNulls() {
    return hasNulls;
  }

  @Override
  public long bytes() {
    return utf8.length + (long) Integer.BYTES * offsets.length;
  }

  /** Orders two strings that are not null. */
  public int compare(int a, int b) {
    return compare(a, this, b);
  }

  /** Orders a string and one of another chunk, neither of them null. */
  public int compare(int a, TextChunk other, int b) {
    if (!ascii && !other.ascii) {
      return requireNonNull(get(a)).compareTo(requireNonNull(other.get(b)));
    }
    // Most strings differ within their first word.
    long differing = Bytes.getLong(utf8, start(a)) ^ Bytes.getLong(other.utf8, other.start(b));
    int at = Long.numberOfTrailingZeros(differing) >>> 3;
    return at < Math.min(Long.BYTES, Math.min(end(a) - start(a), other.end(b) - other.start(b)))
        ? (utf8[start(a) + at] & 0xFF) - (other.utf8[other.start(b) + at] & 0xFF)
        : Arrays.compareUnsigned(utf8, start(a), end(a), other.utf8, other.start(b), other.end(b));
  }

  /** Whether a string has the same bytes as one of another chunk. */
  public boolean matches(int a, TextChunk other, int b) {
    int length = end(a) - start(a);
    if (length != other.end(b) - other.start(b)) {
      return false;
    }
    long differing = 0;
    for (int done = 0; done < length && differing == 0; done += Long.BYTES) {
      differing =
          Bytes.first(
              Bytes.getLong(utf8, start(a) + done)
                  ^ Bytes.getLong(other.utf8, other.start(b) + done),
              length - done);
    }
    return differing == 0;
  }

  public boolean isNull(int index) {
    return hasNulls && nulls.get(index);
  }

  /** Whether every character is one byte. */
  public boolean isAscii() {
    return ascii;
  }

  /** The shared bytes, which the caller must not change. */
  public byte[] utf8() {
    return utf8;
  }

  public int start(int index) {
    return offsets[index];
  }

  public int end(int index) {
    return offsets[index + 1];
  }

  /** The length of a string in UTF-16 code units, as {@link String#length} counts. */
  public int length(int index) {
    return ascii ? end(index) - start(index) : requireNonNull(get(index)).length();
  }

  public int codePoints(int index) {
    return ascii
        ? end(index) - start(index)
        : (int) requireNonNull(get(index)).codePoints().count();
  }
}
