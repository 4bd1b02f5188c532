package io.spindle.sql.function;

import static io.spindle.sql.function.SqlFunction.ANY;
import static io.spindle.sql.function.SqlFunction.function;
import static io.spindle.sql.type.SqlType.Kind.INTEGER;
import static io.spindle.sql.type.SqlType.Kind.NUMERIC;
import static io.spindle.sql.type.SqlType.Kind.TEXT;

import io.spindle.engine.function.Comparison;
import io.spindle.engine.function.Primitive;
import io.spindle.engine.function.ScalarFunction;
import io.spindle.engine.plan.Expr;
import io.spindle.engine.plan.Exprs;
import io.spindle.engine.value.Values;
import io.spindle.sql.type.SqlType;
import io.spindle.sql.value.Texts;
import java.util.Arrays;
import java.util.List;

/** Functions of values of any type, and facts about the session. */
final class GeneralFunctions {
  private static final ScalarFunction GREATEST = extreme("greatest", 1, "max");
  private static final ScalarFunction LEAST = extreme("least", -1, "min");

  static final List<SqlFunction> ALL =
      List.of(
          function("greatest", "The greatest of the values that are not null.")
              .example("greatest(1, null, 3)", "3")
              .takes(ANY)
              .repeatingLast()
              .binds(ANY, call -> extreme(call, GREATEST, Comparison.GREATER_OR_EQUAL)),
          function("least", "The least of them.")
              .example("least('b', 'a')", "a")
              .takes(ANY)
              .repeatingLast()
              .binds(ANY, call -> extreme(call, LEAST, Comparison.LESS_OR_EQUAL)),
          counting("num_nulls", "How many of the values are null.", true)
              .example("num_nulls(1, null, 3)", "1"),
          counting("num_nonnulls", "How many are not.", false)
              .example("num_nonnulls(1, null, 3)", "2"),
          function("pg_typeof", "The name of a value's type.")
              .example("pg_typeof(1 + 1.5)", "numeric")
              .takes(ANY)
              .binds(TEXT, call -> Operand.constant(call.kind(0).toString(), SqlType.TEXT)),
          fact("version", "The dialect and the product.", "PostgreSQL 15 (Spindle)")
              .example("version()", "PostgreSQL 15 (Spindle)"),
          fact("current_schema", "The only schema.", "public").example("current_schema", "public"),
          fact("current_database, current_catalog", "The name that every database has.", "spindle")
              .example("current_database()", "spindle"),
          fact("current_user, current_role, session_user, user", "The only user.", "spindle")
              .example("current_user", "spindle"),
          Series.DECLARED);

  private GeneralFunctions() {}

  private static SqlFunction fact(String names, String doc, String value) {
    return function(names, doc).takes().binds(TEXT, _ -> Operand.constant(value, SqlType.TEXT));
  }

  private static SqlFunction counting(String name, String doc, boolean nulls) {
    ScalarFunction count =
        ScalarFunction.of(
                name,
                values -> Arrays.stream(values).filter(value -> (value == null) == nulls).count())
            .returning(Primitive.INTEGER);
    return function(name, doc)
        .takes(ANY)
        .repeatingLast()
        .binds(INTEGER, call -> new Operand(call.apply(count).expr(), SqlType.INTEGER, false));
  }

  private static ScalarFunction extreme(String name, int order, String method) {
    return ScalarFunction.of(
            name,
            two ->
                two[0] == null || (two[1] != null && Values.compare(two[1], two[0]) == order)
                    ? two[1]
                    : two[0])
        .skippingNull()
        .withOverload(Math.class, method, Primitive.INTEGER, Primitive.INTEGER, Primitive.INTEGER)
        .withOverload(Math.class, method, Primitive.DATE, Primitive.DATE, Primitive.DATE)
        .withOverload(
            Math.class, method, Primitive.DATETIME, Primitive.DATETIME, Primitive.DATETIME)
        .withOverload(Values.class, method, Primitive.FLOAT, Primitive.FLOAT, Primitive.FLOAT);
  }

  private static Operand extreme(ScalarCall call, ScalarFunction function, Comparison keepsFirst) {
    Site site = call.site();
    List<Operand> values = Casts.unify(call.written(), Texts.upper(call.name()), site);
    Operand first = values.getFirst();
    Comparing.requireOrdered(first);
    Expr extreme = first.expr();
    if (first.type().kind() == NUMERIC && values.size() == 2) {
      // Decimals have no overloads, but a choice between them runs unboxed.
      Expr isSecond = Conditions.compare(keepsFirst, first, values.getLast(), site).fails();
      extreme =
          new Expr.If(
              Exprs.and(Truth.isPresent(first), new Expr.Not(isSecond)),
              extreme,
              values.getLast().expr());
    } else {
      for (Operand value : values.subList(1, values.size())) {
        extreme = site.call(function, extreme, value.expr());
      }
    }
    return new Operand(extreme, first.type(), values.stream().allMatch(Operand::nullable));
  }
}
