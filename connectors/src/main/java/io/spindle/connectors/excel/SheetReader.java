package io.spindle.connectors.excel;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import io.spindle.engine.sheet.Area;
import io.spindle.engine.value.ValueText;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the rows that a sheet's part holds. */
final class SheetReader extends Rows {
  private static final long LARGEST_EXACT_FLOAT = 1L << 53;
  private static final int PROGRESS_ROWS = 1 << 12;
  private static final int LONGEST_ROW = 1 << 24;

  /** The sum of a stretch of one column, or the one in the totals of an Excel table. */
  private static final Pattern SUM =
      Pattern.compile(
          "(?:SUM\\(|SUBTOTAL\\(\\d+,)\\$?([A-Z]+)\\$?\\d+:\\$?\\1\\$?(\\d{1,7})\\)|SUBTOTAL\\(1\\d\\d,\\w*\\[[^\\[\\]]*]\\)");

  private final Book book;
  private final Place place;
  private final Parts parts;
  private final XmlIn xml;
  private final long size;
  private final Styles styles;
  private final CellSet stale;
  private final boolean hasRows;
  private @Nullable SharedStrings strings;
  private Formulas.@Nullable Listener listener;
  private @Nullable Object[] cells = new @Nullable Object[16];
  private int row;
  private int column;
  private int sumColumn;
  private int rowCharacters;
  private int lastFormulaRow;

  /** The formulas among the {@code stale} cells count as having no result. */
  SheetReader(Book book, Book.Sheet sheet, CellSet stale) {
    this.book = book;
    this.place = new Place(book.file().name(), sheet.name());
    this.stale = stale;
    this.parts = book.open();
    try {
      this.styles = book.styles(parts);
      this.size = parts.size(sheet.part());
      this.xml = new XmlIn(parts.open(sheet.part()), place.toString());
      this.hasRows = xml.nextChild("sheetData");
    } catch (RuntimeException failure) {
      parts.close();
      throw failure;
    }
  }

  /** Tells of every formula, and from now on gives true in the place of each value. */
  SheetReader surveying(Formulas.Listener formulas) {
    listener = formulas;
    return this;
  }

  /** The last row so far with a formula, or 0. */
  int lastFormulaRow() {
    return lastFormulaRow;
  }

  @Override
  protected @Nullable SheetRow read() {
    if (!hasRows || !xml.nextChild("row")) {
      xml.finish();
      report(size);
      return null;
    }
    String stated = xml.attribute("r");
    int number = stated == null ? row + 1 : integer(stated);
    if (number <= row || number > Area.MOST_ROWS) {
      throw Parts.damaged(place.toString(), "row " + row + " is followed by row " + number);
    }
    row = number;
    if (row % PROGRESS_ROWS == 0) {
      report(xml.bytesRead());
    }
    boolean isRecord = "0".equals(xml.attribute(SheetRow.RECORD_MARK));
    column = -1;
    sumColumn = -1;
    rowCharacters = 0;
    int width = 0;
    while (xml.nextChild("c")) {
      Object value = cell();
      if (value != null) {
        cells = column < cells.length ? cells : Arrays.copyOf(cells, 2 * column);
        cells[column] = value;
        width = column + 1;
      }
    }
    SheetRow result = new SheetRow(row, Arrays.copyOf(cells, width), isRecord, sumColumn);
    Arrays.fill(cells, 0, width, null);
    return result;
  }

  @Override
  public void close() {
    parts.close();
  }

