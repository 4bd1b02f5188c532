package io.spindle.spl.library.text;

import io.spindle.engine.Engine;
import io.spindle.engine.column.Fields;
import io.spindle.engine.error.Suggestions;
import io.spindle.engine.plan.Source;
import io.spindle.engine.table.Sequence;
import io.spindle.engine.text.DataFile;
import io.spindle.engine.text.Decoding;
import io.spindle.engine.text.DiskFile;
import io.spindle.engine.text.FieldType;
import io.spindle.engine.text.MemoryFile;
import io.spindle.engine.text.Quoting;
import io.spindle.engine.text.Segment;
import io.spindle.engine.text.TextField;
import io.spindle.engine.text.TextFormat;
import io.spindle.engine.text.TextFormat.Option;
import io.spindle.engine.text.TextSource;
import io.spindle.engine.work.Workers;
import io.spindle.spl.library.scalar.DateFormats;
import io.spindle.spl.runtime.Argument;
import io.spindle.spl.runtime.Batches;
import io.spindle.spl.runtime.Batching;
import io.spindle.spl.runtime.Bindings;
import io.spindle.spl.runtime.Call;
import io.spindle.spl.runtime.Cursor;
import io.spindle.spl.runtime.Declaration;
import io.spindle.spl.runtime.Frame;
import io.spindle.spl.runtime.Kind;
import io.spindle.spl.runtime.Planner;
import io.spindle.spl.syntax.Syntax;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A call that reads delimited text, with its arguments evaluated and its header read, but no
 * record.
 *
 * @param source the records; its columns are the listed fields, or all if none is listed
 * @param shape what the call makes of them
 */
public record TextImport(TextSource source, Shape shape) {
  /** What a call gives. */
  public enum Shape {
    /** Null, for a text with no line at all. */
    NOTHING,
    TABLE,
    /** The values of the only column. */
    COLUMN,
    /** A sequence of values for each record. */
    ROWS,
    /** As {@link #ROWS}, with as many values as the line has, each parsed on its own. */
    LINES
  }

  private static final Map<String, FieldType> TYPES =
      new TreeMap<>(
          Map.of(
              "int",
              FieldType.INTEGER,
              "long",
              FieldType.INTEGER,
              "float",
              FieldType.FLOAT,
              "decimal",
              FieldType.DECIMAL,
              "string",
              FieldType.STRING,
              "bool",
              FieldType.BOOLEAN,
              "date",
              FieldType.DATE,
              "time",
              FieldType.TIME,
              "datetime",
              FieldType.DATETIME));

  /** Declares the arguments and options that {@link #open} reads. */
  public static <R> Declaration<R> declare(Declaration<R> function) {
    return function
        .form("[F:type?:format?],…;[k:n?],sep?")
        .parameter("F", Kind.NAME, "a field to read, by name or as #2; all when none is listed")
        .parameter("type", Kind.NAME, "one of " + String.join(", ", TYPES.keySet()))
        .parameter("format", Kind.STRING, "the pattern of a date or time")
        .parameter("k", Kind.INTEGER, "the part to read, counted from 1")
        .parameter("n", Kind.INTEGER, "the number of parts")
        .parameter("sep", Kind.STRING, "the separator; a tab when omitted")
        .option('t', Option.HEADER, "the first line names the fields")
        .option('c', "commas separate the fields, which may be quoted as in CSV")
        .option('q', "fields may be quoted, with backslash escapes")
        .option('o', "in a quoted field a quote is doubled, and line ends are allowed")
        .option('k', Option.KEEP_BLANKS, "keep the blanks around text")
        .option('s', "read each line whole")
        .option('f', Option.UNPARSED, "split the lines, but parse nothing")
        .option('i', "return a single column as a sequence")
        .option('w', "return a sequence of sequences")
        .option('e', Option.MISSING_AS_NULL, "a listed field that is missing is null")
        .option('d', Option.DROP_MISFITS, "drop lines that misfit a declared type")
        .option('n', Option.SHORT_IS_MISFIT, "with @d or @v, short lines are misfits too")
        .option('v', Option.REFUSE_MISFITS, "fail on a line that misfits a declared type")
        .option('m', "accepted and ignored");
  }

  /** Opens the receiver, a file or a string, of a call to a function made with {@link #declare}. */
  public static TextImport open(Call call, Object receiver, Frame frame) {
    FileValue.requireText(call);
    DataFile file =
        receiver instanceof FileValue(DiskFile disk, var charset)
            ? Decoding.asUtf8(disk, charset, frame.session().engine().settings().spillFolder())
            : new MemoryFile("the string", (String) receiver);
    Set<Option> options = call.options(Option.class);
    String separator = Separators.given(call, frame);
    if (separator != null || (call.has('t') && !call.has('i'))) {
      options.add(Option.CHECK_SEPARATOR);
    }
    Quoting quoting =
        call.has('q') && !call.has('o')
            ? Quoting.BACKSLASH
            : call.has('o') ? Quoting.DOUBLED : call.has('c') ? Quoting.CSV : Quoting.NONE;
    TextFormat format =
        new TextFormat(call.has('s') ? null : Separators.orTab(separator), quoting, options);
    List<TextField> fields =
        call.items("F").stream().map(item -> field(item, call, frame)).toList();
    TextSource source = TextSource.open(file, format, fields, segment(call, frame));
    if (call.has('w')) {
      return of(
          source, fields.isEmpty() && !call.has('t') && !call.has('n') ? Shape.LINES : Shape.ROWS);
    }
    return of(
        source, call.has('i') && source.columnNames().size() == 1 ? Shape.COLUMN : Shape.TABLE);
  }

