package io.spindle.engine.api;

import io.spindle.engine.Engine;
import io.spindle.engine.file.FileOptions;
import io.spindle.engine.file.TableFile;
import io.spindle.engine.file.TypedSource;
import io.spindle.engine.text.DiskFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * Where queries start: files, stored tables and lists of records.
 *
 * {@snippet :
 * try (Engine engine = new Engine(Settings.defaults())) {
 *   Tables tables = new Tables(engine, Path.of("data"));
 *   long severe = tables.file("accidents.csv").where(col("Severity").eq(4)).count();
 * }
 * }
 */
public final class Tables {
  private final Engine engine;
  private final Path folder;

  /** Queries will run on the engine, and relative file names start at the folder. */
  public Tables(Engine engine, Path folder) {
    this.engine = engine;
    this.folder = folder;
  }

  /**
   * The table in a file, which each run of a query opens anew. The extension gives the format, and
   * a name with {@code *} or {@code ?} stands for all the files that fit it.
   */
  public Rows file(String name) {
    return file(name, Map.of());
  }

  /** The same, with options such as {@code Map.of("dates", "dmy")}. */
  public Rows file(String name, Map<String, String> options) {
    DiskFile file = resolve(name);
    FileOptions given = new FileOptions(options);
    return new Rows(
        engine, run -> run.scan(List.of(file, given), () -> TableFile.open(file, given, engine)));
  }

  /** Replaces a file by the rows, and counts them. If that fails, the file stays as it was. */
  public long write(Rows rows, String name) {
    return write(rows, name, Map.of());
  }

  /** The same, with options such as {@code Map.of("separator", ";")}. */
  public long write(Rows rows, String name, Map<String, String> options) {
    return rows.writeTo(
        outgoing -> TableFile.write(resolve(name), new FileOptions(options), outgoing, engine));
  }

  /**
   * A copy of some records, with a column for each component. A component may be a boolean, a
   * number, a string, an enum, or a local date, time or date-time.
   */
  public <R extends Record> Rows of(Class<R> type, List<? extends R> records) {
    TypedSource source = new RecordType<>(type).source(records);
    return new Rows(engine, _ -> Relation.scanning(source));
  }

  private DiskFile resolve(String name) {
    return new DiskFile(name, folder.resolve(name));
  }
}
