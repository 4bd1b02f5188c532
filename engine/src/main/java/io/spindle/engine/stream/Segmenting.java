package io.spindle.engine.stream;

import io.spindle.engine.Engine;
import io.spindle.engine.column.Chunks;
import io.spindle.engine.column.Column;
import io.spindle.engine.column.Dictionary;
import io.spindle.engine.column.Lanes;
import io.spindle.engine.column.Sparse;
import io.spindle.engine.column.Type;
import io.spindle.engine.plan.Source;
import io.spindle.engine.work.Workers;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Cuts and joins segments. Chunks that stay whole are shared, not copied. */
public final class Segmenting {
  /** What a boxed value or a dictionary's entry is taken to cost beyond its slot. */
  private static final int OBJECT_BYTES = 48;

  /** Fewer values than this are quicker to copy than to share out. */
  private static final int PARALLEL_VALUES = 1 << 16;

  /** Chunks with fewer rows than this on average are slow to find a row in. */
  private static final int CRUMB_ROWS = 256;

  private Segmenting() {}

  public static Source.Data empty(int width) {
    return new Source.Data(Collections.nCopies(width, Column.EMPTY), 0);
  }

  /** The rows of the parts, which all have this many columns, one after another. */
  public static Source.Data concat(List<Source.Data> parts, int width, Workers workers) {
    if (parts.size() == 1) {
      return parts.getFirst();
    }
    int rows = Column.checkSize(parts.stream().mapToLong(Source.Data::rows).sum());
    return new Source.Data(
        sharing(rows, width, workers).map(width, column -> concat(parts, column)), rows);
  }

  /** Reads a pass to its end, and closes it. Its rows must fit the memory budget. */
  public static Source.Data all(Source.Segments segments, int width, Engine engine) {
    try (segments) {
      List<Source.Data> parts = new ArrayList<>();
      long bytes = 0;
      for (Source.Data part; (part = segments.next(engine.memory().segmentBytes())) != null; ) {
        List<Column> columns =
            part.columns().stream().map(column -> column.resident(engine.workers())).toList();
        parts.add(new Source.Data(columns, part.rows()));
        bytes += parts.getLast().bytes() - savedBySparseness(parts.getLast());
        engine.memory().require(bytes, "the whole result");
      }
      return parts.isEmpty() ? empty(width) : concat(parts, width, engine.workers());
    }
  }

  /** One column of the parts. */
  static Column concat(List<Source.Data> parts, int column) {
    Column joined =
        Column.concat(
            parts.stream().map(part -> part.columns().get(column)).toList(), Workers.CALLER);
    return joined.chunkCount() > 1 && joined.size() / joined.chunkCount() < CRUMB_ROWS
        ? joined.pick(IntStream.range(0, joined.size()).toArray(), joined.size())
        : joined;
  }

  public static Source.Data slice(Source.Data data, int from, int to) {
    return from == 0 && to == data.rows()
        ? data
        : new Source.Data(
            data.columns().stream().map(column -> column.slice(from, to)).toList(), to - from);
  }

  /** The rows of the parts in another order. */
  static Source.Data permute(
      List<Source.Data> parts, int width, Permutation order, Workers workers) {
    return new Source.Data(
        sharing(order.size(), width, workers)
            .map(width, column -> order.sort(concat(parts, column))),
        order.size());
  }

  /** The rows in slices of the sizes that are asked for. */
  public static Source.Segments slices(Source.Data all) {
    // A position takes room too, so that rows without columns are cut all the same.
    long weight = all.bytes() + (long) Long.BYTES * all.rows();
    AtomicInteger given = new AtomicInteger();
    return bytes -> {
      int from = given.get();
      given.set(from + Math.min(all.rows() - from, rowsIn(bytes, all.rows(), weight)));
      return from == all.rows() ? null : slice(all, from, given.get());
    };
  }

  /** The same rows, with any segment that has more than {@code most} of them cut up. */
  static Source.Segments atMost(int most, Source.Segments segments) {
    Deque<Source.Data> cut = new ArrayDeque<>();
    return Source.Segments.of(
        bytes -> {
          Source.Data data = cut.isEmpty() ? segments.next(bytes) : null;
          for (long from = 0; data != null && from < Math.max(1, data.rows()); from += most) {
            cut.add(slice(data, (int) from, (int) Math.min(data.rows(), from + most)));
          }
          return cut.pollFirst();
        },
        segments::close);
  }

  /** A column of one value, which must be null, a string, or have a lane. */
  public static Column repeated(@Nullable Object value, int rows) {
    Type type =
        value instanceof String text
            ? new Type.Coded(Dictionary.of(Set.of(text)))
            : Chunks.narrowestFor(value);
    long[] lanes = new long[rows];
    Arrays.fill(lanes, value == null ? Lanes.NULL : type.encode(value));
    return Column.ofLanes(type, lanes, rows);
  }

  /** Roughly the memory that a segment keeps in use, its dictionaries and objects included. */
  public static long weigh(Source.Data data) {
    long objects = 0;
    for (Column column : data.columns()) {
      if (column.type() instanceof Type.Coded coded) {
        objects += Math.min(column.size(), coded.dictionary().size());
      } else if (column.type() == Type.Simple.ANY) {
        objects += column.size();
      }
    }
    return data.bytes() + OBJECT_BYTES * objects;
  }

  /** What a segment does not take of its weight while it is only kept, and no row is copied. */
  static long savedBySparseness(Source.Data data) {
    return data.columns().stream().mapToLong(Sparse::savedBytes).sum();
  }

  /** How many of {@code rows} rows that weigh so much make about {@code bytes}; at least one. */
  public static int rowsIn(long bytes, int rows, long weight) {
    return (int) Math.max(1, Math.min(rows, (double) bytes * rows / Math.max(rows, weight)));
  }

  private static Workers sharing(int rows, int width, Workers workers) {
    return (long) rows * width < PARALLEL_VALUES ? Workers.CALLER : workers;
  }
}
