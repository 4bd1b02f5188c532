package io.spindle.engine.group;

import io.spindle.engine.column.Chunk;
import io.spindle.engine.column.Column;
import io.spindle.engine.column.Type;
import io.spindle.engine.function.AggregateFunction;
import io.spindle.engine.pipeline.Pipeline;
import io.spindle.engine.plan.Expr;
import io.spindle.engine.plan.Plan;
import io.spindle.engine.plan.Source;
import io.spindle.engine.plan.Symbol;
import io.spindle.engine.term.Batch;
import io.spindle.engine.term.Condition;
import io.spindle.engine.term.Term;
import io.spindle.engine.term.TextHash;
import io.spindle.engine.work.Workers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Runs an aggregate step. The rows are cut into stretches, each grouped on its own and merged in
 * order. Where floats are added the cuts depend only on the data, so every thread count gives the
 * same digits.
 */
public final class Grouping {
  /** The most best rows that a group can keep without boxing them. */
  public static final int LONGEST_UNBOXED_TOP = TopLanes.MOST;

  /** Rows for each possible group that make an array, or a stretch of its own, worth its upkeep. */
  private static final int ROWS_PER_GROUP = 4;

  /** Clearing and looking through so many unused places costs about what hashing a row does. */
  private static final int EMPTY_GROUPS_PER_ROW = 16;

  private static final int SMALL_ARRAY = 1 << 10;
  private static final int LARGEST_ARRAY = 1 << 24;
  private static final int CACHED_SLOTS = 1 << 19;
  private static final int FEWEST_STRETCHES = 4;
  private static final int MOST_STRETCHES = 64;
  private static final int STRETCHES_PER_THREAD = 8;

  private enum Method {
    ARRAY("array-indexed"),
    HASH("hashed"),
    RUNS("ordered, without hashing");

    final String description;

    Method(String description) {
      this.description = description;
    }
  }

  private final Pipeline pipeline;
  private final List<Term> keys = new ArrayList<>();
  private final KeyCodes codes;
  private final Section unfiltered;
  private final Map<Expr, Section> sections = new LinkedHashMap<>();
  private final List<Section.Result> results = new ArrayList<>();
  private final Method method;
  private final boolean sumsFindGroups;
  private int expectedGroups;

  private Grouping(Pipeline pipeline, Plan.Aggregate step) {
    this.pipeline = pipeline;
    boolean oneGroup = step.keys().isEmpty();
    this.unfiltered = new Section(pipeline, Expr.Constant.TRUE, oneGroup);
    sections.put(Expr.Constant.TRUE, unfiltered);
    for (Plan.Assignment key : step.keys()) {
      Term value = pipeline.binder().bind(key.value());
      Term comparable = Interned.forEquality(value, pipeline);
      int part = keys.size();
      keys.add(comparable);
      results.add(
          comparable.equals(value)
              ? (partial, groups) ->
                  Column.ofLanes(value.type(), partial.grouper().keys(part, groups), groups.length)
              : unfiltered.bind(AggregateFunction.Basic.FIRST, List.of(value), null));
    }
    this.codes = new KeyCodes(keys.stream().map(Term::statistics).toList());
    for (Plan.AggregateCall call : step.calls()) {
      Section section =
          sections.computeIfAbsent(
              call.filter(), filter -> new Section(pipeline, filter, oneGroup));
      results.add(
          section
              .forGroups(codes.count(), step.adjacent())
              .bind(call.function(), pipeline.binder().bindAll(call.arguments()), call.origin()));
    }
    this.method = chooseMethod(step.adjacent());
    this.sumsFindGroups =
        method == Method.ARRAY
            && !keys.isEmpty()
            && codes.count() * slotsPerGroup() <= Fold.CACHED_ITEMS
            && sections.size() == 1
            && unfiltered.folds().size() == 1;
    if (method == Method.RUNS) {
      unfiltered.sums().expectRuns();
    }
    if (sumsFindGroups) {
      unfiltered.sums().computeGroupsBy(code -> codes.emit(keys, code).longToInt());
    }
  }

  /** The columns of the keys, and then those of the aggregates. */
  public static Source.Data run(Pipeline input, Plan.Aggregate step) {
    Source.Data totals = ColumnTotals.of(input, step);
    if (totals != null) {
      return totals;
    }
    Source.Data byHashes = input.context().typed() ? byHashesOfText(input, step) : null;
    if (byHashes != null) {
      return byHashes;
    }
    Grouping grouping = new Grouping(input, step);
    Partitions partitions =
        grouping.mayOutgrowCache() ? new Partitions(input, step, grouping.keys) : null;
    return partitions != null && partitions.suit()
        ? partitions.run()
        : grouping.run(grouping.stretches());
  }

