package io.spindle.sql.function;

import static io.spindle.sql.type.SqlType.Kind.BIGINT;
import static io.spindle.sql.type.SqlType.Kind.BOOLEAN;
import static io.spindle.sql.type.SqlType.Kind.DOUBLE;
import static io.spindle.sql.type.SqlType.Kind.INTERVAL;
import static io.spindle.sql.type.SqlType.Kind.NUMERIC;
import static io.spindle.sql.type.SqlType.Kind.TEXT;

import io.spindle.engine.function.ScalarFunction;
import io.spindle.engine.plan.Expr;
import io.spindle.engine.plan.Exprs;
import io.spindle.engine.plan.Frame;
import io.spindle.engine.plan.Plan;
import io.spindle.engine.plan.Semantics;
import io.spindle.engine.value.Interval;
import io.spindle.engine.value.Values;
import io.spindle.sql.type.SqlState;
import io.spindle.sql.type.SqlType;
import io.spindle.sql.type.SqlType.Kind;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks the distances of a frame, and gives its edges in the form that {@link Framing} takes. */
final class FrameDistances {
  /** An infinite distance reaches all the way even from the opposite infinity. */
  private static final ScalarFunction MOVE_FLOAT =
      Strict.ofFloats(
          "+", (key, step) -> Double.isInfinite(step) && !Double.isNaN(key) ? step : key + step);

  private final Frame frame;
  private final Site site;
  private final List<Operand> distances;
  private final @Nullable SortedBy key;

  /** There is a key if the frame is a RANGE. */
  FrameDistances(WindowCall call, @Nullable SortedBy sortedBy) {
    this.frame = call.frame();
    this.site = call.function().site();
    if (sortedBy == null) {
      this.key = null;
      this.distances = call.distances().stream().map(this::count).toList();
      return;
    }
    Kind kind = sortedBy.value().type().kind();
    Operand value = Casts.implicit(sortedBy.value(), comparedType(kind), site);
    this.distances =
        call.distances().stream()
            .map(distance -> reach(distance, kind, value.type().kind()))
            .toList();
    // With the places of the distances, the keys have the same lanes as their limits.
    Operand aligned =
        value.type().kind() == NUMERIC
            ? Casts.unify(
                    Stream.concat(Stream.of(value), distances.stream()).toList(), "RANGE", site)
                .getFirst()
            : value;
    this.key = new SortedBy(aligned, sortedBy.descending(), sortedBy.nullsFirst());
  }

  boolean hasNull() {
    return distances.stream().anyMatch(Operand::nullable);
  }

  Optional<Plan.SortKey> key() {
    return Optional.ofNullable(key).map(SortedBy::key);
  }

  Expr start() {
    return edge(frame.start(), distances.getFirst());
  }

  Expr end() {
    return edge(frame.end(), distances.getLast());
  }

  private Expr edge(Frame.Edge edge, Operand distance) {
    if (!edge.hasDistance() || key == null) {
      return edge.hasDistance() ? distance.expr() : Expr.Constant.NULL;
    }
    boolean goesDown = (edge == Frame.Edge.PRECEDING) != key.descending();
    if (distance.expr() instanceof Expr.Constant(Double step)) {
      return site.call(MOVE_FLOAT, key.value().expr(), new Expr.Constant(goesDown ? -step : step));
    }
    return Functions.call(goesDown ? "-" : "+", List.of(key.value(), distance), site).expr();
  }

  /** A type in which a key's limits neither overflow nor wrap round. */
  private SqlType comparedType(Kind kind) {
    return switch (kind) {
      case SMALLINT, INTEGER, BIGINT, NUMERIC -> SqlType.NUMERIC;
      case REAL, DOUBLE -> SqlType.DOUBLE;
      case DATE, TIMESTAMP -> SqlType.TIMESTAMP;
      case TIMESTAMPTZ -> SqlType.TIMESTAMPTZ;
      case TIME, INTERVAL -> SqlType.INTERVAL;
      case UNKNOWN, BOOLEAN, TEXT, VARCHAR, CHAR, JSON, JSONB ->
          throw site.error(
              SqlState.NOT_SUPPORTED, "a RANGE of type " + kind + " cannot have a distance");
    };
  }

  private Operand count(Operand distance) {
    Kind kind = distance.type().kind();
    if (!kind.isNumber() && kind != Kind.UNKNOWN) {
      throw site.error(
          SqlState.TYPE_MISMATCH,
          "argument of " + frame.unit() + " must be type bigint, not type " + kind);
    }
    return constant(Casts.explicit(distance, SqlType.BIGINT, site));
  }

  private Operand reach(Operand distance, Kind written, Kind compared) {
    Kind wanted = compared.isNumber() ? compared : INTERVAL;
    if (!Coercion.IMPLICIT.allows(distance.type().kind(), wanted)) {
      throw site.error(
          SqlState.NOT_SUPPORTED,
          "a RANGE of type "
              + written
              + " cannot have a distance of type "
              + distance.type().kind());
    }
    return constant(Casts.implicit(distance, SqlType.of(wanted), site));
  }

  private Operand constant(Operand distance) {
    if (!Exprs.symbolsOf(distance.expr()).isEmpty()) {
      throw site.error(
          SqlState.BAD_COLUMN_REFERENCE, "the distance of a frame must not depend on a column");
    }
    Object value = Semantics.evaluate(distance.expr());
    if (value != null
        && (Values.equal(value, Double.NaN)
            || Values.compare(value, value instanceof Interval ? Interval.ZERO : 0L) < 0)) {
      throw site.error(
          SqlState.BAD_FRAME_DISTANCE,
          "the distance of a frame must be zero or more, not " + value);
    }
    return Operand.constant(value, distance.type());
  }
}
