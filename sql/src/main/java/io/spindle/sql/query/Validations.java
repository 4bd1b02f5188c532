package io.spindle.sql.query;

import io.spindle.sql.syntax.Carrier;
import io.spindle.sql.syntax.Operation;
import io.spindle.sql.syntax.Outline;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The queries that Calcite validated last, by their outlines. Most tools write values into the
 * text, and validation takes longer than a short query runs. For one thread at a time.
 */
public final class Validations {
  private static final int MOST_QUERIES = 128;
  private static final int MOST_PARTS = 1 << 13;

  record Validated(Algebra algebra, List<Carrier> carriers) {}

  private record Key(List<@Nullable Object> outline, Map<String, Shape> shapes) {}

  private final LinkedHashMap<Key, Validated> known = new LinkedHashMap<>(16, 0.75f, true);

  Validated get(Outline outline, Map<String, Shape> shapes, Supplier<Algebra> validation) {
    // A function in FROM tells its place from the algebra itself.
    if (outline.parts().size() > MOST_PARTS
        || outline.carriers().stream()
            .anyMatch(carrier -> carrier.operation() instanceof Operation.TableColumn)) {
      return new Validated(validation.get(), outline.carriers());
    }
    Validated validated =
        known.computeIfAbsent(
            new Key(outline.parts(), shapes),
            _ -> new Validated(validation.get(), outline.carriers()));
    if (known.size() > MOST_QUERIES) {
      known.pollFirstEntry();
    }
    return validated;
  }
}
