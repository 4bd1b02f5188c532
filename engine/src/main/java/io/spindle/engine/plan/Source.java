package io.spindle.engine.plan;

import io.spindle.engine.column.Column;
import io.spindle.engine.work.Workers;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * Rows that a scan can read. Which columns there are is known before any row is read. A source of
 * any size is read a segment at a time, so only a segment's rows need to be counted by an int.
 */
public interface Source {
  /** The least that is guessed of a source that cannot count its rows. */
  double UNKNOWN_ROWS = 1000;

  /** Columns of equal length; the count is apart because a scan may ask for no column. */
  record Data(List<Column> columns, int rows) {
    public long bytes() {
      return columns.stream().mapToLong(Column::bytes).sum();
    }
  }

  /**
   * What a scan wants.
   *
   * @param columns the columns to give, in this order
   * @param filters conditions on the symbols of those columns, in the order in which the scan tests
   *     them again. The source may leave out any row for which one does not hold, and must keep a
   *     row for which it cannot tell.
   */
  record Request(List<Plan.ScanColumn> columns, List<Expr> filters) {
    /** Every row of the columns at these positions. */
    public static Request of(List<Integer> columns) {
      return new Request(
          columns.stream().map(index -> new Plan.ScanColumn(new Symbol("column"), index)).toList(),
          List.of());
    }

    /** The positions of the columns in the source. */
    public List<Integer> indexes() {
      return columns.stream().map(Plan.ScanColumn::index).toList();
    }
  }

  /** One pass over some rows, in their order. A column's type may differ between segments. */
  interface Segments extends AutoCloseable {
    /**
     * The next rows, which may be none, or null at the end and ever after.
     *
     * @param bytes about how much memory their columns should take
     */
    @Nullable Data next(long bytes);

    /** Ends the pass, early or not. It may be called again. */
    @Override
    default void close() {}

    /** The same segments, with something to do when they are closed. */
    static Segments of(Segments segments, Runnable close) {
      return new Segments() {
        @Override
        public @Nullable Data next(long bytes) {
          return segments.next(bytes);
        }

        @Override
        public void close() {
          close.run();
        }
      };
    }
  }

  List<String> columnNames();

  /** Reads the columns at the given positions, in that order, and parses no others. */
  Data read(List<Integer> columns, Workers workers);

  /** Starts a pass. A source that does not override this is read as one segment. */
  default Segments segments(Request request, Workers workers) {
    return new Segments() {
      private boolean hasEnded;

      @Override
      public @Nullable Data next(long bytes) {
        Data all = hasEnded ? null : read(request.indexes(), workers);
        hasEnded = true;
        return all;
      }
    };
  }

  /** Roughly how much more memory it takes to {@link #read} these columns. */
  default long estimateBytes(List<Integer> columns) {
    return 0;
  }

  /** The number of rows, if that is known without reading them. */
  default OptionalLong rowCount() {
    return OptionalLong.empty();
  }

  /** The number of rows, or a guess from their size. */
  default double guessRows() {
    if (rowCount().isPresent()) {
      return (double) rowCount().getAsLong();
    }
    return columnNames().isEmpty()
        ? 1
        : Math.max(UNKNOWN_ROWS, (double) estimateBytes(List.of(0)) / Long.BYTES);
  }

  /** Whether {@link #segments} makes use of filters, and so beats {@link #read} at any size. */
  default boolean skipsRows() {
    return false;
  }

  /** The columns by which the rows are known to ascend, null first; most significant first. */
  default List<Integer> order() {
    return List.of();
  }

  /** The same rows in some other order that is quicker to read, if there is one. */
  default Optional<Source> inAnyOrder() {
    return Optional.empty();
  }

  /** What a plan calls the source. */
  String describe();

  /** The lines that a plan shows under a scan of a source that is itself computed. */
  default List<String> innerPlan() {
    return List.of();
  }
}
