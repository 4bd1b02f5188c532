package io.spindle.engine.column;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Little-endian words at any offset in a byte array. */
public final class Bytes {
  /** A one in each byte: multiplying a byte by this repeats it eight times. */
  public static final long ONES = 0x0101010101010101L;

  /** The top bit of each byte. */
  public static final long TOPS = 0x8080808080808080L;

  private static final VarHandle LONGS = view(long[].class);
  private static final VarHandle INTS = view(int[].class);
  private static final VarHandle CHARS = view(char[].class);

  private Bytes() {}

  public static long getLong(byte[] bytes, int offset) {
    return (long) LONGS.get(bytes, offset);
  }

  public static void putLong(byte[] bytes, int offset, long value) {
    LONGS.set(bytes, offset, value);
  }

  // The unsigned code of so many bits at an index. Generated code calls these by name.

  public static long code8(byte[] codes, int index) {
    return codes[index] & 0xFF;
  }

  public static long code16(byte[] codes, int index) {
    return (char) CHARS.get(codes, index * Character.BYTES);
  }

  public static long code32(byte[] codes, int index) {
    return (int) INTS.get(codes, index * Integer.BYTES) & 0xFFFFFFFFL;
  }

  public static long code64(byte[] codes, int index) {
    return getLong(codes, index * Long.BYTES);
  }

  static void putCode16(byte[] codes, int index, long code) {
    CHARS.set(codes, index * Character.BYTES, (char) code);
  }

  static void putCode32(byte[] codes, int index, long code) {
    INTS.set(codes, index * Integer.BYTES, (int) code);
  }

  /** So many of a word's bytes, or all eight, and zeros after them. */
  public static long first(long word, int count) {
    // In two steps, since a shift by 64 would be none.
    int half = Math.min(count, Long.BYTES) * (Byte.SIZE / 2);
    return word & ~(-1L << half << half);
  }

  /** Sets the top bit of the first zero byte of a word. Later bytes may be marked wrongly. */
  public static long firstZeroByte(long word) {
    return (word - ONES) & ~word & TOPS;
  }

  /** The top bit of each byte of a word, as eight bits. */
  public static long topBits(long word) {
    return ((word & TOPS) * 0x0002040810204081L) >>> 56;
  }

  /** Clears each bit of a mask whose byte in {@code marks} is even, or if negated is odd. */
  public static void clearUnmarked(byte[] marks, boolean negated, long[] mask) {
    for (int word = 0; word < mask.length; word++) {
      long hits = 0;
      for (int part = 0; part < Long.BYTES; part++) {
        hits |= topBits(getLong(marks, word * Long.SIZE + part * Long.BYTES) << 7) << (part * 8);
      }
      mask[word] &= negated ? ~hits : hits;
    }
  }

  private static VarHandle view(Class<?> array) {
    return MethodHandles.byteArrayViewVarHandle(array, ByteOrder.LITTLE_ENDIAN);
  }
}
