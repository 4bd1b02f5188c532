package io.spindle.connectors.postgres;

import io.spindle.engine.database.Command;
import io.spindle.engine.database.Dialect;
import io.spindle.engine.database.RemoteColumn;
import io.spindle.engine.database.RemoteColumn.Kind;
import io.spindle.engine.database.TableName;
import io.spindle.engine.database.Target;
import io.spindle.engine.database.Wire;
import io.spindle.engine.plan.Source;
import io.spindle.engine.storage.table.Snapshot;
import java.sql.Connection;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Properties;
import java.util.logging.Logger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.core.BaseConnection;

/** PostgreSQL, through its own driver. */
public final class PostgresDialect implements Dialect {
  private static final Pattern ESTIMATE = Pattern.compile(" rows=(\\d{1,18})");

  /** Below this many rows, a good plan matters more than a quick transfer. */
  private static final int FEW_ROWS = 20_000;

  /** The driver logs a malformed URL, password and all, before it throws. */
  private static final List<Logger> LOGGERS =
      Stream.of("org.postgresql.Driver", "org.postgresql.util.PGPropertyUtil")
          .map(Logger::getLogger)
          .toList();

  @Override
  public boolean serves(String url) {
    return url.startsWith("jdbc:postgresql:");
  }

  @Override
  public void prepare(Properties properties) {
    LOGGERS.forEach(logger -> logger.setFilter(record -> record.getParameters() == null));
    properties.putIfAbsent("ApplicationName", "Spindle");
    // Or a statement's sixth run would spell arrays and points differently.
    properties.putIfAbsent("binaryTransfer", "false");
  }

  /** Datetimes then mean the same in parameters as they do in results. */
  @Override
  public void begin(Connection connection) throws SQLException {
    connection.unwrap(BaseConnection.class).execSQLUpdate("set time zone 'UTC'");
  }

  @Override
  public boolean failureEndsTransaction() {
    return true;
  }

  @Override
  public boolean blocksReaders() {
    return false;
  }

  @Override
  public void cancel(Connection connection) throws SQLException {
    connection.unwrap(PGConnection.class).cancelQuery();
  }

  @Override
  public RemoteColumn column(ResultSetMetaData result, int number) throws SQLException {
    RemoteColumn told = RemoteColumn.of(result, number);
    Kind kind =
        switch (told.typeName()) {
          case "bool" -> Kind.BOOLEAN;
          case "timestamptz" -> Kind.INSTANT;
          case "text", "varchar", "name" -> Kind.TEXT;
          case "bit", "money", "timetz", "oid", "char" -> Kind.OTHER;
          default -> told.kind() == Kind.TEXT ? Kind.OTHER : told.kind();
        };
    // A negative scale comes as eleven bits without a sign.
    boolean isNegative = kind == Kind.DECIMAL && told.size() > 0 && told.scale() > 1000;
    return new RemoteColumn(
        told.name(),
        kind,
        kind == Kind.BOOLEAN ? Types.BOOLEAN : told.jdbcType(),
        told.typeName(),
        told.size() == Integer.MAX_VALUE ? 0 : told.size(),
        isNegative ? told.scale() - 2048 : told.scale());
  }

  @Override
  public int typeOfSpeltValues() {
    return Types.OTHER;
  }

  @Override
  public boolean keepsScales() {
    return true;
  }

  /** Other characters might be missing from the database's encoding. */
  @Override
  public boolean findsEqualText(RemoteColumn column, String text) {
    return text.matches("[ -~]*");
  }

  @Override
  public OptionalLong estimateRows(Wire wire, Command query) throws SQLException {
    Matcher rows = ESTIMATE.matcher(String.valueOf(wire.value(query.inside("explain ", ""))));
    return rows.find() ? OptionalLong.of(Long.parseLong(rows.group(1))) : OptionalLong.empty();
  }

  @Override
  public List<String> primaryKey(Wire wire, TableName table) throws SQLException {
    String sql =
        """
        select attname from pg_constraint join pg_attribute on attrelid = conrelid
        where conrelid = ?::regclass and contype = 'p' and attnum = any(conkey)
        order by array_position(conkey, attnum)
        """;
    return wire.rows(new Command(sql, List.of(table.sql()))).stream()
        .map(row -> String.valueOf(row.getFirst()))
        .toList();
  }

  /** The parts also take over the role and the settings, such as the search path. */
  @Override
  public Optional<Snapshot> share(Wire wire) throws SQLException {
    String hasTemporaryTables =
        "select exists(select from pg_class where relnamespace = pg_my_temp_schema())";
    if (Objects.equals(wire.value(Command.of(hasTemporaryTables)), true)) {
      return Optional.empty();
    }
    List<List<@Nullable Object>> settings =
        wire.rows(
            Command.of(
                """
                select name, setting from pg_settings
                where source = 'session' and name not like 'transaction%'
                union all select 'role', current_setting('role')
                """));
    Object snapshot = wire.value(Command.of("select pg_export_snapshot()"));
    return Optional.of(
        part -> {
          part.execute("set transaction isolation level repeatable read");
          part.execute("set transaction snapshot '" + snapshot + "'");
          for (List<@Nullable Object> setting : settings) {
            part.execute(new Command("select set_config(?, ?, false)", setting));
          }
        });
  }

  @Override
  public Fetch read(Wire wire, Command query) throws SQLException {
    boolean hasText = query.values().stream().anyMatch(String.class::isInstance);
    boolean isPlain =
        query.hasEscapes()
            || !query.values().stream().allMatch(CopyQuery::takes)
            || (hasText
                && (!wire.connection().unwrap(BaseConnection.class).getStringVarcharFlag()
                    || estimateRows(wire, query).orElse(0) < FEW_ROWS));
    return isPlain ? wire.fetch(query, 0) : CopyQuery.start(wire, query);
  }

  @Override
  public long write(Wire wire, Target target, Iterator<Source.Data> rows) throws SQLException {
    return new BulkWrite(wire, target).write(rows);
  }
}
