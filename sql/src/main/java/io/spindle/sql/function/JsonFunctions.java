package io.spindle.sql.function;

import static io.spindle.sql.function.SqlFunction.function;
import static io.spindle.sql.type.SqlType.Kind.BIGINT;
import static io.spindle.sql.type.SqlType.Kind.INTEGER;
import static io.spindle.sql.type.SqlType.Kind.JSON;
import static io.spindle.sql.type.SqlType.Kind.JSONB;
import static io.spindle.sql.type.SqlType.Kind.TEXT;

import io.spindle.engine.function.ScalarFunction;
import io.spindle.engine.json.JsonText;
import io.spindle.engine.plan.Expr;
import io.spindle.engine.value.ValueText;
import io.spindle.sql.type.JsonValues;
import io.spindle.sql.type.SqlState;
import io.spindle.sql.type.SqlType;
import io.spindle.sql.type.SqlType.Kind;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The ways into JSON. Each takes text too, since that is what a file's nested values are. */
final class JsonFunctions {
  private static final Pattern INDEX = Pattern.compile("\\s*[-+]?\\d{1,9}");

  static final List<SqlFunction> ALL =
      List.of(
          step(
                  "->",
                  "An object's value for a key, or an array's member counted from 0 or back from -1.",
                  false)
              .example("'{\"a\":[5,6]}' -> 'a' -> -1", "6"),
          step(
                  "->>",
                  "The same as text: a string without its quotes, and null for JSON's null.",
                  true)
              .example("'{\"a\":\"b\"}' ->> 'a'", "b"),
          path(
                  "#>, json_extract_path",
                  "The value at the end of a path of keys and positions.",
                  false)
              .example("'{\"a\":[5,6]}' #> '{a,0}'", "5"),
          path("#>>, json_extract_path_text", "The same as text.", true)
              .example("json_extract_path_text('{\"a\":{\"b\":\"c\"}}', 'a', 'b')", "c"),
          ofOne(
                  "json_array_length",
                  "The number of an array's members.",
                  INTEGER,
                  JsonFunctions::length)
              .example("json_array_length('[1,[2,3]]')", "2"),
          ofOne(
                  "json_typeof",
                  "`object`, `array`, `string`, `number`, `boolean` or `null`.",
                  TEXT,
                  JsonText::kind)
              .example("json_typeof('1.5')", "number"),
          inFrom("json_array_elements", "a row for each member of an array, as the column `value`.")
              .example(
                  "(select sum((e ->> 'n')::int) from json_array_elements('[{\"n\":1},{\"n\":2}]') e)",
                  "3"),
          inFrom("json_array_elements_text", "the same as text.")
              .example("(select max(value) from json_array_elements_text('[\"a\",\"b\"]'))", "b"),
          inFrom("json_each", "a row for each key of an object, as the columns `key` and `value`.")
              .example("(select value from json_each('{\"a\":\"b\"}'))", "\"b\""),
          inFrom("json_each_text", "the same with the values as text.")
              .example("(select key || value from json_each_text('{\"a\":\"b\"}'))", "ab"),
          inFrom("json_object_keys", "a row for each key of an object.")
              .example("(select count(*) from json_object_keys('{\"a\":1,\"b\":2}'))", "2"));

  private JsonFunctions() {}

  /** A function of this family that gives rows; null if the name is none. */
  static @Nullable TableFunction rows(String name, List<Operand> arguments, Site site) {
    SqlFunction declared = Family.find(name);
    if (declared == null
        || !ALL.contains(declared)
        || TableFunction.columnsOf(name, "").isEmpty()) {
      return null;
    }
    ScalarCall call = ScalarCall.resolve(name, declared, arguments, site);
    Operand json = subject(call);
    boolean asText = name.endsWith("_text");
    SqlType value = asText ? SqlType.TEXT : SqlType.of(kindOf(json));
    Function<JsonText, @Nullable Object> shown = part -> shown(part, asText);
    if (name.contains("_array_")) {
      return new TableFunction(
          List.of(json),
          List.of(value),
          a ->
              elements(parse(a)).stream()
                  .map(part -> new @Nullable Object[] {shown.apply(part)})
                  .iterator());
    }
    return new TableFunction(
        List.of(json),
        name.endsWith("_keys") ? List.of(SqlType.TEXT) : List.of(SqlType.TEXT, value),
        a ->
            members(parse(a)).stream()
                .map(member -> new @Nullable Object[] {member.key(), shown.apply(member.value())})
                .iterator());
  }

