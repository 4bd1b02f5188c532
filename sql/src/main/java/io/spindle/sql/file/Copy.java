package io.spindle.sql.file;

import io.spindle.engine.column.Column;
import io.spindle.engine.error.ErrorCode;
import io.spindle.engine.error.Origin;
import io.spindle.engine.error.SpindleException;
import io.spindle.engine.file.Formats;
import io.spindle.engine.plan.Source;
import io.spindle.engine.text.Decoding;
import io.spindle.engine.text.DiskFile;
import io.spindle.engine.text.ExactField;
import io.spindle.engine.text.ExactText;
import io.spindle.engine.text.TextFormat;
import io.spindle.engine.text.TextWriter;
import io.spindle.engine.work.Workers;
import io.spindle.sql.function.Environment;
import io.spindle.sql.syntax.Tokens;
import io.spindle.sql.type.Field;
import io.spindle.sql.type.SqlState;
import io.spindle.sql.type.SqlText;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The file of a COPY statement, and how its text is laid out. */
public final class Copy {
  private final DiskFile file;
  private final TextFormat format;
  private final Charset charset;
  private final Environment environment;

  private Copy(DiskFile file, CopyOptions options, Environment environment) {
    this.file = file;
    this.format = options.format();
    this.charset = options.charset();
    this.environment = environment;
  }

  /** Reads the file's name and the options after it. */
  public static Copy parse(Tokens tokens, Environment environment) {
    if (tokens.sees("stdin") || tokens.sees("stdout") || tokens.sees("program")) {
      throw tokens.unsupported("COPY with " + tokens.peek().value().toUpperCase(Locale.ROOT));
    }
    Origin place = tokens.peek().origin();
    String name = tokens.string();
    if (Formats.isStored(name)) {
      throw SqlState.NOT_SUPPORTED
          .error("COPY is for text, and " + name + " names a stored table; read one with SELECT")
          .at(place);
    }
    return new Copy(FileNames.resolve(name, environment), new CopyOptions(tokens), environment);
  }

  /** The file's rows, as values of the columns' types. */
  public Source.Segments read(List<Field> columns) {
    List<ExactField> fields =
        columns.stream().map(column -> CopiedFields.of(column, environment.zone())).toList();
    Source.Segments rows =
        reading(
            () ->
                new ExactText(
                    Decoding.asUtf8(file, charset, environment.engine().settings().spillFolder()),
                    format,
                    fields,
                    workers()));
    return bytes -> Copy.<Source.@Nullable Data>reading(() -> rows.next(bytes));
  }

  /** Replaces the file by the rows, and counts them. The file is unchanged if that fails. */
  public long write(List<Field> fields, Source.Segments rows) {
    if (!charset.canEncode()) {
      throw SqlState.NOT_SUPPORTED.error("text cannot be written in " + charset);
    }
    AtomicLong count = new AtomicLong();
    try (rows) {
      file.replace(out -> count.set(write(fields, rows, out)));
    }
    return count.get();
  }

  private long write(List<Field> fields, Source.Segments rows, OutputStream bytes)
      throws IOException {
    try (Writer out = new BufferedWriter(new OutputStreamWriter(bytes, charset.newEncoder()))) {
      TextWriter writer = new TextWriter(out, format, "\n", false);
      if (format.has(TextFormat.Option.HEADER)) {
        writer.startLine();
        for (Field field : fields) {
          writer.exactField(field.name());
        }
      }
      long count = 0;
      long size = environment.engine().memory().segmentBytes();
      for (Source.Data data = rows.next(size); data != null; data = rows.next(size)) {
        List<Column> columns =
            data.columns().stream().map(column -> column.resident(workers())).toList();
        writer.lines(data.rows(), (part, row) -> writeLine(part, fields, columns, row), workers());
        count += data.rows();
      }
      writer.endLine();
      return count;
    } catch (CharacterCodingException _) {
      throw SqlState.UNTRANSLATABLE.error(
          "the rows have a character that cannot be written in " + charset);
    }
  }

  private void writeLine(TextWriter writer, List<Field> fields, List<Column> columns, int row)
      throws IOException {
    writer.startLine();
    for (int i = 0; i < fields.size(); i++) {
      Object value = columns.get(i).get(row);
      writer.exactField(
          value == null ? null : SqlText.of(value, fields.get(i).type(), environment.zone()));
    }
  }

  private Workers workers() {
    return environment.engine().workers();
  }

  /** A bad value has its own code already; any other bad text is a fault of the file's layout. */
  private static <T extends @Nullable Object> T reading(Supplier<T> work) {
    try {
      return work.get();
    } catch (SpindleException failure) {
      throw failure.code() == ErrorCode.BAD_DATA && failure.sqlState().isEmpty()
          ? failure.withSqlState(SqlState.BAD_COPY_FILE.code())
          : failure;
    }
  }
}
