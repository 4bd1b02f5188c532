package io.spindle.spl.library.text;

import io.spindle.engine.column.Column;
import io.spindle.engine.column.Row;
import io.spindle.engine.column.Type;
import io.spindle.engine.error.ErrorCode;
import io.spindle.engine.error.SpindleException;
import io.spindle.engine.plan.Source;
import io.spindle.engine.table.FieldColumns;
import io.spindle.engine.table.Sequence;
import io.spindle.engine.table.Table;
import io.spindle.engine.text.Quoting;
import io.spindle.engine.text.Speller;
import io.spindle.engine.text.TextFormat;
import io.spindle.engine.text.TextWriter;
import io.spindle.spl.runtime.Argument;
import io.spindle.spl.runtime.Bindings;
import io.spindle.spl.runtime.Call;
import io.spindle.spl.runtime.Declaration;
import io.spindle.spl.runtime.Frame;
import io.spindle.spl.runtime.Kind;
import io.spindle.spl.runtime.Loop;
import io.spindle.spl.runtime.Texts;
import io.spindle.spl.syntax.Syntax;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A call that writes members as delimited text. They come in batches, so that any number can. */
public final class TextExport {
  private static final int FEWEST_SHARED_ROWS = 2048;

  private final TextFormat format;
  private final String lineEnd;
  private final List<Bindings> columns;
  private final Frame frame;

  TextExport(TextFormat format, String lineEnd, List<Bindings> columns, Frame frame) {
    this.format = format;
    this.lineEnd = lineEnd;
    this.columns = columns;
    this.frame = frame;
  }

  /** Declares the parameters and options that {@link #of} reads. */
  static <R> Declaration<R> declare(Declaration<R> function) {
    return function
        .parameter("x", Kind.PER_MEMBER, "a column; all the fields when none is listed")
        .parameter("F", Kind.NAME, "its name in the header")
        .parameter("sep", Kind.STRING, "the separator; a tab when omitted")
        .option('t', TextFormat.Option.HEADER, "write a header")
        .option(
            'c', "separate with commas, and quote a value that holds one, a quote or a line end")
        .option('q', "quote every string and name, with backslash escapes")
        .option('o', "double a quote instead of escaping it")
        .option('w', "end lines with CRLF");
  }

  /** The export that a call of {@code f.export} or {@code A.export} asks for. */
  public static TextExport of(Call call, Frame frame) {
    FileValue.requireText(call);
    Quoting quoting =
        call.has('q')
            ? (call.has('o') ? Quoting.DOUBLED : Quoting.BACKSLASH)
            : call.has('c') || call.has('o') ? Quoting.CSV : Quoting.NONE;
    TextFormat format =
        new TextFormat(
            Separators.orTab(Separators.given(call, frame)),
            quoting,
            call.options(TextFormat.Option.class));
    return new TextExport(format, call.has('w') ? "\r\n" : "\n", call.items("x"), frame);
  }

  /** Writes the file, which stays as it was until the last batch has come. */
  public void toFile(FileValue file, boolean append, Iterator<Sequence> batches) {
    boolean adding = append && file.size() > 0;
    boolean lineIsOpen = adding && file.endsInsideLine();
    file.write(
        append,
        out -> {
          TextWriter writer = new TextWriter(out, format, lineEnd, lineIsOpen);
          write(writer, !adding, batches);
          writer.endBlankLine();
        });
  }

  /** The text, with a line end after each line. */
  String toText(Sequence members) {
    StringBuilder text = new StringBuilder();
    TextWriter writer = new TextWriter(text, format, lineEnd, false);
    try {
      write(writer, true, List.of(members).iterator());
      writer.endLine();
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
    return text.toString();
  }

  private void write(TextWriter writer, boolean isStart, Iterator<Sequence> batches)
      throws IOException {
    List<Argument> expressions = columns.stream().map(column -> column.argument("x")).toList();
    List<String> fields = null;
    while (batches.hasNext()) {
      Sequence batch = batches.next();
      if (fields == null) {
        fields = fieldsOf(batch);
        List<String> header = header(fields);
        if (isStart && format.has(TextFormat.Option.HEADER) && !header.isEmpty()) {
          writeLine(writer, header.size(), header::get);
        }
      }
      if (expressions.isEmpty() && writeInParallel(writer, batch, fields)) {
        continue;
      }
      try (Loop loop = frame.loop(batch)) {
        while (loop.next()) {
          if (expressions.isEmpty()) {
            writeMember(writer, loop.member(), fields);
          } else {
            writeLine(writer, expressions.size(), i -> expressions.get(i).eval(frame));
          }
        }
      }
    }
  }

  /** Writes a large table of plain values, or gives false. */
  private boolean writeInParallel(TextWriter writer, Sequence batch, List<String> fields)
      throws IOException {
    if (batch.size() < FEWEST_SHARED_ROWS
        || !(batch instanceof Table table && table.fields().names().equals(fields))) {
      return false;
    }
    List<Column> values =
        IntStream.range(0, fields.size()).mapToObj(i -> FieldColumns.of(table, i)).toList();
    if (values.stream()
        .map(Column::type)
        .anyMatch(type -> type == Type.Simple.ANY || type instanceof Type.Reference)) {
      return false;
    }
    writer.lines(
        new Source.Data(values, table.size()),
        Collections.nCopies(values.size(), new Speller(Texts::of, Speller.Style.JAVA)),
        frame.session().engine().workers());
    return true;
  }

  private static void writeMember(TextWriter writer, @Nullable Object member, List<String> fields)
      throws IOException {
    switch (member) {
      case Row row when row.fieldNames().equals(fields) ->
          writeLine(writer, fields.size(), row::get);
      case Row row -> {
        if (row.fieldNames().size() != fields.size() || !row.fieldNames().containsAll(fields)) {
          throw new SpindleException(
              ErrorCode.TYPE_MISMATCH,
              "a record with the fields "
                  + row.fieldNames()
                  + " does not fit the columns "
                  + fields
                  + "; list the columns to write");
        }
        writeLine(writer, fields.size(), i -> row.get(row.fieldNames().indexOf(fields.get(i))));
      }
      case Sequence values -> writeLine(writer, values.size(), values::get);
      case null -> writeLine(writer, fields.size(), _ -> null);
      default -> writeLine(writer, 1, _ -> member);
    }
  }

  private static void writeLine(
      TextWriter writer, int count, IntFunction<? extends @Nullable Object> values)
      throws IOException {
    writer.startLine();
    for (int i = 0; i < count; i++) {
      Object value = values.apply(i);
      writer.field(Texts.of(value), value instanceof String);
    }
  }

  private static List<String> fieldsOf(Sequence members) {
    if (members instanceof Table table) {
      return table.fields().names();
    }
    for (int i = 0; i < members.size(); i++) {
      Object member = members.get(i);
      if (member instanceof Row row) {
        return row.fieldNames();
      }
      if (member != null) {
        int count = member instanceof Sequence values ? values.size() : 1;
        return IntStream.rangeClosed(1, count).mapToObj(number -> "_" + number).toList();
      }
    }
    return List.of();
  }

  private List<String> header(List<String> fields) {
    return columns.isEmpty()
        ? fields
        : columns.stream().map(column -> nameOf(column, fields)).toList();
  }

  private static String nameOf(Bindings column, List<String> fields) {
    Argument name = column.optional("F");
    if (name != null) {
      return TextImport.nameOf(name);
    }
    Argument expression = column.argument("x");
    return expression.syntax() instanceof Syntax.FieldNumber(int number, _)
            && number >= 1
            && number <= fields.size()
        ? fields.get(number - 1)
        : expression.columnName();
  }
}
