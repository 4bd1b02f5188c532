package io.spindle.engine.api;

import static java.util.Objects.requireNonNull;

import io.spindle.engine.Engine;
import io.spindle.engine.column.Column;
import io.spindle.engine.error.ErrorCode;
import io.spindle.engine.error.SpindleException;
import io.spindle.engine.execution.Executor;
import io.spindle.engine.file.ColumnType;
import io.spindle.engine.file.TableRows;
import io.spindle.engine.plan.MemorySource;
import io.spindle.engine.plan.Plan;
import io.spindle.engine.plan.Plans;
import io.spindle.engine.plan.Source;
import io.spindle.engine.planner.KeyedTable;
import io.spindle.engine.planner.LinkedTable;
import io.spindle.engine.planner.Planner;
import io.spindle.engine.text.FieldType;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A query. Each step gives a new one, and leaves this as it was. Nothing is read, and no name is
 * checked, until a method asks for rows, a count, the schema, the plan or a {@linkplain #cached
 * copy}; each such call runs the query afresh and parses only the columns that it needs.
 */
public final class Rows {
  /** An offset that was the last step. With a limit after it, a sort keeps only its first rows. */
  private record Offset(Rows before, long skipped) {}

  private final Engine engine;
  private final Function<Lowering, Relation> steps;
  private final @Nullable Offset offset;

  Rows(Engine engine, Function<Lowering, Relation> steps) {
    this(engine, steps, null);
  }

  private Rows(Engine engine, Function<Lowering, Relation> steps, @Nullable Offset offset) {
    this.engine = engine;
    this.steps = steps;
    this.offset = offset;
  }

  /** Keeps the rows for which the condition is true. */
  public Rows where(Condition condition) {
    return then(rows -> rows.over(new Plan.Filter(rows.plan(), condition.holds(rows))));
  }

  /** Keeps these columns, in this order. */
  public Rows select(String... columns) {
    List<String> names = List.of(columns);
    return then(rows -> rows.select(names));
  }

  /** Adds a computed column at the end, or replaces the column of that name in its place. */
  public Rows with(String name, Value value) {
    return then(rows -> rows.with(name, value.lower(rows)));
  }

  /** Gives a column another name. */
  public Rows rename(String from, String to) {
    return then(rows -> rows.rename(from, to));
  }

  /** Sorts by the first order, and where that ties by the next. */
  public Rows sortBy(Order first, Order... further) {
    List<Order> orders = Stream.concat(Stream.of(first), Stream.of(further)).toList();
    return then(
        rows -> {
          List<Plan.SortKey> keys = orders.stream().map(order -> order.lower(rows)).toList();
          return rows.over(new Plan.Sort(rows.plan(), keys, Plan.Sort.ALL, null));
        });
  }

  /** Skips so many rows. */
  public Rows offset(long count) {
    return new Rows(engine, slice(count, Long.MAX_VALUE).steps, new Offset(this, count));
  }

  /** Keeps at most so many rows. */
  public Rows limit(long count) {
    return offset == null ? slice(0, count) : offset.before().slice(offset.skipped(), count);
  }

  /** Gathers the rows that are equal in these columns. Nulls are one group. */
  public Groups groupBy(String... columns) {
    return new Groups(this, List.of(columns));
  }

  /** One row that sums up all the rows, even if there are none. */
  public Rows aggregate(Summary... summaries) {
    return groupBy().aggregate(summaries);
  }

  /**
   * Pairs rows that are equal in columns which both sides have; null equals nothing. The result has
   * this side's columns and then the other's remaining ones, and its rows are in no promised order.
   */
  public Rows join(Rows other, String column, String... further) {
    return join(Plan.JoinKind.INNER, other, listOf(column, further), Condition.TRUE);
  }

  /** Pairs rows for which a condition is true. The sides must have no column name in common. */
  public Rows join(Rows other, Condition condition) {
    return join(Plan.JoinKind.INNER, other, List.of(), condition);
  }

  /** As {@link #join(Rows, String, String...)}, but a row without a match stays, with nulls. */
  public Rows leftJoin(Rows other, String column, String... further) {
    return join(Plan.JoinKind.LEFT, other, listOf(column, further), Condition.TRUE);
  }

  /** As {@link #join(Rows, Condition)}, but a row without a match stays, with nulls. */
  public Rows leftJoin(Rows other, Condition condition) {
    return join(Plan.JoinKind.LEFT, other, List.of(), condition);
  }

