package io.spindle.sql.query;

import io.spindle.engine.column.Chunk;
import io.spindle.engine.column.Column;
import io.spindle.engine.column.Lanes;
import io.spindle.engine.column.Type;
import io.spindle.engine.error.SpindleException;
import io.spindle.engine.execution.Executor;
import io.spindle.engine.plan.Expr;
import io.spindle.engine.plan.Query;
import io.spindle.engine.plan.Source;
import io.spindle.engine.plan.Symbol;
import io.spindle.engine.stream.Segmenting;
import io.spindle.engine.work.Workers;
import io.spindle.sql.function.Operand;
import io.spindle.sql.function.Relation;
import io.spindle.sql.function.Site;
import io.spindle.sql.function.TableFunction;
import io.spindle.sql.type.Field;
import io.spindle.sql.type.SqlType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Each row of a query, once for each row that a function gives for it. The columns are the query's,
 * then the function's, then the number of the function's row.
 */
final class Expansion implements Source {
  private static final int ROWS_A_TASK = 512;
  private static final int TASKS_AT_ONCE = 16;
  private static final int BYTES_OF_A_VALUE = 64;

  /** Its last outputs are the function's arguments. */
  private final Query input;

  private final int width;
  private final TableFunction function;
  private final boolean keepsEmpty;
  private final Executor executor;
  private final Site site;

  private Expansion(
      Lowering lowering, Relation rows, TableFunction function, boolean keepsEmpty, Site site) {
    Relation all = rows.plus(function.arguments());
    this.input =
        all.planned(
            Collections.nCopies(all.columns().size(), "value"), site.environment().engine());
    this.width = rows.columns().size();
    this.function = function;
    this.keepsEmpty = keepsEmpty;
    this.executor = lowering.executor();
    this.site = site;
  }

  /**
   * The columns of the rows, and then the call's.
   *
   * @param arguments the call's, over these rows
   * @param keepsEmpty whether a row for which the function gives none comes once, with nulls
   */
  static Relation of(
      Lowering lowering,
      Relation rows,
      TableCall call,
      List<Operand> arguments,
      boolean keepsEmpty) {
    Site site = new Site(call.origin(), lowering.site().environment());
    TableFunction function = TableFunction.of(call.function(), arguments, site);
    Expansion source = new Expansion(lowering, rows, function, keepsEmpty, site);
    List<Field> fields = new ArrayList<>(rows.fields(source.columnNames()));
    function.types().forEach(type -> fields.add(new Field("value", type, true)));
    fields.add(new Field("ordinality", SqlType.BIGINT, keepsEmpty));
    Relation scan = Relation.scanning(source, fields);
    List<Operand> columns = new ArrayList<>();
    for (Operand own : rows.columns()) {
      columns.add(own.expr() instanceof Expr.Constant ? own : scan.columns().get(columns.size()));
    }
    call.columns().forEach(column -> columns.add(scan.columns().get(source.width + column)));
    return scan.with(columns);
  }

  @Override
  public List<String> columnNames() {
    return Collections.nCopies(width + function.types().size() + 1, "value");
  }

  @Override
  public Data read(List<Integer> columns, Workers workers) {
    return Segmenting.all(
        segments(Request.of(columns), workers), columns.size(), site.environment().engine());
  }

  @Override
  public Segments segments(Request request, Workers workers) {
    return new Pass(request.indexes(), workers);
  }

  /** There is no telling how many rows the function gives. */
  @Override
  public long estimateBytes(List<Integer> columns) {
    return site.environment().engine().memory().sharedBytes() + 1;
  }

  @Override
  public String describe() {
    return "a function's rows for each row of";
  }

  @Override
  public List<String> innerPlan() {
    return executor.explain(input);
  }

  private final class Pass implements Segments {
    private final List<Integer> columns;
    private final List<Integer> passed;
    private final Workers workers;
    private final Segments segments;
    private Data data = Segmenting.empty(0);

    /** The function's rows for the input's rows from {@code row} on, as far as they are begun. */
    private final Deque<Iterator<@Nullable Object[]>> begun = new ArrayDeque<>();

    private int row;
    private long given;

    Pass(List<Integer> columns, Workers workers) {
      this.columns = columns;
      this.passed = columns.stream().filter(column -> column < width).toList();
      this.workers = workers;
      List<Symbol> outputs = new ArrayList<>(passed.stream().map(input.outputs()::get).toList());
      outputs.addAll(input.outputs().subList(width, input.outputs().size()));
      this.segments = executor.stream(new Query(input.plan(), outputs), null);
    }

    @Override
    public @Nullable Data next(long bytes) {
      while (row == data.rows()) {
        Data more = segments.next(bytes);
        if (more == null) {
          return null;
        }
        data =
            new Data(
                more.columns().stream().map(column -> column.resident(workers)).toList(),
                more.rows());
        row = 0;
      }
      long weight =
          BYTES_OF_A_VALUE
              + new Data(data.columns().subList(0, passed.size()), 0).bytes() / data.rows();
      try {
        return take(Math.clamp(bytes / weight, 1, Chunk.MAX_ROWS));
      } catch (SpindleException failure) {
        throw failure.at(site.origin());
      }
    }

    @Override
    public void close() {
      segments.close();
    }

    private Data take(int most) {
      int own = function.types().size();
      int[] parents = new int[most];
      long[] numbers = new long[most];
      @Nullable Object[][] values = new @Nullable Object[own][most];
      int count = 0;
      while (count < most && row < data.rows()) {
        if (begun.isEmpty()) {
          begin();
        }
        boolean hasRow = begun.getFirst().hasNext();
        if (hasRow || (given == 0 && keepsEmpty)) {
          @Nullable Object[] made = hasRow ? begun.getFirst().next() : new @Nullable Object[own];
          for (int i = 0; i < own; i++) {
            values[i][count] = made[i];
          }
          numbers[count] = hasRow ? ++given : Lanes.NULL;
          parents[count++] = row;
        }
        if (!hasRow) {
          begun.removeFirst();
          row++;
          given = 0;
        }
      }
      int size = count;
      return new Data(
          workers.map(
              columns.size(),
              i -> {
                int column = columns.get(i);
                return column < width
                    ? data.columns().get(passed.indexOf(column)).pick(parents, size)
                    : column < width + own
                        ? Column.ofValues(values[column - width], size)
                        : Column.ofLanes(Type.Simple.INTEGER, numbers, size);
              }),
          size);
    }

    /** Calls the function for the next rows, in parallel. */
    private void begin() {
      List<Column> arguments = data.columns().subList(passed.size(), data.columns().size());
      int count = Math.min(ROWS_A_TASK * TASKS_AT_ONCE, data.rows() - row);
      workers
          .map(
              Math.ceilDiv(count, ROWS_A_TASK),
              task ->
                  IntStream.range(task * ROWS_A_TASK, Math.min(count, (task + 1) * ROWS_A_TASK))
                      .mapToObj(i -> function.rows(valuesAt(arguments, row + i)))
                      .toList())
          .forEach(begun::addAll);
    }
  }

  private static @Nullable Object[] valuesAt(List<Column> columns, int row) {
    @Nullable Object[] values = new @Nullable Object[columns.size()];
    Arrays.setAll(values, i -> columns.get(i).get(row));
    return values;
  }
}