  private @Nullable Object cell() {
    String name = xml.attribute("r");
    int next = name == null ? column + 1 : Area.columnOf(name);
    if (next <= column || next >= Area.MOST_COLUMNS) {
      throw Parts.damaged(place.toString(), "a cell of row " + row + " is out of place");
    }
    column = next;
    String type = requireNonNullElse(xml.attribute("t"), "n");
    String style = xml.attribute("s");
    String stored = null;
    String inline = null;
    boolean isFormula = false;
    while (xml.nextChild()) {
      switch (xml.name()) {
        case "v" -> stored = xml.text();
        case "is" -> inline = xml.richText();
        case "f" -> {
          isFormula = true;
          formula();
        }
        default -> xml.skip();
      }
    }
    boolean isEmpty =
        inline == null && (stored == null || (stored.isEmpty() && !type.equals("str")));
    if (isFormula && (isEmpty || stale.contains(row, column))) {
      return SheetRow.NoValue.UNCOMPUTED;
    }
    if (isEmpty || (isFormula && "".equals(stored))) {
      return null;
    }
    if (listener != null) {
      return true;
    }
    Object value = inline != null ? inline : value(type, requireNonNull(stored), style);
    if (value instanceof String text && (rowCharacters += text.length()) > LONGEST_ROW) {
      throw place.fault(
          row, column, "the row has over " + (LONGEST_ROW >> 20) + " million characters");
    }
    return value;
  }

  private void formula() {
    lastFormulaRow = row;
    if (listener != null) {
      listener.formula(row, column, xml.element());
      return;
    }
    String text = xml.text();
    if (sumColumn < 0 && text.startsWith("SU")) {
      Matcher sum = SUM.matcher(text);
      if (sum.matches()
          && (sum.group(1) == null
              || (Area.columnOf(sum.group(1)) == column && integer(sum.group(2)) < row))) {
        sumColumn = column;
      }
    }
  }

  private Object value(String type, String stored, @Nullable String style) {
    try {
      Object value =
          switch (type) {
            case "n" -> number(stored, styles.shown(style == null ? 0 : integer(style)));
            case "s" -> strings().get(integer(stored));
            case "str", "e", "inlineStr" -> Escapes.decode(stored);
            case "b" ->
                switch (stored) {
                  case "1", "true" -> true;
                  case "0", "false" -> false;
                  default -> null;
                };
            case "d" -> moment(stored, styles.shown(style == null ? 0 : integer(style)));
            default -> null;
          };
      if (value != null) {
        return value;
      }
    } catch (NumberFormatException | DateTimeException _) {
      // Reported below.
    }
    throw Parts.damaged(
        place.ofCell(row, column),
        ValueText.brief(stored) + " is not a value of the type " + ValueText.brief(type));
  }

  private Object number(String stored, Shown shown) {
    double number = JavaDoubleParser.parseDouble(stored);
    Object moment =
        shown == Shown.NUMBER || Double.isNaN(number) ? null : book.epoch().read(number, shown);
    if (moment != null) {
      return moment;
    }
    if (Math.abs(number) < LARGEST_EXACT_FLOAT) {
      return number == Math.rint(number) ? (Object) (long) number : (Object) number;
    }
    // Other programs write long integers in full, though Excel would round them.
    return stored.matches("-?\\d{1,19}") && Math.abs(number) < Long.MAX_VALUE
        ? (Object) Long.valueOf(stored)
        : (Object) number;
  }

  private static Object moment(String iso, Shown shown) {
    if (!iso.contains("T")) {
      return iso.contains(":")
          ? LocalTime.parse(iso, DateTimeFormatter.ISO_TIME)
          : LocalDate.parse(iso);
    }
    LocalDateTime moment = LocalDateTime.parse(iso, DateTimeFormatter.ISO_DATE_TIME);
    return shown == Shown.DATE && moment.toLocalTime().equals(LocalTime.MIDNIGHT)
        ? moment.toLocalDate()
        : moment;
  }

  private SharedStrings strings() {
    strings = strings == null ? book.strings(parts) : strings;
    return strings;
  }

  private int integer(String digits) {
    try {
      return Integer.parseInt(digits.strip());
    } catch (NumberFormatException _) {
      throw Parts.damaged(
          place + ", near row " + row + ",", ValueText.brief(digits) + " is not a whole number");
    }
  }

  private void report(long done) {
    book.engine().workers().progress().report("reading " + place.file(), done, size);
  }
}
