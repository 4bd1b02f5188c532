package io.spindle.connectors.excel;

import io.spindle.engine.error.SpindleException;
import io.spindle.engine.sheet.Area;
import io.spindle.engine.value.ValueText;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A row of a sheet.
 *
 * @param cells the values from column A on, with null for an empty cell
 * @param isRecord whether Spindle wrote it, so that it counts even if it looks blank
 * @param sumColumn a column whose cell adds up those above it, or -1
 */
@SuppressWarnings("ArrayRecordComponent")
record SheetRow(int number, @Nullable Object[] cells, boolean isRecord, int sumColumn) {
  /** The attribute that marks a record which looks blank. It says what is the default anyway. */
  static final String RECORD_MARK = "ph";

  /** What a cell may hold in the place of a value. */
  enum NoValue {
    /** In a change, says that the cell is emptied. Null leaves it as it is. */
    CLEARED,
    /** A formula that has no stored result, or one that is out of date. */
    UNCOMPUTED
  }

  static SheetRow of(int number, @Nullable Object[] cells) {
    return new SheetRow(number, cells, false, -1);
  }

  static SpindleException uncomputed(Place place, int row, int column) {
    return place.fault(
        row,
        column,
        "the formula has no stored result that is up to date; open the file in a spreadsheet and save it");
  }

  /** The cell as it is, which may be a {@link NoValue}. */
  @Nullable Object cell(int column) {
    return column < cells.length ? cells[column] : null;
  }

  @Nullable Object value(int column, Place place) {
    Object cell = cell(column);
    if (cell == NoValue.UNCOMPUTED) {
      throw uncomputed(place, number, column);
    }
    return cell == NoValue.CLEARED ? null : cell;
  }

  boolean isFilled(int column) {
    Object cell = cell(column);
    return cell != null
        && cell != NoValue.CLEARED
        && !(cell instanceof String text && text.isBlank());
  }

  /** The first column from this one on that shows something, or -1. */
  int nextFilled(int from) {
    for (int column = from; column < cells.length; column++) {
      if (isFilled(column)) {
        return column;
      }
    }
    return -1;
  }

  boolean isBlank() {
    return !isRecord && nextFilled(0) < 0;
  }

  /** The number of columns up to the last value. */
  int width() {
    int width = cells.length;
    while (width > 0 && (cells[width - 1] == null || cells[width - 1] == NoValue.CLEARED)) {
      width--;
    }
    return width;
  }

  /** The cells of some columns as text, without the spaces around it. */
  List<String> texts(int left, int right) {
    return IntStream.rangeClosed(left, right)
        .mapToObj(
            column ->
                !isFilled(column)
                    ? ""
                    : cell(column) instanceof NoValue ? "=" : ValueText.of(cell(column)).strip())
        .toList();
  }

  /** The row without the cells outside an area's columns. */
  SheetRow within(Area area) {
    if (area.left() == 0 && cells.length <= area.right() + 1) {
      return this;
    }
    @Nullable Object[] kept = Arrays.copyOf(cells, Math.min(cells.length, area.right() + 1));
    Arrays.fill(kept, 0, Math.min(kept.length, area.left()), null);
    return new SheetRow(number, kept, isRecord, sumColumn);
  }

  SheetRow changedBy(SheetRow change) {
    @Nullable Object[] merged = Arrays.copyOf(cells, Math.max(cells.length, change.cells.length));
    for (int column = 0; column < change.cells.length; column++) {
      merged[column] = change.cells[column] == null ? merged[column] : change.cells[column];
    }
    return new SheetRow(number, merged, isRecord || change.isRecord, sumColumn);
  }
}
