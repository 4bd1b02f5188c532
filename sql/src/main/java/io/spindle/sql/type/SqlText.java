package io.spindle.sql.type;

import io.spindle.engine.error.SpindleException;
import io.spindle.engine.value.ValueText;
import io.spindle.sql.type.SqlType.Kind;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.Locale;

/** Values as PostgreSQL writes and reads them. */
public final class SqlText {
  private SqlText() {}

  public static String of(Object value, SqlType type, ZoneId zone) {
    return switch (value) {
      case Boolean truth -> truth ? "t" : "f";
      case Double number -> NumberText.ofFloat(number, type.kind() == Kind.REAL);
      case BigDecimal decimal -> decimal.toPlainString();
      case String text when type.kind() == Kind.CHAR ->
          text + " ".repeat(Math.max(0, type.precision() - text.codePointCount(0, text.length())));
      case LocalDate date -> MomentText.ofDate(date);
      case LocalTime time -> MomentText.ofTime(time);
      case LocalDateTime moment ->
          MomentText.ofTimestamp(moment, type.kind() == Kind.TIMESTAMPTZ ? zone : null);
      default -> value.toString();
    };
  }

  /** The value that a column of this type holds for the text, which must be within its limits. */
  public static Object parse(String text, SqlType type, ZoneId zone) {
    Kind kind = type.kind();
    Object value =
        switch (kind) {
          case UNKNOWN, TEXT, VARCHAR, CHAR -> text;
          case JSON -> JsonValues.checked(text);
          case JSONB -> JsonValues.normalized(text);
          case BOOLEAN -> truth(text);
          case SMALLINT, INTEGER, BIGINT -> NumberText.integer(text, kind);
          case NUMERIC -> NumberText.decimal(text);
          case REAL, DOUBLE -> NumberText.floating(text, kind);
          case DATE, TIME, TIMESTAMP, TIMESTAMPTZ -> MomentParser.parse(text, kind, zone);
          case INTERVAL -> IntervalParser.parse(text, DateUnit.SECOND, DateUnit.SECOND);
        };
    return Limits.fit(value, type);
  }

  static SpindleException invalid(SqlState state, String text, Kind kind) {
    return state.error("invalid input syntax for type " + kind + ": " + ValueText.brief(text));
  }

  private static boolean truth(String text) {
    return switch (text.strip().toLowerCase(Locale.ROOT)) {
      case "t", "tr", "tru", "true", "y", "ye", "yes", "on", "1" -> true;
      case "f", "fa", "fal", "fals", "false", "n", "no", "of", "off", "0" -> false;
      default -> throw invalid(SqlState.BAD_TEXT, text, Kind.BOOLEAN);
    };
  }
}
