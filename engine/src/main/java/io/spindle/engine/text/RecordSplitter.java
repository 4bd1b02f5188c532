package io.spindle.engine.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.spindle.engine.column.Bytes;
import io.spindle.engine.value.ValueText;
import java.util.Arrays;
import java.util.Objects;

/**
 * Cuts any text, a record at a time. It copies the values out without their quotes and escapes, so
 * that they lie just as {@link BlockSplitter} leaves them.
 */
final class RecordSplitter {
  private static final int MOST_FIELDS = 1 << 16;
  private static final long LINE_FEEDS = '\n' * Bytes.ONES;
  private static final long RETURNS = '\r' * Bytes.ONES;
  private static final long BACKSLASHES = '\\' * Bytes.ONES;

  private final Window window;
  private final Cells cells;
  private final Quoting quoting;
  private final byte[] separator;
  private final long separatorStarts;
  private final boolean blanksBeforeQuote;
  private final boolean parsesQuoted;
  private final byte quoteMark;
  private final byte emptyMark;
  private final byte[] nullText;

  private byte[] in = {};
  private byte[] out = {};
  private int position;
  private int limit;
  private int written;
  private int count;
  private boolean sawQuotes;

  RecordSplitter(Window window, Cells cells, TextFormat format) {
    this.window = window;
    this.cells = cells;
    this.quoting = format.quoting();
    this.parsesQuoted = format.has(TextFormat.Option.PARSE_QUOTED);
    this.quoteMark = (byte) format.quote();
    this.emptyMark = Cells.markOfEmptyQuotes(format);
    this.nullText = format.nullText().getBytes(UTF_8);
    this.separator = Objects.requireNonNullElse(format.separator(), "\n").getBytes(UTF_8);
    this.separatorStarts = (separator[0] & 0xFF) * Bytes.ONES;
    this.blanksBeforeQuote = format.trims() && quoting != Quoting.CSV && separator[0] != ' ';
  }

  /**
   * Starts on the whole lines from {@code begin} to {@code end}; a quoted field may lead further.
   */
  void start(int begin, int end) {
    in = window.bytes();
    position = begin;
    limit = end;
    written = 0;
    count = 0;
    sawQuotes = false;
    cells.bounds[0] = 0;
    reserve(end - begin);
  }

  /** The index in the window of the next record. */
  int position() {
    return position;
  }

  /** Whether a field was quoted since the last start. */
  boolean sawQuotes() {
    return sawQuotes;
  }

  /** The number of cells so far. */
  int count() {
    return count;
  }

  /** Adds the fields of the next record to the cells, and gives their number. */
  int next() {
    int first = count;
    while (true) {
      switch (quoting) {
        case ANYWHERE -> copyPartlyQuoted(count - first + 1);
        case ESCAPES -> copyEscaped(count - first + 1);
        case NONE, BACKSLASH, DOUBLED, CSV -> copyField(count - first + 1);
      }
      endCell();
      if (Window.isLineEnd(in[position])) {
        position = window.afterLineEnd(position);
        return count - first;
      }
      if (count - first == MOST_FIELDS) {
        throw BadText.limit(
            window.offsetOf(position), "the line has more than " + MOST_FIELDS + " fields");
      }
      position += separator.length;
    }
  }

  /** Drops cells, or adds empty ones, until there are {@code wanted}. */
  void resize(int wanted) {
    if (wanted <= count) {
      count = wanted;
      written = cells.bounds[count];
      return;
    }
    reserve(wanted - count + limit - position);
    while (count < wanted) {
      out[written++] = 0;
      endCell();
    }
  }

  private void endCell() {
    cells.reserve(count + 2)[++count] = written;
  }

  private void copyField(int column) {
    int quote = openingQuote();
    out[written++] = quote < 0 ? 0 : Cells.QUOTED;
    if (quote < 0) {
      copyPlain();
    } else {
      int start = written;
      copyQuoted(quote, column);
      skipToFieldEnd(column);
      if (written == start) {
        out[start - 1] = emptyMark;
      } else if (parsesQuoted && !Cells.hasOuterBlank(out, start, written)) {
        out[start - 1] = 0;
      }
    }
  }

  private void copyPartlyQuoted(int column) {
    int mark = written++;
    out[mark] = 0;
    while (copyUntilQuoteMark()) {
      out[mark] = Cells.QUOTED;
      copyQuoted(position, column);
    }
  }

  /** The text for null is known by how it is written, so its escapes stay. */
  private void copyEscaped(int column) {
    int mark = written++;
    int start = position;
    out[mark] = 0;
    boolean escaped = false;
    while (copyUntilQuoteMark()) {
      escaped = true;
      out[written++] = in[position++];
      out[written++] = in[position++];
      if (position == limit && !takeNextLine()) {
        throw new BadText(window.offsetOf(start), column, "the text ends in a backslash");
      }
    }
    sawQuotes |= escaped;
    if (escaped && !Arrays.equals(out, mark + 1, written, nullText, 0, nullText.length)) {
      out[mark] = Cells.QUOTED;
      written = ByteEscapes.remove(out, mark + 1, written);
      if (written < 0 || Decoding.firstInvalid(out, mark + 1, written) >= 0) {
        throw new BadText(
            window.offsetOf(start),
            column,
            written < 0
                ? "\\. marks the end of the data, and must be the last line"
                : "the bytes of this field are not UTF-8 text");
      }
    }
  }

