package io.spindle.connectors.parquet;

import dev.hardwood.internal.encoding.LevelEncoder;
import dev.hardwood.internal.encoding.RleBitPackingHybridEncoder;
import dev.hardwood.internal.thrift.PageHeaderWriter;
import dev.hardwood.internal.thrift.ThriftCompactWriter;
import dev.hardwood.metadata.ColumnMetaData;
import dev.hardwood.metadata.CompressionCodec;
import dev.hardwood.metadata.Encoding;
import dev.hardwood.metadata.Statistics;
import dev.hardwood.schema.ColumnSchema;
import io.spindle.engine.storage.codec.ByteWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The packed pages of one leaf in one row group, which do not yet know their place in the file. */
final class EncodedChunk {
  private static final int PAGE_BYTES = 1 << 20;

  private final ColumnSchema column;
  private final CompressionCodec codec;
  private final List<byte[]> parts = new ArrayList<>();
  private final Statistics statistics;
  private final int entries;
  private long unpackedBytes;
  private long packedBytes;
  private long dictionaryBytes;

  EncodedChunk(Shredding.Shred shred, ColumnSchema column, CompressionCodec codec) {
    this.column = column;
    this.codec = codec;
    int count = shred.values().size();
    Levels levels = shred.levels();
    entries = levels == null ? count : levels.size();
    StoredValues.Indexed stored = StoredValues.of(shred.values(), column);
    statistics = stored.values().statistics(entries - count);
    if (stored.indexes() != null) {
      addDictionary(stored.values());
    }
    long bytes = stored.indexes() == null ? stored.values().bytes() : count;
    int perPage = (int) Math.ceilDiv(entries, bytes / PAGE_BYTES + 1);
    for (int from = 0, value = 0, to; from < entries; from = to) {
      to = Math.min(entries, from + perPage);
      while (levels != null && to < entries && levels.repetition(to) > 0) {
        to++;
      }
      value = addPage(stored, levels, from, to, value);
    }
  }

  /** Writes the pages at a position in the file, and gives what the footer says of them. */
  ColumnMetaData write(long position, OutputStream out) throws IOException {
    for (byte[] part : parts) {
      out.write(part);
    }
    boolean isIndexed = dictionaryBytes > 0;
    return new ColumnMetaData(
        column.type(),
        isIndexed
            ? List.of(Encoding.RLE, Encoding.PLAIN, Encoding.RLE_DICTIONARY)
            : List.of(Encoding.RLE, Encoding.PLAIN),
        column.fieldPath(),
        codec,
        entries,
        unpackedBytes,
        packedBytes,
        Map.of(),
        position + dictionaryBytes,
        isIndexed ? position : null,
        statistics,
        null,
        null,
        null,
        List.of(),
        null);
  }

  private void addDictionary(StoredValues dictionary) {
    ByteWriter body = new ByteWriter();
    dictionary.write(0, dictionary.size(), body);
    add(body, dictionary.size(), Encoding.PLAIN, PageHeaderWriter::writeDictionaryPageV1);
    dictionaryBytes = packedBytes;
  }

  /** Adds a page of the entries from one up to another, and gives the number of the next value. */
  private int addPage(
      StoredValues.Indexed stored, @Nullable Levels levels, int from, int to, int firstValue) {
    ByteWriter body = new ByteWriter();
    int defined = column.maxDefinitionLevel();
    int count = to - from;
    if (levels == null) {
      // One run, of a level that takes a byte.
      ByteWriter run = new ByteWriter();
      run.putCount(2L * count);
      run.putByte(defined);
      putAfterLength(run.toArray(), body);
    } else {
      putLevels(levels::repetition, from, to, column.maxRepetitionLevel(), body);
      putLevels(levels::definition, from, to, defined, body);
      count =
          (int)
              IntStream.range(from, to)
                  .filter(entry -> levels.definition(entry) == defined)
                  .count();
    }
    if (stored.indexes() == null) {
      stored.values().write(firstValue, firstValue + count, body);
    } else {
      int bits = LevelEncoder.bitWidth(Math.max(1, stored.values().size() - 1));
      RleBitPackingHybridEncoder runs = new RleBitPackingHybridEncoder(bits);
      runs.writeInts(stored.indexes(), firstValue, count);
      int length = runs.finished();
      body.putByte(bits);
      body.putBytes(runs.buffer(), 0, length);
    }
    add(
        body,
        to - from,
        stored.indexes() == null ? Encoding.PLAIN : Encoding.RLE_DICTIONARY,
        PageHeaderWriter::writeDataPageV1);
    return firstValue + count;
  }

  private static void putLevels(
      IntUnaryOperator levels, int from, int to, int highest, ByteWriter body) {
    if (highest > 0) {
      RleBitPackingHybridEncoder runs =
          new RleBitPackingHybridEncoder(LevelEncoder.bitWidth(highest));
      for (int entry = from; entry < to; entry++) {
        runs.writeInt(levels.applyAsInt(entry));
      }
      putAfterLength(runs.toByteArray(), body);
    }
  }

  private static void putAfterLength(byte[] bytes, ByteWriter body) {
    body.putInt(bytes.length);
    body.putBytes(bytes, 0, bytes.length);
  }

  private interface HeaderWriter {
    void write(
        ThriftCompactWriter out,
        int values,
        int size,
        int packedSize,
        int checksum,
        Encoding encoding);
  }

  private void add(ByteWriter body, int values, Encoding encoding, HeaderWriter writer) {
    byte[] packed = Codecs.pack(codec, body.toArray());
    ThriftCompactWriter header = new ThriftCompactWriter();
    writer.write(
        header,
        values,
        body.size(),
        packed.length,
        Pages.checksum(packed, packed.length),
        encoding);
    parts.add(header.toByteArray());
    parts.add(packed);
    unpackedBytes += (long) header.size() + body.size();
    packedBytes += (long) header.size() + packed.length;
  }
}
