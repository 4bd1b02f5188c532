package io.spindle.sql.store;

import io.spindle.engine.column.Chunk;
import io.spindle.engine.column.Column;
import io.spindle.engine.work.Workers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** Edits of a column that share the chunks which they do not touch, and leave no crumbs. */
final class ColumnEdits {
  /** Chunks of long texts stay short, or each edit would copy much. */
  private static final long MOST_JOINED_BYTES = 1 << 20;

  /** Joining two chunks of this many rows makes no query quicker. */
  private static final int LONG_ENOUGH = 1 << 12;

  private ColumnEdits() {}

  /** Neighbouring chunks that are to become one. */
  private record Stretch(int from, int rows, long bytes) {
    /** As in a binary counter, so a row that is appended is copied only a few times. */
    boolean takes(Stretch next) {
      return rows <= 2 * next.rows
          && Math.min(rows, next.rows) < LONG_ENOUGH
          && rows + next.rows <= Chunk.MAX_ROWS
          && bytes + next.bytes <= MOST_JOINED_BYTES;
    }
  }

  static Column without(Column column, BitSet positions) {
    List<Chunk> chunks = new ArrayList<>();
    for (int number = 0; number < column.chunkCount(); number++) {
      Chunk chunk = column.chunk(number);
      BitSet rows = positions.get(column.start(number), column.start(number + 1));
      if (rows.isEmpty()) {
        chunks.add(chunk);
      } else {
        rows.flip(0, chunk.size());
        int[] kept = rows.stream().toArray();
        chunks.addAll(Column.of(List.of(chunk)).pick(kept, kept.length).chunks());
      }
    }
    return tidied(Column.of(chunks));
  }

  /** Puts each added value before the row at its place. The places ascend. */
  static Column spliced(Column column, Column added, int[] places) {
    Column both = Column.concat(List.of(column, added), Workers.CALLER);
    List<Column> parts = new ArrayList<>();
    int next = 0;
    for (int number = 0; number < column.chunkCount(); number++) {
      int from = column.start(number);
      int to = column.start(number + 1);
      int first = next;
      while (next < places.length && places[next] < to) {
        next++;
      }
      if (next == first) {
        parts.add(both.slice(from, to));
        continue;
      }
      int[] rows = new int[to - from + next - first];
      for (int i = 0, row = from, taken = first; i < rows.length; i++) {
        rows[i] = taken < next && places[taken] == row ? column.size() + taken++ : row++;
      }
      // A chunk that overflows is cut evenly, so that its parts have room for more.
      int length = Math.ceilDiv(rows.length, Math.ceilDiv(rows.length, Chunk.MAX_ROWS));
      for (int start = 0; start < rows.length; start += length) {
        int[] some = Arrays.copyOfRange(rows, start, Math.min(rows.length, start + length));
        parts.add(both.pick(some, some.length));
      }
    }
    parts.add(both.slice(column.size() + next, both.size()));
    return tidied(Column.concat(parts, Workers.CALLER));
  }

  /** The same values, with short chunks joined. */
  static Column tidied(Column column) {
    List<Stretch> stretches = new ArrayList<>();
    for (int number = 0; number < column.chunkCount(); number++) {
      Chunk chunk = column.chunk(number);
      Stretch last = new Stretch(column.start(number), chunk.size(), chunk.bytes());
      while (!stretches.isEmpty() && stretches.getLast().takes(last)) {
        Stretch before = stretches.removeLast();
        last = new Stretch(before.from, before.rows + last.rows, before.bytes + last.bytes);
      }
      stretches.add(last);
    }
    if (stretches.size() == column.chunkCount()) {
      return column;
    }
    List<Column> parts = new ArrayList<>();
    for (Stretch stretch : stretches) {
      Column part = column.slice(stretch.from, stretch.from + stretch.rows);
      parts.add(
          part.chunkCount() == 1
              ? part
              : part.pick(IntStream.range(0, stretch.rows).toArray(), stretch.rows));
    }
    return Column.concat(parts, Workers.CALLER);
  }
}
