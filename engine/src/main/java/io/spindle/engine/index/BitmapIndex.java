package io.spindle.engine.index;

import static io.spindle.engine.column.Lanes.NULL;

import io.spindle.engine.column.Column;
import io.spindle.engine.column.LaneReader;
import io.spindle.engine.column.LaneStatistics;
import io.spindle.engine.column.RankedBits;
import java.util.Arrays;
import java.util.List;

/** An index on one key of a narrow range: a bit says whether a key is there, and its rank where. */
public final class BitmapIndex extends LaneIndex {
  private static final long SMALL_SPAN = 1 << 20;
  private static final long LARGEST_SPAN = 1L << 32;
  private static final int BITS_PER_KEY = 256;

  /**
   * Spare bits at each end, as a share of the span, so that keys from a slightly wider range need
   * no check.
   */
  private static final int SPAN_PER_SPARE_BIT = 32;

  private final long base;
  private final RankedBits present;
  private long nullPosition = NULL;

  /** Positions by rank; empty when the keys ascend, as each rank is then its own position. */
  private final int[] positions;

  /** Whether the keys are consecutive, so that a subtraction finds each. */
  private final boolean consecutive;

  BitmapIndex(Column key) {
    super(List.of(key));
    LaneStatistics statistics = key.statistics();
    long spare = statistics.magnitude() < LARGEST_SPAN ? statistics.span() / SPAN_PER_SPARE_BIT : 0;
    this.base = statistics.isEmpty() ? 0 : statistics.min() - spare;
    this.present = RankedBits.of(key, base, statistics.span() + 2 * spare);
    boolean ascending =
        statistics.order() == LaneStatistics.Order.SORTED_AND_UNIQUE && !statistics.hasNulls();
    this.consecutive = ascending && statistics.span() == key.size();
    this.positions = new int[ascending ? 0 : present.size()];
    Arrays.fill(positions, Integer.MAX_VALUE);
    for (LaneReader block = new LaneReader(key); !ascending && block.next(); ) {
      notePositions(block.lanes(), block.count(), block.start());
    }
  }

  private void notePositions(long[] lanes, int count, int start) {
    for (int i = 0; i < count; i++) {
      if (lanes[i] != NULL) {
        int rank = present.rankOf(lanes[i] - base);
        positions[rank] = Math.min(positions[rank], start + i);
      } else if (nullPosition == NULL) {
        nullPosition = (long) start + i;
      }
    }
  }

  public static boolean suits(Column key) {
    return key.statistics().span()
        <= Math.clamp(
            (long) BITS_PER_KEY * key.size(),
            Math.min(SMALL_SPAN, 4096L * (key.size() + 1)),
            LARGEST_SPAN);
  }

  /** The keys that are there, as a set that a filter can test. */
  public LaneSet keySet() {
    return new LaneSet(base, present.words(), nullPosition != NULL);
  }

  @Override
  public int distinctKeys() {
    return present.size() + (nullPosition == NULL ? 0 : 1);
  }

  @Override
  public void findAll(long[][] lanes, int count, long[] found) {
    long[] sought = lanes[0];
    if (consecutive) {
      subtract(sought, count, keys().getFirst().statistics(), found);
      return;
    }
    for (int i = 0; i < count; i++) {
      int rank = present.rankOf(sought[i] - base);
      found[i] =
          sought[i] == NULL
              ? nullPosition
              : rank < 0 ? NULL : positions.length == 0 ? rank : positions[rank];
    }
  }

  @Override
  int findLane(long lane) {
    if (lane == NULL) {
      return nullPosition == NULL ? -1 : (int) nullPosition;
    }
    int rank = present.rankOf(lane - base);
    return rank < 0 ? -1 : positions.length == 0 ? rank : positions[rank];
  }

  private static void subtract(long[] sought, int count, LaneStatistics range, long[] found) {
    long min = range.min();
    long max = range.max();
    for (int i = 0; i < count; i++) {
      found[i] = sought[i] >= min && sought[i] <= max ? sought[i] - min : NULL;
    }
  }

  @Override
  public String method() {
    return "bitmap";
  }
}
