package io.spindle.engine.planner;

import static java.util.Objects.requireNonNull;

import io.spindle.engine.Engine;
import io.spindle.engine.optimizer.Optimizer;
import io.spindle.engine.plan.Expr;
import io.spindle.engine.plan.Plan;
import io.spindle.engine.plan.Plans;
import io.spindle.engine.plan.Query;
import io.spindle.engine.plan.Source;
import io.spindle.engine.plan.Symbol;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Plans one query, with the subqueries that it shares. */
public final class Planner {
  private final Engine engine;
  private final Bindings bindings;
  private final Estimates estimates = new Estimates();
  private final IdentityHashMap<Subquery, Planned> subqueries = new IdentityHashMap<>();

  /** The subqueries that only one scan reads, and that are planned in its place. */
  private final IdentityHashMap<Source, Query> inlined = new IdentityHashMap<>();

  private boolean holdsTables;

  private Planner(Engine engine) {
    this.engine = engine;
    this.bindings = new Bindings(engine);
  }

  /** A query with the same rows, and outputs that stand in the same order. */
  public static Query plan(Query query, Engine engine) {
    return new Planner(engine).planAll(query);
  }

  Bindings bindings() {
    return bindings;
  }

  Estimates estimates() {
    return estimates;
  }

  /** Whether a scan's table is read in memory, where its rows are records that others refer to. */
  boolean holds(Plan plan) {
    return holdsTables && plan instanceof Plan.Scan scan && scan.source() instanceof LinkedTable;
  }

  /** Whether a table in memory shows that a column of some of its rows is never null. */
  boolean hasNoNulls(Plan rows, Symbol symbol) {
    if (rows instanceof Plan.Filter filter) {
      return hasNoNulls(filter.input(), symbol);
    }
    if (rows instanceof Plan.Join join && join.kind() != Plan.JoinKind.FULL) {
      return hasNoNulls(join.left(), symbol)
          || (join.kind() == Plan.JoinKind.INNER && hasNoNulls(join.right(), symbol));
    }
    return holds(rows)
        && rows instanceof Plan.Scan scan
        && scan.columns().stream()
            .filter(column -> column.symbol().equals(symbol))
            .map(
                column ->
                    ((LinkedTable) scan.source())
                        .table()
                        .columns(List.of(column.index()), engine.workers())
                        .getFirst())
            .anyMatch(values -> !values.statistics().hasNulls());
  }

  /**
   * The rows of a plan that pass some conditions.
   *
   * @param needs the symbols that are read afterwards
   */
  Planned plan(Plan plan, List<Expr> conditions, Set<Symbol> needs) {
    return new JoinGraph(this, plan, conditions, needs).plan();
  }

  /** As {@link #plan}, for a step that is neither a filter nor an inner join. */
  Planned planStep(Plan plan, List<Expr> conditions, Set<Symbol> needs) {
    Set<Symbol> after = new HashSet<>(needs);
    conditions.forEach(condition -> condition.addSymbolsTo(after));
    Set<Symbol> read = plan.symbolsRead(after);
    return switch (plan) {
      case Plan.Scan scan when inlined.containsKey(scan.source()) ->
          inline(scan, conditions, needs);
      case Plan.Scan scan -> scan(scan).filter(conditions);
      case Plan.Join join -> new OuterJoins(this).plan(join, conditions, needs);
      case Plan.Union union -> union(union, conditions, after);
      case Plan.Aggregate group -> new Aggregation(this).plan(group, conditions, read);
      case Plan.Project project -> step(project, conditions, project.input().outputs(), read);
      case Plan.Sort sort when sort.limit() == Plan.Sort.ALL ->
          step(sort, conditions, sort.outputs(), read);
      case Plan.Broadcast step -> {
        Set<Symbol> keys = new HashSet<>(step.input().outputs());
        keys.retainAll(step.keys().stream().map(Plan.Assignment::value).toList());
        yield step(step, conditions, keys, read);
      }
      case Plan.Limit limit -> {
        Planned all = step(limit, List.of(), Set.of(), read);
        yield new Planned(all.plan(), () -> Math.min(all.rows(), limit.count()))
            .filter(bindings.bind(conditions));
      }
      case Plan.OneInput step -> step(step, conditions, Set.of(), read);
    };
  }

  private Query planAll(Query query) {
    Set<Subquery> shared = new LinkedHashSet<>();
    addSubqueries(query.plan(), shared);
    List<Plan.Scan> scans = new ArrayList<>();
    Query main = narrow(query, scans);
    Map<Subquery, Query> narrowed = new LinkedHashMap<>();
    Demands demands = new Demands();
    demands.noteScansIn(main.plan());
    for (Subquery subquery : List.copyOf(shared).reversed()) {
      if (scans.stream().anyMatch(scan -> scan.source().equals(subquery))) {
        Query wanted = narrow(demands.restricted(subquery, subquery.narrowed()), scans);
        demands.noteScansIn(wanted.plan());
        if (demands.countScans(subquery) == 1) {
          inlined.put(subquery, wanted);
        } else {
          narrowed.put(subquery, wanted);
        }
      }
    }
    holdsTables = Residence.isWorthwhile(scans, engine.memory());
    for (Subquery subquery : shared) {
      Query written = narrowed.get(subquery);
      if (written != null) {
        Planned rows = planRows(written);
        subqueries.put(subquery, rows);
        subquery.runAs(withOutputs(rows, written));
      }
    }
    return withOutputs(planRows(main), main);
  }

