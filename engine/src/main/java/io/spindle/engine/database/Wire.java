package io.spindle.engine.database;

import io.spindle.engine.Engine;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/** Runs single statements on a JDBC connection, and knows nothing of transactions. */
public record Wire(Connection connection, Dialect dialect, JdbcValues values) {
  static Wire open(Address address, Engine engine) throws SQLException {
    Dialect dialect =
        ServiceLoader.load(Dialect.class, Dialect.class.getClassLoader()).stream()
            .map(ServiceLoader.Provider::get)
            .filter(known -> known.serves(address.url()))
            .findFirst()
            .orElse(_ -> true);
    Properties properties = address.properties();
    dialect.prepare(properties);
    Connection connection =
        Drivers.find(address, engine.settings().connectivity().driversFolder())
            .connect(address.url(), properties);
    if (connection == null) {
      throw new SQLException("the driver does not take this URL", "08001");
    }
    try {
      dialect.begin(connection);
      connection.setAutoCommit(false);
      return new Wire(connection, dialect, new JdbcValues());
    } catch (SQLException failure) {
      connection.close();
      throw failure;
    }
  }

  /** Runs a statement, and gives how many rows it has changed. */
  public long execute(Command command) throws SQLException {
    try (PreparedStatement statement = prepare(command)) {
      return statement.execute() ? 0 : Math.max(0, statement.getUpdateCount());
    }
  }

  public long execute(String sql) throws SQLException {
    return execute(Command.of(sql));
  }

  /** All the rows of a small result. */
  public List<List<@Nullable Object>> rows(Command query) throws SQLException {
    List<List<@Nullable Object>> rows = new ArrayList<>();
    try (PreparedStatement statement = prepare(query);
        ResultSet result = statement.executeQuery()) {
      List<RemoteColumn> columns = dialect.columns(result.getMetaData());
      while (result.next()) {
        List<@Nullable Object> row = new ArrayList<>();
        for (int i = 0; i < columns.size(); i++) {
          row.add(values.get(result, i + 1, columns.get(i)));
        }
        rows.add(row);
      }
    }
    return rows;
  }

  /** The first value of a query's first row. */
  public @Nullable Object value(Command query) throws SQLException {
    return rows(query).getFirst().getFirst();
  }

  /** The columns of a plain query, which is not run for its rows. */
  public List<RemoteColumn> describe(Command query) throws SQLException {
    try (Dialect.Fetch none = fetch(query.inside("select * from ", " t where 1=0"), 0)) {
      return none.columns();
    }
  }

  /** Starts a query whose rows come through JDBC: at most so many, or all for 0. */
  public Dialect.Fetch fetch(Command query, int mostRows) throws SQLException {
    PreparedStatement statement = prepare(query);
    try {
      statement.setMaxRows(mostRows);
      statement.setFetchSize(mostRows > 0 ? mostRows : ResultFetch.FIRST_FETCH);
      boolean hasRows = statement.execute();
      while (!hasRows && statement.getUpdateCount() >= 0) {
        hasRows = statement.getMoreResults();
      }
      if (!hasRows) {
        throw new SQLException("the statement gives no rows; run it with execute", "02000");
      }
      return new ResultFetch(this, statement.getResultSet(), statement);
    } catch (SQLException failure) {
      statement.close();
      throw failure;
    }
  }

  /** A name as the database quotes it. */
  public String quoted(String name) throws SQLException {
    return TableName.quoted(name, connection.getMetaData().getIdentifierQuoteString());
  }

  /** A statement with its values bound, which the caller closes. */
  public PreparedStatement prepare(Command command) throws SQLException {
    PreparedStatement statement = connection.prepareStatement(command.text());
    try {
      values.bindAll(statement, command.values());
      return statement;
    } catch (SQLException | RuntimeException failure) {
      statement.close();
      throw failure;
    }
  }

  /** Binds a value that {@link Fitting} has given. */
  void bind(PreparedStatement statement, int number, @Nullable Object value, RemoteColumn column)
      throws SQLException {
    if (column.kind() == RemoteColumn.Kind.OTHER) {
      statement.setObject(number, value, dialect.typeOfSpeltValues());
    } else if (value == null) {
      statement.setNull(number, column.jdbcType());
    } else {
      values.bind(statement, number, value);
    }
  }
}
