package io.spindle.connectors.excel;

import static java.util.Objects.requireNonNullElse;

import io.spindle.engine.Engine;
import io.spindle.engine.error.ErrorCode;
import io.spindle.engine.error.SpindleException;
import io.spindle.engine.error.Suggestions;
import io.spindle.engine.file.TableRows;
import io.spindle.engine.plan.Source;
import io.spindle.engine.sheet.Area;
import io.spindle.engine.sheet.Placing;
import io.spindle.engine.sheet.RowRange;
import io.spindle.engine.sheet.Workbook;
import io.spindle.engine.storage.SpillFile;
import io.spindle.engine.text.DiskFile;
import io.spindle.engine.text.TopLines;
import io.spindle.engine.value.ValueText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A stored workbook and the changes to it. Its file is open only while it is being read. */
final class XlsxWorkbook implements Workbook {
  private static final String FIRST_NAME = "Sheet1";
  private static final Pattern SHEET_NAME =
      Pattern.compile("(?!')[^\\\\/?*:\\[\\]\\p{Cntrl}]+(?<!')");
  private static final int LONGEST_NAME = 31;

  private final Engine engine;
  private final List<SheetState> sheets = new ArrayList<>();

  /** The sheets whose cells have been asked for one by one. */
  private final Map<Integer, Map<Integer, SheetRow>> grids = new HashMap<>();

  private Book book;
  private @Nullable SpillFile spill;
  private @Nullable Formulas formulas;
  private @Nullable List<CellSet> stale;

  XlsxWorkbook(Book book) {
    this.engine = book.engine();
    this.book = book;
    start(book);
  }

  @Override
  public List<String> sheetNames() {
    return sheets.stream().map(sheet -> sheet.place().sheet()).toList();
  }

  @Override
  public int find(@Nullable Object sheet) {
    int position =
        switch (sheet) {
          case null -> shownSheets().stream().findFirst().orElse(-1);
          case Number number ->
              number.longValue() <= sheets.size() ? (int) Math.max(0, number.longValue()) - 1 : -1;
          default -> named(ValueText.of(sheet));
        };
    if (position < 0) {
      throw new SpindleException(
          ErrorCode.UNKNOWN_NAME,
          book.file().name()
              + " has "
              + Suggestions.unknown(
                      "sheet",
                      sheet == null ? "that shows cells" : ValueText.of(sheet),
                      sheetNames())
                  .getMessage());
    }
    if (!hasCells(position)) {
      throw new SpindleException(
          ErrorCode.BAD_ARGUMENT,
          sheets.get(position).place() + " is a chart or the like, and has no cells");
    }
    return position;
  }

  /** The position of a sheet, or -1. As in Excel, letter case makes no difference. */
  int named(String name) {
    return IntStream.range(0, sheets.size())
        .filter(i -> sheets.get(i).place().sheet().equalsIgnoreCase(name))
        .findFirst()
        .orElse(-1);
  }

  @Override
  public Size size(int sheet) {
    return sheets.get(sheet).size();
  }

  SheetView view(int sheet) {
    return sheets.get(sheet).view(stale().get(sheet));
  }

  @Override
  public Source table(int sheet, RowRange rows, boolean header) {
    return view(sheet).table(areaOf(sheet, rows), rows.trims(), header);
  }

  @Override
  public Lines lines(int sheet, RowRange range) {
    SheetView view = view(sheet);
    Rows rows = view.rows(areaOf(sheet, range), range.trims());
    return new Lines() {
      @Override
      public @Nullable List<@Nullable Object> next() {
        SheetRow row = rows.next();
        if (row == null) {
          return null;
        }
        List<@Nullable Object> values = new ArrayList<>();
        for (int column = 0, width = row.width(); column < width; column++) {
          values.add(row.value(column, view.place()));
        }
        return values;
      }

      @Override
      public void close() {
        rows.close();
      }
    };
  }

  @Override
  public @Nullable Object get(int sheet, int row, int column) {
    SheetState state = sheets.get(sheet);
    Object edit = state.edit(row, column);
    if (edit != null) {
      return edit == SheetRow.NoValue.CLEARED ? null : edit;
    }
    if (stale().get(sheet).contains(row, column)) {
      throw SheetRow.uncomputed(state.place(), row, column);
    }
    SheetRow cells = grids.computeIfAbsent(sheet, this::gridOf).get(row);
    return cells == null ? null : cells.value(column, state.place());
  }

  @Override
  public void set(int sheet, int row, int column, @Nullable Object value) {
    SheetState state = sheets.get(sheet);
    requireRoom(state.place(), row, column + 1);
    state.set(row, column, value);
    stale = null;
  }

  @Override
  public int put(@Nullable String sheet, TableRows rows, Placing placing) {
    SpillFile file = spill == null ? new SpillFile(engine.settings().spillFolder()) : spill;
    spill = file;
    List<SpillFile.Stored> segments =
        rows.stream(engine)
            .map(data -> file.write(data.columns(), data.rows(), engine.workers()))
            .toList();
    return put(
        sheet,
        rows.names(),
        () -> segments.stream().map(segment -> file.read(segment, engine.workers())).iterator(),
        OptionalLong.of(segments.stream().mapToLong(SpillFile.Stored::rows).sum()),
        placing);
  }

