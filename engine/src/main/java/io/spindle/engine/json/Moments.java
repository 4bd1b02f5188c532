package io.spindle.engine.json;

import io.spindle.engine.column.Lanes;
import io.spindle.engine.text.Digits;
import io.spindle.engine.text.FieldType;

/** Strings that are dates and times in ISO 8601's usual spelling, with seconds and with no zone. */
final class Moments {
  private static final int DATE_LENGTH = 10;
  private static final int TIME_LENGTH = 8;
  private static final int DATETIME_LENGTH = DATE_LENGTH + 1 + TIME_LENGTH;
  private static final int MOST_PLACES = 6;

  private Moments() {}

  /** The kind that all of a field's strings are; STRING if there is no other. */
  static FieldType commonKind(Field strings, byte[] bytes) {
    int length = strings.length(0) - 2;
    FieldType kind =
        length >= DATETIME_LENGTH
            ? FieldType.DATETIME
            : bytes[strings.start(0) + 3] == ':' ? FieldType.TIME : FieldType.DATE;
    for (int i = 0; i < strings.count; i++) {
      if (lane(kind, bytes, strings.start(i) + 1, strings.length(i) - 2) == Digits.ODD) {
        return FieldType.STRING;
      }
    }
    return kind;
  }

  /** The lane of a date, a time or a datetime, or {@link Digits#ODD} if the text is not one. */
  static long lane(FieldType kind, byte[] bytes, int start, int length) {
    if (kind == FieldType.DATE) {
      return length == DATE_LENGTH ? Digits.date(bytes, start) : Digits.ODD;
    }
    int whole = kind == FieldType.TIME ? TIME_LENGTH : DATETIME_LENGTH;
    long seconds =
        kind == FieldType.TIME
            ? Digits.time(bytes, start, whole)
            : Digits.dateTime(bytes, start, whole, true);
    if (seconds == Digits.ODD || length == whole) {
      return seconds;
    }
    int places = length - whole - 1;
    if (places < 1 || places > MOST_PLACES || bytes[start + whole] != '.') {
      return Digits.ODD;
    }
    long fraction = Digits.digits(bytes, start + whole + 1, places);
    return fraction == Digits.ODD
        ? Digits.ODD
        : seconds + fraction * Lanes.powerOfTen(MOST_PLACES - places);
  }
}
