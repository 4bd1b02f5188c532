package io.spindle.engine.text;

import java.util.function.Function;

/** Reads a column in another spelling: each piece's values are rewritten, then parsed as usual. */
record RespeltColumn(int position, Spelling spelling, ColumnReader usual) implements ColumnReader {
  @Override
  public Function<Cells, Part> parser(Scratch scratch) {
    LineBuffer text = new LineBuffer();
    Respeller respeller = new Respeller(spelling, text);
    Cells rewritten = new Cells();
    Function<Cells, Part> parser = usual.parser(scratch);
    return cells -> {
      rewrite(cells, respeller, text, rewritten.reserve(position + cells.rows + 1));
      text.add(new byte[Window.PADDING]);
      rewritten.bytes = text.bytes();
      rewritten.stride = 1;
      rewritten.rows = cells.rows;
      return parser.apply(rewritten);
    };
  }

  /** A value that is not so spelt is marked as quoted, which keeps it text. */
  private void rewrite(Cells cells, Respeller respeller, LineBuffer text, int[] bounds) {
    text.clear();
    for (int row = 0, cell = position; row < cells.rows; row++, cell += cells.stride) {
      int start = Cells.skipBlanks(cells.bytes, cells.start(cell), cells.end(cell));
      int end = Cells.dropBlanks(cells.bytes, start, cells.end(cell));
      int mark = text.size();
      bounds[position + row] = mark;
      text.add((byte) 0);
      if (!Literals.isNull(cells.bytes, start, end) && !respeller.add(cells.bytes, start, end)) {
        text.truncate(mark);
        text.add(Cells.QUOTED);
        text.add(cells.bytes, start, end - start);
      }
    }
    bounds[position + cells.rows] = text.size();
  }
}
