package io.spindle.sql.statement;

import io.spindle.engine.Engine;
import io.spindle.engine.execution.Executor;
import io.spindle.sql.function.Environment;
import io.spindle.sql.function.Site;
import io.spindle.sql.query.Validations;

/**
 * What one run of a statement works with.
 *
 * @param queries the session's queries that are not statements of their own, such as checks
 */
public record Context(
    Transaction transaction,
    Environment environment,
    TextCache<QueryText> queries,
    Validations validations) {
  Engine engine() {
    return environment.engine();
  }

  Executor executor() {
    return new Executor(engine());
  }

  Site site() {
    return new Site(null, environment);
  }
}
