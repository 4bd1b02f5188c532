package io.spindle.engine.execution;

import static io.spindle.engine.column.Lanes.NULL;

import io.spindle.engine.column.Column;
import io.spindle.engine.column.Counting;
import io.spindle.engine.column.LaneChunk;
import io.spindle.engine.column.Type;
import io.spindle.engine.sort.SortColumn;
import io.spindle.engine.sort.Sorter;
import io.spindle.engine.work.Workers;
import java.util.List;
import java.util.function.Supplier;

/**
 * The positions of an index, with those of equal keys side by side, for joins that can repeat a
 * row.
 */
final class Matches {
  /** Narrowing the ranges sorts the indexed side, which so many pairs for each row repay. */
  private static final int PAIRS_TO_NARROW = 4;

  /**
   * For each probing row, so many places from one on, which may be -1 for none.
   *
   * @param order the position at each place; empty if places are positions
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared, and too large to copy.
  record Ranges(int[] from, int[] counts, int[] order) {
    long pairs(boolean keepsAlone) {
      long total = 0;
      for (int count : counts) {
        total += Math.max(keepsAlone ? 1 : 0, count);
      }
      return total;
    }
  }

  private final Workers workers;

  /** For each position, the first that has its key. */
  private final Column firsts;

  /**
   * For each first position of a key, where its positions start in {@link #grouped}, and then end.
   */
  private final int[] starts;

  private final int[] grouped;

  Matches(Column firsts, Workers workers) {
    this.workers = workers;
    this.firsts = firsts;
    starts = new int[firsts.size() + 1];
    int[] rows = Counting.rowsInOrder(firsts, 0, starts, workers);
    grouped = firsts.statistics().isSorted() ? new int[0] : rows;
  }

  /**
   * The positions that each probing row may be paired with.
   *
   * @param found for each, the first position of its key, or null
   * @param possibleBounds what the pairs must meet besides, so that others may be left out
   */
  Ranges of(Column found, Supplier<List<Bound>> possibleBounds) {
    Ranges all = new Ranges(new int[found.size()], new int[found.size()], grouped);
    workers.run(
        found.chunkCount(),
        chunk -> {
          long[] keys = ((LaneChunk) found.chunk(chunk)).lanes();
          for (int i = 0, row = found.start(chunk); i < keys.length; i++, row++) {
            all.from()[row] = keys[i] == NULL ? -1 : starts[(int) keys[i]];
            all.counts()[row] = keys[i] == NULL ? 0 : starts[(int) keys[i] + 1] - all.from()[row];
          }
        });
    List<Bound> bounds =
        all.pairs(false) < PAIRS_TO_NARROW * ((long) found.size() + firsts.size())
            ? List.of()
            : possibleBounds.get();
    if (bounds.isEmpty()) {
      return all;
    }
    long[] ranks = bounds.getFirst().indexed();
    int[] order =
        Sorter.order(
            List.of(
                new SortColumn(firsts, false, true),
                new SortColumn(
                    Column.ofLanes(Type.Simple.INTEGER, ranks, ranks.length), false, true)),
            ranks.length,
            workers);
    Ranges narrowed = new Ranges(all.from(), all.counts(), order);
    bounds.forEach(bound -> bound.narrow(narrowed, starts, workers));
    return narrowed;
  }
}
