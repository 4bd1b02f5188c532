package io.spindle.sql.statement;

import static java.util.Objects.requireNonNull;

import io.spindle.engine.Engine;
import io.spindle.engine.column.Chunk;
import io.spindle.engine.column.Column;
import io.spindle.engine.plan.MemorySource;
import io.spindle.engine.plan.Source;
import io.spindle.engine.storage.SpillFile;
import io.spindle.engine.stream.Segmenting;
import io.spindle.engine.work.Memory;
import io.spindle.engine.work.Workers;
import io.spindle.sql.catalog.TableDefinition;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** New rows, which are read several times while they are checked. Those that do not fit spill. */
final class StagedRows implements Source, AutoCloseable {
  private final Engine engine;
  private final TableDefinition table;
  private final Memory.Claim claim;
  private final List<Data> held = new ArrayList<>();

  /** The segments after those that are held. Each column is apart, so that it can be read alone. */
  private final List<List<SpillFile.Stored>> spilled = new ArrayList<>();

  private final long[] columnBytes;
  private @Nullable SpillFile file;
  private long count;

  /** Work on rows that have been counted. */
  interface Use {
    long apply(Source rows, long count);
  }

  private StagedRows(Engine engine, TableDefinition table) {
    this.engine = engine;
    this.table = table;
    this.claim = engine.memory().claim();
    this.columnBytes = new long[table.fields().size()];
  }

  /** Reads whole rows of a table to their end, closes them, and keeps them while they are used. */
  static long with(Segments rows, TableDefinition table, Engine engine, Use use) {
    try (StagedRows staged = new StagedRows(engine, table)) {
      Source all;
      try (rows) {
        all = staged.fill(rows);
      }
      return use.apply(all, staged.count);
    }
  }

  private Source fill(Segments rows) {
    Workers workers = engine.workers();
    Data rest = Segmenting.empty(columnBytes.length);
    for (Data data; (data = rows.next(engine.memory().segmentBytes())) != null; ) {
      Data resident =
          new Data(
              data.columns().stream().map(column -> column.resident(workers)).toList(),
              data.rows());
      Data all =
          rest.rows() == 0
              ? resident
              : Segmenting.concat(List.of(rest, resident), columnBytes.length, workers);
      // Chunks that are all full are cut as batches are, and the short ones die young.
      int whole =
          all.rows() < Chunk.MAX_ROWS ? all.rows() : all.rows() - all.rows() % Chunk.MAX_ROWS;
      add(
          whole < Chunk.MAX_ROWS
              ? all.columns()
              : workers.map(columnBytes.length, i -> all.columns().get(i).inFullChunks(whole)),
          whole);
      rest = Segmenting.slice(all, whole, all.rows());
    }
    add(rest.columns(), rest.rows());
    if (file != null || count > Column.MAX_ROWS) {
      return this;
    }
    Data all = Segmenting.concat(held, columnBytes.length, workers);
    held.clear();
    return new MemorySource(table.name(), columnNames(), all.columns(), all.rows());
  }

  @Override
  public List<String> columnNames() {
    return table.columnNames();
  }

  @Override
  public Data read(List<Integer> columns, Workers workers) {
    return Segmenting.all(segments(Request.of(columns), workers), columns.size(), engine);
  }

  @Override
  public Segments segments(Request request, Workers workers) {
    List<Integer> columns = request.indexes();
    Iterator<Data> first = held.iterator();
    Iterator<List<SpillFile.Stored>> rest = spilled.iterator();
    return _ -> {
      if (first.hasNext()) {
        Data data = first.next();
        return new Data(columns.stream().map(data.columns()::get).toList(), data.rows());
      } else if (!rest.hasNext()) {
        return null;
      }
      List<SpillFile.Stored> stored = rest.next();
      SpillFile source = requireNonNull(file);
      return new Data(
          workers.map(
              columns.size(),
              i -> source.read(stored.get(columns.get(i)), Workers.CALLER).columns().getFirst()),
          stored.getFirst().rows());
    };
  }

  @Override
  public long estimateBytes(List<Integer> columns) {
    return columns.stream().mapToLong(column -> columnBytes[column]).sum();
  }

  @Override
  public String describe() {
    return "new rows of " + table.name();
  }

  @Override
  public void close() {
    claim.close();
    if (file != null) {
      file.close();
    }
  }

  private void add(List<Column> columns, int rows) {
    if (rows == 0) {
      return;
    }
    count += rows;
    Arrays.setAll(columnBytes, i -> columnBytes[i] + columns.get(i).bytes());
    // Half of the shared memory stays free for the checks, and for sorting.
    long bytes = Arrays.stream(columnBytes).sum();
    if (file == null && bytes <= engine.memory().sharedBytes() / 2 && claim.resize(bytes)) {
      held.add(new Data(columns, rows));
      return;
    }
    // Computed columns can make a segment far larger than was asked for.
    Data all = new Data(columns, rows);
    long fitting = engine.memory().segmentBytes() * rows / Math.max(1, all.bytes());
    int step = Math.clamp(fitting - fitting % Chunk.MAX_ROWS, Chunk.MAX_ROWS, Integer.MAX_VALUE);
    for (long from = 0; from < rows; from += step) {
      spill(Segmenting.slice(all, (int) from, (int) Math.min(rows, from + step)));
    }
  }

  private void spill(Data data) {
    SpillFile target = file == null ? new SpillFile(engine.settings().spillFolder()) : file;
    file = target;
    spilled.add(
        engine
            .workers()
            .map(
                columnBytes.length,
                i -> target.write(List.of(data.columns().get(i)), data.rows(), Workers.CALLER)));
  }
}
