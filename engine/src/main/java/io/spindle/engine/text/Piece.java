package io.spindle.engine.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.spindle.engine.text.TextFormat.Option;
import io.spindle.engine.value.ValueText;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One thread's buffers, and in them the records that start in some range of the file. */
final class Piece {
  /** A longer piece has a huge line, whose fields are better counted one by one. */
  private static final int LONGEST_CUT_IN_PLACE = 1 << 22;

  private final Layout layout;
  private final Window window;
  private final Cells cells = new Cells();
  private final @Nullable BlockSplitter blocks;
  private final @Nullable Unquoter unquoter;
  private final RecordSplitter records;
  private final boolean skipsBlankLines;
  private final boolean skipsEmptyRows;
  private int begin;
  private int limit;
  private int end;
  private boolean sawQuotes;

  /** Whether the grid's values still have their quotes, apart from the columns listed here. */
  private boolean isQuoted;

  private final BitSet unquoted = new BitSet();

  Piece(DataFile.Contents contents, Layout layout) {
    this.layout = layout;
    this.skipsBlankLines = layout.width() > 1;
    this.skipsEmptyRows = skipsBlankLines && layout.format().has(Option.SKIP_EMPTY_ROWS);
    this.window = new Window(contents);
    this.blocks = BlockSplitter.of(layout.format(), layout.width());
    Quoting quoting = layout.format().quoting();
    this.unquoter =
        quoting == Quoting.NONE || quoting == Quoting.ESCAPES
            ? null
            : new Unquoter(layout.format());
    this.records = new RecordSplitter(window, cells, layout.format());
  }

  /** Moves to a range whose first byte is known to start a record. */
  void moveTo(long from, long to) {
    int length = (int) (to - from);
    window.load(from, length, Window.MAX_BYTES);
    begin = 1;
    limit = window.lineStart(length + 1);
    if (limit < 0) {
      throw Window.lineTooLong(to - 1);
    }
  }

  /**
   * Moves to a range, supposing that the first line to start in it starts a record. So that a wrong
   * guess stays cheap, its records may overrun the range only by as much again.
   *
   * @return whether whole lines were found
   */
  boolean guess(long from, long to) {
    int length = (int) (to - from);
    window.load(from, length, length + 1);
    begin = window.lineStart(1, length + 1);
    limit = begin > length ? -1 : window.lineStart(length + 1);
    return limit >= 0;
  }

  long start() {
    return window.offsetOf(begin);
  }

  /** Where the next record starts, once this piece has been cut. */
  long end() {
    return window.offsetOf(end);
  }

  /** Cuts the piece into rows of the layout's width, and gives their number. */
  int cut() {
    unquoted.clear();
    // After a piece with quotes, the next is likely to have them too.
    if (blocks != null
        && ((!sawQuotes && cutInPlace(blocks, null))
            || (unquoter != null && cutInPlace(blocks, unquoter)))) {
      end = limit;
      sawQuotes = blocks.sawQuotes();
      isQuoted = sawQuotes;
      if (!blocks.isAscii()) {
        requireUtf8(end);
      }
    } else {
      forEachRecord(this::fitToGrid);
      sawQuotes = records.sawQuotes();
      isQuoted = false;
      cells.stride = layout.width();
      cells.rows = records.count() / layout.width();
    }
    return cells.rows;
  }

  /** The grid, of which only this position may be read, and only until the next call. */
  Cells column(int position) {
    if (!isQuoted || position == FieldParser.MISSING) {
      return cells;
    }
    if (unquoted.get(position)) {
      restore();
    }
    unquoted.set(position);
    return requireNonNull(unquoter).column(cells, position);
  }

  /** Cuts the piece into records of any length, and gives each to the action as text. */
  void forEachLine(Consumer<Header.Line> action) {
    forEachRecord(
        (at, first) -> {
          List<String> fields = new ArrayList<>();
          for (int cell = first; cell < records.count(); cell++) {
            fields.add(cells.text(cell, true));
          }
          action.accept(
              new Header.Line(
                  fields,
                  cells.isQuoted(first),
                  window.offsetOf(at),
                  window.offsetOf(records.position())));
          records.resize(first);
        });
  }

  /** Cuts the piece into records of any length, and gives the {@code value} of each field. */
  <T extends @Nullable Object> List<List<T>> lines(BiFunction<Cells, Integer, T> value) {
    List<List<T>> lines = new ArrayList<>();
    forEachRecord(
        (_, first) -> {
          List<T> line = new ArrayList<>();
          for (int cell = first; cell < records.count(); cell++) {
            line.add(value.apply(cells, cell));
          }
          lines.add(line);
          records.resize(first);
        });
    return lines;
  }

  /** Where a row of the grid starts in the file, if no misfit was dropped. It spoils the grid. */
  long offsetOfRow(int row) {
    restore();
    List<Integer> starts = new ArrayList<>();
    forEachRecord(
        (at, first) -> {
          starts.add(at);
          records.resize(first);
        });
    return window.offsetOf(starts.get(row));
  }

