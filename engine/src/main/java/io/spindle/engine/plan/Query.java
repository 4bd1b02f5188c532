package io.spindle.engine.plan;

import java.util.List;

/**
 * A plan, and the columns wanted from it.
 *
 * @param skipsErrors whether rows that cannot reach the result may be dropped before a step that
 *     would fail on them, as SQL allows
 */
public record Query(Plan plan, List<Symbol> outputs, boolean skipsErrors) {
  public Query(Plan plan, List<Symbol> outputs) {
    this(plan, outputs, false);
  }
}
