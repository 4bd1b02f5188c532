package io.spindle.engine.stream;

import io.spindle.engine.column.Chunk;
import io.spindle.engine.column.Column;
import io.spindle.engine.plan.Expr;
import io.spindle.engine.plan.Plan;
import io.spindle.engine.plan.Source;
import io.spindle.engine.plan.Symbol;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Turns each step of one plan into pieces, given the pieces of its inputs. */
final class Steps {
  private static final long FIRST_BYTES_FOR_LIMIT = 1 << 16;

  /** What steps may make of a row, however little room it takes in its source. */
  private static final int WORKING_BYTES_PER_ROW = 16;

  private final Job job;

  /** The scans, known by their positions, whose rows are only added up and so take no room. */
  private final Set<Symbol> onlyTotalled = new HashSet<>();

  /** Each scan, known by its position, with the source and filters that the optimizer gives it. */
  private final Map<Symbol, Plan.Scan> optimizedScans = new HashMap<>();

  /** The steps whose order makes no difference to the result. */
  private final Set<Plan> inAnyOrder = Collections.newSetFromMap(new IdentityHashMap<>());

  /** The steps whose pieces must come in the order of their keys, since a sort relies on that. */
  private final Set<Plan> mustAscend = Collections.newSetFromMap(new IdentityHashMap<>());

  Steps(Job job, Plan optimized) {
    this.job = job;
    optimized.scans().forEach(scan -> optimizedScans.put(scan.position(), scan));
  }

  /** Whether a step can run on more rows than fit in memory. */
  static boolean streams(Plan step) {
    return switch (step) {
      case Plan.Scan _,
          Plan.Filter _,
          Plan.Project _,
          Plan.Join _,
          Plan.Union _,
          Plan.Aggregate _,
          Plan.Sort _,
          Plan.Limit _,
          Plan.Framed _,
          Plan.Broadcast _,
          Plan.Contenders _,
          Plan.Shift _ ->
          true;
      case Plan.Running running -> RunningTotals.canCarry(running);
      case Plan.Window window ->
          Math.max(Math.abs((long) window.from()), Math.abs((long) window.to())) < Plan.Window.OPEN;
      default -> false;
    };
  }

  /** The plan's rows, with those of {@code needs} that it has. */
  Pieces open(Plan plan, Set<Symbol> needs) {
    Set<Symbol> read = plan.symbolsRead(needs);
    noteOrderOfInputs(plan);
    if (plan instanceof Plan.Scan scan) {
      Plan.Scan best = optimizedScans.getOrDefault(scan.position(), scan);
      Plan.Scan opened =
          new Plan.Scan(best.source(), scan.columns(), scan.position(), scan.filters());
      return Scans.open(job, opened, read, best.filters(), mostRows(scan));
    }
    if (plan instanceof Plan.Limit(Plan.Sort sort, int count) && count < sort.limit()) {
      return open(new Plan.Sort(sort.input(), sort.keys(), count, sort.origin()), needs);
    }
    if (plan instanceof Plan.Join join) {
      Set<Symbol> kept = new HashSet<>(needs);
      join.condition().addSymbolsTo(kept);
      return new Joins(job, join, !inAnyOrder.contains(join))
          .open(
              open(join.left(), read),
              among(kept, join.left()),
              open(join.right(), read),
              among(kept, join.right()));
    }
    if (plan instanceof Plan.Union union) {
      return Pieces.inTurn(union.branches().stream().map(branch -> open(branch, read)).toList());
    }
    if (!streams(plan)) {
      return Pieces.lazily(() -> Pieces.just(plan.mapInputs(input -> whole(input, read))));
    }
    Plan below = plan.inputs().getFirst();
    if (plan instanceof Plan.Aggregate group
        && group.keys().isEmpty()
        && group.calls().stream().noneMatch(Groups::countsDistinct)) {
      noteOnlyTotalled(below);
    }
    Pieces input = open(below, read);
    List<Symbol> kept = among(needs, below);
    return switch (plan) {
      case Plan.Aggregate group when group.adjacent() && !group.keys().isEmpty() ->
          new AdjacentGroups(job, group, input);
      case Plan.Aggregate group ->
          blocking(
              group,
              input,
              read,
              pieces -> Groups.of(job, group, pieces, mustAscend.contains(group)));
      case Plan.Sort sort when !KnownOrder.holdsBetweenPieces(sort) ->
          blocking(sort, input, read, pieces -> sort(sort, pieces, kept));
      case Plan.Broadcast step ->
          blocking(
              step, input, read, pieces -> TwoPasses.of(job, step, pieces, among(read, below)));
      case Plan.Limit limit -> limit(input, limit.count(), kept);
      case Plan.Shift shift -> {
        int reach = Math.clamp(Math.abs((long) shift.distance()), 0, Integer.MAX_VALUE);
        yield new Neighbourhoods(
            job,
            shift,
            input,
            among(read, below),
            shift.distance() < 0 ? reach : 0,
            shift.distance() > 0 ? reach : 0);
      }
      case Plan.Window window ->
          new Neighbourhoods(
              job,
              window,
              input,
              among(read, below),
              Math.max(0, -window.from()),
              Math.max(0, window.to()));
      case Plan.Framed step -> WholeFrames.of(job, step, input, among(read, below));
      case Plan.Running running -> input.map(new RunningTotals(job, running, kept));
      default -> input.map(piece -> plan.mapInputs(_ -> piece));
    };
  }

