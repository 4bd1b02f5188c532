package io.spindle.engine.sort;

import io.spindle.engine.column.Bytes;
import io.spindle.engine.column.Column;
import io.spindle.engine.column.TextChunk;
import io.spindle.engine.column.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Some sort keys, or part of one, as an unsigned word for each row. Rows that tie go on to the next
 * level.
 */
sealed interface Level {
  /**
   * Sets {@code words[i]} for each {@code rows[i]} in [from, to). Only text has a depth beyond 0.
   */
  void fill(int[] rows, int from, int to, int depth, long[] words);

  /** Whether rows that tie on this word have more of this level to compare. */
  default boolean goesDeeper(long word) {
    return false;
  }

  /** Packs neighbouring keys into one word where their ranges allow. */
  static List<Level> of(List<SortColumn> keys) {
    List<Level> levels = new ArrayList<>();
    for (SortColumn key : keys) {
      if (!key.hasRanks()) {
        levels.add(key.values().type() == Type.Simple.TEXT ? new Text(key) : new Boxed(key));
      } else if (!levels.isEmpty()
          && levels.getLast() instanceof Packed last
          && last.bits() + key.bits() < Long.SIZE) {
        levels.set(levels.size() - 1, last.with(key, 0));
      } else {
        if (!levels.isEmpty()
            && levels.getLast() instanceof Packed last
            && last.bits() < Long.SIZE - 1) {
          levels.set(levels.size() - 1, last.with(key, last.bits() + key.bits() - (Long.SIZE - 1)));
        }
        levels.add(new Packed(List.of(key), 0));
      }
    }
    return levels;
  }

  /** The last key may lack some low bits. It then only spares the next level most ties. */
  record Packed(List<SortColumn> keys, int droppedBits) implements Level {
    private static final int BLOCK_ROWS = 2048;

    int bits() {
      return keys.stream().mapToInt(SortColumn::bits).sum() - droppedBits;
    }

    Packed with(SortColumn key, int dropped) {
      return new Packed(Stream.concat(keys.stream(), Stream.of(key)).toList(), dropped);
    }

    private int droppedOf(int key) {
      return key == keys.size() - 1 ? droppedBits : 0;
    }

    /** Sets the words of consecutive rows, from {@code words[at]} on. */
    void fillInOrder(int first, int count, long[] words, int at) {
      Arrays.fill(words, at, at + count, 0);
      long[] lanes = new long[Math.min(count, BLOCK_ROWS)];
      for (int done = 0; done < count; done += BLOCK_ROWS) {
        int length = Math.min(BLOCK_ROWS, count - done);
        for (int key = 0; key < keys.size(); key++) {
          keys.get(key).values().read(first + done, length, lanes, 0);
          keys.get(key).append(lanes, length, droppedOf(key), words, at + done);
        }
      }
    }

    @Override
    public void fill(int[] rows, int from, int to, int depth, long[] words) {
      Arrays.fill(words, from, to, 0);
      for (int number = 0; number < keys.size(); number++) {
        SortColumn key = keys.get(number);
        int dropped = droppedOf(number);
        int bits = key.bits() - dropped;
        Column values = key.values();
        for (int i = from; i < to; i++) {
          words[i] = words[i] << bits | key.rank(values.lane(rows[i])) >>> dropped;
        }
      }
    }
  }

  /** Seven bytes of text at a time, and then how many of them there were. */
  record Text(SortColumn key) implements Level {
    private static final int BYTES = 7;

    @Override
    public void fill(int[] rows, int from, int to, int depth, long[] words) {
      Column values = key.values();
      for (int i = from; i < to; i++) {
        int number = values.chunkAt(rows[i]);
        TextChunk chunk = (TextChunk) values.chunk(number);
        int index = rows[i] - values.start(number);
        if (chunk.isNull(index)) {
          words[i] = key.nullsFirst() ? 0 : -1;
        } else {
          long word = word(chunk, chunk.start(index) + depth * BYTES, chunk.end(index));
          words[i] = key.descending() ? ~word : word;
        }
      }
    }

    @Override
    public boolean goesDeeper(long word) {
      return ((key.descending() ? ~word : word) & 0xFF) == BYTES + 1;
    }

    private static long word(TextChunk chunk, int start, int end) {
      int length = Math.min(BYTES, end - start);
      long word = Long.reverseBytes(Bytes.getLong(chunk.utf8(), start)) & ~(-1L >>> (length * 8));
      for (int shift = 56; !chunk.isAscii() && shift > 0; shift -= 8) {
        // Strings order by UTF-16, where U+E000 to U+FFFF come after the four-byte characters.
        word += (word >>> shift & 0xFE) == 0xEE ? 8L << shift : 0;
      }
      return word | (length + 1);
    }
  }

  /** Values of any kind, ranked among the rows at hand by comparing them. */
  record Boxed(SortColumn key) implements Level {
    @Override
    public void fill(int[] rows, int from, int to, int depth, long[] words) {
      record Entry(int index, @Nullable Object value) {}
      Entry[] entries = new Entry[to - from];
      Arrays.setAll(entries, i -> new Entry(from + i, key.values().get(rows[from + i])));
      Arrays.sort(entries, (a, b) -> key.compare(a.value(), b.value()));
      long rank = 0;
      for (int i = 0; i < entries.length; i++) {
        rank += i > 0 && key.compare(entries[i - 1].value(), entries[i].value()) != 0 ? 1 : 0;
        words[entries[i].index()] = rank;
      }
    }
  }
}
