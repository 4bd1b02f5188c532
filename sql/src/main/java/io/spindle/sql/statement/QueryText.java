package io.spindle.sql.statement;

import io.spindle.engine.error.ErrorCode;
import io.spindle.engine.error.SpindleException;
import io.spindle.engine.execution.Executor;
import io.spindle.engine.plan.Query;
import io.spindle.sql.function.Casts;
import io.spindle.sql.function.Environment;
import io.spindle.sql.function.Relation;
import io.spindle.sql.query.Catalog;
import io.spindle.sql.query.Template;
import io.spindle.sql.query.Validations;
import io.spindle.sql.syntax.QueryParser;
import io.spindle.sql.syntax.Tokens;
import io.spindle.sql.type.Field;
import java.util.List;
import java.util.function.Function;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/**
 * A query within a statement. It is validated when first run, and again when its names change
 * meaning.
 */
public final class QueryText implements Statement.Reading {
  /** A query that is ready for one run on an executor. */
  record Bound(List<Field> fields, Query query) {}

  private final Tokens tokens;
  private final int start;
  private final Function<QueryParser, SqlNode> grammar;
  private @Nullable Template template;

  /** Takes what the grammar reads at the tokens' place. It is read again for each validation. */
  QueryText(Tokens tokens, Function<QueryParser, SqlNode> grammar) {
    this.tokens = tokens;
    this.start = tokens.mark();
    this.grammar = grammar;
    SqlNode _ = grammar.apply(new QueryParser(tokens, _ -> null));
  }

  public static QueryText of(String text) {
    return new QueryText(new Tokens(text), QueryParser::query);
  }

  @Override
  public List<Field> describe(Context context) {
    return describe(context.transaction(), context);
  }

  List<Field> describe(Catalog catalog, Context context) {
    Template current = template(catalog, context.environment(), context.validations());
    return output(current, catalog, context, context.executor()).fields(current.names());
  }

  @Override
  public Statement.Output open(Context context) {
    Executor executor = context.executor();
    Bound bound = plan(context, executor);
    return new Statement.Output(bound.fields(), executor.open(bound.query()));
  }

  Bound plan(Context context, Executor executor) {
    return plan(context.transaction(), context, executor);
  }

  Bound plan(Catalog catalog, Context context, Executor executor) {
    Template current = template(catalog, context.environment(), context.validations());
    Relation rows = output(current, catalog, context, executor);
    return new Bound(rows.fields(current.names()), rows.planned(current.names(), context.engine()));
  }

  /** The rows, with literals still free to take a column's type. */
  Relation bind(Catalog catalog, Environment environment, Executor executor) {
    return template(catalog, environment, new Validations()).bind(catalog, environment, executor);
  }

  private static Relation output(
      Template template, Catalog catalog, Context context, Executor executor) {
    Relation rows = template.bind(catalog, context.environment(), executor);
    return rows.with(
        rows.columns().stream().map(column -> Casts.output(column, context.site())).toList());
  }

  private Template template(Catalog catalog, Environment environment, Validations validations) {
    if (template == null || !template.isCurrent(catalog, environment)) {
      tokens.reset(start);
      QueryParser parser = new QueryParser(tokens, catalog::view);
      SqlNode query = grammar.apply(parser);
      try {
        template =
            Template.of(
                parser.trees(), query, tokens.peek().text(), catalog, environment, validations);
      } catch (SpindleException failure) {
        throw failure;
      } catch (RuntimeException | AssertionError failure) {
        throw new SpindleException(
            ErrorCode.UNSUPPORTED, "a query of this form is not supported: " + failure, failure);
      }
    }
    return template;
  }
}