  /** Puts rows that are read only as they are saved, which is the last use of the workbook. */
  void saveWith(@Nullable String sheet, TableRows rows, Placing placing) {
    put(sheet, rows.names(), () -> rows.stream(engine).iterator(), OptionalLong.empty(), placing);
    write(book.file());
  }

  @Override
  public void save(DiskFile file) {
    boolean isOwn = book.isStoredIn(file);
    write(file);
    if (isOwn) {
      start(Book.read(file, engine));
    }
  }

  @Override
  public void close() {
    if (spill != null) {
      spill.close();
      spill = null;
    }
  }

  private void start(Book stored) {
    book = stored;
    sheets.clear();
    stored.sheets().forEach(sheet -> sheets.add(new SheetState(stored, sheet.name(), sheet)));
    grids.clear();
    formulas = null;
    stale = null;
  }

  private void write(DiskFile file) {
    if (sheets.isEmpty()) {
      stateToWrite(FIRST_NAME);
    }
    new BookWriter(book, sheets, stale(), file).write();
  }

  private int put(
      @Nullable String name,
      List<String> names,
      Supplier<Iterator<Source.Data>> segments,
      OptionalLong records,
      Placing placing) {
    SheetState sheet = stateToWrite(name);
    int position = sheets.indexOf(sheet);
    int top = placing.appends() ? sheet.firstFreeRow() : 1;
    boolean header = placing.header() && !names.isEmpty() && (top == 1 || !hasHeader(sheet, names));
    long rows =
        records.isPresent()
            ? records.getAsLong() + (header ? 1 : 0)
            : Math.max(1, Area.MOST_ROWS - top + 1);
    requireRoom(sheet.place(), top + rows - 1, names.size());
    if (!placing.appends()) {
      sheet.clear();
    }
    sheet.add(new Block(top, names.size(), header ? names : List.of(), segments), (int) rows);
    grids.remove(position);
    stale = null;
    return position;
  }

  private static boolean hasHeader(SheetState sheet, List<String> names) {
    List<String> wanted = names.stream().map(String::strip).toList();
    try (Rows rows = sheet.view(new CellSet()).rows().withoutBlanks()) {
      return Stream.generate(rows::next)
          .limit(TopLines.COUNT)
          .anyMatch(row -> row != null && row.texts(0, names.size() - 1).equals(wanted));
    }
  }

  private SheetState stateToWrite(@Nullable String name) {
    if (name == null ? !sheets.isEmpty() : named(name) >= 0) {
      return sheets.get(find(name));
    }
    String added = requireNonNullElse(name, FIRST_NAME);
    if (added.length() > LONGEST_NAME || !SHEET_NAME.matcher(added).matches()) {
      throw new SpindleException(
          ErrorCode.BAD_ARGUMENT,
          "%s cannot have a sheet %s: a name has 1 to %d characters, none of \\ / ? * : [ ], and no ' at either end"
              .formatted(book.file().name(), ValueText.brief(added), LONGEST_NAME));
    }
    sheets.add(new SheetState(book, added, null));
    stale = null;
    return sheets.getLast();
  }

  private static void requireRoom(Place place, long rows, int columns) {
    if (rows > Area.MOST_ROWS) {
      throw place.tooLarge(Area.MOST_ROWS, "rows");
    }
    if (columns > Area.MOST_COLUMNS) {
      throw place.tooLarge(Area.MOST_COLUMNS, "columns");
    }
  }

  private boolean hasCells(int position) {
    Book.Sheet stored = sheets.get(position).stored();
    return stored == null || stored.hasCells();
  }

  /** The sheets that have cells and are not hidden. */
  List<Integer> shownSheets() {
    return IntStream.range(0, sheets.size())
        .filter(i -> hasCells(i) && (i >= book.sheets().size() || !book.sheets().get(i).isHidden()))
        .boxed()
        .toList();
  }

  private Area areaOf(int sheet, RowRange rows) {
    int last = rows.last() < 0 ? size(sheet).rows() + 1 + rows.last() : rows.last();
    return new Area(rows.first(), 0, Math.min(last, Area.MOST_ROWS), Area.ALL.right());
  }

  private Map<Integer, SheetRow> gridOf(int sheet) {
    Map<Integer, SheetRow> grid = new HashMap<>();
    SheetView view = sheets.get(sheet).view(new CellSet());
    String what = "to be read by the cell, " + view.place();
    long weight = 0;
    try (Rows rows = view.rows()) {
      for (SheetRow row; (row = rows.next()) != null; ) {
        grid.put(row.number(), row);
        weight += SheetSource.weigh(row);
        engine.memory().require(2 * weight, what);
      }
    }
    return grid;
  }

  /** For each sheet, the formulas whose stored results the changes have put out of date. */
  private List<CellSet> stale() {
    if (stale != null) {
      return stale;
    }
    List<CellSet> changed = sheets.stream().map(SheetState::changed).toList();
    if (formulas == null
        && !changed.stream().limit(book.sheets().size()).allMatch(CellSet::isEmpty)) {
      Formulas found = new Formulas(book);
      for (int i = 0; i < sheets.size(); i++) {
        sheets.get(i).tellFormulas(found.listenerFor(i));
      }
      formulas = found;
    }
    stale = (formulas == null ? new Formulas(book) : formulas).staleAfter(changed);
    for (int i = 0; i < sheets.size(); i++) {
      if (sheets.get(i).stored() == null) {
        stale.set(i, new CellSet());
      }
    }
    return stale;
  }
}
