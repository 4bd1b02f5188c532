package io.spindle.connectors.excel;

import io.spindle.engine.error.ErrorCode;
import io.spindle.engine.error.SpindleException;
import io.spindle.engine.file.ColumnType;
import io.spindle.engine.sheet.Area;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Writes values as cells. One that a spreadsheet's number would change is written as text. */
final class CellWriter {
  private static final int DIGITS = 15;
  private static final long LARGEST_INTEGER = 999_999_999_999_999L;
  private static final int LARGEST_SCALE = 290;
  private static final int LONGEST_TEXT = 32_767;

  private final XmlOut out;
  private final Styles styles;
  private final Epoch epoch;
  private final Place place;
  private final @Nullable String[] openings = new @Nullable String[Area.MOST_COLUMNS];
  private String row = "";
  private int rowNumber;
  private int column;
  private int style;

  CellWriter(XmlOut out, Styles styles, Epoch epoch, Place place) {
    this.out = out;
    this.styles = styles;
    this.epoch = epoch;
    this.place = place;
  }

  /** Writes a cell in this style, or in one like it if its format would misread the value. */
  void write(int rowNumber, int column, Object value, int style) {
    if (rowNumber != this.rowNumber) {
      this.rowNumber = rowNumber;
      this.row = rowNumber + "\"";
    }
    this.column = column;
    this.style = style;
    switch (value) {
      case String text -> text(text);
      case Long integer when integer >= -LARGEST_INTEGER && integer <= LARGEST_INTEGER ->
          number(Shown.NUMBER).number(integer).markup("</v></c>");
      case Double number when Double.isFinite(number) -> number(Shown.NUMBER, number);
      case BigDecimal decimal when fits(decimal) -> number(Shown.NUMBER, decimal.doubleValue());
      case Boolean truth ->
          start(style).markup(truth ? " t=\"b\"><v>1</v></c>" : " t=\"b\"><v>0</v></c>");
      case LocalDate date when epoch.holds(date) ->
          number(Shown.DATE).number(epoch.serial(date)).markup("</v></c>");
      case LocalTime time when Epoch.holds(time) -> number(Shown.TIME, Epoch.serial(0, time));
      case LocalDateTime moment
          when epoch.holds(moment.toLocalDate()) && Epoch.holds(moment.toLocalTime()) ->
          number(
              Shown.DATETIME,
              Epoch.serial(epoch.serial(moment.toLocalDate()), moment.toLocalTime()));
      case SheetRow.NoValue _ -> start(style).markup("/>");
      default -> text(ColumnType.textOf(value));
    }
  }

  private static boolean fits(BigDecimal decimal) {
    return Math.abs(decimal.scale()) <= LARGEST_SCALE
        && (decimal.precision() <= DIGITS || decimal.stripTrailingZeros().precision() <= DIGITS);
  }

  private void text(String text) {
    if (text.length() > LONGEST_TEXT) {
      throw new SpindleException(
          ErrorCode.LIMIT_EXCEEDED,
          String.format(
              Locale.ROOT,
              "%s: a cell holds at most %,d characters, and this text has %,d",
              place.ofCell(rowNumber, column),
              LONGEST_TEXT,
              text.length()));
    }
    boolean hasBlankEnd =
        !text.isEmpty() && (text.charAt(0) <= ' ' || text.charAt(text.length() - 1) <= ' ');
    start(style)
        .markup(
            hasBlankEnd
                ? " t=\"inlineStr\"><is><t xml:space=\"preserve\">"
                : " t=\"inlineStr\"><is><t>")
        .text(Escapes.encode(text))
        .markup("</t></is></c>");
  }

  private void number(Shown shown, double value) {
    if (value == Math.rint(value) && Math.abs(value) <= LARGEST_INTEGER) {
      number(shown).number((long) value).markup("</v></c>");
    } else {
      number(shown).markup(Double.toString(value)).markup("</v></c>");
    }
  }

  private XmlOut number(Shown shown) {
    return start(styles.suiting(style, shown)).markup("><v>");
  }

  private XmlOut start(int cellStyle) {
    String opening = openings[column];
    if (opening == null) {
      opening = "<c r=\"" + Area.letters(column);
      openings[column] = opening;
    }
    out.markup(opening).markup(row);
    return cellStyle == 0 ? out : out.markup(" s=\"").number(cellStyle).markup("\"");
  }
}
