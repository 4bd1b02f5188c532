package io.spindle.engine.column;

import static io.spindle.engine.column.Lanes.NULL;

import io.spindle.engine.error.ErrorCode;
import io.spindle.engine.error.SpindleException;
import io.spindle.engine.work.Workers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An immutable list of values in chunks of any size. Unless its type is ANY, every chunk has the
 * column's type. A plan holds columns, so later writes to a store cannot change its answer.
 */
public final class Column {
  /** The most rows that a column, and so a table, can have. */
  public static final int MAX_ROWS = Integer.MAX_VALUE - Chunk.MAX_ROWS;

  public static final Column EMPTY = of(List.of());

  private static final int DIRECTORY_SHIFT = 10;

  private final Type type;
  private final Chunk[] chunks;
  private final int[] starts;
  private final LaneStatistics statistics;
  private final boolean stored;
  private final int codeWidth;

  /** For each 1,024 rows, the chunk that holds the first of them. */
  private final int[] directory;

  private final @Nullable Children children;

  private Column(Type type, Chunk[] chunks) {
    this(type, chunks, null);
  }

  private Column(Type type, Chunk[] chunks, @Nullable Children children) {
    this.children = children;
    this.type = type;
    this.chunks = chunks;
    this.starts = new int[chunks.length + 1];
    for (int i = 0; i < chunks.length; i++) {
      starts[i + 1] = checkSize((long) starts[i] + chunks[i].size());
    }
    this.directory = new int[Math.ceilDiv(size(), 1 << DIRECTORY_SHIFT)];
    for (int entry = 0, chunk = 0; entry < directory.length; entry++) {
      while (entry << DIRECTORY_SHIFT >= starts[chunk + 1]) {
        chunk++;
      }
      directory[entry] = chunk;
    }
    this.statistics = summarize();
    this.stored = type.hasLanes() && Arrays.stream(chunks).anyMatch(Column::isStored);
    this.codeWidth = type.hasLanes() && !stored ? unifyWidths() : -1;
  }

  /** Joins chunks, none of them empty, under the narrowest type that holds them all. */
  public static Column of(List<? extends Chunk> chunks) {
    return of(chunks, Workers.CALLER);
  }

  /** As {@link #of(List)}, with the workers converting the chunks that need it. */
  public static Column of(List<? extends Chunk> chunks, Workers workers) {
    Type type = CommonType.of(chunks);
    if (type == Type.Simple.ANY || chunks.stream().allMatch(chunk -> chunk.type().equals(type))) {
      return new Column(type, chunks.toArray(new Chunk[0]));
    }
    CommonType common = new CommonType(type);
    List<List<Chunk>> converted = workers.map(chunks.size(), i -> common.convert(chunks.get(i)));
    return new Column(type, converted.stream().flatMap(List::stream).toArray(Chunk[]::new));
  }

  /** The values of some columns, one after another. */
  public static Column concat(List<Column> columns, Workers workers) {
    return columns.size() == 1
        ? columns.getFirst()
        : of(columns.stream().flatMap(column -> Arrays.stream(column.chunks)).toList(), workers);
  }

  public static Column ofLanes(Type type, long[] lanes, int count) {
    List<Chunk> chunks = new ArrayList<>();
    Chunks.addLanes(type, lanes, count, chunks);
    return of(chunks);
  }

  /** As {@link #ofLanes}, but text stays positions until a plan's result is collected. */
  public static Column ofLanesAsTheyAre(Type type, long[] lanes, int count) {
    List<Chunk> chunks = new ArrayList<>();
    Chunks.addAsTheyAre(type, lanes, count, chunks);
    return of(chunks);
  }

  public static Column ofValues(@Nullable Object[] values, int count) {
    List<Chunk> chunks = new ArrayList<>();
    Chunks.addValues(values, count, chunks);
    return of(chunks);
  }

  /** Refuses more rows than a column can have. */
  public static int checkSize(long rows) {
    if (rows > MAX_ROWS) {
      throw new SpindleException(
          ErrorCode.LIMIT_EXCEEDED,
          rows + " rows are more than the " + MAX_ROWS + " that fit in a table in memory");
    }
    return (int) rows;
  }

  public Type type() {
    return type;
  }

  public int size() {
    return starts[chunks.length];
  }

  /** For a column without lanes, only {@code hasNulls} says anything. */
  public LaneStatistics statistics() {
    return statistics;
  }

  /** The bytes that each code takes, if that is the same in every chunk; otherwise negative. */
  public int codeWidth() {
    return codeWidth;
  }

  /** Whether the column has lanes, and some are still in a file. */
  public boolean isStored() {
    return stored;
  }

  /** The same values, all in memory. A column that outlives its scan must be made so. */
  public Column resident(Workers workers) {
    if (!stored && (type != Type.Simple.ANY || Arrays.stream(chunks).noneMatch(Column::isStored))) {
      return this;
    }
    List<Chunk> decoded =
        workers.map(
            chunks.length,
            ReusedBytes::new,
            (room, i) -> chunks[i] instanceof LaneChunk lanes ? lanes.resident(room) : chunks[i]);
    return new Column(type, decoded.toArray(new Chunk[0]));
  }

