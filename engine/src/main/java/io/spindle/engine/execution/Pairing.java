package io.spindle.engine.execution;

import io.spindle.engine.column.Column;
import io.spindle.engine.column.RankedBits;
import io.spindle.engine.index.LaneSet;
import io.spindle.engine.pipeline.Collector;
import io.spindle.engine.pipeline.Context;
import io.spindle.engine.pipeline.Pipeline;
import io.spindle.engine.plan.Expr;
import io.spindle.engine.plan.Plan;
import io.spindle.engine.term.InSet;
import io.spindle.engine.term.Positions;
import io.spindle.engine.term.Term;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Ends a join in which a probing row may meet several rows, or must have its pairs tested. Where
 * pairs must be listed, that is done a slice at a time, so memory goes only to those that pass.
 */
final class Pairing {
  private static final long PAIRS_IN_SLICE = 1 << 24;

  /** So many pairs go on to be tested later, however few of them may be kept. */
  private static final long FEW_PAIRS = 1 << 22;

  private final Plan.Join join;
  private final Materialized probed;
  private final Materialized indexed;
  private final Context context;
  private final Matches.Ranges ranges;

  /**
   * The ranges have each probing row's equal keys, and the join's condition is yet to be tested.
   */
  Pairing(
      Plan.Join join,
      Materialized probed,
      Materialized indexed,
      Matches.Ranges ranges,
      Context context) {
    this.join = join;
    this.probed = probed;
    this.indexed = indexed;
    this.context = context;
    this.ranges = ranges;
  }

  /** Throws {@link TooManyPairs} if the join multiplies its rows to more than {@code mostPairs}. */
  Pipeline run(long mostPairs) {
    Plan.JoinKind kind = join.kind();
    long most = Math.max(mostPairs, (long) probed.rows() + indexed.rows());
    if (kind.onlyFilters()) {
      return filtered(kind == Plan.JoinKind.SEMI);
    }
    boolean isConditional = !join.condition().equals(Expr.Constant.TRUE);
    boolean keepsAlone = kind != Plan.JoinKind.INNER;
    long count = ranges.pairs(keepsAlone);
    TooManyPairs.check(isConditional ? 0 : count, most);
    if (isConditional
        ? keepsAlone || count > Math.clamp(most, FEW_PAIRS, Column.MAX_ROWS)
        : kind == Plan.JoinKind.FULL) {
      return listed(most);
    }
    Column.checkSize(count);
    Pairs pairs = new Pairs(ranges, 0, probed.rows(), keepsAlone);
    return tested(pairs, pairs.probingRow(), pairs.indexedRow(indexed.rows(), keepsAlone));
  }

  private Pipeline tested(Pairs pairs, Term probingRow, Term indexedRow) {
    Pipeline rows = joined(pairs.count(), probingRow, indexedRow);
    rows.filter(join.condition().conjuncts());
    return rows;
  }

  private Pipeline joined(int count, Term probingRow, Term indexedRow) {
    Pipeline rows = new Pipeline(context, count);
    probed.defineIn(rows, probingRow);
    indexed.defineIn(rows, indexedRow);
    return rows;
  }

  private Pipeline filtered(boolean keepsPaired) {
    long[] paired = RankedBits.bitmap(probed.rows());
    for (int from = 0, to; from < probed.rows(); from = to) {
      to = endOfSlice(from);
      Pairs pairs = new Pairs(ranges, from, to, false);
      Term row = pairs.probingRow();
      Column passed =
          Collector.collect(
                  tested(pairs, row, pairs.indexedRow(indexed.rows(), false)), List.of(row))
              .columns()
              .getFirst();
      RankedBits.addAll(passed, 0, paired);
    }
    Pipeline rows = probed.asPipeline(context);
    rows.keep(new InSet(rows.position(), new LaneSet(0, paired, false), !keepsPaired));
    return rows;
  }

  private Pipeline listed(long most) {
    Plan.JoinKind kind = join.kind();
    IntStream.Builder probingRows = IntStream.builder();
    IntStream.Builder indexedRows = IntStream.builder();
    BitSet paired = new BitSet();
    long count = 0;
    for (int from = 0, to; from < probed.rows(); from = to) {
      to = endOfSlice(from);
      Pairs pairs = new Pairs(ranges, from, to, false);
      List<Term> sides = List.of(pairs.probingRow(), pairs.indexedRow(indexed.rows(), false));
      List<Column> passed =
          Collector.collect(tested(pairs, sides.getFirst(), sides.getLast()), sides).columns();
      long[] left = passed.getFirst().lanes();
      long[] right = passed.getLast().lanes();
      for (int row = from, next = 0; row < to; row++) {
        int first = next;
        while (next < left.length && left[next] == row) {
          next++;
        }
        // Bounds may have put a row's matches in another order.
        Arrays.sort(right, first, next);
        int kept =
            kind == Plan.JoinKind.INNER
                ? next - first
                : kind == Plan.JoinKind.FIRST ? 1 : Math.max(1, next - first);
        for (int i = first; i < first + kept; i++) {
          probingRows.add(row);
          indexedRows.add(i < next ? (int) right[i] : -1);
        }
        count += kept;
      }
      for (int i = 0; kind == Plan.JoinKind.FULL && i < right.length; i++) {
        paired.set((int) right[i]);
      }
      TooManyPairs.check(count, most);
      Column.checkSize(count + indexed.rows());
    }
    for (int row = paired.nextClearBit(0);
        kind == Plan.JoinKind.FULL && row < indexed.rows();
        row = paired.nextClearBit(row + 1)) {
      probingRows.add(-1);
      indexedRows.add(row);
    }
    int[] left = probingRows.build().toArray();
    return joined(
        left.length,
        new Positions(left, probed.rows(), kind == Plan.JoinKind.FULL),
        new Positions(indexedRows.build().toArray(), indexed.rows(), kind != Plan.JoinKind.INNER));
  }

  private int endOfSlice(int from) {
    int to = from + 1;
    for (long pairs = ranges.counts()[from];
        to < probed.rows() && pairs + ranges.counts()[to] <= PAIRS_IN_SLICE;
        to++) {
      pairs += ranges.counts()[to];
    }
    return to;
  }
}
