package io.spindle.sql.file;

import io.spindle.engine.error.ErrorCode;
import io.spindle.engine.error.SpindleException;
import io.spindle.engine.file.TableRows;
import io.spindle.engine.plan.Source;
import io.spindle.engine.text.Decoding;
import io.spindle.engine.text.DiskFile;
import io.spindle.engine.text.ExactField;
import io.spindle.engine.text.ExactText;
import io.spindle.engine.text.Speller;
import io.spindle.engine.text.TextFormat;
import io.spindle.engine.text.TextOutput;
import io.spindle.engine.text.TextWriter;
import io.spindle.engine.work.Workers;
import io.spindle.sql.function.Environment;
import io.spindle.sql.type.Field;
import io.spindle.sql.type.SqlState;
import io.spindle.sql.type.SqlText;
import io.spindle.sql.type.SqlType;
import java.io.IOException;
import java.io.Writer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The file of a COPY statement that is text as PostgreSQL lays it out. */
public final class CopiedText implements CopiedFile {
  private final DiskFile file;
  private final TextFormat format;
  private final Charset charset;
  private final Environment environment;

  CopiedText(DiskFile file, CopyOptions options, Environment environment) {
    this.file = file;
    this.format = options.format();
    this.charset = options.charset();
    this.environment = environment;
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
    return bytes -> CopiedText.<Source.@Nullable Data>reading(() -> rows.next(bytes));
  }

  @Override
  public long write(List<Field> fields, Source.Segments rows) {
    AtomicLong count = new AtomicLong();
    TableRows counted = OutgoingRows.of(fields, rows).counting(count);
    try {
      file.replace(TextOutput.bytesOf(file, charset, out -> write(fields, counted, out)));
    } catch (SpindleException failure) {
      throw failure.getCause() instanceof CharacterCodingException
          ? SqlState.UNTRANSLATABLE.error(
              "the rows have a character that cannot be written in " + charset)
          : failure;
    }
    return count.get();
  }

  private void write(List<Field> fields, TableRows rows, Writer out) throws IOException {
    TextWriter writer = new TextWriter(out, format, "\n", false);
    if (format.has(TextFormat.Option.HEADER)) {
      writer.startLine();
      for (Field field : fields) {
        writer.field(field.name(), true);
      }
    }
    List<Speller> spellers = fields.stream().map(field -> spellerOf(field.type())).toList();
    for (Iterator<Source.Data> parts = rows.stream(environment.engine()).iterator();
        parts.hasNext(); ) {
      writer.lines(parts.next(), spellers, workers());
    }
    writer.endLine();
  }

  private Speller spellerOf(SqlType type) {
    return new Speller(
        value -> SqlText.of(value, type, environment.zone()),
        switch (type.kind()) {
          case REAL, CHAR, TIMESTAMPTZ -> Speller.Style.NONE;
          default -> Speller.Style.SQL;
        });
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
