package io.spindle.connectors.excel;

import io.spindle.engine.sheet.Area;
import io.spindle.engine.sheet.Workbook;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One sheet of an open workbook: what is stored, if anything, and what has been changed since. */
final class SheetState {
  /**
   * @param usedRows up to the last value or formula, where the size counts empty rows too
   */
  record Survey(Workbook.Size size, int usedRows, boolean hasFormulas) {}

  private final Book book;
  private final Place place;
  private Book.@Nullable Sheet stored;
  private @Nullable Survey survey;
  private final List<Block> blocks = new ArrayList<>();
  private final NavigableMap<Integer, @Nullable Object[]> edits = new TreeMap<>();
  private final CellSet changed = new CellSet();
  private int changedRows;
  private int changedColumns;

  SheetState(Book book, String name, Book.@Nullable Sheet stored) {
    this.book = book;
    this.place = new Place(book.file().name(), name);
    this.stored = stored;
  }

  Place place() {
    return place;
  }

  /** Null if the sheet is new, or has been emptied. */
  Book.@Nullable Sheet stored() {
    return stored;
  }

  CellSet changed() {
    return changed;
  }

  Survey survey() {
    if (survey == null) {
      survey =
          stored == null || !stored.hasCells()
              ? new Survey(new Workbook.Size(0, 0), 0, false)
              : survey(stored, (_, _, _) -> {});
    }
    return survey;
  }

  void tellFormulas(Formulas.Listener listener) {
    if (stored != null && stored.hasCells() && (survey == null || survey.hasFormulas())) {
      survey = survey(stored, listener);
    }
  }

  Workbook.Size size() {
    Workbook.Size size = survey().size();
    return new Workbook.Size(
        Math.max(size.rows(), changedRows), Math.max(size.columns(), changedColumns));
  }

  int firstFreeRow() {
    return Math.max(survey().usedRows(), changedRows) + 1;
  }

  void clear() {
    stored = null;
    survey = null;
    blocks.clear();
    edits.clear();
    changed.add(Area.ALL);
    changedRows = 0;
    changedColumns = 0;
  }

  /** Adds a block of at most so many rows, its header included. */
  void add(Block block, int rows) {
    blocks.add(block);
    if (rows > 0) {
      note(new Area(block.top(), 0, block.top() + rows - 1, Math.max(0, block.width() - 1)));
    }
  }

  void set(int row, int column, @Nullable Object value) {
    @Nullable Object[] old = edits.getOrDefault(row, new Object[0]);
    // A copy, since views share the arrays.
    @Nullable Object[] cells = Arrays.copyOf(old, Math.max(old.length, column + 1));
    cells[column] = value == null ? SheetRow.NoValue.CLEARED : value;
    edits.put(row, cells);
    note(Area.ofCell(row, column));
  }

  /** What a cell was set to, or null if it was not. */
  @Nullable Object edit(int row, int column) {
    @Nullable Object[] cells = edits.get(row);
    return cells == null ? null : SheetRow.of(row, cells).cell(column);
  }

  /** Passes over the changes as they are now. */
  Supplier<Rows> changes() {
    List<Block> blocksNow = List.copyOf(blocks);
    List<SheetRow> editsNow =
        edits.entrySet().stream().map(row -> SheetRow.of(row.getKey(), row.getValue())).toList();
    return () -> Block.rows(blocksNow, place).changedBy(Rows.of(editsNow.iterator()));
  }

  SheetView view(CellSet stale) {
    Book.Sheet sheet = stored;
    Supplier<Rows> changes = changes();
    if (sheet == null) {
      return new SheetView(place, changes, 0, book.engine());
    }
    try (Parts parts = book.open()) {
      String strings = book.partOfType("sharedStrings");
      return new SheetView(
          place,
          () -> new SheetReader(book, sheet, stale).changedBy(changes.get()),
          parts.size(sheet.part()) + (strings == null ? 0 : parts.size(strings)),
          book.engine());
    }
  }

  private void note(Area area) {
    changed.add(area);
    changedRows = Math.max(changedRows, area.bottom());
    changedColumns = Math.max(changedColumns, area.right() + 1);
  }

  private Survey survey(Book.Sheet sheet, Formulas.Listener listener) {
    int rows = 0;
    int columns = 0;
    int used = 0;
    try (SheetReader reader = new SheetReader(book, sheet, new CellSet()).surveying(listener)) {
      for (SheetRow row; (row = reader.next()) != null; ) {
        rows = row.number();
        columns = Math.max(columns, row.width());
        used = row.isBlank() ? used : rows;
      }
      return new Survey(
          new Workbook.Size(rows, columns),
          Math.max(used, reader.lastFormulaRow()),
          reader.lastFormulaRow() > 0);
    }
  }
}
