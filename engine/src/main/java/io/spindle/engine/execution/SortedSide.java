package io.spindle.engine.execution;

import io.spindle.engine.column.Column;
import io.spindle.engine.column.LaneStatistics;
import io.spindle.engine.pipeline.Collector;
import io.spindle.engine.pipeline.Pipeline;
import io.spindle.engine.plan.Expr;
import io.spindle.engine.plan.Exprs;
import io.spindle.engine.plan.Plan;
import io.spindle.engine.plan.Symbol;
import io.spindle.engine.term.Load;
import io.spindle.engine.term.Term;
import io.spindle.engine.work.Workers;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Joins few rows with a scan that is sorted by a part of the key. Each row finds its range there by
 * a search, so the scan's other rows are never read, and its filters are tested on the pairs.
 */
final class SortedSide {
  private static final int ROWS_PER_SEARCH = 16;

  /** A search from afar costs this many times as much. */
  private static final int UNSORTED_COST = 32;

  /** So many searches are made on one thread. */
  private static final int SEARCHES_IN_TASK = 1 << 11;

  private SortedSide() {}

  /**
   * The joined rows, or null if this way does not suit.
   *
   * @param all every row of the scan, which is one of the join's sides; the other is {@code few}
   */
  static @Nullable Pipeline join(
      Plan.Join join,
      Pipeline few,
      Plan.Scan scan,
      Pipeline all,
      boolean isRight,
      Set<Symbol> read,
      long mostPairs) {
    List<Expr> key = isRight ? join.leftKey() : join.rightKey();
    List<Expr> sortedKey = isRight ? join.rightKey() : join.leftKey();
    for (int part = 0; part < key.size(); part++) {
      Term sought = few.binder().bind(key.get(part));
      if (WantedKeys.isColumn(sortedKey.get(part))
          && !WantedKeys.isOnDimension(sortedKey.get(part))
          && all.binder().bind(sortedKey.get(part)) instanceof Load sorted
          && suits(sought, few, sorted, all)) {
        List<Expr> conditions = new ArrayList<>(join.wholeCondition().conjuncts());
        conditions.remove(part);
        conditions.addAll(0, scan.filters());
        Set<Symbol> kept = scan.symbolsRead(read);
        Materialized probed = Materialized.of(few, kept, List.of(sought));
        few.context().note(() -> "join method: search of the sorted side");
        Plan.Join rest =
            Plan.Join.on(join.kind(), join.left(), join.right(), Exprs.and(conditions));
        return new Pairing(
                rest,
                probed,
                Materialized.of(all, kept, List.of()),
                ranges(probed.keys().getFirst(), sorted.column(), few.context().workers()),
                few.context())
            .run(mostPairs);
      }
    }
    return null;
  }

  /** Each value should have few rows, or the pairs would be more than the scan's rows. */
  private static boolean suits(Term sought, Pipeline few, Load sorted, Pipeline all) {
    LaneStatistics lanes = sorted.statistics();
    double rowsPerValue =
        Math.max(1, (double) all.sourceRows() / (double) Math.max(1, lanes.span()));
    return Collector.isWholeColumn(sorted, all)
        && lanes.isSorted()
        && sorted.type().isOrdered()
        && sorted.type().equals(sought.type())
        && !sorted.column().isStored()
        && few.expectedRows()
                * rowsPerValue
                * ROWS_PER_SEARCH
                * (sought.statistics().isSorted() ? 1 : UNSORTED_COST)
            <= all.sourceRows();
  }

  private static Matches.Ranges ranges(Column keys, Column sorted, Workers workers) {
    Matches.Ranges ranges =
        new Matches.Ranges(new int[keys.size()], new int[keys.size()], new int[0]);
    workers.run(
        Math.ceilDiv(keys.size(), SEARCHES_IN_TASK),
        task -> {
          int first = task * SEARCHES_IN_TASK;
          long[] sought = new long[Math.min(SEARCHES_IN_TASK, keys.size() - first)];
          keys.read(first, sought.length, sought, 0);
          for (int i = 0, from = 0; i < sought.length; i++) {
            from =
                i > 0 && sought[i] >= sought[i - 1]
                    ? sorted.firstNotBelow(sought[i], from)
                    : sorted.firstNotBelow(sought[i]);
            ranges.from()[first + i] = from;
            ranges.counts()[first + i] =
                (sought[i] == Long.MAX_VALUE
                        ? sorted.size()
                        : sorted.firstNotBelow(sought[i] + 1, from))
                    - from;
          }
        });
    return ranges;
  }
}
