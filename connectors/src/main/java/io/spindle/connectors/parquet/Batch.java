package io.spindle.connectors.parquet;

import static java.util.Objects.requireNonNull;

import io.spindle.engine.column.Column;
import io.spindle.engine.column.ReusedBytes;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One thread's room for the entries of a leaf, from one page or several, that make one chunk. */
final class Batch {
  final int capacity;
  final ReusedBytes packed = new ReusedBytes();

  private final RawValues values;
  private final int[] indexes;
  private final int[] definitions;
  private final long[] lanes;

  /** For each slot the number of its value, or -1. Those from {@link #placed} on all have one. */
  private final int[] places;

  private int placed;
  private int slots;
  private int present;
  private boolean isIndexed;
  private byte[] sparePage = new byte[0];

  Batch(int capacity) {
    this.capacity = capacity;
    values = new RawValues(capacity);
    indexes = new int[capacity];
    definitions = new int[capacity];
    lanes = new long[capacity];
    places = new int[capacity];
  }

  /** An array for a page, which is the caller's until it gives it back. */
  byte[] borrow(int length) {
    byte[] page = sparePage.length >= length ? sparePage : new byte[length];
    sparePage = new byte[0];
    return page;
  }

  void giveBack(byte[] page) {
    sparePage = page.length > sparePage.length ? page : sparePage;
  }

  /** How many entries of a page can be added before the batch must be taken. */
  int roomFor(Page page) {
    boolean differs = slots > 0 && isIndexed != (page.indexes() != null);
    return differs || values.isFull() ? 0 : capacity - slots;
  }

  /** Adds a page's next entries, and gives their definition levels, or null if all have values. */
  int @Nullable [] add(Page page, int count, Field.Leaf leaf) {
    int before = present;
    if (page.definitions() == null) {
      slots += count;
      present += count;
    } else {
      page.definitions().readInts(definitions, 0, count);
      place(count, leaf.slots().definition(), leaf.defined());
    }
    isIndexed = page.indexes() != null;
    if (page.indexes() != null) {
      // The decoder writes nothing for indexes of no bits.
      Arrays.fill(indexes, before, present, 0);
      page.indexes().readInts(indexes, before, present - before);
    } else {
      page.values().copy(present - before, values);
    }
    return page.definitions() == null ? null : definitions;
  }

  /** The value of each slot since the last call. */
  Column take(LeafType type, @Nullable Entries dictionary) {
    boolean hasNulls = present < slots;
    if (hasNulls) {
      placeRest();
    }
    Column column;
    if (isIndexed && present > 0) {
      for (int i = 0; hasNulls && i < slots; i++) {
        places[i] = places[i] < 0 ? -1 : indexes[places[i]];
      }
      column = requireNonNull(dictionary).at(hasNulls ? places : indexes, slots, hasNulls, lanes);
    } else {
      column = values.take(type);
      Faults.require(column.size() == present, "its encoding does not suit its type");
      column = hasNulls ? column.pick(places, slots) : column;
    }
    placed = 0;
    slots = 0;
    present = 0;
    return column;
  }

  private void place(int count, int lowest, int defined) {
    placeRest();
    int slot = slots;
    int value = present;
    for (int i = 0; i < count; i++) {
      // Without branches, since nulls come at random.
      int missing = (definitions[i] - defined) >> 31;
      places[slot] = value | missing;
      value += 1 + missing;
      slot += 1 + ((definitions[i] - lowest) >> 31);
    }
    placed = slot;
    slots = slot;
    present = value;
  }

  private void placeRest() {
    for (int slot = placed; slot < slots; slot++) {
      places[slot] = present - (slots - slot);
    }
  }
}