  private void noteOrderOfInputs(Plan plan) {
    boolean passesOrderOn = plan instanceof Plan.Filter || plan instanceof Plan.Project;
    if (plan instanceof Plan.Sort sort
        ? KnownOrder.holdsBetweenPieces(sort)
        : passesOrderOn && mustAscend.contains(plan)) {
      mustAscend.add(plan.inputs().getFirst());
    } else if (plan instanceof Plan.Aggregate group
        ? group.ignoresOrder()
        : passesOrderOn && inAnyOrder.contains(plan)) {
      inAnyOrder.add(plan.inputs().getFirst());
    } else if (plan instanceof Plan.Join join && inAnyOrder.contains(join)) {
      inAnyOrder.addAll(join.kind() == Plan.JoinKind.FIRST ? List.of(join.left()) : join.inputs());
    }
  }

  private void noteOnlyTotalled(Plan plan) {
    if (plan instanceof Plan.Scan scan) {
      onlyTotalled.add(scan.position());
    } else if (plan instanceof Plan.Filter || plan instanceof Plan.Project) {
      noteOnlyTotalled(plan.inputs().getFirst());
    }
  }

  private int mostRows(Plan.Scan scan) {
    return onlyTotalled.contains(scan.position())
        ? Column.MAX_ROWS
        : inWholeBlocks(Math.clamp(job.segmentBytes() / WORKING_BYTES_PER_ROW, 1, Column.MAX_ROWS));
  }

  /** A stored block that is cut must be decoded, and an odd one leaves a thread idle. */
  private static int inWholeBlocks(int rows) {
    return rows < Chunk.MAX_ROWS
        ? rows
        : Math.ceilDiv(rows, 2 * Chunk.MAX_ROWS) * 2 * Chunk.MAX_ROWS;
  }

  /** A step that needs all its input. If that turns out to be one piece, it runs as it is. */
  private Pieces blocking(
      Plan.OneInput step, Pieces input, Set<Symbol> read, UnaryOperator<Pieces> ofSeveral) {
    return Pieces.lazily(
        () -> {
          Plan first = input.next(job.segmentBytes());
          Plan second = first == null ? null : input.next(job.segmentBytes());
          if (first != null && second != null) {
            return ofSeveral.apply(input.after(List.of(first, second)));
          }
          List<Symbol> symbols = among(read, step.input());
          Plan only =
              first != null ? first : Pieces.scan(Segmenting.empty(symbols.size()), symbols);
          return Pieces.just(step.mapInputs(_ -> only));
        },
        input);
  }

  private Pieces sort(Plan.Sort sort, Pieces input, List<Symbol> kept) {
    List<Expr> values =
        Stream.concat(kept.stream(), sort.keys().stream().map(Plan.SortKey::value))
            .distinct()
            .toList();
    RowOrder order =
        new RowOrder(
            sort.keys().stream()
                .map(
                    key ->
                        new RowOrder.Key(
                            values.indexOf(key.value()), key.descending(), key.nullsFirst()))
                .toList());
    boolean isLimited = sort.limit() != Plan.Sort.ALL;
    Pieces candidates = isLimited ? input.map(piece -> sort.mapInputs(_ -> piece)) : input;
    Pieces sorted =
        Pieces.scanning(ExternalSort.sort(job, candidates, values, order, sort.origin()), kept);
    return isLimited ? limit(sorted, sort.limit(), kept) : sorted;
  }

  /** Reads little at first, and stops as soon as it has enough. */
  private Pieces limit(Pieces input, int count, List<Symbol> kept) {
    Source.Segments segments = job.run(input, kept);
    AtomicInteger left = new AtomicInteger(count);
    AtomicLong read = new AtomicLong();
    return Pieces.of(
        bytes -> {
          long asked = Math.min(bytes, Math.max(FIRST_BYTES_FOR_LIMIT, 4 * read.get()));
          read.set(asked);
          Source.Data data = left.get() == 0 ? null : segments.next(asked);
          if (data == null) {
            return null;
          }
          int taken = Math.min(left.get(), data.rows());
          left.addAndGet(-taken);
          return Pieces.scan(Segmenting.slice(data, 0, taken), kept);
        },
        segments::close);
  }

  private Plan whole(Plan input, Set<Symbol> read) {
    List<Symbol> symbols = among(read, input);
    return Pieces.scan(
        job.gather(open(input, read), symbols, "the rows of a calculation that looks across them"),
        symbols);
  }

  private static List<Symbol> among(Set<Symbol> symbols, Plan plan) {
    return plan.outputs().stream().filter(symbols::contains).toList();
  }
}
