package io.spindle.spl.library.sql;

import io.spindle.engine.database.Command;
import io.spindle.engine.database.Database;
import io.spindle.engine.database.RemoteRows;
import io.spindle.engine.error.ErrorCode;
import io.spindle.engine.error.Origin;
import io.spindle.engine.error.SpindleException;
import io.spindle.engine.table.FieldColumns;
import io.spindle.engine.table.Sequence;
import io.spindle.engine.table.Table;
import io.spindle.engine.value.ValueText;
import io.spindle.spl.library.binary.Clauses;
import io.spindle.spl.runtime.Argument;
import io.spindle.spl.runtime.Batches;
import io.spindle.spl.runtime.Batching;
import io.spindle.spl.runtime.Call;
import io.spindle.spl.runtime.Cursor;
import io.spindle.spl.runtime.Declaration;
import io.spindle.spl.runtime.Effect;
import io.spindle.spl.runtime.Frame;
import io.spindle.spl.runtime.Kind;
import io.spindle.spl.runtime.SplFunction;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The queries of connections, and those of {@code $select} cells. */
public final class Queries {
  static final SplFunction QUERY =
      SplFunction.member(Link.KIND, "query")
          .doc(
              "Runs a query, and returns its rows as a table. With A, it runs once for each member,"
                  + " and the rows are joined.")
          .with(Queries::statement)
          .with(Members::form)
          .option('1', "return the first row, as a value or a sequence, or null if there is none")
          .option('i', "return a single column as a sequence")
          .example(
              "connect().query@i(\"select CITY from cities.csv where CITY in (?)\",[\"Kobe\",\"Oslo\"])",
              "[\"Kobe\",\"Oslo\"]")
          .runs(call -> (link, frame) -> query(link, call, frame));

  static final SplFunction CURSOR =
      SplFunction.member(Link.KIND, "cursor")
          .doc("Runs a query, and returns a cursor over its rows.")
          .with(Queries::statement)
          .example("connect().cursor(\"select CITY from cities.csv\").skip()", "3")
          .runs(call -> (link, frame) -> link.attempt(() -> cursor(link, call, frame)));

  private Queries() {}

  /** All the rows of a query over files. */
  public static Table table(String sql, List<@Nullable Object> values, Frame frame) {
    return Started.overFiles(sql, values, frame).all(frame);
  }

  /** The value of a cell such as {@code $(db)select …}: its rows, or how many it has changed. */
  public static @Nullable Object inCell(
      @Nullable Object connection,
      String sql,
      List<@Nullable Object> values,
      Origin origin,
      Frame frame) {
    if (!(connection instanceof Link link)) {
      throw new SpindleException(
          ErrorCode.TYPE_MISMATCH,
          "$(…) takes a connection, not " + ValueText.describe(connection));
    }
    Command command = Command.withLists(sql, values);
    if (link.isOverFiles()) {
      return table(sql, values, frame);
    }
    if (command.isPlainQuery()) {
      return link.attempt(() -> Started.of(link, database -> database.read(command)).all(frame));
    }
    frame.planner().settleBeforeFileChange(origin);
    frame.session().awaitEarlierTasks();
    Database database = link.database();
    return link.attempt(() -> link.waitFor(() -> database.execute(command, true)));
  }

  private static Declaration<Link> statement(Declaration<Link> function) {
    return function
        .form("sql,v?,…;[F:n?]")
        .parameter("sql", Kind.ANY, "the query")
        .parameter("v", Kind.ANY, "the value of the next ?; a sequence fills in (?)")
        .parameter(
            "F", Kind.NAME, "a column of numbers or dates, whose ranges are read in parallel")
        .parameter("n", Kind.INTEGER, "the number of ranges; by default that of the threads")
        .option('d', "decimals become floats")
        .option('x', "close the connection at the end")
        .option('k', "do not commit a query that changes rows")
        .effect(Effect.OUTSIDE);
  }

  private static @Nullable Object query(Link link, Call call, Frame frame) {
    Object first = call.argument("sql").eval(frame);
    try {
      return link.attempt(
          () -> {
            if (!(first instanceof String sql)) {
              return shaped(forEach(first, link, call, frame), call);
            }
            Started started = start(link, sql, Members.values(call, frame), false, call, frame);
            return shaped(call.has('1') ? started.first(frame) : started.all(frame), call);
          });
    } finally {
      if (call.has('x')) {
        link.close();
      }
    }
  }

  private static @Nullable Object shaped(Sequence rows, Call call) {
    if (!(rows instanceof Table table)) {
      return call.has('1') ? null : rows;
    }
    int width = table.fields().size();
    if (!call.has('1')) {
      return call.has('i') && width == 1 ? Sequence.ofColumn(FieldColumns.of(table, 0)) : table;
    }
    if (table.isEmpty()) {
      return null;
    }
    Sequence first = new Sequence();
    IntStream.range(0, width).forEach(i -> first.add(table.get(0).get(i)));
    return width == 1 ? first.get(0) : first;
  }

  private static Sequence forEach(@Nullable Object members, Link link, Call call, Frame frame) {
    List<Sequence> results = new ArrayList<>();
    String sql = Members.sql(members, call, frame);
    Members.withValues(
        members,
        call,
        frame,
        each ->
            each.forEach(
                (List<@Nullable Object> values) ->
                    results.add(start(link, sql, values, true, call, frame).all(frame))));
    return Batching.concat(results, frame.session().engine().workers());
  }

  private static Cursor cursor(Link link, Call call, Frame frame) {
    String sql = call.argument("sql").eval(frame, Kind.STRING);
    Batches batches =
        start(link, sql, Members.values(call, frame), false, call, frame).batches(frame);
    if (!call.has('x')) {
      return Cursor.of(batches, frame);
    }
    link.retire();
    return Cursor.of(
        Batches.of(
            batches,
            () -> {
              batches.close();
              link.close();
            }),
        frame);
  }

  private static Started start(
      Link link,
      String sql,
      List<@Nullable Object> values,
      boolean isOneOfMany,
      Call call,
      Frame frame) {
    Started started =
        link.isOverFiles()
            ? Started.overFiles(sql, values, frame).namedBy(link)
            : Started.of(link, reading(Command.withLists(sql, values), isOneOfMany, call, frame));
    return call.has('d') ? started.withFloats() : started;
  }

  private static Function<Database, RemoteRows> reading(
      Command query, boolean isOneOfMany, Call call, Frame frame) {
    if (query.changesRows()) {
      frame.planner().settleBeforeFileChange(call.origin());
      frame.session().awaitEarlierTasks();
      return database -> database.readChanged(query, !call.has('k'));
    }
    if (isOneOfMany || call.has('1')) {
      return database -> database.readFew(query, call.has('1') ? 1 : 0);
    }
    Argument column = call.optional("F");
    if (column == null) {
      return database -> database.read(query);
    }
    Argument given = call.optional("n");
    long parts =
        given == null ? frame.session().engine().settings().threads() : given.integer(frame);
    return database -> database.readInParts(query, Clauses.nameOf(column), parts);
  }
}
