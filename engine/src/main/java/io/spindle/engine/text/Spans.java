package io.spindle.engine.text;

/** Finds where the strings of one column lie. */
public interface Spans {
  long NULL = -1L << 32;

  /** Notes each value's start in the high half of a long, and its length in the low. */
  void find(Cells cells, long[] spans);

  static long of(int start, int end) {
    return (long) start << 32 | (end - start);
  }
}
