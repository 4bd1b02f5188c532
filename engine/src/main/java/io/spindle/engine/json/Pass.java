package io.spindle.engine.json;

import io.spindle.engine.text.StringColumn;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One reading of a file: what its threads share, and each one's tools. */
final class Pass {
  record Tools(PieceReader reader, ValueParser parser) {}

  private final Map<String, StringColumn> strings = new ConcurrentHashMap<>();
  private final Supplier<PieceReader> readers;

  /** Tools outlive a batch of pieces, with all that they have learnt of keys and strings. */
  private final Queue<Tools> idle = new ConcurrentLinkedQueue<>();

  Pass(Supplier<PieceReader> readers) {
    this.readers = readers;
  }

  /** What joins the parts of each column of strings. */
  Map<String, StringColumn> strings() {
    return strings;
  }

  <T extends @Nullable Object> T with(Function<Tools, T> work) {
    Tools tools =
        Objects.requireNonNullElseGet(
            idle.poll(), () -> new Tools(readers.get(), new ValueParser(strings)));
    T result = work.apply(tools);
    idle.add(tools);
    return result;
  }
}
