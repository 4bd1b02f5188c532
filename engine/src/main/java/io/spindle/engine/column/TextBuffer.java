package io.spindle.engine.column;

import static io.spindle.engine.column.Lanes.NULL;

import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Room in which strings are written one after another, a piece at a time. For one thread. */
public final class TextBuffer {
  /** Beyond this the plan gives way to the interpreter, which holds its strings apart. */
  private static final int MOST_BYTES = Integer.MAX_VALUE - 1024;

  private final int[] offsets;
  private byte[] utf8 = new byte[256];
  private BitSet nulls = new BitSet();
  private int size;
  private int length;

  public TextBuffer(int strings) {
    this.offsets = new int[strings + 1];
  }

  public int size() {
    return size;
  }

  /** The bytes that have been written. */
  public int length() {
    return length;
  }

  public void clear() {
    nulls = new BitSet();
    size = 0;
    length = 0;
  }

  /** Makes the current string longer. */
  public void append(byte[] bytes, int from, int to) {
    int at = reserve(to - from);
    if (to - from <= TextChunk.PADDING && from + TextChunk.PADDING <= bytes.length) {
      Bytes.putLong(utf8, at, Bytes.getLong(bytes, from));
      Bytes.putLong(utf8, at + Long.BYTES, Bytes.getLong(bytes, from + Long.BYTES));
    } else {
      System.arraycopy(bytes, from, utf8, at, to - from);
    }
  }

  /** Makes the current string longer by so many bytes, and gives where in {@link #utf8} they go. */
  public int reserve(int count) {
    int at = length;
    if (count > utf8.length - TextChunk.PADDING - at) {
      grow(count);
    }
    length = at + count;
    return at;
  }

  /** The array, until more is reserved. */
  public byte[] utf8() {
    return utf8;
  }

  public void end() {
    offsets[++size] = length;
  }

  public void endNull() {
    nulls.set(size);
    end();
  }

  /** Adds some of a chunk's strings whole. */
  public void addAll(TextChunk chunk, int from, int to) {
    int shift = length - chunk.start(from);
    append(chunk.utf8(), chunk.start(from), chunk.start(to));
    for (int i = from; chunk.hasNulls() && i < to; i++) {
      nulls.set(size + i - from, chunk.isNull(i));
    }
    for (int i = from, at = size + 1; i < to; i++) {
      offsets[at++] = chunk.end(i) + shift;
    }
    size += to - from;
  }

  /**
   * Adds the strings at some positions of a column. Finding all their places first lets the
   * processor wait for many at once.
   */
  public void addAll(Column column, long[] positions, int from, int to) {
    @Nullable TextChunk[] chunks = new @Nullable TextChunk[to - from];
    long[] spans = new long[to - from];
    for (int i = 0; i < spans.length; i++) {
      if (positions[from + i] != NULL) {
        int number = column.chunkAt((int) positions[from + i]);
        int index = (int) positions[from + i] - column.start(number);
        TextChunk chunk = (TextChunk) column.chunk(number);
        spans[i] = (long) chunk.start(index) << Integer.SIZE | chunk.end(index);
        chunks[i] = chunk.hasNulls() && chunk.isNull(index) ? null : chunk;
      }
    }
    for (int i = 0; i < spans.length; i++) {
      TextChunk chunk = chunks[i];
      if (chunk == null) {
        endNull();
      } else {
        append(chunk.utf8(), (int) (spans[i] >>> Integer.SIZE), (int) spans[i]);
        end();
      }
    }
  }

  public boolean hasSameStrings(TextBuffer other) {
    return Arrays.equals(offsets, 0, size + 1, other.offsets, 0, other.size + 1)
        && Arrays.equals(utf8, 0, length, other.utf8, 0, other.length)
        && nulls.equals(other.nulls);
  }

  /** The strings, until this is cleared. */
  public TextChunk view() {
    Arrays.fill(utf8, length, length + TextChunk.PADDING, (byte) 0);
    return new TextChunk(utf8, Arrays.copyOf(offsets, size + 1), nulls);
  }

  TextChunk copy() {
    Arrays.fill(utf8, length, length + TextChunk.PADDING, (byte) 0);
    return new TextChunk(
        Arrays.copyOf(utf8, length + TextChunk.PADDING), Arrays.copyOf(offsets, size + 1), nulls);
  }

  private void grow(int count) {
    long needed = (long) length + count + TextChunk.PADDING;
    if (needed > MOST_BYTES) {
      throw new Misfit("some strings are too long to be held together");
    }
    utf8 = Arrays.copyOf(utf8, Math.clamp(2L * utf8.length, (int) needed, MOST_BYTES));
  }
}
