package io.spindle.engine.planner;

import io.spindle.engine.column.Column;
import io.spindle.engine.error.SpindleException;
import io.spindle.engine.function.Comparison;
import io.spindle.engine.plan.Expr;
import io.spindle.engine.plan.RowValues;
import io.spindle.engine.plan.Semantics;
import io.spindle.engine.plan.Symbol;
import io.spindle.engine.value.Values;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Supplier;

/** Guesses how many rows steps give. */
final class Estimates {
  private static final int SAMPLED_ROWS = 512;

  private final Map<Symbol, Supplier<? extends Number>> mostValues = new HashMap<>();

  /** The share of rows for which some conditions hold, from their form alone. */
  static double guessShare(List<Expr> conditions) {
    double share = 1;
    for (Expr condition : conditions) {
      Comparison test = condition instanceof Expr.Compare compare ? compare.comparison() : null;
      share *= test == Comparison.EQUAL ? 0.1 : test == Comparison.NOT_EQUAL ? 0.95 : 0.3;
    }
    return share;
  }

  /** The share of a table's rows for which a condition on their positions holds. */
  static double sampleShare(Expr condition, int rows) {
    RowValues holds = onPositions(condition);
    int sampled = Math.min(rows, SAMPLED_ROWS);
    SplittableRandom random = new SplittableRandom(0);
    double passed = 0;
    try {
      for (int i = 0; i < sampled; i++) {
        passed += Values.isTrue(holds.at(sampled == rows ? i : random.nextInt(rows))) ? 1 : 0;
      }
    } catch (SpindleException raisedAgainWhenTheQueryRuns) {
      return guessShare(condition.conjuncts());
    }
    return Math.max(passed, 0.5) / Math.max(1, sampled);
  }

  private static RowValues onPositions(Expr expr) {
    return expr instanceof Symbol
        ? row -> (long) row
        : Semantics.of(expr, expr.operands().stream().map(Estimates::onPositions).toList());
  }

  /** Notes how many different values a column can have. */
  void limit(Symbol symbol, Supplier<? extends Number> values) {
    mostValues.put(symbol, values);
  }

  /** How many different values a key has among so many rows. */
  double distinct(List<Expr> key, double rows) {
    return Math.min(rows, key.stream().mapToDouble(this::distinct).reduce(1, (a, b) -> a * b));
  }

  /** The rows of an inner join, if the key's values lie evenly among all that it can have. */
  double joined(Planned left, List<Expr> leftKey, Planned right, List<Expr> rightKey) {
    double values = Math.max(possible(leftKey, left), possible(rightKey, right));
    return left.rows() * right.rows() / Math.max(1, values);
  }

  /**
   * The parts of a key are seldom independent, so it has no more values than its table has rows.
   */
  private double possible(List<Expr> key, Planned side) {
    double tableRows = side.rows();
    for (Expr part : key) {
      if (part instanceof Expr.Field field) {
        tableRows = Math.max(tableRows, field.values().column().size());
      }
    }
    return distinct(key, tableRows);
  }

  private double distinct(Expr expr) {
    if (expr instanceof Expr.Field field) {
      Column column = field.values().column();
      return column.type().isOrdered()
          ? (double) Math.clamp(column.statistics().span(), 1, Math.max(1, column.size()))
          : column.size();
    }
    if (expr instanceof Symbol symbol) {
      Supplier<? extends Number> most = mostValues.get(symbol);
      return most == null ? Double.MAX_VALUE : most.get().doubleValue();
    }
    return distinct(expr.operands(), Double.MAX_VALUE);
  }
}
