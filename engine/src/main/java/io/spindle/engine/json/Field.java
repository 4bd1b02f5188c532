package io.spindle.engine.json;

import io.spindle.engine.column.Bytes;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One thread's notes on a key: where its values lie in the piece that is being read. */
final class Field {
  private static final int LONGEST_LEAD = 8 * Long.BYTES;

  final String name;

  /** For each value that is not null, its start in the high half and its length in the low. */
  long[] spans = new long[4];

  int[] rows = new int[4];
  int count;

  /** The {@link Syntax} tags of all those values. */
  int tags;

  /** The last row that had the key, or -1. */
  int lastRow = -1;

  /** The field that came after this one last time. Records are mostly alike. */
  @Nullable Field follower;

  // All that lay between this field's value and the follower's, as words.
  private final long[] lead = new long[LONGEST_LEAD / Long.BYTES];
  private long firstMask;
  private long secondMask;
  private long lastMask;
  int leadLength;

  Field(String name) {
    this.name = name;
  }

  static long span(int start, int end) {
    return (long) start << 32 | (end - start);
  }

  int start(int value) {
    return (int) (spans[value] >>> 32);
  }

  int length(int value) {
    return (int) spans[value];
  }

  int end(int value) {
    return start(value) + length(value);
  }

  void add(int row, int start, int end, int tag) {
    if (count == spans.length) {
      spans = Arrays.copyOf(spans, 2 * count);
      rows = Arrays.copyOf(rows, 2 * count);
    }
    spans[count] = span(start, end);
    rows[count++] = row;
    tags |= tag;
  }

  void clear() {
    count = 0;
    tags = 0;
    lastRow = -1;
  }

  /** The follower, if the bytes at the end of a value lead to it just as they did before. */
  @Nullable Field predicted(byte[] bytes, int at) {
    long[] words = lead;
    long differing =
        ((Bytes.getLong(bytes, at) ^ words[0]) & firstMask)
            | ((Bytes.getLong(bytes, at + Long.BYTES) ^ words[1]) & secondMask);
    int last = (leadLength - 1) >> 3;
    if (last > 1) {
      for (int i = 2; i < last; i++) {
        differing |= Bytes.getLong(bytes, at + i * Long.BYTES) ^ words[i];
      }
      differing |= (Bytes.getLong(bytes, at + last * Long.BYTES) ^ words[last]) & lastMask;
    }
    return differing == 0 ? follower : null;
  }

  void learn(Field next, byte[] bytes, int from, int to) {
    int length = to - from;
    if (length <= LONGEST_LEAD) {
      follower = next;
      leadLength = length;
      for (int i = 0; i < length; i += Long.BYTES) {
        lead[i / Long.BYTES] = Bytes.getLong(bytes, from + i);
      }
      firstMask = maskOf(length);
      secondMask = maskOf(length - Long.BYTES);
      lastMask = -1L >>> (-length * Byte.SIZE);
    }
  }

  private static long maskOf(int bytes) {
    int halfBits = Math.min(Math.max(bytes, 0), Long.BYTES) * 4;
    return ~(-1L << halfBits << halfBits);
  }
}
