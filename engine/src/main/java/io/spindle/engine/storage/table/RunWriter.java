package io.spindle.engine.storage.table;

import io.spindle.engine.column.Chunk;
import io.spindle.engine.column.Column;
import io.spindle.engine.column.Type;
import io.spindle.engine.error.ErrorCode;
import io.spindle.engine.error.SpindleException;
import io.spindle.engine.plan.Source;
import io.spindle.engine.storage.codec.Block;
import io.spindle.engine.storage.codec.BlockEncoder;
import io.spindle.engine.storage.codec.BlockEncoder.Encoded;
import io.spindle.engine.storage.codec.ByteWriter;
import io.spindle.engine.storage.codec.Effort;
import io.spindle.engine.storage.disk.Extent;
import io.spindle.engine.storage.disk.ExtentWriter;
import io.spindle.engine.storage.table.Catalog.RunEntry;
import io.spindle.engine.storage.table.Layout.Group;
import io.spindle.engine.value.RecordValue;
import io.spindle.engine.work.Workers;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes rows that come in key order as a run. Several groups at a time are encoded in parallel.
 */
final class RunWriter {
  /** A batch is held several times over while it is encoded, which a small heap must allow. */
  private static final long BATCH_BYTES = Math.min(1 << 24, Runtime.getRuntime().maxMemory() / 32);

  private static final int BATCH_ROWS = 1 << 20;

  /** Long strings make shorter groups, so that a block's text stays about this size. */
  private static final long BLOCK_BYTES = 1 << 24;

  /** A chunk smaller than this says too little about how long the strings are. */
  private static final long TELLING_BYTES = 1 << 18;

  private record Blocks(Encoded encoded, int leader) {}

  private final String table;
  private final int keyFields;
  private final int groupRows;
  private final ExtentWriter file;
  private final Workers workers;
  private final List<ColumnWriter> columns;
  private final List<Group> groups = new ArrayList<>();
  private final List<Source.Data> pending = new ArrayList<>();
  private final long start;
  private long pendingRows;
  private long pendingBytes;
  private long adoptedBytes;
  private @Nullable RowKey floor;

  RunWriter(
      String table, int columns, int keyFields, int groupRows, ExtentWriter file, Workers workers) {
    this.table = table;
    this.keyFields = keyFields;
    this.groupRows = groupRows;
    this.file = file;
    this.workers = workers;
    this.columns = Stream.generate(() -> new ColumnWriter(file)).limit(columns).toList();
    this.start = file.position();
  }

  /** Refuses a first key below this one. */
  void startAt(RowKey lowest) {
    floor = lowest;
  }

  void add(Source.Data data) {
    int step = rowsAtATime(data);
    for (int from = 0; from < data.rows(); from += Math.min(step, data.rows() - from)) {
      Source.Data part = slice(data, from, from + Math.min(step, data.rows() - from));
      pending.add(part);
      pendingRows += part.rows();
      pendingBytes += part.bytes();
      boolean isFull = pendingBytes >= BATCH_BYTES && pendingRows >= groupRows;
      if (isFull || pendingRows >= BATCH_ROWS || pendingBytes >= 4 * BATCH_BYTES) {
        flush(pendingRows < groupRows);
      }
    }
  }

  /** Takes over a whole group of another run in the same file, without copying its blocks. */
  void adopt(Piece piece) {
    flush(true);
    for (int column = 0; column < columns.size(); column++) {
      columns.get(column).adopt(piece.block(column));
      adoptedBytes += piece.block(column).data().length();
    }
    groups.add(new Group(rows(), piece.to(), piece.group().first(), piece.group().last()));
  }

  /** The run, unless it has no rows. */
  Optional<RunEntry> finish() {
    flush(true);
    if (groups.isEmpty()) {
      return Optional.empty();
    }
    ByteWriter out = new ByteWriter();
    new Layout(groups, columns.stream().map(ColumnWriter::writeDirectory).toList()).write(out);
    Extent layout = out.writeTo(file);
    return Optional.of(
        new RunEntry(layout, rows(), layout.end() - start + adoptedBytes, 0, null, Map.of()));
  }

  private long rows() {
    return groups.isEmpty() ? 0 : groups.getLast().end();
  }

  private int rowsAtATime(Source.Data data) {
    long fitting = BATCH_BYTES * data.rows() / Math.max(1, data.bytes());
    return Math.clamp(fitting + groupRows - fitting % groupRows, groupRows, BATCH_ROWS);
  }

  private Source.Data slice(Source.Data data, int from, int to) {
    return to - from == data.rows()
        ? data
        : new Source.Data(
            workers.map(columns.size(), i -> data.columns().get(i).slice(from, to)), to - from);
  }

