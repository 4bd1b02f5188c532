package io.spindle.engine.column;

import static io.spindle.engine.column.Lanes.NULL;

import io.spindle.engine.work.Workers;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The way back along a foreign key: for each value of a column, the rows that have it. It is made
 * once scans have twice tested the whole column for a few values. Safe on several threads.
 */
public final class Children {
  private static final int SCANS_BEFORE_MAKING = 2;

  /** Marking a scattered row costs about what testing this many does. */
  private static final int ROWS_PER_MARK = 8;

  private static final int FEWEST_SHARED_ROWS = 1 << 16;

  /** The rows are left out where the column is sorted, since they are then their own places. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Index(int[] starts, int[] rows) {}

  private final Column column;
  private int scans;
  private @Nullable Index index;

  Children(Column column) {
    this.column = column;
  }

  static boolean suit(Column column) {
    return column.type().isOrdered()
        && !column.isStored()
        && !column.statistics().isEmpty()
        && column.statistics().span() <= column.size();
  }

  /** Whether a set of about this share of the values is worth listing for {@link #rowsOf}. */
  public boolean repay(double share) {
    return share * (column.statistics().isSorted() ? 2 : ROWS_PER_MARK) <= 1;
  }

  /**
   * Lists the members of a set that lie in a range, as their ascending distances from its start.
   */
  public interface Members {
    int[] between(long least, long greatest);
  }

  /**
   * A bit for each row whose lane is in a set, or null if a scan is quicker.
   *
   * @param view the column, or another that is {@link Column#relativeTo} it
   */
  public long @Nullable [] rowsOf(Column view, Members set, Workers workers) {
    Index known = index(workers);
    if (known == null) {
      return null;
    }
    LaneStatistics lanes = view.statistics();
    long[] bitmap = RankedBits.bitmap(column.size());
    int parts =
        column.size() < FEWEST_SHARED_ROWS ? 1 : workers.threads() * (lanes.isSorted() ? 4 : 1);
    long partRows = (long) Math.ceilDiv(bitmap.length, parts) * Long.SIZE;
    if (lanes.isSorted()) {
      workers.run(
          parts,
          part ->
              markRanges(
                  view,
                  set,
                  known.starts(),
                  (int) Math.min(column.size(), part * partRows),
                  (int) Math.min(column.size(), (part + 1) * partRows),
                  bitmap));
      return bitmap;
    }
    int[] wanted = set.between(lanes.min(), lanes.max());
    long count = 0;
    for (int value : wanted) {
      count += known.starts()[value + 2] - known.starts()[value + 1];
    }
    if (!repay((double) count / column.size())) {
      return null;
    }
    workers.run(
        parts, part -> markBetween(known, wanted, part * partRows, (part + 1) * partRows, bitmap));
    return bitmap;
  }

  private synchronized @Nullable Index index(Workers workers) {
    if (index == null && scans++ >= SCANS_BEFORE_MAKING) {
      int[] starts = new int[(int) column.statistics().span() + 2];
      int[] rows = Counting.rowsInOrder(column, column.statistics().min() - 1, starts, workers);
      index = new Index(starts, column.statistics().isSorted() ? new int[0] : rows);
    }
    return index;
  }

  /** Each thread marks the rows of its own words. */
  private static void markRanges(
      Column column, Members set, int[] starts, int first, int end, long[] bitmap) {
    if (first == end || column.lane(end - 1) == NULL) {
      return;
    }
    long least = Math.max(column.statistics().min(), column.lane(first));
    int offset = (int) (least - column.statistics().min()) + 1;
    for (int value : set.between(least, column.lane(end - 1))) {
      int to = Math.min(end, starts[offset + value + 1]);
      for (int row = Math.max(first, starts[offset + value]);
          row < to;
          row = (row | (Long.SIZE - 1)) + 1) {
        bitmap[row >>> 6] |= -1L >>> (Long.SIZE - Math.min(Long.SIZE, to - row)) << row;
      }
    }
  }

  private static void markBetween(Index index, int[] wanted, long first, long end, long[] bitmap) {
    int[] rows = index.rows();
    for (int value : wanted) {
      int at = index.starts()[value + 1];
      int to = index.starts()[value + 2];
      if (first > 0) {
        int found = Arrays.binarySearch(rows, at, to, (int) Math.min(first, Integer.MAX_VALUE));
        at = found < 0 ? -found - 1 : found;
      }
      for (; at < to && rows[at] < end; at++) {
        bitmap[rows[at] >>> 6] |= 1L << rows[at];
      }
    }
  }
}
