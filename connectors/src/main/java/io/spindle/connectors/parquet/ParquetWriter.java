package io.spindle.connectors.parquet;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.hardwood.internal.thrift.FileMetaDataWriter;
import dev.hardwood.internal.thrift.ThriftCompactWriter;
import dev.hardwood.metadata.ColumnChunk;
import dev.hardwood.metadata.ColumnMetaData;
import dev.hardwood.metadata.ColumnOrder;
import dev.hardwood.metadata.CompressionCodec;
import dev.hardwood.metadata.FileMetaData;
import dev.hardwood.metadata.RepetitionType;
import dev.hardwood.metadata.RowGroup;
import dev.hardwood.metadata.SchemaElement;
import dev.hardwood.schema.FileSchema;
import io.spindle.engine.Engine;
import io.spindle.engine.column.Chunk;
import io.spindle.engine.column.Column;
import io.spindle.engine.error.ErrorCode;
import io.spindle.engine.error.SpindleException;
import io.spindle.engine.file.FileOptions;
import io.spindle.engine.file.Spool;
import io.spindle.engine.file.TableRows;
import io.spindle.engine.plan.Source;
import io.spindle.engine.stream.Segmenting;
import io.spindle.engine.text.DiskFile;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Writes a file a few row groups at a time. The workers share the groups' columns. */
final class ParquetWriter {
  /**
   * Two chunks: few enough rows for statistics to skip most, and enough for dictionaries to pay.
   */
  private static final int GROUP_ROWS = 2 * Chunk.MAX_ROWS;

  /** Some readers trust the bounds of strings only from a writer that is named in this form. */
  private static final String CREATED_BY = "spindle version 1";

  private static final byte[] MAGIC = Footer.MAGIC.getBytes(US_ASCII);

  private final FileSchema schema;
  private final List<Field> fields;
  private final CompressionCodec codec;
  private final Engine engine;
  private final OutputStream out;
  private final List<RowGroup> groups = new ArrayList<>();
  private long position = MAGIC.length;

  private ParquetWriter(
      FileSchema schema, CompressionCodec codec, Engine engine, OutputStream out) {
    this.schema = schema;
    this.fields = Field.rootOf(schema).fields();
    this.codec = codec;
    this.engine = engine;
    this.out = out;
  }

  static void write(DiskFile file, FileOptions options, TableRows rows, Engine engine) {
    CompressionCodec codec = Codecs.chosen(options);
    List<String> names = rows.names();
    requireDistinct(names, file);
    List<Shape> shapes =
        IntStream.range(0, names.size())
            .mapToObj(i -> new Shape(names.get(i), rows.types().get(i)))
            .toList();
    Consumer<TableRows> writing =
        settled ->
            file.replace(
                out ->
                    new ParquetWriter(
                            schemaOf(names, shapes), codec, engine, new BufferedOutputStream(out))
                        .writeAll(settled));
    if (rows.types().stream().allMatch(Shape::isSettledBy)) {
      writing.accept(rows);
      return;
    }
    Consumer<Source.Data> noting =
        data -> engine.workers().run(shapes.size(), i -> shapes.get(i).add(data.columns().get(i)));
    try (Spool spool = Spool.of(rows, noting, engine)) {
      writing.accept(new TableRows(names, rows.types(), spool.segments()));
    }
  }

  private static void requireDistinct(List<String> names, DiskFile file) {
    if (names.isEmpty()) {
      throw new SpindleException(
          ErrorCode.BAD_ARGUMENT,
          "cannot write " + file.name() + ": Parquet needs at least one column");
    }
    Set<String> seen = new HashSet<>();
    for (String name : names) {
      if (!seen.add(name)) {
        throw new SpindleException(
            ErrorCode.BAD_ARGUMENT,
            "cannot write " + file.name() + ": two columns are named " + name);
      }
    }
  }

