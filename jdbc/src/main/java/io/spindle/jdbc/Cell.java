package io.spindle.jdbc;

import io.spindle.engine.value.JsonWriter;
import io.spindle.engine.value.RecordValue;
import io.spindle.engine.value.SequenceValue;
import io.spindle.engine.value.ValueText;
import io.spindle.sql.embedded.Parameters;
import io.spindle.sql.type.SqlState;
import io.spindle.sql.type.SqlText;
import io.spindle.sql.type.SqlType;
import io.spindle.sql.type.SqlType.Kind;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.Date;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Calendar;
import org.jspecify.annotations.Nullable;

/**
 * A value that is not null, and the forms in which an application can ask for it. A script's value
 * need not have its column's type, which only its first rows gave.
 *
 * @param zone the session's
 */
record Cell(Object value, SqlType type, ZoneId zone) {
  /** What {@code getObject} gives. */
  Object natural() {
    return switch (value) {
      case Long number when JdbcTypes.of(type.kind()).values() == Integer.class ->
          (Object) number.intValue();
      case Double number when type.kind() == Kind.REAL -> (Object) number.floatValue();
      case String _ -> text();
      case LocalDate _ -> date(null);
      case LocalTime _ -> time(null);
      case LocalDateTime moment -> isInstant() ? moment.atOffset(ZoneOffset.UTC) : timestamp(null);
      default -> value;
    };
  }

  String text() {
    if (value instanceof String text && type.kind() != Kind.CHAR) {
      return text;
    } else if (value instanceof SequenceValue || value instanceof RecordValue) {
      return JsonWriter.text(value, ValueText::of);
    } else if (value instanceof Boolean) {
      return value.toString();
    }
    SqlType own = Parameters.typeOf(value);
    boolean isTyped = type.kind() == Kind.CHAR || type.kind() == Kind.REAL || isInstant();
    return isTyped || own.kind() != Kind.UNKNOWN
        ? SqlText.of(value, isTyped ? type : own, zone)
        : ValueText.of(value);
  }

  boolean truth() {
    return value instanceof Boolean truth
        ? truth
        : value instanceof Number number
            ? number.doubleValue() != 0
            : (Boolean) parsed(SqlType.BOOLEAN);
  }

  /** The whole part, which must lie between {@code -most - 1} and {@code most}. */
  long integer(long most) {
    BigDecimal whole = decimal().setScale(0, RoundingMode.DOWN);
    if (whole.compareTo(BigDecimal.valueOf(most)) > 0
        || whole.compareTo(BigDecimal.valueOf(-most - 1)) < 0) {
      throw SqlState.NUMBER_OUT_OF_RANGE.error(text() + " is out of range for the type asked for");
    }
    return whole.longValue();
  }

  double real() {
    return value instanceof Number number
        ? number.doubleValue()
        : value instanceof Boolean truth ? (truth ? 1 : 0) : (Double) parsed(SqlType.DOUBLE);
  }

  BigDecimal decimal() {
    return switch (value) {
      case BigDecimal decimal -> decimal;
      case Long number -> BigDecimal.valueOf(number);
      case Double number when Double.isFinite(number) -> new BigDecimal(text());
      case Boolean truth -> truth ? BigDecimal.ONE : BigDecimal.ZERO;
      default -> (BigDecimal) parsed(SqlType.NUMERIC);
    };
  }

  Date date(@Nullable Calendar calendar) {
    LocalDate day = local(JavaValues.zoneOf(calendar)).toLocalDate();
    return calendar == null
        ? Date.valueOf(day)
        : new Date(day.atStartOfDay(JavaValues.zoneOf(calendar)).toInstant().toEpochMilli());
  }

  Time time(@Nullable Calendar calendar) {
    ZoneId wanted = JavaValues.zoneOf(calendar);
    return new Time(
        localTime(wanted).atDate(LocalDate.EPOCH).atZone(wanted).toInstant().toEpochMilli());
  }

