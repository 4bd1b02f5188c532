package io.spindle.connectors.excel;

import io.spindle.engine.Engine;
import io.spindle.engine.error.ErrorCode;
import io.spindle.engine.error.SpindleException;
import io.spindle.engine.file.FileFormat;
import io.spindle.engine.file.FileOptions;
import io.spindle.engine.file.SurveyedTable;
import io.spindle.engine.file.TableReader;
import io.spindle.engine.file.TableRows;
import io.spindle.engine.file.TypedSource;
import io.spindle.engine.sheet.Area;
import io.spindle.engine.sheet.Placing;
import io.spindle.engine.text.DiskFile;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;

/** A table on one sheet of a workbook. */
public final class XlsxFormat implements FileFormat {
  @Override
  public List<String> extensions() {
    return List.of("xlsx");
  }

  @Override
  public Set<String> readOptions() {
    return Set.of("sheet", "header", "skip", "range");
  }

  @Override
  public Set<String> writeOptions() {
    return Set.of("sheet", "header", "append");
  }

  @Override
  public TableReader open(DiskFile file, FileOptions options, Engine engine) {
    Optional<String> range = options.text("range");
    Area area = range.isEmpty() ? Area.ALL : Area.parse(range.get());
    if (area == null || (range.isPresent() && !range.get().contains(":"))) {
      throw options.bad("range", "cells such as B3:F20, B3:F or B:F");
    }
    int skip = Math.min(options.count("skip").orElse(0), Area.MOST_ROWS);
    XlsxWorkbook workbook = new XlsxWorkbook(Book.read(file, engine));
    String sheet = options.text("sheet").orElse(null);
    boolean isNumber = sheet != null && sheet.matches("\\d{1,9}") && workbook.named(sheet) < 0;
    SavedSheet saved =
        new SavedSheet(
            workbook.view(
                workbook.find(isNumber ? (Object) options.count("sheet").orElseThrow() : sheet)),
            new Area(area.top() + skip, area.left(), area.bottom(), area.right()),
            area.bottom() < Area.MOST_ROWS);
    if (sheet == null && range.isEmpty()) {
      refuseCover(workbook, file);
    }
    boolean topIsGiven =
        options.text("skip").isPresent()
            || range.filter(cells -> cells.matches(".*\\d.*:.*")).isPresent();
    Optional<Boolean> header = options.flag("header");
    return new Reader(saved.table(header, !topIsGiven && header.orElse(true)), engine);
  }

  @Override
  public void write(DiskFile file, FileOptions options, TableRows rows, Engine engine) {
    Placing placing =
        new Placing(options.flag("header").orElse(true), options.flag("append").orElse(false));
    new XlsxWorkbooks().write(file, options.text("sheet").orElse(null), rows, placing, engine);
  }

  /** Notes on the first sheet would pass for the table that lies on a later one. */
  private static void refuseCover(XlsxWorkbook workbook, DiskFile file) {
    IntPredicate hasOnlyNotes =
        sheet -> new SavedSheet(workbook.view(sheet), Area.ALL, false).hasOnlyNotes();
    List<Integer> shown = workbook.shownSheets();
    if (shown.size() > 1
        && hasOnlyNotes.test(shown.getFirst())
        && !shown.stream().allMatch(hasOnlyNotes::test)) {
      throw new SpindleException(
          ErrorCode.BAD_ARGUMENT,
          "the first sheet of %s seems to hold no table; choose one of %s with the option sheet"
              .formatted(file.name(), String.join(", ", workbook.sheetNames())));
    }
  }

  private record Reader(SheetSource source, Engine engine) implements TableReader {
    @Override
    public TypedSource typed(List<Integer> columns) {
      return new SurveyedTable(source, engine).typed(columns);
    }

    @Override
    public Optional<String> whyText(int column) {
      return source.whyText(column);
    }
  }
}
