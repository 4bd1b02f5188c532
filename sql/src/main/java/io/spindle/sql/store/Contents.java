package io.spindle.sql.store;

import static java.util.Objects.requireNonNull;

import io.spindle.engine.Engine;
import io.spindle.engine.column.Chunk;
import io.spindle.engine.column.Column;
import io.spindle.engine.planner.ForeignKey;
import io.spindle.engine.planner.LinkedTable;
import io.spindle.sql.catalog.Reference;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Tables and views at one moment. No foreign key leads out of them.
 *
 * @param views the text of each view's query
 */
public record Contents(SortedMap<String, TableVersion> tables, SortedMap<String, String> views) {
  public static final Contents EMPTY =
      new Contents(Collections.emptySortedMap(), Collections.emptySortedMap());

  /** A foreign key, with the table that declares it. */
  public record Referrer(String table, Reference key) {}

  /** A table that exists. */
  public TableVersion table(String name) {
    return requireNonNull(tables.get(name), name);
  }

  public boolean has(String name) {
    return tables.containsKey(name) || views.containsKey(name);
  }

  public Optional<TableVersion> ownerOfIndex(String name) {
    return tables.values().stream()
        .filter(
            table ->
                table.definition().indexes().stream().anyMatch(index -> index.name().equals(name)))
        .findFirst();
  }

  /** Tables, views and indexes have one space of names. */
  public boolean isTaken(String name) {
    return has(name) || ownerOfIndex(name).isPresent();
  }

  /** The foreign keys that lead to a table. */
  public List<Referrer> referrers(String target) {
    return tables.values().stream()
        .flatMap(
            table ->
                table.definition().references().stream()
                    .filter(key -> key.table().equals(target))
                    .map(key -> new Referrer(table.name(), key)))
        .toList();
  }

  /** A table as the planner wants it. */
  public LinkedTable linked(String name) {
    TableVersion table = table(name);
    List<ForeignKey> keys = new ArrayList<>();
    for (Reference key : table.definition().references()) {
      TableVersion target = table(key.table());
      if (target.definition().isNeverNull(key.targetColumns())) {
        keys.add(
            new ForeignKey(
                table.definition().positions(key.columns()),
                target.keyed(),
                target.definition().positions(key.targetColumns())));
      }
    }
    return new LinkedTable(table.keyed(), keys);
  }

  /** Follows the foreign keys of a table in memory now, if a load has at least doubled it. */
  public void preJoin(String name, long added, Engine engine) {
    if (added > Chunk.MAX_ROWS
        && 2 * added >= table(name).rows().count()
        && table(name).rows() instanceof MemoryRows) {
      LinkedTable loaded = linked(name);
      for (ForeignKey key : loaded.foreignKeys()) {
        Column _ = loaded.table().references(key, engine);
      }
    }
  }

  public Contents with(TableVersion table) {
    SortedMap<String, TableVersion> changed = new TreeMap<>(tables);
    changed.put(table.name(), table);
    return new Contents(changed, views);
  }

  public Contents withView(String name, String query) {
    SortedMap<String, String> changed = new TreeMap<>(views);
    changed.put(name, query);
    return new Contents(tables, changed);
  }

  public Contents without(String name) {
    Contents less = new Contents(new TreeMap<>(tables), new TreeMap<>(views));
    less.tables.remove(name);
    less.views.remove(name);
    return less;
  }
}
