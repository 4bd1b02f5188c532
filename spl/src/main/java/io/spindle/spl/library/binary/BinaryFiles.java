package io.spindle.spl.library.binary;

import io.spindle.engine.column.Fields;
import io.spindle.engine.plan.Source;
import io.spindle.engine.storage.table.Projection;
import io.spindle.engine.storage.table.Snapshot;
import io.spindle.engine.storage.table.Version;
import io.spindle.engine.text.DiskFile;
import io.spindle.spl.runtime.Argument;
import io.spindle.spl.runtime.Call;
import io.spindle.spl.runtime.Cursor;
import io.spindle.spl.runtime.Declaration;
import io.spindle.spl.runtime.Effect;
import io.spindle.spl.runtime.Frame;
import io.spindle.spl.runtime.Planner;
import io.spindle.spl.syntax.Syntax;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What {@code import}, {@code cursor}, {@code export} and {@code T} do with a binary file. */
public final class BinaryFiles {
  private BinaryFiles() {}

  public static <R> Declaration<R> declareReading(Declaration<R> function) {
    return function.option('b', "read a binary file, whose values keep their types");
  }

  public static <R> Declaration<R> declareCursor(Declaration<R> function) {
    return declareReading(function)
        .option('x', "with @b, delete the file when the cursor ends")
        .effect(Effect.FILE_CHANGE, call -> isAsked(call) && call.options().contains("x"));
  }

  public static <R> Declaration<R> declareWriting(Declaration<R> function) {
    return function
        .option(
            'b',
            "write a binary file; in the place of sep may stand an expression whose equal"
                + " neighbours stay in one part")
        .option('z', "the same as @b");
  }

  public static boolean isAsked(Call call) {
    return call.options().contains("b")
        || (call.options().contains("z") && !call.all("A").isEmpty());
  }

  /** A binary file or composite table as it is now. */
  public static Snapshot source(DiskFile file, Frame frame) {
    return OpenFiles.of(frame).latest(file).table(Version.MAIN);
  }

  public static @Nullable Object importTable(Call call, DiskFile file, Frame frame) {
    return readOrDefer(open(call, file, frame), call, frame);
  }

  public static Cursor cursor(Call call, DiskFile file, Frame frame) {
    Source source = open(call, file, frame);
    return Cursor.over(call.has('x') ? new ReadOnce(source, file) : source, call, frame);
  }

  public static void export(Call call, DiskFile file, Frame frame) {
    Argument parts = call.optional("sep");
    new BinaryExport(file, call.has('a'), parts != null).write(call, parts, frame);
  }

  /** A call of {@code T} that writes. */
  public static void replace(Call call, DiskFile file, Frame frame) {
    new BinaryExport(file, false, false).write(call, null, frame);
  }

  /** A call of {@code T} that reads: the listed fields, as a table or a cursor. */
  public static @Nullable Object readListed(Source whole, Call call, Frame frame) {
    if (!call.all("F").isEmpty()) {
      throw call.error("fields are renamed only in writing");
    }
    Source source = named(whole, call.all("x"));
    return call.options().contains("c")
        ? Cursor.over(source, call, frame)
        : readOrDefer(source, call, frame);
  }

  /** The part that the arguments {@code k:n} ask for. A lone k asks for parallel reading. */
  public static Snapshot part(Snapshot whole, Call call, Frame frame) {
    Argument number = call.optional("k");
    Argument count = call.optional("n");
    if (number == null || count == null) {
      if (number != null && !call.has('m') && !(number.node().eval(frame) instanceof Cursor)) {
        throw call.error("a part is written k:n, and a number of parts needs option m");
      }
      return whole;
    }
    long k = number.integer(frame);
    long n = count.integer(frame);
    if (k < 1 || k > n) {
      throw call.error("there is no part " + k + " of " + n);
    }
    return whole.part(k - 1, n);
  }

  /** The listed fields of a source, by name or as {@code #2}; all if none is listed. */
  public static Source named(Source whole, List<Argument> listed) {
    if (listed.isEmpty()) {
      return whole;
    }
    Fields fields = new Fields(whole.columnNames());
    List<Integer> columns = listed.stream().map(field -> indexOf(field, fields)).toList();
    return new Projection(whole, columns, columns.stream().map(fields.names()::get).toList());
  }

  public static int indexOf(Argument field, Fields fields) {
    return field.syntax() instanceof Syntax.FieldNumber
        ? field.field().require(fields)
        : fields.require(Clauses.nameOf(field));
  }

  private static Source open(Call call, DiskFile file, Frame frame) {
    if (!call.all("type").isEmpty()) {
      throw call.error("the fields of a binary file have their types already");
    }
    return named(part(source(file, frame), call, frame), call.all("F"));
  }

  /** All of a source, or a plan for it that will read only the columns that are used. */
  public static @Nullable Object readOrDefer(Source source, Call call, Frame frame) {
    if (source.columnNames().isEmpty()) {
      return null;
    }
    Object planned = frame.planner().attemptScan(source, call);
    return Planner.DECLINED.equals(planned) ? Records.table(source, frame) : planned;
  }
}
