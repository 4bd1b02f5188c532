package io.spindle.engine.execution;

import static org.assertj.core.api.Assertions.assertThat;

import io.spindle.engine.Compilation;
import io.spindle.engine.Engine;
import io.spindle.engine.RandomValues;
import io.spindle.engine.Settings;
import io.spindle.engine.column.Column;
import io.spindle.engine.function.AggregateFunction;
import io.spindle.engine.index.KeyIndex;
import io.spindle.engine.pipeline.Pipeline;
import io.spindle.engine.plan.Expr;
import io.spindle.engine.plan.MemorySource;
import io.spindle.engine.plan.Plan;
import io.spindle.engine.plan.Query;
import io.spindle.engine.plan.Source;
import io.spindle.engine.plan.Symbol;
import io.spindle.engine.value.ValueKey;
import io.spindle.engine.value.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

/**
 * Checks each operator on random columns against the plainest way to compute the same from lists.
 */
class OperatorsTest {
  private static final Engine ENGINE =
      new Engine(Settings.defaults().withThreads(3).withCompilation(Compilation.ALWAYS));

  @AfterAll
  static void close() {
    ENGINE.close();
  }

  @Test
  void sortIsStableForEveryTypeDirectionAndLimit() {
    Random random = new Random(7);
    for (int round = 0; round < 250; round++) {
      int size = round % 50 == 0 ? 70_000 : random.nextInt(900);
      Object[][] columns = {RandomValues.column(random, size), RandomValues.column(random, size)};
      Plan.Scan scan = scan(random, columns);
      List<Plan.SortKey> keys =
          scan.columns().stream()
              .map(
                  key -> new Plan.SortKey(key.symbol(), random.nextBoolean(), random.nextBoolean()))
              .toList();
      int limit = random.nextBoolean() ? size : random.nextInt(20);
      Comparator<Integer> order =
          comparator(columns[0], keys.get(0)).thenComparing(comparator(columns[1], keys.get(1)));
      assertThat(
              rows(
                  new Plan.Limit(new Plan.Sort(scan, keys, Plan.Sort.ALL, null), limit),
                  scan.position()))
          .isEqualTo(
              IntStream.range(0, size)
                  .boxed()
                  .sorted(order)
                  .limit(limit)
                  .map(row -> List.of((long) row))
                  .toList());
    }
  }

  @Test
  void groupingFindsEachKeyOnceByEveryMethod() {
    Random random = new Random(8);
    for (int round = 0; round < 200; round++) {
      int size = round % 20 == 0 ? 70_000 : random.nextInt(900);
      Object[] keys = sortedAtTimes(random, RandomValues.column(random, size));
      Object[] values = RandomValues.column(random, size);
      Plan.Scan scan = scan(random, keys, values);
      Plan.AggregateCall first = call(AggregateFunction.Basic.MIN, scan.position());
      Plan.AggregateCall distinct =
          call(AggregateFunction.Basic.COUNT_DISTINCT, scan.columns().get(1).symbol());
      Plan.Assignment key =
          new Plan.Assignment(new Symbol("key"), scan.columns().getFirst().symbol());
      Set<List<Object>> expected = new HashSet<>();
      for (List<Integer> group :
          IntStream.range(0, size)
              .boxed()
              .collect(Collectors.groupingBy(row -> ValueKey.of(keys[row])))
              .values()) {
        long count =
            group.stream()
                .map(row -> values[row])
                .filter(Values::isTrue)
                .map(ValueKey::of)
                .distinct()
                .count();
        expected.add(Arrays.asList(keys[group.getFirst()], (long) group.getFirst(), count));
      }
      List<List<Object>> groups =
          rows(
              new Plan.Aggregate(scan, List.of(key), List.of(first, distinct), false),
              key.symbol(),
              first.symbol(),
              distinct.symbol());
      assertThat(groups).hasSameSizeAs(expected);
      assertThat(new HashSet<>(groups)).isEqualTo(expected);
    }
  }

