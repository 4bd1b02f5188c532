package io.spindle.engine.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.spindle.engine.text.TextFormat.Option;
import io.spindle.engine.value.ValueText;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * What the first line says.
 *
 * @param names a distinct name for each field; none if the text is empty
 * @param dataStart the offset of the first record
 */
record Header(List<String> names, long dataStart) {
  static final String USUAL_SEPARATORS = "\t;|,";
  static final int MOST_TITLE_LINES = 10;
  private static final int SHORT_LINE_BYTES = 32;
  private static final Pattern NAME = Pattern.compile("[\\p{L}_]");

  /** The first line that is not blank, from some offset on. It has no fields if there is none. */
  record Line(List<String> fields, boolean quoted, long start, long end) implements FieldLine {}

  static Header read(DataFile.Contents contents, TextFormat format) {
    long start = textStart(contents);
    Line line = lineFrom(contents, format, start);
    if (!format.has(Option.HEADER)) {
      checkSeparatorOfRecords(contents, format, line);
      return new Header(distinct(Collections.nCopies(line.fields().size(), "")), start);
    }
    check(contents, format, line);
    return new Header(distinct(line.fields()), line.end());
  }

  /** Refuses a first line that is plainly not the header of the lines below it. */
  static void check(DataFile.Contents contents, TextFormat format, Line line) {
    if (format.has(Option.CHECK_SEPARATOR)
        && format.separator() != null
        && line.fields().size() == 1
        && !line.quoted()) {
      checkSeparator(line, lineFrom(contents, format, line.end()));
    }
    if (line.fields().size() > 2 && line.filledFields() == 1) {
      checkTitle(contents, format, line);
    }
  }

  /** The usual separator that occurs most in a line, if any does. */
  static Optional<Character> likelySeparator(String line) {
    return USUAL_SEPARATORS
        .chars()
        .filter(c -> line.indexOf(c) >= 0)
        .mapToObj(c -> (char) c)
        .max(Comparator.comparingLong(c -> occurrences(line, c)));
  }

  static String spell(char separator) {
    return separator == '\t' ? "\"\\t\"" : "\"" + separator + "\"";
  }

  /**
   * Skips a byte order mark. Refuses zero bytes, which are valid UTF-8 but mean a wider charset.
   */
  static long textStart(DataFile.Contents contents) {
    byte[] first = new byte[(int) Math.min(Long.BYTES, contents.size())];
    contents.read(0, first, 0, first.length);
    String text = new String(first, UTF_8);
    if (text.indexOf(0) >= 0) {
      throw new BadText(0, 0, Decoding.complaint(UTF_8));
    }
    return text.startsWith(Decoding.BYTE_ORDER_MARK)
        ? Decoding.BYTE_ORDER_MARK.getBytes(UTF_8).length
        : 0;
  }

  private static long occurrences(String line, char separator) {
    return line.chars().filter(c -> c == separator).count();
  }

  /**
   * Without a header, only lines that all split alike at another separator are plainly not one
   * field.
   */
  private static void checkSeparatorOfRecords(
      DataFile.Contents contents, TextFormat format, Line first) {
    if (!format.has(Option.CHECK_SEPARATOR)
        || format.separator() == null
        || first.fields().size() != 1
        || first.quoted()) {
      return;
    }
    String text = first.fields().getFirst();
    Line next = lineFrom(contents, format, first.end());
    Optional<Character> other = likelySeparator(text);
    if (other.isPresent()
        && next.fields().size() == 1
        && occurrences(text, other.get()) == occurrences(next.fields().getFirst(), other.get())) {
      throw otherSeparator("the line ", first, other.get());
    }
  }

  private static BadText otherSeparator(String what, Line line, char other) {
    return new BadText(
        line.start(),
        0,
        what
            + ValueText.brief(line.fields().getFirst())
            + " is separated by "
            + spell(other)
            + ", not by the separator given");
  }

  /** One name may hold a semicolon, so the next line has to hold it too. */
  static void checkSeparator(Line header, Line next) {
    String name = header.fields().getFirst();
    Optional<Character> other = likelySeparator(name);
    if (other.isPresent()
        && (next.fields().isEmpty()
            || next.fields().stream().anyMatch(field -> field.indexOf(other.get()) >= 0))) {
      throw otherSeparator("the header ", header, other.get());
    }
  }

  /** A spreadsheet pads a title with separators, so that it would pass for a header. */
  private static void checkTitle(DataFile.Contents contents, TextFormat format, Line first) {
    Line next = first;
    for (int passed = 0; passed < MOST_TITLE_LINES && next.filledFields() <= 1; passed++) {
      next = lineFrom(contents, format, next.end());
    }
    if (next.fields().size() == first.fields().size()
        && next.fields().stream().allMatch(Header::isName)) {
      throw new BadText(
          first.start(),
          0,
          ValueText.brief(String.join("", first.fields()))
              + " seems to be a title above the header; remove it, name every column there, or with T or FROM give the option skip");
    }
  }

  static boolean isName(String field) {
    return NAME.matcher(field).lookingAt();
  }

  static Line lineFrom(DataFile.Contents contents, TextFormat format, long from) {
    return lineFrom(contents, format, from, format.separator() == null ? 1 : 2);
  }

  /** In a text whose {@code width} is one, a blank line is a line too. */
  static Line lineFrom(DataFile.Contents contents, TextFormat format, long from, int width) {
    List<Line> lines = new ArrayList<>();
    addLines(contents, new Layout(format, width, false, List.of()), from, 1, lines);
    return lines.isEmpty() ? new Line(List.of(), false, from, contents.size()) : lines.getFirst();
  }

  /** Adds the next lines until there are so many. Those before a fault are added all the same. */
  static void addLines(
      DataFile.Contents contents, TextFormat format, long from, int count, List<Line> lines) {
    int width = format.separator() == null ? 1 : 2;
    addLines(contents, new Layout(format, width, false, List.of()), from, count, lines);
  }

  private static void addLines(
      DataFile.Contents contents, Layout layout, long from, int count, List<Line> lines) {
    Piece piece = new Piece(contents, layout);
    for (long start = from; start < contents.size() && lines.size() < count; start = piece.end()) {
      long guess = 1 + (long) SHORT_LINE_BYTES * (count - lines.size() - 1);
      piece.moveTo(start, Math.min(contents.size(), start + guess));
      piece.forEachLine(
          line -> {
            if (lines.size() < count) {
              lines.add(line);
            }
          });
    }
  }

  /** A blank name becomes {@code _3}, and a repeated one {@code NAME_3}, after its position. */
  static List<String> distinct(List<String> written) {
    Set<String> reserved = new HashSet<>(written);
    Set<String> names = new LinkedHashSet<>();
    for (String name : written) {
      String unique = name;
      if (name.isEmpty() || names.contains(name)) {
        do {
          unique += "_" + (names.size() + 1);
        } while (!reserved.add(unique));
      }
      names.add(unique);
    }
    return List.copyOf(names);
  }
}
