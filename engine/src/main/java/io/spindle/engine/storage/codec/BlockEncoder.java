package io.spindle.engine.storage.codec;

import static io.spindle.engine.column.Lanes.NULL;

import io.spindle.engine.column.ByteDictionary;
import io.spindle.engine.column.Chunk;
import io.spindle.engine.column.Column;
import io.spindle.engine.column.Dictionary;
import io.spindle.engine.column.LaneChunk;
import io.spindle.engine.column.LaneStatistics;
import io.spindle.engine.column.TextChunk;
import io.spindle.engine.column.Type;
import io.spindle.engine.storage.disk.Extent;
import io.spindle.engine.storage.disk.ExtentWriter;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Encodes blocks, one after another on one thread. */
public final class BlockEncoder {
  /** A block's bytes, which have no place in a file yet. */
  public record Encoded(
      Type type, int rows, ByteWriter bytes, LaneStatistics lanes, List<String> textRange) {
    /**
     * Gives the block its place.
     *
     * @param dictionaries gives the place of a dictionary in the file
     */
    public Block writeTo(
        ExtentWriter file, Function<Dictionary, Extent> dictionaries, @Nullable Extent leader) {
      Extent dictionary =
          type instanceof Type.Coded(Dictionary entries) ? dictionaries.apply(entries) : null;
      Type stored = dictionary == null ? type : Type.Simple.TEXT;
      return new Block(stored, rows, bytes.writeTo(file), lanes, dictionary, leader, textRange);
    }
  }

  private static final int LONGEST_BOUND = 64;
  private static final int MOST_DECIMAL_PLACES = 6;
  private static final int MOST_DISTINCT = 1 << 13;
  private static final int SAMPLED_STRINGS = 1024;

  private final Effort effort;
  private long[] scratch = {};

  public BlockEncoder(Effort effort) {
    this.effort = effort;
  }

  public static Extent write(Dictionary dictionary, ExtentWriter file) {
    ByteWriter out = new ByteWriter();
    out.putCount(dictionary.size());
    for (int code = 0; code < dictionary.size(); code++) {
      out.putString(dictionary.entry(code));
    }
    return out.writeTo(file);
  }

  /** Encodes some rows, at least one and at most {@link Chunk#MAX_ROWS}. */
  public Encoded encode(Column column, int from, int to) {
    Type type = column.type();
    if (type.hasLanes() && !(type instanceof Type.Reference)) {
      int number = column.chunkAt(from);
      boolean isWhole = column.start(number) == from && column.start(number + 1) == to;
      return effort == Effort.LEAST && isWhole
          ? copy((LaneChunk) column.chunk(number))
          : encodeLanes(type, read(column, from, to), to - from);
    }
    if (type == Type.Simple.TEXT) {
      TextChunk text =
          TextChunk.join(
              column.slice(from, to).chunks().stream().map(TextChunk.class::cast).toList());
      Encoded coded = effort == Effort.MOST ? encodeIfFewDistinct(text) : null;
      return coded != null ? coded : encodeText(text);
    }
    Column retyped = type == Type.Simple.ANY ? retyped(column, from, to) : null;
    return retyped != null && retyped.type() != Type.Simple.ANY
        ? encode(retyped, 0, to - from)
        : encodeValues(column, from, to);
  }

  /** Encodes rows whose lanes the leader's decide, as a table from those to these. */
  public Encoded encodeMerged(Column column, Column leader, int from, int to) {
    int count = to - from;
    long[] codes = Arrays.copyOf(read(leader, from, to), count);
    LaneStatistics range = LaneStatistics.of(codes, 0, count);
    long[] lanes = read(column, from, to);
    long[] table = new long[(int) range.span()];
    Arrays.fill(table, lanes[0]);
    for (int i = 0; i < count; i++) {
      table[(int) (codes[i] - range.min())] = lanes[i];
    }
    ByteWriter out = new ByteWriter();
    out.putByte(Encoding.MERGED.tag);
    out.putSigned(range.min());
    out.putCount(table.length);
    LaneCodec.write(table, table.length, out);
    return new Encoded(column.type(), count, out, LaneStatistics.of(lanes, 0, count), List.of());
  }

  private long[] read(Column column, int from, int to) {
    if (scratch.length < to - from) {
      scratch = new long[to - from];
    }
    column.read(from, to - from, scratch, 0);
    return scratch;
  }

  private static Encoded copy(LaneChunk chunk) {
    ByteWriter out = new ByteWriter();
    PackedLanes.write(chunk, out);
    return new Encoded(chunk.type(), chunk.size(), out, chunk.statistics(), List.of());
  }

