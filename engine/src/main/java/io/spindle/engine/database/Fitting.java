package io.spindle.engine.database;

import io.spindle.engine.column.Chunks;
import io.spindle.engine.column.Lanes;
import io.spindle.engine.error.ErrorCode;
import io.spindle.engine.error.SpindleException;
import io.spindle.engine.value.Blob;
import io.spindle.engine.value.JsonWriter;
import io.spindle.engine.value.RecordValue;
import io.spindle.engine.value.SequenceValue;
import io.spindle.engine.value.ValueText;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.sql.Types;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.HexFormat;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Gives a value the type of the column that it goes to, if it would read back the same. */
public final class Fitting {
  /** The digits of a float that mean something; those beyond are the noise of arithmetic. */
  private static final MathContext FLOAT_DIGITS = new MathContext(15);

  private static final int NANOSECOND_PLACES = 9;

  private Fitting() {}

  /**
   * The value as the column's kind has it: a Float for a real, an OffsetDateTime for an instant,
   * and an array for bytes.
   */
  public static Object fit(Object value, RemoteColumn column) {
    Object fitted = fitOrNull(value, column);
    if (fitted == null) {
      throw misfit(value, column);
    }
    return fitted;
  }

  public static SpindleException misfit(Object value, RemoteColumn column) {
    String type =
        column.typeName()
            + switch (column.kind()) {
              case DECIMAL ->
                  column.size() > 0 ? "(" + column.size() + "," + column.scale() + ")" : "";
              case TEXT, PADDED -> column.size() > 0 ? "(" + column.size() + ")" : "";
              default -> "";
            };
    return new SpindleException(
        ErrorCode.TYPE_MISMATCH,
        "the column %s of type %s cannot hold %s unchanged; round, cut or convert it first"
            .formatted(
                column.name(),
                type,
                value instanceof LocalDateTime || value instanceof LocalTime
                    ? text(value)
                    : ValueText.describe(value)));
  }

  static @Nullable Object fitOrNull(Object value, RemoteColumn column) {
    try {
      return switch (column.kind()) {
        case BOOLEAN -> value instanceof Boolean ? value : null;
        case INTEGER -> integer(decimal(value), column);
        case REAL -> real(value);
        case FLOAT -> floating(value);
        case DECIMAL -> numeric(value, column);
        case TEXT, PADDED, OTHER -> string(value, column);
        case DATE -> value instanceof LocalDate ? value : date(moment(value));
        case TIME -> time(value instanceof String text ? LocalTime.parse(text) : value, column);
        case TIMESTAMP -> timestamp(moment(value), column);
        case INSTANT -> timestamp(moment(value), column) == null ? null : instant(moment(value));
        case BYTES -> bytes(value);
      };
    } catch (ArithmeticException | IllegalArgumentException | DateTimeException _) {
      return null;
    }
  }

  /** A value as text, with every digit of its seconds. Sequences and records are JSON. */
  public static String text(Object value) {
    return switch (value) {
      case LocalTime time -> DateTimeFormatter.ISO_LOCAL_TIME.format(time);
      case LocalDateTime moment -> moment.toLocalDate() + " " + text(moment.toLocalTime());
      case Blob blob -> text(bytesOf(blob));
      case byte[] bytes -> "\\x" + HexFormat.of().formatHex(bytes);
      case SequenceValue _, RecordValue _ -> JsonWriter.text(value, Fitting::text);
      default -> ValueText.of(value);
    };
  }

  static byte[] bytesOf(Blob blob) {
    byte[] bytes = new byte[blob.bytes().remaining()];
    blob.bytes().duplicate().get(bytes);
    return bytes;
  }

  /** The last and first datetimes stand for the infinities. */
  static OffsetDateTime instant(LocalDateTime moment) {
    return moment.equals(LocalDateTime.MAX)
        ? OffsetDateTime.MAX
        : moment.equals(LocalDateTime.MIN) ? OffsetDateTime.MIN : moment.atOffset(ZoneOffset.UTC);
  }

