package io.spindle.sql.type;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.spindle.engine.error.ErrorCode;
import io.spindle.engine.error.SpindleException;
import io.spindle.engine.json.JsonText;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Map;
import java.util.TreeMap;

/** The text of {@code json} and {@code jsonb} values, which are held as strings. */
public final class JsonValues {
  /** Shorter keys come first, and then by their bytes. */
  private static final Comparator<String> KEY_ORDER =
      Comparator.comparing(
          key -> key.getBytes(UTF_8),
          Comparator.<byte[]>comparingInt(key -> key.length)
              .thenComparing(Arrays::compareUnsigned));

  private JsonValues() {}

  public static JsonText parse(String text) {
    try {
      return JsonText.of(text);
    } catch (SpindleException failure) {
      throw failure.code() == ErrorCode.BAD_DATA
          ? SqlState.BAD_TEXT.error("invalid input syntax for type json: " + failure.getMessage())
          : failure;
    }
  }

  /** A value as {@code json} holds it, which is as it was written. */
  static String checked(String text) {
    JsonText _ = parse(text);
    return text;
  }

  /** A value as {@code jsonb} holds it, with one spelling and with each key once. */
  static String normalized(String text) {
    return append(parse(text), new StringBuilder()).toString();
  }

  private static StringBuilder append(JsonText value, StringBuilder out) {
    return switch (value.kind()) {
      case "object" -> appendObject(value, out);
      case "array" -> appendArray(value, out);
      case "string" -> appendString(requireNonNull(value.asText()), out);
      case "number" -> out.append(new BigDecimal(value.toString()).toPlainString());
      default -> out.append(value);
    };
  }

  private static StringBuilder appendObject(JsonText object, StringBuilder out) {
    Map<String, JsonText> members = new TreeMap<>(KEY_ORDER);
    object.members().forEach(member -> members.put(member.key(), member.value()));
    int start = out.append('{').length();
    members.forEach(
        (key, member) ->
            append(
                member,
                appendString(key, out.append(out.length() > start ? ", " : "")).append(": ")));
    return out.append('}');
  }

  private static StringBuilder appendArray(JsonText array, StringBuilder out) {
    int start = out.append('[').length();
    array
        .elements()
        .forEach(member -> append(member, out.append(out.length() > start ? ", " : "")));
    return out.append(']');
  }

  private static StringBuilder appendString(String text, StringBuilder out) {
    out.append('"');
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      int known = "\"\\\b\f\n\r\t".indexOf(c);
      if (known >= 0) {
        out.append('\\').append("\"\\bfnrt".charAt(known));
      } else if (c < ' ') {
        out.append("\\u%04x".formatted((int) c));
      } else {
        out.append(c);
      }
    }
    return out.append('"');
  }
}
