package io.spindle.engine.execution;

import io.spindle.engine.Engine;
import io.spindle.engine.column.Column;
import io.spindle.engine.function.AggregateFunction;
import io.spindle.engine.group.Grouping;
import io.spindle.engine.pipeline.Collector;
import io.spindle.engine.pipeline.Context;
import io.spindle.engine.pipeline.Pipeline;
import io.spindle.engine.plan.Expr;
import io.spindle.engine.plan.Plan;
import io.spindle.engine.plan.PlanText;
import io.spindle.engine.plan.Query;
import io.spindle.engine.plan.Source;
import io.spindle.engine.plan.Symbol;
import io.spindle.engine.stream.Segmenting;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One execution of a plan. A step that needs all its input runs the pipeline under it and starts a
 * new one.
 */
final class Run {
  private final SourceReader sources;
  private final Context context;
  private final boolean measures;
  private final long mostPairs;
  private final @Nullable Consumer<List<String>> explanation;
  private final IdentityHashMap<Plan, Set<String>> notes = new IdentityHashMap<>();
  private Set<String> currentNotes = new LinkedHashSet<>();
  private boolean handsKeysDown;

  /** The steps whose rows are only added up, and so take no room. */
  private final Set<Plan> onlyTotalled = Collections.newSetFromMap(new IdentityHashMap<>());

  Run(
      Engine engine,
      SourceReader sources,
      boolean typed,
      boolean measures,
      long mostPairs,
      @Nullable Consumer<List<String>> explanation) {
    this.sources = sources;
    this.measures = measures;
    this.mostPairs = mostPairs;
    this.explanation = explanation;
    this.context =
        new Context(
            engine.workers(), engine.kernels(), typed, explanation == null ? null : this::note);
  }

  /** Where the query {@code skipsErrors}, the keys of joins filter the scans below them. */
  Source.Data execute(Query query, boolean skipsErrors) {
    handsKeysDown = skipsErrors;
    Pipeline pipeline = open(query.plan(), new LinkedHashSet<>(query.outputs()), List.of());
    Source.Data result = Collector.collect(pipeline, pipeline.binder().bindAll(query.outputs()));
    if (explanation != null) {
      explanation.accept(
          PlanText.lines(query.plan(), step -> List.copyOf(notes.getOrDefault(step, Set.of()))));
    }
    return result;
  }

  private void note(String text) {
    currentNotes.add(text);
  }

  /** A pipeline of the plan's rows, which defines those of {@code needs} that the plan has. */
  private Pipeline open(Plan plan, Set<Symbol> needs, List<WantedKeys> wanted) {
    Set<Symbol> read = plan.symbolsRead(needs);
    if (plan instanceof Plan.Aggregate group
        ? !measures && group.calls().stream().allMatch(Run::isTotal)
        : onlyTotalled.contains(plan)
            && (plan instanceof Plan.Filter || plan instanceof Plan.Project)) {
      onlyTotalled.add(plan.inputs().getFirst());
    }
    if (handsKeysDown
        && plan instanceof Plan.Join join
        && join.hasKey()
        && join.kind() != Plan.JoinKind.FULL) {
      return openInTurn(join, needs, wanted);
    }
    List<Pipeline> inputs = openAll(plan, read, wanted);
    return noted(
        plan,
        needs,
        () -> {
          Pipeline rows = step(plan, inputs, needs);
          if (plan instanceof Plan.Scan) {
            wanted.forEach(keys -> keys.restrict(rows));
          }
          return rows;
        });
  }

  /** Runs a step whose inputs are open, and keeps what is noted meanwhile for that step. */
  private Pipeline noted(Plan plan, Set<Symbol> needs, Supplier<Pipeline> step) {
    currentNotes = notes.computeIfAbsent(plan, _ -> new LinkedHashSet<>());
    long start = System.nanoTime();
    Pipeline rows = step.get();
    if (!measures) {
      return rows;
    }
    Materialized all = Materialized.of(rows, needs, List.of());
    double millis = (double) (System.nanoTime() - start) / 1e6;
    note(String.format(Locale.ROOT, "rows: %,d; time: %.2f ms", all.rows(), millis));
    return all.asPipeline(context);
  }

  private static boolean isTotal(Plan.AggregateCall call) {
    return call.function() instanceof AggregateFunction.Basic basic
        && basic != AggregateFunction.Basic.COUNT_DISTINCT;
  }

  private List<Pipeline> openAll(Plan plan, Set<Symbol> read, List<WantedKeys> wanted) {
    List<Pipeline> inputs = new ArrayList<>();
    for (Plan input : plan.inputs()) {
      inputs.add(open(input, read, WantedKeys.below(plan, inputs.size(), wanted)));
    }
    return inputs;
  }

