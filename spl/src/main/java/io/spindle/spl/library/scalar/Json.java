package io.spindle.spl.library.scalar;

import static io.spindle.spl.runtime.Kind.ANY;

import com.fasterxml.jackson.core.JsonParseException;
import io.spindle.engine.error.ErrorCode;
import io.spindle.engine.error.SpindleException;
import io.spindle.engine.json.JsonReader;
import io.spindle.engine.table.Sequence;
import io.spindle.engine.value.JsonWriter;
import io.spindle.engine.value.ValueText;
import io.spindle.spl.runtime.Argument;
import io.spindle.spl.runtime.Call;
import io.spindle.spl.runtime.Family;
import io.spindle.spl.runtime.SplFunction;
import io.spindle.spl.syntax.Constants;
import java.io.IOException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The function that reads and writes JSON. */
public final class Json {
  static final SplFunction JSON =
      SplFunction.global("json")
          .doc(
              "Parses a string as JSON, and writes any other value as JSON. Objects are records,"
                  + " and an array of like objects is a table. Names and words may be unquoted. An"
                  + " empty object, or text whose brackets do not close, gives null.")
          .required("v", ANY, "the text to parse, or the value to write")
          .option('v', "evaluate unquoted values as expressions")
          .option('t', "make a table of objects whose fields differ too")
          .example("json(\"[{a:1},{a:2}]\")", "[{\"a\":1},{\"a\":2}]")
          .example("json([1,\"x\",null])", "\"[1,\\\"x\\\",null]\"")
          .runningText(options -> options.contains("v"))
          .evaluates(Json::json);

  public static final Family FAMILY = Family.of("JSON", JSON);

  private Json() {}

  private static SplFunction.Body json(Call call) {
    Argument subject = call.argument("v");
    boolean evaluates = call.has('v');
    boolean mergesFields = call.has('t');
    return frame ->
        switch (subject.eval(frame)) {
          case null -> null;
          case String text ->
              read(
                  text,
                  mergesFields,
                  evaluates ? word -> frame.program().compile(word).eval(frame) : word -> word);
          case Object value -> JsonWriter.text(value, Formatting::plain);
        };
  }

  /** Text that is not strict JSON is read as a constant cell is. */
  private static @Nullable Object read(
      String text, boolean mergesFields, Function<String, @Nullable Object> words) {
    try {
      return JsonReader.ofSpl(mergesFields).read(text);
    } catch (JsonParseException _) {
      return readLoosely(text, mergesFields, words);
    } catch (IOException e) {
      throw new SpindleException(
          ErrorCode.LIMIT_EXCEEDED,
          "cannot read " + ValueText.brief(text) + " as JSON: " + e.getMessage(),
          e);
    }
  }

  /** Text whose outer brackets do not pair up is no word. */
  private static @Nullable Object readLoosely(
      String text, boolean mergesFields, Function<String, @Nullable Object> words) {
    Object value =
        Constants.parse(
            Parsing.resolveUnicode(text.strip()),
            word -> word.startsWith("[") || word.startsWith("{") ? null : words.apply(word));
    return mergesFields && value instanceof Sequence members ? JsonReader.merged(members) : value;
  }
}
