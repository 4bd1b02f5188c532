package io.spindle.spl.library.excel;

import io.spindle.engine.column.Column;
import io.spindle.engine.file.TableRows;
import io.spindle.engine.plan.Source;
import io.spindle.engine.sheet.Placing;
import io.spindle.engine.stream.Segmenting;
import io.spindle.engine.table.Sequence;
import io.spindle.engine.value.ValueText;
import io.spindle.spl.library.binary.Outgoing;
import io.spindle.spl.runtime.Call;
import io.spindle.spl.runtime.Cursor;
import io.spindle.spl.runtime.Declaration;
import io.spindle.spl.runtime.Frame;
import io.spindle.spl.runtime.Kind;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** {@code xlsexport}, to a file or an open workbook. */
final class SheetExport {
  /** Where the rows go. */
  interface Target {
    void put(@Nullable String sheet, TableRows rows, Placing placing);
  }

  private SheetExport() {}

  static <R> Declaration<R> declare(Declaration<R> function) {
    return function
        .form("A,[x:F?],…;sheet?")
        .parameter("A", Cursor.OR_SEQUENCE, "the records to write")
        .parameter("x", Kind.PER_MEMBER, "a column to write; every field when none is listed")
        .parameter("F", Kind.NAME, "its name")
        .parameter("sheet", Kind.ANY, "the name of the sheet, which is added or replaced")
        .option('t', "write the names above the records")
        .option('a', "add below what the sheet has; the same names are not written again")
        .option('w', "A is a sequence of sequences, one for each row")
        .option('c', "accepted and ignored, since writing always streams");
  }

  static void run(Call call, String name, Frame frame, Target target) {
    Object given = call.orNull("sheet").eval(frame);
    String sheet = given == null ? null : ValueText.of(given);
    if (call.has('w')) {
      target.put(sheet, lines(call, frame), new Placing(false, call.has('a')));
    } else {
      Outgoing.write(
          call,
          name,
          frame,
          rows -> target.put(sheet, rows, new Placing(call.has('t'), call.has('a'))));
    }
  }

  private static TableRows lines(Call call, Frame frame) {
    if (!call.all("x").isEmpty()) {
      throw call.error("with @w there are no columns to list");
    }
    List<Sequence> lines =
        Arrays.stream(call.argument("A").eval(frame, Kind.SEQUENCE).toArray())
            .map(SheetCells::lineOf)
            .toList();
    int width = lines.stream().mapToInt(Sequence::size).max().orElse(0);
    List<Column> columns =
        IntStream.range(0, width)
            .mapToObj(
                i ->
                    Column.ofValues(
                        lines.stream().map(line -> line.getOrNull(i)).toArray(), lines.size()))
            .toList();
    return TableRows.untyped(
        Collections.nCopies(width, ""), Segmenting.slices(new Source.Data(columns, lines.size())));
  }
}
