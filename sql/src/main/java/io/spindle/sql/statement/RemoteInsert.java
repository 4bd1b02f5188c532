package io.spindle.sql.statement;

import io.spindle.engine.database.Database;
import io.spindle.engine.database.RemoteColumn;
import io.spindle.engine.database.WriteBack;
import io.spindle.engine.error.Origin;
import io.spindle.engine.error.SpindleException;
import io.spindle.engine.execution.Executor;
import io.spindle.engine.file.TableRows;
import io.spindle.engine.plan.Source;
import io.spindle.sql.function.Casts;
import io.spindle.sql.function.Operand;
import io.spindle.sql.function.Relation;
import io.spindle.sql.function.Site;
import io.spindle.sql.syntax.QueryParser;
import io.spindle.sql.syntax.Tokens;
import io.spindle.sql.type.SqlState;
import io.spindle.sql.type.SqlType;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * INSERT into a table of another database, which is a transaction of its own there.
 *
 * @param updated the columns that ON CONFLICT sets
 */
record RemoteInsert(
    WriteBack target, List<String> columns, QueryText query, Set<String> updated, Origin origin)
    implements Statement.Command {

  /** Whether what follows INSERT names a source. */
  static boolean comesNext(Tokens tokens) {
    return tokens.sees("overwrite") || (tokens.sees("into") && tokens.seesSource(1));
  }

  static RemoteInsert parse(Tokens tokens, WithClause with) {
    boolean replaces = tokens.next().is("overwrite");
    Origin origin = tokens.peek().origin();
    if (!tokens.seesSource(0)) {
      throw tokens.unexpected("a table of another database, such as warehouse.report");
    }
    List<String> name = tokens.dottedName();
    List<String> columns =
        tokens.sees("(") && !new QueryParser(tokens, _ -> null).seesQuery()
            ? tokens.listInBrackets(tokens::name)
            : List.of();
    QueryText query = with.query(QueryParser::query);
    WriteBack.Mode mode = replaces ? WriteBack.Mode.REPLACE : WriteBack.Mode.INSERT;
    List<String> key = List.of();
    List<String> updated = List.of();
    if (!replaces && tokens.takes("on", "conflict")) {
      mode = WriteBack.Mode.UPSERT;
      key = tokens.sees("(") ? tokens.listInBrackets(tokens::name) : List.of();
      if (!tokens.takes("do", "update")) {
        throw tokens.unsupported("ON CONFLICT without DO UPDATE, in another database,");
      }
      updated = tokens.takes("set") ? tokens.list(() -> replaced(tokens)) : List.of();
    }
    return new RemoteInsert(
        new WriteBack(name.getFirst(), name.subList(1, name.size()), mode, key),
        columns,
        query,
        Set.copyOf(updated),
        origin);
  }

  @Override
  public String tag() {
    return "INSERT";
  }

  @Override
  public boolean commitsElsewhere() {
    return true;
  }

  @Override
  public long run(Context context) {
    return runAll(List.of(context))[0];
  }

  @Override
  public long[] runAll(List<Context> contexts) {
    try {
      return target.inTransaction(
          contexts.getFirst().engine(),
          database -> {
            List<RemoteColumn> all = database.columns(target.table());
            return contexts.stream().mapToLong(context -> write(database, all, context)).toArray();
          });
    } catch (SpindleException failure) {
      throw failure.at(origin);
    }
  }

  private static String replaced(Tokens tokens) {
    String column = tokens.name();
    tokens.expect("=");
    if (!tokens.takes("excluded", ".") || !tokens.name().equals(column)) {
      throw tokens.unsupported(
          "setting a column of another database to anything but its excluded value");
    }
    return column;
  }

  private long write(Database database, List<RemoteColumn> all, Context context) {
    Executor executor = context.executor();
    Relation selected = query.bind(context.transaction(), context.environment(), executor);
    List<RemoteColumn> given = given(all, selected.columns().size());
    List<String> names = given.stream().map(RemoteColumn::name).toList();
    if (!updated.isEmpty()) {
      requireAllUpdated(
          names, target.key().isEmpty() ? database.primaryKey(target.table()) : target.key());
    }
    Relation rows =
        selected.with(
            IntStream.range(0, given.size())
                .mapToObj(i -> converted(selected.columns().get(i), given.get(i), context.site()))
                .toList());
    try (Source.Segments segments = executor.open(rows.planned(names, context.engine()))) {
      return target.write(database, TableRows.untyped(names, segments), context.engine());
    }
  }

  private List<RemoteColumn> given(List<RemoteColumn> all, int width) {
    String table = String.join(".", target.table());
    List<RemoteColumn> listed =
        columns.isEmpty()
            ? all
            : columns.stream().map(name -> all.get(RemoteColumn.find(name, all, table))).toList();
    Insert.requireWidth(width, listed.size(), columns.size(), origin);
    return listed.subList(0, width);
  }

  private void requireAllUpdated(List<String> names, List<String> key) {
    Set<String> left = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    left.addAll(names);
    boolean areGiven = left.containsAll(updated);
    Stream.concat(key.stream(), updated.stream()).forEach(left::remove);
    if (!areGiven || !left.isEmpty()) {
      throw SqlState.NOT_SUPPORTED.error(
          "in another database, DO UPDATE sets just the inserted columns; SET may be left out");
    }
  }

  /** Casts only what depends on the session's zone, since other casts may round a value. */
  private static Operand converted(Operand value, RemoteColumn column, Site site) {
    return switch (column.kind()) {
      case INSTANT -> Casts.explicit(value, SqlType.TIMESTAMPTZ, site);
      case TIMESTAMP -> Casts.explicit(value, SqlType.TIMESTAMP, site);

      default -> Casts.output(value, site);
    };
  }
}
