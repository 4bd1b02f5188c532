package io.spindle.engine.text;

import static io.spindle.engine.column.Lanes.NULL;

import io.spindle.engine.column.Chunk;
import io.spindle.engine.column.Chunks;
import io.spindle.engine.column.Column;
import io.spindle.engine.column.Type;
import io.spindle.engine.plan.Source;
import io.spindle.engine.text.ColumnReader.Part;
import io.spindle.engine.work.Workers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/** One reading of some columns: parses them from each piece, then joins the pieces. */
final class GridReader {
  /** What a piece leaves behind: its number of rows, and a part for each column. */
  record Parsed(int rows, List<Part> parts) {}

  private final List<ColumnReader> readers;

  private final List<Integer> positions;

  /** Each reader parses the column at the position beside it. */
  GridReader(List<ColumnReader> readers, List<Integer> positions) {
    this.positions = positions;
    this.readers = readers;
  }

  static GridReader of(List<FieldParser> fields, TextFormat format) {
    return new GridReader(
        fields.stream().map(field -> readerOf(field, format)).toList(),
        fields.stream().map(FieldParser::position).toList());
  }

  Scan.Task<Parsed> newTask() {
    ColumnReader.Scratch scratch = new ColumnReader.Scratch();
    List<Function<Cells, Part>> parsers =
        readers.stream().map(reader -> reader.parser(scratch)).toList();
    return piece -> {
      int rows = piece.cut();
      List<Part> parts = new ArrayList<>(parsers.size());
      BadCell first = null;
      for (int i = 0; i < parsers.size(); i++) {
        try {
          parts.add(parsers.get(i).apply(piece.column(positions.get(i))));
        } catch (BadCell fault) {
          first = first == null || fault.row() < first.row() ? fault : first;
        }
      }
      if (first != null) {
        throw first.at(piece.offsetOfRow(first.row()));
      }
      return new Parsed(rows, parts);
    };
  }

  Source.Data join(List<Parsed> pieces, Workers workers) {
    int rows = Column.checkSize(pieces.stream().mapToLong(Parsed::rows).sum());
    Workers joiners = pieces.size() > 1 ? workers : Workers.CALLER;
    List<Column> columns =
        joiners.map(
            readers.size(),
            column ->
                readers
                    .get(column)
                    .join(
                        pieces.stream().map(piece -> piece.parts().get(column)).toList(), joiners));
    return new Source.Data(columns, rows);
  }

  private static ColumnReader readerOf(FieldParser field, TextFormat format) {
    if (field.isMissing()) {
      return scratch -> cells -> nulls(scratch.lanes(cells.rows), cells.rows);
    }
    if (field.type() == FieldType.STRING) {
      return new TextColumn(
          new TrimmedSpans(field.position(), field.trims(), format.separator() != null));
    }
    ColumnReader usual = new ValueColumn(field, format.has(TextFormat.Option.PROMOTE_INTEGERS));
    return field.spelling() == null
        ? usual
        : new RespeltColumn(field.position(), field.spelling(), usual);
  }

  private static Part nulls(long[] lanes, int rows) {
    Arrays.fill(lanes, 0, rows, NULL);
    List<Chunk> chunks = new ArrayList<>();
    Chunks.addLanes(Type.Simple.NOTHING, lanes, rows, chunks);
    return () -> chunks;
  }
}
