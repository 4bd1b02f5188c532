package io.spindle.bench;

import static io.spindle.engine.api.Summary.average;
import static io.spindle.engine.api.Summary.count;
import static io.spindle.engine.api.Summary.countDistinct;
import static io.spindle.engine.api.Summary.max;
import static io.spindle.engine.api.Summary.min;
import static io.spindle.engine.api.Summary.sum;
import static io.spindle.engine.api.Value.col;
import static java.util.Map.entry;
import static java.util.Objects.requireNonNull;

import io.spindle.engine.api.Condition;
import io.spindle.engine.api.Rows;
import io.spindle.engine.api.Summary;
import io.spindle.engine.api.Tables;
import io.spindle.engine.api.Value;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The workloads that the Java API can express. The rest need windows, or functions of dates. */
final class JavaApiWorkloads {
  /** What is timed. It gives a way to get the answer, which is not. */
  interface Work {
    Supplier<List<@Nullable Object>> run();
  }

  record Comment(String oComment) {}

  record Amount(BigDecimal value) {}

  private static final Map<String, Function<JavaApiWorkloads, Work>> ALL =
      Map.ofEntries(
          entry("q1", JavaApiWorkloads::q1),
          entry("q2", JavaApiWorkloads::q2),
          entry("q3", JavaApiWorkloads::q3),
          entry("q6", JavaApiWorkloads::q6),
          entry("q13", JavaApiWorkloads::q13),
          entry("read-text", JavaApiWorkloads::readText),
          entry("sort", JavaApiWorkloads::sort),
          entry("top-n", JavaApiWorkloads::topN),
          entry("distinct", JavaApiWorkloads::distinct),
          entry("group-many", JavaApiWorkloads::groupMany),
          entry("join-many", JavaApiWorkloads::joinMany),
          entry("pivot", JavaApiWorkloads::pivot));

  private static final Value NET =
      col("L_EXTENDEDPRICE").times(Value.of(1).minus(col("L_DISCOUNT")));
  private static final Condition SHIPPED_IN_1995 =
      col("L_SHIPDATE").between(LocalDate.of(1995, 1, 1), LocalDate.of(1995, 12, 31));

  private final Tables tables;

  private JavaApiWorkloads(Tables tables) {
    this.tables = tables;
  }

  static List<String> names() {
    return Workload.names().stream().filter(ALL::containsKey).toList();
  }

  /** Reads the columns that a workload needs into memory. */
  static Work load(String name, Tables tables) {
    return requireNonNull(ALL.get(name), name).apply(new JavaApiWorkloads(tables));
  }

  private Work q1() {
    return listing(
        held(
                "lineitem",
                "L_QUANTITY L_EXTENDEDPRICE L_DISCOUNT L_TAX L_RETURNFLAG L_LINESTATUS L_SHIPDATE")
            .where(col("L_SHIPDATE").le(LocalDate.of(1995, 9, 2)))
            .groupBy("L_RETURNFLAG", "L_LINESTATUS")
            .aggregate(
                sum(col("L_QUANTITY")).as("units"),
                sum(col("L_EXTENDEDPRICE")).as("gross"),
                sum(NET).as("net"),
                sum(NET.times(col("L_TAX").plus(1))).as("charged"),
                average(col("L_QUANTITY")).as("mean units"),
                average(col("L_EXTENDEDPRICE")).as("mean gross"),
                average(col("L_DISCOUNT")).as("mean discount"),
                count())
            .sortBy(col("L_RETURNFLAG").ascending(), col("L_LINESTATUS").ascending()));
  }

  private Work q2() {
    Rows offers =
        held("part", "P_PARTKEY P_MFGR P_TYPE P_SIZE")
            .join(
                held("partsupp", "PS_PARTKEY PS_SUPPKEY PS_SUPPLYCOST"),
                same("P_PARTKEY", "PS_PARTKEY"))
            .join(
                held("supplier", "S_SUPPKEY S_NAME S_NATIONKEY S_ACCTBAL"),
                same("S_SUPPKEY", "PS_SUPPKEY"))
            .join(
                held("nation", "N_NATIONKEY N_NAME N_REGIONKEY"),
                same("N_NATIONKEY", "S_NATIONKEY"))
            .join(held("region", "R_REGIONKEY R_NAME"), same("R_REGIONKEY", "N_REGIONKEY"))
            .where(col("P_SIZE").eq(25).and(col("P_TYPE").like("%COPPER")))
            .where(col("R_NAME").eq("ASIA"));
    Rows least =
        offers.groupBy("P_PARTKEY").aggregate(min(col("PS_SUPPLYCOST")).as("PS_SUPPLYCOST"));
    return listing(
        offers
            .join(least, "P_PARTKEY", "PS_SUPPLYCOST")
            .select("S_ACCTBAL", "S_NAME", "N_NAME", "P_PARTKEY", "P_MFGR")
            .sortBy(
                col("S_ACCTBAL").descending(),
                col("N_NAME").ascending(),
                col("S_NAME").ascending(),
                col("P_PARTKEY").ascending())
            .limit(100));
  }

  private Work q3() {
    LocalDate cutoff = LocalDate.of(1995, 3, 15);
    return listing(
        held("customer", "C_CUSTKEY C_MKTSEGMENT")
            .join(
                held("orders", "O_ORDERKEY O_CUSTKEY O_ORDERDATE O_SHIPPRIORITY"),
                same("C_CUSTKEY", "O_CUSTKEY"))
            .join(
                held("lineitem", "L_ORDERKEY L_EXTENDEDPRICE L_DISCOUNT L_SHIPDATE"),
                same("L_ORDERKEY", "O_ORDERKEY"))
            .where(col("C_MKTSEGMENT").eq("BUILDING"))
            .where(col("O_ORDERDATE").lt(cutoff).and(col("L_SHIPDATE").gt(cutoff)))
            .groupBy("L_ORDERKEY", "O_ORDERDATE", "O_SHIPPRIORITY")
            .aggregate(sum(NET).as("revenue"))
            .select("L_ORDERKEY", "revenue", "O_ORDERDATE", "O_SHIPPRIORITY")
            .sortBy(col("revenue").descending(), col("O_ORDERDATE").ascending())
            .limit(10));
  }

