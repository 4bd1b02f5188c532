package io.spindle.connectors.excel;

import static java.util.Objects.requireNonNull;

import io.spindle.engine.sheet.Area;
import io.spindle.engine.value.ValueText;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Writes a sheet's part: a new one, or a stored one with changes and all else as it was. */
final class SheetWriter {
  /** How many cells have a say in the widths of new columns. */
  private static final int SAMPLE_BYTES = 1 << 16;

  private static final int NARROWEST = 9;
  private static final int WIDEST = 50;
  private static final int MARGIN = 2;

  private final XmlOut out;
  private final CellWriter cells;
  private final Rows changes;
  private final Place place;
  private final int[] columnStyles = new int[Area.MOST_COLUMNS];

  SheetWriter(XmlOut out, CellWriter cells, Rows changes, Place place) {
    this.out = out;
    this.cells = cells;
    this.changes = changes;
    this.place = place;
  }

  void writeNew(String namespace) {
    List<SheetRow> sample = new ArrayList<>();
    for (long weight = 0; weight < SAMPLE_BYTES && changes.peek() != null; ) {
      sample.add(requireNonNull(changes.next()));
      weight += SheetSource.weigh(sample.getLast());
    }
    Element sheet = new Element("worksheet").with("xmlns", namespace);
    out.start(sheet);
    writeWidths(sample);
    out.markup("<sheetData>");
    sample.forEach(this::writeRow);
    writeRowsBefore(Integer.MAX_VALUE);
    out.markup("</sheetData>");
    out.end(sheet);
  }

  /** The formulas among the {@code stale} cells lose their stored results. */
  void rewrite(XmlIn stored, CellSet stale) {
    Element sheet = stored.start();
    out.start(sheet);
    boolean hasRows = false;
    while (stored.nextChild()) {
      switch (stored.name()) {
        // It is optional, and what it will be is not known yet.
        case "dimension" -> stored.skip();
        case "cols" -> copyColumns(stored.element());
        case "sheetData" -> {
          rewriteRows(stored, stale);
          hasRows = true;
        }
        default -> stored.copyTo(out);
      }
    }
    stored.finish();
    if (!hasRows) {
      throw Parts.damaged(place.toString(), "it has no place for rows");
    }
    out.end(sheet);
  }

  /** A date that is wider than its column shows as ####. */
  private void writeWidths(List<SheetRow> sample) {
    Element columns = new Element("cols");
    int count = sample.stream().mapToInt(SheetRow::width).max().orElse(0);
    for (int column = 0; column < count; column++) {
      int width = NARROWEST;
      for (SheetRow row : sample) {
        width = Math.max(width, row.isFilled(column) ? ValueText.of(row.cell(column)).length() : 0);
      }
      columns
          .children()
          .add(
              new Element("col")
                  .with("min", column + 1)
                  .with("max", column + 1)
                  .with("width", Math.min(width, WIDEST) + MARGIN)
                  .with("customWidth", 1));
    }
    if (count > 0) {
      out.write(columns);
    }
  }

  private void copyColumns(Element columns) {
    for (Element column : columns.children()) {
      int to = Math.min(column.number("max", 0), Area.MOST_COLUMNS);
      Arrays.fill(
          columnStyles,
          Math.clamp(column.number("min", 1) - 1, 0, to),
          to,
          column.number("style", 0));
    }
    out.write(columns);
  }

  private void writeRowsBefore(int number) {
    while (changes.nextNumber() < number) {
      writeRow(requireNonNull(changes.next()));
    }
  }

  private void writeRow(SheetRow row) {
    out.markup("<row r=\"").number(row.number());
    out.markup(needsMark(row) ? "\" " + SheetRow.RECORD_MARK + "=\"0\">" : "\">");
    writeCells(row, 0, Area.MOST_COLUMNS, -1);
    out.markup("</row>");
  }

  private static boolean needsMark(SheetRow row) {
    return row.isRecord() && row.nextFilled(0) < 0;
  }

  /** Writes the values from one column up to another, in this style or else in their column's. */
  private void writeCells(SheetRow row, int from, int to, int style) {
    for (int column = from; column < Math.min(to, row.cells().length); column++) {
      Object value = row.cell(column);
      if (value != null) {
        cells.write(row.number(), column, value, style < 0 ? columnStyles[column] : style);
      }
    }
  }

  private void rewriteRows(XmlIn stored, CellSet stale) {
    Element rows = stored.start();
    out.start(rows);
    for (int number = 0; stored.nextChild("row"); ) {
      Element row = stored.element();
      number = row.number("r", number + 1);
      writeRowsBefore(number);
      SheetRow change = changes.nextNumber() == number ? changes.next() : null;
      rewriteRow(row, change == null ? SheetRow.of(number, new Object[0]) : change, stale);
    }
    writeRowsBefore(Integer.MAX_VALUE);
    out.end(rows);
  }

  private void rewriteRow(Element row, SheetRow change, CellSet stale) {
    int number = change.number();
    row.with("r", number).attributes().remove("spans");
    out.start(needsMark(change) ? row.with(SheetRow.RECORD_MARK, 0) : row);
    int rowStyle = row.isTrue("customFormat") ? row.number("s", -1) : -1;
    int next = 0;
    for (Element cell : row.children()) {
      if (!cell.name().equals("c")) {
        continue;
      }
      int column = cell.get("r").isEmpty() ? next : Area.columnOf(cell.get("r"));
      writeCells(change, next, column, rowStyle);
      next = column + 1;
      if (change.cell(column) != null) {
        requireAlone(cell.child("f"), number, column);
        writeCells(change, column, next, cell.number("s", 0));
        continue;
      }
      if (stale.contains(number, column) && cell.has("f")) {
        cell.children().removeIf(child -> List.of("v", "is").contains(child.name()));
        cell.attributes().keySet().removeAll(List.of("t", "vm"));
      }
      out.write(cell.get("r").isEmpty() ? cell.with("r", Area.letters(column) + number) : cell);
    }
    writeCells(change, next, Area.MOST_COLUMNS, rowStyle);
    row.children().stream().filter(child -> !child.name().equals("c")).forEach(out::write);
    out.end(row);
  }

  private void requireAlone(Element formula, int row, int column) {
    if (formula.get("ref").contains(":")) {
      throw place.fault(
          row,
          column,
          "it holds the formula for all of " + formula.get("ref") + ", so it cannot be set");
    }
  }
}
