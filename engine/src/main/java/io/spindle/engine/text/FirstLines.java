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
record FirstLines(TextFormat format, List<Line> lines) {
  /** Excel's way to state the separator. */
  private static final Pattern SEPARATOR_LINE = Pattern.compile("(?i)sep=([\t!#-~])");

  /** Of the usual separators, the one that cuts the widest regular table; or else the one given. */
  static FirstLines find(DataFile.Contents contents, TextFormat given) {
    long start = Header.textStart(contents);
    Line first = Header.lineFrom(contents, new TextFormat(null, Quoting.NONE, Set.of()), start);
    Matcher stated = SEPARATOR_LINE.matcher(String.join("", first.fields()));
    if (stated.matches()) {
      return cut(contents, first.end(), stated.group(1), given.quoting());
    }
    FirstLines best =
        cut(contents, start, Objects.requireNonNull(given.separator()), given.quoting());
    for (char separator : Header.USUAL_SEPARATORS.toCharArray()) {
      FirstLines other = cut(contents, start, String.valueOf(separator), given.quoting());
      if (other.isBetterThan(best)) {
        best = other;
      }
    }
    return best;
  }

  /** The names and the start of the records. A first line of values is a record. */
  Header header(DataFile.Contents contents) {
    if (lines.isEmpty()) {
      return Header.read(contents, format);
    }
    Line line = lines.get(titleLines());
    if (line.equals(lines.getFirst())) {
      Header.check(contents, format, line);
    }
    List<String> names = line.fields().subList(0, new TopLines(lines).tableWidth(titleLines()));
    boolean isHeader = !TopLines.isRecord(line);
    return new Header(TopLines.names(names, isHeader), isHeader ? line.end() : line.start());
  }

  /** The lines below the header. */
  List<Line> records() {
    return lines.subList(Math.min(lines.size(), titleLines() + 1), lines.size());
  }

  /** Tab-separated text may have quotes as ordinary characters, so they count only if they pair. */
  private static FirstLines cut(
      DataFile.Contents contents, long start, String separator, Quoting usual) {
    FirstLines quoted = read(contents, start, formatOf(separator, Quoting.DOUBLED));
    if (usual != Quoting.NONE) {
      return quoted;
    }
    FirstLines plain = read(contents, start, formatOf(separator, Quoting.NONE));
    boolean readsAsFar =
        !quoted.lines.isEmpty() && quoted.lines.getLast().end() >= plain.lines.getLast().end();
    return readsAsFar && !quoted.lines.equals(plain.lines) ? quoted : plain;
  }

  private static TextFormat formatOf(String separator, Quoting quoting) {
    return new TextFormat(
        separator, quoting, Set.of(Option.HEADER, Option.CHECK_SEPARATOR, Option.SKIP_EMPTY_ROWS));
  }

  private static FirstLines read(DataFile.Contents contents, long start, TextFormat format) {
    List<Line> lines = new ArrayList<>();
    try {
      Line line = Header.lineFrom(contents, format, start);
      while (!line.fields().isEmpty() && lines.size() < TopLines.COUNT) {
        lines.add(line);
        line = Header.lineFrom(contents, format, line.end());
      }
    } catch (BadText _) {
      // If this format is chosen, reading the records meets the fault again.
    }
    return new FirstLines(format, lines);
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

  private int titleLines() {
    return new TopLines(lines).titleLines();
  }
}
