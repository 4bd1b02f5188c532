package io.spindle.engine.column;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** Distinct strings in ascending order, so that their codes order as they do. */
public final class Dictionary {
  /** More distinct strings than this are kept as bytes. */
  public static final int MAX_ENTRIES = 65_000;

  private final String[] entries;

  /** The entries that have been asked for as bytes. */
  private volatile @Nullable AtomicReferenceArray<byte[]> encoded;

  private Dictionary(String[] entries) {
    this.entries = entries;
  }

  public static Dictionary of(Set<String> strings) {
    String[] entries = strings.toArray(new String[0]);
    Arrays.sort(entries);
    return new Dictionary(entries);
  }

  /** Takes over entries that are distinct and ascending. */
  public static Dictionary ofSorted(String[] entries) {
    return new Dictionary(entries);
  }

  /** The entries of both; one of the two itself if it has them all. */
  public Dictionary union(Dictionary other) {
    String[] both = new String[size() + other.size()];
    int count = 0;
    for (int a = 0, b = 0; a < size() || b < other.size(); ) {
      int order = a == size() ? 1 : b == other.size() ? -1 : entries[a].compareTo(other.entries[b]);
      both[count++] = order <= 0 ? entries[a] : other.entries[b];
      a += order <= 0 ? 1 : 0;
      b += order >= 0 ? 1 : 0;
    }
    return count == size()
        ? this
        : count == other.size() ? other : new Dictionary(Arrays.copyOf(both, count));
  }

  /** The code here of each entry of another dictionary, or a negative number where it has none. */
  public long[] codesOf(Dictionary other) {
    long[] codes = new long[other.size()];
    int next = 0;
    for (int i = 0; i < codes.length; i++) {
      String entry = other.entries[i];
      boolean isNext = next < size() && entries[next].equals(entry);
      int found = isNext ? next : Arrays.binarySearch(entries, next, size(), entry);
      codes[i] = found;
      next = found < 0 ? -found - 1 : found + 1;
    }
    return codes;
  }

  public byte[] utf8(int code) {
    AtomicReferenceArray<byte[]> known = encoded;
    if (known == null) {
      known = new AtomicReferenceArray<>(entries.length);
      encoded = known;
    }
    byte[] bytes = known.getAcquire(code);
    if (bytes == null) {
      bytes = entries[code].getBytes(UTF_8);
      known.setRelease(code, bytes);
    }
    return bytes;
  }

  public int size() {
    return entries.length;
  }

  public String entry(int code) {
    return entries[code];
  }

  /** The code of a string, or a negative number if it has none. */
  public int codeOf(String text) {
    return Arrays.binarySearch(entries, text);
  }

  /** The entries that a column of these codes uses; this dictionary itself if it uses them all. */
  public Dictionary usedBy(Column codes) {
    BitSet used = new BitSet(size());
    int count = 0;
    for (LaneReader block = new LaneReader(codes); count < size() && block.next(); ) {
      long[] lanes = block.lanes();
      for (int i = 0; i < block.count(); i++) {
        if (lanes[i] != Lanes.NULL && !used.get((int) lanes[i])) {
          used.set((int) lanes[i]);
          count++;
        }
      }
    }
    return count == size()
        ? this
        : new Dictionary(used.stream().mapToObj(this::entry).toArray(String[]::new));
  }
}