  private static FileSchema schemaOf(List<String> names, List<Shape> shapes) {
    List<SchemaElement> elements = new ArrayList<>();
    elements.add(Shape.group("schema", RepetitionType.REQUIRED, names.size(), null));
    IntStream.range(0, names.size()).forEach(i -> shapes.get(i).describe(names.get(i), elements));
    return FileSchema.fromSchemaElements(elements);
  }

  private void writeAll(TableRows rows) throws IOException {
    out.write(MAGIC);
    List<Source.Data> waiting = new ArrayList<>();
    long count = 0;
    long weight = 0;
    for (Iterator<Source.Data> segments = rows.stream(engine).iterator(); segments.hasNext(); ) {
      waiting.add(segments.next());
      count += waiting.getLast().rows();
      weight += Segmenting.weigh(waiting.getLast());
      if (count >= GROUP_ROWS || weight >= engine.memory().segmentBytes()) {
        Source.Data left = writeGroups(waiting, false);
        waiting = new ArrayList<>(List.of(left));
        count = left.rows();
        weight = Segmenting.weigh(left);
      }
    }
    if (count > 0) {
      writeGroups(waiting, true);
    }
    writeFooter();
  }

  /** Writes full groups, or all the rows, and gives back those that are left. */
  private Source.Data writeGroups(List<Source.Data> parts, boolean all) throws IOException {
    Source.Data data = Segmenting.concat(parts, fields.size(), engine.workers());
    int fitting =
        Segmenting.rowsIn(engine.memory().segmentBytes(), data.rows(), Segmenting.weigh(data));
    int size = Math.min(GROUP_ROWS, fitting);
    int end = all ? data.rows() : data.rows() / size * size;
    int together = Math.min(fitting / size, 2 * engine.workers().threads());
    for (int from = 0; from < end; ) {
      List<Source.Data> slices = new ArrayList<>();
      for (; slices.size() < together && from < end; from += slices.getLast().rows()) {
        slices.add(Segmenting.slice(data, from, from + Math.min(size, end - from)));
      }
      writeTogether(slices);
    }
    return Segmenting.slice(data, end, data.rows());
  }

  private void writeTogether(List<Source.Data> slices) throws IOException {
    int width = fields.size();
    List<List<EncodedChunk>> encoded =
        engine
            .workers()
            .map(
                slices.size() * width,
                task ->
                    encode(
                        fields.get(task % width),
                        slices.get(task / width).columns().get(task % width)));
    for (int group = 0; group < slices.size(); group++) {
      List<ColumnChunk> chunks = new ArrayList<>();
      long bytes = 0;
      for (List<EncodedChunk> leaves : encoded.subList(group * width, (group + 1) * width)) {
        for (EncodedChunk leaf : leaves) {
          ColumnMetaData written = leaf.write(position, out);
          position += written.totalCompressedSize();
          bytes += written.totalUncompressedSize();
          chunks.add(new ColumnChunk(written, null, null, null, null, ""));
        }
      }
      groups.add(new RowGroup(chunks, bytes, slices.get(group).rows()));
    }
  }

  private List<EncodedChunk> encode(Field field, Column column) {
    return Shredding.of(field, column).stream()
        .map(shred -> new EncodedChunk(shred, schema.getColumn(shred.leaf().number()), codec))
        .toList();
  }

  private void writeFooter() throws IOException {
    ThriftCompactWriter footer = new ThriftCompactWriter();
    FileMetaDataWriter.write(
        footer,
        new FileMetaData(
            1,
            schema.toSchemaElements(),
            groups.stream().mapToLong(RowGroup::numRows).sum(),
            groups,
            Map.of(),
            CREATED_BY,
            Collections.nCopies(schema.getColumnCount(), ColumnOrder.TYPE_DEFINED_ORDER)));
    out.write(footer.toByteArray());
    out.write(
        ByteBuffer.allocate(Integer.BYTES)
            .order(ByteOrder.LITTLE_ENDIAN)
            .putInt(footer.size())
            .array());
    out.write(MAGIC);
    out.flush();
  }
}
