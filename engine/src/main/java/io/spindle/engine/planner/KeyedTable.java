package io.spindle.engine.planner;

import static java.util.Objects.requireNonNull;

import io.spindle.engine.Engine;
import io.spindle.engine.column.Column;
import io.spindle.engine.column.Fields;
import io.spindle.engine.column.LaneChunk;
import io.spindle.engine.column.LaneStatistics;
import io.spindle.engine.column.Store;
import io.spindle.engine.column.Type;
import io.spindle.engine.execution.Executor;
import io.spindle.engine.index.KeyIndex;
import io.spindle.engine.plan.Expr;
import io.spindle.engine.plan.MemorySource;
import io.spindle.engine.plan.Plan;
import io.spindle.engine.plan.Query;
import io.spindle.engine.plan.Source;
import io.spindle.engine.plan.Symbol;
import io.spindle.engine.work.Workers;
import java.lang.ref.SoftReference;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/**
 * One version of a table. It keeps the columns that queries read in memory while there is room, and
 * with them the positions to which its foreign keys lead. Safe on several threads.
 */
public final class KeyedTable {
  private record Link(List<Integer> columns, List<Integer> targetColumns) {}

  private final String name;
  private final Source source;
  private final long rows;
  private final List<List<Integer>> keys;
  private final Set<Integer> referring;
  private final Store records;
  private final Map<Integer, SoftReference<Column>> columns = new HashMap<>();
  private final Map<KeyedTable, Map<Link, SoftReference<Column>>> references = new WeakHashMap<>();
  private final LongAdder rowsRead = new LongAdder();

  /**
   * A table whose source always gives the same rows in the same order.
   *
   * @param keys the lists of columns that are unique and never null
   * @param referring the columns that are each a whole foreign key
   */
  public KeyedTable(
      String name, Source source, long rows, List<List<Integer>> keys, Set<Integer> referring) {
    this.referring = referring;
    this.name = name;
    this.source = source.skipsRows() ? new MeteredSource(source, rowsRead) : source;
    this.rows = rows;
    this.keys = List.copyOf(keys);
    this.records = new Store(new Fields(source.columnNames()));
  }

  public String name() {
    return name;
  }

  public Source source() {
    return source;
  }

  public long rows() {
    return rows;
  }

  public List<List<Integer>> keys() {
    return keys;
  }

  /** Stands for the table in references to it, and holds no values. */
  Store records() {
    return records;
  }

  /** Whether queries have by now read as much as it would take to hold this version in memory. */
  boolean isWorthHolding() {
    return !source.skipsRows() || rowsRead.sum() >= rows;
  }

  /** Whole columns, in memory. */
  public synchronized List<Column> columns(List<Integer> wanted, Workers workers) {
    Map<Integer, Column> held = new HashMap<>();
    for (int index : wanted) {
      Column column = valueOf(columns.get(index));
      if (column != null) {
        held.put(index, column);
      }
    }
    List<Integer> missing = wanted.stream().distinct().filter(i -> !held.containsKey(i)).toList();
    List<Column> read = missing.isEmpty() ? List.of() : source.read(missing, workers).columns();
    for (int i = 0; i < missing.size(); i++) {
      Column values = read.get(i).resident(workers);
      Column column = referring.contains(missing.get(i)) ? values.asForeignKey() : values;
      held.put(missing.get(i), column);
      columns.put(missing.get(i), new SoftReference<>(column));
    }
    return wanted.stream().map(index -> requireNonNull(held.get(index))).toList();
  }

  /** For each row, the record to which a foreign key leads, or null. */
  public Column references(ForeignKey key, Engine engine) {
    Link link = new Link(key.columns(), key.targetColumns());
    Map<Link, SoftReference<Column>> known;
    synchronized (this) {
      known = references.computeIfAbsent(key.target(), _ -> new ConcurrentHashMap<>());
    }
    Column found = valueOf(known.get(link));
    if (found == null) {
      found = lookUp(key, engine);
      known.put(link, new SoftReference<>(found));
    }
    return found;
  }

  private static @Nullable Column valueOf(@Nullable SoftReference<Column> reference) {
    return reference == null ? null : reference.get();
  }

  private Column lookUp(ForeignKey key, Engine engine) {
    KeyedTable target = key.target();
    List<Column> targets = target.columns(key.targetColumns(), engine.workers());
    Column first = columns(key.columns(), engine.workers()).getFirst();
    LaneStatistics possible = targets.getFirst().statistics();
    if (targets.size() == 1
        && first.type() == Type.Simple.INTEGER
        && targets.getFirst().type() == Type.Simple.INTEGER
        && possible.order() == LaneStatistics.Order.SORTED_AND_UNIQUE
        && possible.span() == target.rows
        && first.statistics().min() >= possible.min()
        && first.statistics().max() <= possible.max()
        && first.chunks().stream().allMatch(chunk -> ((LaneChunk) chunk).width() < Long.BYTES)) {
      return first.relativeTo(possible.min(), new Type.Reference(target.records));
    }
    KeyIndex index = KeyIndex.of(targets);
    List<String> names = key.columns().stream().map(source.columnNames()::get).toList();
    Plan.Scan scan =
        Plan.Scan.of(
            new MemorySource(name, names, columns(key.columns(), engine.workers()), (int) rows));
    List<Expr> values = scan.columns().stream().<Expr>map(Plan.ScanColumn::symbol).toList();
    Expr record =
        new Expr.RecordAt(new Expr.Lookup(index, values, target.name), target.records, null);
    Symbol found = new Symbol(target.name);
    Plan plan = new Plan.Project(scan, List.of(new Plan.Assignment(found, record)));
    return new Executor(engine)
        .run(new Query(plan, List.of(found)))
        .columns()
        .getFirst()
        .asForeignKey();
  }
}
