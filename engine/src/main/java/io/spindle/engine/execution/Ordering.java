package io.spindle.engine.execution;

import io.spindle.engine.column.Counting;
import io.spindle.engine.column.Type;
import io.spindle.engine.error.SpindleException;
import io.spindle.engine.pipeline.Pipeline;
import io.spindle.engine.plan.Plan;
import io.spindle.engine.plan.Symbol;
import io.spindle.engine.sort.SortColumn;
import io.spindle.engine.sort.Sorter;
import io.spindle.engine.sort.TopFilter;
import io.spindle.engine.term.Formulas;
import io.spindle.engine.term.Positions;
import io.spindle.engine.term.Retyped;
import io.spindle.engine.term.Term;
import io.spindle.engine.work.Workers;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Runs sort and limit steps. A sort moves only row numbers; other columns are read through them.
 */
final class Ordering {
  /** Dropping rows early pays only if far fewer are wanted than there are. */
  private static final int ROWS_PER_WANTED = 8;

  /** With more ranks than this, their counts take too long to go through. */
  private static final int MOST_COUNTED_RANKS = 1 << 22;

  private Ordering() {}

  static Pipeline sort(Pipeline input, Plan.Sort sort, Set<Symbol> needs) {
    List<Term> keys = sort.keys().stream().map(key -> comparable(input, key)).toList();
    Plan.SortKey first = sort.keys().getFirst();
    boolean firstHasRanks = hasRanks(keys.getFirst().type());
    boolean inOrder =
        keys.size() == 1
            && keys.getFirst().type().isOrdered()
            && keys.getFirst().statistics().isSorted()
            && !first.descending()
            && (first.nullsFirst() || !keys.getFirst().isNullable());
    if (inOrder && !keys.getFirst().canFail()) {
      input.context().note(() -> "the rows are already in this order");
      return sort.limit() == Plan.Sort.ALL ? input : limit(input, sort.limit(), needs);
    }
    if (firstHasRanks
        && sort.limit() < input.sourceRows() / ROWS_PER_WANTED
        && keys.stream().skip(1).noneMatch(Term::canFail)) {
      input.add(
          TopFilter.of(keys.getFirst(), first.descending(), first.nullsFirst(), sort.limit()));
    }
    Materialized rows =
        Materialized.of(input, needs, keys.stream().map(Ordering::asRanks).toList());
    List<SortColumn> columns = new ArrayList<>();
    for (Plan.SortKey key : sort.keys()) {
      columns.add(
          new SortColumn(rows.keys().get(columns.size()), key.descending(), key.nullsFirst()));
    }
    int[] order;
    try {
      order = order(columns, rows.rows(), input.context().workers());
    } catch (SpindleException failure) {
      throw failure.at(sort.origin());
    }
    Pipeline sorted = new Pipeline(input.context(), Math.min(order.length, sort.limit()));
    rows.defineIn(sorted, new Positions(order, order.length, false));
    return sorted;
  }

  static Pipeline limit(Pipeline input, int count, Set<Symbol> needs) {
    Materialized rows = Materialized.of(input, needs, List.of());
    Pipeline first = new Pipeline(input.context(), Math.min(count, rows.rows()));
    rows.defineIn(first, first.position());
    return first;
  }

  /** A sort is stable, so last keys by which the rows are in order already decide nothing. */
  private static int[] order(List<SortColumn> all, int rows, Workers workers) {
    List<SortColumn> keys = all;
    while (keys.size() > 1 && keys.getLast().isInOrder()) {
      keys = keys.subList(0, keys.size() - 1);
    }
    long ranks = SortColumn.rankCount(keys);
    SortColumn counted =
        ranks <= Math.min(MOST_COUNTED_RANKS, rows / ROWS_PER_WANTED)
            ? SortColumn.packed(keys, workers)
            : null;
    return counted == null
        ? Sorter.order(keys, rows, workers)
        : Counting.rowsInOrder(counted.values(), 0, new int[(int) ranks + 1], workers);
  }

  private static Term comparable(Pipeline input, Plan.SortKey key) {
    Term term = input.binder().bind(key.value());
    return term.type().isOrdered() || !Formulas.isNumber(term.type())
        ? term
        : input.binder().formulas().canonicalFloat(term);
  }

  private static boolean hasRanks(Type type) {
    return type.isOrdered() || type == Type.Simple.FLOAT;
  }

  /** The lanes of canonical floats order as integers do. */
  private static Term asRanks(Term key) {
    return key.type() == Type.Simple.FLOAT ? Retyped.of(key, Type.Simple.INTEGER) : key;
  }
}
