package io.spindle.cli.format;

import io.spindle.engine.table.Sequence;
import io.spindle.engine.value.JsonWriter;
import io.spindle.engine.value.ValueText;
import java.io.IOException;
import java.io.Writer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A result as JSON. Times keep their milliseconds. */
public final class JsonFormat {
  private JsonFormat() {}

  /** Writes the value on one line. */
  public static void write(@Nullable Object value, Writer out) throws IOException {
    JsonWriter.write(value, ValueText::of, out);
    out.write('\n');
  }

  /** Writes sequences as one, up to the first that is empty. */
  public static void writeParts(Supplier<Sequence> parts, Writer out) throws IOException {
    char before = '[';
    for (Sequence part = parts.get(); !part.isEmpty(); part = parts.get()) {
      for (int i = 0; i < part.size(); i++) {
        out.append(before).append(text(part.get(i)));
        before = ',';
      }
    }
    out.write(before == '[' ? "[]\n" : "]\n");
  }

  public static String text(@Nullable Object value) {
    return JsonWriter.text(value, ValueText::of);
  }
}
