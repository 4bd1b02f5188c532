package io.spindle.engine.term;

import static io.spindle.engine.column.Lanes.NULL;

import io.spindle.engine.column.Counting;
import io.spindle.engine.column.LaneStatistics;
import io.spindle.engine.column.Type;
import org.jspecify.annotations.Nullable;

/** For each row of a pipeline, a position from a list; a negative one is null. */
public final class Positions extends Term {
  private static final int FEWEST_BLOCK_BITS = 16;
  private static final int MOST_BLOCKS = 512;

  /** Reads the lanes that some adjacent positions give. */
  interface Reader {
    void read(int first, int count, long[] out);
  }

  /**
   * The list in the order of the blocks of its positions. Reading far and wide waits for each
   * page's address in turn, where a block, or the current place in each block, stays at hand.
   *
   * @param places for each row, where its position is in {@code dealt}; null's place is the last
   * @param starts where each block's positions start
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Dealing(int[] places, int[] dealt, int[] starts) {}

  private final int[] positions;
  private final int limit;
  private final int blockBits;
  private @Nullable Dealing dealing;

  /** Every position must be below {@code limit}. */
  public Positions(int[] positions, int limit, boolean nullable) {
    super(Type.Simple.INTEGER, LaneStatistics.between(0, limit - 1, nullable), false);
    this.positions = positions;
    this.limit = limit;
    this.blockBits =
        Math.max(
            FEWEST_BLOCK_BITS, Integer.SIZE - Integer.numberOfLeadingZeros(limit / MOST_BLOCKS));
  }

  int size() {
    return positions.length;
  }

  int limit() {
    return limit;
  }

  @Override
  protected long[] computeLanes(Batch batch, long[] buffer) {
    int[] rows = batch.rows();
    for (int i = 0, count = batch.size(); i < count; i++) {
      int position = positions[rows[i]];
      buffer[i] = position < 0 ? NULL : position;
    }
    return buffer;
  }

  /** The lanes at all the positions, in the order of {@link #places}. */
  FlatLanes dealt(Reader reader, LaneStatistics range) {
    Dealing known = dealing();
    FlatLanes all = new FlatLanes(known.dealt().length + 1, range);
    long[] block = new long[Math.min(limit, 1 << blockBits)];
    long[] picked = new long[Batch.MAX_ROWS];
    for (int number = 0; number < known.starts().length - 1; number++) {
      int first = number << blockBits;
      reader.read(first, Math.min(block.length, limit - first), block);
      for (int from = known.starts()[number], end = known.starts()[number + 1];
          from < end;
          from += picked.length) {
        int count = Math.min(picked.length, end - from);
        pick(block, known.dealt(), from, count, first, picked);
        all.write(picked, count, from);
      }
    }
    all.write(new long[] {range.hasNulls() ? NULL : range.min()}, 1, known.dealt().length);
    return all;
  }

  /** For each row, where its lane is among those that were dealt. */
  int[] places() {
    return dealing().places();
  }

  private static void pick(long[] block, int[] dealt, int from, int count, int first, long[] out) {
    for (int i = 0; i < count; i++) {
      out[i] = block[dealt[from + i] - first];
    }
  }

  private synchronized Dealing dealing() {
    if (dealing == null) {
      int[][] next = {new int[((limit - 1) >> blockBits) + 1]};
      for (int position : positions) {
        next[0][Math.max(0, position) >> blockBits] += position < 0 ? 0 : 1;
      }
      int[] starts = new int[next[0].length + 1];
      Counting.toPlaces(next, starts);
      dealing = new Dealing(new int[positions.length], new int[starts[starts.length - 1]], starts);
      for (int from = 0; from < positions.length; from += Batch.MAX_ROWS) {
        deal(
            from,
            Math.min(positions.length, from + Batch.MAX_ROWS),
            next[0],
            dealing.places(),
            dealing.dealt());
      }
    }
    return dealing;
  }

  private void deal(int from, int to, int[] next, int[] places, int[] dealt) {
    for (int row = from; row < to; row++) {
      int position = positions[row];
      places[row] = position < 0 ? dealt.length : next[position >> blockBits]++;
      if (position >= 0) {
        dealt[places[row]] = position;
      }
    }
  }
}
