package io.spindle.sql.file;

import io.spindle.engine.column.Lanes;
import io.spindle.engine.column.Type;
import io.spindle.engine.text.ExactField;
import io.spindle.sql.type.Field;
import io.spindle.sql.type.SqlText;
import io.spindle.sql.type.SqlType;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.function.Function;

/** Tells the text reader which values of each SQL type it can take without SQL's own parser. */
final class CopiedFields {
  private static final LocalDate FIRST_DAY = LocalDate.of(1, 1, 1);

  /** The reader's plain spelling of a time goes no further than milliseconds. */
  private static final int PLAIN_FRACTION_DIGITS = 3;

  private CopiedFields() {}

  static ExactField of(Field field, ZoneId zone) {
    SqlType type = field.type();
    String name = field.name();
    Function<String, Object> parser = text -> SqlText.parse(text, type, zone);
    boolean isOpen = type.precision() == SqlType.OPEN;
    boolean rounds = !isOpen && type.precision() < PLAIN_FRACTION_DIGITS;
    ExactField parsed = new ExactField.Value(name, parser, Type.Simple.ANY, 0, 0);
    return switch (type.kind()) {
      case TEXT, VARCHAR, CHAR, UNKNOWN ->
          new ExactField.Text(
              name,
              parser,
              isOpen ? Integer.MAX_VALUE : type.precision(),
              type.kind() == SqlType.Kind.CHAR);
      case SMALLINT -> upTo(Short.MAX_VALUE, Type.Simple.INTEGER, parsed);
      case INTEGER -> upTo(Integer.MAX_VALUE, Type.Simple.INTEGER, parsed);
      case BIGINT -> upTo(Long.MAX_VALUE, Type.Simple.INTEGER, parsed);
      case DOUBLE -> upTo(Long.MAX_VALUE, Type.Simple.FLOAT, parsed);
      case NUMERIC ->
          isOpen || type.scale() < 0 || type.scale() > Lanes.MAX_SCALE
              ? parsed
              : upTo(
                  Lanes.powerOfTen(Math.min(type.precision(), Lanes.MAX_SCALE)) - 1,
                  new Type.Decimal(type.scale()),
                  parsed);
      case DATE -> from(FIRST_DAY, Type.Simple.DATE, parsed);
      case TIME -> rounds ? parsed : from(LocalTime.MIN, Type.Simple.TIME, parsed);
      case TIMESTAMP ->
          rounds ? parsed : from(FIRST_DAY.atStartOfDay(), Type.Simple.DATETIME, parsed);
      case BOOLEAN -> from(false, Type.Simple.BOOLEAN, parsed);
      case REAL, TIMESTAMPTZ, INTERVAL, JSON, JSONB -> parsed;
    };
  }

  private static ExactField upTo(long magnitude, Type lanes, ExactField field) {
    return new ExactField.Value(field.name(), field.parser(), lanes, -magnitude, magnitude);
  }

  private static ExactField from(Object first, Type lanes, ExactField field) {
    return new ExactField.Value(
        field.name(), field.parser(), lanes, lanes.encode(first), Long.MAX_VALUE);
  }
}
