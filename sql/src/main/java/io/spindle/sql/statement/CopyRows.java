package io.spindle.sql.statement;

import io.spindle.engine.error.SpindleException;
import io.spindle.engine.file.ColumnNames;
import io.spindle.engine.plan.Source;
import io.spindle.sql.catalog.TableDefinition;
import io.spindle.sql.file.CopiedFile;
import io.spindle.sql.file.CopiedText;
import io.spindle.sql.file.FileTable;
import io.spindle.sql.function.Casts;
import io.spindle.sql.function.Operand;
import io.spindle.sql.function.Relation;
import io.spindle.sql.syntax.Names;
import io.spindle.sql.syntax.QueryParser;
import io.spindle.sql.syntax.Tokens;
import io.spindle.sql.type.Field;
import io.spindle.sql.type.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/** COPY between a file and a table or query. */
final class CopyRows {
  private static final String TAG = "COPY";

  private CopyRows() {}

  /** Reads what follows COPY. */
  static Statement parse(Tokens tokens) {
    if (tokens.sees("(")) {
      QueryText query = tokens.inBrackets(() -> new QueryText(tokens, QueryParser::query));
      tokens.expect("to");
      Function<Context, CopiedFile> file = file(tokens);
      return Statement.Command.counting(TAG, context -> write(file.apply(context), query, context));
    }
    Name name = Name.read(tokens);
    List<String> columns = tokens.sees("(") ? tokens.listInBrackets(tokens::name) : List.of();
    boolean reads = tokens.takes("from");
    if (!reads) {
      tokens.expect("to");
    }
    Function<Context, CopiedFile> file = file(tokens);
    return Statement.Command.counting(
        TAG,
        context ->
            reads
                ? read(file.apply(context), name, columns, context)
                : write(file.apply(context), selecting(name, columns, context), context));
  }

  /** The rest of the statement is read for each run, since it depends on the session's settings. */
  private static Function<Context, CopiedFile> file(Tokens tokens) {
    int mark = StatementParser.skipRest(tokens);
    return context -> {
      tokens.reset(mark);
      CopiedFile file = CopiedFile.parse(tokens, context.environment());
      tokens.expectEnd();
      return file;
    };
  }

  private static QueryText selecting(Name name, List<String> columns, Context context) {
    String list =
        name
            .blaming(
                () ->
                    Defaults.listed(context.transaction().table(name.text()).definition(), columns))
            .stream()
            .map(field -> Names.quoted(field.name()))
            .collect(Collectors.joining(", "));
    return context.queries().get("select " + list + " from " + name);
  }

  private static long write(CopiedFile file, QueryText query, Context context) {
    Statement.Output output = query.open(context);
    try (Source.Segments rows = output.rows()) {
      return file.write(output.fields(), rows);
    }
  }

  private static long read(CopiedFile file, Name name, List<String> columns, Context context) {
    TableDefinition table = name.tableToChange(context).definition();
    List<Field> given = name.blaming(() -> Defaults.listed(table, columns));
    return switch (file) {
      case CopiedText text ->
          Changes.load(
              name.text(), Defaults.completed(text.read(given), given, table, context), context);
      case CopiedFile.WithColumns other -> {
        try {
          yield readByName(other.open(), given, !columns.isEmpty(), table, context);
        } catch (SpindleException failure) {
          throw failure.at(other.place());
        }
      }
    };
  }

  /** Without a list of columns, every one of the file's must have a place in the table. */
  private static long readByName(
      FileTable file,
      List<Field> wanted,
      boolean isListed,
      TableDefinition table,
      Context context) {
    List<String> names = file.columnNames();
    List<Field> given =
        isListed
            ? wanted
            : names.stream()
                .map(column -> wanted.get(ColumnNames.indexOf(column, table.columnNames())))
                .toList();
    List<Integer> places =
        given.stream().map(field -> ColumnNames.indexOf(field.name(), names)).toList();
    Relation rows = file.scan(column -> places.contains(names.indexOf(column)));
    List<Operand> values = new ArrayList<>();
    for (int i = 0; i < given.size(); i++) {
      Operand value = rows.columns().get(places.get(i));
      SqlType type = given.get(i).type();
      boolean isParsed = value.type().kind().isText() && !type.kind().isText();
      values.add(isParsed ? Casts.explicit(value, type, context.site()) : value);
    }
    Relation whole = Defaults.completed(rows.with(values), given, table, context);
    return Changes.load(
        table.name(),
        context.executor().open(whole.planned(table.columnNames(), context.engine())),
        context);
  }
}
