package io.spindle.engine.file;

import io.spindle.engine.Engine;
import io.spindle.engine.error.ErrorCode;
import io.spindle.engine.error.SpindleException;
import io.spindle.engine.plan.Source;
import io.spindle.engine.text.DiskFile;
import io.spindle.engine.text.FieldType;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** The door through which SPL, SQL, Java and the command line read and write a table in a file. */
public final class TableFile {
  private static final int MOST_NOTES = 3;
  private static final String NAME_COLUMN = "filename";

  private final TableReader reader;
  private final Set<Integer> textColumns = new TreeSet<>();

  public TableFile(TableReader reader) {
    this.reader = reader;
  }

  /** Finds the names of the columns, but not yet their types. */
  public static TableFile open(DiskFile file, FileOptions options, Engine engine) {
    List<DiskFile> files = FilePattern.expand(file);
    FileFormat format = Formats.of(files.getFirst().name(), options);
    for (DiskFile other : files) {
      if (!Formats.of(other.name(), options).extensions().equals(format.extensions())) {
        throw new SpindleException(
            ErrorCode.BAD_ARGUMENT,
            "%s fits files of two formats, %s and %s"
                .formatted(file.name(), files.getFirst().name(), other.name()));
      }
    }
    options.requireAmong(
        with(format.readOptions(), Formats.OPTION, NAME_COLUMN), "reading " + file.name());
    String nameColumn =
        options
            .text(NAME_COLUMN)
            .filter(name -> !name.equals("false"))
            .map(name -> name.equals("true") ? NAME_COLUMN : name)
            .orElse(null);
    return new TableFile(format.openAll(files, nameColumn, options, engine));
  }

  /** Replaces the file by the rows. If that fails, the file stays as it was. */
  public static void write(DiskFile file, FileOptions options, TableRows rows, Engine engine) {
    FileFormat format = Formats.of(file.name(), options);
    options.requireAmong(with(format.writeOptions(), Formats.OPTION), "writing " + file.name());
    format.write(file, options, rows, engine);
  }

  /** Fails if there are none, since only SPL has a value for that. */
  public List<String> columnNames() {
    if (source().columnNames().isEmpty()) {
      throw new SpindleException(
          ErrorCode.BAD_DATA, source().describe() + " is empty, so it has no columns");
    }
    return reader.source().columnNames();
  }

  /** See {@link TableReader#source}. */
  public Source source() {
    return reader.source();
  }

  /** See {@link TableReader#typed}. */
  public TypedSource typed(List<Integer> columns) {
    List<String> _ = columnNames();
    TypedSource typed = reader.typed(columns);
    columns.stream()
        .filter(column -> typed.types().get(column).kind() == FieldType.STRING)
        .forEach(textColumns::add);
    return typed;
  }

  /** A type error, with the values that made text of columns which look like something else. */
  public SpindleException explain(SpindleException failure) {
    return textColumns.stream()
        .map(reader::whyText)
        .flatMap(Optional::stream)
        .limit(MOST_NOTES)
        .reduce(failure, SpindleException::withNote, (_, last) -> last);
  }

  private static Set<String> with(Set<String> options, String... more) {
    Set<String> all = new HashSet<>(options);
    all.addAll(List.of(more));
    return all;
  }
}
