package io.spindle.engine.file;

import io.spindle.engine.Engine;
import io.spindle.engine.error.ErrorCode;
import io.spindle.engine.error.SpindleException;
import io.spindle.engine.execution.Executor;
import io.spindle.engine.plan.Expr;
import io.spindle.engine.plan.Plan;
import io.spindle.engine.plan.Plans;
import io.spindle.engine.plan.Source;
import io.spindle.engine.text.DiskFile;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Copies a table from a file of one format to a file of another, sorted if that is asked for. */
public final class Conversion {
  /** A column to sort by. Null is the least, as a stored table's key wants. */
  public record Order(String column, boolean descending) {}

  private Conversion() {}

  /** Gives the number of rows. An ascending order becomes the key of a {@code .ctx} file. */
  public static long convert(
      TableFile from, List<Order> order, DiskFile to, FileOptions options, Engine engine) {
    boolean isKeyed = Formats.extensionOf(to.name()).equals("ctx") && !order.isEmpty();
    if (isKeyed && order.stream().anyMatch(Order::descending)) {
      throw new SpindleException(
          ErrorCode.BAD_ARGUMENT, to.name() + ": the key of a stored table cannot descend");
    }
    FileOptions keyed =
        isKeyed && options.text(StoredFormat.KEY).isEmpty()
            ? options.with(
                StoredFormat.KEY,
                order.stream().map(Order::column).collect(Collectors.joining(",")))
            : options;
    TypedSource source = keepingMixtures(from);
    AtomicLong count = new AtomicLong();
    try (Source.Segments rows = open(source, order, engine)) {
      Source.Segments reporting =
          bytes -> {
            source
                .rowCount()
                .ifPresent(
                    total ->
                        engine
                            .workers()
                            .progress()
                            .report("writing " + to.name(), count.get(), total));
            return rows.next(bytes);
          };
      TableRows all = new TableRows(source.columnNames(), source.types(), reporting);
      TableFile.write(to, keyed, all.counting(count), engine);
    }
    return count.get();
  }

  /** The target may hold sequences, records and mixtures as they are, so they are not made text. */
  private static TypedSource keepingMixtures(TableFile table) {
    TypedSource typed =
        table.typed(IntStream.range(0, table.columnNames().size()).boxed().toList());
    return new TypedSource(
        typed.raw(),
        typed.types().stream().map(type -> type.makesText() ? ColumnType.UNKNOWN : type).toList());
  }

  private static Source.Segments open(Source source, List<Order> order, Engine engine) {
    Plan.Scan scan = Plan.Scan.of(source);
    List<String> names = source.columnNames();
    List<Expr> columns = scan.columns().stream().<Expr>map(Plan.ScanColumn::symbol).toList();
    if (order.isEmpty()) {
      return source.segments(new Source.Request(scan.columns(), List.of()), engine.workers());
    }
    List<Plan.SortKey> keys =
        order.stream()
            .map(
                by ->
                    new Plan.SortKey(
                        columns.get(ColumnNames.indexOf(by.column(), names)),
                        by.descending(),
                        !by.descending()))
            .toList();
    Plan sorted = new Plan.Sort(scan, keys, Plan.Sort.ALL, null);
    return new Executor(engine).open(Plans.select(sorted, columns, names));
  }
}
