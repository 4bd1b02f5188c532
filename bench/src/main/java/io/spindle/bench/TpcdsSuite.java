package io.spindle.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** TPC-DS, with the queries from the jar of Spark's tests. */
public final class TpcdsSuite implements SqlSuite {
  private static final int QUERIES = 99;
  private static final Set<Integer> IN_TWO_PARTS = Set.of(14, 23, 24, 39);
  private static final double BYTES_AT_SCALE_ONE = 1.3e9;

  public static void main(String[] args) {
    SqlCommand.run(new TpcdsSuite(), args);
  }

  @Override
  public String command() {
    return "bench/tpcds";
  }

  @Override
  public String title() {
    return "TPC-DS";
  }

  @Override
  public Path generate(Path home, String scale) throws IOException {
    Path folder = home.resolve("tpcds-sf" + scale);
    List<DataTable> tables = tables().stream().map(Table::data).toList();
    DataTable.generate(tables, BYTES_AT_SCALE_ONE, folder, Double.parseDouble(scale));
    return folder;
  }

  @Override
  public List<Table> tables() {
    return TpcdsData.tables();
  }

  @Override
  public List<Query> queries(double scale, int runs) throws IOException {
    List<Query> queries = new ArrayList<>();
    for (int number = 1; number <= QUERIES; number++) {
      for (String part : IN_TWO_PARTS.contains(number) ? List.of("a", "b") : List.of("")) {
        String name = "q" + number + part;
        queries.add(Query.of(name, respelled(SqlSuite.resource("/tpcds/" + name + ".sql"))));
      }
    }
    return queries;
  }

  /** Spark's SQL as PostgreSQL takes it, with a column named as the generator names it. */
  private static String respelled(String query) {
    return query
        .replace('`', '"')
        .replaceAll("(?i)interval (\\d+) days?", "interval '$1' day")
        .replaceAll("\\) at,", ") \"at\",")
        .replaceAll("\\bc_last_review_date\\b", "c_last_review_date_sk");
  }
}