  static TextImport of(TextSource source, Shape shape) {
    return new TextImport(source, source.isEmpty() ? Shape.NOTHING : shape);
  }

  /** A field's name as it was written, bare or as a string. */
  static String nameOf(Argument field) {
    return field.syntax() instanceof Syntax.Literal(String name, _) ? name : field.name();
  }

  /** What {@link #read} gives, or a plan for it that will parse only the columns that are used. */
  public @Nullable Object readOrDefer(Call call, Frame frame) {
    Object planned =
        shape == Shape.TABLE ? frame.planner().attemptScan(source, call) : Planner.DECLINED;
    return Planner.DECLINED.equals(planned) ? read(frame.session().engine().workers()) : planned;
  }

  /** Reads all the records. */
  public @Nullable Sequence read(Workers workers) {
    return switch (shape) {
      case NOTHING -> null;
      case LINES -> linesOf(source.readLines(workers));
      case TABLE, COLUMN, ROWS -> membersOf(source.read(allColumns(), workers));
    };
  }

  /** A cursor over what {@link #read} gives. */
  public Cursor cursor(Call call, Frame frame) {
    Engine engine = frame.session().engine();
    return switch (shape) {
      case NOTHING -> Cursor.over(new Sequence(), call, frame);
      case TABLE -> Cursor.over(source, call, frame);
      case COLUMN, ROWS ->
          new Cursor(
              () ->
                  Batching.of(
                      source.segments(Source.Request.of(allColumns()), engine.workers()),
                      this::membersOf,
                      engine.memory()),
              frame.session());
      case LINES -> new Cursor(() -> batchesOfLines(engine), frame.session());
    };
  }

  private Batches batchesOfLines(Engine engine) {
    var lines = source.lines(engine.workers());
    Batches batches =
        _ -> {
          // Each value becomes an object, many times the size of its text.
          var next = lines.apply(Batching.mostMembers(engine));
          return next == null ? null : linesOf(next);
        };
    return batches.map(batch -> batch);
  }

  private Sequence membersOf(Source.Data data) {
    if (shape == Shape.TABLE) {
      return Batching.table(new Fields(source.columnNames()), List.of(), data);
    }
    return shape == Shape.COLUMN
        ? Sequence.ofColumn(data.columns().getFirst())
        : Sequence.of(
            IntStream.range(0, data.rows())
                .mapToObj(
                    row ->
                        Sequence.of(
                            data.columns().stream().map(column -> column.get(row)).toArray()))
                .toArray());
  }

  private static Sequence linesOf(List<List<@Nullable Object>> lines) {
    return Sequence.of(lines.stream().map(Sequence::copyOf).toArray());
  }

  private List<Integer> allColumns() {
    return IntStream.range(0, source.columnNames().size()).boxed().toList();
  }

  private static TextField field(Bindings item, Call call, Frame frame) {
    String name = nameOf(item.argument("F"));
    Argument typeName = item.optional("type");
    FieldType type = typeName == null ? FieldType.ANY : TYPES.get(nameOf(typeName));
    if (type == null) {
      throw Suggestions.unknown("type", nameOf(item.argument("type")), TYPES.keySet());
    }
    Argument format = item.optional("format");
    if (format == null) {
      return new TextField(name, type);
    }
    if (type != FieldType.DATE && type != FieldType.TIME && type != FieldType.DATETIME) {
      throw call.error(
          "only a date, time or datetime takes a format, and " + name + " is none of these");
    }
    String pattern = format.eval(frame, Kind.STRING);
    // A bad pattern must fail now, and not when the records come to be read.
    DateFormats.parseWhole("", pattern);
    return new TextField(name, type, text -> moment(text, pattern, type));
  }

  private static @Nullable Object moment(String text, String pattern, FieldType type) {
    LocalDateTime moment = DateFormats.parseWhole(text, pattern);
    if (moment == null || type == FieldType.DATETIME) {
      return moment;
    }
    return type == FieldType.DATE ? moment.toLocalDate() : moment.toLocalTime();
  }

  private static Segment segment(Call call, Frame frame) {
    Argument part = call.optional("k");
    Argument parts = call.optional("n");
    if (part != null && parts != null) {
      return new Segment(part.integer(frame), parts.integer(frame));
    }
    // With @m, a lone number is how many parts to read at once, which changes no result.
    if (part != null && !call.has('m')) {
      throw call.error("a part is written k:n, and a separator follows a comma, as in (;,\"|\")");
    }
    return Segment.WHOLE;
  }
}
