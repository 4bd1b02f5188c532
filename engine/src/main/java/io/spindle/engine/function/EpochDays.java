package io.spindle.engine.function;

import io.spindle.engine.error.ErrorCode;
import io.spindle.engine.error.SpindleException;
import java.time.LocalDate;

/**
 * Gregorian calendar arithmetic on days since 1970, with no object per call. Months, quarters and
 * years are also numbered from 1970, which makes their differences plain subtractions.
 */
public final class EpochDays {
  private static final long FIRST_DAY = LocalDate.MIN.toEpochDay();
  private static final long LAST_DAY = LocalDate.MAX.toEpochDay();
  private static final int EPOCH_YEAR = 1970;

  // An era is the 400 years after which the calendar repeats. Its years start in March here, so
  // that a leap day is always the last day of one.
  private static final int DAYS_PER_ERA = 146_097;
  private static final int MONTHS_PER_ERA = 4_800;
  private static final int DAYS_BEFORE_EPOCH = 719_468;
  private static final int MONTHS_BEFORE_EPOCH = EPOCH_YEAR * 12 - 2;

  private EpochDays() {}

  /** The date with these parts. A month or day out of range rolls over into its neighbours. */
  public static long of(long year, long month, long day) {
    return plusDays(plusMonths(plusYears(0, year - EPOCH_YEAR), month - 1), day - 1);
  }

  public static long year(long date) {
    return EPOCH_YEAR + Math.floorDiv(monthNumber(date), 12);
  }

  public static long month(long date) {
    return Math.floorMod(monthNumber(date), 12) + 1L;
  }

  /** The year and month as the integer yyyymm. */
  public static long yearAndMonth(long date) {
    return year(date) * 100 + month(date);
  }

  public static long dayOfMonth(long date) {
    return date - startOfMonth(date) + 1;
  }

  /** Sunday is 1 and Saturday is 7. */
  public static long dayOfWeek(long date) {
    return Math.floorMod(date + 4, 7) + 1L;
  }

  /** The Sunday on or before the date. */
  public static long startOfWeek(long date) {
    return checked(date - dayOfWeek(date) + 1);
  }

  public static long endOfWeek(long date) {
    return checked(date - dayOfWeek(date) + 7);
  }

  public static long startOfMonth(long date) {
    return startOfPeriod(date, 1, 0);
  }

  public static long endOfMonth(long date) {
    return startOfPeriod(date, 1, 1) - 1;
  }

  public static long startOfQuarter(long date) {
    return startOfPeriod(date, 3, 0);
  }

  public static long endOfQuarter(long date) {
    return startOfPeriod(date, 3, 1) - 1;
  }

  public static long startOfYear(long date) {
    return startOfPeriod(date, 12, 0);
  }

  public static long endOfYear(long date) {
    return startOfPeriod(date, 12, 1) - 1;
  }

  public static long daysBetween(long from, long to) {
    return to - from;
  }

  /** Whole spans of seven days. */
  public static long weeksBetween(long from, long to) {
    return (to - from) / 7;
  }

  /** Counts the calendar's boundaries, as do those of quarters and years. */
  public static long monthsBetween(long from, long to) {
    return monthNumber(to) - monthNumber(from);
  }

  public static long quartersBetween(long from, long to) {
    return Math.floorDiv(monthNumber(to), 3) - Math.floorDiv(monthNumber(from), 3);
  }

  public static long yearsBetween(long from, long to) {
    return year(to) - year(from);
  }

  public static long plusDays(long date, long days) {
    return checked(date + bounded(days));
  }

  /** Keeps the day of the month, or takes the last day of a month that is too short for it. */
  public static long plusMonths(long date, long months) {
    long from = monthNumber(date);
    long to = from + bounded(months);
    return checked(Math.min(firstDayOf(to) + date - firstDayOf(from), firstDayOf(to + 1) - 1));
  }

  public static long plusQuarters(long date, long quarters) {
    return plusMonths(date, bounded(quarters) * 3);
  }

  public static long plusYears(long date, long years) {
    return plusMonths(date, bounded(years) * 12);
  }

  /** Like {@link #plusMonths}, but the last day of a month always moves to a last day. */
  public static long plusMonthsKeepingEnd(long date, long months) {
    long moved = plusMonths(date, months);
    return date == endOfMonth(date) ? endOfMonth(moved) : moved;
  }

  public static long plusQuartersKeepingEnd(long date, long quarters) {
    return plusMonthsKeepingEnd(date, bounded(quarters) * 3);
  }

  public static long plusYearsKeepingEnd(long date, long years) {
    return plusMonthsKeepingEnd(date, bounded(years) * 12);
  }

  /** The months from January 1970 to the date's month. */
  public static long monthNumber(long date) {
    long days = date + DAYS_BEFORE_EPOCH;
    long era = eraOf(days, DAYS_PER_ERA);
    int dayOfEra = (int) (days - era * DAYS_PER_ERA);
    // No month starts as much as five days from where it would if all were equally long.
    int guess = (int) ((dayOfEra + 5L) * MONTHS_PER_ERA / DAYS_PER_ERA);
    int monthOfEra = guess + ((dayOfEra - MonthStarts.DAYS[guess]) >> 31);
    return era * MONTHS_PER_ERA + monthOfEra - MONTHS_BEFORE_EPOCH;
  }

  private static long firstDayOf(long monthNumber) {
    long months = monthNumber + MONTHS_BEFORE_EPOCH;
    long era = eraOf(months, MONTHS_PER_ERA);
    return era * DAYS_PER_ERA
        + MonthStarts.DAYS[(int) (months - era * MONTHS_PER_ERA)]
        - DAYS_BEFORE_EPOCH;
  }

  /** Nearly all dates are after the year 0, where a plain division will do. */
  private static long eraOf(long count, int perEra) {
    return count >= 0 ? count / perEra : Math.floorDiv(count, perEra);
  }

  /** The day of its era on which each month starts, and then the era's length. */
  private static final class MonthStarts {
    static final int[] DAYS = new int[MONTHS_PER_ERA + 1];

    static {
      for (int month = 0; month < DAYS.length; month++) {
        int year = month / 12;
        DAYS[month] =
            year * 365 + year / 4 - year / 100 + year / 400 + (153 * (month % 12) + 2) / 5;
      }
    }
  }

  private static long startOfPeriod(long date, int months, int periodsLater) {
    return firstDayOf((Math.floorDiv(monthNumber(date), months) + periodsLater) * months);
  }

  /** Cuts a count to one that still leaves the calendar, but cannot overflow on the way. */
  private static long bounded(long count) {
    return Math.clamp(count, 4 * FIRST_DAY, 4 * LAST_DAY);
  }

  private static long checked(long date) {
    if (date < FIRST_DAY || date > LAST_DAY) {
      throw new SpindleException(
          ErrorCode.OUT_OF_RANGE,
          "the date would be " + (date < 0 ? "before " + LocalDate.MIN : "after " + LocalDate.MAX));
    }
    return date;
  }
}
