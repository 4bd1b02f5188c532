package io.spindle.engine.index;

import static io.spindle.engine.column.Lanes.NULL;

import io.spindle.engine.column.Bytes;
import io.spindle.engine.column.Column;
import io.spindle.engine.column.LaneStatistics;
import io.spindle.engine.column.RankedBits;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A set of lanes as a bitmap over a base: the exact mask by which a filter travels to a scan. */
public final class LaneSet {
  private static final long FEW_BITS = 1 << 20;

  /**
   * A distance that is worked out in floats, so that it cannot overflow, is off by less than this.
   */
  private static final int SLACK_WORDS = 64;

  private final long base;
  private final long[] words;
  private final boolean hasNull;

  /**
   * Takes a bitmap from {@link RankedBits#bitmap}, whose spare last word answers for all lanes
   * outside.
   */
  public LaneSet(long base, long[] words, boolean hasNull) {
    this.base = base;
    this.words = words;
    this.hasNull = hasNull;
  }

  /** The lanes of a column whose span is narrow enough for a bitmap. */
  public static LaneSet of(Column column) {
    LaneStatistics lanes = column.statistics();
    long base = lanes.isEmpty() ? 0 : lanes.min();
    boolean hasNull = lanes.hasNulls() && ColumnSearch.first(column, null, 0) >= 0;
    return new LaneSet(base, RankedBits.bitmapOf(column, base, lanes.span()), hasNull);
  }

  /** 1 if the lane is in the set, else 0. */
  public int test(long lane) {
    return lane == NULL ? (hasNull ? 1 : 0) : bit(words, lane - base);
  }

  /**
   * Keeps each of {@code rows} whose lane, at the same index, is in the set (if negated, is not).
   */
  public int keep(long[] lanes, int[] rows, int count, boolean negated) {
    long[] bitmap = words;
    long lowest = base;
    int flip = negated ? 1 : 0;
    int kept = 0;
    if (hasNull) {
      for (int i = 0; i < count; i++) {
        rows[kept] = rows[i];
        kept += test(lanes[i]) ^ flip;
      }
      return kept;
    }
    for (int i = 0; i < count; i++) {
      rows[kept] = rows[i];
      kept += bit(bitmap, lanes[i] - lowest) ^ flip;
    }
    return kept;
  }

  /**
   * The same set with a bit for every lane that these statistics allow, or null if that takes too
   * many.
   */
  public @Nullable LaneSet covering(LaneStatistics lanes) {
    long lowest = Math.min(base, lanes.min());
    long span = Math.max(base + (words.length - 1L) * Long.SIZE, lanes.max()) - lowest;
    if (lanes.hasNulls()
        || lanes.magnitude() > Long.MAX_VALUE / 4
        || Math.abs(base) > Long.MAX_VALUE / 4
        || span > Math.max(FEW_BITS, 4L * Long.SIZE * words.length)) {
      return null;
    }
    if (lanes.min() >= base && lanes.max() - base < (long) words.length * Long.SIZE) {
      return this;
    }
    int before = (int) Math.ceilDiv(base - lowest, Long.SIZE);
    long[] wider = new long[(int) (span / Long.SIZE) + 3];
    System.arraycopy(words, 0, wider, before, words.length);
    return new LaneSet(base - (long) before * Long.SIZE, wider, false);
  }

  /**
   * Clears the bits of the lanes that are not in the set (if negated, that are), which {@link
   * #covering} must have been made for. A byte for each lane first is quicker than building words.
   */
  public void clearFailing(long[] lanes, int count, boolean negated, byte[] scratch, long[] mask) {
    spread(words, base, lanes, count, scratch);
    Bytes.clearUnmarked(scratch, negated, mask);
  }

  /**
   * Lists the members from about {@code low} to about {@code high}, which the set must cover; -1 if
   * there are more than {@code most}.
   */
  int list(long low, long high, long[] members, int most) {
    int count = 0;
    int first = (int) ((low - base) >>> 6);
    int last = (int) ((high - base) >>> 6);
    if (last - first > 4 * most) {
      return -1;
    }
    for (int word = first; word <= last; word++) {
      for (long left = words[word]; left != 0; left &= left - 1) {
        if (count == most) {
          return -1;
        }
        members[count++] = base + (long) word * Long.SIZE + Long.numberOfTrailingZeros(left);
      }
    }
    return count;
  }

  /** The members in a narrow range, as their distances from its least lane. */
  public int[] between(long least, long greatest) {
    int first =
        (int)
            Math.clamp(
                Math.floor(((double) least - (double) base) / Long.SIZE) - SLACK_WORDS,
                0,
                words.length);
    int end =
        (int)
            Math.clamp(
                ((double) greatest - (double) base) / Long.SIZE + SLACK_WORDS, 0, words.length);
    int count = 0;
    for (int word = first; word < end; word++) {
      count += Long.bitCount(words[word]);
    }
    int[] members = new int[count];
    count = 0;
    for (int word = first; word < end; word++) {
      for (long left = words[word]; left != 0; left &= left - 1) {
        long lane = base + (long) word * Long.SIZE + Long.numberOfTrailingZeros(left);
        members[count] = (int) (lane - least);
        count += lane >= least && lane <= greatest ? 1 : 0;
      }
    }
    return count == members.length ? members : Arrays.copyOf(members, count);
  }

  /** The lanes that are in both sets, or null if their bitmaps are not aligned. */
  public @Nullable LaneSet intersect(LaneSet other) {
    if (base != other.base || words.length != other.words.length) {
      return null;
    }
    long[] both = new long[words.length];
    for (int i = 0; i < both.length; i++) {
      both[i] = words[i] & other.words[i];
    }
    return new LaneSet(base, both, hasNull && other.hasNull);
  }

  private static void spread(long[] bitmap, long base, long[] lanes, int count, byte[] lowBits) {
    for (int i = 0; i < count; i++) {
      long offset = lanes[i] - base;
      lowBits[i] = (byte) (bitmap[(int) (offset >>> 6)] >>> offset);
    }
  }

  /** About what share of the lanes that these statistics describe is in the set. */
  public double shareOf(LaneStatistics lanes) {
    int step = 1 + words.length / 256;
    long members = 0;
    for (int i = 0; i < words.length; i += step) {
      members += Long.bitCount(words[i]);
    }
    return Math.min(1, (double) members * step / (double) Math.max(1, lanes.span()));
  }

  private static int bit(long[] bitmap, long offset) {
    return (int) (bitmap[(int) Math.min(offset >>> 6, bitmap.length - 1)] >>> offset) & 1;
  }
}
