package io.spindle.engine.pipeline;

import io.spindle.engine.column.Chunk;
import io.spindle.engine.column.Column;
import io.spindle.engine.plan.Expr;
import io.spindle.engine.plan.Symbol;
import io.spindle.engine.term.Batch;
import io.spindle.engine.term.Condition;
import io.spindle.engine.term.Formulas;
import io.spindle.engine.term.Load;
import io.spindle.engine.term.RowNumber;
import io.spindle.engine.term.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * The rows of a source that pass some conditions, with a term for each symbol. A row is just its
 * position: columns are read, and expressions computed, only when and where a step asks.
 */
public final class Pipeline {
  /** The most rows that a thread takes at a time, unless few of them will come through. */
  public static final int MORSEL_ROWS = 1 << 15;

  /**
   * Once quick conditions have left no more than this share, several windows' rows go on together.
   */
  private static final double SPARSE_SHARE = 1.0 / 6;

  private static final double QUICK_COST = 20;
  private static final int MOST_MORSELS_IN_ONE = 16;

  /** A small source is cut finer, so that threads can still share it. */
  private static final int FEWEST_MORSELS = 8;

  /** Takes the batches of one stretch of rows, in order. */
  public interface Sink<T> {
    void accept(Batch batch);

    T finish();
  }

  private final Context context;
  private final int rows;

  private final RowNumber position;
  private final Binder binder;
  private final List<Condition> conditions = new ArrayList<>();

  /** Only the batches from this row on, and before {@link #endRow}, can have a row that passes. */
  private int firstRow;

  private int endRow;

  /** Two threads in one stored block would each fetch it. */
  private boolean readsStored;

  public Pipeline(Context context, int rows) {
    this.context = context;
    this.rows = rows;
    this.endRow = rows;
    this.position = new RowNumber(rows);
    this.binder = new Binder(context, rows);
  }

  public Context context() {
    return context;
  }

  /** The number of rows before any condition. */
  public int sourceRows() {
    return rows;
  }

  /** A guess at the number of rows that come through. */
  public double expectedRows() {
    return binder.expectedRows();
  }

  public Term position() {
    return position;
  }

  public Binder binder() {
    return binder;
  }

  /** Gives each symbol the values of the column at the same index, read at {@code at}. */
  public void define(List<Symbol> symbols, List<Column> columns, Term at) {
    for (int i = 0; i < symbols.size(); i++) {
      binder.define(symbols.get(i), new Load(columns.get(i), at));
      readsStored |= columns.get(i).isStored() && at instanceof RowNumber;
    }
  }

  /** Adds a column. It is computed where it is used, unless it could fail on the rows here. */
  public void project(Symbol symbol, Expr expr) {
    Term term = Formulas.named(binder.bind(expr));
    binder.define(symbol, term);
    if (term.canFail() && !expr.neverFails()) {
      add(Condition.evaluating(term));
    }
  }

  public void filter(List<Expr> conjuncts) {
    binder.conditions(conjuncts).forEach(this::add);
  }

  /** Keeps the rows for which a boolean term that is never null holds. */
  public void keep(Term truth) {
    add(Condition.of(truth, context.workers()));
  }

  public void add(Condition condition) {
    if (conditions.stream().noneMatch(Condition::isBarrier)) {
      firstRow = Math.max(firstRow, condition.first() / Batch.MAX_ROWS * Batch.MAX_ROWS);
      endRow = Math.min(endRow, condition.end());
    }
    conditions.add(condition);
    binder.narrow(condition.share());
  }

  /** Whether every row of the source comes through, with nothing to check on the way. */
  public boolean keepsAllRows() {
    return conditions.isEmpty();
  }

  public int morsels() {
    return Math.ceilDiv(Math.max(0, endRow - firstRow), morselRows());
  }

