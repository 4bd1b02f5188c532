package io.spindle.connectors.parquet;

import dev.hardwood.internal.encoding.LevelEncoder;
import dev.hardwood.internal.encoding.RleBitPackingHybridDecoder;
import dev.hardwood.internal.metadata.DataPageHeader;
import dev.hardwood.internal.metadata.DataPageHeaderV2;
import dev.hardwood.internal.metadata.PageHeader;
import dev.hardwood.metadata.Encoding;
import dev.hardwood.metadata.PageType;
import dev.hardwood.schema.ColumnSchema;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * An unpacked page of data, whose parts are decoded as they are read.
 *
 * @param repetitions null if the leaf is in no list
 * @param definitions null if every entry has a value
 * @param indexes where the values are in the dictionary; null if the page has its own
 */
record Page(
    int entries,
    @Nullable RleBitPackingHybridDecoder repetitions,
    @Nullable RleBitPackingHybridDecoder definitions,
    @Nullable RleBitPackingHybridDecoder indexes,
    PageValues values) {
  private static final PageValues NO_VALUES = (_, _) -> {};

  /** Finds the parts of a page, in a buffer over a whole array. */
  static Page of(PageHeader header, ByteBuffer bytes, ColumnSchema column) {
    bytes.order(ByteOrder.LITTLE_ENDIAN);
    DataPageHeader first = header.dataPageHeader();
    DataPageHeaderV2 second = header.dataPageHeaderV2();
    boolean isFirst = header.type() == PageType.DATA_PAGE;
    int entries = isFirst ? first.numValues() : second.numValues();
    Faults.require(entries >= 0, "a page has a negative number of values");
    int repeated = column.maxRepetitionLevel();
    int defined = column.maxDefinitionLevel();
    ByteBuffer repetitions =
        isFirst
            ? levels(bytes, repeated, first.repetitionLevelEncoding())
            : cut(bytes, second.repetitionLevelsByteLength());
    ByteBuffer definitions =
        isFirst
            ? levels(bytes, defined, first.definitionLevelEncoding())
            : cut(bytes, second.definitionLevelsByteLength());
    Supplier<RleBitPackingHybridDecoder> definitionRuns =
        () -> runs(definitions, LevelEncoder.bitWidth(defined));
    boolean isFull = defined == 0 || definitionRuns.get().isSingleRleRunOf(defined, entries);
    Encoding encoding = isFirst ? first.encoding() : second.encoding();
    boolean isIndexed =
        encoding == Encoding.PLAIN_DICTIONARY || encoding == Encoding.RLE_DICTIONARY;
    // A page of nulls may end after its levels, whatever its encoding.
    boolean isBare = !bytes.hasRemaining();
    return new Page(
        entries,
        repeated == 0 ? null : runs(repetitions, LevelEncoder.bitWidth(repeated)),
        isFull ? null : definitionRuns.get(),
        isIndexed && !isBare ? indexes(bytes) : null,
        isIndexed && !isBare
            ? NO_VALUES
            : PageValues.of(
                isBare ? Encoding.PLAIN : encoding,
                column,
                bytes,
                () -> isFull ? entries : count(definitionRuns.get(), entries, defined)));
  }

  /** Runs of numbers with so many bits, after the length of their bytes. */
  static RleBitPackingHybridDecoder runsAfterLength(ByteBuffer bytes, int bits) {
    return runs(cut(bytes, bytes.getInt()), bits);
  }

  private static RleBitPackingHybridDecoder indexes(ByteBuffer bytes) {
    int bits = bytes.get();
    return runs(bytes, bits);
  }

  private static ByteBuffer levels(ByteBuffer bytes, int highest, Encoding encoding) {
    if (highest > 0 && encoding != Encoding.RLE) {
      throw new UnsupportedOperationException("its levels have the old encoding " + encoding);
    }
    return cut(bytes, highest == 0 ? 0 : bytes.getInt());
  }

  private static ByteBuffer cut(ByteBuffer bytes, int length) {
    ByteBuffer part = bytes.slice(bytes.position(), length);
    bytes.position(bytes.position() + length);
    return part;
  }

  private static RleBitPackingHybridDecoder runs(ByteBuffer bytes, int bits) {
    return new RleBitPackingHybridDecoder(
        bytes.array(), bytes.arrayOffset() + bytes.position(), bytes.remaining(), bits);
  }

  private static int count(RleBitPackingHybridDecoder levels, int entries, int wanted) {
    int[] some = new int[1 << 10];
    int count = 0;
    for (int left = entries; left > 0; left -= some.length) {
      int length = Math.min(left, some.length);
      levels.readInts(some, 0, length);
      for (int i = 0; i < length; i++) {
        count += some[i] == wanted ? 1 : 0;
      }
    }
    return count;
  }
}
