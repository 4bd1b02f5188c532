package io.spindle.connectors.parquet;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.hardwood.internal.EncryptedFileException;
import dev.hardwood.internal.reader.ParquetMetadataReader;
import dev.hardwood.internal.schema.LeafAnnotation;
import dev.hardwood.internal.thrift.FileMetaDataReader;
import dev.hardwood.internal.thrift.ThriftCompactReader;
import dev.hardwood.metadata.ColumnChunk;
import dev.hardwood.metadata.ColumnMetaData;
import dev.hardwood.metadata.FileMetaData;
import dev.hardwood.metadata.RowGroup;
import dev.hardwood.metadata.SchemaElement;
import dev.hardwood.schema.ColumnSchema;
import dev.hardwood.schema.FileSchema;
import io.spindle.engine.error.ErrorCode;
import io.spindle.engine.error.SpindleException;
import io.spindle.engine.text.DataFile;
import io.spindle.engine.text.OpenedFile;
import io.spindle.engine.work.Memory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Objects;
import java.util.logging.Level;
import java.util.logging.Logger;

/** What the end of a file says of its columns and row groups. */
record Footer(FileMetaData metadata, FileSchema schema) {
  static final String MAGIC = "PAR1";

  private static final String ENCRYPTED_MAGIC = "PARE";
  private static final String ENCRYPTED = "it is encrypted";
  private static final int TAIL_BYTES = Integer.BYTES + MAGIC.length();
  private static final int DEEPEST_SCHEMA = 500;

  /** How many times its own size a footer takes once it is parsed. */
  private static final int GROWTH = 6;

  /**
   * Hardwood would log a line for each odd field of a damaged file. Only this keeps the setting.
   */
  private static final Logger LOG = Logger.getLogger("dev.hardwood");

  static {
    LOG.setLevel(Level.OFF);
  }

  static Footer read(OpenedFile file, Memory memory) {
    return file.read(
        contents ->
            Faults.decoding(
                file.name(),
                "the footer",
                () -> parse(fetch(file.name(), contents, memory), contents.size())));
  }

  private static ByteBuffer fetch(String name, DataFile.Contents contents, Memory memory) {
    long size = contents.size();
    String last =
        size < MAGIC.length() + TAIL_BYTES ? "" : magicAt(contents, size - MAGIC.length());
    if (last.equals(ENCRYPTED_MAGIC)) {
      throw new UnsupportedOperationException(ENCRYPTED);
    }
    if (!last.equals(MAGIC)) {
      throw size >= MAGIC.length() && magicAt(contents, 0).equals(MAGIC)
          ? new SpindleException(
              ErrorCode.DAMAGED_FILE,
              name + " has no footer: it was cut short, or is still being written")
          : new SpindleException(
              ErrorCode.BAD_DATA,
              name + " is not a Parquet file" + (size == 0 ? ": it is empty" : ""));
    }
    int length =
        bytesAt(contents, size - TAIL_BYTES, Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN).getInt();
    Faults.require(
        length > 0 && length <= size - TAIL_BYTES - MAGIC.length(),
        "its length does not fit the file");
    memory.require((long) GROWTH * length, "the footer of " + name);
    return bytesAt(contents, size - TAIL_BYTES - length, length);
  }

  private static Footer parse(ByteBuffer bytes, long fileSize) {
    FileMetaData metadata;
    try {
      metadata = FileMetaDataReader.read(new ThriftCompactReader(bytes));
    } catch (EncryptedFileException failure) {
      throw new UnsupportedOperationException(ENCRYPTED, failure);
    }
    requireShallow(metadata.schema());
    metadata.schema().stream().filter(SchemaElement::isPrimitive).forEach(Footer::requireTyped);
    FileSchema schema = ParquetMetadataReader.schemaOf(metadata);
    for (RowGroup group : metadata.rowGroups()) {
      Faults.require(
          group.numRows() >= 0 && group.columns().size() == schema.getColumnCount(),
          "a row group does not fit the schema");
      for (ColumnSchema column : schema.getColumns()) {
        requireSound(group.columns().get(column.columnIndex()), column, group.numRows(), fileSize);
      }
    }
    return new Footer(metadata, schema);
  }

  /** Hardwood would drop an annotation that does not fit, and a decimal would lose its point. */
  private static void requireTyped(SchemaElement leaf) {
    String fault = LeafAnnotation.dropFault(leaf);
    Faults.require(fault == null, "the type of " + leaf.name() + " is not valid: " + fault);
  }

  /** The schema is read by recursion. */
  private static void requireShallow(List<SchemaElement> elements) {
    int[] childrenLeft = new int[DEEPEST_SCHEMA + 1];
    int depth = 0;
    for (SchemaElement element : elements) {
      while (depth > 0 && childrenLeft[depth] <= 0) {
        depth--;
      }
      childrenLeft[depth]--;
      if (!element.isPrimitive()) {
        if (depth == DEEPEST_SCHEMA) {
          throw new UnsupportedOperationException(
              "its schema is more than " + DEEPEST_SCHEMA + " levels deep");
        }
        childrenLeft[++depth] = Objects.requireNonNullElse(element.numChildren(), 0);
      }
    }
  }

  private static void requireSound(
      ColumnChunk chunk, ColumnSchema column, long rows, long fileSize) {
    if (chunk.filePath() != null && !chunk.filePath().isEmpty()) {
      throw new UnsupportedOperationException("its rows are in other files");
    }
    ColumnMetaData about = chunk.metaData();
    long start = chunk.chunkStartOffset();
    Faults.require(
        about.type() == column.type()
            && (column.maxRepetitionLevel() == 0
                ? about.numValues() == rows
                : about.numValues() >= rows),
        "a column does not fit its row group");
    Faults.require(
        start >= 0
            && about.totalCompressedSize() >= 0
            && about.totalCompressedSize() <= fileSize - start,
        "a column lies outside the file");
  }

  private static String magicAt(DataFile.Contents contents, long position) {
    return ISO_8859_1.decode(bytesAt(contents, position, MAGIC.length())).toString();
  }

  static ByteBuffer bytesAt(DataFile.Contents contents, long position, int length) {
    byte[] bytes = new byte[length];
    contents.read(position, bytes, 0, length);
    return ByteBuffer.wrap(bytes);
  }
}
