package io.spindle.engine.execution;

import io.spindle.engine.column.LaneStatistics;
import io.spindle.engine.column.Type;
import io.spindle.engine.group.KeyCodes;
import io.spindle.engine.index.LaneTable;
import io.spindle.engine.pipeline.Pipeline;
import io.spindle.engine.term.Batch;
import io.spindle.engine.term.ComputedText;
import io.spindle.engine.term.Formulas;
import io.spindle.engine.term.Term;
import io.spindle.engine.term.TextHash;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** One number for each key of a join's two sides: the key itself if that fits, or else a hash. */
final class KeyNumbers {
  private final List<Boolean> haveLanes = new ArrayList<>();
  private final KeyCodes codes;

  KeyNumbers(List<Term> key, List<Term> other) {
    List<LaneStatistics> ranges = new ArrayList<>();
    for (int i = 0; i < key.size(); i++) {
      haveLanes.add(shareLanes(key.get(i), other.get(i)));
      ranges.add(
          haveLanes.getLast()
              ? key.get(i).statistics().union(other.get(i).statistics())
              : LaneStatistics.UNKNOWN);
    }
    this.codes = new KeyCodes(ranges);
  }

  static boolean canNumber(Term part, Term other) {
    return shareLanes(part, other)
        || (isText(part) && isText(other))
        || (Formulas.isFloat(part.type()) && Formulas.isFloat(other.type()));
  }

  /** Whether only equal keys have equal numbers. */
  boolean areExact() {
    return haveLanes.equals(List.of(true)) || codes.count() < KeyCodes.TOO_MANY;
  }

  Term of(List<Term> key, Pipeline rows) {
    List<Term> parts =
        IntStream.range(0, key.size())
            .mapToObj(
                i ->
                    haveLanes.get(i)
                        ? key.get(i)
                        : isText(key.get(i))
                            ? new TextHash(key.get(i))
                            : rows.binder().formulas().canonicalFloat(key.get(i)))
            .toList();
    if (parts.size() == 1) {
      return parts.getFirst();
    }
    boolean areExact = areExact();
    return new Term(
        Type.Simple.INTEGER, LaneStatistics.UNKNOWN, parts.stream().anyMatch(Term::canFail)) {
      @Override
      protected long[] computeLanes(Batch batch, long[] buffer) {
        if (areExact) {
          codes.encode(batch.lanes(parts), batch.size(), buffer);
        } else {
          LaneTable.hashAll(batch.lanes(parts), batch.size(), buffer);
        }
        return buffer;
      }
    };
  }

  private static boolean shareLanes(Term part, Term other) {
    return part.type().isOrdered() && part.type().equals(other.type());
  }

  private static boolean isText(Term part) {
    return part instanceof ComputedText
        || part.type() instanceof Type.TextAt
        || part.type() instanceof Type.Coded;
  }
}
