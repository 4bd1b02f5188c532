package io.spindle.engine.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.spindle.engine.column.Type;
import io.spindle.engine.error.ErrorCode;
import io.spindle.engine.error.SpindleException;
import io.spindle.engine.plan.Source;
import io.spindle.engine.text.TextFormat.Option;
import io.spindle.engine.value.ValueText;
import io.spindle.engine.work.Workers;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One pass over delimited text whose columns are all declared. Nothing is guessed or trimmed, and a
 * line or value that does not fit is an error. If the first record ends in a separator too many, so
 * must every other.
 */
public final class ExactText implements Source.Segments {
  private static final Pattern END_MARK = Pattern.compile("(?:^|(?<=[\r\n]))\\\\\\.[\r\n]*\\z");
  private static final int TAIL_BYTES = 16;
  private static final ExactField BEYOND_THE_LAST =
      new ExactField.Value("", ExactText::refuseExtra, Type.Simple.NOTHING, 0, 0);

  private final OpenedFile file;
  private final Workers workers;
  private final int pieceBytes;
  private final int width;
  private final Layout layout;
  private final GridReader reader;
  private final long end;
  private long next;

  /** The format must have {@link Option#EXACT_WIDTH}. */
  public ExactText(DataFile text, TextFormat format, List<ExactField> fields, Workers workers) {
    this(text, format, fields, workers, TextSource.PIECE_BYTES);
  }

  ExactText(
      DataFile text, TextFormat format, List<ExactField> fields, Workers workers, int pieceBytes) {
    OpenedFile opened = OpenedFile.of(text);
    long start = opened.read(contents -> dataStart(contents, format, fields));
    long stop = opened.read(contents -> dataEnd(contents, format));
    List<ColumnReader> readers = new ArrayList<>();
    for (ExactField field : fields) {
      readers.add(new ExactColumn(field, readers.size(), format.nullText()).reader());
    }
    if (start < stop
        && opened.read(contents -> hasSpareField(contents, format, start, fields.size()))) {
      readers.add(new ExactColumn(BEYOND_THE_LAST, readers.size(), "").reader());
    }
    this.file = opened;
    this.workers = workers;
    this.pieceBytes = pieceBytes;
    this.width = fields.size();
    this.layout = new Layout(format, readers.size(), true, List.of());
    this.reader = new GridReader(readers, IntStream.range(0, readers.size()).boxed().toList());
    this.next = start;
    this.end = stop;
  }

  @Override
  public Source.@Nullable Data next(long bytes) {
    if (next >= end) {
      return null;
    }
    long to = next + Math.clamp(bytes, 1, end - next);
    Scan.Results<GridReader.Parsed> pieces =
        file.read(
            contents ->
                new Scan(contents, layout, pieceBytes, workers)
                    .run(next, to, reader::newTask, (_, _) -> {}));
    next = pieces.end();
    workers.progress().report("reading " + file.name(), Math.min(next, end), end);
    Source.Data all = reader.join(pieces.values(), workers);
    return new Source.Data(all.columns().subList(0, width), all.rows());
  }

  private static long dataStart(
      DataFile.Contents contents, TextFormat format, List<ExactField> fields) {
    long start = Header.textStart(contents);
    if (!format.has(Option.HEADER)) {
      return start;
    }
    Header.Line header = Header.lineFrom(contents, format, start, fields.size());
    if (fields.size() > 1) {
      new SkippedHeader(header, fields.stream().map(ExactField::name).toList())
          .check(contents, format);
    }
    return header.end();
  }

  /** Text with escapes may close with a line that marks its end. */
  private static long dataEnd(DataFile.Contents contents, TextFormat format) {
    byte[] tail = new byte[(int) Math.min(TAIL_BYTES, contents.size())];
    long from = contents.size() - tail.length;
    contents.read(from, tail, 0, tail.length);
    Matcher mark = END_MARK.matcher(new String(tail, ISO_8859_1));
    return format.quoting() == Quoting.ESCAPES && mark.find() && (mark.start() > 0 || from == 0)
        ? from + mark.start()
        : contents.size();
  }

  private static boolean hasSpareField(
      DataFile.Contents contents, TextFormat format, long start, int width) {
    List<String> first = Header.lineFrom(contents, format, start, width).fields();
    return first.size() == width + 1 && first.getLast().isEmpty();
  }

  private static Object refuseExtra(String text) {
    throw new SpindleException(
        ErrorCode.BAD_DATA,
        "extra data: " + ValueText.brief(text) + " lies beyond the last column");
  }
}
