package io.spindle.sql.function;

import io.spindle.engine.function.Primitive;
import io.spindle.engine.function.ScalarFunction;
import io.spindle.engine.plan.Expr;
import io.spindle.engine.plan.Semantics;
import io.spindle.sql.type.SqlType.Kind;
import io.spindle.sql.value.Moments;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.function.LongBinaryOperator;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Makes functions of the engine that give null if any argument is null. Those that are defined on
 * primitives run unboxed: generated code inlines the same lambda that the interpreter calls.
 */
final class Strict {
  /** Computes a result from arguments that are not null. */
  interface Body {
    @Nullable Object apply(Arguments arguments);
  }

  private Strict() {}

  static ScalarFunction of(String name, Body body) {
    return ScalarFunction.of(
        name,
        values -> {
          for (Object value : values) {
            if (value == null) {
              return null;
            }
          }
          return body.apply(new Arguments(values));
        });
  }

  static ScalarFunction ofFloat(String name, DoubleUnaryOperator body) {
    return of(name, a -> body.applyAsDouble(a.floating(0)))
        .returning(Primitive.FLOAT)
        .withOverload(handle(DoubleUnaryOperator.class, body, double.class, 1));
  }

  static ScalarFunction ofFloats(String name, DoubleBinaryOperator body) {
    return of(name, a -> body.applyAsDouble(a.floating(0), a.floating(1)))
        .returning(Primitive.FLOAT)
        .withOverload(handle(DoubleBinaryOperator.class, body, double.class, 2));
  }

  static ScalarFunction ofLane(String name, Primitive from, Primitive to, LongUnaryOperator body) {
    return of(name, a -> boxed(body.applyAsLong(a.lane(0)), to))
        .returning(to)
        .withOverload(handle(LongUnaryOperator.class, body, long.class, 1), to, List.of(from));
  }

  static ScalarFunction ofLanes(
      String name, Primitive first, Primitive second, Primitive to, LongBinaryOperator body) {
    return of(name, a -> boxed(body.applyAsLong(a.lane(0), a.lane(1)), to))
        .returning(to)
        .withOverload(
            handle(LongBinaryOperator.class, body, long.class, 2), to, List.of(first, second));
  }

  static ScalarFunction ofIntegers(String name, LongBinaryOperator body) {
    return ofLanes(name, Primitive.INTEGER, Primitive.INTEGER, Primitive.INTEGER, body);
  }

  /** The function, with the promise that its results are of a kind, if that has an unboxed form. */
  static ScalarFunction giving(Kind kind, ScalarFunction function) {
    return switch (kind) {
      case BOOLEAN -> function.returning(Primitive.BOOLEAN);
      case SMALLINT, INTEGER, BIGINT -> function.returning(Primitive.INTEGER);
      case REAL, DOUBLE -> function.returning(Primitive.FLOAT);
      case DATE -> function.returning(Primitive.DATE);
      case TIMESTAMP, TIMESTAMPTZ -> function.returning(Primitive.DATETIME);
      case UNKNOWN, NUMERIC, TEXT, VARCHAR, CHAR, TIME, INTERVAL, JSON, JSONB -> function;
    };
  }

  /** A call, or its value if the arguments are constants; then any error is raised now. */
  static Expr folded(Site site, ScalarFunction function, Expr... arguments) {
    Expr call = site.call(function, arguments);
    return Arrays.stream(arguments).allMatch(Expr.Constant.class::isInstance)
        ? new Expr.Constant(Semantics.evaluate(call))
        : call;
  }

  private static Object boxed(long lane, Primitive type) {
    return switch (type) {
      case DATE -> LocalDate.ofEpochDay(lane);
      case DATETIME -> Moments.at(lane);
      case BOOLEAN, INTEGER, FLOAT -> lane;
    };
  }

  private static MethodHandle handle(Class<?> owner, Object body, Class<?> type, int arity) {
    String method = type == long.class ? "applyAsLong" : "applyAsDouble";
    MethodType signature = MethodType.methodType(type, Collections.<Class<?>>nCopies(arity, type));
    try {
      return MethodHandles.publicLookup().findVirtual(owner, method, signature).bindTo(body);
    } catch (ReflectiveOperationException missing) {
      throw new LinkageError(owner + " has no " + method, missing);
    }
  }
}