  Timestamp timestamp(@Nullable Calendar calendar) {
    return calendar == null && !isInstant()
        ? Timestamp.valueOf(local(zone))
        : Timestamp.from(instant(JavaValues.zoneOf(calendar)));
  }

  /** The engine's value of another type. */
  Object as(SqlType wanted) {
    return switch (wanted.kind()) {
      case UNKNOWN, TEXT, VARCHAR, CHAR -> text();
      case BOOLEAN -> truth();
      case SMALLINT -> integer(Short.MAX_VALUE);
      case INTEGER -> integer(Integer.MAX_VALUE);
      case BIGINT -> integer(Long.MAX_VALUE);
      case NUMERIC -> decimal();
      case REAL -> (double) (float) real();
      case DOUBLE -> real();
      case DATE -> local(zone).toLocalDate();
      case TIME -> localTime(zone);
      case TIMESTAMP -> local(zone);
      case TIMESTAMPTZ -> LocalDateTime.ofInstant(instant(zone), ZoneOffset.UTC);
      case INTERVAL, JSON, JSONB -> parsed(wanted);
    };
  }

  <T> T as(Class<T> wanted) {
    Object converted =
        switch (wanted.getName()) {
          case "java.lang.String" -> text();
          case "java.lang.Boolean" -> truth();
          case "java.lang.Byte" -> (byte) integer(Byte.MAX_VALUE);
          case "java.lang.Short" -> (short) integer(Short.MAX_VALUE);
          case "java.lang.Integer" -> (int) integer(Integer.MAX_VALUE);
          case "java.lang.Long" -> integer(Long.MAX_VALUE);
          case "java.lang.Float" -> (float) real();
          case "java.lang.Double" -> real();
          case "java.math.BigDecimal" -> decimal();
          case "java.math.BigInteger" -> decimal().toBigInteger();
          case "java.sql.Date" -> date(null);
          case "java.sql.Time" -> time(null);
          case "java.sql.Timestamp", "java.util.Date" -> timestamp(null);
          case "java.time.LocalDate" -> local(zone).toLocalDate();
          case "java.time.LocalTime" -> localTime(zone);
          case "java.time.LocalDateTime" -> local(zone);
          case "java.time.Instant" -> instant(zone);
          case "java.time.OffsetDateTime" -> instant(zone).atOffset(ZoneOffset.UTC);
          case "java.time.ZonedDateTime" -> instant(zone).atZone(zone);
          default -> natural();
        };
    if (!wanted.isInstance(converted)) {
      throw SqlState.CANNOT_CAST.error(
          ValueText.describe(value) + " cannot be a " + wanted.getName());
    }
    return wanted.cast(converted);
  }

  private boolean isInstant() {
    return type.kind() == Kind.TIMESTAMPTZ;
  }

  private Object parsed(SqlType wanted) {
    return SqlText.parse(text(), wanted, zone);
  }

  private LocalDateTime local(ZoneId shownIn) {
    return switch (value) {
      case LocalDateTime _ when isInstant() -> LocalDateTime.ofInstant(instant(shownIn), shownIn);
      case LocalDateTime moment -> moment;
      case LocalDate day -> day.atStartOfDay();
      default -> (LocalDateTime) parsed(SqlType.TIMESTAMP);
    };
  }

  private LocalTime localTime(ZoneId shownIn) {
    return value instanceof LocalTime time
        ? time
        : value instanceof LocalDateTime
            ? local(shownIn).toLocalTime()
            : (LocalTime) parsed(SqlType.TIME);
  }

  private Instant instant(ZoneId meantIn) {
    if (value instanceof String text) {
      return ((LocalDateTime) SqlText.parse(text, SqlType.TIMESTAMPTZ, meantIn))
          .toInstant(ZoneOffset.UTC);
    }
    return isInstant()
        ? ((LocalDateTime) value).toInstant(ZoneOffset.UTC)
        : local(meantIn).atZone(meantIn).toInstant();
  }
}
