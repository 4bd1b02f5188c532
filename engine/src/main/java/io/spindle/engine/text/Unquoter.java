package io.spindle.engine.text;

import java.util.Arrays;

/** Takes the quotes off the values of a piece that was cut in place, a column at a time. */
final class Unquoter {
  private final TextFormat format;
  private final byte quote;
  private final Cells column = new Cells();

  /** Where the second quote of each doubled pair lies, in order. */
  private int[] doubled = new int[16];

  private int doubledCount;

  Unquoter(TextFormat format) {
    this.format = format;
    this.quote = (byte) format.quote();
  }

  void forgetDoubled() {
    doubledCount = 0;
  }

  /** Notes a block's doubled quotes, given as a bit for each byte. */
  void noteDoubled(long bits, int block) {
    if (doubledCount + Long.SIZE >= doubled.length) {
      doubled = Arrays.copyOf(doubled, 2 * doubled.length + Long.SIZE);
    }
    for (long left = bits; left != 0; left &= left - 1) {
      doubled[doubledCount++] = block + Long.numberOfTrailingZeros(left);
    }
  }

  /** Cells in which only this position is valid. It changes the piece's bytes, so do it once. */
  Cells column(Cells grid, int position) {
    byte[] bytes = grid.bytes;
    int[] marks = grid.bounds;
    int[] bounds = column.reserve(position + 2 * grid.rows + 1);
    boolean parsesQuoted = format.has(TextFormat.Option.PARSE_QUOTED);
    byte emptyMark = Cells.markOfEmptyQuotes(format);
    doubled[doubledCount] = Integer.MAX_VALUE;
    int next = 0;
    for (int row = 0, cell = position; row < grid.rows; row++, cell += grid.stride) {
      int mark = marks[cell];
      int end = marks[cell + 1];
      if (bytes[mark + 1] == quote) {
        mark++;
        end--;
        while (doubled[next] < mark) {
          next++;
        }
        end = doubled[next] < end ? undouble(bytes, doubled[next], end) : end;
        if (end == mark + 1) {
          bytes[mark] = emptyMark;
        } else if (!parsesQuoted || Cells.hasOuterBlank(bytes, mark + 1, end)) {
          bytes[mark] = Cells.QUOTED;
        }
      }
      bounds[position + 2 * row] = mark;
      bounds[position + 2 * row + 1] = end;
    }
    column.bytes = bytes;
    column.stride = 2;
    column.rows = grid.rows;
    return column;
  }

  /** Drops the second quote of each pair, the first of which is given, and gives the new end. */
  private int undouble(byte[] bytes, int first, int end) {
    int written = first;
    int read = first + 1;
    while (read < end) {
      bytes[written++] = bytes[read];
      read += bytes[read] == quote ? 2 : 1;
    }
    return written;
  }
}