  @Test
  void orderedGroupsAreWholeWhereverTheThreadsCutThem() {
    Random random = new Random(11);
    Object[] keys = new Object[400_000];
    List<List<Object>> expected = new ArrayList<>();
    for (int row = 0; row < keys.length; ) {
      int wanted = random.nextInt(20_000) == 0 ? 70_000 : 1 + random.nextInt(4);
      int length = Math.min(wanted, keys.length - row);
      Arrays.fill(keys, row, row + length, (long) row);
      expected.add(List.of((long) row, (long) length, row + length - 1L));
      row += length;
    }
    Plan.Scan scan = scan(random, keys);
    Plan.AggregateCall count = call(AggregateFunction.Basic.COUNT, Expr.Constant.TRUE);
    Plan.AggregateCall last = call(AggregateFunction.Basic.MAX, scan.position());
    Plan.Assignment key =
        new Plan.Assignment(new Symbol("key"), scan.columns().getFirst().symbol());
    assertThat(expected)
        .hasSizeGreaterThan(Pipeline.MORSEL_ROWS)
        .anyMatch(group -> group.get(1).equals(70_000L));
    assertThat(
            rows(
                new Plan.Aggregate(scan, List.of(key), List.of(count, last), false),
                key.symbol(),
                count.symbol(),
                last.symbol()))
        .isEqualTo(expected);
  }

  @Test
  void veryManyGroupsArePartitionedAndComeOutTheSameOnAnyNumberOfThreads() {
    Random random = new Random(10);
    Object[] keys =
        random
            .longs(600_000, 0, 300_000)
            .mapToObj(key -> key == 0 ? null : key * 1_000_003)
            .toArray();
    Object[] values = random.doubles(keys.length).boxed().toArray();
    Plan.Scan scan = scan(random, keys, values);
    Plan.Assignment key =
        new Plan.Assignment(new Symbol("key"), scan.columns().getFirst().symbol());
    Plan.AggregateCall sum = call(AggregateFunction.Basic.SUM, scan.columns().get(1).symbol());
    Plan plan = new Plan.Aggregate(scan, List.of(key), List.of(sum), false);
    Map<Object, Double> expected = new HashMap<>();
    IntStream.range(0, keys.length)
        .forEach(row -> expected.merge(keys[row], (Double) values[row], Double::sum));
    List<List<Object>> groups = rows(plan, key.symbol(), sum.symbol());
    assertThat(groups)
        .hasSize(expected.size())
        .allMatch(group -> group.get(1).equals(expected.get(group.get(0))));
    try (Engine alone = new Engine(Settings.defaults().withThreads(1))) {
      List<String> lines = new ArrayList<>();
      Source.Data data =
          new Executor(alone).run(new Query(plan, List.of(key.symbol())), lines::addAll);
      assertThat(lines).anyMatch(line -> line.contains(" partitions"));
      assertThat(RandomValues.valuesOf(data.columns().getFirst()))
          .isEqualTo(groups.stream().map(List::getFirst).toList());
    }
  }

  @Test
  void everyKindOfJoinGivesThePairsOfANestedLoop() {
    Random random = new Random(9);
    for (int round = 0; round < 600; round++) {
      Object[] all = RandomValues.column(random, 40);
      Object[] left =
          sortedAtTimes(
              random, random.ints(random.nextInt(60), 0, 30).mapToObj(i -> all[i]).toArray());
      Object[] right =
          sortedAtTimes(
              random,
              round % 7 == 0
                  ? RandomValues.column(random, 30)
                  : Arrays.copyOfRange(all, random.nextInt(41), 40));
      Plan.JoinKind kind =
          List.of(Plan.JoinKind.values()).get(round % Plan.JoinKind.values().length);
      Plan.Scan a = scan(random, left);
      Plan.Scan b = scan(random, right);
      Plan join =
          new Plan.Join(
              kind,
              a,
              b,
              List.of(a.columns().getFirst().symbol()),
              List.of(b.columns().getFirst().symbol()));
      List<List<Object>> pairs =
          rows(join, a.position(), kind.onlyFilters() ? a.position() : b.position());
      assertThat(pairs.stream().map(List::toString).sorted().toList())
          .isEqualTo(nestedLoop(kind, left, right).stream().sorted().toList());
    }
  }

  @Test
  void aFewParentsFindTheirRangesOfSortedChildren() {
    Random random = new Random(11);
    for (int round = 0; round < 30; round++) {
      Object[] children = random.longs(9000, -500, 3000).sorted().boxed().toArray();
      List<Long> parents = random.longs(1 + random.nextInt(400), -600, 3100).boxed().toList();
      Plan.Scan scan = scan(random, children);
      KeyIndex index = KeyIndex.of(List.of(Column.ofValues(parents.toArray(), parents.size())));
      Plan found =
          new Plan.Filter(
              scan, new Expr.Lookup(index, List.of(scan.columns().getFirst().symbol()), "parents"));
      assertThat(rows(found, scan.position()))
          .isEqualTo(
              IntStream.range(0, children.length)
                  .filter(row -> parents.contains((Long) children[row]))
                  .mapToObj(row -> List.of((long) row))
                  .toList());
    }
  }

