package io.spindle.engine.execution;

import io.spindle.engine.column.Column;
import io.spindle.engine.index.LaneSet;
import io.spindle.engine.pipeline.Pipeline;
import io.spindle.engine.term.InSet;
import io.spindle.engine.term.Term;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Hands the keys of one side of a join to the other, as filters that run before anything else. */
final class KeyFilters {
  /** A bit is so cheap to clear that a bitmap may have this many for each row that it tests. */
  private static final long BITS_PER_ROW = 16;

  private KeyFilters() {}

  /** Whether a term's value is among a column's, as a test of one bit; null if it cannot be. */
  static @Nullable Term isAmong(Term value, Column values, Pipeline rows) {
    boolean fits =
        rows.context().typed()
            && value.type().isOrdered()
            && value.type().equals(values.type())
            && values.statistics().magnitude() < Long.MAX_VALUE / 4
            && values.statistics().span()
                <= Math.min(
                    Integer.MAX_VALUE, BITS_PER_ROW * (rows.sourceRows() + (long) values.size()));
    return fits ? new InSet(value, LaneSet.of(values), false) : null;
  }

  /** Drops rows with a part of the key that no row of the other side has, where that is quick. */
  static boolean restrict(Pipeline rows, List<Term> key, List<Column> others) {
    boolean added = false;
    for (int part = 0; part < key.size(); part++) {
      Term test = isAmong(key.get(part), others.get(part), rows);
      if (test != null) {
        rows.keep(test);
        added = true;
      }
    }
    return added;
  }
}
