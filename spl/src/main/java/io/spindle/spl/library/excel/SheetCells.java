package io.spindle.spl.library.excel;

import io.spindle.engine.column.Row;
import io.spindle.engine.sheet.Area;
import io.spindle.engine.sheet.Workbook;
import io.spindle.engine.table.Sequence;
import io.spindle.engine.table.Table;
import io.spindle.engine.value.ValueText;
import io.spindle.spl.runtime.Argument;
import io.spindle.spl.runtime.Call;
import io.spindle.spl.runtime.Frame;
import io.spindle.spl.runtime.Kind;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** {@code xlscell}: reading and setting cells by their names. */
final class SheetCells {
  private static final int BYTES_PER_CELL = 16;

  private SheetCells() {}

  static @Nullable Object run(Call call, Table sheets, Frame frame) {
    OpenWorkbook open = OpenWorkbook.of(sheets, call, frame);
    Argument value = call.optional("value");
    Workbook workbook = value == null ? open.toRead(call) : open.toChange(call);
    int sheet = workbook.find(call.orNull("sheet").eval(frame));
    Area first = cell(call, call.argument("a"), frame);
    Argument end = call.optional("b");
    Area last = end == null ? (value == null ? first : Area.ALL) : cell(call, end, frame);
    Area area = new Area(first.top(), first.left(), last.bottom(), last.right());
    if (!area.isOnSheet()) {
      throw call.error("the last cell lies above or to the left of the first");
    }
    if (value == null) {
      frame
          .session()
          .engine()
          .memory()
          .require(
              (area.bottom() - area.top() + 1L) * area.width() * BYTES_PER_CELL,
              "the range of cells");
      List<Sequence> lines = read(workbook, sheet, area);
      return call.has('w') ? Sequence.copyOf(lines) : textOf(lines);
    }
    List<Sequence> lines = linesOf(value.eval(frame));
    if (lines.size() > area.bottom() - area.top() + 1
        || lines.stream().anyMatch(line -> line.size() > area.width())) {
      throw call.error("there are more values than cells");
    }
    for (int row = 0; row < lines.size(); row++) {
      for (int column = 0; column < lines.get(row).size(); column++) {
        workbook.set(sheet, area.top() + row, area.left() + column, lines.get(row).get(column));
      }
    }
    open.describe(sheet, sheets);
    return null;
  }

  /** The values of a sequence or a record, or else the one value. */
  static Sequence lineOf(@Nullable Object member) {
    return switch (member) {
      case Sequence values -> values;
      case Row record ->
          Sequence.of(
              IntStream.range(0, record.fieldNames().size()).mapToObj(record::get).toArray());
      case null, default -> Sequence.of(new @Nullable Object[] {member});
    };
  }

  private static List<Sequence> linesOf(@Nullable Object value) {
    return value instanceof Sequence members
            && Arrays.stream(members.toArray())
                .anyMatch(member -> member instanceof Sequence || member instanceof Row)
        ? Arrays.stream(members.toArray()).map(SheetCells::lineOf).toList()
        : List.of(lineOf(value));
  }

  private static Area cell(Call call, Argument argument, Frame frame) {
    String name = argument.eval(frame, Kind.STRING);
    Area cell = name.contains(":") ? null : Area.parse(name);
    if (cell == null) {
      throw call.error(
          ValueText.brief(name) + " is not a cell; they run from \"A1\" to \"XFD1048576\"");
    }
    return cell;
  }

  private static List<Sequence> read(Workbook workbook, int sheet, Area area) {
    return IntStream.rangeClosed(area.top(), area.bottom())
        .mapToObj(
            row ->
                Sequence.of(
                    IntStream.rangeClosed(area.left(), area.right())
                        .<@Nullable Object>mapToObj(column -> workbook.get(sheet, row, column))
                        .toArray()))
        .toList();
  }

  private static String textOf(List<Sequence> lines) {
    return lines.stream()
        .map(
            line ->
                Arrays.stream(line.toArray())
                    .map(value -> value == null ? "" : ValueText.of(value))
                    .collect(Collectors.joining("\t")))
        .collect(Collectors.joining("\n"));
  }
}