  /** A float is the decimal that it shows. */
  private static BigDecimal decimal(Object value) {
    return switch (value) {
      case Long integer -> BigDecimal.valueOf(integer);
      case BigDecimal decimal -> decimal;
      case Double number -> {
        BigDecimal shown = BigDecimal.valueOf(number).stripTrailingZeros();
        yield shown.scale() < 0 ? shown.setScale(0) : shown;
      }
      case String text when text.matches("-?(0|[1-9]\\d{0,999})(\\.\\d{1,999})?") ->
          new BigDecimal(text);
      default -> throw new IllegalArgumentException();
    };
  }

  private static @Nullable Long integer(BigDecimal number, RemoteColumn column) {
    long whole = number.longValueExact();
    return BigInteger.valueOf(whole).bitLength() <= column.size() ? whole : null;
  }

  private static @Nullable Double floating(Object value) {
    if (value instanceof Double number) {
      return number;
    }
    BigDecimal exact = decimal(value);
    double near = exact.doubleValue();
    return BigDecimal.valueOf(near).compareTo(exact) == 0
            || new BigDecimal(near).compareTo(exact) == 0
        ? near
        : null;
  }

  private static @Nullable Float real(Object value) {
    Double number = floating(value);
    if (number == null) {
      return null;
    }
    float near = number.floatValue();
    return number.equals((double) near) || number.equals(JdbcValues.shown(near)) ? near : null;
  }

  private static @Nullable BigDecimal numeric(Object value, RemoteColumn column) {
    BigDecimal number = decimal(value);
    if (column.scale() == RemoteColumn.ANY_SCALE) {
      return number;
    }
    if (value instanceof Double && number.scale() > column.scale()) {
      number = number.round(FLOAT_DIGITS);
    }
    BigDecimal scaled = number.setScale(column.scale(), RoundingMode.UNNECESSARY);
    return scaled.precision() <= column.size() ? scaled : null;
  }

  private static @Nullable String string(Object value, RemoteColumn column) {
    String text =
        column.jdbcType() == Types.ARRAY && value instanceof SequenceValue members
            ? array(members)
            : text(value);
    boolean isTooLong =
        column.kind() != RemoteColumn.Kind.OTHER
            && column.size() > 0
            && text.length() > column.size()
            && text.codePointCount(0, text.length()) > column.size();
    return isTooLong || Chunks.hasLoneSurrogate(text) ? null : text;
  }

  private static String array(SequenceValue members) {
    StringJoiner text = new StringJoiner(",", "{", "}");
    for (int i = 0; i < members.size(); i++) {
      Object member = members.get(i);
      text.add(
          switch (member) {
            case null -> "NULL";
            case SequenceValue inner -> array(inner);
            default -> '"' + text(member).replace("\\", "\\\\").replace("\"", "\\\"") + '"';
          });
    }
    return text.toString();
  }

  private static LocalDateTime moment(Object value) {
    return switch (value) {
      case LocalDateTime moment -> moment;
      case LocalDate date -> date.equals(LocalDate.MAX) ? LocalDateTime.MAX : date.atStartOfDay();
      case String text ->
          LocalDateTime.parse(text.contains(":") ? text.replace(' ', 'T') : text + "T00:00");
      default -> throw new IllegalArgumentException();
    };
  }

  private static @Nullable LocalDate date(LocalDateTime moment) {
    return moment.toLocalTime().equals(LocalTime.MIDNIGHT) || moment.equals(LocalDateTime.MAX)
        ? moment.toLocalDate()
        : null;
  }

  private static @Nullable Object time(Object value, RemoteColumn column) {
    return value instanceof LocalTime time && (time.equals(LocalTime.MAX) || holds(time, column))
        ? time
        : null;
  }

  private static @Nullable LocalDateTime timestamp(LocalDateTime moment, RemoteColumn column) {
    return moment.equals(LocalDateTime.MAX) || holds(moment.toLocalTime(), column) ? moment : null;
  }

  private static boolean holds(LocalTime time, RemoteColumn column) {
    int dropped = Math.max(0, NANOSECOND_PLACES - column.scale());
    return time.toNanoOfDay() % Lanes.powerOfTen(dropped) == 0;
  }

  private static byte @Nullable [] bytes(Object value) {
    return switch (value) {
      case Blob blob -> bytesOf(blob);
      case String text when text.startsWith("\\x") ->
          HexFormat.of().parseHex(text, 2, text.length());
      default -> null;
    };
  }
}
