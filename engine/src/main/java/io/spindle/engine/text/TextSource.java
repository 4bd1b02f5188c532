package io.spindle.engine.text;

import static java.util.Objects.requireNonNull;

import io.spindle.engine.error.ErrorCode;
import io.spindle.engine.error.SpindleException;
import io.spindle.engine.error.Suggestions;
import io.spindle.engine.plan.Source;
import io.spindle.engine.text.TextFormat.Option;
import io.spindle.engine.work.Workers;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Delimited UTF-8 text as a source of columns. Opening reads the first line only. The values read
 * never depend on the number of threads or on the size of the pieces that they share.
 */
public final class TextSource implements Source {
  static final int PIECE_BYTES = 1 << 20;
  private static final int FIRST_SAMPLE_BYTES = 1 << 12;

  /** A few of many columns may still be most of the text. */
  private static final double MOST_TEXT_PER_BYTE = 4;

  private final OpenedFile file;
  private final Header header;
  private final Segment segment;
  private final int pieceBytes;
  private final List<String> names = new ArrayList<>();
  private final List<FieldParser> fields = new ArrayList<>();
  private final Layout layout;

  TextSource(
      DataFile file, TextFormat format, List<TextField> listed, Segment segment, int pieceBytes) {
    this(
        OpenedFile.of(file),
        format,
        contents -> Header.read(contents, format),
        listed,
        segment,
        pieceBytes);
  }

  TextSource(
      OpenedFile file,
      TextFormat format,
      Function<DataFile.Contents, Header> finder,
      List<TextField> listed,
      Segment segment,
      int pieceBytes) {
    this.file = file;
    this.segment = segment;
    this.pieceBytes = pieceBytes;
    this.header = file.read(finder);
    for (int position = 0; listed.isEmpty() && position < header.names().size(); position++) {
      add(new TextField(header.names().get(position), FieldType.ANY), position, format);
    }
    for (TextField field : listed) {
      add(field, positionOf(field.name(), format), format);
    }
    List<FieldParser> declared =
        fields.stream()
            .filter(
                field -> field.declared() && field.type() != FieldType.STRING && !field.isMissing())
            .toList();
    this.layout =
        new Layout(format, Math.max(1, header.names().size()), listed.isEmpty(), declared);
  }

  private TextSource(TextSource other, Map<Integer, Spelling> spellings) {
    this.file = other.file;
    this.segment = other.segment;
    this.pieceBytes = other.pieceBytes;
    this.header = other.header;
    this.layout = other.layout;
    names.addAll(other.names);
    fields.addAll(other.fields);
    spellings.forEach((column, spelling) -> fields.set(column, fields.get(column).in(spelling)));
  }

  /** Opens a segment of a text, to read the listed fields, or all if none is listed. */
  public static TextSource open(
      DataFile file, TextFormat format, List<TextField> listed, Segment segment) {
    return new TextSource(file, format, listed, segment, PIECE_BYTES);
  }

  /** The same text, in which some columns are read in other spellings. */
  public TextSource with(Map<Integer, Spelling> spellings) {
    return new TextSource(this, spellings);
  }

  /** The first value of a column that passes a test, within about so many bytes. Nulls never do. */
  Optional<Sighting> find(int column, Predicate<String> test, long bytes, Workers workers) {
    int position = fields.get(column).position();
    Scan.Task<Optional<Sighting>> task = piece -> Sighting.first(file, piece, position, test);
    Pass pass = new Pass(workers);
    Optional<Sighting> found = Optional.empty();
    for (long length = FIRST_SAMPLE_BYTES;
        found.isEmpty() && !pass.hasEnded() && length <= bytes;
        length *= 4) {
      long stretch = length;
      found =
          withScan(workers, (scan, size) -> pass.advance(scan, size, stretch, () -> task)).stream()
              .flatMap(Optional::stream)
              .findFirst();
    }
    return found;
  }

  /** Whether the text has no line at all, not even a header. */
  public boolean isEmpty() {
    return header.names().isEmpty();
  }

  @Override
  public List<String> columnNames() {
    return List.copyOf(names);
  }

  @Override
  public String describe() {
    return file.name()
        + (segment.count() == 1 ? "" : ", part " + segment.number() + " of " + segment.count());
  }

  @Override
  public Data read(List<Integer> columns, Workers workers) {
    return requireNonNull(segments(Request.of(columns), workers).next(Long.MAX_VALUE));
  }

  /** The file is open only while a segment is read, so a pass that is abandoned holds nothing. */
  @Override
  public Segments segments(Request request, Workers workers) {
    // The cuts depend on the text alone, so that sums of floats are the same on every run.
    double textPerByte =
        Math.clamp((double) layout.width() / request.columns().size(), 1, MOST_TEXT_PER_BYTE);
    return new Segments() {
      private final Pass pass = new Pass(workers);
      // One for all segments, so that what it learns of each column is kept.
      private @Nullable GridReader reader;

      @Override
      public @Nullable Data next(long bytes) {
        return pass.hasEnded()
            ? null
            : withScan(workers, (scan, size) -> read(scan, size, (long) (bytes * textPerByte)));
      }

      private Data read(Scan scan, long size, long length) {
        if (reader == null) {
          List<FieldParser> wanted = request.indexes().stream().map(fields::get).toList();
          reader = GridReader.of(decideTypes(wanted, scan, size), layout.format());
        }
        return reader.join(pass.advance(scan, size, length, reader::newTask), workers);
      }
    };
  }

