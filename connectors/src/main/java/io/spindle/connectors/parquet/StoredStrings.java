package io.spindle.connectors.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.hardwood.metadata.LogicalType;
import dev.hardwood.metadata.PhysicalType;
import dev.hardwood.metadata.Statistics;
import dev.hardwood.schema.ColumnSchema;
import io.spindle.engine.column.ByteDictionary;
import io.spindle.engine.column.Chunk;
import io.spindle.engine.column.Chunks;
import io.spindle.engine.column.Column;
import io.spindle.engine.column.Dictionary;
import io.spindle.engine.column.LaneChunk;
import io.spindle.engine.column.TextChunk;
import io.spindle.engine.column.TextChunkBuilder;
import io.spindle.engine.column.Type;
import io.spindle.engine.error.ErrorCode;
import io.spindle.engine.error.SpindleException;
import io.spindle.engine.file.ColumnType;
import io.spindle.engine.storage.codec.ByteWriter;
import io.spindle.engine.value.Blob;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Values that are strings of bytes: text, blobs, and long decimals. */
final class StoredStrings implements StoredValues {
  /** A longer bound would swell the footer, and is left out. */
  private static final int LONGEST_BOUND = 256;

  private final TextChunk strings;

  /** Whether the strings are signed numbers of one width. */
  private final boolean areNumbers;

  private StoredStrings(Column column, boolean areNumbers) {
    this.strings =
        TextChunk.join(column.chunks().stream().flatMap(StoredStrings::bytesOf).toList());
    this.areNumbers = areNumbers;
  }

  static Indexed of(Column values, ColumnSchema column) {
    if (values.type() instanceof Type.Coded
        && column.logicalType() instanceof LogicalType.StringType) {
      StoredWords.Numbered codes = StoredWords.number(values.lanes(), Dictionary.MAX_ENTRIES);
      if (codes != null) {
        Column entries = Column.ofLanes(values.type(), codes.distinct(), codes.distinct().length);
        return new Indexed(new StoredStrings(entries, false), codes.indexes());
      }
    }
    boolean areNumbers = column.type() == PhysicalType.FIXED_LEN_BYTE_ARRAY;
    boolean isText = values.type() == Type.Simple.TEXT;
    return new StoredStrings(isText ? values : converted(values, column), areNumbers).indexed();
  }

  @Override
  public int size() {
    return strings.size();
  }

  @Override
  public long bytes() {
    return strings.bytes();
  }

  @Override
  public void write(int from, int to, ByteWriter out) {
    for (int i = from; i < to; i++) {
      if (!areNumbers) {
        out.putInt(length(i));
      }
      out.putBytes(strings.utf8(), strings.start(i), length(i));
    }
  }

  @Override
  public Statistics statistics(long nulls) {
    int min = 0;
    int max = 0;
    for (int i = 1; i < size(); i++) {
      if (compare(i, min) < 0) {
        min = i;
      } else if (compare(i, max) > 0) {
        max = i;
      }
    }
    return size() == 0 || Math.max(length(min), length(max)) > LONGEST_BOUND
        ? StoredValues.between(null, null, nulls, null)
        : StoredValues.between(bound(min), bound(max), nulls, null);
  }

  private Indexed indexed() {
    ByteDictionary dictionary = new ByteDictionary();
    int[] indexes = new int[size()];
    int[] firsts = new int[Math.min(size() / VALUES_PER_ENTRY, Dictionary.MAX_ENTRIES - 1)];
    int count = 0;
    for (int i = 0; i < size(); i++) {
      indexes[i] = dictionary.codeOf(strings.utf8(), strings.start(i), length(i)) - 1;
      if (indexes[i] == count) {
        // Free text shows itself early, by repeating next to nothing.
        if (count == firsts.length
            || (count == firsts.length / 8 && count > 1000 && i - count < count / 32)) {
          return new Indexed(this, null);
        }
        firsts[count++] = i;
      }
    }
    return count == 0
        ? new Indexed(this, null)
        : new Indexed(
            new StoredStrings(Column.of(List.of(strings)).pick(firsts, count), areNumbers),
            indexes);
  }

  private int length(int index) {
    return strings.end(index) - strings.start(index);
  }

  private byte[] bound(int index) {
    return Arrays.copyOfRange(strings.utf8(), strings.start(index), strings.end(index));
  }

  private int compare(int a, int b) {
    byte[] bytes = strings.utf8();
    if (strings.isAscii()) {
      return strings.compare(a, b);
    }
    return areNumbers && (bytes[strings.start(a)] ^ bytes[strings.start(b)]) < 0
        ? bytes[strings.start(a)] - bytes[strings.start(b)]
        : Arrays.compareUnsigned(
            bytes, strings.start(a), strings.end(a), bytes, strings.start(b), strings.end(b));
  }

  private static Stream<TextChunk> bytesOf(Chunk chunk) {
    return (chunk instanceof LaneChunk codes ? Chunks.asText(codes) : List.of(chunk))
        .stream().map(TextChunk.class::cast);
  }

  private static Column converted(Column values, ColumnSchema column) {
    List<Chunk> chunks = new ArrayList<>();
    TextChunkBuilder builder = new TextChunkBuilder(values.size(), chunks);
    for (int i = 0; i < values.size(); i++) {
      byte[] bytes = bytesOf(requireNonNull(values.get(i)), column);
      builder.add(bytes, 0, bytes.length);
    }
    builder.flush();
    return Column.of(chunks);
  }

  private static byte[] bytesOf(Object value, ColumnSchema column) {
    return switch (column.logicalType()) {
      case null -> StringColumns.copyOf(((Blob) value).bytes());
      case LogicalType.DecimalType(int _, int scale) -> {
        byte[] digits = StoredWords.unscaled(value, scale).toByteArray();
        byte[] wide = new byte[column.typeLength()];
        Arrays.fill(wide, (byte) (digits[0] >> 7));
        System.arraycopy(digits, 0, wide, wide.length - digits.length, digits.length);
        yield wide;
      }
      default -> {
        String text = ColumnType.textOf(value);
        if (Chunks.hasLoneSurrogate(text)) {
          throw new SpindleException(
              ErrorCode.BAD_DATA,
              "a string in the column "
                  + column.fieldPath().elements().getFirst()
                  + " has half a surrogate pair, which UTF-8 cannot hold");
        }
        yield text.getBytes(UTF_8);
      }
    };
  }
}
