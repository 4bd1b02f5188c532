package io.spindle.engine.storage;

import io.spindle.engine.column.Chunk;
import io.spindle.engine.column.Column;
import io.spindle.engine.column.Dictionary;
import io.spindle.engine.column.LaneChunk;
import io.spindle.engine.column.ReusedBytes;
import io.spindle.engine.column.Type;
import io.spindle.engine.plan.Source;
import io.spindle.engine.storage.codec.Block;
import io.spindle.engine.storage.codec.BlockEncoder;
import io.spindle.engine.storage.codec.BlockReader;
import io.spindle.engine.storage.codec.Effort;
import io.spindle.engine.storage.codec.ValueCodec;
import io.spindle.engine.storage.disk.Disk;
import io.spindle.engine.storage.disk.Extent;
import io.spindle.engine.storage.disk.ExtentReader;
import io.spindle.engine.storage.disk.ExtentWriter;
import io.spindle.engine.text.DiskFile;
import io.spindle.engine.work.Workers;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.WeakHashMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Columns put aside on disk until the file is closed. Records and sequences keep their identity, so
 * they stay in memory, though references to records do not. Safe on several threads.
 */
public final class SpillFile implements AutoCloseable {
  /** Where some columns were put. */
  public static final class Stored {
    private final List<List<Part>> columns;
    private final int rows;

    private Stored(List<List<Part>> columns, int rows) {
      this.columns = columns;
      this.rows = rows;
    }

    public int rows() {
      return rows;
    }
  }

  private interface Part {
    List<Chunk> read(IntFunction<byte[]> room);
  }

  private final DiskFile file;
  private final Disk.Handle handle;
  private final ExtentWriter writer;
  private final BlockReader reader;
  private final Map<Dictionary, Extent> dictionaries = new WeakHashMap<>();

  /** Makes a file in the folder. It has no name there, so nothing is ever left behind. */
  public SpillFile(Path folder) {
    this.file =
        new DiskFile("a spill file in " + folder, folder.resolve("spindle-" + UUID.randomUUID()));
    try {
      this.handle = Disk.LOCAL.open(file.path(), Disk.Mode.SCRATCH);
    } catch (IOException failure) {
      throw file.failed("write", failure);
    }
    this.writer = new ExtentWriter(file, handle, 0);
    this.reader = new BlockReader(ExtentReader.through(file, handle));
  }

  public Stored write(List<Column> columns, int rows, Workers workers) {
    List<List<Part>> parts =
        workers.map(
            columns.size(),
            () -> new BlockEncoder(Effort.LEAST),
            (encoder, i) -> write(columns.get(i), encoder));
    writer.flush();
    return new Stored(parts, rows);
  }

  /** Writes so many columns, each to be read on its own, on this thread. */
  public List<Stored> writeEach(int count, IntFunction<Column> columns) {
    BlockEncoder encoder = new BlockEncoder(Effort.LEAST);
    List<Stored> all =
        IntStream.range(0, count)
            .mapToObj(columns)
            .map(column -> new Stored(List.of(write(column, encoder)), column.size()))
            .toList();
    writer.flush();
    return all;
  }

  /** The columns, in memory again. */
  public Source.Data read(Stored stored, Workers workers) {
    List<Column> columns =
        workers.map(
            stored.columns.size(),
            ReusedBytes::new,
            (room, i) -> read(stored.columns.get(i), room));
    return new Source.Data(columns, stored.rows);
  }

  /** The bytes written so far. */
  public long bytes() {
    return writer.position();
  }

  @Override
  public void close() {
    try {
      handle.close();
    } catch (IOException failure) {
      throw file.failed("close", failure);
    }
  }

  private List<Part> write(Column column, BlockEncoder encoder) {
    List<Part> parts = new ArrayList<>();
    Column trimmed =
        column.type() instanceof Type.Coded(Dictionary all) && all.size() > column.size() / 4
            ? column.recoded(all.usedBy(column))
            : column;
    for (Chunk chunk : trimmed.chunks()) {
      if (!(chunk instanceof LaneChunk) && holdsObjects(chunk)) {
        parts.add(_ -> List.of(chunk));
      } else if (chunk instanceof LaneChunk rows && chunk.type() instanceof Type.Reference type) {
        Part numbers = write(rows.as(Type.Simple.INTEGER), encoder);
        parts.add(room -> List.of(((LaneChunk) numbers.read(room).getFirst()).as(type)));
      } else {
        parts.add(write(chunk, encoder));
      }
    }
    return parts;
  }

  private Part write(Chunk chunk, BlockEncoder encoder) {
    Block block =
        encoder
            .encode(Column.of(List.of(chunk)), 0, chunk.size())
            .writeTo(writer, this::placeOf, null);
    return room -> reader.chunks(block, room);
  }

  private static Column read(List<Part> parts, IntFunction<byte[]> room) {
    List<Chunk> chunks = new ArrayList<>();
    for (Part part : parts) {
      for (Chunk chunk : part.read(room)) {
        chunks.add(chunk instanceof LaneChunk lanes ? lanes.resident(room) : chunk);
      }
    }
    return Column.of(chunks);
  }

  private static boolean holdsObjects(Chunk chunk) {
    return chunk.type() == Type.Simple.ANY
        && IntStream.range(0, chunk.size()).anyMatch(i -> ValueCodec.isObject(chunk.get(i)));
  }

  private synchronized Extent placeOf(Dictionary dictionary) {
    return dictionaries.computeIfAbsent(dictionary, _ -> BlockEncoder.write(dictionary, writer));
  }
}
