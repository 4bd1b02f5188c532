package io.spindle.engine.column;

import static io.spindle.engine.column.Lanes.NULL;
import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Lanes as unsigned codes over a base, in as few bytes as their range needs. Where there are nulls,
 * code 0 stands for null, so codes order as lanes do.
 *
 * <p>A stored chunk starts with only its statistics. It fetches its block when a lane is first
 * read, serves scans from the block's own encoding, and makes codes only for those who need them. A
 * {@link Sparse} chunk is read in the same way, though its values are in memory.
 */
public final class LaneChunk implements Chunk {
  private static final int LOOK_UPS_BEFORE_CODES = 128;

  /** What has been made so far of lanes in a file. Threads that race only repeat some work. */
  private static final class Stored {
    final StoredLanes file;
    volatile @Nullable EncodedLanes encoded;
    volatile byte @Nullable [] codes;
    int lookUps;

    Stored(StoredLanes file) {
      this.file = file;
    }

    EncodedLanes encoded() {
      EncodedLanes loaded = encoded;
      if (loaded == null) {
        loaded = file.load(byte[]::new);
        encoded = loaded;
      }
      return loaded;
    }

    /** For one pass, after which nothing is kept. */
    EncodedLanes once(IntFunction<byte[]> room) {
      EncodedLanes loaded = encoded;
      return loaded == null ? file.load(room) : loaded;
    }
  }

  private final Type type;
  private final int size;
  private final LaneStatistics statistics;

  // The padding after the codes lets any of them be read as one masked word, whatever its width.
  private final byte @Nullable [] resident;
  private final @Nullable Stored stored;
  final int width;
  final long mask;
  final long base;

  /** Whether code 0 must be turned into null; at full width the codes are the lanes themselves. */
  final boolean zeroIsNull;

  /** Without stored lanes, the caller fills the codes. */
  private LaneChunk(
      Type type, int size, LaneStatistics statistics, int leastWidth, @Nullable StoredLanes file) {
    this.type = type;
    this.size = size;
    this.statistics = statistics;
    this.width = Math.max(leastWidth, statistics.codeWidth());
    this.mask = width == 8 ? -1 : (1L << (width * 8)) - 1;
    this.base = width == 8 ? 0 : statistics.lowestCode();
    this.zeroIsNull = statistics.hasNulls() && width != 8;
    this.resident = file == null ? newCodes() : null;
    this.stored = file == null ? null : new Stored(file);
  }

  private LaneChunk(Type type, LaneChunk other, byte @Nullable [] codes) {
    this(type, other, codes, 0);
  }

  private LaneChunk(Type type, LaneChunk other, byte @Nullable [] codes, long zero) {
    LaneStatistics lanes = other.statistics;
    this.type = type;
    this.size = other.size;
    this.statistics =
        zero == 0
            ? lanes
            : new LaneStatistics(
                lanes.min() - zero, lanes.max() - zero, lanes.hasNulls(), lanes.order());
    this.resident = codes;
    this.stored = codes == null ? other.stored : null;
    this.width = other.width;
    this.mask = other.mask;
    this.base = other.base - zero;
    this.zeroIsNull = other.zeroIsNull;
  }

  /** Packs {@code size} lanes, at most {@link Chunk#MAX_ROWS}, starting at {@code from}. */
  public static LaneChunk of(Type type, long[] lanes, int from, int size) {
    LaneChunk chunk = new LaneChunk(type, size, LaneStatistics.of(lanes, from, size), 0, null);
    chunk.pack(lanes, from, size, chunk.codes(), 0);
    return chunk;
  }

  /** A chunk of nulls, which takes no time or room. */
  static LaneChunk nulls(int size) {
    long[] two = {NULL, NULL};
    return new LaneChunk(
        Type.Simple.NOTHING, size, LaneStatistics.of(two, 0, Math.min(size, two.length)), 0, null);
  }

  /** A chunk of lanes in a file, whose statistics must be exact. */
  public static LaneChunk stored(Type type, int size, LaneStatistics statistics, StoredLanes file) {
    return new LaneChunk(type, size, statistics, 0, file);
  }

  /** Whether the lanes are still in a file. */
  public boolean isStored() {
    return stored != null;
  }

  /** The few values of a sparse chunk, or null. */
  @Nullable Sparse sparse() {
    return stored != null && stored.file instanceof Sparse sparse ? sparse : null;
  }

  /**
   * The same lanes in memory.
   *
   * @param room gives scratch space of at least so many bytes
   */
  public LaneChunk resident(IntFunction<byte[]> room) {
    if (stored == null || sparse() != null) {
      return this;
    }
    byte[] codes = stored.codes;
    return new LaneChunk(type, this, codes != null ? codes : unpack(stored.once(room)));
  }

  /** The same lanes in codes of a width that is no smaller. */
  LaneChunk widened(int wider) {
    if (wider == width) {
      return this;
    }
    LaneChunk chunk = new LaneChunk(type, size, statistics, wider, null);
    chunk.pack(lanes(), 0, size, chunk.codes(), 0);
    return chunk;
  }

