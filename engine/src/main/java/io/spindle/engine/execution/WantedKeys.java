package io.spindle.engine.execution;

import io.spindle.engine.column.Column;
import io.spindle.engine.index.KeyIndex;
import io.spindle.engine.pipeline.Pipeline;
import io.spindle.engine.plan.Expr;
import io.spindle.engine.plan.Exprs;
import io.spindle.engine.plan.Plan;
import io.spindle.engine.plan.PlanText;
import io.spindle.engine.plan.Symbol;
import io.spindle.engine.term.InSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The keys of one side of a join, on their way down the other side to its scans. The join drops
 * whatever comes of a row whose value is not among them, so any step may drop it sooner, or not.
 */
record WantedKeys(Expr value, Column keys) {
  /** A test that keeps more of the rows than this is not worth making twice. */
  private static final double MOST_KEPT = 0.6;

  /** The keys must be this many times fewer than the rows that they filter. */
  static final int ROWS_PER_KEY = 8;

  /** Whether a join's own filter, which comes after all that its side does, would be too late. */
  static boolean helps(Plan side, List<Expr> key) {
    return key.stream().anyMatch(WantedKeys::isOnDimension) || !isOnePipeline(side);
  }

  /** What follows for one of a step's inputs. */
  static List<WantedKeys> below(Plan step, int input, List<WantedKeys> above) {
    if (above.isEmpty()) {
      return above;
    }
    Set<Symbol> given = step.inputs().get(input).outputs();
    List<WantedKeys> below = new ArrayList<>();
    for (WantedKeys wanted : above) {
      for (Expr value : wanted.valuesBelow(step, input)) {
        Set<Symbol> read = Exprs.symbolsOf(value);
        if (isColumn(value) && !read.isEmpty() && given.containsAll(read)) {
          below.add(new WantedKeys(value, wanted.keys));
        }
      }
    }
    return below;
  }

  static boolean isColumn(Expr value) {
    return value instanceof Symbol
        || ((value instanceof Expr.Field || value instanceof Expr.RecordAt)
            && isColumn(value.operands().getFirst()));
  }

  /** Filters a scan, where that is quick and drops enough. */
  void restrict(Pipeline scan) {
    if ((long) keys.size() * ROWS_PER_KEY > scan.sourceRows()) {
      return;
    }
    if (isOnDimension(value)) {
      Expr found = new Expr.Lookup(KeyIndex.of(List.of(keys)), List.of(value), "keys");
      if (scan.binder().mask(Exprs.isPresent(found)) instanceof InSet set) {
        add(set, scan);
      }
    } else if (KeyFilters.isAmong(scan.binder().bind(value), keys, scan) instanceof InSet set) {
      add(set, scan);
    }
  }

  private void add(InSet test, Pipeline scan) {
    if (test.share() <= MOST_KEPT) {
      scan.keep(test);
      scan.context().note(() -> PlanText.of(value) + ": filtered by the keys of a later join");
    }
  }

  private List<Expr> valuesBelow(Plan step, int input) {
    return switch (step) {
      case Plan.Filter _, Plan.Union _ -> List.of(value);
      case Plan.Sort sort when sort.limit() == Plan.Sort.ALL -> List.of(value);
      case Plan.Project project -> List.of(computedBy(project.assignments()));
      case Plan.Aggregate group when !group.adjacent() -> List.of(computedBy(group.keys()));
      case Plan.Join join when join.kind() != Plan.JoinKind.FULL -> valuesBelow(join, input == 0);
      default -> List.of();
    };
  }

  private List<Expr> valuesBelow(Plan.Join join, boolean isLeft) {
    boolean isInner = join.kind() == Plan.JoinKind.INNER;
    List<Expr> values = new ArrayList<>(isLeft || isInner ? List.of(value) : List.of());
    int part = (isLeft ? join.rightKey() : join.leftKey()).indexOf(value);
    if (part >= 0 && (isInner || !isLeft)) {
      values.add((isLeft ? join.leftKey() : join.rightKey()).get(part));
    }
    return values;
  }

  private Expr computedBy(List<Plan.Assignment> assignments) {
    Expr computed = value;
    for (Plan.Assignment assignment : assignments.reversed()) {
      computed = Exprs.substitute(computed, Map.of(assignment.symbol(), assignment.value()));
    }
    return computed;
  }

  static boolean isOnDimension(Expr value) {
    return value instanceof Expr.Field field && field.record() instanceof Expr.Field;
  }

  private static boolean isOnePipeline(Plan plan) {
    return plan instanceof Plan.Scan
        || ((plan instanceof Plan.Filter || plan instanceof Plan.Project)
            && isOnePipeline(plan.inputs().getFirst()));
  }
}
