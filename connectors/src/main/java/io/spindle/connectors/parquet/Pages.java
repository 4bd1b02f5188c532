package io.spindle.connectors.parquet;

import dev.hardwood.internal.metadata.DataPageHeaderV2;
import dev.hardwood.internal.metadata.PageHeader;
import dev.hardwood.internal.thrift.PageHeaderReader;
import dev.hardwood.internal.thrift.ThriftCompactReader;
import dev.hardwood.internal.thrift.ThriftTruncatedException;
import dev.hardwood.metadata.ColumnChunk;
import dev.hardwood.metadata.CompressionCodec;
import dev.hardwood.metadata.PageType;
import io.spindle.engine.text.DataFile;
import java.nio.ByteBuffer;
import java.util.function.IntFunction;
import java.util.zip.CRC32;

/** Fetches the pages of one leaf in one row group. The file may be closed between them. */
final class Pages {
  private static final int USUAL_HEADER_BYTES = 256;
  private static final int LONGEST_HEADER = 1 << 24;

  private final CompressionCodec codec;
  private final long end;
  private long position;

  Pages(ColumnChunk chunk) {
    codec = chunk.metaData().codec();
    position = chunk.chunkStartOffset();
    end = position + chunk.metaData().totalCompressedSize();
  }

  /** The next page's header, after which its body is read or skipped. */
  PageHeader header(DataFile.Contents contents) {
    Faults.require(position < end, "it has fewer values than the footer says");
    for (int length = USUAL_HEADER_BYTES; ; length *= 4) {
      ThriftCompactReader reader =
          new ThriftCompactReader(
              Footer.bytesAt(contents, position, (int) Math.min(length, end - position)));
      try {
        PageHeader header = PageHeaderReader.read(reader);
        position += reader.getBytesRead();
        // Some old writers left the dictionary's header out of a column's size.
        Faults.require(
            header.uncompressedPageSize() >= 0
                && header.compressedPageSize() >= 0
                && header.compressedPageSize() <= contents.size() - position,
            "a page does not fit the file");
        return header;
      } catch (ThriftTruncatedException _) {
        Faults.require(
            length < Math.min(end - position, LONGEST_HEADER), "a page's header has no end");
      }
    }
  }

  void skip(PageHeader header) {
    position += header.compressedPageSize();
  }

  /**
   * Unpacks the body into the start of an array.
   *
   * @param room gives scratch space of at least so many bytes
   */
  ByteBuffer body(
      PageHeader header, DataFile.Contents contents, IntFunction<byte[]> room, byte[] target) {
    int length = header.compressedPageSize();
    byte[] packed = room.apply(length);
    contents.read(position, packed, 0, length);
    skip(header);
    Faults.require(
        header.crc() == null || header.crc() == checksum(packed, length),
        "a page does not match its checksum");
    // In the second version of a page, the levels are never packed.
    DataPageHeaderV2 second =
        header.type() == PageType.DATA_PAGE_V2 ? header.dataPageHeaderV2() : null;
    int levels =
        second == null
            ? 0
            : second.repetitionLevelsByteLength() + second.definitionLevelsByteLength();
    System.arraycopy(packed, 0, target, 0, levels);
    Codecs.unpack(
        length == levels || (second != null && !second.isCompressed())
            ? CompressionCodec.UNCOMPRESSED
            : codec,
        ByteBuffer.wrap(packed, levels, length - levels),
        ByteBuffer.wrap(target, levels, header.uncompressedPageSize() - levels));
    return ByteBuffer.wrap(target, 0, header.uncompressedPageSize());
  }

  static int checksum(byte[] bytes, int length) {
    CRC32 crc = new CRC32();
    crc.update(bytes, 0, length);
    return (int) crc.getValue();
  }
}
