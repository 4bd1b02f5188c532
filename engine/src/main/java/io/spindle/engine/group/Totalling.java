package io.spindle.engine.group;

import static io.spindle.engine.column.Lanes.NULL;

import io.spindle.engine.column.Column;
import io.spindle.engine.column.Lanes;
import io.spindle.engine.column.Type;
import io.spindle.engine.function.Totals;
import io.spindle.engine.term.Formulas;
import io.spindle.engine.term.Literal;
import io.spindle.engine.term.Term;
import io.spindle.engine.value.Arithmetic;
import io.spindle.engine.value.Values;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes counts, sums and averages of the slots of {@link Sums}. */
record Totalling(Sums sums, Formulas formulas, int rows) {
  /** A sum that is boxed, from the slots of the group at an index. */
  private interface Boxed {
    Number of(long[][] slots, int index);
  }

  Section.Result count(Term term) {
    int count = countOf(formulas.logic().truth(term));
    return (partial, groups) ->
        Column.ofLanes(Type.Simple.INTEGER, read(partial, groups, count), groups.length);
  }

  /** The sum or average, or null if the term is no number. */
  Section.@Nullable Result sum(Term term, boolean average) {
    Type type = term.type();
    if (!Formulas.isNumber(type) && !(type instanceof Type.Decimal)) {
      return null;
    }
    int count = countOf(formulas.logic().isPresent(term));
    long largestLane = type instanceof Type.ScaledFloat ? Lanes.SCALED_FLOAT_LIMIT : Long.MAX_VALUE;
    if (type.isOrdered() && term.statistics().magnitude() <= largestLane / Math.max(1, rows)) {
      int total = sums.slotFor(term, Sums.Part.LANE);
      return !average
          ? lanes(type, count, total)
          : type instanceof Type.Decimal
              ? numbers(
                  count, true, List.of(total), (slots, i) -> (Number) type.decode(slots[0][i]))
              : floats(
                  count,
                  true,
                  total,
                  type instanceof Type.ScaledFloat(int scale)
                      ? (double) Lanes.powerOfTen(scale)
                      : 1);
    }
    if (Formulas.isFloat(type)) {
      return floats(count, average, sums.slotFor(asFloat(term), Sums.Part.FLOAT), 0);
    }
    Term integers = type == Type.Simple.NUMBER ? formulas.partOfNumber(term, true) : term;
    int high = sums.slotFor(integers, Sums.Part.HIGH_HALF);
    int low = sums.slotFor(integers, Sums.Part.LOW_HALF);
    if (type != Type.Simple.NUMBER) {
      Section.Result boxed =
          numbers(
              count,
              average,
              List.of(high, low),
              (slots, i) ->
                  type instanceof Type.Decimal(int scale)
                      ? new BigDecimal(Totals.exact(slots[0][i], slots[1][i]), scale)
                      : Totals.of(slots[0][i], slots[1][i], null));
      return average ? boxed : halves(type, count, high, low, boxed);
    }
    Term floats = formulas.partOfNumber(term, false);
    List<Integer> parts =
        List.of(
            high,
            low,
            countOf(formulas.logic().isPresent(floats)),
            sums.slotFor(floats, Sums.Part.FLOAT));
    return numbers(
        count,
        average,
        parts,
        (slots, i) ->
            Totals.of(
                slots[0][i],
                slots[1][i],
                slots[2][i] == 0 ? null : Double.longBitsToDouble(slots[3][i])));
  }

  Term asFloat(Term term) {
    return term.type() == Type.Simple.FLOAT ? term : formulas.canonicalFloat(term);
  }

  private int countOf(Term truth) {
    boolean always = truth instanceof Literal literal && Values.isTrue(literal.value());
    return always ? Sums.ROWS : sums.slotFor(truth, Sums.Part.LANE);
  }

  private long[] read(Partial partial, int[] groups, int slot) {
    return sums.totals(partial.state(sums), groups, slot);
  }

  private Section.Result lanes(Type type, int count, int total) {
    return (partial, groups) ->
        withNulls(type, read(partial, groups, total), read(partial, groups, count));
  }

  /** Sums that might have overflowed seldom do, and are boxed only then. */
  private Section.Result halves(Type type, int count, int high, int low, Section.Result boxed) {
    long limit = Lanes.powerOfTen(Lanes.MAX_SCALE) >> (Integer.SIZE + 1);
    return (partial, groups) -> {
      long[] highs = read(partial, groups, high);
      long[] lanes = read(partial, groups, low);
      for (int i = 0; i < lanes.length; i++) {
        if (Math.abs(highs[i] + (lanes[i] >>> Integer.SIZE)) >= limit) {
          return boxed.of(partial, groups);
        }
        lanes[i] += highs[i] << Integer.SIZE;
      }
      return withNulls(type, lanes, read(partial, groups, count));
    };
  }

  private static Column withNulls(Type type, long[] lanes, long[] counts) {
    for (int i = 0; i < lanes.length; i++) {
      lanes[i] = counts[i] == 0 ? NULL : lanes[i];
    }
    return Column.ofLanes(type, lanes, lanes.length);
  }

  /**
   * The totals count steps, of which {@code unit} make one; with a unit of 0 they are floats' bits.
   */
  private Section.Result floats(int count, boolean average, int total, double unit) {
    return (partial, groups) -> {
      long[] counts = read(partial, groups, count);
      long[] lanes = read(partial, groups, total);
      for (int i = 0; i < lanes.length; i++) {
        double sum = unit == 0 ? Double.longBitsToDouble(lanes[i]) : (double) lanes[i] / unit;
        lanes[i] = Lanes.ofFloat(average ? sum / (double) counts[i] : sum);
      }
      return withNulls(Type.Simple.FLOAT, lanes, counts);
    };
  }

  private Section.Result numbers(int count, boolean average, List<Integer> parts, Boxed total) {
    return (partial, groups) -> {
      long[] counts = read(partial, groups, count);
      long[][] slots =
          parts.stream().map(slot -> read(partial, groups, slot)).toArray(long[][]::new);
      @Nullable Object[] values = new @Nullable Object[groups.length];
      for (int i = 0; i < values.length; i++) {
        Number sum = counts[i] == 0 ? null : total.of(slots, i);
        values[i] = sum != null && average ? Arithmetic.divide(sum, counts[i]) : sum;
      }
      return Column.ofValues(values, values.length);
    };
  }
}
