package io.spindle.engine.text;

/** The strings of a column in which, unless it is quoted, a value may lose its outer blanks. */
record TrimmedSpans(int column, boolean trims, boolean emptyIsNull) implements Spans {
  @Override
  public void find(Cells cells, long[] spans) {
    byte[] bytes = cells.bytes;
    int[] bounds = cells.bounds;
    int stride = cells.stride;
    for (int row = 0, cell = column; row < cells.rows; row++, cell += stride) {
      int start = bounds[cell] + 1;
      int end = bounds[cell + 1];
      boolean isOdd = start == end || Cells.hasOuterBlank(bytes, start, end);
      spans[row] = isOdd ? oddSpan(bytes, start, end) : Spans.of(start, end);
    }
  }

  private long oddSpan(byte[] bytes, int start, int end) {
    if (bytes[start - 1] == Cells.QUOTED || bytes[start - 1] == Cells.EMPTY_STRING) {
      return Spans.of(start, end);
    }
    int first = trims ? Cells.skipBlanks(bytes, start, end) : start;
    int last = trims ? Cells.dropBlanks(bytes, first, end) : end;
    return first == last && emptyIsNull ? Spans.NULL : Spans.of(first, last);
  }
}
