package io.spindle.connectors.excel;

import io.spindle.engine.Engine;
import io.spindle.engine.error.ErrorCode;
import io.spindle.engine.error.SpindleException;
import io.spindle.engine.file.TableRows;
import io.spindle.engine.sheet.Placing;
import io.spindle.engine.sheet.Workbook;
import io.spindle.engine.sheet.Workbooks;
import io.spindle.engine.text.DiskFile;
import java.nio.file.Files;
import org.jspecify.annotations.Nullable;

/** Workbooks in the .xlsx format. */
public final class XlsxWorkbooks implements Workbooks {
  @Override
  public Workbook open(DiskFile file, Engine engine) {
    return new XlsxWorkbook(Book.read(file, engine));
  }

  @Override
  public Workbook create(DiskFile file, Engine engine) {
    return new XlsxWorkbook(Book.blank(file, engine));
  }

  @Override
  public void write(
      DiskFile file, @Nullable String sheet, TableRows rows, Placing placing, Engine engine) {
    Book book = existing(file, engine);
    if (sheet == null && !placing.appends()) {
      if (book.sheets().size() > 1) {
        throw new SpindleException(
            ErrorCode.BAD_ARGUMENT,
            "%s has %d sheets, which would be lost; name the sheet to write, or delete the file first"
                .formatted(file.name(), book.sheets().size()));
      }
      book = Book.blank(file, engine);
    }
    try (XlsxWorkbook workbook = new XlsxWorkbook(book)) {
      workbook.saveWith(sheet, rows, placing);
    }
  }

  private static Book existing(DiskFile file, Engine engine) {
    if (!Files.isRegularFile(file.path()) || file.path().toFile().length() == 0) {
      return Book.blank(file, engine);
    }
    try {
      return Book.read(file, engine);
    } catch (SpindleException failure) {
      throw failure.withNote(
          "it may have sheets that would be lost; to replace it, delete it first");
    }
  }
}
