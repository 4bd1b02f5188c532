package io.spindle.engine.term;

import io.spindle.engine.value.Values;
import io.spindle.engine.work.Workers;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;

/**
 * A step that drops rows from a batch.
 *
 * @param cost a guess at the work for a row, where testing a packed column is 1
 * @param share a guess at the share of rows that it keeps
 * @param isBarrier whether it must see just the rows that the steps written before it keep
 * @param first no row before this one passes
 * @param end no row from this one on passes
 */
public record Condition(
    Consumer<Batch> narrow, double cost, double share, boolean isBarrier, int first, int end) {
  public Condition(Consumer<Batch> narrow, double cost, double share, boolean isBarrier) {
    this(narrow, cost, share, isBarrier, 0, Integer.MAX_VALUE);
  }

  /** Keeps the rows that have a bit. */
  public static Condition ofRows(long[] bitmap, double share) {
    return new Condition(batch -> batch.narrowTo(bitmap), 0, share, false);
  }

  /** Keeps the rows for which a boolean term that is never null holds. */
  public static Condition of(Term truth, Workers workers) {
    if (truth instanceof InRange range) {
      return range.asCondition(workers);
    }
    if (truth instanceof InSet set) {
      return set.asCondition(workers);
    }
    return new Condition(
        batch -> keepTrue(batch, batch.lanes(truth)),
        cost(truth),
        truth instanceof Literal literal && !Values.isTrue(literal.value()) ? 0 : 0.5,
        truth.canFail());
  }

  /** The lanes are 0 or 1, and are added, since a test of them would often be mispredicted. */
  private static void keepTrue(Batch batch, long[] truths) {
    int[] rows = batch.rows();
    int kept = 0;
    for (int i = 0, count = batch.size(); i < count; i++) {
      rows[kept] = rows[i];
      kept += (int) truths[i];
    }
    batch.narrowTo(kept);
  }

  /** Keeps every row, and computes a term so that its errors are raised. */
  public static Condition evaluating(Term term) {
    return new Condition(
        batch -> {
          Object _ = term.hasLanes() ? batch.lanes(term) : batch.values(term);
        },
        cost(term),
        1,
        true);
  }

  /** The order that drops rows soonest for the least work. Nothing moves past a barrier. */
  public static List<Condition> cheapestFirst(List<Condition> conditions) {
    List<Condition> ordered = new ArrayList<>(conditions);
    int from = 0;
    for (int to = 0; to <= ordered.size(); to++) {
      if (to == ordered.size() || ordered.get(to).isBarrier()) {
        ordered
            .subList(from, to)
            .sort(Comparator.comparingDouble(step -> step.cost() / (1.001 - step.share())));
        from = to + 1;
      }
    }
    return ordered;
  }

  /** Applies conditions in turn, and says whether any row is left. */
  public static boolean applyAll(List<Condition> conditions, Batch batch) {
    for (int i = 0; i < conditions.size() && batch.size() > 0; i++) {
      conditions.get(i).narrow().accept(batch);
    }
    return batch.size() > 0;
  }

  static double cost(Term term) {
    return switch (term) {
      case Literal _ -> 0;
      case Load load -> load.isDirect() ? 1 : 12 + cost(load.position());
      case Formula formula -> formula.isGenerated() ? 12 : 300;
      default -> term instanceof Probe || term instanceof Tabulated ? 24 : 60;
    };
  }
}