  private static boolean isStored(Chunk chunk) {
    return chunk instanceof LaneChunk lanes && lanes.isStored();
  }

  /** A coded column's strings, in the codes of another dictionary that has all those in use. */
  public Column recoded(Dictionary dictionary) {
    Type coded = new Type.Coded(dictionary);
    if (coded.equals(type)) {
      return this;
    }
    long[] codes = dictionary.codesOf(((Type.Coded) type).dictionary());
    return new Column(
        coded,
        Arrays.stream(chunks)
            .map(chunk -> ((LaneChunk) chunk).translated(coded, codes))
            .toArray(Chunk[]::new));
  }

  /** The same values as a foreign key, whose rows can be found from their values. */
  public Column asForeignKey() {
    return children == null && Children.suit(this)
        ? new Column(type, chunks.clone(), new Children(this))
        : this;
  }

  public @Nullable Children children() {
    return children;
  }

  /**
   * Each lane's distance from {@code zero} in another type. The codes are shared where they can be.
   */
  public Column relativeTo(long zero, Type other) {
    return new Column(
        other,
        Arrays.stream(chunks)
            .map(chunk -> ((LaneChunk) chunk).relativeTo(zero, other))
            .toArray(Chunk[]::new),
        children);
  }

  /** The first row of a sorted column whose lane is not below this one, or the size. */
  public int firstNotBelow(long lane) {
    return firstNotBelow(lane, 0, size());
  }

  /** The same from a row on, in steps that double, since the row is often near. */
  public int firstNotBelow(long lane, int from) {
    int low = from;
    int high = from;
    for (long step = 1; high < size() && lane(high) < lane; step *= 2) {
      low = high + 1;
      high = (int) Math.min(size(), high + step);
    }
    return firstNotBelow(lane, low, high);
  }