  /**
   * Runs the query now and holds its rows in memory, so that queries on the result read no file and
   * see no later change to one. The memory is freed once nothing refers to the result.
   */
  public Rows cached() {
    Relation rows = lower();
    Source.Data data = new Executor(engine).run(Planner.plan(rows.query(), engine));
    List<Column> columns =
        data.columns().stream().map(column -> column.resident(engine.workers())).toList();
    Source held = new MemorySource("cached", rows.names(), columns, data.rows());
    Source table =
        new LinkedTable(
            new KeyedTable("cached", held, data.rows(), List.of(), Set.of()), List.of());
    List<FieldType> kinds = rows.columns().values().stream().map(Typed::kind).toList();
    return new Rows(engine, _ -> Relation.scanning(table, kinds));
  }

  /** The columns' names and types. For a text file, finding the types reads those columns. */
  public List<ColumnDescription> schema() {
    return lower().columns().entrySet().stream()
        .map(
            column ->
                new ColumnDescription(
                    column.getKey(), JavaValues.classOf(column.getValue().kind())))
        .toList();
  }

  /** The number of rows. */
  public long count() {
    return (Long) requireNonNull(aggregate(Summary.count()).toLists().getFirst().getFirst());
  }

  /** All the rows as records; see {@link #stream}. */
  public <R extends Record> List<R> toList(Class<R> type) {
    try (Stream<R> records = stream(type)) {
      return records.toList();
    }
  }

  /** All the rows, each a list of values in the order and of the types of {@link #schema}. */
  public List<List<@Nullable Object>> toLists() {
    try (Stream<List<@Nullable Object>> rows = open(lower())) {
      return rows.toList();
    }
  }

  /**
   * The rows as records, made as they are asked for, so that there can be more than fit in memory.
   * Close the stream if it is not read to its end.
   *
   * <p>Each component takes the column of its name, or failing that the one that differs only in
   * case, spaces and punctuation. Other columns are not read. A null for a primitive, or a number
   * that its component cannot hold, is an error.
   */
  public <R extends Record> Stream<R> stream(Class<R> type) {
    RecordType<R> records = new RecordType<>(type);
    Relation rows = then(all -> all.select(records.columnsAmong(all.names()))).lower();
    records.requireFit(List.copyOf(rows.columns().values()));
    return open(rows).map(records::make);
  }

  /** The optimized plan, with the last step on top. */
  public String explain() {
    return String.join("\n", new Executor(engine).explain(Planner.plan(lower().query(), engine)));
  }

  /** Runs the query for a writer, and counts the rows. */
  long writeTo(Consumer<TableRows> writer) {
    Relation rows = lower();
    // A decimal's places are known only from its values.
    List<ColumnType> types =
        rows.columns().values().stream()
            .map(column -> column.kind() == FieldType.DECIMAL ? FieldType.ANY : column.kind())
            .map(kind -> new ColumnType(kind, ColumnType.NO_SCALE, false))
            .toList();
    AtomicLong count = new AtomicLong();
    try (Source.Segments segments = segments(rows)) {
      writer.accept(new TableRows(rows.names(), types, segments).counting(count));
    }
    return count.get();
  }

  Rows then(UnaryOperator<Relation> step) {
    return new Rows(engine, steps.andThen(step));
  }

  private Rows slice(long skipped, long count) {
    if (skipped < 0 || count < 0) {
      throw new SpindleException(
          ErrorCode.BAD_ARGUMENT, "an offset or limit cannot be " + Math.min(skipped, count));
    }
    return then(rows -> rows.over(Plans.slice(rows.plan(), skipped, count)));
  }

  private Rows join(Plan.JoinKind kind, Rows other, List<String> shared, Condition test) {
    return new Rows(
        engine, run -> steps.apply(run).join(kind, other.steps.apply(run), shared, test));
  }

  private static List<String> listOf(String first, String... further) {
    return Stream.concat(Stream.of(first), Stream.of(further)).toList();
  }

  private Relation lower() {
    return Lowering.lower(steps);
  }

  private Stream<List<@Nullable Object>> open(Relation rows) {
    return new RowStream(segments(rows), engine).stream();
  }

  private Source.Segments segments(Relation rows) {
    return new Executor(engine).open(Planner.plan(rows.query(), engine));
  }
}
