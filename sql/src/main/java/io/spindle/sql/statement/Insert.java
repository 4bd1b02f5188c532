package io.spindle.sql.statement;

import io.spindle.engine.column.Column;
import io.spindle.engine.database.Target;
import io.spindle.engine.error.Origin;
import io.spindle.engine.execution.Executor;
import io.spindle.engine.plan.MemorySource;
import io.spindle.engine.plan.Semantics;
import io.spindle.engine.plan.Source;
import io.spindle.sql.catalog.TableDefinition;
import io.spindle.sql.function.Casts;
import io.spindle.sql.function.Operand;
import io.spindle.sql.function.Relation;
import io.spindle.sql.query.Template;
import io.spindle.sql.syntax.QueryParser;
import io.spindle.sql.syntax.Token;
import io.spindle.sql.syntax.Tokens;
import io.spindle.sql.syntax.Trees;
import io.spindle.sql.type.Field;
import io.spindle.sql.type.SqlState;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/**
 * INSERT.
 *
 * @param rows none if they come from the query
 */
record Insert(
    Target target,
    List<String> columns,
    List<List<Cell>> rows,
    @Nullable QueryText query,
    @Nullable OnConflict onConflict)
    implements RowCommand {
  /** A value in a list of rows. Only one with a subquery needs validation. */
  private sealed interface Cell {}

  private record Default() implements Cell {}

  private record Constant(SqlNode expression) implements Cell {}

  private record Computed(QueryText query) implements Cell {}

  /** Reads what follows INSERT. */
  static Insert parse(Tokens tokens, WithClause with) {
    tokens.expect("into");
    Target target = Target.read(tokens, true);
    QueryParser parser = new QueryParser(tokens, _ -> null);
    List<String> columns =
        tokens.sees("(") && !parser.seesQuery() ? tokens.listInBrackets(tokens::name) : List.of();
    List<List<Cell>> rows =
        columns.isEmpty() && tokens.takes("default", "values")
            ? List.of(List.of())
            : listed(tokens, with, parser);
    QueryText query = rows.isEmpty() ? with.query(QueryParser::query) : null;
    return new Insert(
        target,
        columns,
        rows,
        query,
        tokens.takes("on", "conflict") ? OnConflict.parse(tokens, with, target) : null);
  }

  @Override
  public String tag() {
    return "INSERT";
  }

  @Override
  public long run(Context context, Consumer<Source> affected) {
    return query == null
        ? fromList(List.of(context), affected)
        : fromQuery(query, context, affected);
  }

  /** A batch is one append, unless its rows could see those before them. */
  @Override
  public long[] runAll(List<Context> contexts) {
    if (query != null
        || onConflict != null
        || rows.stream().flatMap(List::stream).anyMatch(Computed.class::isInstance)) {
      return RowCommand.super.runAll(contexts);
    }
    long[] counts = new long[contexts.size()];
    Arrays.fill(counts, fromList(contexts, _ -> {}) / contexts.size());
    return counts;
  }

  /** Takes nothing unless a plain list of rows comes next. */
  private static List<List<Cell>> listed(Tokens tokens, WithClause with, QueryParser parser) {
    int mark = tokens.mark();
    Token at = tokens.peek();
    if (tokens.takes("values")) {
      List<List<Cell>> rows =
          tokens.list(() -> tokens.listInBrackets(() -> cell(tokens, with, parser)));
      if (rows.stream().anyMatch(row -> row.size() != rows.getFirst().size())) {
        throw SqlState.SYNTAX.error("VALUES lists must all be the same length").at(at.origin());
      }
      if (Stream.of("union", "intersect", "except", "order", "limit", "offset", "fetch")
          .noneMatch(tokens::sees)) {
        return rows;
      }
    }
    tokens.reset(mark);
    return List.of();
  }

  private static Cell cell(Tokens tokens, WithClause with, QueryParser parser) {
    if (tokens.takes("default")) {
      return new Default();
    }
    int mark = tokens.mark();
    SqlNode expression = parser.expression();
    if (Trees.isConstant(expression)) {
      return new Constant(expression);
    }
    tokens.reset(mark);
    Token at = tokens.peek();
    return new Computed(with.query(own -> own.values(List.of(List.of(own.expression())), at)));
  }

  private static Operand value(Cell cell, Field field, Operand fallback, Context context) {
    return switch (cell) {
      case Default _ -> fallback;
      case Constant(SqlNode expression) ->
          Casts.assign(Template.constant(expression, context.environment()), field, context.site());
      case Computed(QueryText query) -> {
        Executor executor = context.executor();
        Relation row = query.bind(context.transaction(), context.environment(), executor);
        Relation stored =
            row.with(List.of(Casts.assign(row.columns().getFirst(), field, context.site())));
        Source.Data data = executor.run(stored.planned(List.of(field.name()), context.engine()));
        yield Operand.constant(data.columns().getFirst().get(0), field.type());
      }
    };
  }

  private long fromList(List<Context> contexts, Consumer<Source> affected) {
    Context first = contexts.getFirst();
    TableDefinition table = target.table().tableToChange(first).definition();
    List<Field> given = given(table, rows.getFirst().size());
    int count = Column.checkSize((long) contexts.size() * rows.size());
    List<Column> values = new ArrayList<>();
    for (Field field : table.fields()) {
      int place = given.indexOf(field);
      Operand fallback = Defaults.of(table, field, first);
      @Nullable Object[] cells = new @Nullable Object[count];
      int filled = 0;
      for (Context context : contexts) {
        for (List<Cell> row : rows) {
          cells[filled++] =
              Semantics.evaluate(
                  (place < 0 ? fallback : value(row.get(place), field, fallback, context)).expr());
        }
      }
      values.add(Column.ofValues(cells, count));
    }
    return insert(
        new MemorySource(table.name(), table.columnNames(), values, count), count, first, affected);
  }

  private long fromQuery(QueryText source, Context context, Consumer<Source> affected) {
    TableDefinition table = target.table().tableToChange(context).definition();
    Executor executor = context.executor();
    Relation selected = source.bind(context.transaction(), context.environment(), executor);
    Relation whole =
        Defaults.completed(selected, given(table, selected.columns().size()), table, context);
    return StagedRows.with(
        executor.open(whole.planned(table.columnNames(), context.engine())),
        table,
        context.engine(),
        (staged, count) -> insert(staged, count, context, affected));
  }

  private long insert(Source whole, long count, Context context, Consumer<Source> affected) {
    if (onConflict != null) {
      return Changes.make(context, changes -> onConflict.apply(whole, changes, context, affected));
    }
    long inserted =
        Changes.make(context, changes -> changes.insert(target.table().text(), whole, count));
    affected.accept(whole);
    return inserted;
  }

  /** The columns that so many values go to. */
  private List<Field> given(TableDefinition table, int width) {
    Name name = target.table();
    List<Field> listed = name.blaming(() -> Defaults.listed(table, columns));
    requireWidth(width, listed.size(), columns.size(), name.origin());
    return listed.subList(0, width);
  }

  static void requireWidth(int width, int most, int least, @Nullable Origin origin) {
    if (width > most || width < least) {
      String excess =
          width > most ? "expressions than target columns" : "target columns than expressions";
      throw SqlState.SYNTAX.error("INSERT has more " + excess).at(origin);
    }
  }
}
