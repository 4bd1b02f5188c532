package io.spindle.engine.stream;

import static java.util.Objects.requireNonNull;

import io.spindle.engine.column.Column;
import io.spindle.engine.column.LaneChunk;
import io.spindle.engine.column.Type;
import io.spindle.engine.plan.Source;
import io.spindle.engine.storage.SpillFile;
import io.spindle.engine.work.Workers;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Runs of rows on disk, in blocks. The file is not made until the first is written. */
final class Spill implements AutoCloseable {
  /** Some rows, each of whose columns was written on its own. */
  record Block(List<Part> columns, int rows) {}

  /** A column's rows on disk; as mere numbers, if their type is a dictionary that has been kept. */
  private record Part(SpillFile.Stored stored, @Nullable Type kept) {}

  private static final int BYTES_PER_ENTRY = 64;

  /** Keeping a dictionary spares each block one of its own, and the merge the joining of those. */
  private final Set<Type> dictionaries = new HashSet<>();

  private long roomForDictionaries;
  private final Path folder;
  private final Workers workers;
  private @Nullable SpillFile file;

  Spill(Path folder, Workers workers, long roomForDictionaries) {
    this.roomForDictionaries = roomForDictionaries;
    this.folder = folder;
    this.workers = workers;
  }

  /** Writes all the rows in the given order. It needs only one joined column for each thread. */
  List<Block> write(int width, IntFunction<Column> columns, int[] rows, int rowsPerBlock) {
    Permutation order = new Permutation(rows, rowsPerBlock, true);
    return write(
        width,
        columns,
        IntStream.range(0, order.blocks()).map(order::sizeOf).toArray(),
        order::blocksOf);
  }

  /** Writes the rows in the given order, as a block from each of some places in it to the next. */
  List<Block> write(Source.Data data, int[] rows, int[] starts) {
    int[] sizes = IntStream.range(1, starts.length).map(i -> starts[i] - starts[i - 1]).toArray();
    return write(
        data.columns().size(), data.columns()::get, sizes, column -> partsOf(column, rows, starts));
  }

  private List<Block> write(
      int width,
      IntFunction<Column> columns,
      int[] sizes,
      Function<Column, IntFunction<Column>> cut) {
    SpillFile target = file == null ? new SpillFile(folder) : file;
    file = target;
    List<List<Part>> written =
        workers.map(
            width,
            number -> {
              Column column = columns.apply(number);
              Type kept = keeps(column.type()) ? column.type() : null;
              return target
                  .writeEach(
                      sizes.length,
                      cut.apply(kept == null ? column : retyped(column, Type.Simple.INTEGER)))
                  .stream()
                  .map(stored -> new Part(stored, kept))
                  .toList();
            });
    return IntStream.range(0, sizes.length)
        .mapToObj(
            block ->
                new Block(written.stream().map(column -> column.get(block)).toList(), sizes[block]))
        .toList();
  }

  private static IntFunction<Column> partsOf(Column column, int[] rows, int[] starts) {
    long[] lanes = column.type().hasLanes() ? column.lanes() : new long[0];
    return block -> {
      int first = starts[block];
      if (!column.type().hasLanes()) {
        return column.pick(
            Arrays.copyOfRange(rows, first, starts[block + 1]), starts[block + 1] - first);
      }
      long[] picked = new long[starts[block + 1] - first];
      for (int i = 0; i < picked.length; i++) {
        picked[i] = lanes[rows[first + i]];
      }
      return Column.ofLanes(column.type(), picked, picked.length);
    };
  }

  /** Some blocks as one segment. */
  Source.Data readAll(List<Block> blocks, int width) {
    return Segmenting.concat(
        workers.map(
            blocks.size(),
            i ->
                new Source.Data(
                    blocks.get(i).columns().stream().map(this::read).toList(),
                    blocks.get(i).rows())),
        width,
        workers);
  }

  /** A run's blocks, one at a time. */
  Source.Segments read(List<Block> run) {
    Iterator<Block> blocks = run.iterator();
    return _ -> {
      if (!blocks.hasNext()) {
        return null;
      }
      Block block = blocks.next();
      return new Source.Data(
          workers.map(block.columns().size(), i -> read(block.columns().get(i))), block.rows());
    };
  }

  @Override
  public void close() {
    if (file != null) {
      file.close();
    }
  }

  private Column read(Part part) {
    Column column = requireNonNull(file).read(part.stored(), Workers.CALLER).columns().getFirst();
    return part.kept() == null ? column : retyped(column, part.kept());
  }

  private synchronized boolean keeps(Type type) {
    if (type instanceof Type.Coded coded && !dictionaries.contains(type)) {
      long bytes = (long) BYTES_PER_ENTRY * coded.dictionary().size();
      if (bytes <= roomForDictionaries / 8) {
        roomForDictionaries -= bytes;
        dictionaries.add(type);
      }
    }
    return dictionaries.contains(type);
  }

  private static Column retyped(Column column, Type type) {
    return Column.of(column.chunks().stream().map(chunk -> ((LaneChunk) chunk).as(type)).toList());
  }
}
