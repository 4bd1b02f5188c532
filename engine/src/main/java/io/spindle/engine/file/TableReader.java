package io.spindle.engine.file;

import io.spindle.engine.plan.Source;
import java.util.List;
import java.util.Optional;

/** A table outside the engine, whose columns' names are known. */
public interface TableReader {
  /** The rows as SPL takes them: a column may mix types, and hold sequences and records. */
  Source source();

  /**
   * The rows as SQL and Java take them, with one type for each of these columns. A mixture is text,
   * and so are sequences and records, as JSON.
   */
  TypedSource typed(List<Integer> columns);

  /** Whether {@link #typed} finds the types without keeping any values. */
  default boolean statesTypes() {
    return true;
  }

  /** The value that made text of a column which looks like something else, and where it stands. */
  default Optional<String> whyText(int column) {
    return Optional.empty();
  }
}
