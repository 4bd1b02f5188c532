package io.spindle.engine.database;

import io.spindle.engine.Engine;
import io.spindle.engine.database.Target.Action;
import io.spindle.engine.error.ErrorCode;
import io.spindle.engine.error.SpindleException;
import io.spindle.engine.file.TableRows;
import io.spindle.engine.plan.Source;
import io.spindle.engine.stream.Segmenting;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Gatherers;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A connection to another database, for one thread at a time. Nothing is committed until it is
 * asked for, and closing rolls back.
 */
public final class Database implements AutoCloseable {
  /** Something done with a connection that is free. */
  interface Work<T extends @Nullable Object> {
    T with(Wire wire) throws SQLException;
  }

  private interface Deed {
    void with(Transaction transaction) throws SQLException;
  }

  private final Address address;
  private final Engine engine;
  private final Wire wire;
  private final Calls calls;
  private final Transaction transaction;
  private @Nullable Reading reading;
  private int changesUnderWay;
  private boolean isClosed;

  public Database(Address address, Engine engine) {
    this.address = address;
    this.engine = engine;
    this.wire = Calls.make(address, () -> Wire.open(address, engine));
    this.calls = new Calls(address, wire);
    this.transaction = new Transaction(wire);
  }

  /** Starts a query that may give many rows. */
  public RemoteRows read(Command query) {
    return start(
        _ -> query.isPlainQuery() ? wire.dialect().read(wire, query) : wire.fetch(query, 0));
  }

  /** Starts a query that is expected to give few rows: at most so many, or all for 0. */
  public RemoteRows readFew(Command query, int mostRows) {
    return start(_ -> wire.fetch(query, mostRows));
  }

  /**
   * Starts a query in parts, each a range of one column on a connection of its own. Where the parts
   * might not add up to what this connection would read, it reads the whole.
   */
  public RemoteRows readInParts(Command query, String column, long count) {
    List<Command> parts =
        query.canBeSplit() && !transaction.isPrivate()
            ? step(false, _ -> Ranges.cut(wire, query, column, count))
            : List.of();
    Optional<Dialect.Snapshot> shared =
        parts.size() > 1 ? use(_ -> wire.dialect().share(wire)) : Optional.empty();
    return shared
        .map(snapshot -> Parts.open(parts, part -> readPart(part, snapshot)))
        .orElseGet(() -> read(query));
  }

  /** Runs one statement, and gives how many rows it has changed. */
  public long execute(Command command, boolean commits) {
    if (!commits || transaction.isActive()) {
      return change(commits, () -> use(_ -> wire.execute(command)));
    }
    // Some statements, such as VACUUM, run only outside a transaction.
    return use(
        _ -> {
          wire.connection().setAutoCommit(true);
          try {
            return wire.execute(command);
          } finally {
            if (!wire.connection().isClosed()) {
              wire.connection().setAutoCommit(false);
            }
          }
        });
  }

  /** Runs a query that changes rows, such as {@code insert … returning}, to its end. */
  public RemoteRows readChanged(Command query, boolean commits) {
    return change(
        commits,
        () -> {
          RemoteRows rows = readFew(query, 0);
          return new RemoteRows(rows.columns(), Segmenting.slices(rows.all(engine)));
        });
  }

  /**
   * Runs a statement for each list of values as part of a {@link #change}, and gives how many rows
   * it has changed.
   */
  public long executeAll(String sql, Stream<List<@Nullable Object>> values) {
    return values
        .map((List<@Nullable Object> each) -> Command.withLists(sql, each))
        .gather(Gatherers.windowFixed(BatchWriter.BATCH_ROWS))
        .mapToLong(batch -> use(_ -> Statements.run(wire, batch)))
        .sum();
  }

  /** Calls a procedure as part of a {@link #change}. */
  public Procedures.Results call(String sql, List<Procedures.Parameter> parameters) {
    return use(_ -> Procedures.call(wire, sql, parameters, engine));
  }

  /** Deletes all a table's rows as part of a {@link #change}, and gives their number. */
  public long empty(List<String> table) {
    return use(_ -> wire.execute("delete from " + TableName.find(table, wire.connection()).sql()));
  }

  /** The columns of a table. */
  public List<RemoteColumn> columns(List<String> table) {
    return step(
        false,
        _ ->
            wire.describe(
                Command.of("select * from " + TableName.find(table, wire.connection()).sql())));
  }

  /** The names of the columns of a table's primary key, if it has one. */
  public List<String> primaryKey(List<String> table) {
    return step(
        false, _ -> wire.dialect().primaryKey(wire, TableName.find(table, wire.connection())));
  }

