package io.spindle.engine.column;

import static io.spindle.engine.column.Lanes.NULL;

import io.spindle.engine.work.Workers;
import java.util.Arrays;

/** Sorts the rows of a column with a narrow range by counting its lanes. */
public final class Counting {
  private static final int BLOCK_ROWS = 2048;
  private static final int FEWEST_ROWS_A_THREAD = 1 << 15;

  /** Beyond both of these, the places that are written lie on too many pages for one pass. */
  private static final int MOST_BUCKETS = 512;

  private static final int NEAR_ROWS = 1 << 19;

  private interface BlockTask {
    void run(int piece, int from, int count, long[] numbers);
  }

  private Counting() {}

  /**
   * The rows in the order of their numbers, and in their own where those are equal. A lane's number
   * is its distance from {@code zero}, and null's is 0.
   *
   * @param starts gets where each number's rows start, and then where the last end
   */
  public static int[] rowsInOrder(Column column, long zero, int[] starts, Workers workers) {
    int numbers = starts.length - 1;
    int[] rows = new int[column.size()];
    if (numbers <= MOST_BUCKETS || column.size() <= NEAR_ROWS) {
      deal(column, zero, 0, starts, rows, new char[0], workers);
      return rows;
    }
    int shift =
        Math.min(
            Character.SIZE,
            Integer.SIZE - Integer.numberOfLeadingZeros((numbers - 1) / MOST_BUCKETS));
    int[] buckets = new int[((numbers - 1) >> shift) + 2];
    char[] rests = new char[rows.length];
    deal(column, zero, shift, buckets, rows, rests, workers);
    workers.run(
        buckets.length - 1,
        bucket -> {
          int[] next = new int[Math.min(1 << shift, numbers - (bucket << shift))];
          sortBucket(rows, rests, buckets[bucket], buckets[bucket + 1], next);
          System.arraycopy(next, 0, starts, (bucket << shift) + 1, next.length);
        });
    return rows;
  }

  /** Sorts by the high bits of the numbers. Any low bits go to {@code rests}, beside their rows. */
  private static void deal(
      Column column,
      long zero,
      int shift,
      int[] starts,
      int[] rows,
      char[] rests,
      Workers workers) {
    int pieces =
        Math.clamp(
            column.size() / Math.max(starts.length, FEWEST_ROWS_A_THREAD), 1, workers.threads());
    int[][] next = new int[pieces][starts.length - 1];
    inPieces(
        column,
        zero,
        pieces,
        workers,
        (piece, _, count, lanes) -> {
          int[] counts = next[piece];
          for (int i = 0; i < count; i++) {
            counts[(int) lanes[i] >> shift]++;
          }
        });
    toPlaces(next, starts);
    inPieces(
        column,
        zero,
        pieces,
        workers,
        (piece, from, count, lanes) -> {
          int[] places = next[piece];
          for (int i = 0; i < count; i++) {
            int place = places[(int) lanes[i] >> shift]++;
            rows[place] = from + i;
            if (shift > 0) {
              rests[place] = (char) (lanes[i] & ((1 << shift) - 1));
            }
          }
        });
  }

  /** Leaves in {@code next} where the rows of each of the bucket's numbers end. */
  private static void sortBucket(int[] rows, char[] rests, int from, int to, int[] next) {
    for (int i = from; i < to; i++) {
      next[rests[i]]++;
    }
    for (int rest = 0, at = from; rest < next.length; rest++) {
      int count = next[rest];
      next[rest] = at;
      at += count;
    }
    int[] unsorted = Arrays.copyOfRange(rows, from, to);
    for (int i = 0; i < unsorted.length; i++) {
      rows[next[rests[from + i]]++] = unsorted[i];
    }
  }

  /** Turns each piece's counts into its first places, and notes where each number's start. */
  public static void toPlaces(int[][] next, int[] starts) {
    for (int number = 0, at = 0; number < starts.length - 1; number++) {
      for (int[] counts : next) {
        int count = counts[number];
        counts[number] = at;
        at += count;
      }
      starts[number + 1] = at;
    }
  }

  private static void inPieces(
      Column column, long zero, int pieces, Workers workers, BlockTask task) {
    boolean areNumbers = zero == 0 && !column.statistics().hasNulls();
    workers.run(
        pieces,
        piece -> {
          long[] lanes = new long[Math.min(BLOCK_ROWS, column.size())];
          int end = (int) (column.size() * (piece + 1L) / pieces);
          for (int from = (int) ((long) column.size() * piece / pieces);
              from < end;
              from += lanes.length) {
            int count = Math.min(lanes.length, end - from);
            column.read(from, count, lanes, 0);
            for (int i = 0; !areNumbers && i < count; i++) {
              lanes[i] = lanes[i] == NULL ? 0 : lanes[i] - zero;
            }
            task.run(piece, from, count, lanes);
          }
        });
  }
}
