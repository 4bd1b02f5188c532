package io.spindle.engine.index;

import io.spindle.engine.column.Chunk;
import io.spindle.engine.column.Column;
import io.spindle.engine.column.Counting;
import io.spindle.engine.column.LaneChunk;
import io.spindle.engine.column.Lanes;
import io.spindle.engine.column.Type;
import io.spindle.engine.work.Workers;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Looks all the lanes of one column up in another, which is too large for one table to be read
 * quickly. Both are dealt out by a hash, and each pair of hands then fits the processor's cache.
 *
 * @param found for each probing row, the first position that has its lane, or null
 * @param firsts the same for each indexed row; absent if no lane comes twice
 */
public record BulkMatch(Column found, Optional<Supplier<Column>> firsts) {
  private static final int ROWS_PER_HAND = 1 << 14;
  private static final int MOST_HANDS = 1 << 8;

  public static BulkMatch of(Column probing, Column indexed, Workers workers) {
    int hands = Integer.highestOneBit(Math.clamp(indexed.size() / ROWS_PER_HAND, 1, MOST_HANDS));
    Dealt keys = new Dealt(indexed, hands, true, workers);
    Dealt sought = new Dealt(probing, hands, false, workers);
    List<Boolean> repeats =
        workers.map(hands, Table::new, (table, hand) -> table.match(keys, sought, hand));
    return new BulkMatch(
        sought.gathered(), repeats.contains(true) ? Optional.of(keys::gathered) : Optional.empty());
  }

  /**
   * A column's hashes by hand, each of which is later replaced by its answer. No two lanes share
   * one.
   */
  private static final class Dealt {
    private static final int HAND_SHIFT = 20;

    final long[] hashes;
    final int[] rows;
    final int[] starts;
    private final Column column;
    private final Workers workers;

    /** For each chunk's worth of rows, its first place in each hand. */
    private final int[][] places;

    Dealt(Column column, int hands, boolean notesRows, Workers workers) {
      this.column = column;
      this.workers = workers;
      this.hashes = new long[column.size()];
      this.rows = new int[notesRows ? column.size() : 0];
      this.starts = new int[hands + 1];
      this.places = new int[Math.ceilDiv(column.size(), Chunk.MAX_ROWS)][hands];
      workers.run(
          places.length,
          this::room,
          (room, piece) -> count(room, hash(piece, room), places[piece]));
      Counting.toPlaces(places, starts);
      workers.run(
          places.length,
          this::room,
          (room, piece) ->
              deal(room, hash(piece, room), piece * Chunk.MAX_ROWS, places[piece].clone()));
    }

    /** The answers in the order of the rows. */
    Column gathered() {
      return Column.of(
          workers.map(
              places.length,
              this::room,
              (room, piece) -> {
                int count = hash(piece, room);
                int[] next = places[piece].clone();
                for (int i = 0; i < count; i++) {
                  room[i] = hashes[next[handOf(room[i], next)]++];
                }
                return LaneChunk.of(Type.Simple.INTEGER, room, 0, count);
              }));
    }

    private long[] room() {
      return new long[Math.min(column.size(), Chunk.MAX_ROWS)];
    }

    private int hash(int piece, long[] room) {
      int count = Math.min(room.length, column.size() - piece * Chunk.MAX_ROWS);
      column.read(piece * Chunk.MAX_ROWS, count, room, 0);
      for (int i = 0; i < count; i++) {
        room[i] = LaneTable.mix(room[i]);
      }
      return count;
    }

    private static void count(long[] some, int count, int[] counts) {
      for (int i = 0; i < count; i++) {
        counts[handOf(some[i], counts)]++;
      }
    }

    private void deal(long[] some, int count, int firstRow, int[] next) {
      for (int i = 0; i < count; i++) {
        int place = next[handOf(some[i], next)]++;
        hashes[place] = some[i];
        if (rows.length > 0) {
          rows[place] = firstRow + i;
        }
      }
    }

    private static int handOf(long hash, int[] hands) {
      return (int) (hash >>> HAND_SHIFT) & (hands.length - 1);
    }
  }

  /** One thread's table for a hand. A slot has a hash, and a position plus one. */
  private static final class Table {
    private long[] slots = {};

    /** Answers one hand of each side, and says whether an indexed lane came twice. */
    boolean match(Dealt keys, Dealt sought, int hand) {
      int count = keys.starts[hand + 1] - keys.starts[hand];
      int length =
          Column.checkSize(
              2 * Long.highestOneBit(Math.max(4, count) * (count < 4 * ROWS_PER_HAND ? 6L : 3L)));
      if (slots.length == length) {
        Arrays.fill(slots, 0);
      } else {
        slots = new long[length];
      }
      boolean repeats =
          add(slots, keys.hashes, keys.rows, keys.starts[hand], keys.starts[hand + 1]);
      find(slots, sought.hashes, sought.starts[hand], sought.starts[hand + 1]);
      return repeats;
    }

    private static boolean add(long[] slots, long[] hashes, int[] rows, int from, int to) {
      long repeats = 0;
      for (int i = from; i < to; i++) {
        int slot = slotOf(slots, hashes[i]);
        long known = slots[slot + 1];
        repeats |= known;
        slots[slot] = hashes[i];
        slots[slot + 1] = known | (~Lanes.unlessZero(known) & (rows[i] + 1L));
        hashes[i] = slots[slot + 1] - 1;
      }
      return repeats != 0;
    }

    private static void find(long[] slots, long[] hashes, int from, int to) {
      for (int i = from; i < to; i++) {
        long position = slots[slotOf(slots, hashes[i]) + 1] - 1;
        hashes[i] = position & ~(position >> 63 >>> 1);
      }
    }

    private static int slotOf(long[] slots, long hash) {
      int slot = (int) (hash >>> Long.numberOfLeadingZeros(slots.length - 1)) & -2;
      while ((Lanes.unlessZero(slots[slot + 1]) & (slots[slot] ^ hash)) != 0) {
        slot = (slot + 2) & (slots.length - 1);
      }
      return slot;
    }
  }
}