  /**
   * Writes rows to the columns of their names as part of a {@link #change}, and gives how many of
   * the table's it has changed.
   *
   * @param key the columns by which rows are found, or none for the table's primary key
   */
  public long write(List<String> table, Action action, List<String> key, TableRows rows) {
    Target target = use(_ -> Target.find(wire, table, rows.names(), key, action));
    Iterator<Source.Data> segments =
        rows.stream(engine)
            .map(
                data -> {
                  // Making the rows may have opened a cursor on this very connection.
                  free();
                  target.requireKeys(data);
                  return data;
                })
            .iterator();
    return use(_ -> segments.hasNext() ? wire.dialect().write(wire, target, segments) : 0);
  }

  /** Does all of some work or none of it. Within other such work, it never commits. */
  public <T extends @Nullable Object> T change(boolean commits, Supplier<T> work) {
    Transaction.Step step = use(_ -> transaction.step(true));
    boolean isWell = false;
    changesUnderWay++;
    try {
      T result = work.get();
      if (commits && changesUnderWay == 1) {
        act(Transaction::commit);
      } else {
        act(_ -> step.keep());
        transaction.noteChanges();
      }
      isWell = true;
      return result;
    } finally {
      changesUnderWay--;
      if (!isWell && !isClosed) {
        cutOff("the change that opened it has failed");
        step.undo();
      }
    }
  }

  public void commit() {
    between(Transaction::commit);
  }

  public void rollback() {
    between(Transaction::rollback);
  }

  public void setSavepoint(String name) {
    between(_ -> transaction.setSavepoint(name));
  }

  public void rollbackTo(String name) {
    between(_ -> transaction.rollbackTo(name));
  }

  /** One of the levels of {@link Connection}. */
  public int isolation() {
    return use(_ -> wire.connection().getTransactionIsolation());
  }

  public void isolate(int level) {
    between(_ -> transaction.isolate(level));
  }

  /** It may be called again. */
  @Override
  public void close() {
    if (isClosed) {
      return;
    }
    isClosed = true;
    cutOff("its connection has been closed");
    calls.close();
    try (Connection connection = wire.connection()) {
      connection.rollback();
    } catch (SQLException _) {
      // The connection is lost, and the database rolls back by itself.
    }
  }

  @Override
  public String toString() {
    return "a connection to " + address;
  }

  boolean blocksReaders() {
    return wire.dialect().blocksReaders();
  }

  /** Does something that, if it fails, leaves the transaction as it was. */
  <T extends @Nullable Object> T step(boolean changes, Work<T> work) {
    Transaction.Step step = use(_ -> transaction.step(changes));
    try {
      T result = use(work);
      act(_ -> step.keep());
      return result;
    } catch (SpindleException failure) {
      step.undo();
      throw failure;
    }
  }

  /** Rows whose end is also the end of this connection. */
  RemoteRows lastRead(Function<Database, RemoteRows> read) {
    try {
      RemoteRows rows = read.apply(this);
      if (rows.segments() instanceof Parts) {
        close();
        return rows;
      }
      return new RemoteRows(rows.columns(), Source.Segments.of(rows.segments(), this::close));
    } catch (RuntimeException | Error failure) {
      close();
      throw failure;
    }
  }

  private RemoteRows readPart(Command query, Dialect.Snapshot snapshot) {
    return new Database(address, engine)
        .lastRead(
            part -> {
              part.act(_ -> snapshot.enter(part.wire));
              return part.read(query);
            });
  }

  private RemoteRows start(Work<Dialect.Fetch> opening) {
    Transaction.Step step = use(_ -> transaction.step(false));
    try {
      Dialect.Fetch fetch = use(opening);
      Reading started = new Reading(fetch, step, calls, engine);
      reading = started;
      return new RemoteRows(fetch.columns(), started);
    } catch (SpindleException failure) {
      step.undo();
      throw failure;
    }
  }

  private void between(Deed deed) {
    if (changesUnderWay > 0) {
      throw new SpindleException(
          ErrorCode.BAD_ARGUMENT, "the transaction cannot be changed in the middle of a write");
    }
    act(deed);
  }

  private void act(Deed deed) {
    boolean _ =
        use(
            _ -> {
              deed.with(transaction);
              return true;
            });
  }

  private <T extends @Nullable Object> T use(Work<T> work) {
    free();
    return calls.make(() -> work.with(wire));
  }

  private void free() {
    if (isClosed) {
      throw new SpindleException(ErrorCode.BAD_ARGUMENT, "the connection is closed");
    }
    if (reading != null) {
      reading.putAside();
      reading = null;
    }
  }

  private void cutOff(String reason) {
    if (reading != null) {
      reading.cutOff(
          new SpindleException(ErrorCode.BAD_ARGUMENT, "the cursor cannot be read: " + reason));
      reading = null;
    }
  }
}
