package io.spindle.engine.column;

import static io.spindle.engine.column.Lanes.NULL;

/** A set of small integers that also tells how many of its members are below a given one. */
public final class RankedBits {
  /** A method that is called often is compiled sooner, and better, than one long loop. */
  private static final int BLOCK_WORDS = 512;

  private final long[] words;
  private final int[] ranks;

  private RankedBits(long[] words) {
    this.words = words;
    this.ranks = new int[words.length + 1];
    for (int from = 0; from < words.length; from += BLOCK_WORDS) {
      countBits(words, from, Math.min(words.length, from + BLOCK_WORDS), ranks);
    }
  }

  private static void countBits(long[] words, int from, int to, int[] ranks) {
    int count = ranks[from];
    for (int i = from; i < to; i++) {
      count += Long.bitCount(words[i]);
      ranks[i + 1] = count;
    }
  }

  /**
   * The set of a column's lanes less {@code base}, which must be below {@code limit}. Nulls are
   * left out.
   */
  public static RankedBits of(Column column, long base, long limit) {
    return new RankedBits(bitmapOf(column, base, limit));
  }

  /** The bitmap alone of the set that {@link #of} gives. */
  public static long[] bitmapOf(Column column, long base, long limit) {
    long[] words = bitmap(limit);
    addAll(column, base, words);
    return words;
  }

  /** Sets the bit of each of a column's lanes less {@code base}, but null. */
  public static void addAll(Column column, long base, long[] words) {
    for (LaneReader block = new LaneReader(column); block.next(); ) {
      addAll(block.lanes(), block.count(), base, words);
    }
  }

  private static void addAll(long[] lanes, int count, long base, long[] words) {
    for (int i = 0; i < count; i++) {
      if (lanes[i] != NULL) {
        words[(int) ((lanes[i] - base) >>> 6)] |= 1L << (lanes[i] - base);
      }
    }
  }

  /** An empty bitmap with room for the integers below {@code limit}, and one spare word. */
  public static long[] bitmap(long limit) {
    return new long[(int) ((limit + 63) >>> 6) + 1];
  }

  public int size() {
    return ranks[words.length];
  }

  /**
   * The bitmap, with bit {@code i & 63} of word {@code i >>> 6} for i, which the caller must not
   * change.
   */
  public long[] words() {
    return words;
  }

  /** How many members are below {@code member}, or -1 if it is not one. */
  public int rankOf(long member) {
    long at = member >>> 6;
    if (at >= words.length) {
      return -1;
    }
    long word = words[(int) at];
    long bit = 1L << member;
    return (word & bit) == 0 ? -1 : ranks[(int) at] + Long.bitCount(word & (bit - 1));
  }
}
