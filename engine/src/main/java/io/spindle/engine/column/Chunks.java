package io.spindle.engine.column;

import static io.spindle.engine.column.Lanes.NULL;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Encodes values as the narrowest chunks that give them back unchanged. */
public final class Chunks {
  private static final int MAX_GUESSED_SCALE = 6;
  private static final int SMALL_DICTIONARY = 256;
  private static final int GATHERED_STRINGS = 256;

  private Chunks() {}

  /** Adds chunks holding the first {@code count} lanes to {@code chunks}. */
  public static void addLanes(Type type, long[] lanes, int count, List<Chunk> chunks) {
    if (type instanceof Type.TextAt(Column source)) {
      addText(source, lanes, count, chunks);
      return;
    }
    addAsTheyAre(type, lanes, count, chunks);
  }

  /** The same, but text stays positions, which serve only within the run of one plan. */
  public static void addAsTheyAre(Type type, long[] lanes, int count, List<Chunk> chunks) {
    for (int from = 0; from < count; from += Chunk.MAX_ROWS) {
      chunks.add(LaneChunk.of(type, lanes, from, Math.min(Chunk.MAX_ROWS, count - from)));
    }
  }

  /** Adds chunks holding the first {@code count} values to {@code chunks}. */
  public static void addValues(@Nullable Object[] values, int count, List<Chunk> chunks) {
    for (int from = 0; from < count; from += Chunk.MAX_ROWS) {
      encode(
          Arrays.copyOfRange(values, from, Math.min(count, from + Chunk.MAX_ROWS), Object[].class),
          chunks);
    }
  }

  /** A chunk of the values from {@code from} up to {@code to}. */
  static Chunk slice(Chunk chunk, int from, int to) {
    if (to - from == chunk.size()) {
      return chunk;
    }
    return switch (chunk) {
      case LaneChunk packed -> {
        Sparse sparse = packed.sparse();
        if (sparse != null) {
          yield sparse.slice(from, to).as(chunk.type());
        }
        long[] lanes = new long[to - from];
        packed.read(from, lanes.length, lanes, 0);
        yield LaneChunk.of(chunk.type(), lanes, 0, lanes.length);
      }
      case TextChunk text -> text.slice(from, to);
      case BoxedChunk boxed -> boxed.slice(from, to);
    };
  }

  /** The strings of a chunk that is coded or all null, as bytes. */
  public static List<Chunk> asText(LaneChunk chunk) {
    List<Chunk> chunks = new ArrayList<>();
    TextChunkBuilder builder = new TextChunkBuilder(chunk.size(), chunks);
    for (long lane : chunk.lanes()) {
      byte[] bytes =
          lane != NULL && chunk.type() instanceof Type.Coded(Dictionary dictionary)
              ? dictionary.utf8((int) lane)
              : null;
      builder.add(bytes, 0, bytes == null ? 0 : bytes.length);
    }
    builder.flush();
    return chunks;
  }

  private static void addText(Column source, long[] positions, int count, List<Chunk> chunks) {
    TextBuffer buffer = new TextBuffer(Math.min(count, Chunk.MAX_ROWS));
    for (int from = 0; from < count; from += GATHERED_STRINGS) {
      buffer.addAll(source, positions, from, Math.min(count, from + GATHERED_STRINGS));
      if (from + GATHERED_STRINGS >= count
          || buffer.size() == Chunk.MAX_ROWS
          || buffer.length() > TextChunkBuilder.CHUNK_BYTES) {
        chunks.add(buffer.copy());
        buffer.clear();
      }
    }
  }

  /** A buffer's strings, with a dictionary if they soon prove to be few. */
  public static Chunk of(TextBuffer buffer) {
    TextChunk text = buffer.view();
    ByteDictionary seen = new ByteDictionary();
    long[] lanes = new long[text.size()];
    for (int i = 0; i < lanes.length; i++) {
      lanes[i] =
          text.isNull(i) ? 0 : seen.codeOf(text.utf8(), text.start(i), text.end(i) - text.start(i));
      if (seen.size() > SMALL_DICTIONARY + i / 4) {
        return buffer.copy();
      }
    }
    List<String> strings = seen.strings();
    Dictionary dictionary = Dictionary.of(new HashSet<>(strings));
    long[] codes =
        LongStream.concat(LongStream.of(NULL), strings.stream().mapToLong(dictionary::codeOf))
            .toArray();
    for (int i = 0; i < lanes.length; i++) {
      lanes[i] = codes[(int) lanes[i]];
    }
    return LaneChunk.of(new Type.Coded(dictionary), lanes, 0, lanes.length);
  }

