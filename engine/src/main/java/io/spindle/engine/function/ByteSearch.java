package io.spindle.engine.function;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.spindle.engine.column.Bytes;
import io.spindle.engine.column.TextChunk;
import java.util.Arrays;

/** Finds some bytes, at least one, in an array that is padded as a {@link TextChunk}'s is. */
public final class ByteSearch {
  private final byte[] sought;
  private final int length;

  ByteSearch(byte[] sought) {
    this.sought = Arrays.copyOf(sought, sought.length + Long.BYTES);
    this.length = sought.length;
  }

  public static ByteSearch of(String text) {
    return new ByteSearch(text.getBytes(UTF_8));
  }

  public int length() {
    return length;
  }

  /** Where the bytes first lie wholly within a range, or -1. */
  public int find(byte[] utf8, int from, int to) {
    int last = to - length;
    for (int start = nextCandidate(utf8, from, last);
        start <= last;
        start = nextCandidate(utf8, start + 1, last)) {
      if (isAt(utf8, start)) {
        return start;
      }
    }
    return -1;
  }

  /** Whether the bytes start at a place, from which there are enough. */
  public boolean isAt(byte[] utf8, int start) {
    long differing = 0;
    for (int done = 0; done < length && differing == 0; done += Long.BYTES) {
      differing =
          Bytes.first(
              Bytes.getLong(utf8, start + done) ^ Bytes.getLong(sought, done), length - done);
    }
    return differing == 0;
  }

  /** Looks at eight places at once for the first, middle and last byte. TPC-H Q13 earned this. */
  private int nextCandidate(byte[] utf8, int from, int last) {
    int middle = length / 2;
    int end = length - 1;
    long firsts = (sought[0] & 0xFF) * Bytes.ONES;
    long middles = (sought[middle] & 0xFF) * Bytes.ONES;
    long lasts = (sought[end] & 0xFF) * Bytes.ONES;
    for (int start = from; start <= last; start += Long.BYTES) {
      long hits =
          Bytes.firstZeroByte(
              (Bytes.getLong(utf8, start) ^ firsts)
                  | (Bytes.getLong(utf8, start + middle) ^ middles)
                  | (Bytes.getLong(utf8, start + end) ^ lasts));
      if (hits != 0) {
        return start + (Long.numberOfTrailingZeros(hits) >>> 3);
      }
    }
    return Integer.MAX_VALUE;
  }
}
