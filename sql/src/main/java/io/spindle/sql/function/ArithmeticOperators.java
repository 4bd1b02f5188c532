package io.spindle.sql.function;

import static io.spindle.sql.function.SqlFunction.ANY;
import static io.spindle.sql.function.SqlFunction.function;
import static io.spindle.sql.type.SqlType.Kind.BIGINT;
import static io.spindle.sql.type.SqlType.Kind.DATE;
import static io.spindle.sql.type.SqlType.Kind.DOUBLE;
import static io.spindle.sql.type.SqlType.Kind.INTEGER;
import static io.spindle.sql.type.SqlType.Kind.INTERVAL;
import static io.spindle.sql.type.SqlType.Kind.NUMERIC;
import static io.spindle.sql.type.SqlType.Kind.TEXT;
import static io.spindle.sql.type.SqlType.Kind.TIME;
import static io.spindle.sql.type.SqlType.Kind.TIMESTAMP;
import static io.spindle.sql.type.SqlType.Kind.TIMESTAMPTZ;

import io.spindle.engine.function.ScalarFunction;
import io.spindle.sql.type.DateUnit;
import io.spindle.sql.type.IntervalParser;
import io.spindle.sql.value.Decimals;
import io.spindle.sql.value.Floats;
import io.spindle.sql.value.Intervals;
import java.util.List;

/** The operators of arithmetic, on numbers and on time. */
final class ArithmeticOperators {
  private static final ScalarFunction DIVIDE_FLOATS = Strict.ofFloats("/", Floats::divide);
  private static final ScalarFunction DECIMAL_REMAINDER =
      Strict.of("%", a -> Decimals.remainder(a.decimal(0), a.decimal(1)));

  static final List<SqlFunction> ALL =
      List.of(
          onNumbers(
                  function("+", "Adds. An integer moves a date by days."),
                  call -> Calculating.widest(call, Calculating.ADD))
              .example("1 + 2.50", "3.50")
              .example("date '2024-01-31' + interval '1 month'", "2024-02-29 00:00:00")
              .takes(BIGINT)
              .takes(NUMERIC)
              .takes(DOUBLE)
              .takes(INTERVAL)
              .takes(TEXT)
              .binds(ANY, call -> call.unconverted(0))
              .takes(DATE, BIGINT)
              .takes(BIGINT, DATE)
              .binds(DATE, Stepping::forward)
              .takes(DATE, INTERVAL)
              .takes(INTERVAL, DATE)
              .takes(TIMESTAMP, INTERVAL)
              .takes(INTERVAL, TIMESTAMP)
              .binds(TIMESTAMP, Stepping::forward)
              .takes(TIMESTAMPTZ, INTERVAL)
              .takes(INTERVAL, TIMESTAMPTZ)
              .binds(TIMESTAMPTZ, Stepping::forward)
              .takes(TIME, INTERVAL)
              .takes(INTERVAL, TIME)
              .binds(TIME, Stepping::forward)
              .takes(INTERVAL, INTERVAL)
              .binds(INTERVAL, Stepping::forward),
          onNumbers(
                  function("-", "Subtracts or negates. Two dates differ by days."),
                  call -> Calculating.widest(call, Calculating.SUBTRACT))
              .example("date '2024-03-01' - date '2024-02-01'", "29")
              .example("timestamp '2024-03-01 12:00' - timestamp '2024-02-28'", "2 days 12:00:00")
              .takes(BIGINT)
              .takes(NUMERIC)
              .takes(DOUBLE)
              .binds(ANY, call -> Calculating.widest(call, Calculating.NEGATE))
              .takes(INTERVAL)
              .binds(INTERVAL, Stepping::negation)
              .takes(DATE, DATE)
              .binds(INTEGER, Stepping::difference)
              .takes(TIMESTAMP, TIMESTAMP)
              .takes(TIMESTAMPTZ, TIMESTAMPTZ)
              .takes(TIME, TIME)
              .binds(INTERVAL, Stepping::difference)
              .takes(DATE, BIGINT)
              .binds(DATE, Stepping::backward)
              .takes(DATE, INTERVAL)
              .takes(TIMESTAMP, INTERVAL)
              .binds(TIMESTAMP, Stepping::backward)
              .takes(TIMESTAMPTZ, INTERVAL)
              .binds(TIMESTAMPTZ, Stepping::backward)
              .takes(TIME, INTERVAL)
              .binds(TIME, Stepping::backward)
              .takes(INTERVAL, INTERVAL)
              .binds(INTERVAL, Stepping::backward),
          onNumbers(function("*", "Multiplies."), Calculating::product)
              .example("1.5 * 1.5", "2.25")
              .example("interval '1 month' * 1.5", "1 mon 15 days")
              .takes(INTERVAL, DOUBLE)
              .gives(INTERVAL, a -> Intervals.multiply(a.interval(0), a.floating(1)))
              .takes(DOUBLE, INTERVAL)
              .gives(INTERVAL, a -> Intervals.multiply(a.interval(1), a.floating(0))),
          function("/", "Divides. Integers give the whole part, and numerics at least 16 digits.")
              .example("-7 / 2", "-3")
              .example("1 / 3.0", "0.33333333333333333333")
              .takes(BIGINT, BIGINT)
              .binds(ANY, call -> Calculating.widest(call, Calculating.QUOTIENT))
              .takes(NUMERIC, NUMERIC)
              .binds(NUMERIC, Quotients::divide)
              .takes(DOUBLE, DOUBLE)
              .binds(ANY, call -> Calculating.widest(call, DIVIDE_FLOATS))
              .takes(INTERVAL, DOUBLE)
              .gives(INTERVAL, a -> Intervals.divide(a.interval(0), a.floating(1))),
          function("%, mod", "The remainder, with the sign of the dividend.")
              .example("-7 % 2", "-1")
              .takes(BIGINT, BIGINT)
              .binds(ANY, call -> Calculating.widest(call, Calculating.REMAINDER))
              .takes(NUMERIC, NUMERIC)
              .binds(NUMERIC, call -> Calculating.widest(call, DECIMAL_REMAINDER)),
          function("interval in", "Reads an interval whose units follow it.")
              .example("interval '90' day", "90 days")
              .example("interval '1 2:03:04' day to minute", "1 day 02:03:00")
              .takes(TEXT, TEXT, TEXT)
              .gives(
                  INTERVAL,
                  a ->
                      IntervalParser.parse(
                          a.text(0), DateUnit.named(a.text(1)), DateUnit.named(a.text(2)))));

  private ArithmeticOperators() {}

  private static SqlFunction onNumbers(SqlFunction function, SqlFunction.Binder binder) {
    return function
        .takes(BIGINT, BIGINT)
        .takes(NUMERIC, NUMERIC)
        .takes(DOUBLE, DOUBLE)
        .binds(ANY, binder);
  }
}
