package io.spindle.engine.text;

import static io.spindle.engine.column.Lanes.NULL;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.spindle.engine.column.Chunks;
import io.spindle.engine.column.Column;
import io.spindle.engine.column.LaneStatistics;
import io.spindle.engine.column.TextChunk;
import io.spindle.engine.column.Type;
import io.spindle.engine.error.ErrorCode;
import io.spindle.engine.error.SpindleException;
import io.spindle.engine.value.ValueText;
import java.time.LocalDate;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** One column's values as fields. Each way here is a shortcut to what {@link #spelt} gives. */
final class ColumnText {
  private static final int MOST_REMEMBERED = 1 << 17;
  private static final long MICROS_PER_SECOND = 1_000_000;
  private static final long SECONDS_PER_DAY = 86_400;
  private static final long LAST_PLAIN_DAY = LocalDate.of(9999, 12, 31).toEpochDay();
  private static final long FIRST_PLAIN_DAY = LocalDate.of(1, 1, 1).toEpochDay();

  /** Adds a row's field. The lane is 0 if the column has none. */
  private interface Adder {
    void add(int row, long lane, LineBuffer out);
  }

  private final Column column;
  private final Speller speller;
  private final FieldQuoter quoter;
  private final byte[] nullText;
  private final Adder adder;

  ColumnText(Column column, Speller speller, FieldQuoter quoter) {
    this.column = column;
    this.speller = speller;
    this.quoter = quoter;
    this.nullText = quoter.nullText().getBytes(UTF_8);
    this.adder = column.type().hasLanes() ? ofLanes(column.type()) : ofRows();
  }

  /** Fills the lanes that {@link #add} takes. */
  void read(int from, int count, long[] lanes) {
    if (column.type().hasLanes()) {
      column.read(from, count, lanes, 0);
    }
  }

  void add(int row, long lane, LineBuffer out) {
    if (lane == NULL) {
      out.add(nullText);
    } else {
      adder.add(row, lane, out);
    }
  }

  private byte[] spelt(@Nullable Object value) {
    if (value == null) {
      return nullText;
    }
    String text = quoter.quoted(speller.text().apply(value), value instanceof String);
    if (Chunks.hasLoneSurrogate(text)) {
      throw new SpindleException(
          ErrorCode.BAD_DATA, ValueText.brief(text) + " has half of a surrogate pair");
    }
    return text.getBytes(UTF_8);
  }

  private Adder ofRows() {
    if (column.type() != Type.Simple.TEXT || speller.style() == Speller.Style.NONE) {
      return (row, _, out) -> out.add(spelt(column.get(row)));
    }
    return (row, _, out) -> {
      int number = column.chunkAt(row);
      TextChunk chunk = (TextChunk) column.chunk(number);
      int index = row - column.start(number);
      int start = chunk.start(index);
      int end = chunk.end(index);
      if (start == end || !quoter.addIfSimple(chunk.utf8(), start, end, out)) {
        out.add(spelt(chunk.get(index)));
      }
    };
  }

  private Adder ofLanes(Type type) {
    LaneStatistics range = column.statistics();
    Speller.Style style = speller.style();
    byte point = (byte) speller.point();
    boolean isPlain = style != Speller.Style.NONE && quoter.leavesNumbers(speller.point());
    return switch (type) {
      case Type.Simple _ when isPlain && type == Type.Simple.INTEGER ->
          (_, lane, out) -> out.addInteger(lane);
      case Type.Decimal(int scale) when isPlain && scale == 0 ->
          (_, lane, out) -> out.addInteger(lane);
      case Type.Decimal(int scale) when isPlain ->
          (_, lane, out) -> out.addScaled(lane, scale, point);
      case Type.ScaledFloat floats when isPlain -> scaledFloats(floats, style, point);
      case Type.Simple _ when isPlain && type == Type.Simple.DATETIME && !range.isEmpty() ->
          moments(range);
      default -> {
        LongFunction<byte[]> text =
            remembering(range.min(), range.max(), lane -> spelt(type.decode(lane)));
        yield (_, lane, out) -> out.add(text.apply(lane));
      }
    };
  }

  private Adder scaledFloats(Type.ScaledFloat type, Speller.Style style, byte point) {
    int scale = Math.max(1, type.scale());
    long factor = type.scale() == 0 ? 10 : 1;
    return (_, lane, out) -> {
      if (style.hasNoExponent(type.toFloat(lane))) {
        out.addScaled(lane * factor, scale, point);
        out.dropTrailingZeros(point, style.wholeFloatsHavePoint());
      } else {
        out.add(spelt(type.decode(lane)));
      }
    };
  }

  private Adder moments(LaneStatistics range) {
    long microsPerDay = SECONDS_PER_DAY * MICROS_PER_SECOND;
    LongFunction<byte[]> days =
        remembering(
            Math.floorDiv(range.min(), microsPerDay),
            Math.floorDiv(range.max(), microsPerDay),
            day -> (LocalDate.ofEpochDay(day) + " ").getBytes(UTF_8));
    return (_, lane, out) -> {
      long day = Math.floorDiv(lane, microsPerDay);
      if (lane % MICROS_PER_SECOND != 0 || day < FIRST_PLAIN_DAY || day > LAST_PLAIN_DAY) {
        out.add(spelt(Type.Simple.DATETIME.decode(lane)));
      } else {
        out.add(days.apply(day));
        out.addClock((int) ((lane - day * microsPerDay) / MICROS_PER_SECOND));
      }
    };
  }

  /** Keeps each number's text, if there are few enough of them. */
  private LongFunction<byte[]> remembering(long min, long max, LongFunction<byte[]> text) {
    long span = max - min;
    if (span < 0 || span >= Math.min(MOST_REMEMBERED, 4L * column.size())) {
      return text;
    }
    AtomicReferenceArray<byte @Nullable []> known = new AtomicReferenceArray<>((int) span + 1);
    return number -> {
      int slot = (int) (number - min);
      if (known.get(slot) == null) {
        known.set(slot, text.apply(number));
      }
      return requireNonNull(known.get(slot));
    };
  }
}
