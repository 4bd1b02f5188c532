package io.spindle.connectors.postgres;

import static io.spindle.engine.column.Lanes.NULL;

import io.spindle.engine.column.Bytes;
import io.spindle.engine.column.Lanes;
import io.spindle.engine.function.EpochMicros;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.LocalDateTime;

/** PostgreSQL's binary forms: big-endian numbers, times since 2000, and numerics in base 10,000. */
final class Binary {
  static final LocalDateTime EPOCH = LocalDateTime.of(2000, 1, 1, 0, 0);
  static final long EPOCH_DAY = EPOCH.toLocalDate().toEpochDay();
  static final long EPOCH_MICROS = EPOCH_DAY * EpochMicros.DAY;

  /** The most that {@link #putNumeric} writes. */
  static final int NUMERIC_BYTES = 24;

  private static final int BASE = 10_000;
  private static final int BASE_DIGITS = 4;
  private static final int NEGATIVE = 0x4000;
  private static final int NUMERIC_HEADER = 8;

  private static final VarHandle SHORTS =
      MethodHandles.byteArrayViewVarHandle(short[].class, ByteOrder.BIG_ENDIAN);
  private static final VarHandle INTS =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);

  private Binary() {}

  static short getShort(byte[] bytes, int at) {
    return (short) SHORTS.get(bytes, at);
  }

  static int getInt(byte[] bytes, int at) {
    return (int) INTS.get(bytes, at);
  }

  static long getLong(byte[] bytes, int at) {
    return Long.reverseBytes(Bytes.getLong(bytes, at));
  }

  static int scaleOfNumeric(byte[] bytes, int at) {
    return getShort(bytes, at + 6);
  }

  /** A numeric's unscaled value, or NULL unless it has this scale and few digits. */
  static long unscaled(byte[] bytes, int at, int scale) {
    int digits = getShort(bytes, at);
    int sign = getShort(bytes, at + 4);
    int zeros = (getShort(bytes, at + 2) + 1 - digits) * BASE_DIGITS + scale;
    if (digits > 4
        || digits < 0
        || (sign & ~NEGATIVE) != 0
        || scaleOfNumeric(bytes, at) != scale
        || (digits > 0 && digits * BASE_DIGITS + zeros > Lanes.MAX_SCALE)) {
      return NULL;
    }
    long value = 0;
    for (int i = 0; i < digits; i++) {
      value = value * BASE + getShort(bytes, at + NUMERIC_HEADER + 2 * i);
    }
    if (value != 0) {
      value = zeros >= 0 ? value * Lanes.powerOfTen(zeros) : value / Lanes.powerOfTen(-zeros);
    }
    return sign == 0 ? value : -value;
  }

  /** Writes a numeric with its length before it. The server drops any digits that are zero. */
  static void putNumeric(ByteBuffer out, long unscaled, int scale) {
    int fractions = Math.ceilDiv(scale, BASE_DIGITS);
    long filler = Lanes.powerOfTen(fractions * BASE_DIGITS - scale);
    long magnitude = Math.abs(unscaled);
    long rest = magnitude / (BASE / filler);
    long last = (magnitude - rest * (BASE / filler)) * filler;
    int digits = 1;
    for (long left = rest; left > 0; left /= BASE) {
      digits++;
    }
    out.putInt(NUMERIC_HEADER + 2 * digits)
        .putShort((short) digits)
        .putShort((short) (digits - fractions - 1))
        .putShort((short) (unscaled < 0 ? NEGATIVE : 0))
        .putShort((short) scale);
    int end = out.position() + 2 * digits;
    out.putShort(end - 2, (short) last);
    for (int at = end - 4; rest > 0; at -= 2, rest /= BASE) {
      out.putShort(at, (short) (rest % BASE));
    }
    out.position(end);
  }
}