  private static Encoded encodeLanes(Type type, long[] lanes, int count) {
    Type narrowest = type == Type.Simple.FLOAT ? scaleIfDecimal(lanes, count) : type;
    LaneStatistics range = LaneStatistics.of(lanes, 0, count);
    ByteWriter out = new ByteWriter();
    LaneCodec.write(lanes, count, range, out);
    return new Encoded(narrowest, count, out, range, List.of());
  }

  /** Turns floats into scaled integers if they all have few places, and gives the lanes' type. */
  private static Type scaleIfDecimal(long[] lanes, int count) {
    for (int scale = 0; scale <= MOST_DECIMAL_PLACES; scale++) {
      Type scaled = new Type.ScaledFloat(scale);
      int fitting = 0;
      while (fitting < count
          && (lanes[fitting] == NULL || rescale(lanes[fitting], scaled) != NULL)) {
        fitting++;
      }
      if (fitting == count) {
        for (int i = 0; i < count; i++) {
          lanes[i] = lanes[i] == NULL ? NULL : rescale(lanes[i], scaled);
        }
        return scaled;
      }
    }
    return Type.Simple.FLOAT;
  }

  private static long rescale(long floatLane, Type scaled) {
    return scaled.encode(Type.Simple.FLOAT.decode(floatLane));
  }

  /** The strings in a dictionary of the block's own, or null if they are too many for that. */
  private static @Nullable Encoded encodeIfFewDistinct(TextChunk text) {
    int most = Math.min(MOST_DISTINCT, text.size() / 4);
    ByteDictionary seen = new ByteDictionary();
    long[] lanes = new long[text.size()];
    long present = 0;
    for (int i = 0; i < lanes.length; i++) {
      if (!text.isNull(i)) {
        lanes[i] = seen.codeOf(text.utf8(), text.start(i), text.end(i) - text.start(i));
        // Among n values drawn from d, about n * n / 2d are repeats.
        boolean looksVaried =
            ++present == SAMPLED_STRINGS && (present - seen.size()) * most * 3 < present * present;
        if (looksVaried || seen.size() > most) {
          return null;
        }
      }
    }
    List<String> strings = seen.strings();
    Type type = new Type.Coded(Dictionary.of(new HashSet<>(strings)));
    long[] sorted = strings.stream().mapToLong(type::encode).toArray();
    for (int i = 0; i < lanes.length; i++) {
      lanes[i] = lanes[i] == 0 ? NULL : sorted[(int) lanes[i] - 1];
    }
    return encodeLanes(type, lanes, lanes.length);
  }

  private static Column retyped(Column column, int from, int to) {
    @Nullable Object[] values = new @Nullable Object[to - from];
    Arrays.setAll(values, i -> column.get(from + i));
    return Column.ofValues(values, values.length);
  }

  private Encoded encodeText(TextChunk text) {
    ByteWriter out = new ByteWriter();
    TextCodec.write(text, effort, out);
    return new Encoded(
        Type.Simple.TEXT,
        text.size(),
        out,
        LaneStatistics.UNKNOWN.withNulls(text.hasNulls()),
        effort == Effort.LEAST ? List.of() : rangeOf(text));
  }

  private static List<String> rangeOf(TextChunk text) {
    int least = -1;
    int greatest = -1;
    for (int i = 0; i < text.size(); i++) {
      if (!text.isNull(i)) {
        least = least < 0 || text.compare(i, least) < 0 ? i : least;
        greatest = greatest < 0 || text.compare(i, greatest) > 0 ? i : greatest;
      }
    }
    if (least < 0) {
      return List.of();
    }
    String low = String.valueOf(text.get(least));
    String high = String.valueOf(text.get(greatest));
    if (high.length() > LONGEST_BOUND && high.charAt(LONGEST_BOUND) == Character.MAX_VALUE) {
      return List.of();
    }
    return List.of(
        low.substring(0, Math.min(low.length(), LONGEST_BOUND)),
        high.length() > LONGEST_BOUND
            ? high.substring(0, LONGEST_BOUND) + Character.MAX_VALUE
            : high);
  }

  private static Encoded encodeValues(Column column, int from, int to) {
    ByteWriter out = new ByteWriter();
    out.putByte(Encoding.VALUES.tag);
    ValueCodec codec = new ValueCodec();
    for (int row = from; row < to; row++) {
      codec.write(column.get(row), out);
    }
    return new Encoded(Type.Simple.ANY, to - from, out, LaneStatistics.UNKNOWN, List.of());
  }
}
