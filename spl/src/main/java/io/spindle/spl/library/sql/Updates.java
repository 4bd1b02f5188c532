package io.spindle.spl.library.sql;

import io.spindle.engine.database.Database;
import io.spindle.engine.database.TableName;
import io.spindle.engine.database.Target.Action;
import io.spindle.engine.file.TableRows;
import io.spindle.engine.stream.Segmenting;
import io.spindle.engine.table.Table;
import io.spindle.spl.library.binary.Clauses;
import io.spindle.spl.library.binary.Records;
import io.spindle.spl.runtime.Argument;
import io.spindle.spl.runtime.Bindings;
import io.spindle.spl.runtime.Call;
import io.spindle.spl.runtime.Cursor;
import io.spindle.spl.runtime.Effect;
import io.spindle.spl.runtime.Frame;
import io.spindle.spl.runtime.Kind;
import io.spindle.spl.runtime.SplFunction;
import io.spindle.spl.syntax.Syntax;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One call of {@code db.update}. */
final class Updates {
  static final SplFunction UPDATE =
      SplFunction.member(Link.KIND, "update")
          .doc(
              "Inserts records into a table, or replaces the rows that have their keys. It commits,"
                  + " and returns how many rows it has written. If it fails, it has changed nothing.")
          .form("A:old?,table,[F:x?],…;K?,…")
          .parameter("A", Cursor.OR_SEQUENCE, "the records")
          .parameter(
              "old",
              Cursor.OR_SEQUENCE,
              "the records as the table has them; only the difference is written, deletions included")
          .parameter("table", Kind.NAME, "the table, after any schema")
          .parameter("F", Kind.NAME, "a column; by default those named as A's fields")
          .parameter("x", Kind.PER_MEMBER, "its value; by default the field of that name")
          .parameter("K", Kind.NAME, "a column of the key; by default the table's primary key")
          .option('u', "only replace")
          .option('i', "only insert")
          .option('d', "only delete")
          .option('a', "empty the table first")
          .option('k', "do not commit")
          .effect(Effect.FILE_CHANGE)
          .example(
              Examples.DATABASE
                  + ">A1.update([1,2],T,K:~),A1.update([2,3],T,K:~)\n"
                  + "=A1.query@i(\"select K from T order by K\")",
              "[1,2,3]")
          .runs(
              call ->
                  (link, frame) ->
                      link.attempt(() -> new Updates(link.database(), call, frame).run()));

  private final Database database;
  private final Call call;
  private final Frame frame;
  private final List<String> table;
  private final List<String> key;
  private final List<String> names = new ArrayList<>();
  private final List<Syntax> values = new ArrayList<>();
  private long written;

  private Updates(Database database, Call call, Frame frame) {
    this.database = database;
    this.call = call;
    this.frame = frame;
    this.table = TableName.parse(Clauses.nameOf(call.argument("table")));
    this.key = call.all("K").stream().map(Clauses::nameOf).toList();
    Clauses clauses = new Clauses(call);
    for (Bindings item : call.items("F")) {
      Argument value = item.optional("x");
      names.add(Clauses.nameOf(item.argument("F")));
      values.add(value == null ? clauses.field(names.getLast()) : value.syntax());
    }
    for (String column : key) {
      if (!names.isEmpty() && names.stream().noneMatch(column::equalsIgnoreCase)) {
        names.add(column);
        values.add(clauses.field(column));
      }
    }
  }

  private long run() {
    Argument old = call.optional("old");
    long choices = "uida".chars().filter(letter -> call.has((char) letter)).count();
    boolean clash =
        old != null ? call.has('a') : choices > (call.has('a') && call.has('i') ? 2 : 1);
    if (clash) {
      throw call.error("the options @" + call.options() + " cannot be used like this");
    }
    Object records = call.argument("A").eval(frame);
    Object before = old == null ? null : old.eval(frame);
    return database.change(
        !call.has('k'),
        () -> {
          if (old != null) {
            writeDifference(records, before);
          } else {
            Members.write(records, names, values, call, frame, this::writeAll);
          }
          return written;
        });
  }

  private void writeAll(TableRows rows) {
    boolean hasNoKey = call.has('a') && key.isEmpty() && database.primaryKey(table).isEmpty();
    if (call.has('a')) {
      database.empty(table);
    }
    write(
        call.has('i') || hasNoKey
            ? Action.INSERT
            : call.has('u') ? Action.UPDATE : call.has('d') ? Action.DELETE : Action.UPSERT,
        key,
        rows);
  }

  private void write(Action action, List<String> by, TableRows rows) {
    if (!rows.names().isEmpty()) {
      written += database.write(table, action, by, rows);
    }
  }

  private void writeDifference(@Nullable Object records, @Nullable Object before) {
    List<String> by = key.isEmpty() ? database.primaryKey(table) : key;
    if (by.isEmpty() && records instanceof Table keyed) {
      by = keyed.key().stream().map(keyed.fields().names()::get).toList();
    }
    if (by.isEmpty()) {
      throw call.error("the table has no primary key, so name the columns of the key after a ;");
    }
    Table now = gather(records);
    Table then = gather(before);
    Difference difference = new Difference(now, then, by);
    boolean doesAll = !call.has('u') && !call.has('i') && !call.has('d');
    if (doesAll || call.has('d')) {
      write(Action.DELETE, by, difference.deleted());
    }
    if (doesAll || call.has('u')) {
      write(Action.UPDATE, by, difference.changed());
    }
    if (doesAll || call.has('i')) {
      write(Action.INSERT, by, difference.added());
    }
  }

  private Table gather(@Nullable Object records) {
    List<Table> all = new ArrayList<>();
    Members.write(
        records,
        names,
        values,
        call,
        frame,
        rows ->
            all.add(
                Records.table(
                    rows.names(),
                    Segmenting.all(
                        rows.segments(), rows.names().size(), frame.session().engine()))));
    return all.getFirst();
  }
}