  /** Writes the whole groups that are pending, or all the rows. */
  private void flush(boolean all) {
    if (pendingRows == 0) {
      return;
    }
    Source.Data joined =
        new Source.Data(
            workers.map(
                columns.size(),
                i ->
                    Column.concat(
                        pending.stream().map(data -> data.columns().get(i)).toList(), workers)),
            (int) pendingRows);
    int rows = all ? joined.rows() : joined.rows() - joined.rows() % groupRows;
    Source.Data rest = slice(joined, rows, joined.rows());
    pending.clear();
    pending.add(rest);
    pendingRows = rest.rows();
    pendingBytes = rest.bytes();
    write(
        workers.map(
            columns.size(), i -> columns.get(i).prepare(joined.columns().get(i).slice(0, rows))),
        cuts(joined.columns(), rows));
  }

  /** Where each group starts, and the last ends. */
  private int[] cuts(List<Column> values, int rows) {
    int size = groupRows;
    for (Column column : values) {
      for (Chunk chunk : column.type() == Type.Simple.TEXT ? column.chunks() : List.<Chunk>of()) {
        if (chunk.bytes() > TELLING_BYTES) {
          size = Math.clamp(BLOCK_BYTES * chunk.size() / chunk.bytes(), 1, size);
        }
      }
    }
    long step = size;
    return IntStream.rangeClosed(0, Math.ceilDiv(rows, size))
        .map(group -> (int) Math.min(rows, group * step))
        .toArray();
  }

  private void write(List<Column> values, int[] cuts) {
    int count = cuts.length - 1;
    addGroups(new Keys(values.subList(0, keyFields)), cuts);
    int[] leaders = Dimensions.leaders(values);
    List<Blocks> encoded =
        workers.map(
            values.size() * count,
            () -> new BlockEncoder(Effort.MOST),
            (encoder, i) ->
                encode(encoder, values, i / count, leaders, cuts[i % count], cuts[i % count + 1]));
    Block[] written = new Block[encoded.size()];
    for (boolean followers : new boolean[] {false, true}) {
      for (int i = 0; i < written.length; i++) {
        if ((leaders[i / count] != Dimensions.NO_LEADER) == followers) {
          int leader = encoded.get(i).leader();
          Extent codes =
              leader == Dimensions.NO_LEADER ? null : written[leader * count + i % count].data();
          written[i] = columns.get(i / count).write(encoded.get(i).encoded(), codes);
        }
      }
    }
  }

  private static Blocks encode(
      BlockEncoder encoder, List<Column> values, int column, int[] leaders, int from, int to) {
    Encoded alone = encoder.encode(values.get(column), from, to);
    if (leaders[column] != Dimensions.NO_LEADER) {
      Encoded merged =
          encoder.encodeMerged(values.get(column), values.get(leaders[column]), from, to);
      if (merged.bytes().size() < alone.bytes().size() / 4) {
        return new Blocks(merged, leaders[column]);
      }
    }
    return new Blocks(alone, Dimensions.NO_LEADER);
  }

  private void addGroups(Keys keys, int[] cuts) {
    List<Integer> descents =
        workers.map(cuts.length - 1, group -> keys.firstDescent(cuts[group], cuts[group + 1]));
    for (int group = 0; group < descents.size(); group++) {
      RowKey first = keys.at(cuts[group]);
      RowKey last = keys.at(cuts[group + 1] - 1);
      if (last.values().stream().anyMatch(RecordValue.class::isInstance)) {
        throw new SpindleException(
            ErrorCode.TYPE_MISMATCH, "a record has no order, so it cannot be a key of " + table);
      }
      RowKey before = groups.isEmpty() ? floor : groups.getLast().last();
      if (before != null && first.compareTo(before) < 0) {
        throw outOfOrder(rows(), first, before);
      }
      int descent = descents.get(group);
      if (descent >= 0) {
        throw outOfOrder(rows() + descent - cuts[group], keys.at(descent), keys.at(descent - 1));
      }
      groups.add(new Group(rows(), cuts[group + 1] - cuts[group], first, last));
    }
  }

  private SpindleException outOfOrder(long row, RowKey key, RowKey before) {
    return new SpindleException(
        ErrorCode.OUT_OF_ORDER,
        row == 0
            ? "cannot append to %s: the first key, %s, belongs before the stored key %s; append@m merges"
                .formatted(table, key, before)
            : "cannot write %s: the keys are out of order, since record %d has %s after %s; sort them first"
                .formatted(table, row + 1, key, before));
  }
}
