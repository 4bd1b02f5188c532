package io.spindle.connectors.parquet;

import dev.hardwood.internal.compression.GzipCompressor;
import dev.hardwood.metadata.CompressionCodec;
import dev.hardwood.reader.ParquetReadException;
import io.airlift.compress.v3.Compressor;
import io.airlift.compress.v3.Decompressor;
import io.airlift.compress.v3.lz4.Lz4Compressor;
import io.airlift.compress.v3.lz4.Lz4Decompressor;
import io.airlift.compress.v3.snappy.SnappyCompressor;
import io.airlift.compress.v3.snappy.SnappyDecompressor;
import io.airlift.compress.v3.zstd.ZstdCompressor;
import io.airlift.compress.v3.zstd.ZstdDecompressor;
import io.spindle.engine.file.FileOptions;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.zip.GZIPInputStream;

/**
 * Packs and unpacks pages. Hardwood's codecs are not used: they copy each page twice more, and its
 * Snappy trusts the length that a damaged page gives.
 */
final class Codecs {
  private Codecs() {}

  /** The codec that the option {@code compression} names. */
  static CompressionCodec chosen(FileOptions options) {
    return switch (options
        .choice("compression", "snappy", "zstd", "gzip", "lz4", "none")
        .orElse("snappy")) {
      case "zstd" -> CompressionCodec.ZSTD;
      case "gzip" -> CompressionCodec.GZIP;
      case "lz4" -> CompressionCodec.LZ4_RAW;
      case "none" -> CompressionCodec.UNCOMPRESSED;
      default -> CompressionCodec.SNAPPY;
    };
  }

  static byte[] pack(CompressionCodec codec, byte[] page) {
    return switch (codec) {
      case UNCOMPRESSED -> page;
      case SNAPPY -> pack(SnappyCompressor.create(), page);
      case ZSTD -> pack(ZstdCompressor.create(), page);
      case LZ4_RAW -> pack(Lz4Compressor.create(), page);
      case GZIP -> new GzipCompressor().compress(page, 0, page.length);
      case LZ4, LZO, BROTLI -> throw new IllegalArgumentException(codec + " is never chosen");
    };
  }

  /** Unpacks some bytes, which must fill the target exactly. */
  static void unpack(CompressionCodec codec, ByteBuffer packed, ByteBuffer target) {
    int size =
        switch (codec) {
          case UNCOMPRESSED -> target.duplicate().put(packed).position() - target.position();
          case SNAPPY -> unpack(SnappyDecompressor.create(), packed, target);
          case ZSTD -> unpack(ZstdDecompressor.create(), packed, target);
          case LZ4_RAW -> unpack(Lz4Decompressor.create(), packed, target);
          case LZ4 -> unpackFrames(packed, target);
          case GZIP -> gunzip(packed, target);
          case LZO, BROTLI ->
              throw new UnsupportedOperationException(
                  "it is compressed with "
                      + codec
                      + "; write it with Snappy, Zstandard, gzip or LZ4");
        };
    Faults.require(size == target.remaining(), "a page has another size than its header says");
  }

  private static byte[] pack(Compressor compressor, byte[] page) {
    byte[] packed = new byte[compressor.maxCompressedLength(page.length)];
    return Arrays.copyOf(
        packed, compressor.compress(page, 0, page.length, packed, 0, packed.length));
  }

  private static int unpack(Decompressor decompressor, ByteBuffer packed, ByteBuffer target) {
    return decompressor.decompress(MemorySegment.ofBuffer(packed), MemorySegment.ofBuffer(target));
  }

  /** Under the older name for LZ4, Hadoop put two lengths before each block, and others none. */
  private static int unpackFrames(ByteBuffer packed, ByteBuffer target) {
    ByteBuffer frames = packed.slice();
    int done = 0;
    while (frames.remaining() > 2 * Integer.BYTES) {
      int size = frames.getInt();
      int length = frames.getInt();
      if (size < 0
          || size > target.remaining() - done
          || length < 0
          || length > frames.remaining()) {
        break;
      }
      unpack(
          CompressionCodec.LZ4_RAW,
          frames.slice(frames.position(), length),
          target.slice(target.position() + done, size));
      frames.position(frames.position() + length);
      done += size;
    }
    return done > 0 ? done : unpack(Lz4Decompressor.create(), packed, target);
  }

  /** The stream is read to its end, where its checksum is. */
  private static int gunzip(ByteBuffer packed, ByteBuffer target) {
    InputStream bytes =
        new ByteArrayInputStream(
            packed.array(), packed.arrayOffset() + packed.position(), packed.remaining());
    try (InputStream in = new GZIPInputStream(bytes, 1 << 14)) {
      int size =
          in.readNBytes(
              target.array(), target.arrayOffset() + target.position(), target.remaining());
      return in.read() < 0 ? size : -1;
    } catch (IOException failure) {
      throw new ParquetReadException("a page is not valid gzip", failure);
    }
  }
}
