package io.spindle.spl.library.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.spindle.engine.Engine;
import io.spindle.engine.file.FileOptions;
import io.spindle.engine.file.Formats;
import io.spindle.engine.file.TableFile;
import io.spindle.engine.value.ValueText;
import io.spindle.spl.library.binary.BinaryFiles;
import io.spindle.spl.library.binary.Clauses;
import io.spindle.spl.library.binary.Outgoing;
import io.spindle.spl.runtime.Argument;
import io.spindle.spl.runtime.Bindings;
import io.spindle.spl.runtime.Call;
import io.spindle.spl.runtime.Cursor;
import io.spindle.spl.runtime.Effect;
import io.spindle.spl.runtime.Frame;
import io.spindle.spl.runtime.Kind;
import io.spindle.spl.runtime.SplFunction;
import org.jspecify.annotations.Nullable;

/** {@code T}: a table in a file whose extension gives its format. */
public final class TableFiles {
  public static final SplFunction T =
      SplFunction.global("T")
          .doc(
              "Reads a table from a file of text, JSON, Parquet or Excel or from a stored table, or"
                  + " with A writes one. The extension gives the format.")
          .form("name:A?,[x:F?],…;[option:value?],…")
          .parameter(
              "name",
              Kind.anyOf("name", "a file or its name", String.class, FileValue.class),
              "the file; in reading, * and ? stand for many")
          .parameter("A", Cursor.OR_SEQUENCE, "the records to write")
          .parameter(
              "x",
              Kind.PER_MEMBER,
              "a field to read, or a column to write; all when none is listed")
          .parameter("F", Kind.NAME, "the name of a column that is written")
          .parameter(
              "option", Kind.ANY, "an option's name; without a value, the separator or the sheet")
          .parameter("value", Kind.ANY, "the option's value")
          .option('c', "return a cursor")
          .option('b', "the file has no header")
          .effect(Effect.FILE_CHANGE, call -> call.optional("A") != null)
          .example("T(\"cities.csv\",CITY).(CITY)", "[\"Kobe\",\"Lyon\",\"Oslo\"]")
          .evaluates(call -> frame -> run(call, frame));

  private TableFiles() {}

  private static @Nullable Object run(Call call, Frame frame) {
    FileValue file = FileNames.fileOf(call.argument("name"), frame);
    Engine engine = frame.session().engine();
    FileOptions options = optionsOf(call, file, frame);
    // The script's own changes to a stored table are in its transactions, not yet in the file.
    boolean isStored = Formats.isStored(file.toString()) && options.equals(FileOptions.NONE);
    if (call.optional("A") == null) {
      return BinaryFiles.readListed(
          isStored && file.exists()
              ? BinaryFiles.source(file.disk(), frame)
              : TableFile.open(file.disk(), options, engine).source(),
          call,
          frame);
    }
    if (isStored) {
      BinaryFiles.replace(call, file.disk(), frame);
    } else {
      Outgoing.write(
          call,
          file.toString(),
          frame,
          rows -> TableFile.write(file.disk(), options, rows, engine));
    }
    return null;
  }

  private static FileOptions optionsOf(Call call, FileValue file, Frame frame) {
    FileOptions options = FileOptions.NONE;
    if (call.has('b') && !Formats.isStored(file.toString())) {
      options = options.with("header", "false");
    }
    if (!file.charset().equals(UTF_8)) {
      options = options.with("encoding", file.charset().name());
    }
    for (Bindings item : call.items("option")) {
      Argument option = item.argument("option");
      Argument named = item.optional("value");
      Object value = (named == null ? option : named).eval(frame);
      String usual = Formats.extensionOf(file.toString()).equals("xlsx") ? "sheet" : "separator";
      if (value != null) {
        options = options.with(named == null ? usual : Clauses.nameOf(option), ValueText.of(value));
      }
    }
    return options;
  }
}
