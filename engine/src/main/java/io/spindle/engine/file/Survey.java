package io.spindle.engine.file;

import io.spindle.engine.Engine;
import io.spindle.engine.column.Column;
import io.spindle.engine.plan.Source;
import io.spindle.engine.stream.Segmenting;
import io.spindle.engine.work.Workers;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.stream.IntStream;

/**
 * What one pass over some columns found. As a source, it gives again what it could keep, and reads
 * anything else anew.
 *
 * @param kept the whole columns, or none if they did not fit
 */
record Survey(Source source, Map<Integer, Census> found, Map<Integer, Column> kept, long rows)
    implements Source {
  /** How many bytes of columns a survey may keep. */
  static long room(Engine engine) {
    return engine.memory().sharedBytes() / 2;
  }

  /** Reads the columns, and keeps them if they take no more than {@code room} bytes. */
  static Survey of(Source source, List<Integer> columns, long room, Engine engine) {
    Map<Integer, Census> found = new HashMap<>();
    columns.forEach(column -> found.put(column, new Census()));
    List<Data> parts = new ArrayList<>();
    long left = room;
    long rows = 0;
    long size = engine.memory().segmentBytes();
    try (Segments segments = source.segments(Request.of(columns), engine.workers())) {
      for (Data data = segments.next(size); data != null; data = segments.next(size)) {
        for (int i = 0; i < columns.size(); i++) {
          Objects.requireNonNull(found.get(columns.get(i))).add(data.columns().get(i));
        }
        rows += data.rows();
        left = rows > Column.MAX_ROWS ? -1 : left - Segmenting.weigh(data);
        parts.add(data);
        if (left < 0) {
          parts.clear();
        }
      }
    }
    Map<Integer, Column> kept = new HashMap<>();
    if (!parts.isEmpty()) {
      Data all = Segmenting.concat(parts, columns.size(), engine.workers());
      IntStream.range(0, columns.size())
          .forEach(i -> kept.put(columns.get(i), all.columns().get(i)));
    }
    return new Survey(source, found, kept, rows);
  }

  Census census(int column) {
    return Objects.requireNonNull(found.get(column));
  }

  /** This survey with some columns as another source of the same rows gives them. */
  Survey rereading(Source other, List<Integer> columns, long room, Engine engine) {
    if (columns.isEmpty()) {
      return this;
    }
    Map<Integer, Column> allKept = new HashMap<>(kept);
    columns.forEach(allKept::remove);
    long taken = allKept.values().stream().mapToLong(Column::bytes).sum();
    Survey again = of(other, columns, room - taken, engine);
    Map<Integer, Census> allFound = new HashMap<>(found);
    allFound.putAll(again.found());
    allKept.putAll(again.kept());
    return new Survey(other, allFound, allKept, rows);
  }

  @Override
  public List<String> columnNames() {
    return source.columnNames();
  }

  @Override
  public Data read(List<Integer> columns, Workers workers) {
    return holds(columns)
        ? new Data(columns.stream().map(kept::get).toList(), (int) rows)
        : source.read(columns, workers);
  }

  @Override
  public Segments segments(Request request, Workers workers) {
    return holds(request.indexes())
        ? Segmenting.slices(read(request.indexes(), workers))
        : source.segments(request, workers);
  }

  @Override
  public long estimateBytes(List<Integer> columns) {
    return holds(columns) ? 0 : source.estimateBytes(columns);
  }

  @Override
  public OptionalLong rowCount() {
    return OptionalLong.of(rows);
  }

  @Override
  public String describe() {
    return source.describe();
  }

  private boolean holds(List<Integer> columns) {
    return !kept.isEmpty() && kept.keySet().containsAll(columns);
  }
}
