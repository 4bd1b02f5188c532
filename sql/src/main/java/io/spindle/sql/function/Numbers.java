package io.spindle.sql.function;

import io.spindle.engine.function.Conversion;
import io.spindle.engine.function.Primitive;
import io.spindle.engine.function.Rounding;
import io.spindle.engine.function.ScalarFunction;
import io.spindle.engine.plan.Expr;
import io.spindle.engine.value.Arithmetic;
import io.spindle.sql.type.NumberText;
import io.spindle.sql.type.SqlType;
import io.spindle.sql.type.SqlType.Kind;
import io.spindle.sql.value.Decimals;
import io.spindle.sql.value.Floats;
import java.math.RoundingMode;

/** The types of computed numbers, and conversions among numbers. */
public final class Numbers {
  /** The quotient of two exact numbers as a numeric, to the places that PostgreSQL keeps. */
  public static final ScalarFunction DIVIDE =
      Strict.of("/", a -> Decimals.divide(a.decimal(0), a.decimal(1))).dividingDecimals();

  static final ScalarFunction ROUND = toPlaces("round", RoundingMode.HALF_UP);

  private static final ScalarFunction TO_DOUBLE =
      Strict.of("float8", a -> a.floating(0))
          .returning(Primitive.FLOAT)
          .asConversion(new Conversion.ToFloat());
  private static final ScalarFunction TO_REAL = Strict.ofFloat("float4", Floats::toReal);
  private static final ScalarFunction EXACT_TO_INTEGER =
      Strict.of("int8", a -> Arithmetic.toInteger(a.decimal(0).setScale(0, RoundingMode.HALF_UP)))
          .returning(Primitive.INTEGER)
          .asConversion(new Conversion.ToInteger());
  private static final ScalarFunction FLOAT_TO_INTEGER =
      Strict.of("int8", a -> Floats.toInteger(a.floating(0)))
          .returning(Primitive.INTEGER)
          .withOverload(Floats.class, "toInteger", Primitive.INTEGER, Primitive.FLOAT);
  private static final ScalarFunction FLOAT_TO_NUMERIC =
      Strict.of("numeric", a -> NumberText.toDecimal(a.floating(0), a.get(1) == Kind.REAL));

  private Numbers() {}

  /** The type of numerics that all have so many places, which may be open. */
  public static SqlType numeric(int scale) {
    return new SqlType(Kind.NUMERIC, SqlType.OPEN, scale);
  }

  /** The places that all values of a type have, which are none for an integer. */
  public static int scaleOf(SqlType type) {
    return type.kind().isInteger() ? 0 : type.scale();
  }

  /**
   * The type of an integer that was computed in 64 bits, and so may be outside its kind's range.
   * Its scale of 0 marks it, until {@link Fitting} has checked it.
   */
  static SqlType unchecked(Kind kind) {
    return kind == Kind.BIGINT ? SqlType.BIGINT : new SqlType(kind, SqlType.OPEN, 0);
  }

  static boolean isUnchecked(SqlType type) {
    return type.kind().isInteger() && type.scale() == 0;
  }

  static ScalarFunction toPlaces(String name, RoundingMode mode) {
    return Strict.of(
            name,
            a ->
                Rounding.toPlaces(
                    a.decimal(0),
                    Math.clamp(a.integer(1), -NumberText.LARGEST_SCALE, NumberText.LARGEST_SCALE),
                    mode))
        .asConversion(new Conversion.ToPlaces(mode));
  }

  /** A numeric rounded to so many places, unless they are open. */
  static Operand withScale(Operand value, int scale, Site site) {
    return scale == SqlType.OPEN || scale == value.type().scale()
        ? value
        : new Operand(
            Strict.folded(site, ROUND, value.expr(), new Expr.Constant((long) scale)),
            numeric(scale),
            value.nullable());
  }

  static Expr toReal(Expr floating, Site site) {
    return Strict.folded(site, TO_REAL, floating);
  }

  static Operand to(Kind kind, Operand value, Site site) {
    Kind from = value.type().kind();
    Expr expr = value.expr();
    if (kind.isFloat()) {
      Expr floating = from.isFloat() ? expr : Strict.folded(site, TO_DOUBLE, expr);
      return new Operand(
          kind == Kind.REAL ? toReal(floating, site) : floating,
          SqlType.of(kind),
          value.nullable());
    }
    if (kind == Kind.NUMERIC) {
      return from.isFloat()
          ? new Operand(
              Strict.folded(site, FLOAT_TO_NUMERIC, expr, new Expr.Constant(from)),
              SqlType.NUMERIC,
              value.nullable())
          : new Operand(
              Strict.folded(site, ROUND, expr, new Expr.Constant(0L)),
              numeric(0),
              value.nullable());
    }
    boolean widens = from.compareTo(kind) < 0 && !isUnchecked(value.type());
    return new Operand(
        from.isInteger()
            ? expr
            : Strict.folded(site, from.isFloat() ? FLOAT_TO_INTEGER : EXACT_TO_INTEGER, expr),
        widens ? SqlType.of(kind) : unchecked(kind),
        value.nullable());
  }
}