  private int firstNotBelow(long lane, int from, int to) {
    int low = from;
    for (int high = to; low < high; ) {
      int middle = (low + high) >>> 1;
      if (lane(middle) < lane) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  /** The rows from {@code from} up to {@code to}. Whole chunks are shared. */
  public Column slice(int from, int to) {
    if (from == 0 && to == size()) {
      return this;
    }
    List<Chunk> parts = new ArrayList<>();
    for (int row = from, end; row < to; row = end) {
      int number = chunkAt(row);
      end = Math.min(to, starts[number + 1]);
      parts.add(Chunks.slice(chunks[number], row - starts[number], end - starts[number]));
    }
    return type == Type.Simple.ANY ? of(parts) : new Column(type, parts.toArray(new Chunk[0]));
  }

  /** The first rows. Lanes are cut anew, into chunks of the most rows. */
  public Column inFullChunks(int rows) {
    if (!type.hasLanes() || starts[rows / Chunk.MAX_ROWS] == rows) {
      return slice(0, rows);
    }
    List<Chunk> full = new ArrayList<>();
    long[] lanes = new long[Math.min(rows, Chunk.MAX_ROWS)];
    for (int from = 0; from < rows; from += lanes.length) {
      int count = Math.min(lanes.length, rows - from);
      read(from, count, lanes, 0);
      full.add(LaneChunk.of(type, lanes, 0, count));
    }
    return of(full);
  }

  /** Whether the other column's chunks start at the same rows. */
  public boolean isCutLike(Column other) {
    return Arrays.equals(starts, other.starts);
  }

  public long bytes() {
    return Arrays.stream(chunks).mapToLong(Chunk::bytes).sum();
  }

  public int chunkCount() {
    return chunks.length;
  }

  public List<Chunk> chunks() {
    return List.of(chunks);
  }

  public Chunk chunk(int number) {
    return chunks[number];
  }

  /** The first row of a chunk; for {@link #chunkCount}, the size. */
  public int start(int number) {
    return starts[number];
  }

  /** The number of the chunk that holds a row. */
  public int chunkAt(int row) {
    int number = directory[row >>> DIRECTORY_SHIFT];
    while (row >= starts[number + 1]) {
      number++;
    }
    return number;
  }

  public @Nullable Object get(int row) {
    int number = chunkAt(row);
    return chunks[number].get(row - starts[number]);
  }

  public long lane(int row) {
    int number = chunkAt(row);
    return ((LaneChunk) chunks[number]).lane(row - starts[number]);
  }

  public long[] lanes() {
    long[] lanes = new long[size()];
    read(0, lanes.length, lanes, 0);
    return lanes;
  }

  /**
   * Copies the lanes of {@code count} rows, starting at {@code from}, to {@code out} at {@code at}.
   */
  public void read(int from, int count, long[] out, int at) {
    for (int done = 0; done < count; ) {
      int number = chunkAt(from + done);
      int length = Math.min(count - done, starts[number + 1] - from - done);
      ((LaneChunk) chunks[number]).read(from + done - starts[number], length, out, at + done);
      done += length;
    }
  }

  /** Takes a chunk's rows from {@code from} up to {@code to}, after so many of other chunks. */
  public interface PartAction {
    void accept(Chunk chunk, int from, int to, int done);
  }

  /** Gives {@code count} adjacent rows a chunk at a time. */
  public void forEachPart(int first, int count, PartAction action) {
    for (int done = 0, length; done < count; done += length) {
      int number = chunkAt(first + done);
      int from = first + done - starts[number];
      length = Math.min(count - done, chunks[number].size() - from);
      action.accept(chunks[number], from, from + length, done);
    }
  }

  /** Copies the lanes of the first {@code count} of some ascending rows. */
  public void read(int[] rows, int count, long[] out) {
    for (int from = 0; from < count; ) {
      int number = chunkAt(rows[from]);
      int to = endInChunk(number, rows, from, count);
      ((LaneChunk) chunks[number]).read(rows, from, to, starts[number], out);
      from = to;
    }
  }

  /** Copies the lanes at positions in any order. A null position gives null. */
  public void gather(long[] positions, int count, long[] out) {
    if (count > 0 && positions[0] != NULL && isNear(positions[0], positions[count / 2], count)) {
      gatherNear(positions, count, out);
    } else {
      gatherScattered(positions, count, out);
    }
  }

  private void gatherNear(long[] positions, int count, long[] out) {
    for (int i = 0; i < count; ) {
      int number = positions[i] == NULL ? 0 : chunkAt((int) positions[i]);
      i = ((LaneChunk) chunks[number]).gatherWhileInside(positions, i, count, starts[number], out);
    }
  }

  /** Apart, so that a start-up cache trained on the other loop does not count this one as cold. */
  private void gatherScattered(long[] positions, int count, long[] out) {
    for (int i = 0; i < count; i++) {
      out[i] = positions[i] == NULL ? NULL : lane((int) positions[i]);
    }
  }

  /** Whether positions look as if they stay in one chunk for a while, as ascending ones do. */
  private boolean isNear(long first, long middle, int count) {
    return chunks.length == 1
        || (middle >= first && middle - first < Math.min(size() / 4, 256L * count));
  }

  /** Where the ascending {@code rows[from..count)} leave a chunk. */
  public int endInChunk(int number, int[] rows, int from, int count) {
    if (rows[count - 1] < starts[number + 1]) {
      return count;
    }
    int found = Arrays.binarySearch(rows, from, count, starts[number + 1]);
    return found >= 0 ? found : -found - 1;
  }

  /** A column of the values at the given rows, where a negative row gives null. */
  public Column pick(int[] rows, int count) {
    if (type == Type.Simple.ANY) {
      @Nullable Object[] values = new @Nullable Object[count];
      for (int i = 0; i < count; i++) {
        values[i] = rows[i] < 0 ? null : get(rows[i]);
      }
      return ofValues(values, count);
    }
    long[] lanes = new long[count];
    // Where most rows are wanted, decoding them all in order is quicker than finding each.
    long[] all = type.hasLanes() && size() <= 2L * count ? lanes() : null;
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      lanes[i] = row < 0 ? NULL : all != null ? all[row] : type.hasLanes() ? lane(row) : row;
    }
    return ofLanes(type.hasLanes() ? type : new Type.TextAt(this), lanes, count);
  }

  /**
   * Widens a few narrow chunks, such as a short last one, so that one generated loop can read them
   * all.
   */
  private int unifyWidths() {
    int widest = 0;
    long narrowRows = 0;
    for (Chunk chunk : chunks) {
      widest = Math.max(widest, ((LaneChunk) chunk).width);
    }
    for (Chunk chunk : chunks) {
      narrowRows += ((LaneChunk) chunk).width < widest ? chunk.size() : 0;
    }
    if (narrowRows > size() / 8) {
      return -1;
    }
    for (int i = 0; i < chunks.length; i++) {
      chunks[i] = ((LaneChunk) chunks[i]).widened(widest);
    }
    return widest;
  }

  private LaneStatistics summarize() {
    if (!type.hasLanes()) {
      return LaneStatistics.UNKNOWN.withNulls(Arrays.stream(chunks).anyMatch(Chunk::hasNulls));
    }
    LaneStatistics all = LaneStatistics.of(new long[0], 0, 0);
    LaneStatistics.Order order = all.order();
    for (int i = 0; i < chunks.length; i++) {
      LaneStatistics part = ((LaneChunk) chunks[i]).statistics();
      all = all.union(part);
      order = order.weakest(part.order());
      if (i > 0) {
        // In sorted chunks the statistics give the lanes at the seam, so no block is fetched.
        long before = ((LaneChunk) chunks[i - 1]).statistics().max();
        order = order.weakest(LaneStatistics.Order.of(before, part.hasNulls() ? NULL : part.min()));
      }
    }
    return all.withOrder(order);
  }
}
