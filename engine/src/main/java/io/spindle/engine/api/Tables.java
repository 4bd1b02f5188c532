package io.spindle.engine.api;

import io.spindle.engine.Engine;
import io.spindle.engine.database.Command;
import io.spindle.engine.database.RemoteTable;
import io.spindle.engine.database.TableName;
import io.spindle.engine.database.WriteBack;
import io.spindle.engine.file.FileOptions;
import io.spindle.engine.file.TableFile;
import io.spindle.engine.file.TypedSource;
import io.spindle.engine.text.DiskFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Where queries start: files, stored tables, other databases and lists of records.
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

  /** A table of a source that the config file names, such as {@code public.orders}. */
  public Rows database(String source, String table) {
    return database(source, table, Map.of());
  }

  /** The same, with options such as {@code Map.of("split", "id")}. */
  public Rows database(String source, String table, Map<String, String> options) {
    List<String> name = TableName.parse(table);
    FileOptions given = new FileOptions(options);
    return remote(
        List.of(source, name, given), () -> RemoteTable.ofTable(source, name, given, engine));
  }

  /** The rows of a query that a named source runs, with a value for each {@code ?}. */
  public Rows query(String source, String sql, @Nullable Object... values) {
    List<@Nullable Object> given = new ArrayList<>();
    for (Object value : values) {
      given.add(JavaValues.toEngine(value));
    }
    Command query = new Command(sql, given);
    return remote(
        List.of(source, query), () -> RemoteTable.ofQuery(source, query, FileOptions.NONE, engine));
  }

  /**
   * Adds rows to the columns of their names in a table of a named source, and counts them. If that
   * fails, the table stays as it was.
   */
  public long insert(Rows rows, String source, String table) {
    return writeBack(
        rows, new WriteBack(source, TableName.parse(table), WriteBack.Mode.INSERT, List.of()));
  }

  /** The same, but a row replaces any with its key, which by default is the primary key. */
  public long upsert(Rows rows, String source, String table, String... key) {
    return writeBack(
        rows, new WriteBack(source, TableName.parse(table), WriteBack.Mode.UPSERT, List.of(key)));
  }

  /** The same, but the rows replace all that the table has. */
  public long replace(Rows rows, String source, String table) {
    return writeBack(
        rows, new WriteBack(source, TableName.parse(table), WriteBack.Mode.REPLACE, List.of()));
  }

  /**
   * A copy of some records, with a column for each component. A component may be a boolean, a
   * number, a string, an enum, or a local date, time or date-time.
   */
  public <R extends Record> Rows of(Class<R> type, List<? extends R> records) {
    TypedSource source = new RecordType<>(type).source(records);
    return new Rows(engine, _ -> Relation.scanning(source));
  }

  private Rows remote(Object identity, Supplier<RemoteTable> table) {
    return new Rows(engine, run -> run.scan(identity, () -> new TableFile(table.get())));
  }

  private long writeBack(Rows rows, WriteBack target) {
    return rows.writeTo(
        outgoing ->
            target.inTransaction(engine, database -> target.write(database, outgoing, engine)));
  }

  private DiskFile resolve(String name) {
    return new DiskFile(name, folder.resolve(name));
  }
}