  @Override
  public long estimateBytes(List<Integer> columns) {
    return file.size() / segment.count() / layout.width() * columns.size();
  }

  /**
   * Starts a pass that reads each line with as many fields as it has, and parses each value on its
   * own. Given a length of text, it gives the next lines, or null at the end.
   */
  public LongFunction<@Nullable List<List<@Nullable Object>>> lines(Workers workers) {
    FieldParser parser = parserOf(new TextField("", FieldType.ANY), 0, layout.format());
    Scan.Task<List<List<@Nullable Object>>> task =
        piece -> piece.<@Nullable Object>lines(parser::parse);
    Pass pass = new Pass(workers);
    return length ->
        pass.hasEnded()
            ? null
            : withScan(
                workers,
                (scan, size) ->
                    pass.advance(scan, size, length, () -> task).stream()
                        .flatMap(List::stream)
                        .toList());
  }

  /** All that {@link #lines} gives. */
  public List<List<@Nullable Object>> readLines(Workers workers) {
    return requireNonNull(lines(workers).apply(Long.MAX_VALUE));
  }

  private <T> T withScan(Workers workers, BiFunction<Scan, Long, T> work) {
    return file.read(
        contents ->
            work.apply(
                new Scan(contents, layout, pieceBytes, workers),
                isEmpty() ? header.dataStart() : contents.size()));
  }

  /** How far one reading has come. */
  private final class Pass {
    private final Workers workers;
    private long start = -1;
    private long next = -1;
    private long end;

    Pass(Workers workers) {
      this.workers = workers;
    }

    boolean hasEnded() {
      return next >= end;
    }

    /** Runs a task on the records that start in the next {@code length} bytes. */
    <T> List<T> advance(Scan scan, long size, long length, Supplier<Scan.Task<T>> tasks) {
      if (start < 0) {
        long first = header.dataStart();
        start = scan.recordStart(first, first + segment.cut(size - first, segment.number() - 1));
        end = first + segment.cut(size - first, segment.number());
        next = start;
      }
      long from = next;
      long to = from + Math.min(end - from, Math.max(1, length));
      Scan.Results<T> results =
          scan.run(
              from, to, tasks, (done, _) -> report(Math.min(to, from + (long) done * pieceBytes)));
      next = results.end();
      if (to < end && hasEnded()) {
        report(end);
      }
      return results.values();
    }

    private void report(long offset) {
      workers.progress().report("reading " + file.name(), offset - start, end - start);
    }
  }

  /**
   * Gives each undeclared column the type of its first value in the whole file. A few lines usually
   * settle them all; for a column that starts empty, ever longer stretches are searched.
   */
  private List<FieldParser> decideTypes(List<FieldParser> wanted, Scan scan, long size) {
    Map<FieldParser, FieldParser> decided = new HashMap<>();
    long from = header.dataStart();
    for (long length = Math.min(pieceBytes, FIRST_SAMPLE_BYTES); from < size; length *= 4) {
      List<FieldParser> open =
          wanted.stream()
              .filter(
                  field ->
                      field.type() == FieldType.ANY
                          && !field.isMissing()
                          && field.spelling() == null
                          && !decided.containsKey(field))
              .toList();
      if (open.isEmpty()) {
        break;
      }
      Scan.Results<Map<FieldParser, FieldParser>> found =
          scan.run(from, Math.min(size, from + length), piece -> decideFrom(piece, open));
      found.values().forEach(inPiece -> inPiece.forEach(decided::putIfAbsent));
      from = found.end();
    }
    return wanted.stream().map(field -> decided.getOrDefault(field, field)).toList();
  }

  private static Map<FieldParser, FieldParser> decideFrom(Piece piece, List<FieldParser> open) {
    int _ = piece.cut();
    Map<FieldParser, FieldParser> decided = new HashMap<>();
    for (FieldParser field : open) {
      Cells cells = piece.column(field.position());
      for (int row = 0; row < cells.rows; row++) {
        Object value = field.parse(cells, row * cells.stride + field.position());
        if (value != null) {
          decided.put(field, field.decidedBy(value));
          break;
        }
      }
    }
    return decided;
  }

  private void add(TextField field, int position, TextFormat format) {
    names.add(position == FieldParser.MISSING ? field.name() : header.names().get(position));
    fields.add(parserOf(field, position, format));
  }

  private static FieldParser parserOf(TextField field, int position, TextFormat format) {
    FieldType type =
        field.type() == FieldType.ANY && !format.parses() ? FieldType.STRING : field.type();
    return new FieldParser(
        position, type, type != FieldType.ANY, format.trims(), null, field.format());
  }

  private int positionOf(String name, TextFormat format) {
    List<String> known = header.names();
    int position =
        name.matches("#[1-9]\\d{0,8}")
            ? Integer.parseInt(name.substring(1)) - 1
            : known.indexOf(name);
    if (position >= 0 && position < known.size()) {
      return position;
    }
    if (isEmpty() || format.has(Option.MISSING_AS_NULL)) {
      return FieldParser.MISSING;
    }
    Optional<Character> other =
        known.size() == 1 ? Header.likelySeparator(known.getFirst()) : Optional.empty();
    String problem =
        other.isPresent()
            ? "no field "
                + name
                + "; the header seems to be separated by "
                + Header.spell(other.get())
            : Suggestions.unknown("field", name, known).getMessage();
    throw new SpindleException(ErrorCode.UNKNOWN_NAME, file.name() + ": " + problem);
  }
}
