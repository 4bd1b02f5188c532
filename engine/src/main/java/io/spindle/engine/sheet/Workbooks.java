package io.spindle.engine.sheet;

import io.spindle.engine.Engine;
import io.spindle.engine.error.ErrorCode;
import io.spindle.engine.error.SpindleException;
import io.spindle.engine.file.TableRows;
import io.spindle.engine.text.DiskFile;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/** Opens and starts workbooks. */
public interface Workbooks {
  static Workbooks load() {
    return ServiceLoader.load(Workbooks.class, Workbooks.class.getClassLoader())
        .findFirst()
        .orElseThrow(
            () ->
                new SpindleException(
                    ErrorCode.UNSUPPORTED,
                    "Excel files need the jar spindle-connectors on the class path"));
  }

  Workbook open(DiskFile file, Engine engine);

  /** A workbook without sheets, which messages call by the file's name. */
  Workbook create(DiskFile file, Engine engine);

  /**
   * Writes one sheet of a file, which need not exist, and keeps the others. Without a sheet's name,
   * rows are appended to the usual sheet, or else replace a file that has only one.
   */
  void write(DiskFile file, @Nullable String sheet, TableRows rows, Placing placing, Engine engine);
}
