package io.spindle.engine.column;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** A chunk's few values and the rows that they are in. Every other row is null. */
public final class Sparse implements StoredLanes, EncodedLanes {
  /** A chunk is sparse if it has at least so many rows for each value. */
  private static final int ROWS_A_VALUE = 8;

  /** Roughly what the objects of one sparse chunk take. */
  private static final int OBJECT_BYTES = 300;

  private final int size;
  private final char[] rows;
  private final LaneChunk values;

  private Sparse(int size, char[] rows, LaneChunk values) {
    this.size = size;
    this.rows = rows;
    this.values = values;
  }

  /**
   * A column of {@code size} rows, with the values at some ascending rows and nulls between them.
   * Where values have lanes and are few, neither time nor memory goes on the nulls.
   */
  public static Column spread(Column present, int[] rows, int size) {
    Column values = isFew(rows.length, size) ? withLanes(present) : present;
    List<Chunk> chunks = new ArrayList<>();
    for (int start = 0, from = 0, to; start < size; start += Chunk.MAX_ROWS, from = to) {
      int length = Math.min(Chunk.MAX_ROWS, size - start);
      int found = Arrays.binarySearch(rows, from, rows.length, start + length);
      to = found < 0 ? -found - 1 : found;
      char[] offsets = new char[to - from];
      for (int i = 0; i < offsets.length; i++) {
        offsets[i] = (char) (rows[from + i] - start);
      }
      if (from == to) {
        chunks.add(LaneChunk.nulls(length));
      } else if (values.type().hasLanes()) {
        chunks.add(spreadLanes(values, from, offsets, length));
      } else {
        int[] sources = new int[length];
        Arrays.fill(sources, -1);
        for (int i = 0; i < offsets.length; i++) {
          sources[offsets[i]] = from + i;
        }
        chunks.addAll(values.pick(sources, length).chunks());
      }
    }
    return Column.of(chunks);
  }

  private static boolean isFew(int values, int rows) {
    return values <= rows / ROWS_A_VALUE;
  }

  /** Text as bytes takes room for every row, so a dictionary pays even if no string repeats. */
  private static Column withLanes(Column values) {
    if (values.type() != Type.Simple.TEXT || values.size() > Dictionary.MAX_ENTRIES) {
      return values;
    }
    List<String> strings =
        IntStream.range(0, values.size())
            .mapToObj(i -> (String) requireNonNull(values.get(i)))
            .toList();
    Type coded = new Type.Coded(Dictionary.of(new HashSet<>(strings)));
    return Column.ofLanes(
        coded, strings.stream().mapToLong(coded::encode).toArray(), strings.size());
  }

  private static Chunk spreadLanes(Column values, int from, char[] rows, int size) {
    long[] lanes = new long[rows.length];
    values.read(from, lanes.length, lanes, 0);
    return chunkOf(values.type(), lanes, rows, size);
  }

  private static LaneChunk chunkOf(Type type, long[] lanes, char[] rows, int size) {
    Sparse sparse = new Sparse(size, rows, LaneChunk.of(type, lanes, 0, lanes.length));
    return isFew(rows.length, size)
        ? sparse.asChunk()
        : LaneChunk.of(type, sparse.lanes(), 0, size);
  }

  /** What a column's sparse chunks save, against the {@link Column#bytes} of a copy of its rows. */
  public static long savedBytes(Column column) {
    long saved = 0;
    for (Chunk chunk : column.chunks()) {
      Sparse sparse = chunk instanceof LaneChunk lanes ? lanes.sparse() : null;
      if (sparse != null) {
        long held = (long) sparse.rows.length * Character.BYTES + sparse.values.bytes();
        saved += chunk.bytes() - held - OBJECT_BYTES;
      }
    }
    return saved;
  }

  /** A chunk with other values, as many as before, in the same rows. */
  LaneChunk withValues(UnaryOperator<LaneChunk> change) {
    return new Sparse(size, rows, change.apply(values)).asChunk();
  }

  LaneChunk slice(int from, int to) {
    int first = countBefore(from);
    char[] own = Arrays.copyOfRange(rows, first, to == size ? rows.length : countBefore(to));
    if (own.length == 0) {
      return LaneChunk.nulls(to - from);
    }
    for (int i = 0; i < own.length; i++) {
      own[i] = (char) (own[i] - from);
    }
    long[] lanes = new long[own.length];
    values.read(first, lanes.length, lanes, 0);
    return chunkOf(values.type(), lanes, own, to - from);
  }

  private int countBefore(int row) {
    int found = Arrays.binarySearch(rows, (char) row);
    return found < 0 ? -found - 1 : found;
  }

  private LaneChunk asChunk() {
    return LaneChunk.stored(values.type(), size, values.statistics().withNulls(true), this);
  }

  @Override
  public EncodedLanes load(IntFunction<byte[]> room) {
    return this;
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public void read(int from, int count, long[] out, int at) {
    Arrays.fill(out, at, at + count, Lanes.NULL);
    for (int i = countBefore(from); i < rows.length && rows[i] < from + count; i++) {
      out[at + rows[i] - from] = values.lane(i);
    }
  }

  @Override
  public long lane(int index) {
    int found = Arrays.binarySearch(rows, (char) index);
    return found < 0 ? Lanes.NULL : values.lane(found);
  }

  @Override
  public boolean seeks() {
    return false;
  }

  @Override
  public LaneTotal total() {
    return values.total(byte[]::new);
  }
}
