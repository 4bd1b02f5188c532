package io.spindle.engine.group;

import io.spindle.engine.column.Column;
import io.spindle.engine.column.LaneStatistics;
import io.spindle.engine.column.Lanes;
import io.spindle.engine.column.Type;
import io.spindle.engine.error.Origin;
import io.spindle.engine.function.AggregateFunction;
import io.spindle.engine.function.Moment;
import io.spindle.engine.function.OrderStatistic;
import io.spindle.engine.function.ScalarFunction;
import io.spindle.engine.pipeline.Collector;
import io.spindle.engine.pipeline.Pipeline;
import io.spindle.engine.plan.Expr;
import io.spindle.engine.term.Condition;
import io.spindle.engine.term.Formulas;
import io.spindle.engine.term.Literal;
import io.spindle.engine.term.Load;
import io.spindle.engine.term.Term;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The aggregates that share one filter, each bound to the quickest fold that its types allow. */
final class Section {
  /** Makes an aggregate's column for the given groups. */
  interface Result {
    Column of(Partial partial, int[] groups);
  }

  private static final long TOP_ROOM_PER_ROW = 10;

  private final Pipeline pipeline;
  private final Formulas formulas;
  private final List<Condition> conditions;
  private final boolean oneGroup;
  private final Sums sums;
  private final Totalling totals;
  private final List<Fold<?>> folds = new ArrayList<>();
  private final Map<List<Term>, MomentLanes> moments = new HashMap<>();
  private final Map<Term, SortedLanes> sorted = new HashMap<>();
  private final Map<Term, DistinctFold<?>> distinct = new HashMap<>();
  private long mostGroups;
  private boolean keysRecur;

  Section(Pipeline pipeline, Expr filter, boolean oneGroup) {
    this.pipeline = pipeline;
    this.formulas = pipeline.binder().formulas();
    this.conditions = Condition.cheapestFirst(pipeline.binder().conditions(filter.conjuncts()));
    this.oneGroup = oneGroup;
    this.sums = new Sums(formulas.kernels(), oneGroup);
    this.totals = new Totalling(sums, formulas, pipeline.sourceRows());
    folds.add(sums);
  }

  List<Condition> conditions() {
    return conditions;
  }

  Sums sums() {
    return sums;
  }

  List<Fold<?>> folds() {
    return folds;
  }

  /** Whether cutting the rows elsewhere could change the last digits of a result. */
  boolean dependsOnCuts() {
    return sums.addsFloats()
        || !moments.isEmpty()
        || folds.stream().anyMatch(BoxedFold.class::isInstance);
  }

  /** Whether one group can be merged into another stretch, and the others be left. */
  boolean mergesSingleGroups() {
    return folds.stream()
        .allMatch(
            fold -> fold instanceof Sums || fold instanceof BestLanes || fold instanceof OneText);
  }

  /** Says how many keys there can be, and whether one key can make several groups. */
  Section forGroups(long most, boolean keysRecur) {
    this.keysRecur = keysRecur;
    mostGroups = Math.min(most, pipeline.sourceRows());
    return this;
  }

  Result bind(AggregateFunction function, List<Term> arguments, @Nullable Origin origin) {
    Result result =
        formulas.areTyped() && arguments.stream().allMatch(Term::hasLanes)
            ? onLanes(function, arguments)
            : null;
    if (result != null) {
      return result;
    }
    if (formulas.areTyped()) {
      pipeline
          .context()
          .note(
              () ->
                  "interpreted: " + function + ", because it has no unboxed form for these types");
    }
    BoxedFold fold = add(new BoxedFold(function, arguments, origin));
    return (partial, groups) -> fold.result(partial.state(fold), groups);
  }

  private @Nullable Result onLanes(AggregateFunction function, List<Term> arguments) {
    Term term = arguments.getFirst();
    return switch (function) {
      case AggregateFunction.Basic.COUNT -> totals.count(term);
      case AggregateFunction.Basic.COUNT_DISTINCT ->
          term.type() == Type.Simple.BOOLEAN ? null : distinct(term)::counts;
      case AggregateFunction.Basic.SUM -> totals.sum(term, false);
      case AggregateFunction.Basic.AVERAGE -> totals.sum(term, true);
      case AggregateFunction.Basic.MIN -> extreme(term, false);
      case AggregateFunction.Basic.MAX -> extreme(term, true);
      case AggregateFunction.Basic.FIRST -> best(Literal.of(true), term, false, false);
      case AggregateFunction.Extreme(boolean largest, AggregateFunction.Ties ties) ->
          ties == AggregateFunction.Ties.ALL
              ? null
              : best(term, arguments.getLast(), largest, ties == AggregateFunction.Ties.LAST);
      case Moment moment -> moment(arguments, moment);
      case OrderStatistic statistic -> ranked(term, statistic);
      case AggregateFunction.Distinct(AggregateFunction inner, int _) ->
          ofDistinct(inner, arguments);
      case AggregateFunction.InOrder _, AggregateFunction.Joined _ -> null;
      case AggregateFunction.Reduction(ScalarFunction combine) ->
          reduced(ReducedLanes.of(combine, term));
      case AggregateFunction.Shared _ ->
          oneText(
              new OneText.Shared(term, ((Type.TextAt) term.type()).column(), arguments.getLast()));
      case AggregateFunction.Top top -> top(term, arguments.getLast(), top);
    };
  }