  /** Groups by the hash of each key that is text, and checks the strings; null if no key is. */
  private static Source.@Nullable Data byHashesOfText(Pipeline input, Plan.Aggregate step) {
    List<Plan.Assignment> keys = new ArrayList<>();
    List<Plan.AggregateCall> calls = new ArrayList<>(step.calls());
    for (Plan.Assignment key : step.keys()) {
      Term value = input.binder().bind(key.value());
      if (value.type() instanceof Type.TextAt) {
        Symbol hash = new Symbol("hash");
        input.binder().define(hash, new TextHash(value));
        keys.add(new Plan.Assignment(new Symbol("hashed"), hash));
        calls.add(
            new Plan.AggregateCall(
                key.symbol(),
                new AggregateFunction.Shared(),
                List.of(key.value(), hash),
                Expr.Constant.TRUE,
                null));
      } else {
        keys.add(key);
      }
    }
    if (keys.equals(step.keys())) {
      return null;
    }
    Plan.Aggregate hashed = new Plan.Aggregate(step.input(), keys, calls, step.adjacent());
    Source.Data groups = run(input, hashed);
    List<Symbol> outputs = List.copyOf(hashed.outputs());
    return new Source.Data(
        step.outputs().stream()
            .map(symbol -> groups.columns().get(outputs.indexOf(symbol)))
            .toList(),
        groups.rows());
  }

  static Source.Data runInOneStretch(Pipeline input, Plan.Aggregate step) {
    Grouping grouping = new Grouping(input, step);
    grouping.expectedGroups = Math.min(input.sourceRows(), Pipeline.MORSEL_ROWS);
    return grouping.run(1);
  }

  private boolean mayOutgrowCache() {
    return method != Method.RUNS && codes.count() > CACHED_SLOTS / slotsPerGroup();
  }

  private long slotsPerGroup() {
    return sections.values().stream()
        .mapToLong(section -> (long) section.sums().slots() + section.folds().size())
        .sum();
  }

  private Method chooseMethod(boolean adjacent) {
    long domain = codes.count();
    if (!keys.isEmpty()
        && (adjacent
            || (domain > SMALL_ARRAY
                && keys.size() == 1
                && keys.getFirst().statistics().isSorted()))) {
      return Method.RUNS;
    }
    boolean fits =
        domain <= pipeline.sourceRows() / ROWS_PER_GROUP
            && domain <= pipeline.expectedRows() * EMPTY_GROUPS_PER_ROW
            && domain * slotsPerGroup() <= LARGEST_ARRAY;
    return domain <= SMALL_ARRAY || fits ? Method.ARRAY : Method.HASH;
  }

  private int stretches() {
    long groupsPerStretch = method == Method.RUNS ? 1 : codes.count();
    long affordable = (long) pipeline.expectedRows() / ROWS_PER_GROUP / groupsPerStretch;
    int threads = pipeline.context().workers().threads();
    long wanted =
        sections.values().stream().anyMatch(Section::dependsOnCuts)
            ? Math.clamp(
                Long.highestOneBit(affordable / ROWS_PER_GROUP / slotsPerGroup()),
                FEWEST_STRETCHES,
                Math.max(MOST_STRETCHES, pipeline.morsels() / STRETCHES_PER_THREAD))
            : method == Method.RUNS
                ? Math.max((long) threads * STRETCHES_PER_THREAD, pipeline.morsels() / 2)
                : affordable >= pipeline.morsels()
                    ? (long) threads * STRETCHES_PER_THREAD
                    : threads;
    return Math.clamp(wanted, 1, Math.max(1, pipeline.morsels()));
  }

  private Source.Data run(int stretches) {
    if (!keys.isEmpty()) {
      pipeline.context().note(() -> "grouping method: " + method.description);
    }
    List<Partial> partials = pipeline.run(stretches, Stretch::new);
    if (method == Method.RUNS
        && partials.stream().mapToLong(partial -> partial.grouper().limit()).sum()
            > Pipeline.MORSEL_ROWS
        && sections.values().stream().allMatch(Section::mergesSingleGroups)) {
      return endToEnd(partials);
    }
    Partial all = partials.getFirst();
    for (Partial later : partials.subList(1, partials.size())) {
      all.merge(later, groupsWithRows(later));
    }
    int[] groups = groupsWithRows(all);
    Workers workers =
        groups.length < Pipeline.MORSEL_ROWS ? Workers.CALLER : pipeline.context().workers();
    return new Source.Data(
        workers.map(results.size(), i -> results.get(i).of(all, groups)), groups.length);
  }

