package io.spindle.engine.text;

import io.spindle.engine.error.SpindleException;
import io.spindle.engine.value.ValueText;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** A value as it is written, and where its record starts in the file. */
record Sighting(OpenedFile file, long offset, int position, String text) {
  /** The piece's first value at a position that is not null and passes a test. */
  static Optional<Sighting> first(
      OpenedFile file, Piece piece, int position, Predicate<String> test) {
    int _ = piece.cut();
    Cells cells = piece.column(position);
    Set<String> passed = new HashSet<>();
    for (int row = 0, cell = position; row < cells.rows; row++, cell += cells.stride) {
      int start = Cells.skipBlanks(cells.bytes, cells.start(cell), cells.end(cell));
      int end = Cells.dropBlanks(cells.bytes, start, cells.end(cell));
      if (!Literals.isNull(cells.bytes, start, end)) {
        String text = cells.text(cell, true);
        if (passed.add(text) && test.test(text)) {
          return Optional.of(new Sighting(file, piece.offsetOfRow(row), position, text));
        }
      }
    }
    return Optional.empty();
  }

  /** A message of the line, the column, the value and then the problem. */
  SpindleException fault(String problem) {
    BadText fault = new BadText(offset, position + 1, ValueText.brief(text) + " " + problem);
    return file.read(contents -> fault.locate(file.name(), contents));
  }
}