  @Test
  void explainsWhichMethodTheStatisticsChose() {
    Object[] ascending = LongStream.range(0, 5000).map(n -> n * 1_000_003).boxed().toArray();
    Object[] scattered =
        LongStream.range(0, 5000).map(n -> n * 0x9E3779B97F4A7C15L).boxed().toArray();
    Object[] few = LongStream.range(0, 5000).map(n -> n % 7).boxed().toArray();
    assertThat(methods(ascending)).contains("grouping method: ordered", "join method: merge");
    assertThat(methods(scattered)).contains("grouping method: hashed", "join method: hash");
    assertThat(methods(few)).contains("grouping method: array-indexed", "join method: bitmap");
  }

  private static String methods(Object[] keys) {
    Plan.Scan a = scan(new Random(1), keys);
    Plan.Scan b = scan(new Random(1), keys);
    Symbol key = a.columns().getFirst().symbol();
    Plan join =
        new Plan.Join(
            Plan.JoinKind.SEMI, a, b, List.of(key), List.of(b.columns().getFirst().symbol()));
    Plan group =
        new Plan.Aggregate(
            join, List.of(new Plan.Assignment(new Symbol("key"), key)), List.of(), false);
    List<String> lines = new ArrayList<>();
    new Executor(ENGINE).run(new Query(group, List.of()), lines::addAll);
    return String.join("\n", lines);
  }

  private static List<String> nestedLoop(Plan.JoinKind kind, Object[] left, Object[] right) {
    List<String> pairs = new ArrayList<>();
    for (int i = 0; i < left.length; i++) {
      List<Integer> matches = matches(left[i], right);
      if (kind.onlyFilters()) {
        pairs.addAll(
            matches.isEmpty() == (kind == Plan.JoinKind.ANTI) ? List.of(pair(i, i)) : List.of());
      } else if (matches.isEmpty() && kind != Plan.JoinKind.INNER) {
        pairs.add(pair(i, null));
      } else {
        for (int match : kind == Plan.JoinKind.FIRST ? matches.subList(0, 1) : matches) {
          pairs.add(pair(i, match));
        }
      }
    }
    for (int i = 0; kind == Plan.JoinKind.FULL && i < right.length; i++) {
      pairs.addAll(matches(right[i], left).isEmpty() ? List.of(pair(null, i)) : List.of());
    }
    return pairs;
  }

  private static List<Integer> matches(Object key, Object[] keys) {
    return IntStream.range(0, keys.length).filter(i -> Values.equal(key, keys[i])).boxed().toList();
  }

  private static String pair(Integer left, Integer right) {
    return Arrays.asList(left, right).toString();
  }

  private static Object[] sortedAtTimes(Random random, Object[] values) {
    return random.nextBoolean() ? values : Arrays.stream(values).sorted(Values::compare).toArray();
  }

  private static Comparator<Integer> comparator(Object[] values, Plan.SortKey key) {
    Comparator<Object> ascending = Values::compare;
    Comparator<Object> order = key.descending() ? ascending.reversed() : ascending;
    return Comparator.comparing(
        row -> values[row],
        key.nullsFirst() ? Comparator.nullsFirst(order) : Comparator.nullsLast(order));
  }

  private static Plan.AggregateCall call(AggregateFunction function, Expr argument) {
    return new Plan.AggregateCall(
        new Symbol("result"), function, List.of(argument), Expr.Constant.TRUE, null);
  }

  private static Plan.Scan scan(Random random, Object[] first) {
    return scan(random, new Object[][] {first});
  }

  private static Plan.Scan scan(Random random, Object[]... columns) {
    List<Column> encoded =
        Arrays.stream(columns).map(values -> RandomValues.inChunks(random, values)).toList();
    return Plan.Scan.of(
        new MemorySource(
            "t", Collections.nCopies(columns.length, "c"), encoded, columns[0].length));
  }

  private static List<List<Object>> rows(Plan plan, Symbol... outputs) {
    Source.Data data = new Executor(ENGINE).run(new Query(plan, List.of(outputs)));
    return IntStream.range(0, data.rows())
        .mapToObj(row -> data.columns().stream().map(column -> column.get(row)).toList())
        .toList();
  }
}
