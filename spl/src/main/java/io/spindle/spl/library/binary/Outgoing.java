package io.spindle.spl.library.binary;

import io.spindle.engine.file.TableRows;
import io.spindle.engine.plan.Source;
import io.spindle.engine.table.Sequence;
import io.spindle.spl.library.clause.ColumnClauses;
import io.spindle.spl.runtime.Argument;
import io.spindle.spl.runtime.Call;
import io.spindle.spl.runtime.Cursor;
import io.spindle.spl.runtime.Frame;
import io.spindle.spl.syntax.Syntax;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Hands a call's sequence or cursor {@code A}, or its columns {@code x:F} of that, to a writer. */
public final class Outgoing {
  private Outgoing() {}

  /** The {@code target} is what messages call the place where the rows go. */
  public static void write(Call call, String target, Frame frame, Consumer<TableRows> writer) {
    write(call, null, target, frame, writer);
  }

  /** The same, with a last column more, given as an item of {@code new}. */
  static void write(
      Call call,
      @Nullable List<Syntax> further,
      String target,
      Frame frame,
      Consumer<TableRows> writer) {
    Clauses clauses = new Clauses(call);
    Argument records = call.argument("A");
    Object value = records.node().eval(frame);
    Cursor cursor = clauses.cursorOf(value, records, frame);
    List<List<Syntax>> columns = new ArrayList<>(clauses.columns(List.of()));
    List<String> fieldsIfEmpty =
        new ArrayList<>(
            !columns.isEmpty()
                ? ColumnClauses.of(call, "x", "F").fields(null).names()
                : value instanceof Sequence members ? Records.fieldsOf(members) : List.of());
    String making = columns.isEmpty() ? "derive" : "new";
    if (further != null) {
      columns.add(further);
      fieldsIfEmpty.add("");
    }
    if (!columns.isEmpty()) {
      cursor.attach(clauses.onSequence(making, "", columns), frame);
    }
    write(cursor, fieldsIfEmpty, target, writer);
  }

  /** Hands over a cursor's records, and closes it. */
  public static void write(
      Cursor cursor, List<String> fieldsIfEmpty, String target, Consumer<TableRows> writer) {
    try {
      Sequence first = cursor.nextBatch();
      List<String> fields = first == null ? fieldsIfEmpty : Records.fieldsOf(first);
      AtomicReference<@Nullable Sequence> ahead = new AtomicReference<>(first);
      Source.Segments segments =
          _ -> {
            Sequence taken = ahead.getAndSet(null);
            Sequence batch = taken == null ? cursor.nextBatch() : taken;
            return batch == null ? null : Records.exactly(batch, fields, target);
          };
      writer.accept(TableRows.untyped(fields, segments));
    } finally {
      cursor.close();
    }
  }
}
