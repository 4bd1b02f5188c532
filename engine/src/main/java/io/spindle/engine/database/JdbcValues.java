package io.spindle.engine.database;

import io.spindle.engine.column.Chunks;
import io.spindle.engine.database.RemoteColumn.Kind;
import io.spindle.engine.error.ErrorCode;
import io.spindle.engine.error.SpindleException;
import io.spindle.engine.value.Blob;
import io.spindle.engine.value.ValueText;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.sql.Clob;
import java.sql.Date;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.List;
import java.util.Locale;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/** Passes values to and from one connection's driver. */
public final class JdbcValues {
  /** Drivers from before JDBC 4.2, and a few since, know only the old classes of time. */
  private boolean knowsJavaTime = true;

  /** The double that is written as this float is, so that 0.1 stays 0.1. */
  public static double shown(float real) {
    return Double.parseDouble(Float.toString(real));
  }

  /** The engine's value for any that a driver gives. What has none is text. */
  static @Nullable Object of(@Nullable Object value) throws SQLException {
    return switch (value) {
      case null -> null;
      case Long _, Double _, Boolean _, LocalDate _, LocalTime _, LocalDateTime _ -> value;
      case Integer _, Short _, Byte _ -> (Object) ((Number) value).longValue();
      case Float real -> shown(real);
      case BigInteger integer -> new BigDecimal(integer);
      case BigDecimal decimal -> decimal.scale() < 0 ? decimal.setScale(0) : decimal;
      case Date date -> date.toLocalDate();
      case Time time -> time.toLocalTime();
      case Timestamp moment -> moment.toLocalDateTime();
      case OffsetDateTime moment ->
          moment.equals(OffsetDateTime.MAX)
              ? LocalDateTime.MAX
              : moment.equals(OffsetDateTime.MIN)
                  ? LocalDateTime.MIN
                  : moment.withOffsetSameInstant(ZoneOffset.UTC).toLocalDateTime();
      case byte[] bytes -> new Blob(ByteBuffer.wrap(bytes));
      case java.sql.Blob blob -> of(blob.getBytes(1, Math.toIntExact(blob.length())));
      case Clob clob -> clob.getSubString(1, Math.toIntExact(clob.length()));
      default -> value.toString();
    };
  }

  /** The value in the current row, which is of the column's kind. */
  @Nullable Object get(ResultSet row, int number, RemoteColumn column) throws SQLException {
    Object value =
        switch (column.kind()) {
          case OTHER, PADDED -> row.getString(number);
          case DATE -> moment(row, number, LocalDate.class);
          case TIME -> moment(row, number, LocalTime.class);
          case TIMESTAMP -> moment(row, number, LocalDateTime.class);
          case INSTANT -> moment(row, number, OffsetDateTime.class);
          default -> row.getObject(number);
        };
    Object ours = of(value);
    return ours == null ? null : conformed(ours, column);
  }

  void bindAll(PreparedStatement statement, List<@Nullable Object> values) throws SQLException {
    for (int i = 0; i < values.size(); i++) {
      bind(statement, i + 1, values.get(i));
    }
  }

  void bind(PreparedStatement statement, int number, @Nullable Object value) throws SQLException {
    switch (value) {
      case null -> statement.setNull(number, Types.NULL);
      case Boolean truth -> statement.setBoolean(number, truth);
      // A function that takes an int is not found for a bigint.
      case Long integer when integer == integer.intValue() ->
          statement.setInt(number, integer.intValue());
      case Long integer -> statement.setLong(number, integer);
      case Float real -> statement.setFloat(number, real);
      case Double real -> statement.setDouble(number, real);
      case BigDecimal decimal -> statement.setBigDecimal(number, decimal);
      case Blob blob -> statement.setBytes(number, Fitting.bytesOf(blob));
      case byte[] bytes -> statement.setBytes(number, bytes);
      case LocalDate _, LocalTime _, LocalDateTime _, OffsetDateTime _ ->
          bindMoment(statement, number, value);
      case String text when !Chunks.hasLoneSurrogate(text) -> statement.setString(number, text);
      default ->
          throw new SpindleException(
              ErrorCode.TYPE_MISMATCH, "a database cannot be given " + ValueText.describe(value));
    }
  }

  /** Some databases let a column hold values of any type. */
  private static Object conformed(Object value, RemoteColumn column) {
    return switch (value) {
      case Boolean _ when column.kind() == Kind.BOOLEAN -> value;
      case Long _ when column.kind() == Kind.INTEGER -> value;
      case Double _ when column.kind() == Kind.FLOAT || column.kind() == Kind.REAL -> value;
      case BigDecimal _ when column.kind() == Kind.DECIMAL -> value;
      case Long integer when column.kind() == Kind.DECIMAL -> BigDecimal.valueOf(integer);
      case Double real when column.kind() == Kind.DECIMAL && Double.isFinite(real) ->
          BigDecimal.valueOf(real);
      default ->
          switch (column.kind()) {
            case TEXT, PADDED, OTHER -> Fitting.text(value);
            case DATE, TIME, TIMESTAMP, INSTANT, BYTES -> value;
            case BOOLEAN, INTEGER, REAL, FLOAT, DECIMAL ->
                throw column.unreadable(ValueText.brief(value));
          };
    };
  }

  private @Nullable Object moment(ResultSet row, int number, Class<?> type) throws SQLException {
    if (knowsJavaTime) {
      try {
        return row.getObject(number, type);
      } catch (SQLException | AbstractMethodError _) {
        knowsJavaTime = false;
      }
    }
    if (type == LocalDate.class || type == LocalTime.class) {
      return type == LocalDate.class ? row.getDate(number) : row.getTime(number);
    }
    // In UTC no hour is skipped or repeated.
    Timestamp moment = row.getTimestamp(number, utc());
    return moment == null ? null : LocalDateTime.ofInstant(moment.toInstant(), ZoneOffset.UTC);
  }

  private void bindMoment(PreparedStatement statement, int number, Object value)
      throws SQLException {
    if (knowsJavaTime) {
      try {
        statement.setObject(number, value);
        return;
      } catch (SQLException _) {
        knowsJavaTime = false;
      }
    }
    switch (value) {
      case LocalDate date -> statement.setDate(number, Date.valueOf(date));
      case LocalDateTime moment ->
          statement.setTimestamp(number, Timestamp.from(moment.toInstant(ZoneOffset.UTC)), utc());
      case OffsetDateTime moment ->
          statement.setTimestamp(number, Timestamp.from(moment.toInstant()), utc());
      default -> statement.setString(number, Fitting.text(value));
    }
  }

  private static Calendar utc() {
    return new GregorianCalendar(TimeZone.getTimeZone(ZoneOffset.UTC), Locale.ROOT);
  }
}
