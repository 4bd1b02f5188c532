package io.spindle.bench;

import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The command line of {@code bench/stored}. */
@Command(
    name = "bench/stored",
    description = "Loads, changes and queries tables on disk, and fails if the engines disagree.",
    sortOptions = false)
public final class StoredCommand implements Callable<Integer> {
  private static final int MOST_RUNS = 200;

  @Spec private CommandSpec spec = CommandSpec.create();

  @Option(
      names = "--scale",
      paramLabel = "SCALE",
      description = "The share of the full row counts. Default: 1, which needs 25 GB of disk.")
  private double scale = 1;

  @Option(
      names = "--only",
      split = ",",
      paramLabel = "SUITE",
      description = "Any of ${COMPLETION-CANDIDATES}. Default: all.")
  private List<StoredSuite> suites = new ArrayList<>(List.of(StoredSuite.values()));

  @Option(
      names = "--engines",
      split = ",",
      paramLabel = "ENGINE",
      description = "Any of ${COMPLETION-CANDIDATES}. Default: all.")
  private List<Contender> engines = new ArrayList<>(List.of(Contender.values()));

  @Option(names = "--keep", description = "Leaves each suite's files in bench/data.")
  private boolean keep;

  @Option(names = "--help", usageHelp = true, description = "Shows this help.")
  boolean help;

  private final ChildJvms jvms;
  private final Path dataHome;

  private StoredCommand(Path distribution, Path dataHome) {
    this.jvms = new ChildJvms(distribution);
    this.dataHome = dataHome.toAbsolutePath();
  }

  public static void main(String[] args) {
    Path checkout = Path.of(System.getProperty("spindle.checkout", ""));
    System.exit(
        commandLine(checkout.resolve("target/spindle"), checkout.resolve("bench/data"))
            .execute(args));
  }

  static CommandLine commandLine(Path distribution, Path dataHome) {
    return new CommandLine(new StoredCommand(distribution, dataHome))
        .setCaseInsensitiveEnumValuesAllowed(true);
  }

  @Override
  public Integer call() throws IOException, InterruptedException, SQLException {
    if (!(scale > 0)) {
      throw new ParameterException(spec.commandLine(), "--scale must be above 0");
    }
    spec.commandLine().getOut().printf("Scale %s on %s.%n%n", scale, Machine.description());
    Files.createDirectories(dataHome);
    boolean agreed = true;
    for (StoredSuite suite : suites) {
      Path folder = Files.createTempDirectory(dataHome, suite + "-");
      try {
        agreed &= compare(suite, folder);
      } finally {
        if (!keep) {
          Folders.delete(folder);
        }
      }
    }
    return agreed ? 0 : 1;
  }

  private boolean compare(StoredSuite suite, Path folder)
      throws IOException, InterruptedException, SQLException {
    Set<Contender> contenders = EnumSet.copyOf(engines);
    contenders.retainAll(suite.contenders());
    suite.generate(folder, scale);
    List<Job> jobs = new ArrayList<>();
    for (Contender contender : contenders) {
      jobs.addAll(suite.jobs(contender, folder, scale, MOST_RUNS));
    }
    PrintWriter report = spec.commandLine().getOut();
    Results results = Results.of(jobs, jvms, spec.commandLine().getErr());
    report.println(results.table("Warm time, ms (median)", Measurement::warmMillis));
    report.println(results.table("First run, ms", Measurement::firstMillis));
    report.println(results.table("Peak memory of the process, MB", Measurement::peakMegabytes));
    if (suite == StoredSuite.FILES) {
      return results.allAgree();
    }
    MarkdownTable sizes = new MarkdownTable("Size of the table, MB", List.of("Engine", "File"));
    for (Contender contender : contenders) {
      File file = suite.file(contender, folder).toFile();
      sizes.add(contender.toString(), List.of(file.length() / 1e6));
    }
    report.println(sizes);
    return results.allAgree();
  }
}
