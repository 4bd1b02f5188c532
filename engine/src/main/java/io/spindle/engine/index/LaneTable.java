package io.spindle.engine.index;

import io.spindle.engine.column.Lanes;
import io.spindle.engine.error.ErrorCode;
import io.spindle.engine.error.SpindleException;
import java.util.Arrays;

/** A hash table that numbers distinct keys, each of one or more lanes, in the order first seen. */
public final class LaneTable {
  private static final long MIXER = 0x9E3779B97F4A7C15L;
  private static final int BLOCK_KEYS = 2048;
  private static final int MAX_SLOTS = 1 << 29;

  private final long[][] keys;

  /**
   * For each slot, a key's hash and then its number plus one. No two keys of one lane share a hash.
   */
  private long[] slots;

  private long[] hashes = {};
  private int shift;
  private int size;

  public LaneTable(int width, int expected) {
    int capacity = Integer.highestOneBit(Math.clamp(expected, 8, MAX_SLOTS / 4) * 3);
    this.keys = new long[width][limitFor(capacity)];
    this.slots = new long[2 * capacity];
    this.shift = Long.numberOfLeadingZeros(capacity - 1);
  }

  public int size() {
    return size;
  }

  /** For each part of the key, its lanes by key number. */
  public long[][] keys() {
    return keys;
  }

  /**
   * Sets {@code numbers[i]} to the number of the key made of each {@code lanes[part][i]}, adding
   * new ones.
   */
  public void addAll(long[][] lanes, int count, int[] numbers) {
    while ((long) size + count > keys[0].length) {
      grow();
    }
    if (hashes.length < count) {
      hashes = new long[count];
    }
    hashAll(lanes, count, hashes);
    guessAll(lanes, hashes, count, numbers);
    for (int i = 0; i < count; i++) {
      if (numbers[i] < 0) {
        numbers[i] = add(lanes, i);
      }
    }
  }

  /**
   * Adds any number of keys, a block at a time so that the table grows only as far as it must, and
   * gives their numbers.
   */
  public int[] addAll(long[][] lanes, int count) {
    int[] numbers = new int[count];
    long[][] block = new long[lanes.length][Math.min(count, BLOCK_KEYS)];
    int[] blockNumbers = new int[Math.min(count, BLOCK_KEYS)];
    for (int from = 0; from < count; from += BLOCK_KEYS) {
      int length = Math.min(BLOCK_KEYS, count - from);
      for (int part = 0; part < lanes.length; part++) {
        System.arraycopy(lanes[part], from, block[part], 0, length);
      }
      addAll(block, length, blockNumbers);
      System.arraycopy(blockNumbers, 0, numbers, from, length);
    }
    return numbers;
  }

  /**
   * Sets {@code numbers[i]} to the number of the key made of each {@code lanes[part][i]}, or -1.
   */
  public void findAll(long[][] lanes, int count, long[] numbers) {
    int[] guesses = new int[count];
    hashAll(lanes, count, numbers);
    guessAll(lanes, numbers, count, guesses);
    for (int i = 0; i < count; i++) {
      numbers[i] = guesses[i] >= 0 ? guesses[i] : slots[slotOf(numbers[i], lanes, i) + 1] - 1;
    }
  }

  /** Sets {@code hashes[i]} to the hash of the key made of each {@code lanes[part][i]}. */
  public static void hashAll(long[][] lanes, int count, long[] hashes) {
    Arrays.fill(hashes, 0, count, 0);
    for (long[] part : lanes) {
      for (int i = 0; i < count; i++) {
        hashes[i] = mix(hashes[i] ^ part[i]);
      }
    }
  }

  /** The number of a key of one lane, or -1. */
  int find(long lane) {
    return (int) slots[slotOf(mix(lane), keys, 0) + 1] - 1;
  }

  static long mix(long bits) {
    long mixed = bits * MIXER;
    return (mixed ^ (mixed >>> Integer.SIZE)) * MIXER;
  }

  /**
   * Gives the number of each key that is in its first slot, and -1 for the others. The loops have
   * no branches, so that the processor overlaps their cache misses.
   */
  private void guessAll(long[][] lanes, long[] hashed, int count, int[] numbers) {
    for (int i = 0; i < count; i++) {
      int slot = 2 * (int) (hashed[i] >>> shift);
      numbers[i] = (int) (slots[slot + 1] - 1) | (int) Lanes.unlessZero(slots[slot] ^ hashed[i]);
    }
    for (int part = 0; part < keys.length - 1; part++) {
      for (int i = 0; i < count; i++) {
        numbers[i] |=
            (int) Lanes.unlessZero(keys[part][numbers[i] & ~(numbers[i] >> 31)] ^ lanes[part][i]);
      }
    }
  }

  private int add(long[][] lanes, int index) {
    int slot = slotOf(hashes[index], lanes, index);
    if (slots[slot + 1] == 0) {
      for (int part = 0; part < keys.length; part++) {
        keys[part][size] = lanes[part][index];
      }
      slots[slot] = hashes[index];
      slots[slot + 1] = ++size;
    }
    return (int) slots[slot + 1] - 1;
  }

  private int slotOf(long hash, long[][] lanes, int index) {
    int slot = 2 * (int) (hash >>> shift);
    while (slots[slot + 1] != 0
        && !(slots[slot] == hash && matches((int) slots[slot + 1] - 1, lanes, index))) {
      slot = (slot + 2) & (slots.length - 1);
    }
    return slot;
  }

  /** Whether a key is the one with this number, given that their hashes are equal. */
  private boolean matches(int number, long[][] lanes, int index) {
    // With the other parts and the hash equal, so is the last part.
    for (int part = 0; part < keys.length - 1; part++) {
      if (keys[part][number] != lanes[part][index]) {
        return false;
      }
    }
    return true;
  }

  private void grow() {
    if (slots.length / 2 == MAX_SLOTS) {
      throw new SpindleException(
          ErrorCode.LIMIT_EXCEEDED, "more than " + size + " distinct keys do not fit in memory");
    }
    long[] old = slots;
    slots = new long[old.length * 2];
    shift--;
    Arrays.setAll(keys, part -> Arrays.copyOf(keys[part], limitFor(slots.length / 2)));
    for (int from = 0; from < old.length; from += 2) {
      if (old[from + 1] != 0) {
        int slot = 2 * (int) (old[from] >>> shift);
        while (slots[slot + 1] != 0) {
          slot = (slot + 2) & (slots.length - 1);
        }
        slots[slot] = old[from];
        slots[slot + 1] = old[from + 1];
      }
    }
  }

  private static int limitFor(int capacity) {
    return capacity / 8 * 5;
  }
}