  /** The same lanes, read as another type. */
  public LaneChunk as(Type other) {
    return new LaneChunk(other, this, resident);
  }

  /** The lanes, which must take less than eight bytes each, less {@code zero}. */
  LaneChunk relativeTo(long zero, Type other) {
    return statistics.isEmpty() ? as(other) : new LaneChunk(other, this, codes(), zero);
  }

  /** A chunk with a table's entry in place of each lane. The entries in use must ascend. */
  LaneChunk translated(Type other, long[] table) {
    if (statistics.isEmpty()) {
      return as(other);
    }
    LaneStatistics translated =
        new LaneStatistics(
            table[(int) statistics.min()],
            table[(int) statistics.max()],
            statistics.hasNulls(),
            statistics.order());
    Stored source = stored;
    if (source != null) {
      return stored(
          other, size, translated, room -> new TranslatedLanes(source.once(room), 0, table));
    }
    LaneChunk chunk = new LaneChunk(other, size, translated, 0, null);
    chunk.fill(new TranslatedLanes(new Codes(), 0, table), chunk.codes());
    return chunk;
  }

  /** Adds up the lanes. A stored chunk does so on its own encoding, and keeps nothing. */
  public LaneTotal total(IntFunction<byte[]> room) {
    return statistics.isEmpty() ? LaneTotal.NONE : once(room).total();
  }

  /** The lanes for one pass, valid until {@code room} gives its array again. */
  EncodedLanes once(IntFunction<byte[]> room) {
    return stored == null ? new Codes() : stored.once(room);
  }

  private final class Codes implements EncodedLanes {
    @Override
    public int size() {
      return size;
    }

    @Override
    public void read(int from, int count, long[] out, int at) {
      LaneChunk.this.read(from, count, out, at);
    }

    @Override
    public void read(int[] rows, int from, int to, int start, long[] out) {
      LaneChunk.this.read(rows, from, to, start, out);
    }

    @Override
    public long lane(int index) {
      return LaneChunk.this.lane(index);
    }

    @Override
    public boolean seeks() {
      return true;
    }
  }

  private byte[] newCodes() {
    return new byte[size * width + Long.BYTES];
  }

  private byte[] unpack(EncodedLanes encoded) {
    byte[] codes = newCodes();
    if (width > 0 && !encoded.copyCodes(width, base, codes)) {
      fill(encoded, codes);
    }
    return codes;
  }

  private void fill(EncodedLanes encoded, byte[] codes) {
    long[] lanes = new long[Math.min(size, EncodedLanes.PIECE_ROWS)];
    for (int from = 0; from < size; from += lanes.length) {
      int count = Math.min(lanes.length, size - from);
      encoded.read(from, count, lanes, 0);
      pack(lanes, 0, count, codes, from);
    }
  }

  private void pack(long[] lanes, int from, int count, byte[] codes, int at) {
    switch (zeroIsNull && width > 0 ? -1 : width) {
      case 0 -> {}
      case 1 -> packBytes(lanes, from, count, base, codes, at);
      case 2 -> packShorts(lanes, from, count, base, codes, at);
      case 4 -> packInts(lanes, from, count, base, codes, at);
      case 8 ->
          ByteBuffer.wrap(codes)
              .order(ByteOrder.LITTLE_ENDIAN)
              .asLongBuffer()
              .put(at, lanes, from, count);
      default -> {
        // Each word's spare bytes are zero, and the next code overwrites them.
        for (int i = 0; i < count; i++) {
          long lane = lanes[from + i];
          Bytes.putLong(codes, (at + i) * width, zeroIsNull && lane == NULL ? 0 : lane - base);
        }
      }
    }
  }

  private static void packBytes(
      long[] lanes, int from, int count, long base, byte[] codes, int at) {
    for (int i = 0; i < count; i++) {
      codes[at + i] = (byte) (lanes[from + i] - base);
    }
  }

  private static void packShorts(
      long[] lanes, int from, int count, long base, byte[] codes, int at) {
    for (int i = 0; i < count; i++) {
      Bytes.putCode16(codes, at + i, lanes[from + i] - base);
    }
  }

  private static void packInts(long[] lanes, int from, int count, long base, byte[] codes, int at) {
    for (int i = 0; i < count; i++) {
      Bytes.putCode32(codes, at + i, lanes[from + i] - base);
    }
  }

  @Override
  public Type type() {
    return type;
  }

  @Override
  public int size() {
    return size;
  }

  /** The packed codes, which the caller must not change. */
  public byte[] codes() {
    return resident != null ? resident : storedCodes(requireNonNull(stored));
  }

  private byte[] storedCodes(Stored source) {
    byte[] codes = source.codes;
    if (codes == null) {
      codes = unpack(source.once(byte[]::new));
      source.codes = codes;
    }
    return codes;
  }

  /** The bytes that each code takes. */
  public int width() {
    return width;
  }