  private static void encode(@Nullable Object[] values, List<Chunk> chunks) {
    Object first = null;
    for (int i = 0; i < values.length && first == null; i++) {
      first = values[i];
    }
    if (first instanceof String) {
      encodeStrings(values, chunks);
      return;
    }
    long[] lanes = new long[values.length];
    Type type = narrowestFor(first);
    for (int i = 0; i < values.length; i++) {
      Object value = values[i];
      lanes[i] = value == null ? NULL : type.encode(value);
      if (value != null && lanes[i] == NULL) {
        type = widen(type, value);
        if (type == Type.Simple.ANY) {
          chunks.add(new BoxedChunk(values));
          return;
        }
        i = -1;
      }
    }
    chunks.add(LaneChunk.of(type, lanes, 0, lanes.length));
  }

  /** The first type to try for values like this one. */
  public static Type narrowestFor(@Nullable Object value) {
    return switch (value) {
      case null -> Type.Simple.NOTHING;
      case Boolean _ -> Type.Simple.BOOLEAN;
      case Long _ -> Type.Simple.INTEGER;
      case Double _ -> new Type.ScaledFloat(0);
      case BigDecimal decimal when decimal.scale() >= 0 && decimal.scale() <= Lanes.MAX_SCALE ->
          new Type.Decimal(decimal.scale());
      case LocalDate _ -> Type.Simple.DATE;
      case LocalTime _ -> Type.Simple.TIME;
      case LocalDateTime _ -> Type.Simple.DATETIME;
      case Row row -> new Type.Reference(row.store());
      default -> Type.Simple.ANY;
    };
  }

  /** The next type to try when {@code misfit} has no lane in {@code type}. */
  public static Type widen(Type type, Object misfit) {
    if (type instanceof Type.ScaledFloat(int scale) && misfit instanceof Double) {
      return scale < MAX_GUESSED_SCALE ? new Type.ScaledFloat(scale + 1) : Type.Simple.FLOAT;
    }
    boolean numeric =
        type instanceof Type.ScaledFloat
            || type == Type.Simple.FLOAT
            || type == Type.Simple.INTEGER;
    return numeric ? Type.Simple.NUMBER : Type.Simple.ANY;
  }

  private static void encodeStrings(@Nullable Object[] values, List<Chunk> chunks) {
    int limit = Math.max(SMALL_DICTIONARY, values.length / 4);
    Map<String, Integer> codes = new HashMap<>();
    for (Object value : values) {
      if (value instanceof String text) {
        if (codes.size() <= limit) {
          codes.put(text, 0);
        }
      } else if (value != null) {
        chunks.add(new BoxedChunk(values));
        return;
      }
    }
    if (codes.size() > limit) {
      encodeText(values, chunks);
      return;
    }
    if (codes.keySet().stream().anyMatch(Chunks::hasLoneSurrogate)) {
      chunks.add(new BoxedChunk(values));
      return;
    }
    Dictionary dictionary = Dictionary.of(codes.keySet());
    codes.replaceAll((text, _) -> dictionary.codeOf(text));
    long[] lanes = new long[values.length];
    Arrays.setAll(lanes, i -> values[i] == null ? NULL : requireNonNull(codes.get(values[i])));
    chunks.add(LaneChunk.of(new Type.Coded(dictionary), lanes, 0, lanes.length));
  }

  private static void encodeText(@Nullable Object[] values, List<Chunk> chunks) {
    List<Chunk> encoded = new ArrayList<>();
    TextChunkBuilder builder = new TextChunkBuilder(values.length, encoded);
    for (Object value : values) {
      builder.add((String) value);
    }
    builder.flush();
    // What has no UTF-8 form becomes "?", which is far quicker to look for.
    if (encoded.stream().anyMatch(chunk -> hasQuestionMark(((TextChunk) chunk).utf8()))
        && Arrays.stream(values)
            .anyMatch(value -> value instanceof String text && hasLoneSurrogate(text))) {
      chunks.add(new BoxedChunk(values));
    } else {
      chunks.addAll(encoded);
    }
  }

  private static boolean hasQuestionMark(byte[] padded) {
    long found = 0;
    for (int at = 0; at + Long.BYTES <= padded.length; at += Long.BYTES) {
      found |= Bytes.firstZeroByte(Bytes.getLong(padded, at) ^ ('?' * Bytes.ONES));
    }
    return found != 0;
  }

  /** Half of a surrogate pair has no UTF-8 form. */
  public static boolean hasLoneSurrogate(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (Character.isSurrogate(text.charAt(i))) {
        return !UTF_8.newEncoder().canEncode(text);
      }
    }
    return false;
  }
}
