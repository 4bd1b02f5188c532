package io.spindle.engine.text;

import io.spindle.engine.column.Column;
import io.spindle.engine.work.Workers;
import java.util.List;
import java.util.function.Function;

/** Reads a column of text. */
final class TextColumn implements ColumnReader {
  private final Spans strings;
  private final StringColumn column = new StringColumn();

  TextColumn(Spans strings) {
    this.strings = strings;
  }

  @Override
  public Function<Cells, Part> parser(Scratch scratch) {
    StringColumn.Coder coder = column.coder();
    return cells -> {
      long[] spans = scratch.lanes(cells.rows);
      strings.find(cells, spans);
      return coder.code(cells.bytes, spans, cells.rows);
    };
  }

  @Override
  public Column join(List<Part> parts, Workers workers) {
    return column.join(parts, workers);
  }
}
