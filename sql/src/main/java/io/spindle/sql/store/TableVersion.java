package io.spindle.sql.store;

import io.spindle.engine.planner.KeyedTable;
import io.spindle.sql.catalog.TableDefinition;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A table's definition and rows at one moment. Safe on several threads. */
public final class TableVersion {
  private final TableDefinition definition;
  private final Rows rows;
  private @Nullable KeyedTable keyed;

  public TableVersion(TableDefinition definition, Rows rows) {
    this.definition = definition;
    this.rows = rows;
  }

  public String name() {
    return definition.name();
  }

  public TableDefinition definition() {
    return definition;
  }

  public Rows rows() {
    return rows;
  }

  public TableVersion with(Rows changed) {
    return new TableVersion(definition, changed);
  }

  public TableVersion with(TableDefinition changed) {
    return new TableVersion(changed, rows);
  }

  /** There is one for each version, since it keeps the positions to which the foreign keys lead. */
  synchronized KeyedTable keyed() {
    if (keyed == null) {
      List<List<Integer>> keys =
          definition.indexes().stream()
              .filter(index -> index.isUnique() && definition.isNeverNull(index.columns()))
              .map(index -> definition.positions(index.columns()))
              .toList();
      Set<Integer> referring =
          definition.references().stream()
              .filter(key -> key.columns().size() == 1)
              .map(key -> definition.positions(key.columns()).getFirst())
              .collect(Collectors.toSet());
      keyed = new KeyedTable(name(), rows.source(), rows.count(), keys, referring);
    }
    return keyed;
  }
}
