package io.spindle.bench;

import static io.spindle.bench.Contender.DUCKDB;
import static io.spindle.bench.Contender.SPINDLE;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.PrintWriter;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The command line of a {@link SqlSuite}. */
@Command(
    mixinStandardHelpOptions = true,
    showDefaultValues = true,
    description =
        "Runs the queries through JDBC on Spindle and DuckDB, and fails if they disagree.")
final class SqlCommand implements Callable<Integer> {
  private static final List<String> DUCKDB_AS_POSTGRESQL =
      List.of(
          "set default_null_order = 'nulls_last_on_asc_first_on_desc'",
          "set integer_division = true");

  @Spec private CommandSpec spec = CommandSpec.create();

  @Option(names = "--scale", description = "The scale factor.")
  private BigDecimal scale = BigDecimal.ONE;

  @Option(
      names = "--only",
      split = ",",
      paramLabel = "QUERY",
      description = "The queries' names or numbers.")
  private List<String> only = new ArrayList<>();

  @Option(
      names = "--keys",
      split = ",",
      paramLabel = "true|false",
      description = "Whether Spindle's tables declare their keys.")
  private List<Boolean> keyings = new ArrayList<>(List.of(true, false));

  @Option(
      names = "--runs",
      description = "The most runs of each; fewer are made if they take over 2 s.")
  private int runs = 200;

  private final SqlSuite suite;
  private final ChildJvms jvms;
  private final Path dataHome;

  private SqlCommand(SqlSuite suite, Path distribution, Path dataHome) {
    this.suite = suite;
    this.jvms = new ChildJvms(distribution);
    this.dataHome = dataHome;
  }

  static void run(SqlSuite suite, String[] args) {
    Path checkout = Path.of(System.getProperty("spindle.checkout", ""));
    System.exit(
        commandLine(suite, checkout.resolve("target/spindle"), checkout.resolve("bench/data"))
            .execute(args));
  }

  static CommandLine commandLine(SqlSuite suite, Path distribution, Path dataHome) {
    return new CommandLine(new SqlCommand(suite, distribution, dataHome))
        .setCommandName(suite.command());
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    List<SqlSuite.Query> queries = chosenQueries();
    String scaleText = scale.stripTrailingZeros().toPlainString();
    Path data = suite.generate(dataHome.toAbsolutePath(), scaleText);
    PrintWriter report = spec.commandLine().getOut();
    report.printf("%s at scale %s on %s.%n%n", suite.title(), scaleText, Machine.description());
    SqlWorker.Outcome exact = measure(DUCKDB, queries, data, false, false);
    SqlWorker.Outcome inDoubles = measure(DUCKDB, queries, data, false, true);
    boolean agreed = exact.failures().isEmpty();
    for (boolean keys : keyings) {
      SqlWorker.Outcome own = measure(SPINDLE, queries, data, keys, false);
      Results results = compared(own, exact, inDoubles);
      String title = keys ? "With keys declared" : "Without keys";
      report.println(results.table(title + ": warm time, ms (median)", Measurement::warmMillis));
      report.println(results.table(title + ": first run, ms", Measurement::firstMillis));
      results.mismatches().forEach(spec.commandLine().getErr()::println);
      agreed &= results.allAgree() && own.failures().isEmpty();
    }
    return agreed ? 0 : 1;
  }

  private List<SqlSuite.Query> chosenQueries() throws IOException {
    List<SqlSuite.Query> all = suite.queries();
    for (String wanted : only) {
      if (all.stream().noneMatch(query -> isCalled(query, wanted))) {
        throw new ParameterException(spec.commandLine(), "There is no query " + wanted);
      }
    }
    return all.stream()
        .filter(query -> only.isEmpty() || only.stream().anyMatch(name -> isCalled(query, name)))
        .toList();
  }

  private static boolean isCalled(SqlSuite.Query query, String name) {
    return query.name().equals(name) || query.name().equals("q" + name);
  }

  /** DuckDB's time with doubles counts wherever they give the same answer as its decimals. */
  private static Results compared(
      SqlWorker.Outcome own, SqlWorker.Outcome exact, SqlWorker.Outcome inDoubles) {
    Results results = new Results(EnumSet.of(SPINDLE, DUCKDB));
    for (String name : exact.queries().keySet()) {
      Measurement theirs = requireNonNull(exact.queries().get(name));
      results.add(name, DUCKDB, theirs);
      if (agree(name, exact, inDoubles)) {
        results.add(
            name, DUCKDB, requireNonNull(inDoubles.queries().get(name)).with(theirs.answer()));
      }
      Measurement ours = own.queries().get(name);
      if (ours != null) {
        results.add(name, SPINDLE, agree(name, exact, own) ? ours.with(theirs.answer()) : ours);
      }
    }
    return results;
  }

  /** Whether two answers are the same, or differ only in how the ties of an ORDER BY fell. */
  private static boolean agree(String name, SqlWorker.Outcome one, SqlWorker.Outcome other) {
    if (!other.queries().containsKey(name)) {
      return false;
    }
    JsonNode left = requireNonNull(one.queries().get(name)).answer();
    JsonNode right = requireNonNull(other.queries().get(name)).answer();
    return Answers.difference(left, right).isEmpty()
        || (left.size() == right.size()
            && Answers.difference(
                    requireNonNull(one.untied().get(name)),
                    requireNonNull(other.untied().get(name)))
                .isEmpty());
  }

  private SqlWorker.Outcome measure(
      Contender contender, List<SqlSuite.Query> queries, Path data, boolean keys, boolean doubles)
      throws IOException, InterruptedException {
    List<String> setUp = new ArrayList<>(contender == DUCKDB ? DUCKDB_AS_POSTGRESQL : List.of());
    suite.tables().forEach(table -> table.loading(data, keys, doubles).forEach(setUp::add));
    String url = contender == SPINDLE ? "jdbc:spindle:" : "jdbc:duckdb:";
    SqlWorker.Task task = new SqlWorker.Task(url, setUp, queries, runs);
    SqlWorker.Outcome outcome =
        jvms.exchange(contender, SqlWorker.class, task, SqlWorker.Outcome.class, suite.title());
    PrintWriter log = spec.commandLine().getErr();
    log.printf(
        "%s loaded the tables%s in %.1f s%n",
        contender, keys ? " with keys" : "", outcome.loadSeconds());
    outcome.failures().forEach(failure -> log.printf("%s failed on %s%n", contender, failure));
    return outcome;
  }
}
