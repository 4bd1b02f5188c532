package io.spindle.connectors.excel;

import io.spindle.engine.Engine;
import io.spindle.engine.sheet.Area;
import io.spindle.engine.text.TopLines;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;

/** A sheet as it was at one moment, with any changes, which can be read again and again. */
record SheetView(Place place, Supplier<Rows> passes, long unpackedBytes, Engine engine) {
  /** How many rows have a say in the width of a table that is not searched for. */
  private static final int WIDTH_ROWS = 1000;

  Rows rows() {
    return passes.get();
  }

  SheetSource source(List<String> names, int left, Supplier<Rows> records) {
    return new SheetSource(names, left, records, place, unpackedBytes, engine);
  }

  List<String> names(SheetRow first, Area columns, boolean isHeader) {
    for (int column = columns.left(); isHeader && column <= columns.right(); column++) {
      var _ = first.value(column, place);
    }
    return TopLines.names(first.texts(columns.left(), columns.right()), isHeader);
  }

  /** Every row of an area, blank or not, or else those from the first value to the last. */
  Rows rows(Area area, boolean trims) {
    Rows rows = trims ? rows().within(area).withoutBlanks() : rows().within(area);
    try {
      return rows.withoutGaps(trims ? rows.nextNumber() : area.top());
    } catch (RuntimeException failure) {
      rows.close();
      throw failure;
    }
  }

  /** Those {@linkplain #rows(Area, boolean) rows} as a table that starts in column A. */
  SheetSource table(Area area, boolean trims, boolean header) {
    SheetRow first;
    int width = 0;
    try (Rows rows = rows(area, trims)) {
      first = rows.peek();
      int filled = 0;
      for (SheetRow row; filled < WIDTH_ROWS && (row = rows.next()) != null; ) {
        width = Math.max(width, row.width());
        filled += row.isBlank() ? 0 : 1;
      }
    }
    if (first == null || width == 0) {
      return source(List.of(), 0, () -> Rows.of(Collections.emptyIterator()));
    }
    if (header && first.isBlank()) {
      throw place.fault(
          first.number(),
          0,
          "the header's row is blank; give its number, or skip blank rows with @b");
    }
    Area records = new Area(first.number() + (header ? 1 : 0), 0, area.bottom(), area.right());
    return source(
        names(first, new Area(1, 0, 1, width - 1), header),
        0,
        () -> rows(area, trims).within(records));
  }
}
