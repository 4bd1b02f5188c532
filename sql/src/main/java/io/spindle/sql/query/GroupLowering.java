package io.spindle.sql.query;

import io.spindle.engine.function.AggregateFunction;
import io.spindle.engine.function.Comparison;
import io.spindle.engine.function.Primitive;
import io.spindle.engine.function.ScalarFunction;
import io.spindle.engine.plan.Expr;
import io.spindle.engine.plan.Plan;
import io.spindle.engine.plan.Plans;
import io.spindle.engine.plan.Symbol;
import io.spindle.engine.planner.Subtotals;
import io.spindle.sql.function.Aggregates;
import io.spindle.sql.function.Operand;
import io.spindle.sql.function.Relation;
import io.spindle.sql.function.Site;
import io.spindle.sql.type.SqlState;
import io.spindle.sql.type.SqlType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.util.ImmutableBitSet;

/** Lowers one grouping, with a branch for each of its grouping sets. */
final class GroupLowering {
  private static final ScalarFunction TOO_MANY =
      ScalarFunction.of(
          "refuse_second_row",
          _ -> {
            throw SqlState.TOO_MANY_ROWS.error(
                "more than one row returned by a subquery used as an expression");
          });

  private final Lowering lowering;
  private final LogicalAggregate group;

  GroupLowering(Lowering lowering, LogicalAggregate group) {
    this.lowering = lowering;
    this.group = group;
  }

  Relation lower() {
    Relation rows = lowering.lower(group.getInput());
    if (group.getGroupSets().size() == 1) {
      return branch(rows, group.getGroupSets().getFirst());
    }
    List<Plan.AggregateCall> calls = new ArrayList<>();
    List<List<Operand>> results =
        group.getGroupSets().stream().map(keys -> results(rows, keys, calls)).toList();
    if (calls.isEmpty()) {
      Operand _ = count(Expr.Constant.TRUE, calls);
    }
    List<Relation> branches = new ArrayList<>();
    if (Subtotals.canMerge(calls) && !group.getGroupSet().isEmpty() && !isLarge(rows)) {
      Relation finest = grouped(rows, group.getGroupSet(), calls);
      GroupingSets sets = new GroupingSets(lowering, group.getGroupSet(), finest, calls);
      for (ImmutableBitSet keys : group.getGroupSets()) {
        branches.add(arranged(sets.groups(keys, results.get(branches.size())), rows, keys));
      }
    } else {
      Supplier<Relation> scans =
          isScan(rows.plan()) ? () -> lowering.lower(group.getInput()) : lowering.share(rows);
      group.getGroupSets().forEach(keys -> branches.add(branch(scans.get(), keys)));
    }
    return new SetLowering(lowering).unionAll(branches);
  }

  /** Whether the rows are a table's that is so large that its groups may not fit in memory. */
  private boolean isLarge(Relation rows) {
    List<String> names = Collections.nCopies(rows.columns().size(), "value");
    return isScan(rows.plan())
        && lowering.executor().streams(Plans.select(rows.plan(), rows.exprs(), names));
  }

  private static boolean isScan(Plan plan) {
    return plan instanceof Plan.Scan
        || (plan instanceof Plan.Filter filter && isScan(filter.input()));
  }

  private Relation branch(Relation rows, ImmutableBitSet grouped) {
    List<Plan.AggregateCall> calls = new ArrayList<>();
    List<Operand> results = results(rows, grouped, calls);
    if (grouped.isEmpty() && lowering.arguments() == 0 && calls.isEmpty()) {
      Operand _ = count(Expr.Constant.TRUE, calls);
    }
    return arranged(grouped(rows, grouped, calls).plus(results), rows, grouped);
  }

  private List<Operand> results(
      Relation rows, ImmutableBitSet grouped, List<Plan.AggregateCall> calls) {
    return group.getAggCallList().stream().map(call -> result(call, rows, grouped, calls)).toList();
  }

