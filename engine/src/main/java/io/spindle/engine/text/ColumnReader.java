package io.spindle.engine.text;

import io.spindle.engine.column.Chunk;
import io.spindle.engine.column.Column;
import io.spindle.engine.work.Workers;
import java.util.List;
import java.util.function.Function;

/** Parses one column of each piece, and then joins the pieces that were right. */
public interface ColumnReader {
  /** A parser for one thread. */
  Function<Cells, Part> parser(Scratch scratch);

  /** Joins parts, given in order. */
  default Column join(List<Part> parts, Workers workers) {
    return Column.of(parts.stream().flatMap(part -> part.chunks().stream()).toList(), workers);
  }

  /** One piece's values. */
  interface Part {
    List<Chunk> chunks();
  }

  /** An array that all the parsers of one thread use in turn. */
  final class Scratch {
    private long[] lanes = {};

    long[] lanes(int rows) {
      if (lanes.length < rows) {
        lanes = new long[rows + rows / 8];
      }
      return lanes;
    }
  }
}
