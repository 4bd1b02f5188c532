package io.spindle.engine.function;

import java.util.List;
import java.util.Locale;

/**
 * A function of a group of rows. The accumulators define the results; plans have faster forms of
 * some.
 */
public sealed interface AggregateFunction extends FrameFunction
    permits AggregateFunction.Basic,
        AggregateFunction.Distinct,
        AggregateFunction.InOrder,
        AggregateFunction.Reduction,
        AggregateFunction.Joined,
        AggregateFunction.Shared,
        AggregateFunction.Extreme,
        AggregateFunction.Top,
        Moment,
        OrderStatistic {
  Accumulator newAccumulator();

  /**
   * The aggregates of one argument. All but FIRST skip null, and give null (a count, 0) for
   * nothing.
   */
  enum Basic implements AggregateFunction {
    /** Counts what is neither null nor false. */
    COUNT,
    /** Counts distinct values that are neither null nor false. */
    COUNT_DISTINCT,
    SUM,
    AVERAGE,
    MIN,
    MAX,
    /** The first row's value. */
    FIRST;

    @Override
    public Accumulator newAccumulator() {
      return switch (this) {
        case COUNT -> new Accumulators.Count();
        case COUNT_DISTINCT -> new Accumulators.DistinctCount();
        case SUM -> new Accumulators.Sum(false);
        case AVERAGE -> new Accumulators.Sum(true);
        case MIN -> new Extreme(false, Ties.FIRST).newAccumulator();
        case MAX -> new Extreme(true, Ties.FIRST).newAccumulator();
        case FIRST -> new Accumulators.First();
      };
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /**
   * Another aggregate, over the first row with each key. Its arguments are followed by the key's.
   */
  record Distinct(AggregateFunction function, int keys) implements AggregateFunction {
    @Override
    public Accumulator newAccumulator() {
      return new DistinctAccumulator(this);
    }

    @Override
    public String toString() {
      return function + "_distinct";
    }
  }

  /**
   * Another aggregate, which skips rows whose first argument is null, over rows that are stably
   * sorted. Its arguments are followed by the keys.
   */
  record InOrder(AggregateFunction function, List<Direction> keys) implements AggregateFunction {
    @Override
    public Accumulator newAccumulator() {
      return new Gathered.InOrder(this);
    }

    @Override
    public String toString() {
      return function + "_in_order";
    }
  }

  /** The values that are not null, combined by an associative function; null if there are none. */
  record Reduction(ScalarFunction combine) implements AggregateFunction {
    @Override
    public Accumulator newAccumulator() {
      return new Accumulators.Reduced(combine);
    }

    @Override
    public String toString() {
      return combine.name();
    }
  }

  /**
   * Of the arguments (string, separator), the strings that are not null, each but the first after
   * its separator; null if there are none.
   */
  record Joined() implements AggregateFunction {
    @Override
    public Accumulator newAccumulator() {
      return new Gathered.Joined();
    }

    @Override
    public String toString() {
      return "joined";
    }
  }

  /** Of the arguments (string, its hash), the string, which a plan bets that all the rows share. */
  record Shared() implements AggregateFunction {
    @Override
    public Accumulator newAccumulator() {
      return Basic.FIRST.newAccumulator();
    }
  }

  /** Which of the rows with the best key to keep. */
  enum Ties {
    FIRST,
    LAST,
    /** All of them, as a sequence. */
    ALL
  }

  /**
   * Of the arguments (key, value), the value where the key is smallest or largest. Null keys are
   * skipped.
   */
  record Extreme(boolean largest, Ties ties) implements AggregateFunction {
    @Override
    public Accumulator newAccumulator() {
      return new Accumulators.Best(this);
    }

    @Override
    public String toString() {
      return (largest ? "at_max" : "at_min")
          + (ties == Ties.FIRST ? "" : "_" + ties.name().toLowerCase(Locale.ROOT));
    }
  }

  /**
   * Of the arguments (key, value), a sequence of the values at the {@code count} smallest or
   * largest keys, best first and earlier rows first, or null if there are none. Null keys are
   * skipped.
   */
  record Top(int count, boolean largest) implements AggregateFunction {
    @Override
    public Accumulator newAccumulator() {
      return new TopAccumulator(this);
    }

    @Override
    public String toString() {
      return (largest ? "largest_" : "smallest_") + count;
    }
  }
}
