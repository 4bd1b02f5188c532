package io.spindle.engine.database;

import io.spindle.engine.Engine;
import io.spindle.engine.database.Target.Action;
import io.spindle.engine.file.Spool;
import io.spindle.engine.file.TableRows;
import java.util.List;
import java.util.function.Function;

/**
 * A write to a table of a named source, as SQL and Java ask for it.
 *
 * @param key for an upsert, the columns by which rows are found; none for the primary key
 */
public record WriteBack(String source, List<String> table, Mode mode, List<String> key) {
  public enum Mode {
    INSERT,
    /** A row takes the place of any that has its key. */
    UPSERT,
    /** The rows take the place of all that the table has. */
    REPLACE
  }

  /** Connects, does some writing and commits. If any of that fails, the table stays as it was. */
  public <T> T inTransaction(Engine engine, Function<Database, T> writing) {
    try (Database database = new Database(new Sources(engine).address(source), engine)) {
      return database.change(true, () -> writing.apply(database));
    }
  }

  /** Gives the number of rows written. */
  public long write(Database database, TableRows rows, Engine engine) {
    if (!database.blocksReaders()) {
      return send(database, rows);
    }
    // The rows may come from this very table, through a connection that would wait for ours.
    try (Spool all = Spool.of(rows, _ -> {}, engine)) {
      return send(database, new TableRows(rows.names(), rows.types(), all.segments()));
    }
  }

  private long send(Database database, TableRows rows) {
    if (mode == Mode.REPLACE) {
      database.empty(table);
    }
    return database.write(table, mode == Mode.UPSERT ? Action.UPSERT : Action.INSERT, key, rows);
  }
}
