package io.spindle.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Queries that each lean on one operator, over TPC-H's tables and two that are made from them. */
public final class OperatorSuite implements SqlSuite {
  private final SqlSuite tpch = new TpchSuite();

  /** The statements that make the tables, and then each query after its name. */
  private final List<String> parts =
      List.of(Workload.resource("operators.sql").split("(?m)^-- query "));

  public static void main(String[] args) {
    SqlCommand.run(new OperatorSuite(), args);
  }

  @Override
  public String command() {
    return "bench/operators";
  }

  @Override
  public String title() {
    return "Operators";
  }

  @Override
  public Path generate(Path home, String scale) throws IOException {
    return tpch.generate(home, scale);
  }

  @Override
  public List<Table> tables() {
    return tpch.tables();
  }

  @Override
  public List<String> derivations() {
    return Stream.of(parts.getFirst().strip().split(";")).toList();
  }

  @Override
  public List<Query> queries(double scale, int runs) {
    return parts.stream()
        .skip(1)
        .map(part -> part.split("\n", 2))
        .map(part -> Query.of(part[0], part[1]))
        .toList();
  }
}
