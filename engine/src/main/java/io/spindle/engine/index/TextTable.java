package io.spindle.engine.index;

import static io.spindle.engine.column.Lanes.NULL;

import io.spindle.engine.column.Column;
import io.spindle.engine.column.Dictionary;
import io.spindle.engine.column.Lanes;
import io.spindle.engine.column.TextChunk;
import io.spindle.engine.column.TextColumns;
import io.spindle.engine.column.TextWords;
import io.spindle.engine.column.Type;
import java.util.Arrays;
import java.util.List;

/** A hash table from the bytes of a key's strings to the first position that has them. */
public final class TextTable {
  /** Two slots for each key must fit in one array. */
  static final int MAX_KEYS = 1 << 29;

  private static final long POSITION_BITS = 0xFFFFFFFFL;
  private static final long UNSURE = -1;

  /** Up to so many keys get four times the slots, so that few probes go past the first. */
  private static final int FEW_KEYS = 1 << 15;

  private final TextWords keys;

  /** Each slot holds half a hash, and then a position plus one. */
  private final long[] slots;

  private int distinct;

  /** The keys are text, or coded text. */
  TextTable(Column column) {
    this.keys =
        TextWords.ofAll(
            column.type() instanceof Type.Coded(Dictionary dictionary)
                ? Column.ofLanes(
                    new Type.TextAt(TextColumns.of(dictionary)), column.lanes(), column.size())
                : column);
    this.slots =
        new long
            [Integer.highestOneBit(
                Math.max(1, column.size()) * (column.size() <= FEW_KEYS ? 12 : 3))];
    for (int position = 0; position < column.size(); position++) {
      int slot = slotOf(keys, position, position);
      if (slots[slot] == 0) {
        slots[slot] = (keys.hash(position) & ~POSITION_BITS) | (position + 1L);
        distinct++;
      }
    }
  }

  int distinctKeys() {
    return distinct;
  }

  /** For each of some strings, its first position here, or null. */
  public void findAll(TextChunk strings, long[] found) {
    int count = strings.size();
    if (distinct == 0) {
      Arrays.fill(found, 0, count, NULL);
      return;
    }
    TextWords wanted = TextWords.ofAll(Column.of(List.of(strings)));
    // The first two loops have no branches, so that the processor overlaps their cache misses.
    for (int i = 0; i < count; i++) {
      long hash = wanted.hash(i);
      found[i] = slots[(int) hash & (slots.length - 1)] ^ (hash & ~POSITION_BITS);
    }
    for (int i = 0; i < count; i++) {
      long position = (found[i] & POSITION_BITS) - 1;
      long isEmpty = position >> 63;
      long isOther = Lanes.unlessZero(found[i] >>> Integer.SIZE) | isEmpty;
      long isUnsure = isOther | wanted.unlessSpelledAlike(i, keys, (int) (position & ~isOther));
      found[i] = (isEmpty & NULL) | (~isEmpty & (position | isUnsure));
    }
    for (int i = 0; i < count; i++) {
      if (found[i] == UNSURE) {
        long entry = slots[slotOf(wanted, i, i)];
        found[i] = entry == 0 ? NULL : (entry & POSITION_BITS) - 1;
      }
    }
  }

  /** The slot that holds a string, or the empty one that would. */
  private int slotOf(TextWords text, int place, long position) {
    long hash = text.hash(place);
    int slot = (int) hash & (slots.length - 1);
    while (slots[slot] != 0
        && !(((slots[slot] ^ hash) & ~POSITION_BITS) == 0
            && text.matches(place, position, keys, (int) slots[slot] - 1))) {
      slot = (slot + 1) & (slots.length - 1);
    }
    return slot;
  }
}