  /** Each function has a twin for {@code jsonb}. */
  private static SqlFunction declare(String names, String doc) {
    return function(names.replaceFirst("json(\\w+)", "$0, jsonb$1"), doc);
  }

  private static SqlFunction step(String name, String doc, boolean asText) {
    SqlFunction declared = declare(name, doc);
    for (Kind kind : List.of(JSON, JSONB, TEXT)) {
      declared
          .takes(kind, TEXT)
          .takes(kind, BIGINT)
          .binds(
              asText ? TEXT : kind == JSONB ? JSONB : JSON,
              call -> bind(call, asText, JsonFunctions::step));
    }
    return declared;
  }

  /** The parser gives an operator the members of its path as arguments. */
  private static SqlFunction path(String names, String doc, boolean asText) {
    SqlFunction declared = declare(names, doc);
    for (Kind kind : List.of(JSON, JSONB, TEXT)) {
      declared
          .takes(kind)
          .optionally(TEXT)
          .repeatingLast()
          .binds(
              asText ? TEXT : kind == JSONB ? JSONB : JSON,
              call -> bind(call, asText, JsonFunctions::follow));
    }
    return declared;
  }

  private static SqlFunction ofOne(
      String name, String doc, Kind result, Function<JsonText, Object> body) {
    return declare(name, doc)
        .takes(JSON)
        .takes(JSONB)
        .takes(TEXT)
        .gives(result, a -> body.apply(parse(a)));
  }

  private static SqlFunction inFrom(String name, String doc) {
    return declare(name, "In `FROM`, " + doc)
        .takes(JSON)
        .takes(JSONB)
        .takes(TEXT)
        .binds(SqlFunction.ANY, TableFunction.refusingAsValue());
  }

  private static Operand bind(
      ScalarCall call, boolean asText, Function<Arguments, @Nullable JsonText> find) {
    Operand json = subject(call);
    Expr[] arguments = IntStream.range(0, call.count()).mapToObj(call::expr).toArray(Expr[]::new);
    arguments[0] = json.expr();
    ScalarFunction function = Strict.of(call.name(), a -> shown(find.apply(a), asText));
    return new Operand(
        call.site().call(function, arguments), SqlType.of(asText ? TEXT : kindOf(json)), true);
  }

  private static Operand subject(ScalarCall call) {
    return call.name().startsWith("jsonb")
        ? Converting.to(JSONB, call.argument(0), call.site())
        : call.argument(0);
  }

  private static Kind kindOf(Operand json) {
    return json.type().kind() == JSONB ? JSONB : JSON;
  }

  private static JsonText parse(Arguments arguments) {
    return JsonValues.parse(arguments.text(0));
  }

  private static @Nullable String shown(@Nullable JsonText value, boolean asText) {
    return value == null ? null : asText ? value.asText() : value.toString();
  }

  private static @Nullable JsonText step(Arguments a) {
    return a.get(1) instanceof String key ? parse(a).field(key) : parse(a).element(a.integer(1));
  }

  private static @Nullable JsonText follow(Arguments a) {
    JsonText value = parse(a);
    for (int i = 1; a.has(i) && value != null; i++) {
      String step = a.text(i);
      value =
          value.isArray() && INDEX.matcher(step).matches()
              ? value.element(Long.parseLong(step.strip()))
              : value.field(step);
    }
    return value;
  }

  private static Object length(JsonText array) {
    return (long) elements(array).size();
  }

  private static List<JsonText> elements(JsonText array) {
    requireKind(array, "array");
    return array.elements();
  }

  private static List<JsonText.Member> members(JsonText object) {
    requireKind(object, "object");
    return object.members();
  }

  private static void requireKind(JsonText value, String kind) {
    if (!value.kind().equals(kind)) {
      throw SqlState.BAD_PARAMETER.error(
          "a JSON %s is needed, not the %s %s"
              .formatted(kind, value.kind(), ValueText.brief(value.toString())));
    }
  }
}