  /** Copies up to the next quote or the field's end, and tells whether it was the quote. */
  private boolean copyUntilQuoteMark() {
    copyUntil(separatorStarts, quoteMark * Bytes.ONES);
    while (in[position] != quoteMark && !atFieldEnd()) {
      out[written++] = in[position++];
      copyUntil(separatorStarts, quoteMark * Bytes.ONES);
    }
    return in[position] == quoteMark;
  }

  private int openingQuote() {
    int i = position;
    while (blanksBeforeQuote && in[i] == ' ') {
      i++;
    }
    return in[i] == quoteMark && quoting != Quoting.NONE ? i : -1;
  }

  private void copyPlain() {
    copyUntil(separatorStarts, separatorStarts);
    while (!atFieldEnd()) {
      out[written++] = in[position++];
      copyUntil(separatorStarts, separatorStarts);
    }
  }

  private void copyQuoted(int quote, int column) {
    boolean escapes = quoting == Quoting.BACKSLASH;
    long quotes = quoteMark * Bytes.ONES;
    int start = written;
    boolean escaped = false;
    sawQuotes = true;
    position = quote + 1;
    while (true) {
      copyUntil(quotes, escapes ? BACKSLASHES : quotes);
      byte stop = in[position++];
      if (stop == quoteMark) {
        if (in[position] != quoteMark) {
          break;
        }
        position++;
      } else if (stop != '\\' && (escapes || (position == limit && !takeNextLine()))) {
        throw new BadText(
            window.offsetOf(quote),
            column,
            "the quote that opens this field is not closed"
                + (escapes || window.isEnd(limit)
                    ? ""
                    : " within " + (Window.MAX_BYTES >> 20) + " MB")
                + (escapes ? " on its line; @o allows line ends in quotes" : ""));
      }
      out[written++] = stop;
      if (escapes && stop == '\\' && !Window.isLineEnd(in[position])) {
        escaped = true;
        out[written++] = in[position++];
      }
    }
    if (escaped) {
      byte[] value = Escapes.remove(new String(out, start, written - start, UTF_8)).getBytes(UTF_8);
      // Only invalid bytes, which are refused once the piece is cut, can make the value longer.
      written = Math.min(written, start + value.length);
      System.arraycopy(value, 0, out, start, written - start);
    }
  }

  private void skipToFieldEnd(int column) {
    while (!atFieldEnd()) {
      if (in[position] != ' ' && in[position] != '\t') {
        String rest =
            new String(in, position, window.lineStart(position + 1, limit) - position, UTF_8)
                .trim();
        String advice =
            Header.USUAL_SEPARATORS.indexOf(in[position]) >= 0
                ? "; is the separator " + Header.spell((char) in[position]) + "?"
                : "; a quote inside quotes must be doubled"
                    + (parsesQuoted ? ", unless the option quotes is false" : "");
        throw new BadText(
            window.offsetOf(position),
            column,
            ValueText.brief(rest) + " follows the closing quote" + advice);
      }
      position++;
    }
  }

  private boolean atFieldEnd() {
    return Window.isLineEnd(in[position])
        || (in[position] == separator[0]
            && (separator.length == 1
                || Arrays.equals(
                    in,
                    position,
                    Math.min(limit, position + separator.length),
                    separator,
                    0,
                    separator.length)));
  }

  /** Copies up to a line end or either of two bytes, each given eight times over. */
  private void copyUntil(long one, long other) {
    int from = position;
    int to = written;
    while (true) {
      long word = Bytes.getLong(in, from);
      Bytes.putLong(out, to, word);
      long stops =
          Bytes.firstZeroByte(word ^ one)
              | Bytes.firstZeroByte(word ^ other)
              | Bytes.firstZeroByte(word ^ LINE_FEEDS)
              | Bytes.firstZeroByte(word ^ RETURNS);
      if (stops != 0) {
        int length = Long.numberOfTrailingZeros(stops) >>> 3;
        position = from + length;
        written = to + length;
        return;
      }
      from += Long.BYTES;
      to += Long.BYTES;
    }
  }

  private boolean takeNextLine() {
    int next = window.isEnd(limit) ? -1 : window.lineStart(limit + 1);
    if (next < 0) {
      return false;
    }
    limit = next;
    in = window.bytes();
    reserve(limit - position);
    return true;
  }

  private void reserve(int more) {
    long needed = (long) written + more + Window.PADDING;
    if (needed > out.length) {
      out = Arrays.copyOf(out, Math.toIntExact(needed + needed / 4));
    }
    cells.bytes = out;
  }
}
