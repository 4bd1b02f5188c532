package io.spindle.engine.term;

import static io.spindle.engine.column.Lanes.NULL;

import io.spindle.engine.column.LaneStatistics;

/** Lanes in one array, as narrow as their range allows, to be read in any order. */
final class FlatLanes {
  private final long base;
  private final boolean hasNulls;
  private final int width;
  private final byte[] bytes;
  private final char[] shorts;
  private final int[] ints;
  private final long[] longs;

  FlatLanes(int size, LaneStatistics range) {
    this.width = Math.max(1, range.codeWidth());
    this.base = width == Long.BYTES ? 0 : range.lowestCode();
    this.hasNulls = range.hasNulls() && width != Long.BYTES;
    this.bytes = new byte[width == 1 ? size : 0];
    this.shorts = new char[width == 2 ? size : 0];
    this.ints = new int[width == 4 ? size : 0];
    this.longs = new long[width == 8 ? size : 0];
  }

  /** Takes some lanes, which it changes. */
  void write(long[] lanes, int count, int at) {
    long lowest = base;
    for (int i = 0; hasNulls && i < count; i++) {
      lanes[i] = lanes[i] == NULL ? lowest : lanes[i];
    }
    switch (width) {
      case 1 -> {
        for (int i = 0; i < count; i++) {
          bytes[at + i] = (byte) (lanes[i] - lowest);
        }
      }
      case 2 -> {
        for (int i = 0; i < count; i++) {
          shorts[at + i] = (char) (lanes[i] - lowest);
        }
      }
      case 4 -> {
        for (int i = 0; i < count; i++) {
          ints[at + i] = (int) (lanes[i] - lowest);
        }
      }
      default -> System.arraycopy(lanes, 0, longs, at, count);
    }
  }

  /** The lanes at some places. A null place reads the first, and the caller makes up for that. */
  void read(long[] places, int count, long[] out) {
    long lowest = base;
    switch (width) {
      case 1 -> read(bytes, lowest, places, count, out);
      case 2 -> read(shorts, lowest, places, count, out);
      case 4 -> read(ints, lowest, places, count, out);
      default -> read(longs, places, count, out);
    }
    for (int i = 0; hasNulls && i < count; i++) {
      out[i] = out[i] == lowest ? NULL : out[i];
    }
  }

  private static void read(byte[] codes, long base, long[] places, int count, long[] out) {
    for (int i = 0; i < count; i++) {
      out[i] = base + (codes[(int) places[i]] & 0xFF);
    }
  }

  private static void read(char[] codes, long base, long[] places, int count, long[] out) {
    for (int i = 0; i < count; i++) {
      out[i] = base + codes[(int) places[i]];
    }
  }

  private static void read(int[] codes, long base, long[] places, int count, long[] out) {
    for (int i = 0; i < count; i++) {
      out[i] = base + (codes[(int) places[i]] & 0xFFFFFFFFL);
    }
  }

  private static void read(long[] lanes, long[] places, int count, long[] out) {
    for (int i = 0; i < count; i++) {
      out[i] = lanes[(int) places[i]];
    }
  }
}
