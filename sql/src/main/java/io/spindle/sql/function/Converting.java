package io.spindle.sql.function;

import static java.util.Objects.requireNonNull;

import io.spindle.engine.function.Comparison;
import io.spindle.engine.function.ScalarFunction;
import io.spindle.engine.optimizer.Optimizer;
import io.spindle.engine.plan.Expr;
import io.spindle.sql.type.SqlText;
import io.spindle.sql.type.SqlType;
import io.spindle.sql.type.SqlType.Kind;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Collectors;

/** Changes the kind of a value, where {@link Coercion} allows it. */
final class Converting {
  private static final ScalarFunction READ =
      Strict.of("read", a -> SqlText.parse(a.text(0), (SqlType) a.get(1), a.zone(2)));
  private static final ScalarFunction WRITE =
      Strict.of("text", a -> SqlText.of(a.get(0), (SqlType) a.get(1), a.zone(2)))
          .spellingIntegers();
  private static final ScalarFunction SPELL = Strict.of("text", a -> a.get(0).toString());

  private static final Map<Kind, ScalarFunction> READERS =
      Arrays.stream(Kind.values())
          .collect(Collectors.toUnmodifiableMap(kind -> kind, kind -> Strict.giving(kind, READ)));

  private Converting() {}

  /** The value in a kind, with whatever limits it is still known to keep. */
  static Operand to(Kind kind, Operand value, Site site) {
    Kind from = value.type().kind();
    if (from == kind) {
      return value;
    }
    if (value.expr().equals(Expr.Constant.NULL)) {
      return Operand.constant(null, SqlType.of(kind));
    }
    if (from.isNumber() && kind.isNumber()) {
      return Numbers.to(kind, value, site);
    }
    if (from == Kind.JSONB && kind.isInteger()) {
      return to(kind, to(Kind.NUMERIC, value, site), site);
    }
    boolean mayBeRelative = from == Kind.UNKNOWN && (Coercion.isDated(kind) || kind == Kind.TIME);
    Operand moment = mayBeRelative ? Timestamps.relative(value, kind, site) : null;
    if (moment != null) {
      return to(kind, moment, site);
    }
    Expr converted = converted(value, kind, site);
    SqlType type =
        converted instanceof Expr.Constant(BigDecimal decimal)
            ? Numbers.numeric(decimal.scale())
            : SqlType.of(kind);
    return new Operand(converted, type, value.nullable());
  }

  /** The text that a result would show. */
  static Expr shown(Operand value, Site site) {
    Operand checked = Casts.output(value, site);
    Kind kind = checked.type().kind();
    return kind == Kind.TEXT || kind == Kind.VARCHAR
        ? checked.expr()
        : Strict.folded(
            site,
            WRITE,
            checked.expr(),
            new Expr.Constant(checked.type()),
            new Expr.Constant(site.environment().zone()));
  }

  private static Expr converted(Operand value, Kind to, Site site) {
    Kind from = value.type().kind();
    Expr expr = value.expr();
    Expr zone = new Expr.Constant(site.environment().zone());
    if (from.isText() || from.isJson() || from == Kind.UNKNOWN) {
      return to == Kind.TEXT || to == Kind.VARCHAR
          ? expr
          : Strict.folded(
              site, requireNonNull(READERS.get(to)), expr, new Expr.Constant(SqlType.of(to)), zone);
    }
    if (to.isText()) {
      return from == Kind.BOOLEAN ? Strict.folded(site, SPELL, expr) : shown(value, site);
    }
    if (from == Kind.BOOLEAN) {
      Truth truth = Truth.of(value, "CAST", site);
      Expr zero = new Expr.Constant(0L);
      return Optimizer.simplify(
          new Expr.If(
              truth.holds(),
              new Expr.Constant(1L),
              value.nullable() ? new Expr.If(truth.fails(), zero, Expr.Constant.NULL) : zero));
    }
    if (to == Kind.BOOLEAN) {
      Operand zero = Operand.constant(0L, SqlType.INTEGER);
      return Optimizer.simplify(
          Conditions.compare(Comparison.NOT_EQUAL, value, zero, site).value().expr());
    }
    return Timestamps.converted(expr, from, to, site);
  }
}
