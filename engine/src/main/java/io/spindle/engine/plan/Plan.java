package io.spindle.engine.plan;

import io.spindle.engine.error.Origin;
import io.spindle.engine.function.AggregateFunction;
import io.spindle.engine.function.FrameFunction;
import io.spindle.engine.function.ScalarFunction;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A tree of operations on rows. Each keeps the order of its input unless it says otherwise. */
public sealed interface Plan {
  default List<Plan> inputs() {
    return switch (this) {
      case Scan _ -> List.of();
      case Join join -> List.of(join.left(), join.right());
      case Union union -> union.branches();
      case OneInput step -> List.of(step.input());
    };
  }

  default Plan mapInputs(UnaryOperator<Plan> change) {
    return switch (this) {
      case Scan scan -> scan;
      case Filter(Plan input, Expr predicate) -> new Filter(change.apply(input), predicate);
      case Project(Plan input, List<Assignment> assignments) ->
          new Project(change.apply(input), assignments);
      case Join join -> join.of(change.apply(join.left()), change.apply(join.right()));
      case Union union ->
          new Union(union.branches().stream().map(change).toList(), union.symbols());
      case Aggregate group ->
          new Aggregate(change.apply(group.input()), group.keys(), group.calls(), group.adjacent());
      case Sort sort ->
          new Sort(change.apply(sort.input()), sort.keys(), sort.limit(), sort.origin());
      case Limit(Plan input, int count) -> new Limit(change.apply(input), count);
      case Shift shift ->
          new Shift(change.apply(shift.input()), shift.symbol(), shift.value(), shift.distance());
      case Running running ->
          running.with(change.apply(running.input()), running.value(), running.restart());
      case Window window ->
          window.with(change.apply(window.input()), window.value(), window.restart());
      case Framed step -> step.with(change.apply(step.input()), step.arguments(), step.framing());
      case Broadcast step ->
          new Broadcast(change.apply(step.input()), step.keys(), step.calls(), step.results());
      case Contenders step ->
          new Contenders(change.apply(step.input()), step.partition(), step.key(), step.count());
      case Recurrence loop ->
          new Recurrence(change.apply(loop.input()), loop.carries(), loop.steps());
    };
  }

  /** This node with each of its own expressions changed. */
  default Plan mapExpressions(UnaryOperator<Expr> change) {
    return switch (this) {
      case Scan scan -> scan.withFilters(scan.filters().stream().map(change).toList());
      case Filter(Plan input, Expr predicate) -> new Filter(input, change.apply(predicate));
      case Project(Plan input, List<Assignment> assignments) ->
          new Project(input, Assignment.map(assignments, change));
      case Join join ->
          new Join(
              join.kind(),
              join.left(),
              join.right(),
              join.leftKey().stream().map(change).toList(),
              join.rightKey().stream().map(change).toList(),
              change.apply(join.condition()));
      case Union union -> union;
      case Aggregate group ->
          new Aggregate(
              group.input(),
              Assignment.map(group.keys(), change),
              group.calls().stream().map(call -> call.map(change)).toList(),
              group.adjacent());
      case Sort sort ->
          new Sort(
              sort.input(),
              sort.keys().stream().map(key -> key.map(change)).toList(),
              sort.limit(),
              sort.origin());
      case Limit limit -> limit;
      case Shift shift ->
          new Shift(shift.input(), shift.symbol(), change.apply(shift.value()), shift.distance());
      case Running running ->
          running.with(
              running.input(), change.apply(running.value()), change.apply(running.restart()));
      case Window window ->
          window.with(window.input(), change.apply(window.value()), change.apply(window.restart()));
      case Framed step ->
          step.with(
              step.input(),
              step.arguments().stream().map(change).toList(),
              step.framing().map(change));
      case Broadcast step ->
          new Broadcast(
              step.input(),
              Assignment.map(step.keys(), change),
              step.calls().stream().map(call -> call.map(change)).toList(),
              Assignment.map(step.results(), change));
      case Contenders step ->
          new Contenders(
              step.input(),
              step.partition().stream().map(change).toList(),
              step.key().map(change),
              step.count());
      case Recurrence(Plan input, List<Carry> carries, List<Assignment> steps) ->
          new Recurrence(input, carries, Assignment.map(steps, change));
    };
  }

