package io.spindle.engine.group;

import static io.spindle.engine.column.Lanes.NULL;

import io.spindle.engine.column.Column;
import io.spindle.engine.term.Batch;
import io.spindle.engine.term.Term;
import java.util.Arrays;

/** For each group, a term's lane at the row with the best key: min, max, minp, maxp and first. */
final class BestLanes implements Fold<BestLanes.State> {
  static final class State {
    /** For each group, its best score and then its lane; a score of 0 means no row yet. */
    long[] pairs = {};

    long fetched;
  }

  private final Term key;
  private final Term value;
  private final long flip;
  private final long leastGain;
  private final boolean oneGroup;

  /**
   * The key's lanes must order as its values do. A constant key picks the first row, or the last.
   */
  BestLanes(Term key, Term value, boolean largest, boolean lastOfTies, boolean oneGroup) {
    this.oneGroup = oneGroup;
    this.key = key;
    this.value = value;
    this.flip = largest ? 1 : -1;
    this.leastGain = lastOfTies ? 0 : 1;
  }

  @Override
  public State newState() {
    return new State();
  }

  @Override
  public void reserve(State state, int limit) {
    state.pairs = Fold.withRoom(state.pairs, 2L * limit);
  }

  @Override
  public void add(State state, Batch batch, int[] groups) {
    long[] keys = batch.lanes(key);
    if (oneGroup
        && !value.canFail()
        && Long.compareUnsigned(best(keys, batch.size(), flip) - NULL, state.pairs[0])
            < leastGain) {
      return;
    }
    long[] values = batch.lanes(value);
    long[] pairs = state.pairs;
    state.fetched = Fold.fetch(pairs, 2, groups, batch.size());
    for (int i = 0, count = batch.size(); i < count; i++) {
      // Negating leaves null as it is, and moving it to 0 makes it the worst unsigned score.
      offer(pairs, 2 * groups[i], keys[i] * flip - NULL, values[i]);
    }
  }

  @Override
  public void merge(State state, State later, int[] from, int[] to) {
    for (int i = 0; i < from.length; i++) {
      offer(state.pairs, 2 * to[i], later.pairs[2 * from[i]], later.pairs[2 * from[i] + 1]);
    }
  }

  /** With one group, most batches have no better key, and this finds that out in a register. */
  private static long best(long[] keys, int count, long flip) {
    long best = NULL;
    for (int i = 0; i < count; i++) {
      best = Math.max(best, keys[i] * flip);
    }
    return best;
  }

  private void offer(long[] pairs, int at, long score, long lane) {
    if (Long.compareUnsigned(score, pairs[at]) >= leastGain) {
      pairs[at] = score;
      pairs[at + 1] = lane;
    }
  }

  Column result(State state, int[] groups) {
    long[] lanes = new long[groups.length];
    Arrays.setAll(
        lanes, i -> state.pairs[2 * groups[i]] == 0 ? NULL : state.pairs[2 * groups[i] + 1]);
    return Column.ofLanesAsTheyAre(value.type(), lanes, lanes.length);
  }
}
