package io.spindle.engine.file;

import io.spindle.engine.plan.Source;
import java.util.List;

/** A source with a quicker way to values of one type than to make a mixture and convert it. */
public interface Conforming extends Source {
  /**
   * The same rows, with each column as its type would {@linkplain ColumnType#conform conform} it.
   */
  Source conformedTo(List<ColumnType> types);
}