  /** The symbols that this node reads, with those that its consumer {@code needs}. */
  default Set<Symbol> symbolsRead(Set<Symbol> needs) {
    Set<Symbol> symbols = new LinkedHashSet<>(this instanceof Aggregate ? Set.of() : needs);
    expressions().forEach(expr -> expr.addSymbolsTo(symbols));
    return symbols;
  }

  /** This node's own expressions. */
  default List<Expr> expressions() {
    List<Expr> all = new ArrayList<>();
    Plan _ =
        mapExpressions(
            expr -> {
              all.add(expr);
              return expr;
            });
    return all;
  }

  /** The symbols that a consumer can read. */
  default Set<Symbol> outputs() {
    Set<Symbol> symbols = new LinkedHashSet<>();
    switch (this) {
      case Scan scan -> {
        scan.columns().forEach(column -> symbols.add(column.symbol()));
        symbols.add(scan.position());
      }
      case Project project -> {
        symbols.addAll(project.input().outputs());
        project.assignments().forEach(assignment -> symbols.add(assignment.symbol()));
      }
      case Recurrence loop -> {
        symbols.addAll(loop.input().outputs());
        symbols.addAll(loop.symbols());
      }
      case Broadcast step -> {
        symbols.addAll(step.input().outputs());
        symbols.addAll(step.symbols());
      }
      case OneColumnMore step -> {
        symbols.addAll(step.input().outputs());
        symbols.add(step.symbol());
      }
      case Aggregate group -> {
        group.keys().forEach(key -> symbols.add(key.symbol()));
        group.calls().forEach(call -> symbols.add(call.symbol()));
      }
      case Union union -> symbols.addAll(union.symbols());
      case Join join when join.kind().onlyFilters() -> symbols.addAll(join.left().outputs());
      case Join _, Filter _, Sort _, Limit _, Contenders _ ->
          inputs().forEach(input -> symbols.addAll(input.outputs()));
    }
    return symbols;
  }

  default Stream<Scan> scans() {
    return this instanceof Scan scan ? Stream.of(scan) : inputs().stream().flatMap(Plan::scans);
  }

  sealed interface OneInput extends Plan {
    Plan input();
  }

  sealed interface OneColumnMore extends OneInput {
    Symbol symbol();
  }

  /** Gives a symbol to an expression. */
  record Assignment(Symbol symbol, Expr value) {
    public static List<Assignment> of(List<Symbol> symbols, List<? extends Expr> values) {
      return IntStream.range(0, symbols.size())
          .mapToObj(i -> new Assignment(symbols.get(i), values.get(i)))
          .toList();
    }

    static List<Assignment> map(List<Assignment> assignments, UnaryOperator<Expr> change) {
      return assignments.stream()
          .map(one -> new Assignment(one.symbol(), change.apply(one.value())))
          .toList();
    }
  }

  /** Gives a symbol to the source's column at {@code index}. */
  record ScanColumn(Symbol symbol, int index) {}

  /**
   * Reads the rows of a source that pass each filter in turn.
   *
   * @param position the row's position in the source, counted from 0
   */
  record Scan(Source source, List<ScanColumn> columns, Symbol position, List<Expr> filters)
      implements Plan {
    /** A scan of every row and column. */
    public static Scan of(Source source) {
      List<String> names = source.columnNames();
      List<ScanColumn> columns =
          IntStream.range(0, names.size())
              .mapToObj(i -> new ScanColumn(new Symbol(names.get(i)), i))
              .toList();
      return new Scan(source, columns, new Symbol("position"), List.of());
    }

    public Scan withFilters(List<Expr> changed) {
      return new Scan(source, columns, position, changed);
    }
  }

