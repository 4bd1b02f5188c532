package io.spindle.engine.text;

import io.spindle.engine.column.Bytes;
import io.spindle.engine.column.Lanes;
import java.util.Arrays;

/** Growing UTF-8 text, to which numbers are added eight digits at a time. */
public final class LineBuffer {
  private static final long EIGHT_DIGITS = 100_000_000;
  private static final long ZEROS = '0' * Bytes.ONES;
  private static final int LONGEST_NUMBER = 48;

  private byte[] bytes = new byte[256];
  private int size;

  public byte[] bytes() {
    return bytes;
  }

  public int size() {
    return size;
  }

  public void clear() {
    size = 0;
  }

  void truncate(int length) {
    size = length;
  }

  public void add(byte b) {
    reserve(1);
    bytes[size++] = b;
  }

  public void add(byte[] text) {
    if (text.length == 1) {
      add(text[0]);
    } else {
      add(text, 0, text.length);
    }
  }

  public void add(byte[] text, int from, int length) {
    reserve(length);
    System.arraycopy(text, from, bytes, size, length);
    size += length;
  }

  /** Adds any long but the smallest. */
  public void addInteger(long value) {
    reserve(LONGEST_NUMBER);
    addDigits(afterSign(value));
  }

  /** Adds a number with so many decimal places, of which there is at least one. */
  public void addScaled(long unscaled, int scale, byte point) {
    reserve(LONGEST_NUMBER);
    long magnitude = afterSign(unscaled);
    long unit = Lanes.powerOfTen(scale);
    long whole = magnitude / unit;
    addDigits(whole);
    bytes[size++] = point;
    addPadded(magnitude - whole * unit, scale);
  }

  /** Drops the zeros that end the last number, and with them its point unless one is to stay. */
  public void dropTrailingZeros(byte point, boolean keepsPoint) {
    while (bytes[size - 1] == '0') {
      size--;
    }
    if (bytes[size - 1] == point) {
      size += keepsPoint ? 1 : -1;
    }
  }

  /** Adds {@code HH:mm:ss}. */
  public void addClock(int secondOfDay) {
    reserve(Long.BYTES);
    long digits =
        digitsOf(secondOfDay / 3600 * 1_000_000 + secondOfDay / 60 % 60 * 1000 + secondOfDay % 60);
    Bytes.putLong(bytes, size, digits + ZEROS + (':' - '0') * 0x0000_0100_0001_0000L);
    size += Long.BYTES;
  }

  private long afterSign(long value) {
    bytes[size] = '-';
    size += (int) (value >>> 63);
    return Math.abs(value);
  }

  private void addDigits(long value) {
    if (value >= EIGHT_DIGITS) {
      addDigits(value / EIGHT_DIGITS);
      addPadded(value % EIGHT_DIGITS, Long.BYTES);
      return;
    }
    long digits = digitsOf((int) value);
    int leadingZeros = Long.numberOfTrailingZeros(digits | (1L << 56)) >>> 3;
    Bytes.putLong(bytes, size, (digits + ZEROS) >>> (leadingZeros * Byte.SIZE));
    size += Long.BYTES - leadingZeros;
  }

  /** Adds a number that is not negative as so many digits. */
  void addPadded(long value, int width) {
    reserve(LONGEST_NUMBER);
    if (width > Long.BYTES) {
      addPadded(value / EIGHT_DIGITS, width - Long.BYTES);
      addPadded(value % EIGHT_DIGITS, Long.BYTES);
      return;
    }
    Bytes.putLong(
        bytes, size, (digitsOf((int) value) + ZEROS) >>> ((Long.BYTES - width) * Byte.SIZE));
    size += width;
  }

  /** The eight digits of a value, the first in the lowest byte, by halving them three times. */
  private static long digitsOf(int value) {
    long fours = (value / 10_000) | ((long) (value % 10_000) << 32);
    long hundreds = ((fours * 10_486) >>> 20) & 0x0000_007F_0000_007FL;
    long twos = hundreds | ((fours - hundreds * 100) << 16);
    long tens = ((twos * 103) >>> 10) & 0x000F_000F_000F_000FL;
    return tens | ((twos - tens * 10) << 8);
  }

  private void reserve(int more) {
    if (more > bytes.length - size) {
      bytes = Arrays.copyOf(bytes, Math.max(Math.addExact(size, more), 2 * bytes.length));
    }
  }
}
