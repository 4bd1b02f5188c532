package io.spindle.engine.value;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Values as text. */
public final class ValueText {
  private static final DateTimeFormatter SECONDS =
      DateTimeFormatter.ofPattern("HH:mm:ss", Locale.ROOT);
  private static final DateTimeFormatter MILLISECONDS =
      DateTimeFormatter.ofPattern("HH:mm:ss.SSS", Locale.ROOT);
  private static final DateTimeFormatter MICROSECONDS =
      DateTimeFormatter.ofPattern("HH:mm:ss.SSSSSS", Locale.ROOT);
  private static final DateTimeFormatter NANOSECONDS =
      DateTimeFormatter.ofPattern("HH:mm:ss.SSSSSSSSS", Locale.ROOT);
  private static final int LONGEST_SHOWN = 40;

  private ValueText() {}

  /** The text of a value that is neither a sequence nor a record. */
  public static String of(@Nullable Object value) {
    return switch (value) {
      case BigDecimal decimal -> decimal.toPlainString();
      case LocalTime time -> formatOf(time).format(time);
      case LocalDateTime moment -> moment.toLocalDate() + " " + of(moment.toLocalTime());
      case null, default -> String.valueOf(value);
    };
  }

  /** A value as a message or a plan shows it: short, with text in quotes. */
  public static String brief(@Nullable Object value) {
    return switch (value) {
      case String text when text.length() > LONGEST_SHOWN ->
          '"' + text.substring(0, LONGEST_SHOWN) + "…\"";
      case String text -> '"' + text + '"';
      case SequenceValue sequence -> "a sequence of " + sequence.size();
      case RecordValue _ -> "a record";
      case null, default -> of(value);
    };
  }

  /** A value with its kind, such as {@code the text "12"}. */
  public static String describe(@Nullable Object value) {
    String kind =
        switch (value) {
          case String _ -> "the text ";
          case Number _ -> "the number ";
          case LocalDate _, LocalDateTime _ -> "the date ";
          case LocalTime _ -> "the time ";
          case Interval _ -> "the interval ";
          case null, default -> "";
        };
    return kind + brief(value);
  }

  private static DateTimeFormatter formatOf(LocalTime time) {
    if (time.get(ChronoField.NANO_OF_SECOND) % 1000 != 0) {
      return NANOSECONDS;
    }
    int micros = time.get(ChronoField.MICRO_OF_SECOND);
    return micros == 0 ? SECONDS : micros % 1000 == 0 ? MILLISECONDS : MICROSECONDS;
  }
}
