package io.spindle.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** TPC-H, with the queries from the generator's jar, and other parameters in each run. */
public final class TpchSuite implements SqlSuite {
  private static final int QUERIES = 22;
  private static final double BYTES_AT_SCALE_ONE = 1.1e9;

  public static void main(String[] args) {
    SqlCommand.run(new TpchSuite(), args);
  }

  @Override
  public String command() {
    return "bench/sql";
  }

  @Override
  public String title() {
    return "TPC-H";
  }

  @Override
  public Path generate(Path home, String scale) throws IOException {
    Path folder = home.resolve("sf" + scale);
    DataTable.generate(
        TpchData.tables().toList(), BYTES_AT_SCALE_ONE, folder, Double.parseDouble(scale));
    return folder;
  }

  @Override
  public List<Table> tables() {
    return List.of(
        table("region", "primary key (r_regionkey)"),
        table("nation", "primary key (n_nationkey)", "foreign key (n_regionkey) references region"),
        table("supplier", "primary key (s_suppkey)", "foreign key (s_nationkey) references nation"),
        table("customer", "primary key (c_custkey)", "foreign key (c_nationkey) references nation"),
        table("part", "primary key (p_partkey)"),
        table(
            "partsupp",
            "primary key (ps_partkey, ps_suppkey)",
            "foreign key (ps_partkey) references part",
            "foreign key (ps_suppkey) references supplier"),
        table("orders", "primary key (o_orderkey)", "foreign key (o_custkey) references customer"),
        table(
            "lineitem",
            "primary key (l_orderkey, l_linenumber)",
            "foreign key (l_orderkey) references orders",
            "foreign key (l_partkey) references part",
            "foreign key (l_suppkey) references supplier",
            "foreign key (l_partkey, l_suppkey) references partsupp"));
  }

  @Override
  public List<Query> queries(double scale, int runs) throws IOException {
    List<Query> queries = new ArrayList<>();
    for (int number = 1; number <= QUERIES; number++) {
      String name = "q" + number;
      String text = SqlSuite.resource("/io/trino/tpch/queries/" + name + ".sql");
      TpchParameters parameters = new TpchParameters(number, scale);
      queries.add(
          new Query(
              name,
              Stream.generate(() -> SqlScript.parse(parameters.drawnInto(text)))
                  .limit(runs)
                  .toList()));
    }
    return queries;
  }

  private static Table table(String name, String... keys) {
    return new Table(DataTable.named(name), false, List.of(keys));
  }
}