  private boolean cutInPlace(BlockSplitter splitter, @Nullable Unquoter quotes) {
    return limit - begin <= LONGEST_CUT_IN_PLACE
        && splitter.split(window.bytes(), begin, limit, cells, quotes)
        && !(skipsEmptyRows && mayHaveEmptyRow());
  }

  /** Puts back the bytes that unquoting has changed. */
  private void restore() {
    if (!unquoted.isEmpty()) {
      window.reread();
      unquoted.clear();
    }
  }

  private interface RecordAction {
    /**
     * Takes the record that starts at index {@code at} of the window, and at cell {@code first}.
     */
    void accept(int at, int first);
  }

  private void forEachRecord(RecordAction action) {
    records.start(begin, limit);
    try {
      while (records.position() < limit) {
        int at = records.position();
        int first = records.count();
        int fields = records.next();
        if (fields == 1
            ? skipsBlankLines && isBlank(first) && !cells.isQuoted(first)
            : skipsEmptyRows && areEmpty(first, fields)) {
          records.resize(first);
        } else {
          action.accept(at, first);
        }
      }
    } catch (BadText fault) {
      // The first fault in the file is the one reported, however the file was cut into pieces.
      requireUtf8(begin + (int) (fault.offset() - start()));
      throw fault;
    }
    end = records.position();
    requireUtf8(end);
  }

  private void fitToGrid(int at, int first) {
    int width = layout.width();
    int fields = records.count() - first;
    if (layout.format().has(Option.EXACT_WIDTH)
        ? fields != width
        : fields == 1 && width > 1 && layout.format().has(Option.REFUSE_LONE_FIELDS)) {
      String found =
          fields == 1 ? "is only " + ValueText.brief(cells.text(first, false)) : "has " + fields;
      throw new BadText(
          window.offsetOf(at),
          Math.min(fields, width) + 1,
          (fields < width ? "missing data" : "extra data")
              + ": a line needs "
              + width
              + (width == 1
                  ? " field"
                  : " fields separated by "
                      + Header.spell(requireNonNull(layout.format().separator()).charAt(0)))
              + ", and this one "
              + found);
    }
    for (int field = width; field < fields && layout.refusesExtras(); field++) {
      if (!isBlank(first + field)) {
        String value = ValueText.brief(cells.text(first + field, true));
        throw new BadText(
            window.offsetOf(at),
            field + 1,
            "the value "
                + value
                + " lies beyond the "
                + width
                + (width == 1 ? " field" : " fields")
                + " of the first line; quote a value that holds the separator, or list the fields to read");
      }
    }
    records.resize(first + width);
    if (layout.format().checksLines() && isMisfit(at, first, fields)) {
      records.resize(first);
    }
  }

  private boolean isMisfit(int at, int first, int fields) {
    if (fields < layout.width() && layout.format().has(Option.SHORT_IS_MISFIT)) {
      return misfit(at, fields, "the line has " + fields + " of " + layout.width() + " fields");
    }
    for (FieldParser field : layout.declared()) {
      int cell = first + field.position();
      if (field.parse(cells, cell) instanceof String text) {
        return misfit(
            at,
            field.position(),
            ValueText.brief(text)
                + " does not fit the declared type, "
                + field.type().name().toLowerCase(Locale.ROOT));
      }
    }
    return false;
  }

  private boolean misfit(int at, int position, String problem) {
    if (layout.format().has(Option.REFUSE_MISFITS)) {
      throw new BadText(window.offsetOf(at), position + 1, problem);
    }
    return true;
  }

  private boolean mayHaveEmptyRow() {
    int width = layout.width();
    for (int row = 0, cell = 0; row < cells.rows; row++, cell += cells.stride) {
      if (cells.bounds[cell + width] - cells.bounds[cell] <= 3 * width && hasOnlyMarks(cell)) {
        return true;
      }
    }
    return false;
  }

  private boolean hasOnlyMarks(int first) {
    for (int cell = first; cell < first + layout.width(); cell++) {
      if (cells.start(cell) < cells.end(cell)
          && cells.bytes[cells.start(cell)] != layout.format().quote()) {
        return false;
      }
    }
    return true;
  }

  private boolean areEmpty(int first, int count) {
    return cells.bounds[first + count] - cells.bounds[first] == count
        && IntStream.range(first, first + count)
            .noneMatch(cell -> cells.bytes[cells.bounds[cell]] == Cells.EMPTY_STRING);
  }

  private boolean isBlank(int cell) {
    return Cells.skipBlanks(cells.bytes, cells.start(cell), cells.end(cell)) == cells.end(cell);
  }

  private void requireUtf8(int upTo) {
    int invalid = Decoding.firstInvalid(window.bytes(), begin, upTo);
    if (invalid >= 0) {
      throw new BadText(window.offsetOf(invalid), 0, Decoding.complaint(UTF_8));
    }
  }
}
