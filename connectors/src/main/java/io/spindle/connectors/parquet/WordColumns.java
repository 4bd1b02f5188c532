package io.spindle.connectors.parquet;

import dev.hardwood.metadata.LogicalType;
import io.spindle.engine.column.Chunks;
import io.spindle.engine.column.Column;
import io.spindle.engine.column.LaneStatistics;
import io.spindle.engine.column.Lanes;
import io.spindle.engine.column.Type;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** Columns of the values that stored words stand for. Each method may overwrite the words. */
final class WordColumns {
  static final long NANOS_PER_SECOND = 1_000_000_000;

  private static final long NANOS_PER_MICRO = 1000;
  private static final long LARGEST_DECIMAL = Lanes.powerOfTen(Lanes.MAX_SCALE) - 1;
  private static final long LAST_MICRO_OF_DAY = LocalTime.MAX.toNanoOfDay() / NANOS_PER_MICRO;

  /** About 190,000 years, which is within what a lane holds. */
  private static final long LARGEST_MOMENT = 6_000_000_000_000_000_000L;

  private WordColumns() {}

  static long nanosIn(LogicalType.TimeUnit unit) {
    return switch (unit) {
      case MILLIS -> 1_000_000;
      case MICROS -> NANOS_PER_MICRO;
      case NANOS -> 1;
    };
  }

  static Column integers(long[] words, int count) {
    return within(Type.Simple.INTEGER, -Long.MAX_VALUE, Long.MAX_VALUE, words, count, word -> word);
  }

  static Column unsignedInts(long[] words, int count) {
    for (int i = 0; i < count; i++) {
      words[i] &= 0xFFFF_FFFFL;
    }
    return integers(words, count);
  }

  static Column unsignedLongs(long[] words, int count) {
    return within(
        new Type.Decimal(0),
        0,
        LARGEST_DECIMAL,
        words,
        count,
        word -> new BigDecimal(Long.toUnsignedString(word)));
  }

  static Column decimals(long[] words, int count, int scale) {
    LongFunction<Object> value = word -> BigDecimal.valueOf(word, scale);
    return scale > Lanes.MAX_SCALE
        ? boxed(count, i -> value.apply(words[i]))
        : within(new Type.Decimal(scale), -LARGEST_DECIMAL, LARGEST_DECIMAL, words, count, value);
  }

  static Column times(long[] words, int count, LogicalType.TimeUnit unit) {
    long nanos = toMicros(words, count, nanosIn(unit));
    LongFunction<Object> value = word -> LocalTime.ofNanoOfDay(Math.multiplyExact(word, nanos));
    return nanos == NANOS_PER_MICRO
        ? within(Type.Simple.TIME, 0, LAST_MICRO_OF_DAY, words, count, value)
        : boxed(count, i -> value.apply(words[i]));
  }

  static Column moments(long[] words, int count, LogicalType.TimeUnit unit) {
    long nanos = toMicros(words, count, nanosIn(unit));
    long perSecond = NANOS_PER_SECOND / nanos;
    LongFunction<Object> value =
        word ->
            LocalDateTime.ofEpochSecond(
                Math.floorDiv(word, perSecond),
                (int) (Math.floorMod(word, perSecond) * nanos),
                ZoneOffset.UTC);
    return nanos == NANOS_PER_MICRO
        ? within(Type.Simple.DATETIME, -LARGEST_MOMENT, LARGEST_MOMENT, words, count, value)
        : boxed(count, i -> value.apply(words[i]));
  }

  static Column singles(long[] words, int count) {
    for (int i = 0; i < count; i++) {
      words[i] = Double.doubleToRawLongBits(Float.intBitsToFloat((int) words[i]));
    }
    return doubles(words, count);
  }

  /** Floats with few decimal places become scaled integers, which are narrower and quicker. */
  static Column doubles(long[] words, int count) {
    long[] lanes = new long[count];
    Type type = Chunks.narrowestFor(0.0);
    while (type instanceof Type.ScaledFloat scaled) {
      int fitted = scale(words, scaled, lanes);
      if (fitted == count) {
        return Column.ofLanes(type, lanes, count);
      }
      type = Chunks.widen(type, Double.longBitsToDouble(words[fitted]));
    }
    for (int i = 0; i < count; i++) {
      lanes[i] = Lanes.ofFloat(Double.longBitsToDouble(words[i]));
    }
    return Column.ofLanes(type, lanes, count);
  }

  static Column boxed(int count, IntFunction<Object> value) {
    @Nullable Object[] values = new @Nullable Object[count];
    Arrays.setAll(values, value);
    return Column.ofValues(values, count);
  }

  /** Fills the lanes up to the first float that has none, and says how many that were. */
  private static int scale(long[] words, Type.ScaledFloat type, long[] lanes) {
    for (int i = 0; i < lanes.length; i++) {
      lanes[i] = type.laneOf(Double.longBitsToDouble(words[i]));
      if (lanes[i] == Lanes.NULL) {
        return i;
      }
    }
    return lanes.length;
  }

  /** Converts to microseconds if that is exact, and gives the nanoseconds in a unit afterwards. */
  private static long toMicros(long[] words, int count, long nanos) {
    if (nanos == NANOS_PER_MICRO) {
      return nanos;
    }
    boolean isFiner = nanos < NANOS_PER_MICRO;
    for (int i = 0; i < count; i++) {
      long word = words[i];
      if (isFiner
          ? word % 1000 != 0
          : word > Long.MAX_VALUE / 1000 || word < Long.MIN_VALUE / 1000) {
        return nanos;
      }
    }
    for (int i = 0; i < count; i++) {
      words[i] = isFiner ? words[i] / 1000 : words[i] * 1000;
    }
    return NANOS_PER_MICRO;
  }

  /** The words as lanes if all are from low to high, and otherwise their values. */
  private static Column within(
      Type type, long low, long high, long[] words, int count, LongFunction<Object> value) {
    Column column = Column.ofLanes(type, words, count);
    LaneStatistics range = column.statistics();
    return !range.hasNulls() && range.min() >= low && range.max() <= high
        ? column
        : boxed(count, i -> value.apply(words[i]));
  }
}
