package io.spindle.engine.text;

import io.spindle.engine.error.ErrorCode;
import io.spindle.engine.error.SpindleException;
import io.spindle.engine.text.Header.Line;
import io.spindle.engine.text.TextFormat.Option;
import io.spindle.engine.value.ValueText;
import io.spindle.engine.work.Workers;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * A table as a person or a spreadsheet saved it, with nothing declared. Its layout comes from its
 * first lines, and a column's spelling from its values. Where they allow two readings, that is an
 * error.
 */
public final class SavedText {
  private static final Pattern DIGIT = Pattern.compile("\\p{Nd}");
  private static final int TAIL_BYTES = 1 << 12;
  private static final long SAMPLE_BYTES = 1 << 16;
  private static final long ALL_BYTES = 1L << 60;

  private final TextSource source;
  private final Workers workers;

  /** The spellings that this file's columns may have. */
  private final Set<Spelling> spellings = EnumSet.complementOf(EnumSet.of(Spelling.AS_WRITTEN));

  /** The {@code usual} format is the one that the file's name suggests. */
  public SavedText(DataFile text, TextFormat usual, Workers workers) {
    this(text, usual, workers, TextSource.PIECE_BYTES);
  }

  SavedText(DataFile text, TextFormat usual, Workers workers, int pieceBytes) {
    OpenedFile file = OpenedFile.of(text);
    FirstLines first = file.read(contents -> FirstLines.find(contents, usual));
    TextFormat format = first.format().with(Option.PARSE_QUOTED, Option.REFUSE_LONE_FIELDS);
    this.source =
        new TextSource(
            file,
            format,
            contents -> header(contents, first),
            List.of(),
            Segment.WHOLE,
            pieceBytes);
    this.workers = workers;
    if (source.isEmpty()) {
      throw new SpindleException(
          ErrorCode.BAD_DATA, file.name() + " is empty, so it has no columns");
    }
    boolean hasPoints = showsOnly(first, Spelling.DECIMAL_POINT, Spelling.DECIMAL_COMMA);
    boolean hasCommas = showsOnly(first, Spelling.DECIMAL_COMMA, Spelling.DECIMAL_POINT);
    if (hasCommas && !hasPoints) {
      spellings.remove(Spelling.DECIMAL_POINT);
    } else if (",".equals(format.separator()) || (hasPoints && !hasCommas)) {
      spellings.remove(Spelling.DECIMAL_COMMA);
    }
  }

  /** The records, with their values in the usual spellings. */
  public TextSource source() {
    return source;
  }

  /** The spelling to try first, if a column starts with a value that is not in the usual one. */
  public Optional<Spelling> firstSpelling(int column) {
    return source
        .find(column, _ -> true, SAMPLE_BYTES, workers)
        .filter(first -> !Literals.isValue(first.text()))
        .flatMap(_ -> otherSpelling(column, FieldType.STRING));
  }

  /**
   * A spelling that may suit a column better than the usual one, which gave it this kind. Only the
   * first values that tell are looked at.
   */
  public Optional<Spelling> otherSpelling(int column, FieldType kind) {
    Optional<Sighting> odd =
        kind == FieldType.STRING
            ? firstText(column)
            : kind == FieldType.FLOAT && !spellings.contains(Spelling.DECIMAL_POINT)
                ? withThousandsPoints(column)
                : Optional.empty();
    return odd.flatMap(
            value -> spellings.stream().filter(spelling -> spelling.fits(value.text())).findFirst())
        .map(
            spelling ->
                rivalOf(spelling)
                    .flatMap(rival -> telling(column, spelling, rival))
                    .orElse(spelling));
  }

  /** Given a spelling that fits a whole column, fails if another does too, with other values. */
  public void requireUnambiguous(int column, Spelling spelling) {
    Spelling rival = rivalOf(spelling).orElse(null);
    if (rival == null || find(column, text -> !rival.fits(text)).isPresent()) {
      return;
    }
    Sighting value =
        find(column, text -> !Objects.equals(spelling.parse(text), rival.parse(text))).orElse(null);
    if (value != null) {
      throw value.fault(
          "may be %s or %s, and no value of %s tells which; save the file with %s, or COPY it into a column of text"
              .formatted(
                  ValueText.of(spelling.parse(value.text())),
                  ValueText.of(rival.parse(value.text())),
                  source.columnNames().get(column),
                  spelling.parse(value.text()) instanceof Number
                      ? "plain numbers"
                      : "dates as yyyy-mm-dd"));
    }
  }

  /**
   * The value that makes a column text, if its first values suggest that it was not meant to be.
   */
  public Optional<String> whyText(int column) {
    if (source.find(column, text -> DIGIT.matcher(text).find(), SAMPLE_BYTES, workers).isEmpty()) {
      return Optional.empty();
    }
    return otherSpelling(column, FieldType.STRING)
        .map(spelling -> find(column, text -> !spelling.fits(text)))
        .orElseGet(() -> firstText(column))
        .map(
            value ->
                value
                    .fault("makes " + source.columnNames().get(column) + " a column of text")
                    .getMessage());
  }

  private Optional<Spelling> rivalOf(Spelling spelling) {
    return spelling.rival().filter(spellings::contains);
  }

  /** The one of two spellings that fits the first value which the other does not. */
  private Optional<Spelling> telling(int column, Spelling one, Spelling other) {
    return find(column, text -> !one.fits(text) || !other.fits(text))
        .map(value -> other.fits(value.text()) ? other : one);
  }

  /** A column's first value with a point, if no value shows the points to be decimal. */
  private Optional<Sighting> withThousandsPoints(int column) {
    return find(column, text -> !Spelling.DECIMAL_COMMA.fits(text)).isPresent()
        ? Optional.empty()
        : find(column, text -> text.contains("."));
  }

  private Optional<Sighting> firstText(int column) {
    return find(column, text -> !Literals.isValue(text));
  }

  private Optional<Sighting> find(int column, Predicate<String> test) {
    return source.find(column, test, ALL_BYTES, workers);
  }

  /** Between commas, a quoted 1,2 is as likely to be a list, so it shows nothing. */
  private static boolean showsOnly(FirstLines first, Spelling one, Spelling other) {
    return !",".equals(first.format().separator())
        && first.records().stream()
            .flatMap(line -> line.fields().stream())
            .anyMatch(text -> one.fits(text) && !other.fits(text));
  }

  private static Header header(DataFile.Contents contents, FirstLines first) {
    if (!first.records().isEmpty()) {
      refuseTotals(contents, first.format(), first.records().getFirst());
    }
    return first.header(contents);
  }

  private static void refuseTotals(DataFile.Contents contents, TextFormat format, Line model) {
    long from = Math.max(model.end(), contents.size() - TAIL_BYTES);
    byte[] tail = new byte[(int) (contents.size() - from)];
    contents.read(from, tail, 0, tail.length);
    int start = tail.length;
    while (start > 0 && !Character.isLetterOrDigit(tail[start - 1])) {
      start--;
    }
    while (start > 0 && !Window.isLineEnd(tail[start - 1])) {
      start--;
    }
    List<String> last;
    try {
      last = Header.lineFrom(contents, format, from + start).fields();
    } catch (BadText _) {
      return; // The last record has a line end in quotes, or a fault that reading will report.
    }
    if (TopLines.isTotals(last, model.fields())) {
      throw new BadText(
          from + start,
          1,
          ValueText.brief(last.getFirst())
              + " starts a line of totals, which would count as a row; remove it");
    }
  }
}
