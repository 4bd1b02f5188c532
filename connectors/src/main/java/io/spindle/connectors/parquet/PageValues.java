package io.spindle.connectors.parquet;

import dev.hardwood.internal.encoding.DeltaBinaryPackedDecoder;
import dev.hardwood.internal.encoding.DeltaByteArrayDecoder;
import dev.hardwood.internal.encoding.DeltaLengthByteArrayDecoder;
import dev.hardwood.internal.encoding.RleBitPackingHybridDecoder;
import dev.hardwood.metadata.Encoding;
import dev.hardwood.metadata.PhysicalType;
import dev.hardwood.schema.ColumnSchema;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.function.IntSupplier;

/** The values of one page that are not null, in any encoding but a dictionary's. */
interface PageValues {
  /** Decodes the next values. */
  void copy(int count, RawValues out);

  /**
   * Starts on the bytes that remain in a page.
   *
   * @param count gives the number of values, which some encodings need first
   */
  static PageValues of(Encoding encoding, ColumnSchema column, ByteBuffer page, IntSupplier count) {
    byte[] bytes = page.array();
    int from = page.arrayOffset() + page.position();
    int to = from + page.remaining();
    return switch (encoding) {
      case PLAIN -> plain(column, page);
      case BYTE_STREAM_SPLIT -> plain(column, interleaved(page, widthOf(column)));
      case RLE -> {
        Faults.require(column.type() == PhysicalType.BOOLEAN, "only booleans come in runs");
        RleBitPackingHybridDecoder runs = Page.runsAfterLength(page, 1);
        yield (number, out) -> {
          int[] truths = new int[number];
          runs.readInts(truths, 0, number);
          Arrays.stream(truths).forEach(out::add);
        };
      }
      case DELTA_BINARY_PACKED -> {
        DeltaBinaryPackedDecoder deltas = new DeltaBinaryPackedDecoder(bytes, from, to);
        boolean isLong = column.type() == PhysicalType.INT64;
        yield each(out -> out.add(isLong ? deltas.readLong() : deltas.readInt()));
      }
      case DELTA_LENGTH_BYTE_ARRAY -> {
        DeltaLengthByteArrayDecoder strings = new DeltaLengthByteArrayDecoder(bytes, from, to);
        strings.initialize(count.getAsInt());
        yield each(
            out -> {
              ByteBuffer value = strings.readValue();
              out.add(value.array(), value.arrayOffset() + value.position(), value.remaining());
            });
      }
      case DELTA_BYTE_ARRAY -> {
        DeltaByteArrayDecoder strings = new DeltaByteArrayDecoder(bytes, from, to);
        strings.initialize(count.getAsInt());
        yield each(
            out -> {
              byte[] value = strings.readValue();
              out.add(value, 0, value.length);
            });
      }
      case PLAIN_DICTIONARY, RLE_DICTIONARY, BIT_PACKED, UNKNOWN ->
          throw new UnsupportedOperationException("its encoding is not known");
    };
  }

  /** Values that lie end to end, as they also do in dictionaries. */
  static PageValues plain(ColumnSchema column, ByteBuffer page) {
    page.order(ByteOrder.LITTLE_ENDIAN);
    return switch (column.type()) {
      case BOOLEAN -> {
        int[] bit = {0};
        yield each(
            out -> out.add(page.get(page.position() + (bit[0] >>> 3)) >>> (bit[0]++ & 7) & 1));
      }
      case INT32, FLOAT -> (count, out) -> out.addInts(page, count);
      case INT64, DOUBLE -> (count, out) -> out.addLongs(page, count);
      case BYTE_ARRAY -> (count, out) -> copyStrings(page, -1, count, out);
      case INT96, FIXED_LEN_BYTE_ARRAY ->
          (count, out) -> copyStrings(page, widthOf(column), count, out);
    };
  }

  /** The bytes that each plain value takes, at least. */
  static int widthOf(ColumnSchema column) {
    return switch (column.type()) {
      case BOOLEAN -> 0;
      case INT32, FLOAT, BYTE_ARRAY -> Integer.BYTES;
      case INT64, DOUBLE -> Long.BYTES;
      case INT96 -> Long.BYTES + Integer.BYTES;
      case FIXED_LEN_BYTE_ARRAY -> column.typeLength();
    };
  }

  /** Copies strings of one width, or for a negative one those that follow their lengths. */
  private static void copyStrings(ByteBuffer page, int width, int count, RawValues out) {
    byte[] bytes = page.array();
    int offset = page.arrayOffset();
    int at = page.position();
    for (int i = 0; i < count; i++) {
      int length = width;
      if (width < 0) {
        length = page.getInt(at);
        at += Integer.BYTES;
      }
      Faults.require(length >= 0 && length <= page.limit() - at, "a string runs past its page");
      out.add(bytes, offset + at, length);
      at += length;
    }
    page.position(at);
  }

  /** Puts together values that lie as all their first bytes, then all their second, and so on. */
  private static ByteBuffer interleaved(ByteBuffer page, int width) {
    byte[] split = page.array();
    byte[] joined = new byte[page.remaining()];
    int count = joined.length / width;
    for (int stream = 0, at = page.arrayOffset() + page.position();
        stream < width;
        stream++, at += count) {
      for (int i = 0; i < count; i++) {
        joined[i * width + stream] = split[at + i];
      }
    }
    return ByteBuffer.wrap(joined);
  }

  private static PageValues each(Consumer<RawValues> next) {
    return (count, out) -> {
      for (int i = 0; i < count; i++) {
        next.accept(out);
      }
    };
  }
}
