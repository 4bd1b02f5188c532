package io.spindle.engine.term;

import io.spindle.engine.column.LaneStatistics;
import io.spindle.engine.column.Type;
import io.spindle.engine.index.BitmapIndex;
import io.spindle.engine.index.KeyIndex;
import io.spindle.engine.index.LaneIndex;
import io.spindle.engine.index.TextTable;
import io.spindle.engine.plan.Semantics;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The position of each row's key in an index, or null. */
public final class Probe extends Term {
  private final LaneIndex index;
  private final List<Term> key;

  private Probe(LaneIndex index, List<Term> key, LaneStatistics statistics) {
    super(Type.Simple.INTEGER, statistics, anyCanFail(key));
    this.index = index;
    this.key = key;
  }

  /**
   * Probes with lanes where the types agree, and otherwise with values, once for each if they are
   * few.
   */
  public static Term of(KeyIndex index, List<Term> key, Formulas formulas) {
    LaneStatistics positions = LaneStatistics.between(0, index.size() - 1, true);
    if (index instanceof LaneIndex lanes && formulas.areTyped() && haveTypesOf(key, index)) {
      return new Probe(lanes, key, positions);
    }
    TextTable table =
        formulas.areTyped() && ComputedText.hasBytes(key.getFirst()) ? index.texts() : null;
    if (table != null) {
      return new OfText(table, key.getFirst(), positions);
    }
    return formulas.boxed(
        Type.Simple.INTEGER, positions, false, key, parts -> Semantics.lookup(index, parts));
  }

  private static boolean haveTypesOf(List<Term> key, KeyIndex index) {
    return IntStream.range(0, key.size())
        .allMatch(part -> key.get(part).type().equals(index.keys().get(part).type()));
  }

  /** Whether the key is there, as a test of one bit; null if the index has no bitmap. */
  @Nullable InSet asSet() {
    return index instanceof BitmapIndex bitmap
        ? new InSet(key.getFirst(), bitmap.keySet(), false)
        : null;
  }

  @Override
  protected long[] computeLanes(Batch batch, long[] buffer) {
    index.findAll(batch.lanes(key), batch.size(), buffer);
    return buffer;
  }

  /** A probe with a string's bytes. */
  private static final class OfText extends Term {
    private final TextTable table;
    private final Term key;

    OfText(TextTable table, Term key, LaneStatistics statistics) {
      super(Type.Simple.INTEGER, statistics, key.canFail());
      this.table = table;
      this.key = key;
    }

    @Override
    protected long[] computeLanes(Batch batch, long[] buffer) {
      table.findAll(batch.text(key), buffer);
      return buffer;
    }
  }
}
