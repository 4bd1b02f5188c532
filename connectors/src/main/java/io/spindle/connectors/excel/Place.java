package io.spindle.connectors.excel;

import io.spindle.engine.error.ErrorCode;
import io.spindle.engine.error.SpindleException;
import io.spindle.engine.sheet.Area;
import java.util.Locale;

/** A sheet of a file, as messages call it. */
record Place(String file, String sheet) {
  String ofCell(int row, int column) {
    return this + ", cell " + Area.letters(column) + row;
  }

  SpindleException fault(int row, int column, String what) {
    return new SpindleException(ErrorCode.BAD_DATA, ofCell(row, column) + ": " + what);
  }

  SpindleException tooLarge(int most, String what) {
    return new SpindleException(
        ErrorCode.LIMIT_EXCEEDED,
        String.format(Locale.ROOT, "%s: a sheet holds at most %,d %s", this, most, what));
  }

  @Override
  public String toString() {
    return file + ", sheet " + sheet;
  }
}
