package io.spindle.engine.database;

import io.spindle.engine.plan.Source;
import java.sql.Connection;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/**
 * What is particular to one kind of database. The defaults need only JDBC. Others are found by the
 * service loader, hold no state, and are given connections that are not in autocommit.
 */
public interface Dialect {
  /** Rows on their way from the database. */
  interface Fetch extends AutoCloseable {
    List<RemoteColumn> columns();

    /** The next rows, of about so many bytes, or null at the end. */
    Source.@Nullable Data next(long bytes) throws SQLException;

    /** Ends the statement. It throws if that took an interruption, which has to be rolled back. */
    @Override
    void close() throws SQLException;
  }

  /** Makes a new connection see the rows that another sees. */
  interface Snapshot {
    void enter(Wire part) throws SQLException;
  }

  boolean serves(String url);

  /** Adds to the properties of a connection that is about to be made. */
  default void prepare(Properties properties) {}

  /** Sets up a connection that has just been made, and is still in autocommit. */
  default void begin(Connection connection) throws SQLException {}

  /** Whether a statement that fails takes the whole transaction with it. */
  default boolean failureEndsTransaction() {
    return false;
  }

  /** Whether reading a table may have to wait for a transaction that has changed it. */
  default boolean blocksReaders() {
    return true;
  }

  /** Stops what another thread is waiting for. */
  default void cancel(Connection connection) throws SQLException {
    connection.abort(Runnable::run);
  }

  /** A column of a result, counted from 1. */
  default RemoteColumn column(ResultSetMetaData result, int number) throws SQLException {
    return RemoteColumn.of(result, number);
  }

  default List<RemoteColumn> columns(ResultSetMetaData result) throws SQLException {
    List<RemoteColumn> columns = new ArrayList<>();
    for (int number = 1; number <= result.getColumnCount(); number++) {
      columns.add(column(result, number));
    }
    return columns;
  }

  /** The JDBC type under which to bind the text of a value of another type. */
  default int typeOfSpeltValues() {
    return Types.VARCHAR;
  }

  /** Whether every value of a decimal column has the declared number of places. */
  default boolean keepsScales() {
    return false;
  }

  /** Whether the database finds at least the rows of this text column that equal the text here. */
  default boolean findsEqualText(RemoteColumn column, String text) {
    return column.jdbcType() == Types.VARCHAR && text.matches("[ -~]+");
  }

  /** How many rows the database expects a plain query to give. */
  default OptionalLong estimateRows(Wire wire, Command query) throws SQLException {
    return OptionalLong.empty();
  }

  /** The names of the columns of a table's primary key; none if it has no such key. */
  default List<String> primaryKey(Wire wire, TableName table) throws SQLException {
    return table.primaryKey(wire.connection());
  }

  /** What the parts of a read should see, or nothing if other connections could not see it. */
  default Optional<Snapshot> share(Wire wire) throws SQLException {
    return Optional.of(_ -> {});
  }

  /** Starts a plain query that may give many rows. */
  default Fetch read(Wire wire, Command query) throws SQLException {
    return wire.fetch(query, 0);
  }

  /** Writes rows that have the target's columns, and gives how many it has changed. */
  default long write(Wire wire, Target target, Iterator<Source.Data> rows) throws SQLException {
    return BatchWriter.write(wire, target, rows);
  }
}