  /** Runs can meet only where stretches do, so each stretch gives its own part of the result. */
  private Source.Data endToEnd(List<Partial> partials) {
    List<Partial> kept = new ArrayList<>();
    for (Partial partial : partials) {
      if (!kept.isEmpty() && partial.grouper().limit() > 0) {
        kept.getLast().merge(partial, new int[] {0});
      }
      if (partial.grouper().limit() > (kept.isEmpty() ? 0 : 1)) {
        kept.add(partial);
      }
    }
    Workers workers = pipeline.context().workers();
    return joined(
        workers.map(
            kept.size(),
            part -> {
              Partial partial = kept.get(part);
              int first = part == 0 ? 0 : 1;
              int[] groups = new int[partial.grouper().limit() - first];
              for (int i = 0; i < groups.length; i++) {
                groups[i] = first + i;
              }
              return new Source.Data(
                  results.stream().map(result -> result.of(partial, groups)).toList(),
                  groups.length);
            }),
        workers);
  }

  /** The groups of one part after those of another. */
  static Source.Data joined(List<Source.Data> parts, Workers workers) {
    List<Column> columns = new ArrayList<>();
    for (int column = 0; column < parts.getFirst().columns().size(); column++) {
      List<Chunk> chunks = new ArrayList<>();
      for (Source.Data part : parts) {
        chunks.addAll(part.columns().get(column).chunks());
      }
      columns.add(Column.of(chunks, workers));
    }
    return new Source.Data(columns, parts.stream().mapToInt(Source.Data::rows).sum());
  }

  private int[] groupsWithRows(Partial partial) {
    Sums sums = unfiltered.sums();
    Sums.State state = partial.state(sums);
    int[] groups = new int[partial.grouper().limit()];
    int count = 0;
    for (int group = 0; group < groups.length; group++) {
      groups[count] = group;
      count += (int) (-sums.total(state, group, Sums.ROWS) >>> 63);
    }
    return keys.isEmpty() || count == groups.length ? groups : Arrays.copyOf(groups, count);
  }

  /**
   * One thread's room for the group numbers of a batch, and for the part of it that a filter keeps.
   */
  private static final class Scratch {
    final int[] groups;

    final int[] keptGroups;
    final Batch kept;

    Scratch(int capacity) {
      groups = new int[capacity];

      keptGroups = new int[capacity];
      kept = new Batch(capacity);
    }
  }

  private final class Stretch implements Pipeline.Sink<Partial> {
    private final Scratch scratch;
    private final Partial partial;

    Stretch(Batch batch) {
      this.scratch =
          batch.scratch(Grouping.this, Scratch.class, () -> new Scratch(batch.capacity()));
      Grouper grouper =
          switch (method) {
            case ARRAY -> new Grouper.ByArray(codes);
            case HASH -> new Grouper.ByHash(codes, keys.size(), expectedGroups);
            case RUNS -> new Grouper.ByRun(keys.size());
          };
      this.partial =
          new Partial(
              grouper,
              sections.values().stream().flatMap(section -> section.folds().stream()).toList());
    }

    @Override
    public void accept(Batch batch) {
      if (!keys.isEmpty() && !(sumsFindGroups && unfiltered.sums().isGenerated(batch))) {
        partial.grouper().assign(batch.lanes(keys), batch.size(), scratch.groups);
        partial.reserve();
      }
      for (Section section : sections.values()) {
        if (section.conditions().isEmpty()) {
          add(section, batch, scratch.groups);
        } else {
          addFiltered(section, batch);
        }
      }
    }

    private void addFiltered(Section section, Batch batch) {
      Batch kept = scratch.kept;
      kept.copy(batch);
      if (Condition.applyAll(section.conditions(), kept)) {
        int[] rows = kept.rows();
        int[] all = batch.rows();
        if (batch.isDense()) {
          for (int i = 0; !keys.isEmpty() && i < kept.size(); i++) {
            scratch.keptGroups[i] = scratch.groups[rows[i] - batch.start()];
          }
        } else {
          for (int i = 0, at = 0; !keys.isEmpty() && i < kept.size(); at++) {
            scratch.keptGroups[i] = scratch.groups[at];
            i += all[at] == rows[i] ? 1 : 0;
          }
        }
        add(section, kept, scratch.keptGroups);
      }
    }

    private void add(Section section, Batch batch, int[] groups) {
      for (Fold<?> fold : section.folds()) {
        partial.add(fold, batch, groups);
      }
    }

    @Override
    public Partial finish() {
      return partial;
    }
  }
}
