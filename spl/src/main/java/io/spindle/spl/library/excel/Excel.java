package io.spindle.spl.library.excel;

import io.spindle.engine.sheet.Workbook;
import io.spindle.engine.sheet.Workbooks;
import io.spindle.engine.table.Table;
import io.spindle.spl.library.text.FileValue;
import io.spindle.spl.runtime.Effect;
import io.spindle.spl.runtime.Family;
import io.spindle.spl.runtime.Kind;
import io.spindle.spl.runtime.SplFunction;

/** The functions on workbooks. */
public final class Excel {
  private static final Kind<Table> WORKBOOK = Kind.of("xo", "a workbook from xlsopen", Table.class);

  static final SplFunction IMPORT_FILE =
      SplFunction.member(FileValue.KIND, "xlsimport")
          .doc("Reads a sheet of an .xlsx file as a table; null if it is empty.")
          .with(SheetImport::declare)
          .example(
              "file(\"budget.xlsx\").xlsimport@t(TEAM;\"Travel\",3:4)", "[{\"TEAM\":\"east\"}]")
          .runs(
              call ->
                  (file, frame) ->
                      SheetImport.run(
                          call,
                          Workbooks.load().open(file.disk(), frame.session().engine()),
                          frame));

  static final SplFunction EXPORT_FILE =
      SplFunction.member(FileValue.KIND, "xlsexport")
          .doc("Writes a sheet of an .xlsx file, and keeps its other sheets.")
          .with(SheetExport::declare)
          .effect(Effect.FILE_CHANGE)
          .example(
              "file(\"tax.xlsx\").xlsexport@t([{N:8}],N/4:TAX;\"Tax\"),T(\"tax.xlsx\")",
              "[{\"TAX\":2}]")
          .runs(
              call ->
                  (file, frame) -> {
                    SheetExport.run(
                        call,
                        file.toString(),
                        frame,
                        (sheet, rows, placing) ->
                            Workbooks.load()
                                .write(
                                    file.disk(), sheet, rows, placing, frame.session().engine()));
                    return null;
                  });

  static final SplFunction OPEN =
      SplFunction.member(FileValue.KIND, "xlsopen")
          .doc("Opens a workbook, which is a table of its sheets: stname, nrows and ncols.")
          .option('r', "only to read it")
          .option('w', "start a new one, which xlsclose or the script's end saves")
          .effect(Effect.OUTSIDE)
          .example("file(\"budget.xlsx\").xlsopen().(stname)", "[\"Bills\",\"Travel\"]")
          .runs(call -> (file, frame) -> OpenWorkbook.open(call, file.disk(), frame));

  static final SplFunction IMPORT =
      SplFunction.member(WORKBOOK, "xlsimport")
          .doc("Reads a sheet of an open workbook, with its changes.")
          .with(SheetImport::declare)
          .example("file(\"budget.xlsx\").xlsopen@r().xlsimport@t().(NET)", "[100,20.5,8]")
          .runs(
              call ->
                  (sheets, frame) ->
                      SheetImport.run(
                          call, OpenWorkbook.of(sheets, call, frame).toRead(call), frame));

  static final SplFunction EXPORT =
      SplFunction.member(WORKBOOK, "xlsexport")
          .doc("Writes a sheet of an open workbook.")
          .with(SheetExport::declare)
          .effect(Effect.OUTSIDE)
          .example(
              "xo=file(\"budget.xlsx\").xlsopen(),xo.xlsexport@t([{N:1}];\"New\"),xo.(nrows)",
              "[4,6,2]")
          .runs(
              call ->
                  (sheets, frame) -> {
                    OpenWorkbook open = OpenWorkbook.of(sheets, call, frame);
                    Workbook workbook = open.toChange(call);
                    SheetExport.run(
                        call,
                        "a sheet",
                        frame,
                        (sheet, rows, placing) ->
                            open.describe(workbook.put(sheet, rows, placing), sheets));
                    return null;
                  });

  static final SplFunction CELL =
      SplFunction.member(WORKBOOK, "xlscell")
          .doc(
              "Reads cells as text, with tabs and line feeds between them, or with a value sets them."
                  + " A sequence fills a row, and sequences or records in it a row each.")
          .form("a:b?,sheet?;value?")
          .parameter("a", Kind.STRING, "the first cell, such as \"B4\"")
          .parameter("b", Kind.STRING, "the last cell")
          .parameter("sheet", SheetImport.SHEET, "the sheet's name or number")
          .parameter("value", Kind.ANY, "what to put there; null empties the cell")
          .option('w', "read a sequence of values for each row")
          .effect(Effect.OUTSIDE)
          .example(
              "file(\"budget.xlsx\").xlsopen().xlscell@w(\"A4\":\"B4\",\"Travel\")",
              "[[\"east\",10]]")
          .runs(call -> (sheets, frame) -> SheetCells.run(call, sheets, frame));

  static final SplFunction WRITE =
      SplFunction.member(FileValue.KIND, "xlswrite")
          .doc("Saves an open workbook, with all that it had and the changes to it.")
          .required("xo", WORKBOOK, "the workbook")
          .effect(Effect.FILE_CHANGE)
          .example(
              "xo=file(\"budget.xlsx\").xlsopen(),xo.xlscell(\"A2\";\"X\"),file(\"filled.xlsx\").xlswrite(xo),T(\"filled.xlsx\").CODE",
              "\"X\"")
          .runs(
              call ->
                  (file, frame) -> {
                    OpenWorkbook.of(call.argument("xo").eval(frame, WORKBOOK), call, frame)
                        .toRead(call)
                        .save(file.disk());
                    return null;
                  });

  static final SplFunction CLOSE =
      SplFunction.member(WORKBOOK, "xlsclose")
          .doc("Closes a workbook, and saves it if it was opened with @w.")
          .effect(Effect.FILE_CHANGE)
          .example(
              "xo=file(\"new.xlsx\").xlsopen@w(),xo.xlsexport@t([{N:1}];\"One\"),xo.xlsclose(),T(\"new.xlsx\").N",
              "1")
          .runs(
              call ->
                  (sheets, frame) -> {
                    OpenWorkbook.of(sheets, call, frame).close(true);
                    return null;
                  });

  public static final Family FAMILY =
      Family.of("Excel", IMPORT_FILE, EXPORT_FILE, OPEN, IMPORT, EXPORT, CELL, WRITE, CLOSE);

  private Excel() {}
}