  /** Depends only on the data, so float sums do not depend on the number of threads. */
  private int morselRows() {
    if (readsStored && rows > Chunk.MAX_ROWS) {
      return Chunk.MAX_ROWS;
    }
    int joined =
        context.typed()
            ? Math.clamp((long) (rows / (4 * Math.max(1, expectedRows()))), 1, MOST_MORSELS_IN_ONE)
            : 1;
    return Math.clamp(
        Integer.highestOneBit(rows / FEWEST_MORSELS / (rows > 1 << 20 ? 2 : 1)),
        Batch.MAX_ROWS,
        MORSEL_ROWS * Integer.highestOneBit(joined));
  }

  /**
   * Cuts the morsels into {@code stretches} runs, sends each through a sink of its own on some
   * thread, and gives the results in row order.
   *
   * @param sinks makes a sink, given the batch in which the thread keeps its scratch state
   */
  public <T> List<T> run(int stretches, Function<Batch, Sink<T>> sinks) {
    Steps ordered = steps();
    AtomicInteger done = new AtomicInteger();
    return context
        .workers()
        .map(
            stretches,
            () -> new Batch(rows),
            (batch, stretch) -> {
              Sink<T> sink = sinks.apply(batch);
              int end = firstMorsel(stretch + 1, stretches);
              for (int morsel = firstMorsel(stretch, stretches); morsel < end; morsel++) {
                runMorsel(morsel, batch, ordered, sink::accept);
                context.workers().progress().report("computing", done.incrementAndGet(), morsels());
              }
              return sink.finish();
            });
  }

  /** Runs a sample of the rows, on this thread. */
  public void runMorsel(int morsel, Consumer<Batch> sink) {
    runMorsel(morsel, new Batch(rows), steps(), sink);
  }

  private int firstMorsel(int stretch, int stretches) {
    return (int) ((long) morsels() * stretch / stretches);
  }

  /** The conditions in their order: those for each window, and those for rows that are gathered. */
  private record Steps(List<Condition> early, List<Condition> late, boolean gathers) {}

  private Steps steps() {
    List<Condition> ordered = Condition.cheapestFirst(conditions);
    double share = 1;
    for (int i = 0;
        context.typed()
            && rows > MORSEL_ROWS
            && i < ordered.size()
            && ordered.get(i).cost() < QUICK_COST
            && !ordered.get(i).isBarrier();
        i++) {
      share *= ordered.get(i).share();
      // A test of packed codes is quickest on the whole window, down to far fewer rows.
      boolean nextIsPacked =
          i + 1 < ordered.size() && ordered.get(i + 1).cost() <= 1 && share > SPARSE_SHARE / 4;
      if (share <= SPARSE_SHARE && !nextIsPacked) {
        return new Steps(ordered.subList(0, i + 1), ordered.subList(i + 1, ordered.size()), true);
      }
    }
    return new Steps(ordered, List.of(), false);
  }

  private void runMorsel(int morsel, Batch batch, Steps steps, Consumer<Batch> sink) {
    int morselRows = morselRows();
    long start = firstRow + (long) morsel * morselRows;
    int end = (int) Math.min(endRow, start + morselRows);
    Batch window =
        steps.gathers() ? batch.scratch(Pipeline.class, Batch.class, () -> new Batch(rows)) : batch;
    batch.empty();
    for (int from = (int) Math.min(end, start); from < end; from += Batch.MAX_ROWS) {
      window.reset(from, Math.min(Batch.MAX_ROWS, rows - from));
      if (!Condition.applyAll(steps.early(), window)) {
        continue;
      }
      if (!steps.gathers()) {
        sink.accept(batch);
        continue;
      }
      if (batch.size() + window.size() > batch.capacity()) {
        pass(batch, steps, sink);
      }
      batch.take(window);
    }
    if (steps.gathers()) {
      pass(batch, steps, sink);
    }
  }

  private static void pass(Batch gathered, Steps steps, Consumer<Batch> sink) {
    if (Condition.applyAll(steps.late(), gathered)) {
      sink.accept(gathered);
    }
    gathered.empty();
  }
}