  private Result oneText(OneText fold) {
    folds.add(fold);
    return (partial, groups) -> fold.result(partial.state(fold), groups);
  }

  private @Nullable Result reduced(@Nullable ReducedLanes fold) {
    if (fold == null) {
      return null;
    }
    folds.add(fold);
    return (partial, groups) -> fold.result(partial.state(fold), groups);
  }

  private DistinctFold<?> distinct(Term term) {
    return distinct.computeIfAbsent(term, _ -> add(newDistinct(term)));
  }

  private DistinctFold<?> newDistinct(Term term) {
    Term lanes = Interned.forEquality(term, pipeline);
    if (lanes instanceof InternedText text) {
      lanes = text.asPositions();
    }
    if (!keysRecur && DistinctBits.suit(lanes, mostGroups, pipeline.sourceRows())) {
      return new DistinctBits(lanes);
    }
    return DistinctByGroup.suit(lanes, pipeline.sourceRows())
        ? new DistinctByGroup(lanes, pipeline.context().workers())
        : new DistinctLanes(lanes, pipeline.context().workers(), pipeline.expectedRows());
  }

  /** An exact sum whose value is its own key. */
  private @Nullable Result ofDistinct(AggregateFunction function, List<Term> arguments) {
    Term term = arguments.getFirst();
    if (function != AggregateFunction.Basic.SUM
        || !arguments.equals(List.of(term, term))
        || !(term.type() == Type.Simple.INTEGER || term.type() instanceof Type.Decimal)) {
      return null;
    }
    DistinctFold<?> fold = distinct(term);
    return (partial, groups) -> fold.folded(partial, groups, function, term.type());
  }

  /** A whole column's statistics have the answer, unless it is a zero, of which floats have two. */
  private @Nullable Result extreme(Term term, boolean largest) {
    if (term.type() instanceof Type.TextAt(Column column)) {
      return oneText(new OneText.Best(term, column, largest));
    }
    LaneStatistics range = term.statistics();
    long lane = largest ? range.max() : range.min();
    boolean isKnown =
        oneGroup
            && conditions.isEmpty()
            && Collector.isWholeColumn(term, pipeline)
            && !range.isEmpty()
            && (term.type().isOrdered()
                || (term.type() == Type.Simple.FLOAT && Lanes.toFloat(lane) != 0))
            && !((Load) term).column().isStored();
    return isKnown
        ? (_, _) -> Column.ofLanes(term.type(), new long[] {lane}, 1)
        : best(term, term, largest, false);
  }

  private @Nullable Result best(Term key, Term value, boolean largest, boolean lastOfTies) {
    if (!hasRanks(key)) {
      return null;
    }
    BestLanes fold =
        add(
            new BestLanes(
                Interned.forEquality(key, pipeline), value, largest, lastOfTies, oneGroup));
    return (partial, groups) -> fold.result(partial.state(fold), groups);
  }

  /** Every group has room for a full list, which must not come to far more than the rows. */
  private @Nullable Result top(Term key, Term value, AggregateFunction.Top top) {
    long room = Math.clamp(TOP_ROOM_PER_ROW * pipeline.sourceRows(), 1 << 16, Column.MAX_ROWS / 2);
    if (!hasRanks(key)
        || top.count() < 1
        || top.count() > TopLanes.MOST
        || mostGroups * top.count() > room) {
      return null;
    }
    TopLanes fold = add(new TopLanes(Interned.forEquality(key, pipeline), value, top));
    return (partial, groups) -> fold.result(partial.state(fold), groups);
  }

  private @Nullable Result moment(List<Term> pair, Moment wanted) {
    if (pair.size() != 2 || !pair.stream().allMatch(term -> Formulas.isFloat(term.type()))) {
      return null;
    }
    MomentLanes fold =
        moments.computeIfAbsent(
            pair,
            _ ->
                add(
                    new MomentLanes(
                        totals.asFloat(pair.getFirst()), totals.asFloat(pair.getLast()))));
    return (partial, groups) -> fold.result(partial.state(fold), groups, wanted);
  }

  private @Nullable Result ranked(Term term, OrderStatistic function) {
    if (!term.type().isOrdered() && term.type() != Type.Simple.FLOAT) {
      return null;
    }
    SortedLanes fold =
        sorted.computeIfAbsent(
            term,
            _ ->
                add(
                    new SortedLanes(
                        Interned.forEquality(term, pipeline), pipeline.context().workers())));
    return (partial, groups) -> fold.result(partial.state(fold), groups, function);
  }

  private static boolean hasRanks(Term key) {
    return key.type().isOrdered() || Formulas.isNumber(key.type());
  }

  private <F extends Fold<?>> F add(F fold) {
    folds.add(fold);
    return fold;
  }
}
