package io.spindle.engine.column;

import static io.spindle.engine.column.Lanes.NULL;

/**
 * Two words for each of some strings of a text column, by which they are hashed and compared. They
 * spell a short string whole, so most keys are matched without going back to their bytes. The bank
 * batch's look-ups earned this.
 */
public final class TextWords {
  private static final long MIXER = 0x9E3779B97F4A7C15L;

  /** The top byte of the second word is a short string's length. */
  private static final int LONGEST_SPELLED = 2 * Long.BYTES - 1;

  private static final int LENGTH_SHIFT = Long.SIZE - Byte.SIZE;

  /** Second words that no short string has. A long string's first word is a hash of its bytes. */
  private static final long IS_LONG = -1;

  private static final long IS_NULL = -2;

  private final Column column;
  private final long[] words;

  /** Has room for so many strings. */
  public TextWords(Column column, int capacity) {
    this.column = column;
    this.words = new long[2 * capacity];
  }

  /** Every string of the column, each at its own position. */
  public static TextWords ofAll(Column column) {
    TextWords all = new TextWords(column, column.size());
    for (int number = 0; number < column.chunkCount(); number++) {
      TextChunk chunk = (TextChunk) column.chunk(number);
      for (int i = 0, place = column.start(number); i < chunk.size(); i++, place++) {
        if (chunk.isNull(i)) {
          all.set(place, 0, IS_NULL);
        } else {
          all.spell(place, chunk, i);
        }
      }
    }
    return all;
  }

  /** Takes the strings at some positions, of which any may be null. */
  public void read(long[] positions, int count) {
    for (int i = 0; i < count; i++) {
      if (positions[i] == NULL) {
        set(i, 0, IS_NULL);
      } else {
        int number = column.chunkAt((int) positions[i]);
        spell(i, (TextChunk) column.chunk(number), (int) positions[i] - column.start(number));
      }
    }
  }

  public long hash(int place) {
    return mix(mix(words[2 * place]) ^ words[2 * place + 1]);
  }

  /** Zero if the words alone show that the string is one of {@link #ofAll}'s, or else all ones. */
  public long unlessSpelledAlike(int place, TextWords all, int other) {
    long second = words[2 * place + 1];
    return Lanes.unlessZero(
        (words[2 * place] ^ all.words[2 * other])
            | (second ^ all.words[2 * other + 1])
            | (second >> 63));
  }

  /** Whether the string at a place, which came from that position, is one of {@link #ofAll}'s. */
  public boolean matches(int place, long position, TextWords all, int other) {
    long second = words[2 * place + 1];
    return ((words[2 * place] ^ all.words[2 * other]) | (second ^ all.words[2 * other + 1])) == 0
        && (second != IS_LONG || haveSameBytes(column, (int) position, all.column, other));
  }

  /** Whether the string at a place, which came from that position, is also at the other. */
  public boolean matches(int place, long position, int other) {
    long second = words[2 * place + 1];
    if (second == IS_LONG) {
      return haveSameBytes(column, (int) position, column, other);
    }
    int number = column.chunkAt(other);
    TextChunk chunk = (TextChunk) column.chunk(number);
    int start = chunk.start(other - column.start(number));
    int length = chunk.end(other - column.start(number)) - start;
    return length <= LONGEST_SPELLED
        && words[2 * place] == wordOf(chunk.utf8(), start, length)
        && second == secondWordOf(chunk.utf8(), start, length);
  }

  private void spell(int place, TextChunk chunk, int index) {
    byte[] utf8 = chunk.utf8();
    int start = chunk.start(index);
    int length = chunk.end(index) - start;
    if (length <= LONGEST_SPELLED) {
      set(place, wordOf(utf8, start, length), secondWordOf(utf8, start, length));
      return;
    }
    long hash = mix(length);
    for (int done = 0; done < length; done += Long.BYTES) {
      hash = mix(hash ^ wordOf(utf8, start + done, length - done));
    }
    set(place, hash, IS_LONG);
  }

  private void set(int place, long first, long second) {
    words[2 * place] = first;
    words[2 * place + 1] = second;
  }

  private static long secondWordOf(byte[] utf8, int start, int length) {
    return wordOf(utf8, start + Long.BYTES, Math.max(0, length - Long.BYTES))
        | (long) length << LENGTH_SHIFT;
  }

  /** Up to eight bytes, and zeros after them. */
  private static long wordOf(byte[] utf8, int start, int length) {
    return Bytes.first(Bytes.getLong(utf8, start), length);
  }

  /** One step of a string's hash. */
  public static long mix(long word) {
    return (word * MIXER) ^ Math.unsignedMultiplyHigh(word, MIXER);
  }

  public static boolean haveSameBytes(Column a, int rowOfA, Column b, int rowOfB) {
    int m = a.chunkAt(rowOfA);
    int n = b.chunkAt(rowOfB);
    TextChunk first = (TextChunk) a.chunk(m);
    TextChunk second = (TextChunk) b.chunk(n);
    return first.matches(rowOfA - a.start(m), second, rowOfB - b.start(n));
  }
}
