package io.spindle.engine.sort;

import static io.spindle.engine.column.Lanes.NULL;

import io.spindle.engine.column.Chunk;
import io.spindle.engine.column.Column;
import io.spindle.engine.column.LaneChunk;
import io.spindle.engine.column.LaneStatistics;
import io.spindle.engine.column.Type;
import io.spindle.engine.function.Direction;
import io.spindle.engine.work.Workers;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A sort key's values, with its direction. */
public record SortColumn(Column values, boolean descending, boolean nullsFirst) {
  /** One key without nulls that orders the rows as these do, or null if a lane cannot hold it. */
  public static @Nullable SortColumn packed(List<SortColumn> keys, Workers workers) {
    List<Level> levels = Level.of(keys);
    if (levels.size() > 1
        || !(levels.getFirst() instanceof Level.Packed all)
        || all.bits() == Long.SIZE) {
      return null;
    }
    int rows = keys.getFirst().values().size();
    List<Chunk> chunks =
        workers.map(
            Math.ceilDiv(rows, Chunk.MAX_ROWS),
            () -> new long[Math.min(rows, Chunk.MAX_ROWS)],
            (words, chunk) -> {
              int first = chunk * Chunk.MAX_ROWS;
              int count = Math.min(Chunk.MAX_ROWS, rows - first);
              all.fillInOrder(first, count, words, 0);
              return LaneChunk.of(Type.Simple.INTEGER, words, 0, count);
            });
    return new SortColumn(Column.of(chunks), false, true);
  }

  /** A number above every lane of {@link #packed}; the largest long if there is no such key. */
  public static long rankCount(List<SortColumn> keys) {
    int bits = keys.stream().mapToInt(key -> key.hasRanks() ? key.bits() : Long.SIZE).sum();
    return bits < Long.SIZE - 1 ? 1L << bits : Long.MAX_VALUE;
  }

  /** Whether the statistics show that the rows are in this order already. */
  public boolean isInOrder() {
    return hasRanks()
        && values.statistics().isSorted()
        && !descending
        && (nullsFirst || !values.statistics().hasNulls());
  }

  /** Whether {@link #rank} applies. */
  boolean hasRanks() {
    return values.type().isOrdered();
  }

  /** The bits that a rank needs. */
  int bits() {
    return Long.SIZE - Long.numberOfLeadingZeros(largestRank());
  }

  /** An unsigned number that orders as the lane should. */
  long rank(long lane) {
    LaneStatistics range = values.statistics();
    if (lane == NULL) {
      return nullsFirst ? 0 : largestRank();
    }
    return (descending ? range.max() - lane : lane - range.min())
        + (nullsFirst && range.hasNulls() ? 1 : 0);
  }

  /** Shifts the ranks of some lanes into the low end of words, from {@code words[at]} on. */
  void append(long[] lanes, int count, int droppedBits, long[] words, int at) {
    int bits = bits() - droppedBits;
    if (values.statistics().hasNulls()) {
      for (int i = 0; i < count; i++) {
        words[at + i] = words[at + i] << bits | rank(lanes[i]) >>> droppedBits;
      }
      return;
    }
    long flip = descending ? -1 : 0;
    long first = (descending ? values.statistics().max() : values.statistics().min()) ^ flip;
    for (int i = 0; i < count; i++) {
      words[at + i] = words[at + i] << bits | ((lanes[i] ^ flip) - first) >>> droppedBits;
    }
  }

  /** Orders two values of the column. */
  int compare(@Nullable Object a, @Nullable Object b) {
    return new Direction(descending, nullsFirst).compare(a, b);
  }

  private long largestRank() {
    LaneStatistics range = values.statistics();
    return range.isEmpty() ? 0 : range.max() - range.min() + (range.hasNulls() ? 1 : 0);
  }
}
