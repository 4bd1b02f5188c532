package io.spindle.engine.term;

import io.spindle.engine.column.Children;
import io.spindle.engine.column.Column;
import io.spindle.engine.column.Lanes;
import io.spindle.engine.column.SetFilter;
import io.spindle.engine.column.Type;
import io.spindle.engine.index.LaneSet;
import io.spindle.engine.index.SortedSetFilter;
import io.spindle.engine.work.Workers;
import org.jspecify.annotations.Nullable;

/** Whether a term's lane is in a mask. */
public final class InSet extends Term {
  /** Down to this share of the rows, testing all of a column beats reading just those. */
  private static final double MASKED_SHARE = 0.45;

  /** The same, where the packed codes are tested. */
  private static final double PACKED_SHARE = 0.2;

  /** Up to this share of the possible lanes, a set's members are looked up in a sorted column. */
  private static final double SPARSE_SHARE = 0.2;

  private final Term input;
  private final LaneSet set;
  private final boolean negated;
  private volatile @Nullable SetFilter onCodes;

  public InSet(Term input, LaneSet set, boolean negated) {
    super(Type.Simple.BOOLEAN, anyValue(Type.Simple.BOOLEAN, false), input.canFail());
    this.input = input;
    this.set = set;
    this.negated = negated;
  }

  InSet negate() {
    return new InSet(input, set, !negated);
  }

  /** The one test that says both this and the other hold, if there is one. */
  @Nullable Term intersect(InSet other) {
    LaneSet both =
        input.equals(other.input) && !negated && !other.negated ? set.intersect(other.set) : null;
    return both == null ? null : new InSet(input, both, false);
  }

  /** About what share of the rows passes. */
  public double share() {
    double members = set.shareOf(input.statistics());
    return negated ? 1 - members : members;
  }

  /** The filter that keeps the rows for which this holds. */
  Condition asCondition(Workers workers) {
    double share = share();
    Children children = Load.childrenOf(input);
    long[] rows =
        children != null
                && !negated
                && !(input.isNullable() && passes(Lanes.NULL))
                && children.repay(share)
            ? children.rowsOf(((Load) input).column(), set::between, workers)
            : null;
    if (rows != null) {
      return Condition.ofRows(rows, share);
    }
    LaneSet covering =
        input instanceof Load load && load.isDirect() ? set.covering(input.statistics()) : null;
    Column sorted =
        covering != null && !negated && share < SPARSE_SHARE && input.statistics().isSorted()
            ? ((Load) input).column()
            : null;
    boolean isNarrow =
        input instanceof Load load
            && load.isDirect()
            && SetFilter.suits(load.column())
            && !(input.isNullable() && passes(Lanes.NULL));
    return new Condition(
        batch -> {
          if (covering != null
              && sorted != null
              && batch.isMasked(SPARSE_SHARE)
              && lookUpMembers(covering, sorted, batch)) {
            batch.narrowToMask();
          } else if (isNarrow && batch.isMasked(PACKED_SHARE)) {
            onCodes()
                .clearFailing(batch.start(), batch.window().size(), marks(batch), batch.mask());
            batch.narrowToMask();
          } else if (covering != null && batch.isMasked(MASKED_SHARE)) {
            Batch window = batch.window();
            covering.clearFailing(
                window.lanes(input), window.size(), negated, marks(batch), batch.mask());
            batch.narrowToMask();
          } else {
            batch.narrowTo(set.keep(batch.lanes(input), batch.rows(), batch.size(), negated));
          }
        },
        Condition.cost(input) + (sorted != null ? 0 : isNarrow ? 2 : 4),
        share,
        canFail());
  }

  private boolean passes(long lane) {
    return (set.test(lane) == 1) != negated;
  }

  /** Made when first wanted, since earlier conditions may leave too few rows. */
  private SetFilter onCodes() {
    SetFilter filter = onCodes;
    if (filter == null) {
      filter = new SetFilter(((Load) input).column(), this::passes);
      onCodes = filter;
    }
    return filter;
  }

  private static byte[] marks(Batch batch) {
    return batch.scratch(
        LaneSet.class, byte[].class, () -> new byte[batch.mask().length * Long.SIZE]);
  }

  private static boolean lookUpMembers(LaneSet members, Column sorted, Batch batch) {
    return batch
        .scratch(
            SortedSetFilter.class,
            SortedSetFilter.class,
            () -> new SortedSetFilter(batch.mask().length))
        .clearFailing(members, sorted, batch.start(), batch.window().size(), batch.mask());
  }

  @Override
  protected long[] computeLanes(Batch batch, long[] buffer) {
    long[] lanes = batch.lanes(input);
    int flip = negated ? 1 : 0;
    for (int i = 0; i < batch.size(); i++) {
      buffer[i] = set.test(lanes[i]) ^ flip;
    }
    return buffer;
  }
}
