package io.spindle.engine.group;

import static io.spindle.engine.column.Lanes.NULL;

import io.spindle.engine.column.Column;
import io.spindle.engine.column.Lanes;
import io.spindle.engine.column.Type;
import io.spindle.engine.function.Moment;
import io.spindle.engine.term.Batch;
import io.spindle.engine.term.Term;
import java.util.Arrays;

/**
 * For each group, the moments of two terms whose lanes are floats. Values are added as distances
 * from their group's first, which keeps the digits that a large mean would take, with no division.
 */
final class MomentLanes implements Fold<MomentLanes.State> {
  /** The first pair, and then the items of {@link Moment} as plain sums of distances from it. */
  private static final int SUMS = 2 + Moment.ITEMS;

  static final class State {
    final Object lock = new Object();
    double[] sums = {};
    double[] moments = {};
  }

  private final Term x;
  private final Term y;

  MomentLanes(Term x, Term y) {
    this.x = x;
    this.y = y;
  }

  @Override
  public State newState() {
    return new State();
  }

  @Override
  public void reserve(State state, int limit) {
    if (state.sums.length < (long) limit * SUMS) {
      state.sums = Arrays.copyOf(state.sums, Fold.grown(state.sums.length, (long) limit * SUMS));
      state.moments = Arrays.copyOf(state.moments, state.sums.length / SUMS * Moment.ITEMS);
    }
  }

  @Override
  public void add(State state, Batch batch, int[] groups) {
    long[] xs = batch.lanes(x);
    long[] ys = batch.lanes(y);
    double[] sums = state.sums;
    for (int i = 0, count = batch.size(); i < count; i++) {
      if (xs[i] != NULL && ys[i] != NULL) {
        int at = groups[i] * SUMS;
        double first = Lanes.toFloat(xs[i]);
        double second = Lanes.toFloat(ys[i]);
        if (sums[at + 2] == 0) {
          sums[at] = Double.isFinite(first) ? first : 0;
          sums[at + 1] = Double.isFinite(second) ? second : 0;
        }
        sums[at + 2]++;
        sums[at + 3] += first - sums[at];
        sums[at + 4] += second - sums[at + 1];
        sums[at + 5] += (first - sums[at]) * (second - sums[at + 1]);
      }
    }
  }

  @Override
  public void merge(State state, State later, int[] from, int[] to) {
    for (int i = 0; i < from.length; i++) {
      settle(state, to[i]);
      settle(later, from[i]);
      Moment.include(state.moments, to[i] * Moment.ITEMS, later.moments, from[i] * Moment.ITEMS);
    }
  }

  /** Several results may ask for the same group at once. */
  Column result(State state, int[] groups, Moment wanted) {
    long[] lanes = new long[groups.length];
    synchronized (state.lock) {
      for (int i = 0; i < lanes.length; i++) {
        settle(state, groups[i]);
        lanes[i] = wanted.laneIn(state.moments, groups[i] * Moment.ITEMS);
      }
    }
    return Column.ofLanes(Type.Simple.FLOAT, lanes, lanes.length);
  }

  private static void settle(State state, int group) {
    double[] sums = state.sums;
    int at = group * SUMS;
    double pairs = sums[at + 2];
    if (pairs > 0) {
      Moment.include(
          state.moments,
          group * Moment.ITEMS,
          pairs,
          sums[at] * pairs + sums[at + 3],
          sums[at + 1] * pairs + sums[at + 4],
          sums[at + 5] - sums[at + 3] * sums[at + 4] / pairs);
      Arrays.fill(sums, at, at + SUMS, 0);
    }
  }
}
