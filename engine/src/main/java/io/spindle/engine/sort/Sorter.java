package io.spindle.engine.sort;

import io.spindle.engine.work.Workers;
import java.util.Arrays;
import java.util.List;

/**
 * A stable radix sort of row numbers, most significant digit first. Later keys are looked at only
 * for rows that tie, and the buckets of the first digit are sorted in parallel.
 */
public final class Sorter {
  private static final int INSERTION_ROWS = 24;
  private static final int PARALLEL_ROWS = 1 << 16;
  private static final int MAX_DIGIT_BITS = 12;

  /** More rows than this lie on so many pages that they must go to fewer buckets at a time. */
  private static final int NEAR_ROWS = 1 << 18;

  private static final int FAR_DIGIT_BITS = 8;

  private final List<Level> levels;
  private final Workers workers;
  private final int[] rows;
  private final long[] words;
  private final int[] spareRows;
  private final long[] spareWords;

  private Sorter(List<Level> levels, int count, Workers workers) {
    this.levels = levels;
    this.workers = workers;
    this.rows = new int[count];
    this.words = new long[count];
    this.spareRows = new int[count];
    this.spareWords = new long[count];
    Arrays.setAll(rows, i -> i);
  }

  /** The numbers of {@code count} rows, in the order of the keys. */
  public static int[] order(List<SortColumn> keys, int count, Workers workers) {
    Sorter sorter = new Sorter(Level.of(keys), count, workers);
    sorter.sort(0, count, 0, 0);
    return sorter.rows;
  }

  /** Sorts rows that tie on everything before this level and depth. */
  private void sort(int from, int to, int firstLevel, int firstDepth) {
    int level = firstLevel;
    int depth = firstDepth;
    // A loop for as long as all the rows tie, so that long equal strings do not fill the stack.
    while (to - from > 1 && level < levels.size()) {
      fill(from, to, levels.get(level), depth);
      if (differingBits(from, to) != 0) {
        sortWords(from, to, level, depth);
        return;
      }
      boolean deeper = levels.get(level).goesDeeper(words[from]);
      level += deeper ? 0 : 1;
      depth = deeper ? depth + 1 : 0;
    }
  }

  private void fill(int from, int to, Level level, int depth) {
    if (to - from < PARALLEL_ROWS || level instanceof Level.Boxed) {
      level.fill(rows, from, to, depth, words);
      return;
    }
    boolean isUnmoved = to - from == rows.length;
    workers.run(
        Math.ceilDiv(to - from, PARALLEL_ROWS),
        piece -> {
          int start = from + piece * PARALLEL_ROWS;
          int end = Math.min(to, start + PARALLEL_ROWS);
          if (isUnmoved && level instanceof Level.Packed packed) {
            packed.fillInOrder(start, end - start, words, start);
          } else {
            level.fill(rows, start, end, depth, words);
          }
        });
  }

  private void sortWords(int from, int to, int level, int depth) {
    if (to - from <= INSERTION_ROWS) {
      insertionSort(from, to);
    }
    if (isAscending(from, to)) {
      sortTies(from, to, level, depth);
      return;
    }
    int differing = Long.SIZE - Long.numberOfLeadingZeros(differingBits(from, to));
    int bits =
        Math.min(
            differing,
            Math.clamp(
                Integer.SIZE - Integer.numberOfLeadingZeros(to - from) - 1,
                4,
                to - from > NEAR_ROWS ? FAR_DIGIT_BITS : MAX_DIGIT_BITS));
    int[] starts = distribute(from, to, differing - bits, 1 << bits);
    if (to - from >= PARALLEL_ROWS) {
      workers.run(1 << bits, bucket -> sortWords(starts[bucket], starts[bucket + 1], level, depth));
      return;
    }
    // Small buckets are sorted together, since a call for each would cost more than they do.
    int small = from;
    for (int bucket = 0; bucket < 1 << bits; bucket++) {
      if (starts[bucket + 1] - starts[bucket] > INSERTION_ROWS) {
        sortSmall(small, starts[bucket], level, depth);
        sortWords(starts[bucket], starts[bucket + 1], level, depth);
        small = starts[bucket + 1];
      }
    }
    sortSmall(small, to, level, depth);
  }

  private void sortSmall(int from, int to, int level, int depth) {
    insertionSort(from, to);
    sortTies(from, to, level, depth);
  }

  private void sortTies(int from, int to, int level, int depth) {
    Level current = levels.get(level);
    if (level + 1 == levels.size() && !(current instanceof Level.Text)) {
      return;
    }
    for (int start = from, end; start < to; start = end) {
      long word = words[start];
      end = start + 1;
      while (end < to && words[end] == word) {
        end++;
      }
      if (end - start > 1) {
        boolean deeper = current.goesDeeper(word);
        sort(start, end, deeper ? level : level + 1, deeper ? depth + 1 : 0);
      }
    }
  }

  /** Moves the rows into buckets by one digit, and gives where each starts and the last ends. */
  private int[] distribute(int from, int to, int shift, int buckets) {
    int pieces = to - from < PARALLEL_ROWS ? 1 : workers.threads();
    int[][] next = new int[pieces][buckets];
    inPieces(from, to, pieces, (piece, start, end) -> count(start, end, shift, next[piece]));
    int[] starts = new int[buckets + 1];
    int at = from;
    for (int bucket = 0; bucket < buckets; bucket++) {
      starts[bucket] = at;
      for (int[] counts : next) {
        int count = counts[bucket];
        counts[bucket] = at;
        at += count;
      }
    }
    starts[buckets] = to;
    inPieces(from, to, pieces, (piece, start, end) -> scatter(start, end, shift, next[piece]));
    inPieces(
        from,
        to,
        pieces,
        (_, start, end) -> {
          System.arraycopy(spareRows, start, rows, start, end - start);
          System.arraycopy(spareWords, start, words, start, end - start);
        });
    return starts;
  }

  private interface Piece {
    void run(int number, int from, int to);
  }

  private void inPieces(int from, int to, int pieces, Piece task) {
    if (pieces == 1) {
      task.run(0, from, to);
      return;
    }
    long count = (long) to - from;
    workers.run(
        pieces,
        piece ->
            task.run(
                piece,
                from + (int) (count * piece / pieces),
                from + (int) (count * (piece + 1) / pieces)));
  }

  private void count(int from, int to, int shift, int[] counts) {
    for (int i = from; i < to; i++) {
      counts[(int) (words[i] >>> shift) & (counts.length - 1)]++;
    }
  }

  private void scatter(int from, int to, int shift, int[] next) {
    for (int i = from; i < to; i++) {
      int target = next[(int) (words[i] >>> shift) & (next.length - 1)]++;
      spareWords[target] = words[i];
      spareRows[target] = rows[i];
    }
  }

  private void insertionSort(int from, int to) {
    for (int i = from + 1; i < to; i++) {
      long word = words[i];
      int row = rows[i];
      int at = i;
      for (; at > from && Long.compareUnsigned(words[at - 1], word) > 0; at--) {
        words[at] = words[at - 1];
        rows[at] = rows[at - 1];
      }
      words[at] = word;
      rows[at] = row;
    }
  }

  private boolean isAscending(int from, int to) {
    for (int i = from + 1; i < to; i++) {
      if (Long.compareUnsigned(words[i - 1], words[i]) > 0) {
        return false;
      }
    }
    return true;
  }

  private long differingBits(int from, int to) {
    long differing = 0;
    for (int i = from + 1; i < to; i++) {
      differing |= words[i] ^ words[from];
    }
    return differing;
  }
}
