package io.spindle.engine.term;

import static io.spindle.engine.column.Lanes.NULL;

import io.spindle.engine.codegen.KernelCache;
import io.spindle.engine.codegen.Op;
import io.spindle.engine.column.Children;
import io.spindle.engine.column.LaneStatistics;
import io.spindle.engine.column.RangeFilter;
import io.spindle.engine.column.RankedBits;
import io.spindle.engine.column.Type;
import io.spindle.engine.function.Comparison;
import io.spindle.engine.index.LaneSet;
import io.spindle.engine.work.Workers;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Whether a term's lane lies in a range, both ends included. Every comparison with a constant
 * becomes one.
 */
final class InRange extends Formula {
  /** Down to this share of the rows, testing all of a packed column beats reading just those. */
  private static final double MASKED_SHARE = 1.0 / 16;

  private static final int MOST_LANES_IN_UNION = 1 << 16;

  private final Term input;
  private final long low;
  private final long high;
  private final boolean negated;

  private InRange(Term input, long low, long high, boolean negated, KernelCache kernels) {
    super(
        Type.Simple.BOOLEAN,
        anyValue(Type.Simple.BOOLEAN, false),
        false,
        List.of(input),
        values -> row -> contains(input.type(), values.getFirst().at(row), low, high) != negated,
        code -> {
          Op lane = code.lane(input);
          Op inside =
              lane.is(Comparison.GREATER_OR_EQUAL, code.literal(low))
                  .and(lane.is(Comparison.LESS_OR_EQUAL, code.literal(high)));
          return code.define(negated ? inside.not() : inside, Op.Constant.FALSE);
        },
        kernels);
    this.input = input;
    this.low = low;
    this.high = high;
    this.negated = negated;
  }

  /**
   * The test, or something cheaper that gives the same: a constant, a mask, or a test further
   * upstream.
   */
  static Term of(Term input, long low, long high, boolean negated, KernelCache kernels) {
    if (low > high) {
      return of(input, NULL, Long.MAX_VALUE, !negated, kernels);
    }
    Boolean verdict = new RangeFilter(low, high, negated).verdict(input.statistics());
    if (verdict != null && !input.canFail()) {
      return Literal.of(verdict);
    }
    if (low == NULL && high == NULL) {
      return of(input, NULL + 1, Long.MAX_VALUE, !negated, kernels);
    }
    if (input instanceof Tabulated table) {
      return table.where(lane -> (lane >= low && lane <= high) != negated);
    }
    if (low == NULL + 1 && high == Long.MAX_VALUE) {
      if (input instanceof Retyped retyped) {
        return of(retyped.input(), low, high, negated, kernels);
      }
      if (input instanceof Load load && !load.column().statistics().hasNulls()) {
        return of(load.position(), low, high, negated, kernels);
      }
      InSet present = input instanceof Probe probe ? probe.asSet() : null;
      if (present != null) {
        return negated ? present.negate() : present;
      }
    }
    return new InRange(input, low, high, negated, kernels);
  }

  private static boolean contains(Type type, @Nullable Object value, long low, long high) {
    // Text has no lane to go back to, but it is only ever tested for null.
    long lane = type instanceof Type.TextAt && value != null ? 0 : encode(type, value);
    return lane >= low && lane <= high;
  }

  Term negate(KernelCache kernels) {
    return of(input, low, high, !negated, kernels);
  }

  /** The one test that says both this and the other hold, if there is one. */
  @Nullable Term intersect(InRange other, KernelCache kernels) {
    return input.equals(other.input) && !negated && !other.negated
        ? of(input, Math.max(low, other.low), Math.min(high, other.high), false, kernels)
        : null;
  }

  /** The mask that says that one of some tests holds, if all are ranges of one narrow term. */
  static @Nullable Term union(List<Term> tests) {
    if (!(tests.getFirst() instanceof InRange first)
        || first.input.statistics().span() > MOST_LANES_IN_UNION
        || !first.input.type().isOrdered()) {
      return null;
    }
    LaneStatistics lanes = first.input.statistics();
    BitSet members = new BitSet();
    for (Term test : tests) {
      if (!(test instanceof InRange range)
          || range.negated
          || range.low == NULL
          || !range.input.equals(first.input)) {
        return null;
      }
      if (range.low <= lanes.max() && range.high >= lanes.min()) {
        members.set(
            (int) (Math.max(range.low, lanes.min()) - lanes.min()),
            (int) (Math.min(range.high, lanes.max()) - lanes.min()) + 1);
      }
    }
    long[] words = Arrays.copyOf(members.toLongArray(), RankedBits.bitmap(lanes.span()).length);
    return new InSet(first.input, new LaneSet(lanes.min(), words, false), false);
  }

  /** Where its statistics decide, a stored block is not fetched at all. */
  private static void narrowStored(Batch batch, Load load, RangeFilter filter) {
    int last = batch.isDense() ? batch.start() + batch.size() - 1 : batch.rows()[batch.size() - 1];
    Boolean verdict = filter.verdict(load.column(), batch.start(), last);
    if (verdict == null && batch.isDense() && batch.isMasked(0)) {
      filter.clearFailing(batch.lanes(load), batch.size(), batch.mask());
      batch.narrowToMask();
    } else if (verdict == null) {
      batch.narrowTo(filter.keep(batch.lanes(load), batch.rows(), batch.size()));
    } else if (!verdict) {
      batch.narrowTo(0);
    }
  }

  /** The filter that keeps the rows for which this holds. */
  Condition asCondition(Workers workers) {
    RangeFilter filter = new RangeFilter(low, high, negated);
    Consumer<Batch> narrow =
        batch -> {
          if (input instanceof Load load && load.isDirect() && load.column().isStored()) {
            narrowStored(batch, load, filter);
          } else if (batch.isMasked(MASKED_SHARE)
              && input instanceof Load load
              && load.isDirect()
              && load.column().type().hasLanes()) {
            filter.clearFailing(load.column(), batch.start(), batch.mask());
            batch.narrowToMask();
          } else if (input instanceof Probe
              && low == NULL + 1
              && high == Long.MAX_VALUE
              && !negated) {
            batch.narrowToNonNull(input);
          } else {
            batch.narrowTo(filter.keep(batch.lanes(input), batch.rows(), batch.size()));
          }
        };
    LaneStatistics lanes = input.statistics();
    double inside = (double) Math.min(high, lanes.max()) - (double) Math.max(low, lanes.min()) + 1;
    double share = Math.clamp(inside / (double) Math.max(1, lanes.span()), 0.01, 0.99);
    if (!negated
        && input instanceof Load load
        && load.isDirect()
        && lanes.isSorted()
        && !load.column().isStored()
        && load.column().type().hasLanes()) {
      int first = load.column().firstNotBelow(low);
      int end =
          high == Long.MAX_VALUE ? load.column().size() : load.column().firstNotBelow(high + 1);
      return new Condition(
          narrow, 1, (double) (end - first) / Math.max(1, load.column().size()), false, first, end);
    }
    Children children = Load.childrenOf(input);
    long[] rows =
        children != null && !negated && low == high && low != NULL && children.repay(share)
            ? children.rowsOf(
                ((Load) input).column(),
                (least, greatest) ->
                    low < least || low > greatest ? new int[0] : new int[] {(int) (low - least)},
                workers)
            : null;
    return rows != null
        ? Condition.ofRows(rows, share)
        : new Condition(narrow, Condition.cost(input), negated ? 1 - share : share, canFail());
  }
}
