package io.spindle.sql.query;

import io.spindle.engine.execution.Executor;
import io.spindle.engine.plan.Expr;
import io.spindle.engine.plan.Plan;
import io.spindle.engine.plan.Plans;
import io.spindle.engine.plan.Symbol;
import io.spindle.engine.planner.Subquery;
import io.spindle.sql.function.Environment;
import io.spindle.sql.function.Operand;
import io.spindle.sql.function.Relation;
import io.spindle.sql.function.Site;
import io.spindle.sql.type.SqlState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.calcite.plan.RelDigest;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.RepeatUnion;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.logical.LogicalSort;
import org.apache.calcite.rel.logical.LogicalValues;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.jspecify.annotations.Nullable;

/**
 * Lowers Calcite's algebra to a plan. A costly part that comes twice is computed once.
 *
 * <p>A subquery that reads outer values is lowered for all of them at once: each relation in it
 * ends with columns for its arguments, and groups, windows and limits keep the rows for different
 * ones apart.
 */
final class Lowering {
  /** A larger expression is computed where it is written, so that its uses do not multiply it. */
  private static final int MOST_NODES_REPEATED = 200;

  private final Leaves leaves;
  private final Wording wording;
  private final Environment environment;
  private final Executor executor;
  private final Map<String, Supplier<Relation>> workingTables;
  private final Repeats repeats = new Repeats();
  private final Map<RelDigest, Supplier<Relation>> shared = new HashMap<>();
  private final @Nullable Domain domain;

  Lowering(
      RelNode root,
      Leaves leaves,
      Wording wording,
      Environment environment,
      Executor executor,
      Map<String, Supplier<Relation>> workingTables) {
    this.leaves = leaves;
    this.wording = wording;
    this.environment = environment;
    this.executor = executor;
    this.workingTables = workingTables;
    this.domain = null;
    repeats.count(root);
  }

  private Lowering(Domain domain) {
    this.leaves = domain.plain().leaves;
    this.wording = domain.plain().wording;
    this.environment = domain.plain().environment;
    this.executor = domain.plain().executor;
    this.workingTables = domain.plain().workingTables;
    this.domain = domain;
  }

  /** The same values, those of which a test holds being computed now. */
  static Relation computed(Relation rows, IntPredicate isChosen) {
    List<Plan.Assignment> assignments = new ArrayList<>();
    List<Operand> columns = new ArrayList<>();
    for (Operand column : rows.columns()) {
      boolean isPlain = column.expr() instanceof Symbol || column.expr().equals(Expr.Constant.NULL);
      if (isPlain || !isChosen.test(columns.size())) {
        columns.add(column);
      } else {
        assignments.add(new Plan.Assignment(new Symbol("value"), column.expr()));
        columns.add(Scalars.typed(column).as(assignments.getLast().symbol()));
      }
    }
    return assignments.isEmpty()
        ? rows
        : new Relation(new Plan.Project(rows.plan(), assignments), columns);
  }

  Relation lower(RelNode rel) {
    if (domain != null) {
      return Nested.readsOuter(rel) ? create(rel) : domain.repeated(plain().lower(rel));
    }
    RelDigest digest = rel.getRelDigest();
    if (!isShared(rel)) {
      return create(rel);
    }
    Supplier<Relation> scans = shared.get(digest);
    if (scans == null) {
      scans = share(create(rel));
      shared.put(digest, scans);
    }
    return scans.get();
  }

  boolean isShared(RelNode rel) {
    return repeats.isShared(rel);
  }

  /** Gives scans of rows that are computed once. */
  Supplier<Relation> share(Relation rows) {
    List<String> names =
        rows.exprs().stream()
            .map(value -> value instanceof Symbol symbol ? symbol.name() : "value")
            .toList();
    Subquery subquery = new Subquery(Plans.select(rows.plan(), rows.exprs(), names), executor);
    return () -> {
      Relation scan = Relation.scanning(subquery, rows.fields(names));
      return scan.with(
          IntStream.range(0, names.size())
              .mapToObj(
                  i ->
                      (rows.columns().get(i).expr() instanceof Expr.Constant ? rows : scan)
                          .columns()
                          .get(i))
              .toList());
    };
  }