  /** Each subquery comes after those that it reads. */
  private static void addSubqueries(Plan plan, Set<Subquery> found) {
    for (Plan.Scan scan : plan.scans().toList()) {
      if (scan.source() instanceof Subquery subquery && !found.contains(subquery)) {
        addSubqueries(subquery.written().plan(), found);
        found.add(subquery);
      }
    }
  }

  private static Query narrow(Query query, List<Plan.Scan> scans) {
    Query narrowed = Optimizer.narrow(query);
    for (Plan.Scan scan : narrowed.plan().scans().toList()) {
      scans.add(scan);
      if (scan.source() instanceof Subquery subquery) {
        scan.columns().forEach(column -> subquery.want(column.index()));
      }
    }
    return narrowed;
  }

  private Planned planRows(Query query) {
    return plan(query.plan(), List.of(), new HashSet<>(query.outputs()));
  }

  private Query withOutputs(Planned rows, Query query) {
    Query bound =
        Plans.select(rows.plan(), bindings.bind(query.outputs()), Symbol.names(query.outputs()));
    return new Query(bound.plan(), bound.outputs(), true);
  }

  private Planned inline(Plan.Scan scan, List<Expr> conditions, Set<Symbol> needs) {
    List<Symbol> outputs = ((Subquery) scan.source()).written().outputs();
    Plan.Project renaming =
        new Plan.Project(
            requireNonNull(inlined.get(scan.source())).plan(),
            scan.columns().stream()
                .map(column -> new Plan.Assignment(column.symbol(), outputs.get(column.index())))
                .toList());
    return branch(renaming, Conjuncts.below(renaming, conditions), needs);
  }

  /** A projection, with conditions that are written for its input. */
  private Planned branch(Plan.Project project, List<Expr> conditions, Set<Symbol> needs) {
    Planned input = plan(project.input(), conditions, project.symbolsRead(needs));
    Plan.Project bound =
        (Plan.Project) project.mapInputs(_ -> input.plan()).mapExpressions(bindings::bind);
    for (Plan.Assignment column : bound.assignments()) {
      estimates.limit(
          column.symbol(), () -> estimates.distinct(List.of(column.value()), input.rows()));
    }
    return input.as(bound);
  }

  private Planned scan(Plan.Scan scan) {
    if (scan.source() instanceof LinkedTable(KeyedTable table, List<ForeignKey> _)) {
      scan.columns().forEach(column -> estimates.limit(column.symbol(), table::rows));
      return new Planned(
          new Plan.Scan(table.source(), scan.columns(), scan.position(), scan.filters()),
          () -> (double) table.rows());
    }
    if (scan.source() instanceof Subquery subquery) {
      Planned rows = requireNonNull(subqueries.get(subquery));
      for (Plan.ScanColumn column : scan.columns()) {
        Expr value = bindings.bind(subquery.written().outputs().get(column.index()));
        estimates.limit(column.symbol(), () -> estimates.distinct(List.of(value), rows.rows()));
      }
      return rows.as(scan);
    }
    return new Planned(scan, () -> scan.source().guessRows());
  }

  /** A step below which the conditions on some symbols can go. */
  private Planned step(
      Plan.OneInput step, List<Expr> conditions, Set<Symbol> below, Set<Symbol> read) {
    List<Expr> above = new ArrayList<>(conditions);
    Planned input = plan(step.input(), Conjuncts.take(above, below), read);
    Plan planned = step.mapInputs(_ -> input.plan()).mapExpressions(bindings::bind);
    return input.as(planned).filter(bindings.bind(above));
  }

  private Planned union(Plan.Union union, List<Expr> conditions, Set<Symbol> needs) {
    List<Planned> branches = new ArrayList<>();
    for (Plan branch : union.inputs()) {
      List<Expr> own =
          branch instanceof Plan.Project project
              ? Conjuncts.below(project, conditions)
              : conditions;
      // One branch must remain, even if no row of it passes.
      boolean isNeeded = branches.isEmpty() && branch.equals(union.branches().getLast());
      if (isNeeded || own.stream().noneMatch(Conjuncts::isFalse)) {
        branches.add(
            branch instanceof Plan.Project project
                ? branch(project, own, needs)
                : plan(branch, own, needs));
      }
    }
    if (branches.size() == 1) {
      return branches.getFirst();
    }
    return new Planned(
        new Plan.Union(branches.stream().map(Planned::plan).toList(), union.symbols()),
        () -> branches.stream().mapToDouble(Planned::rows).sum());
  }
}
