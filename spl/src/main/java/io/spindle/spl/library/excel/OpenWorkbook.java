package io.spindle.spl.library.excel;

import io.spindle.engine.column.Fields;
import io.spindle.engine.column.Store;
import io.spindle.engine.sheet.Workbook;
import io.spindle.engine.sheet.Workbooks;
import io.spindle.engine.table.Table;
import io.spindle.engine.text.DiskFile;
import io.spindle.spl.runtime.Call;
import io.spindle.spl.runtime.Frame;
import io.spindle.spl.runtime.Session;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.stream.IntStream;

/** What stands behind the table that {@code xlsopen} gives. */
final class OpenWorkbook {
  /** The workbooks of one run. One that the script can no longer reach is forgotten. */
  private static final class Registry {
    private final Map<Store, OpenWorkbook> byStore =
        Collections.synchronizedMap(new WeakHashMap<>());
  }

  private final Workbook workbook;
  private final DiskFile file;
  private final boolean isReadOnly;
  private final boolean isNew;
  private boolean isClosed;
  private boolean endsWithRun;
  private final Session session;

  private OpenWorkbook(Call call, DiskFile file, Session session) {
    this.file = file;
    this.session = session;
    this.isReadOnly = call.has('r');
    this.isNew = call.has('w');
    this.workbook =
        isNew
            ? Workbooks.load().create(file, session.engine())
            : Workbooks.load().open(file, session.engine());
  }

  static Table open(Call call, DiskFile file, Frame frame) {
    if (call.has('r') && call.has('w')) {
      throw call.error("a workbook is opened with @r or with @w, not both");
    }
    OpenWorkbook open = new OpenWorkbook(call, file, frame.session());
    Table sheets = new Table(new Store(new Fields(List.of("stname", "nrows", "ncols"))));
    IntStream.range(0, open.workbook.sheetNames().size())
        .forEach(sheet -> open.describe(sheet, sheets));
    registry(frame).put(sheets.store(), open);
    return sheets;
  }

  static OpenWorkbook of(Table sheets, Call call, Frame frame) {
    OpenWorkbook open = registry(frame).get(sheets.store());
    if (open == null) {
      throw call.error("this table is not a workbook; open one with file(name).xlsopen()");
    }
    return open;
  }

  Workbook toRead(Call call) {
    if (isClosed) {
      throw call.error(file.name() + " has been closed");
    }
    return workbook;
  }

  Workbook toChange(Call call) {
    if (isReadOnly) {
      throw call.error(file.name() + " was opened with @r, so it cannot be changed");
    }
    if (!endsWithRun) {
      endsWithRun = true;
      session.onEnd(this::close);
    }
    return toRead(call);
  }

  /** Brings a sheet's record up to date. */
  void describe(int sheet, Table sheets) {
    Workbook.Size size = workbook.size(sheet);
    if (sheet < sheets.store().size()) {
      sheets.store().set(1, sheet, (long) size.rows());
      sheets.store().set(2, sheet, (long) size.columns());
    } else {
      sheets.append(workbook.sheetNames().get(sheet), (long) size.rows(), (long) size.columns());
    }
  }

  void close(boolean saves) {
    boolean wasClosed = isClosed;
    isClosed = true;
    try (workbook) {
      if (saves && isNew && !wasClosed) {
        workbook.save(file);
      }
    }
  }

  private static Map<Store, OpenWorkbook> registry(Frame frame) {
    return frame.session().state(Registry.class, Registry::new).byStore;
  }
}
