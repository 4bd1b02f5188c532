package io.spindle.connectors.parquet;

import dev.hardwood.metadata.LogicalType;
import io.spindle.engine.column.Bytes;
import io.spindle.engine.column.Column;
import io.spindle.engine.column.TextChunk;
import io.spindle.engine.text.Decoding;
import io.spindle.engine.value.Blob;
import io.spindle.engine.value.Interval;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;

/** Columns of the values that stored strings of bytes stand for. */
final class StringColumns {
  private static final long JULIAN_DAY_OF_1970 = 2_440_588;
  private static final long MICROS_PER_DAY = 86_400_000_000L;

  /** Up to this many days from 1970, microseconds cannot overflow. */
  private static final long NEAR_DAYS = 50_000_000;

  private StringColumns() {}

  static Column text(TextChunk strings) {
    if (!strings.isAscii()) {
      byte[] utf8 = strings.utf8();
      boolean isValid = Decoding.firstInvalid(utf8, 0, strings.start(strings.size())) < 0;
      for (int i = 0; i < strings.size(); i++) {
        // No character may reach from one string into the next.
        isValid &= (utf8[strings.start(i)] & 0xC0) != 0x80;
      }
      Faults.require(isValid, "a string is not UTF-8");
    }
    return Column.of(List.of(strings));
  }

  static Column decimals(TextChunk strings, int scale) {
    long[] words = new long[strings.size()];
    byte[] bytes = strings.utf8();
    for (int i = 0; i < words.length; i++) {
      long word = strings.start(i) == strings.end(i) ? 0 : bytes[strings.start(i)];
      for (int at = strings.start(i) + 1; at < strings.end(i); at++) {
        if (word << 8 >> 8 != word) {
          return each(strings, value -> new BigDecimal(integerIn(value), scale));
        }
        word = word << 8 | (bytes[at] & 0xFF);
      }
      words[i] = word;
    }
    return WordColumns.decimals(words, words.length, scale);
  }

  /** Impala's and Spark's timestamps: nanoseconds of the day, then the Julian day. */
  static Column julianMoments(TextChunk strings) {
    long[] micros = new long[strings.size()];
    for (int i = 0; i < micros.length; i++) {
      long nanos = Bytes.getLong(strings.utf8(), strings.start(i));
      long days =
          (int) Bytes.getLong(strings.utf8(), strings.start(i) + Long.BYTES) - JULIAN_DAY_OF_1970;
      if (nanos % 1000 != 0 || Math.abs(days) > NEAR_DAYS) {
        return each(strings, value -> julianMoment(value.order(ByteOrder.LITTLE_ENDIAN)));
      }
      micros[i] = days * MICROS_PER_DAY + nanos / 1000;
    }
    return WordColumns.moments(micros, micros.length, LogicalType.TimeUnit.MICROS);
  }

  static Column uuids(TextChunk strings) {
    return each(strings, value -> new UUID(value.getLong(), value.getLong()).toString());
  }

  static Column halves(TextChunk strings) {
    return each(
        strings,
        value -> (double) Float.float16ToFloat(value.order(ByteOrder.LITTLE_ENDIAN).getShort()));
  }

  static Column intervals(TextChunk strings) {
    return each(strings, value -> interval(value.order(ByteOrder.LITTLE_ENDIAN)));
  }

  static Column blobs(TextChunk strings) {
    return each(strings, value -> new Blob(ByteBuffer.wrap(copyOf(value))));
  }

  static byte[] copyOf(ByteBuffer value) {
    byte[] bytes = new byte[value.remaining()];
    value.duplicate().get(bytes);
    return bytes;
  }

  private static BigInteger integerIn(ByteBuffer value) {
    return value.hasRemaining() ? new BigInteger(copyOf(value)) : BigInteger.ZERO;
  }

  private static LocalDateTime julianMoment(ByteBuffer value) {
    long nanos = value.getLong();
    return LocalDate.ofEpochDay(value.getInt() - JULIAN_DAY_OF_1970)
        .atStartOfDay()
        .plusNanos(nanos);
  }

  private static Interval interval(ByteBuffer value) {
    return new Interval(
        value.getInt(), value.getInt(), Integer.toUnsignedLong(value.getInt()) * 1000);
  }

  private static Column each(TextChunk strings, Function<ByteBuffer, Object> reader) {
    return WordColumns.boxed(
        strings.size(),
        i ->
            reader.apply(
                ByteBuffer.wrap(
                    strings.utf8(), strings.start(i), strings.end(i) - strings.start(i))));
  }
}
