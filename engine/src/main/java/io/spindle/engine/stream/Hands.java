package io.spindle.engine.stream;

import io.spindle.engine.column.Column;
import io.spindle.engine.column.Counting;
import io.spindle.engine.column.Type;
import io.spindle.engine.plan.Source;
import io.spindle.engine.plan.Symbol;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;

/** Rows on disk, dealt out by a hash of their first columns. Each hand keeps their order. */
final class Hands implements AutoCloseable {
  static final int COUNT = 64;

  /** The hashes, numbers and places that dealing needs for each row. */
  private static final int WORKING_BYTES_PER_ROW = 24;

  /** Sees the hashes of rows that are being dealt, and says which to keep. */
  interface Sieve {
    boolean keeps(long hash);
  }

  private final Job job;
  private final int keys;
  private final int width;
  private final Sieve sieve;
  private final Spill file;
  private final List<List<Spill.Block>> hands = new ArrayList<>();
  private final long[] bytes = new long[COUNT];
  private final long[] rows = new long[COUNT];
  private final List<Source.Data> held = new ArrayList<>();
  private long heldBytes;

  Hands(Job job, int keys, int width, Sieve sieve) {
    this.job = job;
    this.keys = keys;
    this.width = width;
    this.sieve = sieve;
    this.file = new Spill(job.engine().settings().spillFolder(), job.workers(), job.segmentBytes());
    IntStream.range(0, COUNT).forEach(_ -> hands.add(new ArrayList<>()));
  }

  void add(Source.Data data) {
    held.add(data);
    heldBytes += Segmenting.weigh(data) + (long) WORKING_BYTES_PER_ROW * data.rows();
    if (heldBytes >= job.segmentBytes()) {
      flush();
    }
  }

  /** Writes what is held. This must follow the last rows. */
  void flush() {
    Source.Data all = Segmenting.concat(held, width, job.workers());
    held.clear();
    heldBytes = 0;
    if (all.rows() == 0) {
      return;
    }
    long[] numbers = ValueHashes.of(all, keys, job.workers());
    for (int i = 0; i < numbers.length; i++) {
      numbers[i] =
          sieve.keeps(numbers[i])
              ? numbers[i] >>> (Long.SIZE - Integer.numberOfTrailingZeros(COUNT))
              : COUNT;
    }
    int[] starts = new int[COUNT + 2];
    int[] order =
        Counting.rowsInOrder(
            Column.ofLanes(Type.Simple.INTEGER, numbers, numbers.length), 0, starts, job.workers());
    List<Spill.Block> blocks = file.write(all, order, Arrays.copyOf(starts, COUNT + 1));
    double bytesPerRow = (double) Segmenting.weigh(all) / all.rows();
    for (int hand = 0; hand < COUNT; hand++) {
      Spill.Block block = blocks.get(hand);
      if (block.rows() > 0) {
        hands.get(hand).add(block);
        rows[hand] += block.rows();
        bytes[hand] += (long) (bytesPerRow * block.rows());
      }
    }
  }

  /** What a hand takes in memory, with so many more bytes for each row. */
  long bytes(int hand, int workingBytesPerRow) {
    return bytes[hand] + workingBytesPerRow * rows[hand];
  }

  /** A hand's rows, as scans of about a segment each. */
  Pieces open(int hand, List<Symbol> columns) {
    Deque<Spill.Block> left = new ArrayDeque<>(hands.get(hand));
    return Pieces.scanning(
        _ -> {
          List<Spill.Block> some = new ArrayList<>();
          int most =
              Segmenting.rowsIn(
                  job.segmentBytes(), Math.clamp(rows[hand], 0, Column.MAX_ROWS), bytes[hand]);
          for (long taken = 0; taken < most && !left.isEmpty(); taken += some.getLast().rows()) {
            some.add(left.removeFirst());
          }
          return some.isEmpty() ? null : file.readAll(some, width);
        },
        columns);
  }

  /** A hand's rows at once. */
  Source.Data read(int hand) {
    return file.readAll(hands.get(hand), width);
  }

  @Override
  public void close() {
    file.close();
  }
}