  Scalars scalars(List<Operand> columns) {
    return scalars(columns, columns.subList(columns.size() - arguments(), columns.size()));
  }

  Scalars scalars(List<Operand> columns, List<Operand> arguments) {
    return new Scalars(columns, arguments, wording, environment);
  }

  /** The lowering of a subquery's body for some rows of arguments. */
  Lowering under(Supplier<Relation> arguments, int width) {
    return new Lowering(new Domain(arguments, width, plain()));
  }

  /** The lowering of what reads no arguments. */
  Lowering plain() {
    return domain == null ? this : domain.plain();
  }

  /** The lowering that repeats a part's rows for each set of arguments only if it reads them. */
  Lowering forPart(RelNode part) {
    return domain == null || Nested.readsOuter(part) ? this : plain();
  }

  /** How many columns at the end of each relation are arguments. */
  int arguments() {
    return domain == null ? 0 : domain.width();
  }

  /** Gives each set of arguments its row of totals, also where there was nothing to total. */
  Relation withRowForAllArguments(Relation totals) {
    return domain == null ? totals : domain.filled(totals);
  }

  Site site() {
    return new Site(null, environment);
  }

  Executor executor() {
    return executor;
  }

  /** A part that is planned on its own, and so can share no subquery with the rest. */
  Relation lowerApart(RelNode part) {
    return new Lowering(part, leaves, wording, environment, executor, workingTables).lower(part);
  }

  /** One round of a recursive query. */
  Relation lowerWith(String table, Supplier<Relation> rows, RelNode step) {
    Map<String, Supplier<Relation>> tables = new HashMap<>(workingTables);
    tables.put(table, rows);
    return new Lowering(step, leaves, wording, environment, executor, tables).lower(step);
  }

  private Relation create(RelNode rel) {
    return switch (rel) {
      case TableScan scan -> {
        String name = scan.getTable().getQualifiedName().getLast();
        yield workingTables.getOrDefault(name, () -> leaves.scan(name)).get();
      }
      case LogicalValues values ->
          Literals.of(
              values.getTuples().stream().map(scalars(List.of())::lower).toList(),
              values.getRowType().getFieldNames(),
              site());
      case LogicalFilter filter
          when filter.getInput() instanceof LogicalJoin join
              && join.getRight() instanceof Nested.Lateral ->
          JoinLowering.lateral(this, join, RelOptUtil.conjunctions(filter.getCondition()));
      case LogicalFilter filter ->
          Subqueries.filter(
              this, TopRanks.inputOf(filter, this), RelOptUtil.conjunctions(filter.getCondition()));
      case LogicalProject project -> project(lower(project.getInput()), project.getProjects());
      case LogicalJoin join -> JoinLowering.lower(this, join);
      case TableCall call -> call.lower(this);
      case LogicalAggregate group -> new GroupLowering(this, group).lower();
      case LogicalSort sort -> new SortLowering(this).lower(lower(sort.getInput()), sort);
      case SetOp operation -> new SetLowering(this).lower(operation);
      case RepeatUnion recursion when domain == null -> Recursion.lower(this, recursion);
      default -> throw SqlState.NOT_SUPPORTED.error("a recursive query cannot read outer columns");
    };
  }

  Relation project(Relation rows, List<RexNode> values) {
    Subqueries subqueries = new Subqueries(this, rows, values);
    Scalars scalars = subqueries.scalars();
    Plan plan = Summaries.withWindows(subqueries.rows().plan(), values, scalars);
    List<Operand> columns = scalars.lower(values);
    return computed(
            new Relation(plan, columns),
            i ->
                !RexUtil.isDeterministic(values.get(i))
                    || columns.get(i).hasMoreNodesThan(MOST_NODES_REPEATED))
        .plus(scalars.arguments());
  }
}
