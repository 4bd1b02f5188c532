package io.spindle.engine.sheet;

import io.spindle.engine.file.TableRows;
import io.spindle.engine.plan.Source;
import io.spindle.engine.text.DiskFile;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A workbook with any changes that are not yet saved. Sheets are counted from 0. */
public interface Workbook extends AutoCloseable {
  /** How far a sheet reaches. */
  record Size(int rows, int columns) {}

  /** One pass over rows, each of which ends with its last value. */
  interface Lines extends AutoCloseable {
    @Nullable List<@Nullable Object> next();

    @Override
    void close();
  }

  List<String> sheetNames();

  /** The sheet with this name, or this number from 1. Null is the first that shows cells. */
  int find(@Nullable Object sheet);

  Size size(int sheet);

  /** The rows as a table that starts in column A, and has no columns if there are no values. */
  Source table(int sheet, RowRange rows, boolean header);

  Lines lines(int sheet, RowRange rows);

  /** A cell's value. Rows are counted from 1, and columns from 0. */
  @Nullable Object get(int sheet, int row, int column);

  void set(int sheet, int row, int column, @Nullable Object value);

  /** Takes all the rows for a sheet, which is added if it is new, and gives its position. */
  int put(@Nullable String sheet, TableRows rows, Placing placing);

  /** Replaces the file. If that fails, it stays as it was. */
  void save(DiskFile file);

  /** Gives up the rows that were put. */
  @Override
  void close();
}
