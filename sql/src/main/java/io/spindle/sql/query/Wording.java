package io.spindle.sql.query;

import io.spindle.sql.syntax.Carrier;
import java.util.IdentityHashMap;
import java.util.List;
import org.apache.calcite.sql.SqlNode;

/**
 * A query's own literals and places, where its algebra may come from another of the same outline.
 */
final class Wording {
  private final List<SqlNode> counts;
  private final IdentityHashMap<Carrier, Carrier> own = new IdentityHashMap<>();

  /** The two lists have the operators of the validated query, and of this one. */
  Wording(List<SqlNode> counts, List<Carrier> validated, List<Carrier> written) {
    this.counts = counts;
    for (int i = 0; i < written.size(); i++) {
      own.put(validated.get(i), written.get(i));
    }
  }

  /** The expression of a LIMIT or OFFSET. */
  SqlNode count(int index) {
    return counts.get(index);
  }

  Carrier of(Carrier validated) {
    return own.getOrDefault(validated, validated);
  }
}
