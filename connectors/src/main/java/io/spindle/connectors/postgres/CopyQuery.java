package io.spindle.connectors.postgres;

import io.spindle.engine.database.Command;
import io.spindle.engine.database.Dialect;
import io.spindle.engine.database.RemoteColumn;
import io.spindle.engine.database.RemoteColumn.Kind;
import io.spindle.engine.database.Wire;
import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;

/**
 * Turns a query into a COPY, which has no parameters. Text is bound to a setting that the query
 * reads, so it never becomes SQL. Other values are constants of our own spelling, which the planner
 * can see.
 */
final class CopyQuery {
  private CopyQuery() {}

  static boolean takes(@Nullable Object value) {
    return value == null || value instanceof String || typeOf(value) != null;
  }

  static Dialect.Fetch start(Wire wire, Command query) throws SQLException {
    Command whole = Command.of(withoutParameters(wire, query));
    List<RemoteColumn> columns;
    try (PreparedStatement described = wire.prepare(whole)) {
      columns = wire.dialect().columns(described.getMetaData());
    }
    if (columns.stream().anyMatch(column -> column.kind() == Kind.OTHER)) {
      StringJoiner values = new StringJoiner(",", "select ", " from ");
      StringJoiner names = new StringJoiner(",", " t(", ")");
      for (int i = 0; i < columns.size(); i++) {
        // Unlike a cast, format gives just what the type's own output does.
        String value =
            columns.get(i).kind() == Kind.OTHER
                ? "case when num_nulls(c#) = 0 then format('%s', c#) end"
                : "c#";
        values.add(value.replace("#", String.valueOf(i)));
        names.add("c" + i);
      }
      whole = whole.inside(values.toString(), names.toString());
    }
    PGConnection connection = wire.connection().unwrap(PGConnection.class);
    String copy = whole.inside("copy ", " to stdout (format binary)").text();
    return new CopyReader(connection, connection.getCopyAPI().copyOut(copy), columns);
  }

  private static String withoutParameters(Wire wire, Command query) throws SQLException {
    List<String> pieces = query.pieces();
    StringBuilder sql = new StringBuilder(pieces.getFirst());
    List<@Nullable Object> texts = new ArrayList<>();
    StringJoiner settings = new StringJoiner(" || ", "select length(", ")");
    for (int i = 0; i < query.values().size(); i++) {
      Object value = query.values().get(i);
      if (value instanceof String) {
        String name = "'spindle.value" + texts.size() + "'";
        texts.add(value);
        settings.add("set_config(" + name + ", ?, true)");
        sql.append("(current_setting(").append(name).append(")::varchar)");
      } else {
        sql.append(
            value == null ? "(null)" : "('" + TextRows.text(value) + "'::" + typeOf(value) + ")");
      }
      sql.append(pieces.get(i + 1));
    }
    if (!texts.isEmpty()) {
      wire.execute(new Command(settings.toString(), texts));
    }
    return sql.toString();
  }

  /** The type that binding the value would give it. */
  private static @Nullable String typeOf(Object value) {
    return switch (value) {
      case Boolean _ -> "bool";
      case Long integer -> integer == integer.intValue() ? "int4" : "int8";
      case Double _ -> "float8";
      case BigDecimal _ -> "numeric";
      case LocalDate _ -> "date";
      case LocalTime _ -> "time";
      case LocalDateTime _ -> "timestamp";
      case OffsetDateTime _ -> "timestamptz";
      default -> null;
    };
  }
}
