package io.spindle.engine.database;

import io.spindle.engine.error.ErrorCode;
import io.spindle.engine.error.SpindleException;
import io.spindle.engine.error.Suggestions;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.List;
import java.util.Locale;

/**
 * A column of a table or a result in another database.
 *
 * @param jdbcType one of {@link Types}
 * @param size the most digits or characters, or the bits of an integer without its sign; 0 if any
 * @param scale the places of a decimal or of a second, or {@link #ANY_SCALE}
 */
public record RemoteColumn(
    String name, Kind kind, int jdbcType, String typeName, int size, int scale) {
  public static final int ANY_SCALE = Integer.MAX_VALUE;

  /** What the values are here. */
  public enum Kind {
    BOOLEAN,
    INTEGER,
    /** A float of four bytes, which is read as the decimal that it shows. */
    REAL,
    FLOAT,
    DECIMAL,
    TEXT,
    /** Text filled up with blanks. */
    PADDED,
    DATE,
    TIME,
    TIMESTAMP,
    /** A timestamp with a zone, which is a datetime in UTC. */
    INSTANT,
    BYTES,
    /** Any other type, which travels as the text that the database gives it. */
    OTHER
  }

  /** A column as its driver describes it, counted from 1. */
  public static RemoteColumn of(ResultSetMetaData result, int number) throws SQLException {
    int type = result.getColumnType(number);
    int size = Math.max(0, result.getPrecision(number));
    int scale = result.getScale(number);
    Kind kind = kindOf(type, size);
    if (kind == Kind.INTEGER) {
      int bits =
          switch (type) {
            case Types.TINYINT -> Byte.SIZE;
            case Types.SMALLINT -> Short.SIZE;
            case Types.INTEGER -> Integer.SIZE;
            default -> Long.SIZE;
          };
      size = result.isSigned(number) ? bits - 1 : bits;
      scale = 0;
      if (size == Long.SIZE) {
        kind = Kind.DECIMAL;
        size = Long.toUnsignedString(-1).length();
      }
    }
    return new RemoteColumn(
        result.getColumnLabel(number),
        kind,
        type,
        result.getColumnTypeName(number),
        size,
        scale < 0 || (kind == Kind.DECIMAL && size == 0) ? ANY_SCALE : scale);
  }

  /** The position of the column with this name, or else of the one that differs only in case. */
  public static int find(String name, List<RemoteColumn> columns, String table) {
    return position(name, columns.stream().map(RemoteColumn::name).toList(), table);
  }

  /** The same, among names. */
  public static int position(String name, List<String> names, String table) {
    List<String> similar = names.stream().filter(name::equalsIgnoreCase).toList();
    int found = names.indexOf(similar.size() == 1 ? similar.getFirst() : name);
    if (found < 0) {
      throw Suggestions.unknown("column in " + table + " called", name, names);
    }
    return found;
  }

  private static Kind kindOf(int type, int size) {
    return switch (type) {
      case Types.BOOLEAN -> Kind.BOOLEAN;
      case Types.BIT -> size > 1 ? Kind.OTHER : Kind.BOOLEAN;
      case Types.TINYINT, Types.SMALLINT, Types.INTEGER, Types.BIGINT -> Kind.INTEGER;
      case Types.REAL -> Kind.REAL;
      case Types.FLOAT, Types.DOUBLE -> Kind.FLOAT;
      case Types.NUMERIC, Types.DECIMAL -> Kind.DECIMAL;
      case Types.CHAR, Types.NCHAR -> Kind.PADDED;
      case Types.VARCHAR,
          Types.NVARCHAR,
          Types.LONGVARCHAR,
          Types.LONGNVARCHAR,
          Types.CLOB,
          Types.NCLOB ->
          Kind.TEXT;
      case Types.DATE -> Kind.DATE;
      case Types.TIME -> Kind.TIME;
      case Types.TIMESTAMP -> Kind.TIMESTAMP;
      case Types.TIMESTAMP_WITH_TIMEZONE -> Kind.INSTANT;
      case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB -> Kind.BYTES;
      default -> Kind.OTHER;
    };
  }

  /** The failure to read a value, such as a numeric's NaN, for which the engine has none. */
  public SpindleException unreadable(String value) {
    return new SpindleException(
        ErrorCode.BAD_DATA,
        "the column %s holds %s, which is no %s here; cast the column to text or to a float"
            .formatted(name, value, kind.toString().toLowerCase(Locale.ROOT)));
  }
}
