package io.spindle.engine.column;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.List;

/** Numbers distinct byte strings from 1, in the order in which they first come. */
public final class ByteDictionary {
  private static final long MIX = 0x9E3779B97F4A7C15L;

  private static final int MAX_SLOTS = 1 << 18;

  /**
   * For each slot the code of a string, or 0. They are sparse, since a collision is a mispredicted
   * branch.
   */
  private char[] slots = new char[256];

  /** For each code: the first word, the last word, and the length. Most strings are no more. */
  private long[] keys = new long[3 * 17];

  private byte[][] entries = new byte[17][];
  private int size;

  public int size() {
    return size;
  }

  public byte[] entry(int code) {
    return entries[code];
  }

  /** The entries in the order of their codes. */
  public List<String> strings() {
    return Arrays.stream(entries, 1, size + 1).map(entry -> new String(entry, UTF_8)).toList();
  }

  /** The code of a string, which is added if it is new; 0 if it is new and there is no room. */
  public int codeOf(byte[] bytes, int start, int length) {
    // Lengths vary from row to row, so the key is made without branching on them.
    int halfBits = Math.min(length, Long.BYTES) * 4;
    long used = ~(-1L << halfBits << halfBits);
    long first = Bytes.getLong(bytes, start) & used;
    long last = Bytes.getLong(bytes, start + Math.max(0, length - Long.BYTES)) & used;
    int code = slots[slotOf(first, last)];
    return length <= 2 * Long.BYTES && hasKey(code, first, last, length)
        ? code
        : search(first, last, bytes, start, length);
  }

  private int search(long first, long last, byte[] bytes, int start, int length) {
    int mask = slots.length - 1;
    for (int slot = slotOf(first, last, bytes, start, length); ; slot = (slot + 1) & mask) {
      int code = slots[slot];
      if (code == 0) {
        return add(slot, first, last, Arrays.copyOfRange(bytes, start, start + length));
      }
      if (hasKey(code, first, last, length) && hasMiddle(entries[code], bytes, start)) {
        return code;
      }
    }
  }

  /** The stored length is one too high, so that no string has the key of code 0. */
  private boolean hasKey(int code, long first, long last, int length) {
    int at = 3 * code;
    return ((keys[at] ^ first) | (keys[at + 1] ^ last) | (keys[at + 2] ^ (length + 1))) == 0;
  }

  private static boolean hasMiddle(byte[] entry, byte[] bytes, int start) {
    long differing = 0;
    for (int i = Long.BYTES; i < entry.length - Long.BYTES; i += Long.BYTES) {
      differing |= Bytes.getLong(entry, i) ^ Bytes.getLong(bytes, start + i);
    }
    return differing == 0;
  }

  private int slotOf(long first, long last, byte[] bytes, int start, int length) {
    long front = first;
    for (int i = Long.BYTES; i < length - Long.BYTES; i += Long.BYTES) {
      front = (front ^ front >>> 32) * MIX + Bytes.getLong(bytes, start + i);
    }
    return slotOf(front, last);
  }

  private int slotOf(long front, long last) {
    return (int)
        (((front + Long.rotateLeft(last, 29)) * MIX)
            >>> Long.numberOfLeadingZeros(slots.length - 1));
  }

  private int add(int slot, long first, long last, byte[] entry) {
    if (size == Dictionary.MAX_ENTRIES) {
      return 0;
    }
    int code = ++size;
    slots[slot] = (char) code;
    entries[code] = entry;
    keys[3 * code] = first;
    keys[3 * code + 1] = last;
    keys[3 * code + 2] = entry.length + 1L;
    if (size == entries.length - 1) {
      grow();
    }
    return code;
  }

  private void grow() {
    entries = Arrays.copyOf(entries, 4 * size + 1);
    keys = Arrays.copyOf(keys, 3 * entries.length);
    slots = new char[Math.min(64 * size, MAX_SLOTS)];
    for (int code = 1; code <= size; code++) {
      int slot = slotOf(keys[3 * code], keys[3 * code + 1], entries[code], 0, entries[code].length);
      while (slots[slot & (slots.length - 1)] != 0) {
        slot++;
      }
      slots[slot & (slots.length - 1)] = (char) code;
    }
  }
}
