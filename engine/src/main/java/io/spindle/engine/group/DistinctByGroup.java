package io.spindle.engine.group;

import io.spindle.engine.column.LaneStatistics;
import io.spindle.engine.column.RankedBits;
import io.spindle.engine.term.Batch;
import io.spindle.engine.term.Term;
import io.spindle.engine.work.Workers;

/**
 * For many groups, the distinct lanes of a term with a narrow range. Each group's lanes are brought
 * together and ticked off in one bitmap, which stays in the cache where a table of pairs would not.
 */
final class DistinctByGroup implements DistinctFold<SortedLanes.State> {
  private static final long MOST_BITS = 1 << 24;
  private static final long MOST_BITS_PER_ROW = 64;

  private final SortedLanes gathered;
  private final LaneStatistics range;

  /** The term's lanes must be equal just when its values are. */
  DistinctByGroup(Term term, Workers workers) {
    this.gathered = new SortedLanes(term, workers);
    this.range = term.statistics();
  }

  static boolean suit(Term term, long rows) {
    return term.statistics().span() <= Math.min(MOST_BITS, MOST_BITS_PER_ROW * rows);
  }

  @Override
  public SortedLanes.State newState() {
    return gathered.newState();
  }

  @Override
  public void reserve(SortedLanes.State state, int limit) {
    gathered.reserve(state, limit);
  }

  @Override
  public void add(SortedLanes.State state, Batch batch, int[] groups) {
    gathered.add(state, batch, groups);
  }

  @Override
  public void merge(SortedLanes.State state, SortedLanes.State later, int[] from, int[] to) {
    gathered.merge(state, later, from, to);
  }

  @Override
  public synchronized void forEach(SortedLanes.State state, Pairs action) {
    long[] seen = RankedBits.bitmap(range.span());
    long lowest = range.min();
    gathered.forEachGroup(
        state,
        (group, lanes, from, to) -> {
          for (int i = from; i < to; i++) {
            long bit = lanes[i] - lowest;
            if ((seen[(int) (bit >>> 6)] & 1L << bit) == 0) {
              seen[(int) (bit >>> 6)] |= 1L << bit;
              action.accept(group, lanes[i]);
            }
          }
          for (int i = from; i < to; i++) {
            seen[(int) ((lanes[i] - lowest) >>> 6)] = 0;
          }
        });
  }
}
