package io.spindle.engine.stream;

import io.spindle.engine.column.Column;
import io.spindle.engine.column.LaneStatistics;
import io.spindle.engine.column.Lanes;
import io.spindle.engine.plan.Plan;
import io.spindle.engine.plan.Source;
import io.spindle.engine.plan.Symbol;
import io.spindle.engine.value.Values;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** An order of the rows of segments, by some of their columns. It is the order of a plan's sort. */
public record RowOrder(List<Key> keys) {
  private static final int BLOCK_ROWS = 2048;

  /** A column to compare, and how. */
  public record Key(int column, boolean descending, boolean nullsFirst) {}

  /** Ascending by the first columns, null first. */
  public static RowOrder byFirst(int columns) {
    return new RowOrder(
        IntStream.range(0, columns).mapToObj(column -> new Key(column, false, true)).toList());
  }

  public int compare(Source.Data a, int rowOfA, Source.Data b, int rowOfB) {
    for (Key key : keys) {
      Column x = a.columns().get(key.column());
      Column y = b.columns().get(key.column());
      int order;
      boolean hasNull;
      if (shareLanes(x, y)) {
        long first = x.lane(rowOfA);
        long second = y.lane(rowOfB);
        order = Long.compare(first, second);
        hasNull = first == Lanes.NULL || second == Lanes.NULL;
      } else {
        Object first = x.get(rowOfA);
        Object second = y.get(rowOfB);
        order = Values.compare(first, second);
        hasNull = first == null || second == null;
      }
      if (order != 0) {
        return (hasNull ? !key.nullsFirst() : key.descending()) ? -order : order;
      }
    }
    return 0;
  }

  /** Whether two rows have equal keys. Unlike {@link #compare}, this never fails. */
  public boolean ties(Source.Data a, int rowOfA, Source.Data b, int rowOfB) {
    for (Key key : keys) {
      Column x = a.columns().get(key.column());
      Column y = b.columns().get(key.column());
      if (shareLanes(x, y)
          ? x.lane(rowOfA) != y.lane(rowOfB)
          : !Values.equal(x.get(rowOfA), y.get(rowOfB))) {
        return false;
      }
    }
    return true;
  }

  /** Where the last run of equal keys starts in a segment that has rows. */
  public int startOfLastRun(Source.Data data) {
    int start = data.rows() - 1;
    while (start > 0 && ties(data, start - 1, data, start)) {
      start--;
    }
    return start;
  }

  /** The first row that belongs before the row above it, or -1. */
  public int firstOutOfOrder(Source.Data data) {
    return firstOutOfOrder(data, false);
  }

  /** Whether all the rows of a pass are in this order, perhaps without ties. Closes the pass. */
  public boolean holdsFor(Source.Segments rows, long segmentBytes, boolean strictly) {
    try (rows) {
      Source.Data last = null;
      for (Source.Data next; (next = rows.next(segmentBytes)) != null; ) {
        if (next.rows() > 0
            && ((last != null && compare(last, last.rows() - 1, next, 0) > (strictly ? -1 : 0))
                || firstOutOfOrder(next, strictly) >= 0)) {
          return false;
        }
        last = next.rows() == 0 ? last : next;
      }
      return true;
    }
  }

  private int firstOutOfOrder(Source.Data data, boolean strictly) {
    if (!keys.isEmpty()
        && keys.stream()
            .allMatch(
                key ->
                    !key.descending()
                        && key.nullsFirst()
                        && data.columns().get(key.column()).type().isOrdered())) {
      return firstDescent(
          keys.stream().map(key -> data.columns().get(key.column())).toList(), strictly);
    }
    for (int row = 1; row < data.rows(); row++) {
      if (compare(data, row - 1, data, row) > (strictly ? -1 : 0)) {
        return row;
      }
    }
    return -1;
  }

  /** The keys of a sort, where the columns have these symbols. */
  public List<Plan.SortKey> sortKeys(List<Symbol> symbols) {
    return keys.stream()
        .map(key -> new Plan.SortKey(symbols.get(key.column()), key.descending(), key.nullsFirst()))
        .toList();
  }

  private static int firstDescent(List<Column> columns, boolean strictly) {
    Column first = columns.getFirst();
    if ((columns.size() == 1 && !strictly)
        ? first.statistics().isSorted()
        : first.statistics().order() == LaneStatistics.Order.SORTED_AND_UNIQUE) {
      return -1;
    }
    long[] lanes = new long[Math.min(first.size(), BLOCK_ROWS + 1)];
    int[] steps = new int[lanes.length];
    for (int from = 0; from < first.size() - 1; from += BLOCK_ROWS) {
      int count = Math.min(lanes.length, first.size() - from);
      Arrays.fill(steps, strictly ? -1 : 1);
      for (Column column : columns.reversed()) {
        column.read(from, count, lanes, 0);
        for (int i = 1; i < count; i++) {
          int step = Long.compare(lanes[i], lanes[i - 1]);
          steps[i] = step | (steps[i] & ((step & 1) - 1));
        }
      }
      for (int i = 1; i < count; i++) {
        if (steps[i] < 0) {
          return from + i;
        }
      }
    }
    return -1;
  }

  private static boolean shareLanes(Column x, Column y) {
    return x.type().isOrdered() && x.type().equals(y.type());
  }
}