  private Relation grouped(Relation rows, ImmutableBitSet grouped, List<Plan.AggregateCall> calls) {
    List<Operand> keys = new ArrayList<>();
    grouped.forEach(index -> keys.add(rows.columns().get(index)));
    keys.addAll(rows.last(lowering.arguments()));
    return grouped(rows.plan(), keys, calls);
  }

  /** One set's keys, arguments and results, as the columns that all sets have. */
  private Relation arranged(Relation groups, Relation rows, ImmutableBitSet grouped) {
    List<Operand> columns = new ArrayList<>();
    for (int index : group.getGroupSet()) {
      columns.add(
          grouped.get(index)
              ? groups.columns().get(grouped.indexOf(index))
              : Operand.constant(null, Scalars.typed(rows.columns().get(index)).type()));
    }
    int results = group.getAggCallList().size();
    Relation all =
        groups
            .with(columns)
            .plus(groups.last(results))
            .plus(groups.with(groups.allBut(results)).last(lowering.arguments()));
    return grouped.isEmpty() ? lowering.withRowForAllArguments(all) : all;
  }

  /** Groups, with their keys as the columns. */
  static Relation grouped(Plan rows, List<Operand> values, List<Plan.AggregateCall> calls) {
    List<Plan.Assignment> keys = new ArrayList<>();
    List<Operand> columns = new ArrayList<>();
    for (Operand value : values) {
      String name = value.expr() instanceof Symbol symbol ? symbol.name() : "key";
      keys.add(new Plan.Assignment(new Symbol(name), value.expr()));
      columns.add(Scalars.typed(value).as(keys.getLast().symbol()));
    }
    return new Relation(new Plan.Aggregate(rows, keys, calls, false), columns);
  }

  /**
   * The first column's value for each set of the others, which is an error if there are several.
   */
  static Relation onlyValues(Relation rows) {
    List<Plan.AggregateCall> calls = new ArrayList<>();
    Operand value = onlyValue(Scalars.typed(rows.columns().getFirst()), calls);
    Relation groups = grouped(rows.plan(), rows.last(rows.columns().size() - 1), calls);
    return groups.with(List.of(value)).plus(groups.columns());
  }

  private Operand result(
      AggregateCall call, Relation rows, ImmutableBitSet grouped, List<Plan.AggregateCall> calls) {
    List<Operand> operands = call.getArgList().stream().map(rows.columns()::get).toList();
    Scalars scalars = lowering.scalars(rows.columns());
    SqlAggFunction function = call.getAggregation();
    Site site = scalars.siteOf(function);
    return switch (function.getKind()) {
      case GROUPING -> {
        long bits = 0;
        for (int key : call.getArgList()) {
          bits = 2 * bits + (grouped.get(key) ? 0 : 1);
        }
        yield Operand.constant(bits, SqlType.INTEGER);
      }
      default -> Aggregates.bind(Summaries.call(function, operands, site), calls);
    };
  }

  private static Operand count(Expr counted, List<Plan.AggregateCall> calls) {
    return new Operand(add(AggregateFunction.Basic.COUNT, counted, calls), SqlType.BIGINT, false);
  }

  private static Operand onlyValue(Operand value, List<Plan.AggregateCall> calls) {
    Expr rows = count(Expr.Constant.TRUE, calls).expr();
    Expr isMany = new Expr.Compare(Comparison.GREATER, rows, new Expr.Constant(1L), null);
    ScalarFunction refusal = TOO_MANY.returning(Primitive.BOOLEAN);
    Expr isFine =
        new Expr.Or(List.of(new Expr.Not(isMany), new Expr.Call(refusal, List.of(rows), null)));
    Expr first = add(AggregateFunction.Basic.FIRST, value.expr(), calls);
    return value.orNull().as(new Expr.If(isFine, first, Expr.Constant.NULL));
  }

  static Symbol add(AggregateFunction function, Expr argument, List<Plan.AggregateCall> calls) {
    Symbol result = new Symbol(function.toString());
    calls.add(
        new Plan.AggregateCall(result, function, List.of(argument), Expr.Constant.TRUE, null));
    return result;
  }
}
