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
import java.util.Locale;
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
      arity = "1",
      split = ",",
      paramLabel = "true|false",
      description = "Whether Spindle's tables declare their keys.")
  private List<Boolean> keyings = new ArrayList<>(List.of(true, false));

  @Option(names = "--runs", description = "The most runs of each query.")
  private int runs = 200;

  @Option(
      names = "--seconds",
      description = "How long a query is repeated at most, after four runs.")
  private double seconds = 1.5;

  @Option(
      names = "--disk",
      description = "Loads each engine's files, and queries them in another process.")
  private boolean onDisk;

  @Option(
      names = "--memory",
      paramLabel = "SIZE",
      description = "Each engine's budget, such as 1g. It implies --disk.")
  private String memory = "";

  @Option(
      names = "--command",
      description =
          "Also times each query through spindle sql, from start to exit. It implies --disk.")
  private boolean throughCommand;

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
    boolean usesFiles = onDisk || throughCommand || !memory.isEmpty();
    String title =
        "%s at scale %s %s%s"
            .formatted(
                suite.title(),
                scaleText,
                usesFiles ? "on disk" : "in memory",
                memory.isEmpty() ? "" : " within " + memory);
    PrintWriter report = spec.commandLine().getOut();
    report.printf("%s on %s.%n%n", title, Machine.description());
    SqlTrials trials =
        new SqlTrials(
            suite,
            jvms,
            data,
            queries,
            runs,
            seconds,
            usesFiles,
            memory,
            throughCommand,
            spec.commandLine().getErr());
    SqlTrials.Trial exact = trials.run(DUCKDB, false, false);
    SqlTrials.Trial inDoubles = trials.run(DUCKDB, false, true);
    MarkdownTable costs = new MarkdownTable("Loading and room", SqlTrials.Trial.HEADINGS);
    costs.add("DuckDB, decimals", exact.costs());
    costs.add("DuckDB, doubles", inDoubles.costs());
    boolean agreed = exact.outcome().failures().isEmpty();
    for (boolean keys : keyings) {
      SqlTrials.Trial own = trials.run(SPINDLE, keys, false);
      Results results = compared(own.outcome(), exact.outcome(), inDoubles.outcome());
      String keying = keys ? "With keys declared" : "Without keys";
      report.println(results.table(keying + ": warm time, ms (median)", Measurement::warmMillis));
      report.println(results.table(keying + ": first run, ms", Measurement::firstMillis));
      if (throughCommand) {
        report.println(
            compared(own.alone(), exact.alone(), inDoubles.alone())
                .table(keying + ": a process for each query, ms", Measurement::firstMillis));
      }
      costs.add("Spindle, " + keying.toLowerCase(Locale.ROOT), own.costs());
      Chart.note(
          dataHome,
          title + ", " + keying.toLowerCase(Locale.ROOT),
          results.ratios(DUCKDB, Measurement::warmMillis));
      results.mismatches().forEach(spec.commandLine().getErr()::println);
      agreed &= results.allAgree() && own.outcome().failures().isEmpty();
    }
    report.println(costs);
    return agreed ? 0 : 1;
  }

  private List<SqlSuite.Query> chosenQueries() throws IOException {
    List<SqlSuite.Query> all = suite.queries(scale.doubleValue(), runs);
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
}
