package io.spindle.engine.file;

import io.spindle.engine.Engine;
import io.spindle.engine.plan.Source;
import io.spindle.engine.storage.codec.Block;
import io.spindle.engine.storage.disk.Disk;
import io.spindle.engine.storage.table.Snapshot;
import io.spindle.engine.storage.table.Version;
import io.spindle.engine.text.DiskFile;
import java.util.List;
import java.util.Set;

/** Spindle's own stored tables. */
final class StoredFormat implements FileFormat {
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
    return Set.of("key");
  }

  @Override
  public TableReader open(DiskFile file, FileOptions options, Engine engine) {
    return new Reader(Version.read(Disk.LOCAL, file).table(Version.MAIN), engine);
  }

  @Override
  public void write(DiskFile file, FileOptions options, TableRows rows, Engine engine) {
    throw new UnsupportedOperationException();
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
