package io.spindle.engine.text;

import io.spindle.engine.text.Header.Line;
import io.spindle.engine.text.TextFormat.Option;
import io.spindle.engine.value.ValueText;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A table as a person or a spreadsheet saved it. Its layout comes from its first lines. */
public final class SavedText {
  private static final int TAIL_BYTES = 1 << 12;

  private final FirstLines first;
  private final TextSource source;
  private final List<Line> records;
  private final Set<Spelling> shown = EnumSet.noneOf(Spelling.class);

  /** The {@code usual} format is the one that the file's name suggests. */
  public SavedText(DataFile text, TextFormat usual, StatedLayout stated) {
    this(text, usual, stated, TextSource.PIECE_BYTES);
  }

  SavedText(DataFile text, TextFormat usual, StatedLayout stated, int pieceBytes) {
    OpenedFile file = OpenedFile.of(WithoutFooter.of(text, stated.footer()));
    FirstLines lines = file.read(contents -> FirstLines.find(contents, usual, stated));
    TextFormat format =
        lines
            .format()
            .with(Option.PARSE_QUOTED, Option.REFUSE_LONE_FIELDS, Option.PROMOTE_INTEGERS);
    this.first = lines;
    this.records = lines.records();
    this.source =
        new TextSource(
            file,
            // Where everything is quoted, so is a missing value.
            lines.quotesHeader() ? format : format.with(Option.KEEP_EMPTY_STRINGS),
            contents -> header(contents, lines),
            List.of(),
            Segment.WHOLE,
            pieceBytes);
    for (Line record : records) {
      record.fields().forEach(this::noteDecimalMark);
    }
  }

  /** The records, with their values in the usual spellings. */
  public TextSource source() {
    return source;
  }

  /** Whether the first records have a number that only this one of the decimal marks can read. */
  boolean shows(Spelling mark) {
    return shown.contains(mark);
  }

  boolean hasCommasBetweenFields() {
    return ",".equals(first.format().separator());
  }

  /** A column's first value that is not null, if the first records have one. */
  Optional<String> firstValue(int column) {
    return records.stream()
        .filter(record -> column < record.fields().size())
        .map(record -> record.fields().get(column))
        .filter(text -> !Literals.isNull(text))
        .findFirst();
  }

  private void noteDecimalMark(String text) {
    if (text.indexOf('.') >= 0 || text.indexOf(',') >= 0) {
      boolean hasPoint = Spelling.DECIMAL_POINT.fits(text);
      if (hasPoint != Spelling.DECIMAL_COMMA.fits(text)) {
        shown.add(hasPoint ? Spelling.DECIMAL_POINT : Spelling.DECIMAL_COMMA);
      }
    }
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
              + " starts a line of totals, which would count as a row; remove it, or leave it out with the option footer");
    }
  }
}
