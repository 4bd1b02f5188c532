package io.spindle.engine.execution;

import io.spindle.engine.pipeline.Context;
import io.spindle.engine.pipeline.Pipeline;
import io.spindle.engine.plan.Expr;
import io.spindle.engine.plan.Plan;
import io.spindle.engine.plan.Symbol;
import io.spindle.engine.term.Condition;
import io.spindle.engine.term.Formulas;
import io.spindle.engine.term.Term;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Runs a join step. One side is indexed and the other probes it. Where each probe finds one row at
 * most, the probing pipeline simply goes on, reading the other side's columns by position.
 */
final class Joining {
  /**
   * What a join may do.
   *
   * @param skipsErrors whether pairs that cannot pass may go untested, though a test might fail
   */
  record Limits(long mostPairs, boolean skipsErrors) {}

  private Joining() {}

  /** Throws {@link TooManyPairs} if the join multiplies its rows to more than the limits allow. */
  static Pipeline run(
      Plan.Join join, Pipeline left, Pipeline right, Set<Symbol> needs, Limits limits) {
    boolean indexLeft =
        join.kind() == Plan.JoinKind.INNER && left.sourceRows() < right.sourceRows();
    return indexLeft
        ? run(join, right, join.rightKey(), left, join.leftKey(), needs, limits)
        : run(join, left, join.leftKey(), right, join.rightKey(), needs, limits);
  }

  private static Pipeline run(
      Plan.Join join,
      Pipeline stream,
      List<Expr> probeKey,
      Pipeline indexed,
      List<Expr> indexKey,
      Set<Symbol> needs,
      Limits limits) {
    Plan.JoinKind kind = join.kind();
    boolean isConditional = !join.condition().equals(Expr.Constant.TRUE);
    Set<Symbol> read = new LinkedHashSet<>(needs);
    join.condition().addSymbolsTo(read);
    Pipeline probing = stream;
    // A key of several parts is hashed, which costs far more for each row than a bitmap does.
    if (join.hasKey()
        && kind != Plan.JoinKind.FULL
        && stream.expectedRows() * (probeKey.size() > 1 ? 1 : Matching.MUCH_LARGER)
            < indexed.expectedRows()) {
      Set<Symbol> kept = new LinkedHashSet<>(read);
      probeKey.forEach(part -> part.addSymbolsTo(kept));
      Materialized few = Materialized.of(stream, kept, stream.binder().bindAll(probeKey));
      if (KeyFilters.restrict(indexed, indexed.binder().bindAll(indexKey), few.keys())) {
        stream.context().note(() -> "the larger side is filtered by the smaller side's keys");
      }
      probing = few.asPipeline(stream.context());
    }
    List<Term> key = probing.binder().bindAll(probeKey);
    Materialized rows = Materialized.of(indexed, read, indexed.binder().bindAll(indexKey));
    if (rows.rows() == 1
        && !join.hasKey()
        && (kind == Plan.JoinKind.INNER || (!isConditional && kind == Plan.JoinKind.LEFT))) {
      rows.defineAsConstantsIn(probing);
      probing.filter(join.condition().conjuncts());
      return probing;
    }
    Formulas formulas = probing.binder().formulas();
    Term isAmong =
        kind.onlyFilters() && !isConditional && key.size() == 1
            ? KeyFilters.isAmong(key.getFirst(), rows.keys().getFirst(), probing)
            : null;
    if (isAmong != null) {
      probing.context().note(() -> "join method: bitmap");
      probing.keep(kind == Plan.JoinKind.ANTI ? formulas.logic().not(isAmong) : isAmong);
      return probing;
    }
    boolean dropsUnmatched =
        (kind == Plan.JoinKind.INNER || kind == Plan.JoinKind.SEMI) && join.hasKey();
    Matching matching = Matching.of(probing, probeKey, rows, read, dropsUnmatched);
    probing = matching.probing();
    Term match = matching.match();
    if (kind == Plan.JoinKind.INNER
        || kind == Plan.JoinKind.SEMI
        || (kind == Plan.JoinKind.ANTI && !isConditional)) {
      Term found = formulas.logic().isPresent(match);
      probing.keep(kind == Plan.JoinKind.ANTI ? formulas.logic().not(found) : found);
    }
    if (kind.onlyFilters() && !isConditional) {
      return probing;
    }
    boolean findsOne = kind == Plan.JoinKind.FIRST || matching.isUnique();
    if (findsOne && (isConditional ? kind == Plan.JoinKind.INNER : kind != Plan.JoinKind.FULL)) {
      if (match.canFail()) {
        probing.add(Condition.evaluating(match));
      }
      rows.defineIn(probing, match);
      probing.filter(join.condition().conjuncts());
      return probing;
    }
    Context context = probing.context();
    Materialized probed = Materialized.of(probing, read, List.of(match));
    Matches.Ranges ranges =
        new Matches(matching.firsts().get(), context.workers())
            .of(
                probed.keys().getFirst(),
                () ->
                    limits.skipsErrors()
                        ? Bound.among(
                            join.condition().conjuncts(),
                            probed.asPipeline(context),
                            rows.asPipeline(context))
                        : List.of());
    return new Pairing(join, probed, rows, ranges, context).run(limits.mostPairs());
  }
}
