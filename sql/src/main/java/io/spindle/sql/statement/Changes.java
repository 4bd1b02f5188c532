package io.spindle.sql.statement;

import io.spindle.engine.plan.Source;
import io.spindle.sql.catalog.Index;
import io.spindle.sql.catalog.TableDefinition;
import io.spindle.sql.store.MemoryStorage;
import io.spindle.sql.store.TableVersion;
import java.util.Collections;
import java.util.List;
import java.util.function.ToLongFunction;

/**
 * One statement's changes to rows, under their tables' constraints. A failure leaves some of them
 * made, and so must fail the transaction.
 */
final class Changes {
  private final Context context;
  private final Transaction transaction;
  private final ForeignKeys foreignKeys;

  private Changes(Context context) {
    this.context = context;
    this.transaction = context.transaction();
    this.foreignKeys = new ForeignKeys(context, this);
  }

  /** Makes changes and all that follow from them, and gives the count of the first. */
  static long make(Context context, ToLongFunction<Changes> work) {
    Changes changes = new Changes(context);
    long count = work.applyAsLong(changes);
    changes.foreignKeys.settle();
    return count;
  }

  /** Inserts whole rows of any number, and closes them. */
  static long load(String table, Source.Segments rows, Context context) {
    return StagedRows.with(
        rows,
        context.transaction().table(table).definition(),
        context.engine(),
        (source, count) -> {
          long added = make(context, changes -> changes.insert(table, source, count));
          context
              .transaction()
              .contents(context.transaction().isTemporary(table))
              .preJoin(table, added, context.engine());
          return added;
        });
  }

  /** Tests the rows that a table has against the constraints of a definition. */
  static void validate(TableVersion table, Context context) {
    TableDefinition definition = table.definition();
    Source rows = table.rows().source();
    RowChecks checks = new RowChecks(context, definition);
    checks.require(rows, List.of());
    for (Index index : uniqueIndexes(definition, definition.columnNames())) {
      checks.requireNoClash(index, Keys.in(table, index.columns()).repeated(context));
    }
    ForeignKeys keys = new Changes(context).foreignKeys;
    keys.noteWritten(definition, definition.columnNames(), rows, table.rows().count());
    keys.settle();
  }

  long insert(String name, Source rows, long count) {
    if (count == 0) {
      return 0;
    }
    TableVersion table = transaction.table(name);
    TableDefinition definition = table.definition();
    RowChecks checks = new RowChecks(context, definition);
    checks.require(rows, definition.columnNames());
    for (Index index : uniqueIndexes(definition, definition.columnNames())) {
      Keys keys = new Keys(rows, definition.positions(index.columns()), count);
      checks.requireNoClash(index, keys.repeated(context));
      checks.requireNoClash(index, keys.matching(true, table, index.columns(), 1, context));
    }
    transaction.put(table.with(table.rows().append(rows)));
    foreignKeys.noteWritten(definition, definition.columnNames(), rows, count);
    return count;
  }

  /** Gives the rows as they have become. */
  Source update(String name, List<String> columns, Targets targets) {
    TableVersion table = transaction.table(name);
    TableDefinition definition = table.definition();
    int count = targets.count();
    if (count == 0) {
      return MemoryStorage.emptyRows(definition, context.engine()).source();
    }
    List<Integer> places = definition.positions(columns);
    Source old = table.rows().at(targets.positions());
    Source rows = new UpdatedRows(old, places, targets.values());
    RowChecks checks = new RowChecks(context, definition);
    checks.require(rows, columns);
    for (Index index : uniqueIndexes(definition, columns)) {
      List<Integer> key = definition.positions(index.columns());
      Keys keys = Keys.of(new Keys(rows, key, count).read(context));
      checks.requireNoClash(index, keys.repeated(context));
      // A key that a changed row has had is free again.
      checks.requireNoClash(
          index,
          keys.matching(true, table, index.columns(), Long.MAX_VALUE, context)
              .matching(false, new Keys(old, key, count), 1, context));
    }
    transaction.put(table.with(table.rows().update(targets.positions(), places, rows)));
    foreignKeys.noteWritten(definition, columns, rows, count);
    foreignKeys.noteUpdated(definition, columns, old, rows);
    return rows;
  }

  /** Gives the rows that went. */
  Source delete(String name, Targets targets) {
    TableVersion table = transaction.table(name);
    if (targets.count() == 0) {
      return MemoryStorage.emptyRows(table.definition(), context.engine()).source();
    }
    Source old = table.rows().at(targets.positions());
    transaction.put(table.with(table.rows().delete(targets.positions())));
    foreignKeys.noteDeleted(table.definition(), old, targets.count());
    return old;
  }

  private static List<Index> uniqueIndexes(TableDefinition table, List<String> changed) {
    return table.indexes().stream()
        .filter(index -> index.isUnique() && !Collections.disjoint(index.columns(), changed))
        .toList();
  }
}
