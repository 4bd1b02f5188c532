package io.spindle.engine.file;

import io.spindle.engine.Engine;
import io.spindle.engine.error.ErrorCode;
import io.spindle.engine.error.SpindleException;
import io.spindle.engine.plan.Source;
import io.spindle.engine.storage.codec.Block;
import io.spindle.engine.storage.disk.Disk;
import io.spindle.engine.storage.table.Schema;
import io.spindle.engine.storage.table.Snapshot;
import io.spindle.engine.storage.table.Transaction;
import io.spindle.engine.storage.table.Version;
import io.spindle.engine.text.DiskFile;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Spindle's own stored tables. */
final class StoredFormat implements FileFormat {
  static final String KEY = "key";

  @Override
  public List<String> extensions() {
    return List.of("btx", "ctx");
  }

  @Override
  public Set<String> readOptions() {
    return Set.of();
  }

  @Override
  public Set<String> writeOptions() {
    return Set.of(KEY);
  }

  @Override
  public TableReader open(DiskFile file, FileOptions options, Engine engine) {
    return new Reader(Version.read(Disk.LOCAL, file).table(Version.MAIN), engine);
  }

  @Override
  public void write(DiskFile file, FileOptions options, TableRows rows, Engine engine) {
    List<String> names = rows.names();
    List<Integer> key =
        options.names(KEY).stream()
            .map(name -> ColumnNames.indexOf(name, names))
            .distinct()
            .toList();
    // A stored table has its key in front.
    List<Integer> order =
        Stream.concat(key.stream(), IntStream.range(0, names.size()).boxed()).distinct().toList();
    if (Set.copyOf(names).size() < names.size()) {
      throw new SpindleException(
          ErrorCode.BAD_ARGUMENT, file.name() + ": two columns have the same name, in " + names);
    }
    try (Transaction transaction =
        Transaction.begin(
            Disk.LOCAL, file, Transaction.Start.EMPTY, Transaction.PATIENCE, engine.workers())) {
      transaction.define(
          Version.MAIN, new Schema(order.stream().map(names::get).toList(), key.size()));
      transaction.append(
          Version.MAIN,
          rows.stream(engine)
              .map(
                  data ->
                      new Source.Data(
                          order.stream().map(data.columns()::get).toList(), data.rows()))
              .iterator(),
          false);
      transaction.commit();
    }
  }

  private record Reader(Snapshot stored, Engine engine) implements TableReader {
    @Override
    public Source source() {
      return stored;
    }

    @Override
    public TypedSource typed(List<Integer> columns) {
      return TypedSource.of(stored, columns, this::typeOf);
    }

    private ColumnType typeOf(int column) {
      List<Block> blocks = stored.blocks(column);
      if (!blocks.stream().allMatch(block -> Census.isKnownByRange(block.type()))) {
        return Survey.of(stored, List.of(column), -1, engine).census(column).type();
      }
      Census census = new Census();
      blocks.forEach(block -> census.add(block.type(), block.lanes()));
      return census.type();
    }
  }
}