  /** Opens one side of a join, and then the other with its keys, if those are few. */
  private Pipeline openInTurn(Plan.Join join, Set<Symbol> needs, List<WantedKeys> wanted) {
    Set<Symbol> read = join.symbolsRead(needs);
    boolean rightFirst =
        join.kind() == Plan.JoinKind.INNER
            ? WantedKeys.helps(join.left(), join.leftKey())
                || !WantedKeys.helps(join.right(), join.rightKey())
            : join.kind() == Plan.JoinKind.SEMI
                && !WantedKeys.helps(join.right(), join.rightKey())
                && largestScan(join.right()) < largestScan(join.left());
    int side = rightFirst ? 1 : 0;
    Plan other = join.inputs().get(1 - side);
    List<Expr> key = rightFirst ? join.rightKey() : join.leftKey();
    List<Expr> otherKey = rightFirst ? join.leftKey() : join.rightKey();
    Pipeline first = open(join.inputs().get(side), read, WantedKeys.below(join, side, wanted));
    if (other instanceof Plan.Scan scan
        && context.typed()
        && (join.kind() == Plan.JoinKind.INNER || (!rightFirst && join.kind().onlyFilters()))) {
      currentNotes = notes.computeIfAbsent(join, _ -> new LinkedHashSet<>());
      Pipeline searched =
          SortedSide.join(
              join,
              first,
              scan,
              scan(scan.withFilters(List.of())),
              !rightFirst,
              read,
              limits(join).mostPairs());
      if (searched != null) {
        return noted(join, needs, () -> searched);
      }
    }
    List<WantedKeys> handed = new ArrayList<>(WantedKeys.below(join, 1 - side, wanted));
    if (WantedKeys.helps(other, otherKey)
        && first.expectedRows() * WantedKeys.ROWS_PER_KEY <= largestScan(other)) {
      Materialized few = Materialized.of(first, read, first.binder().bindAll(key));
      for (int part = 0; part < key.size(); part++) {
        if (WantedKeys.isColumn(otherKey.get(part))) {
          handed.add(new WantedKeys(otherKey.get(part), few.keys().get(part)));
        }
      }
      first = few.asPipeline(context);
    }
    Pipeline second = open(other, read, handed);
    List<Pipeline> inputs = rightFirst ? List.of(second, first) : List.of(first, second);
    return noted(join, needs, () -> step(join, inputs, needs));
  }

  private Joining.Limits limits(Plan.Join join) {
    return new Joining.Limits(
        onlyTotalled.contains(join) ? Math.max(mostPairs, Column.MAX_ROWS) : mostPairs,
        handsKeysDown);
  }

  private static double largestScan(Plan plan) {
    return plan.scans().mapToDouble(scan -> scan.source().guessRows()).max().orElseThrow();
  }

  private Pipeline step(Plan plan, List<Pipeline> inputs, Set<Symbol> needs) {
    return switch (plan) {
      case Plan.Scan scan -> scan(scan);
      case Plan.Union union ->
          union(inputs, union.symbols().stream().filter(needs::contains).toList());
      case Plan.Filter filter -> {
        inputs.getFirst().filter(filter.predicate().conjuncts());
        yield inputs.getFirst();
      }
      case Plan.Project project -> {
        project
            .assignments()
            .forEach(column -> inputs.getFirst().project(column.symbol(), column.value()));
        yield inputs.getFirst();
      }
      case Plan.Aggregate group ->
          pipelineOf(
              Grouping.run(Stepping.withTypedKeys(inputs.getFirst(), group), group),
              List.copyOf(group.outputs()));
      case Plan.Join join -> Joining.run(join, inputs.get(0), inputs.get(1), needs, limits(join));
      case Plan.Sort sort -> Ordering.sort(inputs.getFirst(), sort, needs);
      case Plan.Shift shift -> Stepping.shift(inputs.getFirst(), shift, needs);
      case Plan.Running running -> Stepping.accumulate(inputs.getFirst(), running, needs);
      case Plan.Window window -> Stepping.slide(inputs.getFirst(), window, needs);
      case Plan.Framed step -> Frames.run(inputs.getFirst(), step, needs);
      case Plan.Broadcast step -> Broadcasting.broadcast(inputs.getFirst(), step, needs);
      case Plan.Contenders step -> Broadcasting.contenders(inputs.getFirst(), step, needs);
      case Plan.Recurrence loop -> Recurring.run(inputs.getFirst(), loop, needs);
      case Plan.Limit limit -> Ordering.limit(inputs.getFirst(), limit.count(), needs);
    };
  }

  private Pipeline union(List<Pipeline> branches, List<Symbol> symbols) {
    List<Source.Data> parts =
        branches.stream()
            .map(rows -> Collector.collect(rows, rows.binder().bindAll(symbols)))
            .toList();
    return pipelineOf(Segmenting.concat(parts, symbols.size(), context.workers()), symbols);
  }

  private Pipeline pipelineOf(Source.Data data, List<Symbol> symbols) {
    Pipeline pipeline = new Pipeline(context, data.rows());
    pipeline.define(symbols, data.columns(), pipeline.position());
    return pipeline;
  }

  private Pipeline scan(Plan.Scan scan) {
    Pipeline pipeline =
        pipelineOf(
            sources.read(scan), scan.columns().stream().map(Plan.ScanColumn::symbol).toList());
    pipeline.binder().define(scan.position(), pipeline.position());
    pipeline.filter(scan.filters());
    return pipeline;
  }
}