  /** Keeps the rows for which the predicate is neither null nor false. */
  record Filter(Plan input, Expr predicate) implements OneInput {}

  /** Adds columns, each of which may use those before it. One that nothing reads can still fail. */
  record Project(Plan input, List<Assignment> assignments) implements OneInput {}

  enum JoinKind {
    INNER,
    LEFT,
    FULL,
    /** As LEFT, but with only the first match of each left row. */
    FIRST,
    SEMI,
    ANTI;

    /** Whether a left row comes once for each of its matches. */
    public boolean repeatsRows() {
      return this == INNER || this == LEFT || this == FULL;
    }

    /** Whether the result is some of the left rows, in their order. */
    public boolean onlyFilters() {
      return this == SEMI || this == ANTI;
    }
  }

  /**
   * Pairs rows with equal keys, null matching null, for which the condition holds. Inner and full
   * joins promise no order.
   */
  record Join(
      JoinKind kind, Plan left, Plan right, List<Expr> leftKey, List<Expr> rightKey, Expr condition)
      implements Plan {
    private static final List<Expr> NO_KEY = List.of(new Expr.Constant(0L));

    public Join {
      if (leftKey.isEmpty() || leftKey.size() != rightKey.size()) {
        throw new IllegalArgumentException("a join needs keys of equal length on both sides");
      }
    }

    public Join(JoinKind kind, Plan left, Plan right, List<Expr> leftKey, List<Expr> rightKey) {
      this(kind, left, right, leftKey, rightKey, Expr.Constant.TRUE);
    }

    /** A join that tests every pair of rows. */
    public static Join on(JoinKind kind, Plan left, Plan right, Expr condition) {
      return new Join(kind, left, right, NO_KEY, NO_KEY, condition);
    }

    /** The same join of other inputs. */
    public Join of(Plan newLeft, Plan newRight) {
      return new Join(kind, newLeft, newRight, leftKey, rightKey, condition);
    }

    public boolean hasKey() {
      return !leftKey.equals(NO_KEY) || !rightKey.equals(NO_KEY);
    }

    /** The equality of the keys, and then the condition. */
    public Expr wholeCondition() {
      Stream<Expr> keys =
          IntStream.range(0, hasKey() ? leftKey.size() : 0)
              .mapToObj(i -> Exprs.equal(leftKey.get(i), rightKey.get(i)));
      return Exprs.and(Stream.concat(keys, Stream.of(condition)).toList());
    }
  }

  /**
   * The rows of each branch in turn. Each is a projection that defines those symbols that are read.
   */
  record Union(List<Plan> branches, List<Symbol> symbols) implements Plan {}

  /** An aggregate over those rows of a group for which {@code filter} holds. */
  record AggregateCall(
      Symbol symbol,
      AggregateFunction function,
      List<Expr> arguments,
      Expr filter,
      @Nullable Origin origin) {
    public boolean ignoresOrder() {
      return function instanceof AggregateFunction.Basic basic
          && basic != AggregateFunction.Basic.FIRST;
    }

    /** The same call, whose result has a new symbol. */
    public AggregateCall renamed() {
      return new AggregateCall(new Symbol(symbol.name()), function, arguments, filter, origin);
    }

    AggregateCall map(UnaryOperator<Expr> change) {
      return new AggregateCall(
          symbol, function, arguments.stream().map(change).toList(), change.apply(filter), origin);
    }
  }

  /**
   * Gives a row for each distinct key, in no promised order; with no keys, always one row.
   *
   * @param adjacent whether each run of equal keys is a group, in the order of the runs
   */
  record Aggregate(Plan input, List<Assignment> keys, List<AggregateCall> calls, boolean adjacent)
      implements OneInput {
    /** Whether the same rows in another order give the same groups. */
    public boolean ignoresOrder() {
      return !adjacent && calls.stream().allMatch(AggregateCall::ignoresOrder);
    }
  }

  record SortKey(Expr value, boolean descending, boolean nullsFirst) {
    SortKey map(UnaryOperator<Expr> change) {
      return new SortKey(change.apply(value), descending, nullsFirst);
    }
  }

