package io.spindle.engine.sheet;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A rectangle of cells, edges included. Rows are counted from 1, and columns from 0. */
public record Area(int top, int left, int bottom, int right) {
  public static final int MOST_ROWS = 1 << 20;
  public static final int MOST_COLUMNS = 1 << 14;
  public static final Area ALL = new Area(1, 0, MOST_ROWS, MOST_COLUMNS - 1);

  private static final int LETTERS = 26;
  private static final String CORNER = "([A-Za-z]{1,3})?(\\d{1,7})?";
  private static final Pattern AREA = Pattern.compile(CORNER + "(:" + CORNER + ")?");

  public static Area ofCell(int row, int column) {
    return new Area(row, column, row, column);
  }

  /** Reads B3, B3:D9, B3:D, B:D or 3:9, with or without dollars. Null if it is none of these. */
  public static @Nullable Area parse(String text) {
    Matcher parts = AREA.matcher(text.replace("$", ""));
    if (!parts.matches()) {
      return null;
    }
    boolean isCell = parts.group(3) == null;
    if (isCell && (parts.group(1) == null || parts.group(2) == null)) {
      return null;
    }
    int top = parts.group(2) == null ? 1 : Integer.parseInt(parts.group(2));
    int left = parts.group(1) == null ? 0 : columnOf(parts.group(1));
    Area area =
        isCell
            ? ofCell(top, left)
            : new Area(
                top,
                left,
                parts.group(5) == null ? MOST_ROWS : Integer.parseInt(parts.group(5)),
                parts.group(4) == null ? ALL.right : columnOf(parts.group(4)));
    return area.isOnSheet() ? area : null;
  }

  /** The column of the letters with which a cell's name starts; -1 if there are none. */
  public static int columnOf(String cell) {
    int number = 0;
    for (int i = 0; i < cell.length() && cell.charAt(i) >= 'A' && number <= MOST_COLUMNS; i++) {
      number = number * LETTERS + (cell.charAt(i) & 0x1f);
    }
    return number - 1;
  }

  public static String letters(int column) {
    return (column < LETTERS ? "" : letters(column / LETTERS - 1))
        + (char) ('A' + column % LETTERS);
  }

  public boolean isOnSheet() {
    return top >= 1
        && top <= bottom
        && bottom <= MOST_ROWS
        && left >= 0
        && left <= right
        && right < MOST_COLUMNS;
  }

  public int width() {
    return right - left + 1;
  }
}
