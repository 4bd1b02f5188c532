package io.spindle.connectors.excel;

import io.spindle.engine.error.ErrorCode;
import io.spindle.engine.error.SpindleException;
import io.spindle.engine.sheet.Area;
import io.spindle.engine.text.FieldLine;
import io.spindle.engine.text.TopLines;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Finds the table on a sheet as a person saved it, by the rules for text. */
final class SavedSheet {
  private record Line(List<String> fields, long start, long end) implements FieldLine {}

  private final SheetView sheet;
  private final Area area;
  private final boolean isExact;

  /**
   * @param area where to look
   * @param isExact whether the table is said to fill the area, so that no row is a title or a total
   */
  SavedSheet(SheetView sheet, Area area, boolean isExact) {
    this.sheet = sheet;
    this.area = area;
    this.isExact = isExact;
  }

  /**
   * @param header whether the table has one, if that is known
   * @param hasTitles whether lines above the table have to be looked for
   */
  SheetSource table(Optional<Boolean> header, boolean hasTitles) {
    List<SheetRow> top = topRows();
    if (top.isEmpty()) {
      throw new SpindleException(
          ErrorCode.BAD_DATA,
          sheet.place()
              + " is empty"
              + (area.equals(Area.ALL) ? "" : " there")
              + ", so it has no columns");
    }
    int titles = hasTitles ? new TopLines(lines(top, columnsOf(top))).titleLines() : 0;
    List<SheetRow> table = top.subList(titles, top.size());
    Area columns = columnsOf(table);
    SheetRow first = table.getFirst();
    Line line = lines(List.of(first), columns).getFirst();
    boolean isHeader = header.orElseGet(() -> isAllText(first) || !TopLines.isRecord(line));
    Area records =
        new Area(first.number() + (isHeader ? 1 : 0), area.left(), area.bottom(), area.right());
    return sheet.source(
        sheet.names(first, columns, isHeader),
        columns.left(),
        () -> {
          Rows rows = sheet.rows().within(records).withoutBlanks();
          Rows kept = isExact ? rows : withoutTotals(rows, columns);
          return columns.width() == 1 ? kept.withoutGaps(records.top()) : kept;
        });
  }

  /** Whether there is nothing but a few lines of text in one column, as on a cover sheet. */
  boolean hasOnlyNotes() {
    List<SheetRow> top = topRows();
    return top.size() < TopLines.COUNT
        && columnsOf(top).width() == 1
        && top.stream().allMatch(SavedSheet::isAllText);
  }

  private List<SheetRow> topRows() {
    List<SheetRow> top = new ArrayList<>();
    long weight = 0;
    try (Rows rows = sheet.rows().within(area).withoutBlanks()) {
      for (SheetRow row; top.size() < TopLines.COUNT && (row = rows.next()) != null; ) {
        top.add(row);
        weight += SheetSource.weigh(row);
        sheet.engine().memory().require(2 * weight, "the first rows of " + sheet.place());
      }
    }
    return top;
  }

  private Area columnsOf(List<SheetRow> rows) {
    int left = area.right();
    int right = area.left();
    for (SheetRow row : rows) {
      for (int column = row.nextFilled(0); column >= 0; column = row.nextFilled(column + 1)) {
        left = Math.min(left, column);
        right = Math.max(right, column);
      }
    }
    return new Area(
        area.top(),
        isExact && area.left() > 0 ? area.left() : Math.min(left, right),
        area.bottom(),
        area.right() < Area.ALL.right() ? area.right() : right);
  }

  private static List<Line> lines(List<SheetRow> rows, Area columns) {
    return rows.stream()
        .map(
            row ->
                new Line(
                    row.texts(columns.left(), columns.right()), row.number(), row.number() + 1L))
        .toList();
  }

  private static boolean isAllText(SheetRow row) {
    return Arrays.stream(row.cells()).allMatch(cell -> cell == null || cell instanceof String);
  }

  /**
   * A formula that adds up its own column proves that its row is no record, so such a last row is
   * left out. Where there is only a label, or more rows follow, the user has to say.
   */
  private Rows withoutTotals(Rows rows, Area columns) {
    List<SheetRow> first = new ArrayList<>();
    return Rows.of(
        () -> {
          SheetRow row = rows.next();
          if (row == null || first.isEmpty()) {
            first.addAll(row == null ? List.of() : List.of(row));
            return row;
          }
          boolean isLast = rows.peek() == null;
          if (row.sumColumn() >= 0 && !isLast) {
            throw doubt(
                row, row.sumColumn(), "it adds up the rows above, and would count as a row");
          }
          if (row.sumColumn() >= 0) {
            return null;
          }
          if (isLast
              && TopLines.isTotals(
                  row.texts(columns.left(), columns.right()),
                  first.getFirst().texts(columns.left(), columns.right()))) {
            throw doubt(
                row, columns.left(), "it starts a line of totals, which would count as a row");
          }
          return row;
        },
        rows::close);
  }

  private SpindleException doubt(SheetRow row, int column, String what) {
    return sheet
        .place()
        .fault(
            row.number(), column, what + "; choose the rows with the option range, such as A1:D20");
  }
}