  /** A stable sort, of which only the first {@code limit} rows are wanted. */
  record Sort(Plan input, List<SortKey> keys, int limit, @Nullable Origin origin)
      implements OneInput {
    public static final int ALL = Integer.MAX_VALUE;
  }

  /** Adds the value that an expression has {@code distance} rows on, or null beyond the ends. */
  record Shift(Plan input, Symbol symbol, Expr value, int distance) implements OneColumnMore {}

  /**
   * Adds {@code combine(before, value)}, where the result before is null at first and wherever
   * {@code restart} holds.
   */
  record Running(
      Plan input,
      Symbol symbol,
      ScalarFunction combine,
      Expr value,
      Expr restart,
      @Nullable Origin origin)
      implements OneColumnMore {
    Running with(Plan rows, Expr newValue, Expr newRestart) {
      return new Running(rows, symbol, combine, newValue, newRestart, origin);
    }
  }

  /**
   * Adds an aggregate of the value over the rows from {@code from} to {@code to} rows on. A window
   * stays within its part of the rows, and a part begins wherever {@code restart} holds.
   */
  record Window(
      Plan input,
      Symbol symbol,
      AggregateFunction function,
      Expr value,
      int from,
      int to,
      Expr restart,
      @Nullable Origin origin)
      implements OneColumnMore {
    /** The distance of an end that reaches as far as there are rows. */
    public static final int OPEN = Integer.MAX_VALUE;

    Window with(Plan rows, Expr newValue, Expr newRestart) {
      return new Window(rows, symbol, function, newValue, from, to, newRestart, origin);
    }
  }

  /** Adds a function of the arguments over the rows of each row's frame. */
  record Framed(
      Plan input,
      Symbol symbol,
      FrameFunction function,
      List<Expr> arguments,
      Framing framing,
      @Nullable Origin origin)
      implements OneColumnMore {
    public Framed with(Plan rows, List<Expr> newArguments, Framing newFraming) {
      return new Framed(rows, symbol, function, newArguments, newFraming, origin);
    }
  }

  /**
   * Adds the {@code results} for each row's group, which are computed from the symbols of the
   * calls. The keys and arguments are read twice, and must give the same values.
   */
  record Broadcast(
      Plan input, List<Assignment> keys, List<AggregateCall> calls, List<Assignment> results)
      implements OneInput {
    /** The symbols that this adds. */
    public List<Symbol> symbols() {
      return results.stream().map(Assignment::symbol).toList();
    }

    public Aggregate totals() {
      return new Aggregate(input, keys, calls, false);
    }

    /** The same step, if the input could be read twice. */
    public Join asJoin() {
      Plan groups = new Project(totals(), results);
      return keys.isEmpty()
          ? Join.on(JoinKind.LEFT, input, groups, Expr.Constant.TRUE)
          : new Join(
              JoinKind.FIRST,
              input,
              groups,
              keys.stream().map(Assignment::value).toList(),
              keys.stream().<Expr>map(Assignment::symbol).toList());
    }
  }

  /**
   * May drop any row that has {@code count} rows with a better key in its partition. It spares a
   * sort the rows that cannot come among the first.
   */
  record Contenders(Plan input, List<Expr> partition, SortKey key, int count) implements OneInput {}

  /**
   * Gives {@code before} the value that {@code current} had in the row before, or null at first.
   */
  record Carry(Symbol before, Symbol current) {}

  /**
   * Adds columns as {@link Project} does, but a row at a time, so that they can also use what the
   * row before came to. What is carried is a step, or another carry.
   */
  record Recurrence(Plan input, List<Carry> carries, List<Assignment> steps) implements OneInput {
    /** The symbols that this adds. */
    public List<Symbol> symbols() {
      return Stream.concat(
              carries.stream().map(Carry::before), steps.stream().map(Assignment::symbol))
          .toList();
    }
  }

  /** Keeps the first rows. */
  record Limit(Plan input, int count) implements OneInput {}
}