  /** What is added to a code that is not null to give its lane. */
  public long base() {
    return base;
  }

  public LaneStatistics statistics() {
    return statistics;
  }

  @Override
  public boolean hasNulls() {
    return statistics.hasNulls();
  }

  @Override
  public long bytes() {
    return (long) size * width + Long.BYTES;
  }

  @Override
  public @Nullable Object get(int index) {
    return type.decodeOrNull(lane(index));
  }

  public long lane(int index) {
    return resident != null ? lane(resident, index) : storedLane(requireNonNull(stored), index);
  }

  /** A search for one key reads too few lanes to repay making the codes. */
  private long storedLane(Stored source, int index) {
    return source.codes == null
            && (source.file instanceof Sparse || source.lookUps++ < LOOK_UPS_BEFORE_CODES)
        ? source.encoded().lane(index)
        : lane(storedCodes(source), index);
  }

  private long lane(byte[] codes, int index) {
    long code = Bytes.getLong(codes, index * width) & mask;
    return zeroIsNull && code == 0 ? NULL : base + code;
  }

  public long[] lanes() {
    long[] lanes = new long[size];
    read(0, size, lanes, 0);
    return lanes;
  }

  /** Copies {@code count} lanes, starting at {@code from}, to {@code out} at {@code at}. */
  void read(int from, int count, long[] out, int at) {
    if (stored != null && stored.codes == null) {
      stored.encoded().read(from, count, out, at);
      return;
    }
    byte[] codes = codes();
    // One loop a width, each in its own method, because HotSpot unrolls only constant strides.
    switch (width) {
      case 0 -> Arrays.fill(out, at, at + count, base);
      case 1 -> readBytes(codes, base, from, count, out, at);
      case 2 -> readShorts(codes, base, from, count, out, at);
      case 4 -> readInts(codes, base, from, count, out, at);
      default -> readLongs(codes, from, count, out, at);
    }
    restoreNulls(out, at, at + count);
  }

  /** For each i in [from, to), sets {@code out[i]} to the lane at {@code rows[i] - start}. */
  void read(int[] rows, int from, int to, int start, long[] out) {
    byte[] source = codes();
    int step = width;
    long bits = mask;
    long lowest = base;
    for (int i = from; i < to; i++) {
      out[i] = lowest + (Bytes.getLong(source, (rows[i] - start) * step) & bits);
    }
    restoreNulls(out, from, to);
  }

  /**
   * From {@code from} on, sets {@code out[i]} to the lane at {@code positions[i] - start}, and
   * returns the first i whose position is in another chunk, or {@code to}. A null position gives
   * null.
   */
  int gatherWhileInside(long[] positions, int from, int to, int start, long[] out) {
    byte[] codes = resident;
    int i = from;
    for (; i < to; i++) {
      long index = positions[i] - start;
      if (index >= 0 && index < size) {
        out[i] = codes != null ? lane(codes, (int) index) : lane((int) index);
      } else if (positions[i] == NULL) {
        out[i] = NULL;
      } else {
        break;
      }
    }
    return i;
  }

  /**
   * Among {@code count} sorted lanes from {@code from} on, none of them null, finds the first that
   * is not below each of the sought. The searches advance together and without branches, so they
   * overlap.
   */
  public void findFirstNotBelow(long[] sought, int searches, int from, int count, int[] found) {
    Arrays.fill(found, 0, searches, from);
    for (int left = count; left > 1; left -= left / 2) {
      advance(sought, searches, left / 2 - 1, left / 2, found);
    }
    advance(sought, searches, 0, 1, found);
  }

  private void advance(long[] sought, int searches, int ahead, int step, int[] found) {
    byte[] codes = codes();
    for (int i = 0; i < searches; i++) {
      long lane = base + (Bytes.getLong(codes, (found[i] + ahead) * width) & mask);
      found[i] += step & (int) ((lane - sought[i]) >> 63);
    }
  }

  private void restoreNulls(long[] out, int from, int to) {
    if (zeroIsNull) {
      long lowest = base;
      for (int i = from; i < to; i++) {
        out[i] = out[i] == lowest ? NULL : out[i];
      }
    }
  }

  private static void readBytes(byte[] codes, long base, int from, int count, long[] out, int at) {
    for (int i = 0; i < count; i++) {
      out[at + i] = base + Bytes.code8(codes, from + i);
    }
  }

  private static void readShorts(byte[] codes, long base, int from, int count, long[] out, int at) {
    for (int i = 0; i < count; i++) {
      out[at + i] = base + Bytes.code16(codes, from + i);
    }
  }

  private static void readInts(byte[] codes, long base, int from, int count, long[] out, int at) {
    for (int i = 0; i < count; i++) {
      out[at + i] = base + Bytes.code32(codes, from + i);
    }
  }

  private static void readLongs(byte[] codes, int from, int count, long[] out, int at) {
    for (int i = 0; i < count; i++) {
      out[at + i] = Bytes.code64(codes, from + i);
    }
  }
}
