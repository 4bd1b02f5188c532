package io.spindle.engine.api;

import static io.spindle.engine.api.Summary.average;
import static io.spindle.engine.api.Summary.count;
import static io.spindle.engine.api.Summary.countDistinct;
import static io.spindle.engine.api.Summary.max;
import static io.spindle.engine.api.Summary.min;
import static io.spindle.engine.api.Summary.sum;
import static io.spindle.engine.api.Value.col;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.spindle.engine.Engine;
import io.spindle.engine.Settings;
import io.spindle.engine.error.SpindleException;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RowsTest {
  enum Size {
    SMALL,
    LARGE
  }

  record Shop(String shop, Size size, BigDecimal rent) {}

  record Sale(int id, LocalDate saleDay, Double price) {}

  record Units(int units) {}

  record Pair(int id, Long a, Long b) {}

  @TempDir Path folder;
  private final Engine engine = new Engine(Settings.defaults().withThreads(3));
  private Tables tables;
  private Rows sales;
  private Rows shops;

  @BeforeEach
  void open() throws IOException {
    Files.writeString(
        folder.resolve("sales.csv"),
        """
        id,shop,Sale Day,units,price,paid
        1,North,2024-01-05,3,2.5,true
        2,South,2024-02-29,12,19.99,false
        3,North,2024-03-17,,0.25,false
        4,,2024-11-02,5,,
        """);
    tables = new Tables(engine, folder);
    sales = tables.file("sales.csv");
    shops =
        tables.of(
            Shop.class,
            List.of(
                new Shop("North", Size.LARGE, new BigDecimal("10.10")),
                new Shop(null, Size.SMALL, BigDecimal.TWO)));
  }

  @AfterEach
  void closeEngine() {
    engine.close();
  }

  private static String text(Rows rows) {
    return rows.toLists().toString();
  }

  private String ids(Condition condition) {
    return sales.where(condition).toLists().stream()
        .map(row -> row.getFirst().toString())
        .collect(Collectors.joining());
  }

  private static void assertFails(ThrowingCallable call, String... parts) {
    assertThatThrownBy(call).isInstanceOf(SpindleException.class).hasMessageContainingAll(parts);
  }

  @Test
  void cachedRowsOutliveTheirFile() throws IOException {
    Rows cached = sales.cached();
    Rows none = sales.where(Condition.FALSE).cached();
    Rows dearest = sales.sortBy(col("price").descending()).select("id").cached();
    List<ColumnDescription> schema = sales.schema();
    String rows = text(sales);
    Files.delete(folder.resolve("sales.csv"));

    assertThat(text(cached)).isEqualTo(rows);
    assertThat(cached.schema()).isEqualTo(schema);
    assertThat(none.schema()).isEqualTo(schema);
    assertThat(none.where(col("shop").eq("North")).count()).isZero();
    assertThat(text(dearest)).isEqualTo("[[4], [2], [1], [3]]");
    assertThat(cached.join(cached.select("shop"), "shop").count()).isEqualTo(5);
    assertThat(text(cached.join(shops.cached(), "shop").aggregate(sum(col("rent")))))
        .isEqualTo("[[20.20]]");
    assertFails(() -> cached.where(col("shop").gt(1)).count(), "cannot compare");
  }

  @Test
  void reachesIntoNestedJson() throws IOException {
    Files.writeString(
        folder.resolve("a.jsonl"), "{\"a\":{\"n\":\"x\",\"v\":[1,2.50]}}\n{\"a\":{\"n\":null}}");
    Rows rows = tables.file("a.jsonl");
    Rows parts =
        rows.with("n", col("a").field("n").asText())
            .with("v", col("a").field("v").element(-1).asNumber().plus(1));
    assertThat(text(parts.select("n", "v"))).isEqualTo("[[x, 3.50], [null, null]]");
    assertFails(() -> text(rows.with("n", col("a").field("n").asNumber())), "needs a number");
  }

  @Test
  void listsRowsWithAConditionColumnsOffsetAndLimit() {
    Rows later = sales.where(col("id").gt(1)).select("units", "id");
    assertThat(text(later.offset(1).limit(1))).isEqualTo("[[null, 3]]");
    assertThat(text(later.limit(2).offset(1))).isEqualTo("[[null, 3]]");
    assertThat(text(later.offset(1).offset(1).limit(Long.MAX_VALUE))).isEqualTo("[[5, 4]]");
    assertThat(later.limit(0).count()).isZero();
    assertThat(later.count()).isEqualTo(3);
    assertFails(() -> later.limit(-1), "-1");
  }

  @Test
  void conditionsAreValues() {
    assertThat(ids(Condition.TRUE)).isEqualTo("1234");
    assertThat(ids(Condition.FALSE)).isEmpty();
    assertThat(ids(col("units").isNull())).isEqualTo("3");
    assertThat(ids(col("units").eq(null).not())).isEmpty();
    assertThat(ids(col("units").between(3, 5.5))).isEqualTo("14");
    assertThat(ids(col("price").eq(new BigDecimal("19.99")))).isEqualTo("2");
    assertThat(ids(col("shop").like("N_r%").not())).isEqualTo("2");
    assertThat(ids(col("paid").ne(true))).isEqualTo("23");
    assertThat(ids(col("Sale Day").lt(LocalDate.of(2024, 3, 1)))).isEqualTo("12");
    assertThat(ids(col("Sale Day").ge(LocalDateTime.of(2024, 3, 17, 0, 0)))).isEqualTo("34");
  }

  /** A condition, and its answer for a row: 1 for true, -1 for false and 0 for unknown. */
  private record Modelled(Condition condition, ToIntFunction<Pair> answer) {
    static Modelled random(Random random, int depth) {
      if (depth == 0) {
        long bound = random.nextInt(4);
        return switch (random.nextInt(4)) {
          case 0 -> new Modelled(col("a").lt(bound), p -> p.a == null ? 0 : p.a < bound ? 1 : -1);
          case 1 ->
              new Modelled(
                  col("a").eq(col("b")),
                  p -> p.a == null || p.b == null ? 0 : p.a.equals(p.b) ? 1 : -1);
          case 2 -> new Modelled(col("b").isNull(), p -> p.b == null ? 1 : -1);
          default ->
              bound < 2
                  ? new Modelled(Condition.TRUE, _ -> 1)
                  : new Modelled(Condition.FALSE, _ -> -1);
        };
      }
      Modelled x = random(random, depth - 1);
      Modelled y = random(random, random.nextInt(depth));
      return switch (random.nextInt(3)) {
        case 0 ->
            new Modelled(
                x.condition.and(y.condition),
                p -> Math.min(x.answer.applyAsInt(p), y.answer.applyAsInt(p)));
        case 1 ->
            new Modelled(
                x.condition.or(y.condition),
                p -> Math.max(x.answer.applyAsInt(p), y.answer.applyAsInt(p)));
        default -> new Modelled(x.condition.not(), p -> -x.answer.applyAsInt(p));
      };
    }
  }

  @Test
  void randomConditionsFollowThreeValuedLogic() {
    Random random = new Random(5);
    List<Long> values = Arrays.asList(null, 0L, 1L, 2L, 3L);
    List<Pair> pairs =
        IntStream.range(0, 2500)
            .mapToObj(id -> new Pair(id, values.get(id % 5), values.get(id / 5 % 5)))
            .toList();
    Rows rows = tables.of(Pair.class, pairs);
    for (int round = 0; round < 100; round++) {
      Modelled model = Modelled.random(random, 3);
      assertThat(rows.where(model.condition()).toList(Pair.class))
          .as("round %d", round)
          .isEqualTo(pairs.stream().filter(pair -> model.answer().applyAsInt(pair) == 1).toList());
    }
  }

  @Test
  void aConditionMayHaveThousandsOfParts() {
    Condition any = Condition.FALSE;
    Condition all = Condition.TRUE;
    for (int id = 3; id < 10_000; id++) {
      any = any.or(col("id").eq(id));
      all = all.and(col("id").ne(id));
    }
    assertThat(ids(any)).isEqualTo("34");
    assertThat(ids(all)).isEqualTo("12");
  }

  @Test
  void sortsWithNullsGreatest() {
    assertThat(text(sales.sortBy(col("units").ascending()).select("id")))
        .isEqualTo("[[1], [4], [2], [3]]");
    assertThat(
            text(
                sales
                    .sortBy(col("shop").descending().nullsLast(), col("id").descending())
                    .select("id")))
        .isEqualTo("[[2], [3], [1], [4]]");
  }

  @Test
  void groupsAndAggregates() {
    Rows groups =
        sales
            .groupBy("shop")
            .aggregate(count(), sum(col("units")).as("units"), countDistinct(col("paid")));
    assertThat(text(groups.sortBy(col("shop").ascending())))
        .isEqualTo("[[North, 2, 3, 2], [South, 1, 12, 1], [null, 1, 5, 0]]");
    assertThat(
            text(
                sales.aggregate(
                    count(col("paid")),
                    average(col("id")),
                    min(col("paid")),
                    max(col("Sale Day")))))
        .isEqualTo("[[3, 2.5, false, 2024-11-02]]");
    assertThat(text(sales.where(Condition.FALSE).aggregate(count(), sum(col("units")))))
        .isEqualTo("[[0, null]]");
  }

  @Test
  void joinsMatchNoNulls() {
    assertThat(text(sales.join(shops, "shop").sortBy(col("id").ascending()).select("id", "size")))
        .isEqualTo("[[1, LARGE], [3, LARGE]]");
    assertThat(sales.leftJoin(shops, "shop").where(col("rent").isNull()).count()).isEqualTo(2);
    Rows others = sales.select("units").rename("units", "other");
    assertThat(sales.join(others, col("units").lt(col("other"))).count()).isEqualTo(3);
    assertFails(() -> sales.join(sales, "id").count(), "two columns are named shop");
  }

  @Test
  void computesColumns() {
    Rows computed =
        sales
            .with("total", col("units").times(col("price")).orElse(0))
            .with("id", col("id").dividedBy(2))
            .with("lot", col("units").ge(5).choose("big", "small"))
            .select("id", "total", "lot");
    assertThat(text(computed.where(col("id").ne(1))))
        .isEqualTo("[[0.5, 7.5, small], [1.5, 0.0, small], [2.0, 0.0, big]]");
    assertThat(text(shops.with("rent", col("rent").plus(0.2)).select("rent")))
        .isEqualTo("[[10.30], [2.2]]");
    assertFails(() -> sales.with("id", col("id").plus(Long.MAX_VALUE)).toLists(), "64 bits");
  }

  @Test
  void describesItsSchema() {
    assertThat(sales.schema())
        .extracting(column -> column.name() + " " + column.type().getSimpleName())
        .containsExactly(
            "id Long",
            "shop String",
            "Sale Day LocalDate",
            "units Long",
            "price Double",
            "paid Boolean");
  }

  @Test
  void givesRowsAsRecords() {
    assertThat(sales.offset(2).toList(Sale.class))
        .containsExactly(
            new Sale(3, LocalDate.of(2024, 3, 17), 0.25),
            new Sale(4, LocalDate.of(2024, 11, 2), null));
    assertThat(shops.where(col("size").eq(Size.SMALL)).toList(Shop.class))
        .containsExactly(new Shop(null, Size.SMALL, BigDecimal.TWO));
    try (Stream<Units> units = sales.stream(Units.class)) {
      assertThat(units.findFirst()).contains(new Units(3));
    }
    assertFails(() -> sales.toList(Units.class), "null", "Units.units");
    assertFails(() -> sales.with("units", Value.of(1L << 40)).toList(Units.class), "1099511627776");
    assertFails(
        () -> sales.with("units", col("shop")).toList(Units.class), "does not fit Units.units");
  }

  @Test
  void mistakesAreNamed() throws IOException {
    assertFails(() -> sales.select("unit").count(), "unit", "units");
    assertFails(() -> ids(col("shop").eq(4)), "cannot compare shop (String)");
    assertFails(() -> tables.file("none.csv").count(), "none.csv");
    Files.writeString(folder.resolve("sales.csv"), "units\n1\nmany\n");
    assertFails(() -> text(sales.aggregate(sum(col("units")))), "line 3, column 1: \"many\"");
  }

  @Test
  void oneQueryRunsOnManyThreads() {
    Rows total = sales.join(shops, "shop").aggregate(sum(col("rent")));
    assertThat(IntStream.range(0, 100).parallel().mapToObj(_ -> text(total)))
        .containsOnly("[[20.20]]");
  }
}
