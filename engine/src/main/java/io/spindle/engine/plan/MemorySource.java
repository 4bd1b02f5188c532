package io.spindle.engine.plan;

import io.spindle.engine.column.Column;
import io.spindle.engine.work.Workers;
import java.util.List;
import java.util.Locale;

/** Columns that are already in memory. */
public record MemorySource(String name, List<String> columnNames, List<Column> columns, int rows)
    implements Source {
  @Override
  public Data read(List<Integer> wanted, Workers workers) {
    return new Data(wanted.stream().map(columns::get).toList(), rows);
  }

  @Override
  public double guessRows() {
    return rows;
  }

  @Override
  public String describe() {
    return String.format(Locale.ROOT, "%s (%,d rows in memory)", name, rows);
  }
}
