package io.spindle.engine.text;

import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The first lines that are not blank, of a text or a sheet as a person saved it, and where they
 * show the table to start.
 */
public record TopLines(List<? extends FieldLine> lines) {
  /** How many lines have a say. */
  public static final int COUNT = 40;

  private static final Pattern TOTAL = Pattern.compile("(?i)(?:grand )?totals?:?");

  /** A distinct name for each column, given the table's first line. */
  public static List<String> names(List<String> first, boolean isHeader) {
    return Header.distinct(isHeader ? first : Collections.nCopies(first.size(), ""));
  }

  /** A last line of totals would double every sum. It is known by being unlike the first record. */
  public static boolean isTotals(List<String> last, List<String> firstRecord) {
    return !last.isEmpty()
        && TOTAL.matcher(last.getFirst()).matches()
        && (!Header.isName(firstRecord.getFirst())
            || (last.contains("") && !firstRecord.contains("")));
  }

  /** A header's width, less any columns at the end that have neither a name nor a value. */
  int tableWidth(int header) {
    int width = lines.get(header).fields().size();
    while (width > 1 && isUnused(header, width - 1)) {
      width--;
    }
    return width;
  }

  private boolean isUnused(int header, int position) {
    return lines.stream()
        .skip(header)
        .allMatch(
            line -> line.fields().size() <= position || line.fields().get(position).isEmpty());
  }

  /**
   * How many lines stand above the header. Comments and lines that are mostly empty do, but only if
   * something else shows that the line after them is the header.
   */
  public int titleLines() {
    long width = lines.stream().mapToLong(FieldLine::filledFields).max().orElse(0);
    int count = 0;
    while (count < lines.size() && isTitle(lines.get(count), width)) {
      count++;
    }
    if (count == 0 || count > Header.MOST_TITLE_LINES || count == lines.size()) {
      return 0;
    }
    FieldLine above = lines.get(count - 1);
    List<String> names =
        lines.get(count).fields().stream().filter(name -> !name.isEmpty()).toList();
    boolean isSetApart = above.end() < lines.get(count).start() || isComment(above);
    boolean namesValues =
        names.stream().allMatch(Header::isName)
            && lines.stream()
                .skip(count + 1)
                .flatMap(line -> line.fields().stream())
                .anyMatch(Literals::isValue);
    return (isSetApart && Header.isName(names.getFirst())) || namesValues ? count : 0;
  }

  private boolean isTitle(FieldLine line, long width) {
    return line.filledFields() * 2 <= width
        || (isComment(line) && line.fields().size() != lines.getLast().fields().size());
  }

  private static boolean isComment(FieldLine line) {
    return line.fields().getFirst().startsWith("#");
  }

  /** Years and dates may name columns, but seldom the first, and fractions never do. */
  public static boolean isRecord(FieldLine line) {
    List<String> fields = line.fields();
    return fields.stream()
            .anyMatch(
                field -> Literals.as(FieldType.ANY, field) instanceof Double && field.contains("."))
        || (Literals.isValue(fields.getFirst()) && !isCounting(fields));
  }

  /** Whether the fields are 0, 1, 2 or the years in a row. */
  private static boolean isCounting(List<String> fields) {
    return fields.size() > 1
        && Literals.as(FieldType.ANY, fields.getFirst()) instanceof Long first
        && (first == 0 || first >= 1900)
        && IntStream.range(0, fields.size())
            .allMatch(i -> fields.get(i).equals(String.valueOf(first + i)));
  }
}
