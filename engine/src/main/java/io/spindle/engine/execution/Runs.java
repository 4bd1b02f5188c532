package io.spindle.engine.execution;

import io.spindle.engine.column.Chunk;
import io.spindle.engine.column.Chunks;
import io.spindle.engine.column.Column;
import io.spindle.engine.column.Counting;
import io.spindle.engine.column.LaneChunk;
import io.spindle.engine.column.Type;
import io.spindle.engine.pipeline.Collector;
import io.spindle.engine.pipeline.Pipeline;
import io.spindle.engine.term.Batch;
import io.spindle.engine.work.Workers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Converts between the ways of saying which run of adjacent rows each row is in. */
public final class Runs {
  private static final int STRETCH_ROWS = Pipeline.MORSEL_ROWS;
  private static final int CHANGE_BLOCK_ROWS = 256;

  /** The rows in the order of their runs, and where each run then starts and the last ends. */
  public record Arrangement(Column rows, Column starts) {}

  /** Fills the lanes of some rows. There is room for one more. */
  private interface Filler {
    void fill(int from, int count, long[] lanes);
  }

  private Runs() {}

  /** Each row's run, counted from 0, given where each run starts and the last ends. */
  public static Column numbers(Column starts, Workers workers) {
    int rows = (int) starts.lane(starts.size() - 1);
    return integers(
        rows, STRETCH_ROWS, workers, (from, count, lanes) -> number(starts, from, count, lanes));
  }

  /** How many rows each run has. */
  public static Column sizes(Column starts, Workers workers) {
    return integers(
        starts.size() - 1,
        STRETCH_ROWS,
        workers,
        (from, count, lanes) -> {
          starts.read(from, count + 1, lanes, 0);
          for (int i = 0; i < count; i++) {
            lanes[i] = lanes[i + 1] - lanes[i];
          }
        });
  }

  /**
   * Where each of so many runs starts, and the last ends, given each row's run. Some may be empty.
   */
  public static Column starts(Column numbers, int runs, Workers workers) {
    return integers(
        runs + 1,
        Batch.MAX_ROWS,
        workers,
        (first, count, lanes) -> {
          for (int i = 0, row = 0; i < count; i++) {
            row = numbers.firstNotBelow(first + i, row);
            lanes[i] = row;
          }
        });
  }

  /** The rows at which a column's lane differs from the one before, the first included. */
  public static Column changes(Column keys, Workers workers) {
    boolean isSorted = keys.statistics().isSorted();
    List<List<Chunk>> parts =
        workers.map(
            Math.ceilDiv(keys.size(), STRETCH_ROWS),
            () ->
                new long[][] {
                  new long[CHANGE_BLOCK_ROWS], new long[Math.min(keys.size(), STRETCH_ROWS)]
                },
            (scratch, stretch) -> {
              int end = Math.min(keys.size(), (stretch + 1) * STRETCH_ROWS);
              int found = 0;
              for (int from = stretch * STRETCH_ROWS; from < end; from += CHANGE_BLOCK_ROWS) {
                int count = Math.min(CHANGE_BLOCK_ROWS, end - from);
                long before = from == 0 ? ~keys.lane(0) : keys.lane(from - 1);
                if (!isSorted || from == 0 || keys.lane(from + count - 1) != before) {
                  keys.read(from, count, scratch[0], 0);
                  found = listChanges(scratch[0], count, before, from, scratch[1], found);
                }
              }
              List<Chunk> chunks = new ArrayList<>();
              Chunks.addLanes(Type.Simple.INTEGER, scratch[1], found, chunks);
              return chunks;
            });
    return Collector.assemble(parts.stream().flatMap(List::stream).toList(), workers);
  }

  private static int listChanges(
      long[] lanes, int count, long before, int from, long[] rows, int found) {
    long previous = before;
    int size = found;
    for (int i = 0; i < count; i++) {
      long difference = lanes[i] ^ previous;
      previous = lanes[i];
      rows[size] = (long) from + i;
      size += (int) ((difference | -difference) >>> 63);
    }
    return size;
  }

  /** Brings the rows of each run together, in their order, by counting them. */
  public static Arrangement arrange(Column numbers, int runs, Workers workers) {
    int[] starts = new int[runs + 1];
    int[] rows = Counting.rowsInOrder(numbers, 0, starts, workers);
    Filler copy =
        (from, count, lanes) -> {
          for (int i = 0; i < count; i++) {
            lanes[i] = rows[from + i];
          }
        };
    return new Arrangement(
        integers(rows.length, STRETCH_ROWS, workers, copy),
        Column.ofLanes(
            Type.Simple.INTEGER, Arrays.stream(starts).asLongStream().toArray(), starts.length));
  }

  private static Column integers(int rows, int chunkRows, Workers workers, Filler filler) {
    return Column.of(
        workers.map(
            Math.ceilDiv(rows, chunkRows),
            () -> new long[Math.min(rows, chunkRows) + 1],
            (lanes, chunk) -> {
              int count = Math.min(chunkRows, rows - chunk * chunkRows);
              filler.fill(chunk * chunkRows, count, lanes);
              return LaneChunk.of(Type.Simple.INTEGER, lanes, 0, count);
            }));
  }

  /** Counts the runs that start at each row and then adds them up, which needs no branch. */
  private static void number(Column starts, int from, int count, long[] lanes) {
    int next = starts.firstNotBelow(from + 1L, 0);
    int end = starts.firstNotBelow((long) from + count, next);
    Arrays.fill(lanes, 0, count, 0);
    lanes[0] = next - 1L;
    long[] block = new long[Math.min(end - next, Batch.MAX_ROWS)];
    for (; next < end; next += block.length) {
      int length = Math.min(block.length, end - next);
      starts.read(next, length, block, 0);
      for (int i = 0; i < length; i++) {
        lanes[(int) block[i] - from]++;
      }
    }
    long run = 0;
    for (int i = 0; i < count; i++) {
      run += lanes[i];
      lanes[i] = run;
    }
  }
}
