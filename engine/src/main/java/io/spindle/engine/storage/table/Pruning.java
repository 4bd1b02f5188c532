package io.spindle.engine.storage.table;

import io.spindle.engine.column.Column;
import io.spindle.engine.column.LaneStatistics;
import io.spindle.engine.column.Type;
import io.spindle.engine.error.SpindleException;
import io.spindle.engine.function.Comparison;
import io.spindle.engine.index.KeyIndex;
import io.spindle.engine.plan.Expr;
import io.spindle.engine.plan.Source;
import io.spindle.engine.plan.Symbol;
import io.spindle.engine.storage.codec.Block;
import io.spindle.engine.value.Values;
import io.spindle.engine.work.Workers;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Tells from the ranges of some rows' values that a scan's filters hold for none of them. Rows on
 * which a filter could fail are kept, so that skipping hides no error. For one thread.
 */
public final class Pruning {
  /** A set with more members than this reaches into most blocks, so only its ends are used. */
  private static final int MOST_MEMBERS = 1 << 12;

  /** Values from low to high, with null below all others, and perhaps also null. */
  public record Range(@Nullable Object low, @Nullable Object high, boolean alsoNull) {}

  /** From the best to the worst. */
  private enum Verdict {
    NEVER,
    MAYBE,
    MAY_FAIL
  }

  private final Expr filter;
  private final Map<Symbol, Integer> columns = new HashMap<>();
  private final IdentityHashMap<KeyIndex, Column> sortedMembers = new IdentityHashMap<>();

  public Pruning(Source.Request request) {
    this.filter = new Expr.And(request.filters());
    Set<Symbol> tested = new HashSet<>();
    filter.addSymbolsTo(tested);
    request.columns().stream()
        .filter(column -> tested.contains(column.symbol()))
        .forEach(column -> columns.put(column.symbol(), column.index()));
  }

  /** Whether any filter reads a column. */
  public boolean tests(int column) {
    return columns.containsValue(column);
  }

  /** Whether the statistics of a piece's blocks rule out all its rows. */
  boolean excludes(Piece piece) {
    return excludes(column -> rangeOf(piece, column));
  }

  /** Whether no row can pass that sorts, by some columns, from one key to another. */
  boolean excludes(List<Integer> sortedBy, RowKey first, RowKey last) {
    return excludes(
        column -> {
          int field = sortedBy.indexOf(column);
          for (int before = 0; before < field; before++) {
            if (!Values.equal(first.values().get(before), last.values().get(before))) {
              return null;
            }
          }
          return field < 0
              ? null
              : new Range(first.values().get(field), last.values().get(field), false);
        });
  }

  /** Whether no row can pass, given the range of each column, or null where that is unknown. */
  public boolean excludes(IntFunction<@Nullable Range> ranges) {
    return judge(filter, ranges) == Verdict.NEVER;
  }

  private static @Nullable Range rangeOf(Piece piece, int column) {
    Block block = piece.block(column);
    LaneStatistics lanes = block.lanes();
    if (!block.hasLanes()) {
      return block.textRange().isEmpty()
          ? null
          : new Range(block.textRange().getFirst(), block.textRange().getLast(), lanes.hasNulls());
    }
    if (lanes.isEmpty()) {
      return new Range(null, null, false);
    }
    Type type = piece.run().file().typeOf(block);
    return type == Type.Simple.NUMBER
        ? null
        : new Range(type.decode(lanes.min()), type.decode(lanes.max()), lanes.hasNulls());
  }

  private Verdict judge(Expr condition, IntFunction<@Nullable Range> ranges) {
    switch (condition) {
      case Expr.And(List<Expr> parts) -> {
        return parts.stream()
            .map(part -> judge(part, ranges))
            .filter(verdict -> verdict != Verdict.MAYBE)
            .findFirst()
            .orElse(Verdict.MAYBE);
      }
      case Expr.Or(List<Expr> parts) -> {
        return parts.stream()
            .map(part -> judge(part, ranges))
            .max(Verdict::compareTo)
            .orElse(Verdict.NEVER);
      }
      case Expr.RecordAt(Expr.Lookup lookup, _, _) -> {
        return judge(lookup, ranges);
      }
      default -> {
        Verdict unknown = condition.neverFails() ? Verdict.MAYBE : Verdict.MAY_FAIL;
        try {
          Boolean possible = mayHold(condition, ranges);
          return possible == null ? unknown : possible ? Verdict.MAYBE : Verdict.NEVER;
        } catch (SpindleException _) {
          // The values are of kinds that have no order between them.
          return unknown;
        }
      }
    }
  }

  /** Whether a simple condition, which then cannot fail, may hold; null if that is unknown. */
  private @Nullable Boolean mayHold(Expr condition, IntFunction<@Nullable Range> ranges) {
    return switch (condition) {
      case Expr.Compare(Comparison comparison, Symbol symbol, Expr.Constant constant, _) ->
          mayHold(comparison, rangeOf(symbol, ranges), constant.value());
      case Expr.Compare(Comparison comparison, Expr.Constant constant, Symbol symbol, _) ->
          mayHold(comparison.mirrored(), rangeOf(symbol, ranges), constant.value());
      case Expr.Lookup(KeyIndex index, List<Expr> key, _)
          when key.size() == 1 && key.getFirst() instanceof Symbol symbol ->
          mayContain(index, rangeOf(symbol, ranges));
      case Expr.Like(Symbol symbol, _, _) -> isText(rangeOf(symbol, ranges)) ? true : null;
      default -> null;
    };
  }

  private static boolean isText(@Nullable Range range) {
    return range != null && (range.high() == null || range.high() instanceof String);
  }

  private @Nullable Range rangeOf(Symbol symbol, IntFunction<@Nullable Range> ranges) {
    Integer column = columns.get(symbol);
    return column == null ? null : ranges.apply(column);
  }

  private static @Nullable Boolean mayHold(
      Comparison comparison, @Nullable Range range, @Nullable Object value) {
    if (range == null) {
      return null;
    }
    int low = Values.compare(range.low(), value);
    int high = Values.compare(range.high(), value);
    return comparison.accepts(low)
        || comparison.accepts(high)
        || (low < 0 && high > 0 && comparison.accepts(0))
        || (range.alsoNull() && comparison.test(null, value));
  }

  private @Nullable Boolean mayContain(KeyIndex index, @Nullable Range range) {
    Column given = index.keys().getFirst();
    if (range == null || given.type() instanceof Type.Reference) {
      return null;
    }
    if (given.size() > MOST_MEMBERS) {
      LaneStatistics ends = given.statistics();
      return !given.type().isOrdered()
          || ends.hasNulls()
          || (Values.compare(given.type().decode(ends.min()), range.high()) <= 0
              && Values.compare(given.type().decode(ends.max()), range.low()) >= 0);
    }
    Column members =
        sortedMembers.computeIfAbsent(
            index,
            _ ->
                given.pick(
                    new Keys(List.of(given)).order(given.size(), Workers.CALLER), given.size()));
    int first =
        Keys.firstWhere(0, members.size(), i -> Values.compare(members.get(i), range.low()) >= 0);
    return (first < members.size() && Values.compare(members.get(first), range.high()) <= 0)
        || (range.alsoNull() && members.size() > 0 && members.get(0) == null);
  }
}
