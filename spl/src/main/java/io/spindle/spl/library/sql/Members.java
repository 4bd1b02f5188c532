package io.spindle.spl.library.sql;

import io.spindle.engine.file.TableRows;
import io.spindle.engine.plan.Source;
import io.spindle.engine.table.Sequence;
import io.spindle.spl.library.binary.Clauses;
import io.spindle.spl.library.binary.Outgoing;
import io.spindle.spl.library.binary.Records;
import io.spindle.spl.runtime.Argument;
import io.spindle.spl.runtime.Call;
import io.spindle.spl.runtime.Cursor;
import io.spindle.spl.runtime.Declaration;
import io.spindle.spl.runtime.Frame;
import io.spindle.spl.runtime.Kind;
import io.spindle.spl.syntax.Syntax;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The values of a statement's marks. In {@code (A,sql,x,…)} they are computed for each member of A.
 * Only the first argument's value tells that from {@code (sql,v,…)}, which is the form it binds to.
 */
final class Members {
  private Members() {}

  static Declaration<Link> form(Declaration<Link> function) {
    return function
        .form("A,sql,x?,…")
        .parameter("A", Cursor.OR_SEQUENCE, "the members")
        .parameter("x", Kind.PER_MEMBER, "the value of the next ?");
  }

  static List<@Nullable Object> values(Call call, Frame frame) {
    List<@Nullable Object> values = new ArrayList<>();
    call.all("v").forEach(value -> values.add(value.eval(frame)));
    return values;
  }

  /** The statement that follows these members. */
  static String sql(@Nullable Object members, Call call, Frame frame) {
    if (call.all("v").isEmpty() || !(members == null || Cursor.OR_SEQUENCE.accepts(members))) {
      throw call.argument("sql").wrongType("a string", members);
    }
    return call.argument("v").eval(frame, Kind.STRING);
  }

  static void withValues(
      @Nullable Object members,
      Call call,
      Frame frame,
      Consumer<Stream<List<@Nullable Object>>> reader) {
    Clauses clauses = new Clauses(call);
    List<Argument> given = call.all("v");
    // The first column stands where the statement does, so that there is one at all.
    List<Syntax> values = new ArrayList<>(List.of(clauses.literal(0L)));
    given.stream().skip(1).forEach(value -> values.add(value.syntax()));
    List<String> names = IntStream.range(0, values.size()).mapToObj(i -> "_" + i).toList();
    write(
        members,
        names,
        values,
        call,
        frame,
        rows ->
            reader.accept(
                rows.stream(frame.session().engine())
                    .flatMap(
                        data -> IntStream.range(0, data.rows()).mapToObj(row -> row(data, row)))));
  }

  /** Hands a writer these expressions of each member, or without any the members' own fields. */
  static void write(
      @Nullable Object members,
      List<String> names,
      List<Syntax> values,
      Call call,
      Frame frame,
      Consumer<TableRows> writer) {
    Clauses clauses = new Clauses(call);
    Argument given = call.optional("A");
    Cursor cursor = clauses.cursorOf(members, given == null ? call.argument("sql") : given, frame);
    if (!names.isEmpty()) {
      List<List<Syntax>> items =
          IntStream.range(0, names.size())
              .mapToObj(i -> List.of(values.get(i), clauses.name(names.get(i))))
              .toList();
      cursor.attach(clauses.onSequence("new", "", items), frame);
    }
    Outgoing.write(
        cursor,
        names.isEmpty() && members instanceof Sequence records ? Records.fieldsOf(records) : names,
        "the database",
        writer);
  }

  private static List<@Nullable Object> row(Source.Data data, int row) {
    List<@Nullable Object> values = new ArrayList<>();
    data.columns().stream().skip(1).forEach(column -> values.add(column.get(row)));
    return values;
  }
}
