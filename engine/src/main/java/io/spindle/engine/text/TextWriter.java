package io.spindle.engine.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.spindle.engine.plan.Source;
import io.spindle.engine.work.Workers;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes delimited text. A line end goes between lines, so the last line has none. */
public final class TextWriter {
  private static final int BATCH_ROWS = 256;
  private static final long SLICE_BYTES = 1 << 18;
  private static final int SLICES_A_THREAD = 8;

  private final Appendable out;
  private final String separator;
  private final FieldQuoter quoter;
  private final boolean marksEmptyRows;
  private final String lineEnd;
  private boolean lineIsOpen;
  private boolean lineHasField;
  private boolean lineIsBlank;

  /** If {@code lineIsOpen}, the text that is being added to does not end in a line end. */
  public TextWriter(Appendable out, TextFormat format, String lineEnd, boolean lineIsOpen) {
    this.out = out;
    this.separator = Objects.requireNonNullElse(format.separator(), "");
    this.quoter = new FieldQuoter(format);
    this.marksEmptyRows = format.has(TextFormat.Option.SKIP_EMPTY_ROWS);
    this.lineEnd = lineEnd;
    this.lineIsOpen = lineIsOpen;
  }

  public void startLine() throws IOException {
    endLine();
    lineIsOpen = true;
    lineHasField = false;
    lineIsBlank = true;
  }

  /** Ends the line, if one has been started. */
  public void endLine() throws IOException {
    if (lineIsOpen) {
      out.append(lineEnd);
      lineIsOpen = false;
    }
  }

  /** Ends a last line that is blank, since without its end it would be no line. */
  public void endBlankLine() throws IOException {
    if (lineIsBlank) {
      endLine();
    }
  }

  /** Adds a value's text to the line. Some kinds of quoting quote every string. */
  public void field(String text, boolean isString) throws IOException {
    String field = (lineHasField ? separator : "") + quoter.quoted(text, isString);
    out.append(field);
    lineHasField = true;
    lineIsBlank &= field.isEmpty();
  }

  /** Adds a line for each row, with the workers spelling them. The columns must be in memory. */
  public void lines(Source.Data data, List<Speller> spellers, Workers workers) throws IOException {
    ColumnText[] columns =
        IntStream.range(0, spellers.size())
            .mapToObj(i -> new ColumnText(data.columns().get(i), spellers.get(i), quoter))
            .toArray(ColumnText[]::new);
    long rowBytes =
        1 + data.bytes() / Math.max(1, data.rows()) + (long) Long.BYTES * columns.length;
    int sliceRows = (int) Math.max(1, SLICE_BYTES / rowBytes);
    int slices = Math.ceilDiv(data.rows(), sliceRows);
    List<Slice> together =
        Stream.generate(() -> new Slice(columns, Math.min(sliceRows, data.rows())))
            .limit(Math.min(slices, SLICES_A_THREAD * workers.threads()))
            .toList();
    for (int done = 0; done < slices; done += together.size()) {
      int first = done;
      int count = Math.min(together.size(), slices - done);
      workers.run(
          count,
          i -> {
            int from = (first + i) * sliceRows;
            together.get(i).spell(from, from + Math.min(sliceRows, data.rows() - from));
          });
      for (Slice slice : together.subList(0, count)) {
        startLine();
        TextOutput.append(out, slice.text);
        lineIsBlank = slice.endsBlank;
      }
    }
  }

  /** Some rows as text, and the room that is needed to spell them. */
  private final class Slice {
    private final ColumnText[] columns;
    private final long[][] lanes;
    private final LineBuffer text = new LineBuffer();
    private final byte[] between = separator.getBytes(UTF_8);
    private final byte[] end = lineEnd.getBytes(UTF_8);
    private boolean endsBlank;

    Slice(ColumnText[] columns, int mostRows) {
      this.columns = columns;
      this.lanes = new long[columns.length][Math.min(BATCH_ROWS, mostRows)];
    }

    void spell(int from, int to) {
      text.clear();
      for (int start = from; start < to; start += BATCH_ROWS) {
        int count = Math.min(BATCH_ROWS, to - start);
        for (int c = 0; c < columns.length; c++) {
          columns[c].read(start, count, lanes[c]);
        }
        for (int i = 0; i < count; i++) {
          if (start + i > from) {
            text.add(end);
          }
          addLine(start + i, i);
        }
      }
    }

    private void addLine(int row, int index) {
      int before = text.size();
      for (int c = 0; c < columns.length; c++) {
        if (c > 0) {
          text.add(between);
        }
        columns[c].add(row, lanes[c][index], text);
      }
      // A blank keeps a row of nulls apart from the empty rows that spreadsheets leave.
      if (marksEmptyRows
          && columns.length > 1
          && text.size() - before == between.length * (columns.length - 1)) {
        text.add((byte) ' ');
      }
      endsBlank = text.size() == before;
    }
  }
}
