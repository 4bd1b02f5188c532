package io.spindle.spl.library.sql;

import io.spindle.engine.database.Command;
import io.spindle.engine.database.Database;
import io.spindle.engine.database.Procedures;
import io.spindle.engine.table.Sequence;
import io.spindle.engine.table.Table;
import io.spindle.engine.value.ValueText;
import io.spindle.spl.library.binary.Clauses;
import io.spindle.spl.runtime.Argument;
import io.spindle.spl.runtime.Batching;
import io.spindle.spl.runtime.Bindings;
import io.spindle.spl.runtime.Call;
import io.spindle.spl.runtime.Effect;
import io.spindle.spl.runtime.Frame;
import io.spindle.spl.runtime.Kind;
import io.spindle.spl.runtime.SplFunction;
import java.sql.Types;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Statements and procedures that may change a database. */
final class Writes {
  /** JDBC's types, by SPL's numbers for them. */
  private static final Map<Integer, Integer> TYPES =
      Map.ofEntries(
          Map.entry(1, Types.INTEGER),
          Map.entry(2, Types.BIGINT),
          Map.entry(3, Types.SMALLINT),
          Map.entry(4, Types.NUMERIC),
          Map.entry(5, Types.REAL),
          Map.entry(6, Types.DOUBLE),
          Map.entry(7, Types.NUMERIC),
          Map.entry(8, Types.DATE),
          Map.entry(9, Types.TIME),
          Map.entry(10, Types.TIMESTAMP),
          Map.entry(11, Types.VARCHAR),
          Map.entry(12, Types.BOOLEAN),
          Map.entry(62, Types.VARBINARY),
          Map.entry(101, Types.REF_CURSOR));

  static final SplFunction EXECUTE =
      SplFunction.member(Link.KIND, "execute")
          .doc(
              "Runs a statement, commits, and returns how many rows it has changed. With A, it runs"
                  + " once for each member, in batches. If it fails, it has changed nothing.")
          .form("sql,v?,…")
          .parameter("sql", Kind.ANY, "the statement")
          .parameter("v", Kind.ANY, "the value of the next ?; a sequence fills in (?)")
          .with(Members::form)
          .option('k', "do not commit")
          .effect(Effect.FILE_CHANGE)
          .example(Examples.DATABASE + "=A1.execute([4,5],\"insert into T values(?)\",~)", "2")
          .runs(call -> (link, frame) -> link.attempt(() -> execute(link.database(), call, frame)));

  static final SplFunction PROC =
      SplFunction.member(Link.KIND, "proc")
          .doc(
              "Calls a stored procedure and commits. It returns the table that the procedure gives,"
                  + " a sequence if there are several, or null.")
          .form("sql,[v?:type?:mode?:name?],…")
          .parameter("sql", Kind.STRING, "the call, such as `{call p(?,?)}`")
          .parameter("v", Kind.ANY, "the value of the next ?")
          .parameter(
              "type",
              Kind.INTEGER,
              "the type of an output: 1 int, 2 long, 3 short, 5 real, 6 float, 7 decimal, 8 date,"
                  + " 9 time, 10 datetime, 11 string, 12 boolean, 62 bytes, 101 cursor; by default"
                  + " what the driver says")
          .parameter("mode", Kind.STRING, "`\"i\"` in, the default; `\"o\"` out; `\"io\"` both")
          .parameter("name", Kind.NAME, "the variable that gets the output")
          .option('k', "do not commit")
          .effect(Effect.FILE_CHANGE)
          .runningText(_ -> true)
          .example(
              Examples.DATABASE
                  + ">A1.execute(\"create procedure TWICE(in A int,out B int) set B=2*A\")\n"
                  + ">A1.proc(\"{call TWICE(?,?)}\",21,:1:\"o\":answer)\n=answer",
              "42")
          .runs(call -> (link, frame) -> link.attempt(() -> proc(link, call, frame)));

  private Writes() {}

  private static long execute(Database database, Call call, Frame frame) {
    Object first = call.argument("sql").eval(frame);
    if (first instanceof String sql) {
      return database.execute(Command.withLists(sql, Members.values(call, frame)), !call.has('k'));
    }
    String sql = Members.sql(first, call, frame);
    return database.change(
        !call.has('k'),
        () -> {
          AtomicLong changed = new AtomicLong();
          Members.withValues(
              first, call, frame, each -> changed.set(database.executeAll(sql, each)));
          return changed.get();
        });
  }

  private static @Nullable Object proc(Link link, Call call, Frame frame) {
    String sql = call.argument("sql").eval(frame, Kind.STRING);
    List<Bindings> items = call.items("v");
    List<Procedures.Parameter> parameters =
        items.stream().map(item -> parameter(item, call, frame)).toList();
    Database database = link.database();
    Procedures.Results results =
        database.change(!call.has('k'), () -> database.call(sql, parameters));
    Sequence tables = new Sequence();
    results.returned().forEach(rows -> tables.add(table(rows, link)));
    for (int i = 0; i < items.size(); i++) {
      Object value = results.values().get(i);
      if (value instanceof Procedures.Rows rows) {
        value = table(rows, link);
        tables.add(value);
      }
      Argument variable = items.get(i).optional("name");
      if (variable != null && parameters.get(i).isSet()) {
        frame.assign(Clauses.nameOf(variable), value);
      }
    }
    return tables.size() > 1 ? tables : tables.getOrNull(0);
  }

  private static Procedures.Parameter parameter(Bindings item, Call call, Frame frame) {
    Argument written = item.optional("mode");
    String mode = written == null ? "i" : written.eval(frame, Kind.STRING).toLowerCase(Locale.ROOT);
    if (!Set.of("i", "o", "io").contains(mode)) {
      throw call.error("a mode is \"i\", \"o\" or \"io\", not " + ValueText.brief(mode));
    }
    Argument type = item.optional("type");
    long number = type == null ? 0 : type.integer(frame);
    Integer jdbcType = TYPES.get((int) number);
    if (number != 0 && jdbcType == null) {
      throw call.error("there is no type " + number);
    }
    return new Procedures.Parameter(
        item.orNull("v").eval(frame), jdbcType, mode.contains("i"), mode.contains("o"));
  }

  private static Table table(Procedures.Rows rows, Link link) {
    return Batching.table(link.fields(rows.names()), List.of(), rows.data());
  }
}