  private Work q6() {
    return listing(
        held("lineitem", "L_QUANTITY L_EXTENDEDPRICE L_DISCOUNT L_SHIPDATE")
            .where(SHIPPED_IN_1995)
            .where(col("L_DISCOUNT").between(0.04, 0.06).and(col("L_QUANTITY").lt(24)))
            .aggregate(sum(col("L_EXTENDEDPRICE").times(col("L_DISCOUNT")))));
  }

  private Work q13() {
    Rows ordinary =
        held("orders", "O_CUSTKEY O_COMMENT")
            .where(col("O_COMMENT").like("%special%accounts%").not());
    return listing(
        held("customer", "C_CUSTKEY")
            .leftJoin(ordinary, same("C_CUSTKEY", "O_CUSTKEY"))
            .groupBy("C_CUSTKEY")
            .aggregate(count(col("O_CUSTKEY")).as("placed"))
            .groupBy("placed")
            .aggregate(count().as("buyers"))
            .sortBy(col("buyers").descending(), col("placed").descending()));
  }

  private Work readText() {
    return keeping(
        file("orders"),
        orders ->
            Stream.concat(
                totals(orders, count(), sum(col("O_TOTALPRICE")), max(col("O_ORDERDATE"))),
                Stream.of(
                    orders.stream(Comment.class)
                        .mapToLong(o -> o.oComment().strip().length())
                        .sum())));
  }

  private Work sort() {
    return keeping(
        dearestFirst(held("orders", "O_ORDERKEY O_TOTALPRICE")),
        orders ->
            Stream.concat(
                weighedByPosition(orders, "O_ORDERKEY", 1000),
                totals(orders, sum(col("O_TOTALPRICE")))));
  }

  private Work topN() {
    return listing(dearestFirst(held("orders", "O_ORDERKEY O_TOTALPRICE O_ORDERDATE")).limit(100));
  }

  private Work distinct() {
    return listing(held("lineitem", "L_PARTKEY").aggregate(countDistinct(col("L_PARTKEY"))));
  }

  private Work groupMany() {
    return listing(
        held("lineitem", "L_PARTKEY L_SUPPKEY L_QUANTITY")
            .groupBy("L_PARTKEY", "L_SUPPKEY")
            .aggregate(sum(col("L_QUANTITY")).as("units"))
            .sortBy(
                col("units").descending(),
                col("L_PARTKEY").ascending(),
                col("L_SUPPKEY").ascending())
            .limit(10));
  }

  private Work joinMany() {
    return listing(
        held("lineitem", "L_PARTKEY L_QUANTITY L_SHIPDATE")
            .where(SHIPPED_IN_1995)
            .join(held("partsupp", "PS_PARTKEY PS_SUPPLYCOST"), same("L_PARTKEY", "PS_PARTKEY"))
            .aggregate(count(), sum(col("L_QUANTITY").times(col("PS_SUPPLYCOST")))));
  }

  private Work pivot() {
    Summary[] byKind =
        Stream.of("cart", "pay", "rate", "search", "share", "view")
            .map(kind -> sum(col("E_KIND").eq(kind).choose(col("E_AMOUNT"), null)).as(kind))
            .toArray(Summary[]::new);
    return keeping(
        held("events", "E_USER E_KIND E_AMOUNT")
            .groupBy("E_USER")
            .aggregate(byKind)
            .sortBy(col("E_USER").ascending()),
        users ->
            Stream.concat(
                totals(
                    users,
                    count(),
                    sum(col("cart")),
                    count(col("pay")).as("paid"),
                    max(col("view"))),
                weighedByPosition(users, "rate", 7)));
  }

  private Rows file(String table) {
    return tables.file(table + ".tbl", Map.of("format", "csv", "separator", "|"));
  }

  private Rows held(String table, String columns) {
    return file(table).select(columns.split(" ")).cached();
  }

  private static Condition same(String column, String other) {
    return col(column).eq(col(other));
  }

  private static Rows dearestFirst(Rows orders) {
    return orders.sortBy(col("O_TOTALPRICE").descending(), col("O_ORDERKEY").ascending());
  }

  private static Work listing(Rows query) {
    return () -> {
      List<List<@Nullable Object>> rows = query.toLists();
      return () -> rows.stream().flatMap(List::stream).toList();
    };
  }

  /** For a result that is too large to compare: it is kept as a table, and then summed up. */
  private static Work keeping(Rows query, Function<Rows, Stream<@Nullable Object>> answer) {
    return () -> {
      Rows result = query.cached();
      return () -> answer.apply(result).toList();
    };
  }

  private static Stream<@Nullable Object> totals(Rows rows, Summary... summaries) {
    return rows.aggregate(summaries).toLists().getFirst().stream();
  }

  /** A column's sum with weights that repeat, so that it depends on the order of the rows. */
  private static Stream<BigDecimal> weighedByPosition(Rows rows, String column, int period) {
    AtomicLong position = new AtomicLong();
    return rows.with("value", col(column).orElse(0)).stream(Amount.class)
        .map(row -> row.value().multiply(BigDecimal.valueOf(position.incrementAndGet() % period)))
        .reduce(BigDecimal::add)
        .stream();
  }
}
