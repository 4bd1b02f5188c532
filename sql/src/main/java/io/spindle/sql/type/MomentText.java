package io.spindle.sql.type;

import io.spindle.engine.value.Interval;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** Writes dates and times in the ISO style. */
public final class MomentText {
  private MomentText() {}

  /** Such as +05:30, or -08 for whole hours. */
  public static String ofOffset(ZoneOffset offset) {
    String id = offset.getTotalSeconds() == 0 ? "+00" : offset.getId();
    return id.endsWith(":00") ? id.substring(0, 3) : id;
  }

  static String ofDate(LocalDate date) {
    return day(date) + era(date);
  }

  /** A time from a file may be finer than SQL's own, and is shown in full. */
  static String ofTime(LocalTime time) {
    long nanos = time.toNanoOfDay();
    return nanos % 1000 == 0 ? Interval.clock(nanos / 1000) : time.toString();
  }

  /** With a zone, the moment is in UTC and is shown as it is there. */
  static String ofTimestamp(LocalDateTime moment, @Nullable ZoneId zone) {
    ZoneOffset offset = zone == null ? ZoneOffset.UTC : TimeZones.offsetAt(moment, zone);
    LocalDateTime local = moment.plusSeconds(offset.getTotalSeconds());
    return day(local.toLocalDate())
        + " "
        + ofTime(local.toLocalTime())
        + (zone == null ? "" : ofOffset(offset))
        + era(local.toLocalDate());
  }

  private static String day(LocalDate date) {
    String iso = date.toString();
    String year = Integer.toString(date.getYear() > 0 ? date.getYear() : 1 - date.getYear());
    return "0".repeat(Math.max(0, 4 - year.length()))
        + year
        + iso.substring(iso.length() - "-MM-DD".length());
  }

  private static String era(LocalDate date) {
    return date.getYear() > 0 ? "" : " BC";
  }
}
