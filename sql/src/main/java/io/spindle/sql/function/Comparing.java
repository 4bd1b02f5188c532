package io.spindle.sql.function;

import io.spindle.engine.plan.Expr;
import io.spindle.engine.value.Arithmetic;
import io.spindle.sql.type.SqlState;
import io.spindle.sql.type.SqlType;
import io.spindle.sql.type.SqlType.Kind;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.List;
import java.util.Optional;

/**
 * Prepares values for comparison. Constants are converted rather than columns wherever that gives
 * the same answer, so that filters stay tests of ranges and joins stay on bare columns.
 */
final class Comparing {
  private Comparing() {}

  /** JSON is held as text, whose order would put 10 before 9. */
  static void requireOrdered(Operand value) {
    if (value.type().kind().isJson()) {
      throw SqlState.NOT_SUPPORTED.error(
          "values of type " + value.type() + " have no order; take text with ->>, and cast that");
    }
  }

  static List<Operand> aligned(List<Operand> values, Kind common, Site site) {
    List<Operand> typed =
        values.stream()
            .map(
                value ->
                    value.type().kind() == Kind.UNKNOWN
                        ? Converting.to(common, value, site)
                        : value)
            .toList();
    List<SqlType> varying =
        typed.stream()
            .filter(value -> !(value.expr() instanceof Expr.Constant))
            .map(Operand::type)
            .distinct()
            .toList();
    SqlType column = varying.size() == 1 ? varying.getFirst() : SqlType.UNKNOWN;
    return typed.stream().map(value -> aligned(value, common, column, site)).toList();
  }

  /** The column's type is that of all values but the constants, or else unknown. */
  private static Operand aligned(Operand value, Kind common, SqlType column, Site site) {
    Kind kind = value.type().kind();
    Object constant = value.expr() instanceof Expr.Constant(Object known) ? known : null;
    if (common.isFloat()) {
      boolean staysBare = kind.isFloat() || (kind.isInteger() && constant == null);
      return staysBare ? value : Converting.to(Kind.DOUBLE, value, site);
    }
    if (common.isNumber()) {
      return constant instanceof Number number ? exactly(number, column).orElse(value) : value;
    }
    if (common.isText()) {
      return column.kind() == Kind.CHAR && kind == Kind.VARCHAR
          ? Converting.to(Kind.CHAR, value, site)
          : value;
    }
    boolean staysLocal =
        (column.kind() == Kind.DATE || column.kind() == Kind.TIMESTAMP)
            && (common != Kind.TIMESTAMPTZ || site.environment().zone().getRules().isFixedOffset());
    if (!staysLocal) {
      return Converting.to(common, value, site);
    }
    if (constant == null || kind == column.kind()) {
      return value;
    }
    Operand local = Converting.to(Kind.TIMESTAMP, value, site);
    boolean isMidnight =
        local.expr() instanceof Expr.Constant(LocalDateTime moment)
            && moment.toLocalTime().equals(LocalTime.MIDNIGHT);
    return isMidnight ? Converting.to(column.kind(), local, site) : local;
  }

  /** The number as the column would hold it, if it can. */
  private static Optional<Operand> exactly(Number number, SqlType column) {
    int scale = Numbers.scaleOf(column);
    BigDecimal decimal = Arithmetic.toDecimal(number);
    if (scale == SqlType.OPEN || decimal.stripTrailingZeros().scale() > scale) {
      return Optional.empty();
    }
    BigDecimal scaled = decimal.setScale(scale, RoundingMode.UNNECESSARY);
    if (column.kind() == Kind.NUMERIC) {
      return Optional.of(Operand.constant(scaled, Numbers.numeric(scale)));
    }
    return scaled.unscaledValue().bitLength() < Long.SIZE
        ? Optional.of(Operand.constant(scaled.longValue(), SqlType.BIGINT))
        : Optional.empty();
  }
}
