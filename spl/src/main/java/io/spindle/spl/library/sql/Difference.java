package io.spindle.spl.library.sql;

import io.spindle.engine.column.Column;
import io.spindle.engine.column.Row;
import io.spindle.engine.database.RemoteColumn;
import io.spindle.engine.file.TableRows;
import io.spindle.engine.plan.Source;
import io.spindle.engine.stream.Segmenting;
import io.spindle.engine.table.Table;
import io.spindle.engine.value.ValueKey;
import io.spindle.spl.runtime.Batching;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/** How one version of a table differs from another, by key. */
final class Difference {
  private final Table now;
  private final Table then;
  private final IntStream.Builder added = IntStream.builder();
  private final IntStream.Builder changed = IntStream.builder();
  private final Map<Object, Integer> left;

  Difference(Table now, Table then, List<String> key) {
    this.now = now;
    this.then = then;
    this.left = positions(then, key);
    int[] fields = now.fields().names().stream().mapToInt(then.fields()::indexOf).toArray();
    positions(now, key)
        .forEach(
            (value, row) -> {
              Integer old = left.remove(value);
              if (old == null) {
                added.add(row);
              } else if (!isSame(now.get(row), then.get(old), fields)) {
                changed.add(row);
              }
            });
  }

  TableRows added() {
    return rows(now, added.build());
  }

  TableRows changed() {
    return rows(now, changed.build());
  }

  TableRows deleted() {
    return rows(then, left.values().stream().mapToInt(row -> row));
  }

  private static Map<Object, Integer> positions(Table table, List<String> key) {
    Map<Object, Integer> positions = new LinkedHashMap<>();
    if (table.isEmpty()) {
      return positions;
    }
    List<Integer> fields =
        key.stream()
            .map(name -> RemoteColumn.position(name, table.fields().names(), "the records"))
            .toList();
    for (int row = 0; row < table.size(); row++) {
      positions.put(ValueKey.ofAll(fields.stream().map(table.get(row)::get).toArray()), row);
    }
    return positions;
  }

  private static boolean isSame(Row row, Row old, int[] oldFields) {
    return IntStream.range(0, oldFields.length)
        .allMatch(i -> oldFields[i] >= 0 && Objects.equals(row.get(i), old.get(oldFields[i])));
  }

  private static TableRows rows(Table table, IntStream picked) {
    int[] rows = picked.toArray();
    List<Column> columns =
        Batching.fieldsOf(table).columns().stream()
            .map(column -> column.pick(rows, rows.length))
            .toList();
    return TableRows.untyped(
        table.fields().names(), Segmenting.slices(new Source.Data(columns, rows.length)));
  }
}
