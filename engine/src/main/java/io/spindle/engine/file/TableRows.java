package io.spindle.engine.file;

import io.spindle.engine.Engine;
import io.spindle.engine.plan.Source;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/**
 * Rows on their way out of the engine, which can be read once. Whoever made them closes them.
 *
 * @param types what every value of each column is; {@link ColumnType#UNKNOWN} where a front end
 *     cannot tell, and then the values may be of any mix, sequences and records included
 */
public record TableRows(List<String> names, List<ColumnType> types, Source.Segments segments) {
  public static TableRows untyped(List<String> names, Source.Segments segments) {
    return new TableRows(names, Collections.nCopies(names.size(), ColumnType.UNKNOWN), segments);
  }

  /** The same rows, which add their number to a count as they are read. */
  public TableRows counting(AtomicLong count) {
    return new TableRows(
        names,
        types,
        bytes -> {
          Source.Data data = segments.next(bytes);
          count.addAndGet(data == null ? 0 : data.rows());
          return data;
        });
  }

  /** The segments that have rows, each read when it is reached, with their columns in memory. */
  public Stream<Source.Data> stream(Engine engine) {
    long size = engine.memory().segmentBytes();
    return Stream.generate(() -> segments.next(size))
        .takeWhile(Objects::nonNull)
        .filter(data -> data.rows() > 0)
        .map(
            data ->
                new Source.Data(
                    data.columns().stream()
                        .map(column -> column.resident(engine.workers()))
                        .toList(),
                    data.rows()));
  }
}
