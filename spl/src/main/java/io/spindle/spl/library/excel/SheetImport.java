package io.spindle.spl.library.excel;

import io.spindle.engine.plan.Source;
import io.spindle.engine.sheet.Area;
import io.spindle.engine.sheet.RowRange;
import io.spindle.engine.sheet.Workbook;
import io.spindle.engine.table.Sequence;
import io.spindle.spl.library.binary.BinaryFiles;
import io.spindle.spl.runtime.Argument;
import io.spindle.spl.runtime.Batches;
import io.spindle.spl.runtime.Call;
import io.spindle.spl.runtime.Cursor;
import io.spindle.spl.runtime.Declaration;
import io.spindle.spl.runtime.Frame;
import io.spindle.spl.runtime.Kind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code xlsimport}, on a file or an open workbook. */
final class SheetImport {
  static final Kind<Object> SHEET =
      Kind.anyOf("sheet", "a sheet's name or number", String.class, Number.class);

  private static final int BATCH_VALUES = 1 << 12;

  private SheetImport() {}

  static <R> Declaration<R> declare(Declaration<R> function) {
    return function
        .form("[F?],…;sheet?,first?:last?")
        .parameter("F", Kind.NAME, "a field to read, by name or as #2; all when none is listed")
        .parameter("sheet", SHEET, "the sheet's name or number; the first when omitted")
        .parameter("first", Kind.INTEGER, "the first row, which with @t is the header")
        .parameter("last", Kind.INTEGER, "the last row; if negative, counted from the end")
        .option('t', "the first row names the fields")
        .option('c', "return a cursor")
        .option('w', "return a sequence of sequences")
        .option('b', "skip blank rows at both ends");
  }

  static @Nullable Object run(Call call, Workbook workbook, Frame frame) {
    int sheet = workbook.find(call.orNull("sheet").eval(frame));
    RowRange rows =
        new RowRange(
            row(call, "first", 1, frame), row(call, "last", Area.MOST_ROWS, frame), call.has('b'));
    if (rows.first() < 1) {
      throw call.error("the first row is counted from 1, and cannot be " + rows.first());
    }
    if (call.has('w')) {
      if (!call.all("F").isEmpty()) {
        throw call.error("with @w there are no fields to list");
      }
      Cursor lines = Cursor.of(batches(workbook.lines(sheet, rows)), frame);
      return call.has('c') ? lines : lines.take(Batches.ALL);
    }
    Source whole = workbook.table(sheet, rows, call.has('t'));
    if (whole.columnNames().isEmpty()) {
      return call.has('c') ? Cursor.over(new Sequence(), call, frame) : null;
    }
    Source source = BinaryFiles.named(whole, call.all("F"));
    return call.has('c')
        ? Cursor.over(source, call, frame)
        : BinaryFiles.readOrDefer(source, call, frame);
  }

  private static int row(Call call, String parameter, int otherwise, Frame frame) {
    Argument row = call.optional(parameter);
    return row != null && row.eval(frame) instanceof Number number
        ? Math.clamp(number.longValue(), -Area.MOST_ROWS - 1, Area.MOST_ROWS + 1)
        : otherwise;
  }

  private static Batches batches(Workbook.Lines lines) {
    return Batches.of(
        _ -> {
          Sequence batch = new Sequence();
          int values = 0;
          for (List<@Nullable Object> line;
              values < BATCH_VALUES && (line = lines.next()) != null; ) {
            batch.add(Sequence.copyOf(line));
            values += 1 + line.size();
          }
          return batch.isEmpty() ? null : batch;
        },
        lines::close);
  }
}
