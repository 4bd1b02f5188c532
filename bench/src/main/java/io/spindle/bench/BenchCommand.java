package io.spindle.bench;

import java.io.IOException;
import java.io.PrintWriter;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The command line of {@code bench/run}. */
@Command(
    name = "bench/run",
    description =
        "Runs Spindle, DuckDB, esProc and pandas on the same work, and fails if they disagree.",
    sortOptions = false)
public final class BenchCommand implements Callable<Integer> {
  private static final List<String> EXTRAS = List.of("java-api", "threads", "heap", "start-up");
  private static final List<String> ENGINES = List.of("spindle", "duckdb", "esproc", Pandas.NAME);
  private static final List<String> THREADED_WORKLOADS = List.of("q1", "read-text");

  @Spec private CommandSpec spec = CommandSpec.create();

  @Option(
      names = "--scale",
      paramLabel = "SCALE",
      description =
          "The scale of the data; at 1, TPC-H SF1 and ten million trades and events. Default: 1.")
  private BigDecimal scale = BigDecimal.ONE;

  @Option(
      names = "--only",
      split = ",",
      paramLabel = "NAME",
      description = "Workloads, and any of java-api, threads, heap and start-up. Default: all.")
  private List<String> only = allNames();

  @Option(
      names = "--engines",
      split = ",",
      paramLabel = "ENGINE",
      description = "Any of spindle, duckdb, esproc and pandas. Default: all.")
  private List<String> engines = new ArrayList<>(ENGINES);

  @Option(
      names = "--python",
      paramLabel = "PROGRAM",
      description = "The interpreter that has pandas and pyarrow. Default: python3.")
  private String python = "python3";

  @Option(
      names = "--runs",
      paramLabel = "N",
      description =
          "The most runs of each workload; fewer are made if they take over 5 s. Default: 200.")
  private int runs = 200;

  @Option(
      names = "--data",
      paramLabel = "DIR",
      description =
          "Where the tables are; missing ones are generated. Default: bench/data/sfSCALE.")
  private @Nullable Path data;

  @Option(
      names = "--scripts",
      paramLabel = "DIR",
      description = "A folder whose NAME.spl files replace the workloads' own scripts.")
  private @Nullable Path scripts;

  @Option(names = "--help", usageHelp = true, description = "Shows this help.")
  boolean help;

  private final Path distribution;
  private final Path dataHome;

  private BenchCommand(Path distribution, Path dataHome) {
    this.distribution = distribution;
    this.dataHome = dataHome;
  }

  public static void main(String[] args) {
    Path checkout = Path.of(System.getProperty("spindle.checkout", ""));
    System.exit(
        commandLine(checkout.resolve("target/spindle"), checkout.resolve("bench/data"))
            .execute(args));
  }

  static CommandLine commandLine(Path distribution, Path dataHome) {
    return new CommandLine(new BenchCommand(distribution, dataHome));
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    checkOptions();
    String scaleText = scale.stripTrailingZeros().toPlainString();
    Path folder = (data == null ? dataHome.resolve("sf" + scaleText) : data).toAbsolutePath();
    DataTable.generate(folder, scale.doubleValue());

    PrintWriter report = spec.commandLine().getOut();
    Set<Contender> contenders = EnumSet.allOf(Contender.class);
    contenders.removeIf(contender -> !engines.contains(contender.name().toLowerCase(Locale.ROOT)));
    Benchmark benchmark =
        new Benchmark(
            new ChildJvms(distribution),
            folder,
            contenders,
            runs,
            report,
            spec.commandLine().getErr());
    report.printf("Scale %s on %s.%n%n", scaleText, Machine.description());
    List<String> chosen = Workload.names().stream().filter(only::contains).toList();
    boolean agreed = chosen.isEmpty() || benchmark.compare(workloads(chosen), pandas(report));
    List<String> expressible =
        JavaApiWorkloads.names().stream()
            .filter(name -> chosen.isEmpty() || chosen.contains(name))
            .toList();
    if (only.contains("java-api") && contenders.contains(Contender.SPINDLE)) {
      if (expressible.isEmpty()) {
        report.printf("The Java API can express none of these workloads.%n%n");
      } else {
        agreed &= benchmark.compareJavaApi(workloads(expressible));
      }
    }
    if (only.contains("threads") && contenders.contains(Contender.SPINDLE)) {
      benchmark.reportThreads(workloads(THREADED_WORKLOADS));
    }
    if (only.contains("heap") && contenders.contains(Contender.SPINDLE)) {
      benchmark.reportHeap();
    }
    if (only.contains("start-up")) {
      benchmark.reportStartUp();
    }
    return agreed ? 0 : 1;
  }

  /** pandas if it is wanted and installed. The report says which version, or why there is none. */
  private Optional<Pandas> pandas(PrintWriter report) {
    if (!engines.contains(Pandas.NAME)) {
      return Optional.empty();
    }
    Pandas pandas = new Pandas(python);
    try {
      report.printf("Python has %s.%n%n", pandas.versions());
      return Optional.of(pandas);
    } catch (IOException absent) {
      report.printf(
          "pandas is left out, since %s cannot load it: %s.%n%n", python, absent.getMessage());
      return Optional.empty();
    }
  }

  private void checkOptions() {
    engines.replaceAll(name -> name.toLowerCase(Locale.ROOT));
    require(ENGINES.containsAll(engines), "--engines takes " + String.join(", ", ENGINES));
    require(scale.signum() > 0, "--scale must be above 0");
    require(runs >= 2, "--runs must be at least 2: one cold and one warm");
    require(allNames().containsAll(only), "--only takes " + String.join(", ", allNames()));
    require(scripts == null || Files.isDirectory(scripts), "--scripts must name a folder");
  }

  private void require(boolean condition, String message) {
    if (!condition) {
      throw new ParameterException(spec.commandLine(), message);
    }
  }

  private List<Workload> workloads(List<String> names) throws IOException {
    List<Workload> workloads = new ArrayList<>();
    for (String name : names) {
      Workload workload = Workload.named(name);
      workloads.add(scripts == null ? workload : workload.withScriptFrom(scripts));
    }
    return workloads;
  }

  private static List<String> allNames() {
    return new ArrayList<>(Stream.concat(Workload.names().stream(), EXTRAS.stream()).toList());
  }
}
