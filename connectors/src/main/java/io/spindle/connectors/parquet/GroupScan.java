package io.spindle.connectors.parquet;

import dev.hardwood.internal.metadata.PageHeader;
import dev.hardwood.metadata.ColumnChunk;
import dev.hardwood.metadata.PageType;
import io.spindle.engine.column.Chunk;
import io.spindle.engine.column.Column;
import io.spindle.engine.plan.Source;
import io.spindle.engine.text.DataFile;
import io.spindle.engine.work.Workers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One pass over some row groups. A segment is several whole groups, or a part of a large one, and
 * the workers share its columns. The file is open only while a segment is read.
 */
final class GroupScan implements Source.Segments {
  private final ParquetTable table;
  private final Iterator<Integer> rest;
  private final List<Integer> columns;
  private final Workers workers;
  private final long total;
  private final AtomicLong held = new AtomicLong();
  private @Nullable Group current;
  private long done;

  /** A row group that has been started. */
  private final class Group {
    final int number;
    final double[] weights;
    final List<Map<Field.Leaf, LeafCursor>> cursors = new ArrayList<>();
    long rowsLeft;

    Group(int number, DataFile.Contents contents) {
      this.number = number;
      this.rowsLeft = table.rowsIn(number);
      this.weights =
          columns.stream()
              .mapToDouble(
                  column ->
                      decoding(
                          column,
                          () -> table.weigh(number, column, chunk -> entryBytes(chunk, contents))))
              .toArray();
      columns.forEach(_ -> cursors.add(new HashMap<>()));
    }

    /** A position takes room too, so that rows without columns are cut all the same. */
    double bytesPerRow() {
      return Math.max(1, Arrays.stream(weights).sum() / (double) table.rowsIn(number));
    }

    <T> T decoding(int column, Supplier<T> work) {
      String place = "column " + table.columnNames().get(column) + " of row group " + (number + 1);
      return Faults.decoding(table.file().name(), place, work);
    }
  }

  /** The next rows of a group. */
  private record Slice(Group group, int rows, boolean isLast) {}

  GroupScan(ParquetTable table, List<Integer> groups, List<Integer> columns, Workers workers) {
    this.table = table;
    this.rest = groups.iterator();
    this.columns = columns;
    this.workers = workers;
    this.total = groups.stream().mapToLong(table::rowsIn).sum();
  }

  @Override
  public Source.@Nullable Data next(long bytes) {
    return current == null && !rest.hasNext()
        ? null
        : table.file().read(contents -> read(cut(bytes, contents), contents));
  }

  private List<Slice> cut(long bytes, DataFile.Contents contents) {
    List<Slice> slices = new ArrayList<>();
    double room = (double) bytes;
    long rows = 0;
    while (current != null || rest.hasNext()) {
      Group group = current == null ? new Group(rest.next(), contents) : current;
      current = group;
      long fitting = Math.min((long) (room / group.bytesPerRow()), Column.MAX_ROWS - rows);
      if (fitting < group.rowsLeft && !slices.isEmpty()) {
        break;
      }
      int count = (int) Math.clamp(fitting, 1, group.rowsLeft);
      group.rowsLeft -= count;
      slices.add(new Slice(group, count, group.rowsLeft == 0));
      if (group.rowsLeft > 0) {
        break;
      }
      current = null;
      room -= count * group.bytesPerRow();
      rows += count;
    }
    return slices;
  }

  private Source.Data read(List<Slice> slices, DataFile.Contents contents) {
    int width = columns.size();
    int rows = slices.stream().mapToInt(Slice::rows).sum();
    // The heaviest come first, so that the threads end together.
    List<Integer> tasks =
        IntStream.range(0, slices.size() * width)
            .boxed()
            .sorted(
                Comparator.comparingDouble(
                    task -> -slices.get(task / width).group().weights[task % width]))
            .toList();
    Column[] parts = new Column[tasks.size()];
    int capacity = Math.clamp(rows, 1 << 10, Chunk.MAX_ROWS);
    long before = done;
    AtomicLong values = new AtomicLong();
    workers.run(
        tasks.size(),
        () -> new Batch(capacity),
        (batch, number) -> {
          int task = tasks.get(number);
          Slice slice = slices.get(task / width);
          parts[task] =
              slice
                  .group()
                  .decoding(
                      columns.get(task % width), () -> read(slice, task % width, contents, batch));
          report(Math.min(total - 1, before + values.addAndGet(slice.rows()) / width));
        });
    done += rows;
    report(done);
    return new Source.Data(
        workers.map(
            width,
            column ->
                Column.concat(
                    IntStream.range(0, slices.size())
                        .mapToObj(i -> parts[i * width + column])
                        .toList(),
                    workers)),
        rows);
  }

  private Column read(Slice slice, int position, DataFile.Contents contents, Batch batch) {
    Field field = table.field(columns.get(position));
    Map<Integer, Nesting.Strand> strands = new HashMap<>();
    for (Field.Leaf leaf : field.leaves().toList()) {
      LeafCursor cursor =
          slice
              .group()
              .cursors
              .get(position)
              .computeIfAbsent(leaf, _ -> table.cursor(slice.group().number, leaf, this::hold));
      Levels levels = new Levels();
      Column values =
          cursor.read(slice.rows(), field instanceof Field.Leaf ? null : levels, contents, batch);
      strands.put(leaf.number(), new Nesting.Strand(values, levels));
      if (slice.isLast()) {
        cursor.finish(batch);
      }
    }
    Column column = Nesting.assemble(field, strands);
    Faults.require(column.size() == slice.rows(), "its levels do not add up to its rows");
    return column;
  }

  private void hold(long bytes) {
    long all = held.addAndGet(bytes);
    if (bytes > 0) {
      table.memory().require(all, "a page of each column that is read from " + table.file().name());
    }
  }

  private void report(long rows) {
    workers.progress().report("reading " + table.file().name(), rows, total);
  }

  /** Strings may take far more room than their indexes in a dictionary did. */
  private static double entryBytes(ColumnChunk chunk, DataFile.Contents contents) {
    PageHeader first = new Pages(chunk).header(contents);
    return first.type() == PageType.DICTIONARY_PAGE
        ? (double) first.uncompressedPageSize()
            / Math.max(1, first.dictionaryPageHeader().numValues())
        : 0;
  }
}
