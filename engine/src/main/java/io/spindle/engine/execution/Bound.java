package io.spindle.engine.execution;

import static io.spindle.engine.column.Lanes.NULL;

import io.spindle.engine.column.Column;
import io.spindle.engine.column.Lanes;
import io.spindle.engine.column.Type;
import io.spindle.engine.error.Origin;
import io.spindle.engine.function.Comparison;
import io.spindle.engine.pipeline.Pipeline;
import io.spindle.engine.plan.Expr;
import io.spindle.engine.plan.Exprs;
import io.spindle.engine.plan.Symbol;
import io.spindle.engine.term.Conversions;
import io.spindle.engine.term.Formulas;
import io.spindle.engine.work.Workers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/**
 * A join's condition that a value of the indexed row is at most, or at least, one of the probing
 * row. The values are ranks that never order them wrongly, though they may tie where those do not.
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Bound(long[] probing, long[] indexed, boolean isUpper) {
  /** The bounds among some conditions, where each side keeps all its rows. */
  static List<Bound> among(List<Expr> conditions, Pipeline probing, Pipeline indexed) {
    List<Bound> bounds = new ArrayList<>();
    for (Expr condition : conditions) {
      if (condition instanceof Expr.Compare(Comparison test, Expr left, Expr right, Origin _)
          && !test.isEquality()) {
        if (reads(left, indexed) && reads(right, probing)) {
          add(
              Stepping.column(probing, right),
              Stepping.column(indexed, left),
              test.accepts(-1),
              bounds);
        } else if (reads(right, indexed) && reads(left, probing)) {
          add(
              Stepping.column(probing, left),
              Stepping.column(indexed, right),
              test.accepts(1),
              bounds);
        }
      }
    }
    return bounds;
  }

  /**
   * Shortens each range at one end. Within a key, the greatest value so far and the least still to
   * come both ascend, in whatever order the rows are, so they can be searched.
   *
   * @param starts where the places of each key start
   */
  void narrow(Matches.Ranges ranges, int[] starts, Workers workers) {
    long[] limits = new long[indexed.length];
    Arrays.setAll(limits, place -> indexed[ranges.order()[place]]);
    for (int key = 0; key < starts.length - 1; key++) {
      for (int i = starts[key] + 1, j = starts[key + 1] - 2; i < starts[key + 1]; i++, j--) {
        if (isUpper) {
          limits[j] = Math.min(limits[j], limits[j + 1]);
        } else {
          limits[i] = Math.max(limits[i], limits[i - 1]);
        }
      }
    }
    int[] from = ranges.from();
    int[] counts = ranges.counts();
    workers.run(
        Math.ceilDiv(from.length, Pipeline.MORSEL_ROWS),
        morsel -> {
          int end = (int) Math.min(from.length, (morsel + 1L) * Pipeline.MORSEL_ROWS);
          for (int row = morsel * Pipeline.MORSEL_ROWS; row < end; row++) {
            int passed = countBefore(limits, from[row], counts[row], probing[row]);
            from[row] += isUpper ? 0 : passed;
            counts[row] = isUpper ? passed : counts[row] - passed;
          }
        });
  }

  /** How many of some ascending limits are below a value, or for an upper bound not above it. */
  private int countBefore(long[] limits, int from, int count, long value) {
    int low = from;
    for (int left = count; left > 0; left /= 2) {
      long limit = limits[low + (left - 1) / 2];
      low += (isUpper ? limit <= value : limit < value) ? (left + 1) / 2 : 0;
    }
    return low - from;
  }

  private static boolean reads(Expr value, Pipeline side) {
    Set<Symbol> symbols = Exprs.symbolsOf(value);
    return !symbols.isEmpty()
        && symbols.stream().allMatch(side.binder()::defines)
        && side.binder().bind(value).hasLanes();
  }

  private static void add(Column probing, Column indexed, boolean isUpper, List<Bound> bounds) {
    if (probing.type().isOrdered() && probing.type().equals(indexed.type())) {
      bounds.add(new Bound(probing.lanes(), indexed.lanes(), isUpper));
    } else if (isNumber(probing.type()) && isNumber(indexed.type())) {
      bounds.add(new Bound(asFloats(probing), asFloats(indexed), isUpper));
    }
  }

  private static boolean isNumber(Type type) {
    return type == Type.Simple.INTEGER || type instanceof Type.Decimal || Formulas.isFloat(type);
  }

  private static long[] asFloats(Column numbers) {
    Type type = numbers.type();
    int scale =
        type instanceof Type.Decimal(int places)
            ? places
            : type instanceof Type.ScaledFloat(int places) ? places : 0;
    long[] lanes = numbers.lanes();
    for (int i = 0; i < lanes.length; i++) {
      if (lanes[i] != NULL) {
        lanes[i] =
            Lanes.ofFloat(
                (type == Type.Simple.FLOAT
                        ? Lanes.toFloat(lanes[i])
                        : Conversions.toFloat(lanes[i], scale))
                    + 0.0);
      }
    }
    return lanes;
  }
}
