package io.spindle.engine.planner;

import io.spindle.engine.plan.Expr;
import io.spindle.engine.plan.Exprs;
import io.spindle.engine.plan.Plan;
import io.spindle.engine.plan.Query;
import io.spindle.engine.plan.Symbol;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** What the scans of shared subqueries ask of their rows, so that no others need be computed. */
final class Demands {
  /** For each scan of a subquery, its conditions on single columns, in the subquery's symbols. */
  private final IdentityHashMap<Subquery, List<List<Expr>>> scans = new IdentityHashMap<>();

  void noteScansIn(Plan plan) {
    note(plan, List.of());
  }

  int countScans(Subquery subquery) {
    return scans.getOrDefault(subquery, List.of()).size();
  }

  /** The query for the rows that some scan wants, all of which must have been noted. */
  Query restricted(Subquery subquery, Query query) {
    List<List<Expr>> all = scans.getOrDefault(subquery, List.of());
    Expr.Or any =
        new Expr.Or(
            all.stream()
                .filter(tests -> tests.stream().noneMatch(Conjuncts::isFalse))
                .map(Exprs::and)
                .toList());
    List<Expr> conditions =
        subquery.written().outputs().stream()
            .flatMap(column -> Conjuncts.weakened(any, Set.of(column)).stream())
            .toList();
    return conditions.isEmpty()
        ? query
        : new Query(new Plan.Filter(query.plan(), Exprs.and(conditions)), query.outputs());
  }

  /** Rows that fail one of the conditions make no difference to the result. */
  private void note(Plan plan, List<Expr> conditions) {
    switch (plan) {
      case Plan.Scan scan when scan.source() instanceof Subquery subquery -> {
        Map<Symbol, Expr> inner = new HashMap<>();
        scan.columns()
            .forEach(
                column ->
                    inner.put(column.symbol(), subquery.written().outputs().get(column.index())));
        scans
            .computeIfAbsent(subquery, _ -> new ArrayList<>())
            .add(
                conditions.stream()
                    .filter(
                        test ->
                            Conjuncts.isFalse(test) || Conjuncts.readsOnly(test, inner.keySet()))
                    .map(test -> Exprs.substitute(test, inner))
                    .toList());
      }
      case Plan.Filter(Plan input, Expr predicate) -> note(input, with(conditions, predicate));
      case Plan.Project project ->
          note(project.input(), Conjuncts.below(plainPart(project), conditions));
      case Plan.Union union -> union.branches().forEach(branch -> note(branch, conditions));
      case Plan.Join join when join.kind() == Plan.JoinKind.INNER ->
          join.inputs().forEach(side -> note(side, with(conditions, join.condition())));
      case Plan.Join join when join.kind() != Plan.JoinKind.FULL -> {
        note(join.left(), conditions);
        note(join.right(), Conjuncts.of(join.condition()));
      }
      default -> plan.inputs().forEach(this::noteScansIn);
    }
  }

  /** Only names and constants are followed, since nested formulas would multiply in size. */
  private static Plan.Project plainPart(Plan.Project project) {
    return new Plan.Project(
        project.input(),
        project.assignments().stream().filter(each -> each.value().operands().isEmpty()).toList());
  }

  private static List<Expr> with(List<Expr> conditions, Expr more) {
    return Stream.concat(Conjuncts.of(more).stream(), conditions.stream()).toList();
  }
}
