package io.spindle.connectors.excel;

import static java.util.Objects.requireNonNull;

import io.spindle.engine.Engine;
import io.spindle.engine.column.Column;
import io.spindle.engine.plan.Source;
import io.spindle.engine.sheet.Area;
import io.spindle.engine.stream.Segmenting;
import io.spindle.engine.value.ValueText;
import io.spindle.engine.work.Workers;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A table on a sheet.
 *
 * @param records starts a pass over its rows
 * @param left the column of its first field
 * @param unpackedBytes the size of the XML behind it
 */
record SheetSource(
    List<String> columnNames,
    int left,
    Supplier<Rows> records,
    Place place,
    long unpackedBytes,
    Engine engine)
    implements Source {
  private static final int BYTES_PER_VALUE = 32;
  private static final int XML_PER_COLUMN_BYTE = 3;

  /** Values that die young cost the collector nothing, so they are packed this many at a time. */
  private static final int BATCH_ROWS = 1 << 14;

  @Override
  public Data read(List<Integer> columns, Workers workers) {
    return Segmenting.all(segments(Request.of(columns), workers), columns.size(), engine);
  }

  @Override
  public Segments segments(Request request, Workers workers) {
    int[] columns = request.indexes().stream().mapToInt(index -> left + index).toArray();
    Rows rows = records.get();
    return Segments.of(
        bytes -> {
          try {
            if (rows.peek() != null) {
              return segment(rows, columns, bytes, workers);
            }
          } catch (RuntimeException failure) {
            rows.close();
            throw failure;
          }
          rows.close();
          return null;
        },
        rows::close);
  }

  @Override
  public long estimateBytes(List<Integer> columns) {
    return unpackedBytes / XML_PER_COLUMN_BYTE * columns.size() / Math.max(1, columnNames.size());
  }

  @Override
  public String describe() {
    return place.toString();
  }

  /** A column's first text, if other values or its own look suggest that it is a slip. */
  Optional<String> whyText(int field) {
    String why = null;
    boolean isSuspect = false;
    try (Rows rows = records.get()) {
      for (SheetRow row; (why == null || !isSuspect) && (row = rows.next()) != null; ) {
        Object cell = row.cell(left + field);
        isSuspect |= cell != null && !(cell instanceof String);
        if (why == null && cell instanceof String text) {
          isSuspect |= !text.isEmpty() && Character.isDigit(text.charAt(0));
          why =
              "%s: %s is stored as text, which makes %s a column of text"
                  .formatted(
                      place.ofCell(row.number(), left + field),
                      ValueText.brief(text),
                      columnNames.get(field));
        }
      }
    }
    return Optional.ofNullable(isSuspect ? why : null);
  }

  private Data segment(Rows rows, int[] columns, long bytes, Workers workers) {
    List<SheetRow> batch = new ArrayList<>();
    for (long weight = 0; weight < bytes && batch.size() < BATCH_ROWS && rows.peek() != null; ) {
      SheetRow row = requireNonNull(rows.next());
      requireInside(row);
      batch.add(row);
      weight += weigh(row) + (long) Long.BYTES * columns.length;
    }
    return new Data(
        workers.map(
            columns.length,
            i -> {
              @Nullable Object[] values = new @Nullable Object[batch.size()];
              for (int row = 0; row < values.length; row++) {
                values[row] = batch.get(row).value(columns[i], place);
              }
              return Column.ofValues(values, values.length);
            }),
        batch.size());
  }

  /** Roughly the memory that a row takes. */
  static long weigh(SheetRow row) {
    long weight = BYTES_PER_VALUE * (1L + row.cells().length);
    for (Object cell : row.cells()) {
      weight += cell instanceof String text ? 2L * text.length() : 0;
    }
    return weight;
  }

  private void requireInside(SheetRow row) {
    int first = left == 0 ? -1 : row.nextFilled(0);
    int outside = first >= 0 && first < left ? first : row.nextFilled(left + columnNames.size());
    if (outside >= 0) {
      throw place.fault(
          row.number(),
          outside,
          "a value lies outside the table's columns, %s to %s; choose the cells with T's or FROM's option range"
              .formatted(Area.letters(left), Area.letters(left + columnNames.size() - 1)));
    }
  }
}
