package io.spindle.sql.type;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * The type of a column or an expression.
 *
 * @param precision the digits of a numeric or of a second's fraction, or the length of a string
 * @param scale the decimal places that every value of a numeric has
 */
public record SqlType(Kind kind, int precision, int scale) {
  /** A precision or scale that is not fixed. */
  public static final int OPEN = -1;

  public static final SqlType UNKNOWN = of(Kind.UNKNOWN);
  public static final SqlType BOOLEAN = of(Kind.BOOLEAN);
  public static final SqlType INTEGER = of(Kind.INTEGER);
  public static final SqlType BIGINT = of(Kind.BIGINT);
  public static final SqlType NUMERIC = of(Kind.NUMERIC);
  public static final SqlType DOUBLE = of(Kind.DOUBLE);
  public static final SqlType TEXT = of(Kind.TEXT);
  public static final SqlType DATE = of(Kind.DATE);
  public static final SqlType TIME = of(Kind.TIME);
  public static final SqlType TIMESTAMP = of(Kind.TIMESTAMP);
  public static final SqlType TIMESTAMPTZ = of(Kind.TIMESTAMPTZ);
  public static final SqlType INTERVAL = of(Kind.INTERVAL);

  /** The kinds, with the names that PostgreSQL shows and knows them by. */
  public enum Kind {
    /** A null or a quoted literal, which takes its type from where it is used. */
    UNKNOWN("unknown"),
    BOOLEAN("boolean", "bool"),
    /** Integers of every size are held as {@code Long}. */
    SMALLINT("smallint", "int2"),
    INTEGER("integer", "int", "int4"),
    BIGINT("bigint", "int8"),
    NUMERIC("numeric", "dec", "decimal"),
    /** Held as the {@code Double} that equals the float. */
    REAL("real", "float4"),
    DOUBLE("double precision", "float", "double", "float8"),
    TEXT("text", "name"),
    VARCHAR("character varying", "varchar"),
    /** Held without its trailing spaces. */
    CHAR("character", "char", "bpchar"),
    DATE("date"),
    TIME("time without time zone", "time"),
    TIMESTAMP("timestamp without time zone", "timestamp"),
    /** Held as the {@code LocalDateTime} in UTC. */
    TIMESTAMPTZ("timestamp with time zone", "timestamptz"),
    INTERVAL("interval"),
    /** Held as the text that was written. */
    JSON("json"),
    /** Held as text in PostgreSQL's own spelling. */
    JSONB("jsonb");

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    private final List<String> names;

    Kind(String... names) {
      this.names = List.of(names);
    }

    public static Optional<Kind> named(String name) {
      return Arrays.stream(values()).filter(kind -> kind.names.contains(name)).findFirst();
    }

    /** The name in PostgreSQL's catalog, such as {@code int4}. */
    public String shortName() {
      return this == NUMERIC || this == TEXT ? names.getFirst() : names.getLast();
    }

    public boolean isInteger() {
      return this == SMALLINT || this == INTEGER || this == BIGINT;
    }

    public boolean isFloat() {
      return this == REAL || this == DOUBLE;
    }

    public boolean isNumber() {
      return isInteger() || isFloat() || this == NUMERIC;
    }

    public boolean isJson() {
      return this == JSON || this == JSONB;
    }

    public boolean isText() {
      return this == TEXT || this == VARCHAR || this == CHAR;
    }

    @Override
    public String toString() {
      return names.getFirst();
    }
  }

  public static SqlType of(Kind kind) {
    return new SqlType(kind, OPEN, OPEN);
  }

  @Override
  public String toString() {
    if (precision == OPEN) {
      return kind.toString();
    }
    String limits = "(" + precision + (kind == Kind.NUMERIC ? "," + scale : "") + ")";
    return kind.toString().replaceFirst("(?= with|$)", limits);
  }
}
