package io.spindle.engine.term;

import static java.util.Objects.requireNonNull;

import io.spindle.engine.codegen.Op;
import io.spindle.engine.column.LaneStatistics;
import io.spindle.engine.column.Lanes;
import io.spindle.engine.column.Misfit;
import io.spindle.engine.column.Type;
import io.spindle.engine.function.Conversion;
import io.spindle.engine.value.Arithmetic;
import java.lang.classfile.TypeKind;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Binds conversions of numbers. Its public methods are for generated code. */
public final class Conversions {
  private static final long LARGEST_EXACT_FLOAT = 1L << 53;

  private final Formulas formulas;

  Conversions(Formulas formulas) {
    this.formulas = formulas;
  }

  public static double toFloat(long lane, long scale) {
    return Math.abs(lane) <= LARGEST_EXACT_FLOAT
        ? (double) lane / (double) Lanes.powerOfTen((int) scale)
        : BigDecimal.valueOf(lane, (int) scale).doubleValue();
  }

  public static long divideHalfUp(long lane, long unit) {
    return lane / unit + lane % unit * 2 / unit;
  }

  /** The interpreter, which runs next, says what is wrong with a lane that is out of bounds. */
  public static long within(long lane, long least, long greatest) {
    if (lane < least || lane > greatest) {
      throw new Misfit("a number is out of its bounds");
    }
    return lane;
  }

  /** The conversion, or null if it has no unboxed form for these operands. */
  @Nullable Term apply(Conversion conversion, List<Term> operands, Formula.Meaning meaning) {
    Term number = operands.getFirst();
    Term standIn = standIn(conversion, operands);
    if (standIn != null) {
      return apply(
          conversion,
          Stream.concat(Stream.of(standIn), operands.stream().skip(1)).toList(),
          meaning);
    }
    int scale = Calculation.scaleOf(number.type());
    if (scale < 0 || !operands.stream().skip(1).allMatch(Literal.class::isInstance)) {
      return null;
    }
    Calculation.Form form =
        switch (conversion) {
          case Conversion.ToFloat _ -> asFloat(number, scale);
          case Conversion.ToInteger _ ->
              rescaled(number, RoundingMode.HALF_UP, Type.Simple.INTEGER);
          case Conversion.ToPlaces(RoundingMode mode) ->
              constant(operands, 1) instanceof Long places
                      && places >= 0
                      && places <= Lanes.MAX_SCALE
                  ? rescaled(number, mode, new Type.Decimal(places.intValue()))
                  : null;
          case Conversion.Magnitude _ -> magnitude(number);
          case Conversion.Bounded _ -> bounded(number, operands, scale);
        };
    if (form == null) {
      return null;
    }
    if (conversion instanceof Conversion.Bounded && !form.canFail()) {
      return number;
    }
    return formulas.generated(
        form.type(),
        form.range().withNulls(number.isNullable()),
        form.canFail(),
        operands,
        meaning,
        code -> code.define(form.expression().apply(code), code.value(number).isNull()));
  }

  /** What rounds as a quotient does, if that is what the conversion is asked to do. */
  private @Nullable Term standIn(Conversion conversion, List<Term> operands) {
    Quotient quotient = Quotient.behind(operands.getFirst());
    long places =
        conversion instanceof Conversion.ToInteger
            ? 0
            : conversion instanceof Conversion.ToPlaces
                    && operands.getLast() instanceof Literal literal
                    && literal.value() instanceof Long count
                ? count
                : -1;
    return quotient == null || places < 0 || places >= Lanes.MAX_SCALE
        ? null
        : quotient.standIn((int) places, formulas);
  }

  private static Calculation.Form asFloat(Term number, int scale) {
    return Calculation.anyFloat(
        code ->
            Op.call(
                TypeKind.DOUBLE,
                Conversions.class,
                "toFloat",
                code.value(number).op(),
                Op.ofLong(scale)));
  }

  private static Calculation.@Nullable Form rescaled(Term number, RoundingMode mode, Type type) {
    int dropped = Calculation.scaleOf(number.type()) - Calculation.scaleOf(type);
    if (dropped <= 0) {
      Calculation.Form wider = Calculation.rescaled(number, -dropped);
      return new Calculation.Form(type, wider.range(), wider.canFail(), wider.expression());
    }
    String method =
        switch (mode) {
          case HALF_UP -> "divideHalfUp";
          case DOWN -> "divideExact";
          case FLOOR -> "floorDivExact";
          case CEILING -> "ceilDivExact";
          case UP, HALF_DOWN, HALF_EVEN, UNNECESSARY -> null;
        };
    if (method == null) {
      return null;
    }
    Class<?> owner = mode == RoundingMode.HALF_UP ? Conversions.class : Math.class;
    long unit = Lanes.powerOfTen(dropped);
    LaneStatistics range = number.statistics();
    return new Calculation.Form(
        type,
        range.isEmpty()
            ? range
            : LaneStatistics.between(
                Math.floorDiv(range.min(), unit), Math.ceilDiv(range.max(), unit), false),
        false,
        code -> Op.call(TypeKind.LONG, owner, method, code.value(number).op(), Op.ofLong(unit)));
  }

  private static Calculation.Form magnitude(Term number) {
    LaneStatistics range = number.statistics();
    return new Calculation.Form(
        number.type(),
        range.isEmpty() ? range : LaneStatistics.between(0, range.magnitude(), false),
        false,
        code -> Op.call(TypeKind.LONG, Math.class, "absExact", code.value(number).op()));
  }

  private static Calculation.Form bounded(Term number, List<Term> operands, int scale) {
    long least = lane(constant(operands, 1), scale, 1);
    long greatest = lane(constant(operands, 2), scale, -1);
    LaneStatistics range = number.statistics();
    return new Calculation.Form(
        number.type(),
        LaneStatistics.between(least, greatest, false),
        !range.isEmpty() && (range.min() < least || range.max() > greatest),
        code ->
            Op.call(
                TypeKind.LONG,
                Conversions.class,
                "within",
                code.value(number).op(),
                code.literal(least),
                code.literal(greatest)));
  }

  /** The lane next to a bound, in the direction of {@code step}. */
  private static long lane(@Nullable Object bound, int scale, int step) {
    BigDecimal limit = BigDecimal.valueOf(Long.MAX_VALUE);
    return Arithmetic.toDecimal((Number) requireNonNull(bound))
        .movePointRight(scale)
        .setScale(0, step > 0 ? RoundingMode.FLOOR : RoundingMode.CEILING)
        .add(BigDecimal.valueOf(step))
        .min(limit)
        .max(limit.negate())
        .longValue();
  }

  private static @Nullable Object constant(List<Term> operands, int index) {
    return ((Literal) operands.get(index)).value();
  }
}
