package io.spindle.engine.file;

import io.spindle.engine.error.Suggestions;
import java.util.List;
import java.util.stream.IntStream;

/** Finds a file's column by a name that may be in another letter case. */
public final class ColumnNames {
  private ColumnNames() {}

  /** The position of the name as written, or else of the only one that differs in case, or -1. */
  public static int find(String name, List<String> names) {
    int exact = names.indexOf(name);
    if (exact >= 0) {
      return exact;
    }
    int[] alike =
        IntStream.range(0, names.size()).filter(i -> names.get(i).equalsIgnoreCase(name)).toArray();
    return alike.length == 1 ? alike[0] : -1;
  }

  /** As {@link #find}, but a name that is not there is an error. */
  public static int indexOf(String name, List<String> names) {
    int index = find(name, names);
    if (index < 0) {
      throw Suggestions.unknown("column", name, names);
    }
    return index;
  }
}
