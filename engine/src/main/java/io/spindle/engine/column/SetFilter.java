package io.spindle.engine.column;

import static io.spindle.engine.column.Lanes.NULL;

import java.util.Arrays;
import java.util.function.LongPredicate;

/**
 * Finds the rows of a narrow column whose lanes are in a set, by looking its packed codes up in a
 * table. The filters that dimensions put on facts earned these loops.
 */
public final class SetFilter {
  private static final int MOST_LANES = 1 << 18;

  /** Filling an entry of the table costs about what testing this many rows saves. */
  private static final int ROWS_PER_LANE = 8;

  private final Column column;
  private final long lowest;

  /** 1 for each lane that passes. The first entry is for null. */
  private final byte[] passes;

  /** The lanes from the first that passes to the last, by which whole chunks are skipped. */
  private final RangeFilter bounds;

  /** The column must suit, and null must fail the test. */
  public SetFilter(Column column, LongPredicate test) {
    this.column = column;
    this.lowest = column.statistics().min() - 1;
    this.passes = new byte[(int) column.statistics().span() + 1];
    long first = Long.MAX_VALUE;
    long last = lowest;
    for (int i = 1; i < passes.length; i++) {
      if (test.test(lowest + i)) {
        passes[i] = 1;
        first = Math.min(first, lowest + i);
        last = lowest + i;
      }
    }
    this.bounds = new RangeFilter(first, last, false);
  }

  public static boolean suits(Column column) {
    LaneStatistics lanes = column.statistics();
    return column.type().hasLanes()
        && !column.isStored()
        && !lanes.isEmpty()
        && lanes.min() > NULL + 1
        && lanes.span() <= Math.min(MOST_LANES, column.size() / ROWS_PER_LANE);
  }

  /**
   * Clears the bits of those of {@code count} rows that fail, in a mask whose first bit is for the
   * row {@code from}. The scratch space has a byte for each bit.
   */
  public void clearFailing(int from, int count, byte[] scratch, long[] mask) {
    boolean testsNulls = false;
    for (int done = 0, length; done < count; done += length) {
      int number = column.chunkAt(from + done);
      int index = from + done - column.start(number);
      LaneChunk chunk = (LaneChunk) column.chunk(number);
      length = Math.min(count - done, chunk.size() - index);
      if (Boolean.FALSE.equals(bounds.verdict(chunk.statistics()))) {
        if (length == count) {
          Arrays.fill(mask, 0);
          return;
        }
        Arrays.fill(scratch, done, done + length, (byte) 0);
      } else {
        lookUp(chunk, index, length, scratch, done);
        // In this chunk, null's code may stand where another has a lane that passes.
        testsNulls |= chunk.zeroIsNull && passes[(int) (chunk.base - lowest)] != 0;
      }
    }
    Bytes.clearUnmarked(scratch, false, mask);
    if (testsNulls) {
      new RangeFilter(NULL + 1, Long.MAX_VALUE, false).clearFailing(column, from, mask);
    }
  }

  private void lookUp(LaneChunk chunk, int index, int count, byte[] out, int at) {
    int offset = (int) (chunk.base - lowest);
    switch (chunk.width) {
      case 1 -> lookUpBytes(chunk.codes(), index, count, passes, offset, out, at);
      case 2 -> lookUpShorts(chunk.codes(), index, count, passes, offset, out, at);
      case 4 -> lookUpInts(chunk.codes(), index, count, passes, offset, out, at);
      default -> {
        for (int i = 0; i < count; i++) {
          long lane = chunk.lane(index + i);
          out[at + i] = passes[lane == NULL ? 0 : (int) (lane - lowest)];
        }
      }
    }
  }

  private static void lookUpBytes(
      byte[] codes, int from, int count, byte[] table, int offset, byte[] out, int at) {
    for (int i = 0; i < count; i++) {
      out[at + i] = table[offset + (int) Bytes.code8(codes, from + i)];
    }
  }

  private static void lookUpShorts(
      byte[] codes, int from, int count, byte[] table, int offset, byte[] out, int at) {
    for (int i = 0; i < count; i++) {
      out[at + i] = table[offset + (int) Bytes.code16(codes, from + i)];
    }
  }

  private static void lookUpInts(
      byte[] codes, int from, int count, byte[] table, int offset, byte[] out, int at) {
    for (int i = 0; i < count; i++) {
      out[at + i] = table[offset + (int) Bytes.code32(codes, from + i)];
    }
  }
}
