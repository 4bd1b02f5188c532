package io.spindle.engine.api;

import io.spindle.engine.function.ScalarFunction;
import io.spindle.engine.json.JsonText;
import io.spindle.engine.plan.Expr;
import io.spindle.engine.text.FieldType;
import io.spindle.engine.value.ValueText;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Values from inside text that is JSON. */
final class JsonParts {
  private JsonParts() {}

  static Value of(
      Value json, String name, FieldType kind, Function<JsonText, @Nullable Object> part) {
    ScalarFunction function =
        ScalarFunction.of(
            name,
            values -> values[0] instanceof String text ? part.apply(JsonText.of(text)) : null);
    return new Value(
        rows -> {
          Typed text = json.lower(rows);
          if (text.kind() != FieldType.STRING && text.kind() != FieldType.ANY) {
            throw Typed.mismatch(name + " needs text that is JSON, not " + text);
          }
          return new Typed(new Expr.Call(function, List.of(text.expr()), null), kind);
        });
  }

  static @Nullable Object number(JsonText json) {
    return switch (json.kind()) {
      case "null" -> null;
      case "number" -> {
        BigDecimal exact = new BigDecimal(json.toString());
        yield exact.setScale(Math.max(0, exact.scale()));
      }
      default ->
          throw Typed.mismatch("asNumber needs a number, not " + ValueText.brief(json.toString()));
    };
  }
}
