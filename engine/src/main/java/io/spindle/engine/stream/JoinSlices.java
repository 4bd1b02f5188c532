package io.spindle.engine.stream;

import io.spindle.engine.column.Column;
import io.spindle.engine.function.AggregateFunction;
import io.spindle.engine.index.KeyIndex;
import io.spindle.engine.plan.Expr;
import io.spindle.engine.plan.Exprs;
import io.spindle.engine.plan.MemorySource;
import io.spindle.engine.plan.Plan;
import io.spindle.engine.plan.Source;
import io.spindle.engine.plan.Symbol;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Joins left rows with right ones that are all at hand, in slices of about equally many pairs. Each
 * row's matches are counted first, since a few keys may have nearly all of them.
 */
final class JoinSlices {
  /** A pair's two positions, and what the steps above make of it. */
  private static final int WORKING_BYTES_PER_PAIR = 32;

  private final Job job;
  private final Plan.Join join;
  private final Symbol matches = new Symbol("matches");
  private final List<Symbol> key;
  private final Plan matchesByKey;
  private final int rightRows;
  private final long mostMatches;

  /** The right side's keys, if each left row needs only its first match there. */
  private final @Nullable KeyIndex index;

  /** The join's right side is a scan in memory; its left side is replaced by each slice. */
  JoinSlices(Job job, Plan.Join join) {
    this.job = job;
    this.join = join;
    this.key = Job.symbols(join.rightKey().size());
    Source.Data keys = job.run(join.right(), join.rightKey());
    this.rightRows = keys.rows();
    boolean suitsIndex =
        keys.columns().size() == 1
            || keys.columns().stream().allMatch(part -> part.type().isOrdered());
    KeyIndex made = suitsIndex ? KeyIndex.of(keys.columns()) : null;
    boolean mayRepeat = rightRows > 1 && (made == null || !made.isUnique());
    boolean repeats = join.kind().repeatsRows() && mayRepeat;
    boolean isPlain = join.condition().equals(Expr.Constant.TRUE);
    this.index =
        join.hasKey()
                && join.kind() != Plan.JoinKind.FULL
                && !repeats
                && (isPlain || (!mayRepeat && join.kind() == Plan.JoinKind.INNER))
            ? made
            : null;
    Source.Data counted = repeats ? count(keys) : Segmenting.empty(key.size() + 1);
    this.matchesByKey =
        Pieces.scan(counted, Stream.concat(key.stream(), Stream.of(matches)).toList());
    this.mostMatches = repeats ? counted.columns().getLast().statistics().max() : 1;
  }

  /** The joined rows of one piece of the left side, of which these columns are read. */
  Pieces of(Plan left, List<Symbol> columns) {
    if (index != null) {
      return Pieces.just(lookedUp(left, index));
    } else if (mostMatches <= 1) {
      return Pieces.just(join.of(left, join.right()));
    }
    Source.Data rows = job.run(left, columns);
    Plan all = Pieces.scan(rows, columns);
    if (rows.rows() * mostMatches <= pairsIn(job.segmentBytes())) {
      return Pieces.just(join.of(all, join.right()));
    }
    Plan counted =
        new Plan.Join(Plan.JoinKind.FIRST, all, matchesByKey, join.leftKey(), List.copyOf(key));
    Column counts = job.run(counted, List.of(matches)).columns().getFirst();
    AtomicInteger given = new AtomicInteger();
    Source.Segments cut =
        bytes -> {
          int from = given.get();
          given.set(endOfSlice(counts, from, pairsIn(bytes)));
          return from == rows.rows() ? null : Segmenting.slice(rows, from, given.get());
        };
    if (join.kind() != Plan.JoinKind.FULL) {
      return Pieces.scanning(cut, columns).map(slice -> join.of(slice, join.right()));
    }
    Plan unmatched =
        new Plan.Join(
            Plan.JoinKind.ANTI,
            /* left= */ join.right(),
            /* right= */ all,
            /* leftKey= */ join.rightKey(),
            /* rightKey= */ join.leftKey(),
            join.condition());
    return Pieces.scanning(cut, columns)
        .map(this::leftJoin)
        .after(List.of(join.of(Pieces.scan(Segmenting.slice(rows, 0, 0), columns), unmatched)));
  }

  /** The join as a look-up, so that every piece uses the one index. */
  private Plan lookedUp(Plan left, KeyIndex keys) {
    Expr match = new Expr.Lookup(keys, join.leftKey(), "the right side");
    Plan.JoinKind kind = join.kind();
    if (kind.onlyFilters()) {
      return new Plan.Filter(
          left,
          kind == Plan.JoinKind.SEMI
              ? Exprs.isPresent(match)
              : Exprs.equal(match, Expr.Constant.NULL));
    }
    Plan.Scan right = (Plan.Scan) join.right();
    List<Column> columns = ((MemorySource) right.source()).columns();
    List<Plan.Assignment> values =
        right.columns().stream()
            .map(
                column ->
                    new Plan.Assignment(
                        column.symbol(),
                        new Expr.At(column.symbol().name(), columns.get(column.index()), match)))
            .toList();
    Plan matched =
        kind == Plan.JoinKind.INNER ? new Plan.Filter(left, Exprs.isPresent(match)) : left;
    return new Plan.Filter(new Plan.Project(matched, values), join.condition());
  }

  private Plan leftJoin(Plan slice) {
    return new Plan.Join(
        Plan.JoinKind.LEFT, slice, join.right(), join.leftKey(), join.rightKey(), join.condition());
  }

  private Source.Data count(Source.Data keys) {
    List<Symbol> parts = Job.symbols(key.size());
    Plan groups =
        new Plan.Aggregate(
            Pieces.scan(keys, parts),
            IntStream.range(0, key.size())
                .mapToObj(part -> new Plan.Assignment(key.get(part), parts.get(part)))
                .toList(),
            List.of(
                new Plan.AggregateCall(
                    matches,
                    AggregateFunction.Basic.COUNT,
                    List.of(Expr.Constant.TRUE),
                    Expr.Constant.TRUE,
                    null)),
            false);
    return job.run(groups, List.copyOf(groups.outputs()));
  }

  /** Each slice indexes the right side afresh, so it must have pairs enough to pay for that. */
  private long pairsIn(long bytes) {
    return Math.max(bytes / WORKING_BYTES_PER_PAIR, 2L * rightRows);
  }

  private static int endOfSlice(Column counts, int from, long mostPairs) {
    int end = from;
    for (long pairs = 0; end < counts.size() && pairs < mostPairs; end++) {
      pairs += counts.get(end) instanceof Long count ? count : 1;
    }
    return end;
  }
}
