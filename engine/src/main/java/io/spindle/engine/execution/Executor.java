package io.spindle.engine.execution;

import io.spindle.engine.Compilation;
import io.spindle.engine.Engine;
import io.spindle.engine.column.Misfit;
import io.spindle.engine.error.SpindleException;
import io.spindle.engine.optimizer.Optimizer;
import io.spindle.engine.plan.PlanText;
import io.spindle.engine.plan.Query;
import io.spindle.engine.plan.Source;
import io.spindle.engine.stream.RowOrder;
import io.spindle.engine.stream.Streaming;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs queries on an engine. */
public final class Executor {
  /** The room for the two positions of each row of a join that multiplies its rows. */
  private static final int SEGMENTS_OF_PAIRS = 2;

  private final Engine engine;
  private final Streaming streaming;
  private final boolean measures;

  public Executor(Engine engine) {
    this(engine, false);
  }

  /** One that {@code measures} runs each step on its own, and explains its rows and time. */
  public Executor(Engine engine, boolean measures) {
    this.engine = engine;
    this.measures = measures;
    this.streaming = new Streaming(engine, piece -> runInMemory(piece, Long.MAX_VALUE, null));
  }

  public boolean measures() {
    return measures;
  }

  /** Whether a query's sources would be read a segment at a time. */
  public boolean streams(Query query) {
    return streaming.isBetterFor(query);
  }

  /** The plan that would run. */
  public List<String> explain(Query query) {
    return PlanText.lines(Optimizer.optimize(query).plan(), _ -> List.of());
  }

  /** The query's rows: whole if its sources are small, and otherwise a segment at a time. */
  public Source.Segments open(Query query) {
    Source.Data data = runUnlessLarge(query, true, null);
    if (data == null) {
      return stream(query, null);
    }
    Iterator<Source.Data> whole = List.of(data).iterator();
    return _ -> whole.hasNext() ? whole.next() : null;
  }

  /** The query's columns. */
  public Source.Data run(Query query) {
    return run(query, null);
  }

  /**
   * The query's columns, after telling {@code explanation} the plan and how each step of it ran.
   */
  public Source.Data run(Query query, @Nullable Consumer<List<String>> explanation) {
    Source.Data data = runUnlessLarge(query, Streaming.reduces(query.plan()), explanation);
    return data != null ? data : streaming.gather(query, explanation);
  }

  /** The query's rows a segment at a time. Nothing runs until the first is asked for. */
  public Source.Segments stream(Query query, @Nullable Consumer<List<String>> explanation) {
    return streaming.open(query, explanation);
  }

  /**
   * Merges inputs of {@code width} columns that are in order. On a tie, the earlier comes first.
   */
  public Source.Segments merge(List<Source.Segments> inputs, RowOrder order, int width) {
    return streaming.merge(inputs, order, width);
  }

  /**
   * The rows, or null if the query is better streamed.
   *
   * @param dropsRows whether a join's rows need not all be kept
   */
  private Source.@Nullable Data runUnlessLarge(
      Query query, boolean dropsRows, @Nullable Consumer<List<String>> explanation) {
    if (streaming.isBetterFor(query)) {
      return null;
    }
    long mostPairs = SEGMENTS_OF_PAIRS * engine.memory().segmentBytes() / (2 * Integer.BYTES);
    try {
      return runInMemory(query, dropsRows ? mostPairs : Long.MAX_VALUE, explanation);
    } catch (TooManyPairs _) {
      return null;
    }
  }

  /**
   * The fast form evaluates some expressions on rows that the query as written would not, and bets
   * that values fit their lanes. So if it fails, the query runs again as written, on boxed values:
   * that run gives the answer or the true error.
   */
  private Source.Data runInMemory(
      Query query, long mostPairs, @Nullable Consumer<List<String>> explanation) {
    SourceReader sources = new SourceReader(engine.workers());
    Query planned = engine.settings().optimizing() ? Optimizer.optimize(query) : query;
    List<String> lines = new ArrayList<>();
    if (engine.settings().compilation() != Compilation.NEVER) {
      try {
        return new Run(engine, sources, true, measures, mostPairs, explanation)
            .execute(planned, query.skipsErrors());
      } catch (SpindleException | Misfit failure) {
        if (sources.hasFailed() || Thread.currentThread().isInterrupted()) {
          throw failure;
        }
        lines.add("Interpreted as written, because " + failure.getMessage());
      }
    }
    Consumer<List<String>> withReason =
        explanation == null
            ? null
            : plan -> explanation.accept(Stream.concat(lines.stream(), plan.stream()).toList());
    return new Run(engine, sources, false, measures, mostPairs, withReason)
        .execute(lines.isEmpty() ? planned : Optimizer.prune(query), false);
  }
}
