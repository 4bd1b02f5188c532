package io.spindle.engine.api;

import io.spindle.engine.Engine;
import io.spindle.engine.file.FileOptions;
import io.spindle.engine.file.TableFile;
import io.spindle.engine.file.TypedSource;
import io.spindle.engine.text.DiskFile;
import java.nio.file.Path;
import java.util.List;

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
   * The table in a file, which each run of a query opens anew. A {@code .csv} file is separated by
   * commas and a {@code .tsv} or {@code .txt} file by tabs; these are UTF-8, with a header. A
   * {@code .ctx} or {@code .btx} file is a stored table.
   */
  public Rows file(String name) {
    DiskFile file = new DiskFile(name, folder.resolve(name));
    return new Rows(
        engine, run -> run.scan(file, () -> TableFile.open(file, FileOptions.NONE, engine)));
  }

  /**
   * A copy of some records, with a column for each component. A component may be a boolean, a
   * number, a string, an enum, or a local date, time or date-time.
   */
  public <R extends Record> Rows of(Class<R> type, List<? extends R> records) {
    TypedSource source = new RecordType<>(type).source(records);
    return new Rows(engine, _ -> Relation.scanning(source));
  }
}
