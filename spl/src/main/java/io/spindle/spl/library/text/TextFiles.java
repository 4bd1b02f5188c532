package io.spindle.spl.library.text;

import io.spindle.engine.table.Sequence;
import io.spindle.engine.text.Decoding;
import io.spindle.engine.text.Quoting;
import io.spindle.engine.text.TextFormat;
import io.spindle.engine.text.TextWriter;
import io.spindle.spl.library.binary.BinaryFiles;
import io.spindle.spl.runtime.Call;
import io.spindle.spl.runtime.Cursor;
import io.spindle.spl.runtime.Effect;
import io.spindle.spl.runtime.Family;
import io.spindle.spl.runtime.Frame;
import io.spindle.spl.runtime.Kind;
import io.spindle.spl.runtime.SplFunction;
import io.spindle.spl.runtime.Texts;
import io.spindle.spl.syntax.Constants;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reading and writing text: as a whole, by lines, or as a table. */
public final class TextFiles {
  public static final SplFunction IMPORT_FILE =
      SplFunction.member(FileValue.KIND, "import")
          .doc("Reads a file of delimited text as a table; null if it is empty.")
          .with(TextImport::declare)
          .with(BinaryFiles::declareReading)
          .example("file(\"codes.csv\").import@tc(ZIP,N:float)(1)", "{\"ZIP\":\"00420\",\"N\":1.0}")
          .runs(
              call ->
                  BinaryFiles.isAsked(call)
                      ? (file, frame) -> BinaryFiles.importTable(call, file.disk(), frame)
                      : (file, frame) -> importText(call, file, frame));

  public static final SplFunction IMPORT_STRING =
      SplFunction.member(Kind.STRING, "import")
          .doc("Reads a string of delimited text as a table; null if it is empty.")
          .with(TextImport::declare)
          .example("\"K,V\\na,1\".import@tc()", "[{\"K\":\"a\",\"V\":1}]")
          .runs(call -> (text, frame) -> importText(call, text, frame));

  public static final SplFunction EXPORT_FILE =
      SplFunction.member(FileValue.KIND, "export")
          .doc("Writes a line of delimited text for each member of A.")
          .form("A,[x:F?],…;sep?")
          .parameter("A", Cursor.OR_SEQUENCE, "the records, sequences or values to write")
          .with(TextExport::declare)
          .with(BinaryFiles::declareWriting)
          .option('a', "add to the file; only a new file gets the header")
          .effect(Effect.FILE_CHANGE)
          .example(
              "file(\"x.csv\").export@tc([{N:1}],N*2:TWICE),file(\"x.csv\").read@n()",
              "[\"TWICE\",\"2\"]")
          .runs(
              call ->
                  (file, frame) -> {
                    if (BinaryFiles.isAsked(call)) {
                      BinaryFiles.export(call, file.disk(), frame);
                      return null;
                    }
                    TextExport export = TextExport.of(call, frame);
                    Cursor.readAll(
                        call.argument("A").eval(frame),
                        call,
                        batches -> export.toFile(file, call.has('a'), batches));
                    return null;
                  });

  static final SplFunction EXPORT_STRING =
      SplFunction.member(Kind.SEQUENCE, "export")
          .doc("Returns a line of delimited text for each member.")
          .form("[x:F?],…;sep?")
          .with(TextExport::declare)
          .example("[{K:\"a\",V:1}].export@tc()", "\"K,V\\na,1\\n\"")
          .runs(call -> (members, frame) -> TextExport.of(call, frame).toText(members));

  static final SplFunction READ =
      SplFunction.member(FileValue.KIND, "read")
          .doc("Returns the text of a file.")
          .option('n', "return a sequence of its lines")
          .option('v', "parse the text, or each line, as a constant")
          .example("file(\"cities.csv\").read@n()(2)", "\"Kobe,Asia\"")
          .runs(call -> (file, _) -> read(call, file));

  static final SplFunction WRITE =
      SplFunction.member(FileValue.KIND, "write")
          .doc("Replaces the text of a file.")
          .required("s", Kind.ANY, "the text, or a sequence of lines")
          .option('a', "add the text on a new line instead")
          .option('w', "end lines with CRLF")
          .effect(Effect.FILE_CHANGE)
          .example("file(\"x.txt\").write([\"a\",\"b\"]),file(\"x.txt\").read()", "\"a\\nb\"")
          .runs(
              call ->
                  (file, frame) -> {
                    write(call, file, call.argument("s").eval(frame));
                    return null;
                  });

  public static final Family FAMILY =
      Family.of(
          "Files",
          IMPORT_FILE,
          IMPORT_STRING,
          EXPORT_FILE,
          EXPORT_STRING,
          READ,
          WRITE,
          TableFiles.T);

  private TextFiles() {}

  private static @Nullable Object importText(Call call, Object receiver, Frame frame) {
    return TextImport.open(call, receiver, frame).readOrDefer(call, frame);
  }

  private static @Nullable Object read(Call call, FileValue file) {
    FileValue.requireText(call);
    String text = Decoding.readAll(file.disk(), file.charset());
    Function<String, @Nullable Object> value =
        call.has('v') ? line -> Constants.parse(line.strip()) : line -> line;
    return call.has('n') ? Sequence.of(text.lines().map(value).toArray()) : value.apply(text);
  }

  private static void write(Call call, FileValue file, @Nullable Object content) {
    FileValue.requireText(call);
    Sequence lines = content instanceof Sequence sequence ? sequence : Sequence.of(content);
    TextFormat wholeLines = new TextFormat(null, Quoting.NONE, Set.of());
    boolean lineIsOpen = call.has('a') && file.size() > 0;
    file.write(
        call.has('a'),
        out -> {
          TextWriter writer =
              new TextWriter(out, wholeLines, call.has('w') ? "\r\n" : "\n", lineIsOpen);
          for (int i = 0; i < lines.size(); i++) {
            writer.startLine();
            writer.field(Texts.of(lines.get(i)), true);
          }
        });
  }
}
