package io.spindle.sql.file;

import io.spindle.engine.error.Origin;
import io.spindle.engine.file.FileOptions;
import io.spindle.engine.file.Formats;
import io.spindle.engine.file.TableFile;
import io.spindle.engine.plan.Source;
import io.spindle.sql.function.Environment;
import io.spindle.sql.syntax.FileOptionsParser;
import io.spindle.sql.syntax.Token;
import io.spindle.sql.syntax.Tokens;
import io.spindle.sql.type.Field;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;

/** The file of a COPY statement. */
public sealed interface CopiedFile permits CopiedText, CopiedFile.WithColumns {
  /** Reads the file's name and the options after it. */
  static CopiedFile parse(Tokens tokens, Environment environment) {
    if (tokens.sees("stdin") || tokens.sees("stdout") || tokens.sees("program")) {
      throw tokens.unsupported("COPY with " + tokens.peek().value().toUpperCase(Locale.ROOT));
    }
    Origin place = tokens.peek().origin();
    String name = tokens.string();
    return isText(name, tokens)
        ? new CopiedText(FileNames.resolve(name, environment), new CopyOptions(tokens), environment)
        : new WithColumns(name, FileOptionsParser.parse(tokens), place, environment);
  }

  /** Replaces the file by the rows, and counts them. The file is unchanged if that fails. */
  long write(List<Field> fields, Source.Segments rows);

  /** A file that names its own columns, such as one of Parquet. */
  record WithColumns(String name, FileOptions options, Origin place, Environment environment)
      implements CopiedFile {
    public FileTable open() {
      return FileTable.open(name, options, environment);
    }

    @Override
    public long write(List<Field> fields, Source.Segments rows) {
      AtomicLong count = new AtomicLong();
      TableFile.write(
          FileNames.resolve(name, environment),
          options,
          OutgoingRows.of(fields, rows).counting(count),
          environment.engine());
      return count.get();
    }
  }

  /** The option FORMAT decides, and without it the extension. */
  private static boolean isText(String name, Tokens tokens) {
    for (int ahead = 0; tokens.peek(ahead).kind() != Token.Kind.END; ahead++) {
      if (tokens.peek(ahead).is("format")) {
        String format = tokens.peek(ahead + 1).value();
        return Set.of("csv", "text").contains(format) || !Formats.hasOwnColumns(format);
      }
      if (tokens.peek(ahead).is(";")) {
        break;
      }
    }
    return !Formats.hasOwnColumns(Formats.extensionOf(name));
  }
}
