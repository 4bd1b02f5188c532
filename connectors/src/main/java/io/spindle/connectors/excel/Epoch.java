package io.spindle.connectors.excel;

import java.time.LocalDate;
import java.time.LocalTime;
import org.jspecify.annotations.Nullable;

/** How a workbook counts days. Its clock has milliseconds. */
enum Epoch {
  /** Day 1 is the first of 1900, and day 60 a leap day that never was. */
  FROM_1900(LocalDate.of(1899, 12, 30), 1900),
  FROM_1904(LocalDate.of(1904, 1, 1), 1904);

  private static final long DAY_MILLIS = 86_400_000;
  private static final int MILLI_NANOS = 1_000_000;
  private static final int FALSE_LEAP_DAY = 60;
  private static final int LAST_YEAR = 9999;
  private static final long LAST_DAY = LocalDate.of(LAST_YEAR, 12, 31).toEpochDay();

  private final long zero;
  private final int firstYear;

  Epoch(LocalDate zero, int firstYear) {
    this.zero = zero.toEpochDay();
    this.firstYear = firstYear;
  }

  /** The date or time, with any part that its format hides. Null if the number is none. */
  @Nullable Object read(double serial, Shown shown) {
    long millis = Math.round(serial * DAY_MILLIS);
    long day = millis / DAY_MILLIS;
    if (serial < 0 || zero + day > LAST_DAY) {
      return null;
    }
    LocalTime time = LocalTime.ofNanoOfDay(millis % DAY_MILLIS * MILLI_NANOS);
    if (day == 0 && (shown == Shown.TIME || this == FROM_1900)) {
      return shown == Shown.DATE ? null : time;
    }
    if (this == FROM_1900 && day == FALSE_LEAP_DAY) {
      return null;
    }
    LocalDate date =
        LocalDate.ofEpochDay(zero + day + (this == FROM_1900 && day < FALSE_LEAP_DAY ? 1 : 0));
    return shown == Shown.DATE && millis % DAY_MILLIS == 0 ? date : date.atTime(time);
  }

  boolean holds(LocalDate date) {
    return date.getYear() >= firstYear && date.getYear() <= LAST_YEAR;
  }

  static boolean holds(LocalTime time) {
    return time.toNanoOfDay() % MILLI_NANOS == 0;
  }

  long serial(LocalDate date) {
    long day = date.toEpochDay() - zero;
    return this == FROM_1900 && day <= FALSE_LEAP_DAY ? day - 1 : day;
  }

  static double serial(long day, LocalTime time) {
    long millis = day * DAY_MILLIS + time.toNanoOfDay() / MILLI_NANOS;
    return (double) millis / DAY_MILLIS;
  }
}
