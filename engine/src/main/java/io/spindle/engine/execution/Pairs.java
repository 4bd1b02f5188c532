package io.spindle.engine.execution;

import static io.spindle.engine.column.Lanes.NULL;

import io.spindle.engine.column.LaneStatistics;
import io.spindle.engine.column.Type;
import io.spindle.engine.term.Batch;
import io.spindle.engine.term.Term;
import java.util.Arrays;

/**
 * The rows of a join that repeats rows, which are never listed. Each probing row meets a range of
 * places in the indexed side's order, and a pair is known by its number.
 */
final class Pairs {
  private final int[] from;

  /** For each probing row the number of its first pair, and then the count of them all. */
  private final int[] firstPairs;

  private final int firstRow;
  private final int[] order;

  /**
   * The pairs of some adjacent probing rows, at most as many as a column has rows.
   *
   * @param keepsAlone whether a row that meets none has a pair all the same
   */
  Pairs(Matches.Ranges ranges, int firstRow, int endRow, boolean keepsAlone) {
    this.from = ranges.from();
    this.order = ranges.order();
    this.firstRow = firstRow;
    this.firstPairs = new int[endRow - firstRow + 1];
    int[] counts = ranges.counts();
    for (int row = firstRow, total = 0, least = keepsAlone ? 1 : 0; row < endRow; row++) {
      total += Math.max(least, counts[row]);
      firstPairs[row - firstRow + 1] = total;
    }
  }

  int count() {
    return firstPairs[firstPairs.length - 1];
  }

  Term probingRow() {
    LaneStatistics rows =
        new LaneStatistics(
            firstRow, firstRow + firstPairs.length - 2L, false, LaneStatistics.Order.SORTED);
    return new Term(Type.Simple.INTEGER, rows, false) {
      @Override
      protected long[] computeLanes(Batch batch, long[] buffer) {
        int[] owners = owners(batch);
        for (int i = 0, count = batch.size(); i < count; i++) {
          buffer[i] = (long) firstRow + owners[i];
        }
        return buffer;
      }
    };
  }

  Term indexedRow(int rows, boolean nullable) {
    return new Term(Type.Simple.INTEGER, LaneStatistics.between(0, rows - 1, nullable), false) {
      @Override
      protected long[] computeLanes(Batch batch, long[] buffer) {
        int[] owners = owners(batch);
        int[] pairs = batch.rows();
        int count = batch.size();
        for (int i = 0; i < count; i++) {
          int first = from[firstRow + owners[i]];
          buffer[i] = first < 0 ? NULL : first + pairs[i] - firstPairs[owners[i]];
        }
        for (int i = 0; order.length > 0 && i < count; i++) {
          buffer[i] = buffer[i] == NULL ? NULL : order[(int) buffer[i]];
        }
        return buffer;
      }
    };
  }

  /** The probing row, counted from the first, of each of a batch's pairs. */
  private int[] owners(Batch batch) {
    Window window = batch.scratch(this, Window.class, () -> new Window(batch.capacity()));
    int[] pairs = batch.rows();
    if (batch.isDense()) {
      window.moveTo(pairs[0]);
      return window.owners;
    }
    for (int i = 0; i < batch.size(); i++) {
      if (pairs[i] < window.start || pairs[i] - window.start >= window.owners.length) {
        window.moveTo(pairs[i] - pairs[i] % Batch.MAX_ROWS);
      }
      window.picked[i] = window.owners[pairs[i] - window.start];
    }
    return window.picked;
  }

  /** The same for some adjacent pairs. */
  private final class Window {
    final int[] owners;
    final int[] picked;
    int start = Integer.MAX_VALUE;

    Window(int room) {
      picked = new int[room];
      owners = new int[room];
    }

    /** Each row is noted at its first pair, and then spread over its others without a branch. */
    void moveTo(int first) {
      if (start == first) {
        return;
      }
      start = first;
      int end = (int) Math.min(count(), (long) first + owners.length);
      int found = Arrays.binarySearch(firstPairs, first);
      int row = found < 0 ? -found - 2 : found;
      Arrays.fill(owners, row);
      for (row++; firstPairs[row] < end; row++) {
        owners[firstPairs[row] - first] = row;
      }
      for (int i = 0, owner = 0; i < owners.length; i++) {
        owner = Math.max(owner, owners[i]);
        owners[i] = owner;
      }
    }
  }
}
