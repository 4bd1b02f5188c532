package io.spindle.engine.term;

import io.spindle.engine.column.Column;
import io.spindle.engine.error.SpindleException;
import io.spindle.engine.plan.RowValues;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Computes a boxed decimal once for each row of a join's small side, rather than for each match.
 */
final class PerEntry {
  private static final int ROWS_PER_ENTRY = 8;
  private static final int MOST_ENTRIES = 4096;

  private PerEntry() {}

  /** The formula as one load, or null unless it reads only short columns at one position. */
  static @Nullable Term of(List<Term> operands, Formula.Meaning meaning, int rows) {
    List<Term> varying = operands.stream().filter(each -> !(each instanceof Literal)).toList();
    if (varying.isEmpty()
        || !(varying.getFirst() instanceof Load first)
        || first.column().size() > Math.min(MOST_ENTRIES, rows / ROWS_PER_ENTRY)
        || !varying.stream().allMatch(each -> each instanceof Load load && isBeside(load, first))) {
      return null;
    }
    int size = first.column().size();
    RowValues results = meaning.of(operands.stream().map(each -> entries(each, size)).toList());
    @Nullable Object[] values = new @Nullable Object[size];
    try {
      for (int i = 0; i < size; i++) {
        values[i] = results.at(i);
        if (values[i] != null && !(values[i] instanceof BigDecimal)) {
          return null;
        }
      }
      return results.at(size) == null
          ? new Load(Column.ofValues(values, size), first.position())
          : null;
    } catch (SpindleException perhapsOnAnEntryThatNoRowReaches) {
      return null;
    }
  }

  private static boolean isBeside(Load load, Load other) {
    return load.position().equals(other.position())
        && load.column().size() == other.column().size();
  }

  /** An operand's values, and after them what a null position gives. */
  private static RowValues entries(Term operand, int size) {
    return operand instanceof Load load
        ? row -> row == size ? null : load.column().get(row)
        : _ -> ((Literal) operand).value();
  }
}
