package io.spindle.engine.stream;

import io.spindle.engine.column.Chunk;
import io.spindle.engine.function.AggregateFunction;
import io.spindle.engine.function.Comparison;
import io.spindle.engine.plan.Expr;
import io.spindle.engine.plan.Plan;
import io.spindle.engine.plan.Source;
import io.spindle.engine.plan.Symbol;
import io.spindle.engine.work.Memory;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An aggregate that takes its rows a piece at a time. It holds partial rows and merges them when
 * they pile up. If merging no longer makes room, they are dealt out by their keys, and each hand is
 * merged on its own. Where keys must ascend, or a hand is too large itself, they go to a sort.
 */
final class Groups implements AutoCloseable {
  /** What merging needs for each value of a partial row: a hash table's slot, or a total. */
  private static final int WORKING_BYTES_PER_VALUE = 24;

  private static final int SEGMENTS_BEFORE_MERGING = 8;

  private final Job job;
  private final Split split;
  private final List<Symbol> columns;
  private final Plan.Aggregate merging;
  private final Memory.Claim claim;
  private final List<Source.Data> held = new ArrayList<>();
  private long heldBytes;
  private long mergedBytes;
  private @Nullable ExternalSort spilled;

  private @Nullable Hands dealt;
  private final boolean inOrder;

  Groups(Job job, Plan.Aggregate group, boolean inOrder) {
    this.inOrder = inOrder || group.keys().isEmpty();
    this.job = job;
    this.split = new Split(group);
    this.columns = split.columns();
    this.merging = split.merging(Pieces.scan(Segmenting.empty(columns.size()), columns));
    this.claim = job.memory().claim();
  }

  /**
   * Uses the input up. If {@code inOrder}, each piece of the groups has greater keys than the last.
   */
  static Pieces of(Job job, Plan.Aggregate group, Pieces input, boolean inOrder) {
    Groups groups = new Groups(job, group, inOrder);
    try {
      job.forEach(input, groups::add);
      return groups.finish();
    } catch (RuntimeException | Error failure) {
      groups.close();
      throw failure;
    }
  }

  void add(Plan piece) {
    List<Source.Data> parts = split.partial(piece, job);
    if (spilled != null) {
      parts.forEach(spilled::add);
      return;
    } else if (dealt != null) {
      parts.forEach(dealt::add);
      return;
    }
    parts.forEach(this::hold);
    boolean fits = claim.resize(heldBytes);
    if (fits
        && heldBytes < Math.max(4 * mergedBytes, SEGMENTS_BEFORE_MERGING * job.segmentBytes())) {
      return;
    }
    long before = heldBytes;
    new Split(merging).partial(release(), job).forEach(this::hold);
    mergedBytes = heldBytes;
    if (claim.resize(heldBytes) && (fits || heldBytes < before / 2)) {
      return;
    }
    if (sortedColumns().isEmpty()) {
      job.memory().require(heldBytes, "the values of one group");
    } else if (inOrder) {
      spill();
    } else {
      claim.close();
      dealt = new Hands(job, split.keys().size(), columns.size(), _ -> true);
      held.forEach(dealt::add);
      held.clear();
    }
  }

  /** Closing the result closes this. */
  Pieces finish() {
    claim.close();
    if (dealt != null) {
      return handByHand(dealt).map(split::finished);
    } else if (spilled == null) {
      return Pieces.just(split.finished(split.merging(release())));
    }
    // Packed rows are far smaller than the groups that they may become.
    long fitting = job.segmentBytes() / WORKING_BYTES_PER_VALUE;
    Pieces sorted =
        Pieces.scanning(
            Segmenting.atMost(
                Math.clamp(fitting, Chunk.MAX_ROWS, Integer.MAX_VALUE), spilled.finish()),
            columns);
    // Equal values now lie side by side, so counting the distinct ones needs no set of them.
    List<Symbol> kept = new ArrayList<>(columns);
    Map<Expr, Expr> changes = new HashMap<>();
    for (Expr value :
        sortedColumns().size() > split.keys().size() ? sortedColumns() : List.<Expr>of()) {
      Plan.Shift before = new Plan.Shift(merging.input(), new Symbol("before"), value, -1);
      sorted = new Neighbourhoods(job, before, sorted, List.copyOf(kept), 1, 0);
      kept.add(before.symbol());
      changes.put(value, new Expr.Compare(Comparison.NOT_EQUAL, value, before.symbol(), null));
    }
    List<Plan.AggregateCall> calls =
        merging.calls().stream()
            .map(call -> countsDistinct(call) ? counting(call, changes) : call)
            .toList();
    Plan.Aggregate rest =
        new Plan.Aggregate(merging.input(), merging.keys(), calls, !merging.keys().isEmpty());
    return (rest.adjacent() ? new AdjacentGroups(job, rest, sorted) : of(job, rest, sorted, true))
        .map(split::finished);
  }

  @Override
  public void close() {
    claim.close();
    if (spilled != null) {
      spilled.close();
    }
    if (dealt != null) {
      dealt.close();
    }
  }

  private Pieces handByHand(Hands hands) {
    hands.flush();
    List<Pieces> parts = new ArrayList<>();
    for (int number = 0; number < Hands.COUNT; number++) {
      int hand = number;
      boolean fits =
          hands.bytes(hand, WORKING_BYTES_PER_VALUE * (columns.size() + 1))
              <= job.memory().sharedBytes();
      parts.add(
          Pieces.lazily(
              () ->
                  fits
                      ? Pieces.just(split.merging(Pieces.scan(hands.read(hand), columns)))
                      : of(job, merging, hands.open(hand, columns), true)));
    }
    parts.add(Pieces.of(_ -> null, this::close));
    return Pieces.inTurn(parts);
  }

  private Plan.AggregateCall counting(Plan.AggregateCall distinct, Map<Expr, Expr> changes) {
    Expr isNew =
        new Expr.Or(Stream.concat(split.keys().stream(), distinct.arguments().stream()).toList())
            .replace(changes);
    return new Plan.AggregateCall(
        distinct.symbol(),
        AggregateFunction.Basic.COUNT,
        distinct.arguments(),
        isNew,
        distinct.origin());
  }

  static boolean countsDistinct(Plan.AggregateCall call) {
    return call.function() == AggregateFunction.Basic.COUNT_DISTINCT;
  }

  private void hold(Source.Data part) {
    held.add(part);
    heldBytes +=
        Segmenting.weigh(part)
            + (long) WORKING_BYTES_PER_VALUE * part.rows() * (columns.size() + 1);
  }

  private Plan release() {
    Source.Data all = Segmenting.concat(held, columns.size(), job.workers());
    held.clear();
    heldBytes = 0;
    return Pieces.scan(all, columns);
  }

  private void spill() {
    claim.close();
    List<RowOrder.Key> keys =
        sortedColumns().stream()
            .map(column -> new RowOrder.Key(columns.indexOf(column), false, true))
            .toList();
    spilled = new ExternalSort(job, new RowOrder(keys), columns.size(), null);
    held.forEach(spilled::add);
    held.clear();
  }

  /** The keys, and then the values whose distinct ones are counted. */
  private List<Expr> sortedColumns() {
    return Stream.concat(
            split.keys().stream(),
            merging.calls().stream()
                .filter(Groups::countsDistinct)
                .map(call -> call.arguments().getFirst()))
        .toList();
  }
}
