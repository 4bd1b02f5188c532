package io.spindle.engine.text;

import io.spindle.engine.text.Header.Line;
import io.spindle.engine.text.TextFormat.Option;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The first records of a text as one format cuts them, and the table that they show. */
record FirstLines(
    TextFormat format, long start, List<Line> lines, int titleLines, boolean hasHeader) {
  /** Excel's way to state the separator. */
  private static final Pattern SEPARATOR_LINE = Pattern.compile("(?i)sep=([\t!#-~])");

  /** Of the usual separators, the one that cuts the widest regular table; or else the one given. */
  static FirstLines find(DataFile.Contents contents, TextFormat given, StatedLayout stated) {
    TextFormat wholeLines = new TextFormat(null, Quoting.NONE, Set.of());
    long start = Header.textStart(contents);
    int skip = Objects.requireNonNullElse(stated.skip(), 0);
    for (int i = 0; i < skip && start < contents.size(); i++) {
      start = Header.lineFrom(contents, wholeLines, start).end();
    }
    if (stated.separator() != null) {
      return cut(contents, start, stated.separator(), given.quoting(), stated);
    }
    List<Line> top = sample(contents, start, wholeLines);
    Matcher named = SEPARATOR_LINE.matcher(top.isEmpty() ? "" : top.getFirst().fields().getFirst());
    if (named.matches()) {
      return cut(contents, top.getFirst().end(), named.group(1), given.quoting(), stated);
    }
    String usual = Objects.requireNonNull(given.separator());
    FirstLines best = cut(contents, start, usual, given.quoting(), stated);
    for (String separator : Header.USUAL_SEPARATORS.split("", 0)) {
      if (!separator.equals(usual)
          && (top.stream().allMatch(line -> line.filledFields() == 0)
              || top.stream().anyMatch(line -> line.fields().getFirst().contains(separator)))) {
        FirstLines other = cut(contents, start, separator, given.quoting(), stated);
        best = other.isBetterThan(best) ? other : best;
      }
    }
    return best;
  }

  /** The names and the start of the records. */
  Header header(DataFile.Contents contents) {
    if (lines.isEmpty()) {
      // A fault in the first line, which ended the sample, is raised here.
      Header.Line _ = Header.lineFrom(contents, format, start);
      return new Header(List.of(), contents.size());
    }
    Line line = lines.get(titleLines);
    if (titleLines == 0 && format.has(Option.CHECK_SEPARATOR)) {
      Header.check(contents, format, line);
    }
    List<String> names = line.fields().subList(0, new TopLines(lines).tableWidth(titleLines));
    return new Header(TopLines.names(names, hasHeader), hasHeader ? line.end() : line.start());
  }

  /** The lines below the header. */
  List<Line> records() {
    return lines.subList(Math.min(lines.size(), titleLines + (hasHeader ? 1 : 0)), lines.size());
  }

  boolean quotesHeader() {
    return !lines.isEmpty() && lines.get(titleLines).quoted();
  }

  /** Tab-separated text may have quotes as ordinary characters, so they count only if they pair. */
  private static FirstLines cut(
      DataFile.Contents contents,
      long start,
      String separator,
      Quoting usual,
      StatedLayout stated) {
    boolean hasQuotes = Objects.requireNonNullElse(stated.hasQuotes(), true);
    FirstLines first =
        read(contents, start, separator, hasQuotes ? Quoting.DOUBLED : Quoting.NONE, stated);
    if (usual != Quoting.NONE || stated.hasQuotes() != null) {
      return first;
    }
    FirstLines plain = read(contents, start, separator, Quoting.NONE, stated);
    return first.end() >= plain.end() ? first : plain;
  }

  /** A first line of values is a record. */
  private static FirstLines read(
      DataFile.Contents contents,
      long start,
      String separator,
      Quoting quoting,
      StatedLayout stated) {
    boolean isPlaced = stated.skip() != null || Objects.equals(stated.hasHeader(), false);
    TextFormat format =
        new TextFormat(
            separator,
            quoting,
            isPlaced
                ? Set.of(Option.SKIP_EMPTY_ROWS)
                : Set.of(Option.CHECK_SEPARATOR, Option.SKIP_EMPTY_ROWS));
    List<Line> lines = sample(contents, start, format);
    int titleLines = isPlaced ? 0 : new TopLines(lines).titleLines();
    boolean hasHeader =
        Objects.requireNonNullElseGet(
            stated.hasHeader(), () -> lines.isEmpty() || !TopLines.isRecord(lines.get(titleLines)));
    return new FirstLines(format, start, lines, titleLines, hasHeader);
  }

  private static List<Line> sample(DataFile.Contents contents, long start, TextFormat format) {
    List<Line> lines = new ArrayList<>();
    try {
      Header.addLines(contents, format, start, TopLines.COUNT, lines);
    } catch (BadText fault) {
      // If this format is chosen, reading the records meets the fault again.
      if (fault.isLimit() && format.separator() == null) {
        throw fault;
      }
    }
    return lines;
  }

  private long end() {
    return lines.isEmpty() ? start : lines.getLast().end();
  }

  /** A regular table does not give way to one that takes its header for a title. */
  private boolean isBetterThan(FirstLines other) {
    return regularWidth() > Math.max(1, other.headerWidth())
        && (other.regularWidth() <= 1 || titleLines() <= other.titleLines());
  }

  private int headerWidth() {
    return lines.isEmpty() ? 0 : lines.get(titleLines()).fields().size();
  }

  /** The header's width if most records have it too, and otherwise 0. */
  private int regularWidth() {
    int width = headerWidth();
    List<Line> records = records();
    long alike = records.stream().filter(line -> line.fields().size() == width).count();
    return records.isEmpty() || alike * 2 > records.size() ? width : 0;
  }
}
