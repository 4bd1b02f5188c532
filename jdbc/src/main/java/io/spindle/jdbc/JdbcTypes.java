package io.spindle.jdbc;

import io.spindle.engine.column.Column;
import io.spindle.engine.column.Type;
import io.spindle.engine.value.Interval;
import io.spindle.sql.embedded.Parameters;
import io.spindle.sql.type.SqlState;
import io.spindle.sql.type.SqlType;
import io.spindle.sql.type.SqlType.Kind;
import java.math.BigDecimal;
import java.sql.Date;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.OffsetDateTime;
import java.util.Arrays;
import java.util.Objects;

/** SQL's types as JDBC knows them. */
final class JdbcTypes {
  private static final int MOST_DIGITS = 38;
  private static final int FRACTION_DIGITS = 6;

  /**
   * @param size the most digits or characters of a value
   * @param values the class of what {@code getObject} gives
   */
  record Description(int code, int size, Class<?> values) {}

  private JdbcTypes() {}

  static Description of(Kind kind) {
    return switch (kind) {
      case UNKNOWN -> new Description(Types.JAVA_OBJECT, Integer.MAX_VALUE, Object.class);
      case BOOLEAN -> new Description(Types.BOOLEAN, 1, Boolean.class);
      case SMALLINT -> new Description(Types.SMALLINT, 5, Integer.class);
      case INTEGER -> new Description(Types.INTEGER, 10, Integer.class);
      case BIGINT -> new Description(Types.BIGINT, 19, Long.class);
      case NUMERIC -> new Description(Types.NUMERIC, MOST_DIGITS, BigDecimal.class);
      case REAL -> new Description(Types.REAL, 9, Float.class);
      case DOUBLE -> new Description(Types.DOUBLE, 17, Double.class);
      case TEXT, VARCHAR -> new Description(Types.VARCHAR, Integer.MAX_VALUE, String.class);
      case CHAR -> new Description(Types.CHAR, Integer.MAX_VALUE, String.class);
      case DATE -> new Description(Types.DATE, 10, Date.class);
      case TIME -> new Description(Types.TIME, 15, Time.class);
      case TIMESTAMP -> new Description(Types.TIMESTAMP, 26, Timestamp.class);
      case TIMESTAMPTZ -> new Description(Types.TIMESTAMP_WITH_TIMEZONE, 32, OffsetDateTime.class);
      case JSON, JSONB -> new Description(Types.OTHER, Integer.MAX_VALUE, String.class);
      case INTERVAL -> new Description(Types.OTHER, 49, Interval.class);
    };
  }

  static int precision(SqlType type) {
    boolean isDeclared =
        type.precision() != SqlType.OPEN && (type.kind().isText() || type.kind() == Kind.NUMERIC);
    return isDeclared ? type.precision() : of(type.kind()).size();
  }

  static int scale(SqlType type) {
    if (type.kind() == Kind.TIME
        || type.kind() == Kind.TIMESTAMP
        || type.kind() == Kind.TIMESTAMPTZ) {
      return type.precision() == SqlType.OPEN ? FRACTION_DIGITS : type.precision();
    }
    return Math.max(0, type.scale());
  }

  /** The type that one of {@link Types} stands for; unknown if it leaves the choice open. */
  static SqlType ofCode(int code) {
    return switch (code) {
      case Types.OTHER, Types.JAVA_OBJECT, Types.NULL -> SqlType.UNKNOWN;
      case Types.BIT -> SqlType.BOOLEAN;
      case Types.TINYINT -> SqlType.of(Kind.SMALLINT);
      case Types.DECIMAL -> SqlType.NUMERIC;
      case Types.FLOAT -> SqlType.DOUBLE;
      case Types.CHAR,
          Types.NCHAR,
          Types.NVARCHAR,
          Types.LONGVARCHAR,
          Types.LONGNVARCHAR,
          Types.CLOB ->
          SqlType.TEXT;
      default ->
          Arrays.stream(Kind.values())
              .filter(kind -> of(kind).code() == code)
              .findFirst()
              .map(SqlType::of)
              .orElseThrow(
                  () ->
                      SqlState.NOT_SUPPORTED.error("the JDBC type " + code + " is not supported"));
    };
  }

  /** The type of a script's column; unknown if its values have several. */
  static SqlType ofValues(Column column) {
    if (column.type() == Type.Simple.NUMBER) {
      return SqlType.UNKNOWN;
    }
    SqlType found = null;
    for (int row = 0;
        row < column.size() && (found == null || column.type() == Type.Simple.ANY);
        row++) {
      Object value = column.get(row);
      if (value != null) {
        SqlType type = value instanceof String ? SqlType.TEXT : Parameters.typeOf(value);
        if (found != null && !found.equals(type)) {
          return SqlType.UNKNOWN;
        }
        found = type;
      }
    }
    return column.type() instanceof Type.Decimal(int scale)
        ? new SqlType(Kind.NUMERIC, MOST_DIGITS, scale)
        : Objects.requireNonNullElse(found, SqlType.UNKNOWN);
  }
}
