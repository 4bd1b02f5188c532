package io.spindle.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The command line of {@code bench/database}. */
@Command(
    name = "bench/database",
    description =
        "Starts a PostgreSQL, reads TPC-H's orders from it and writes them back, and fails if an"
            + " answer is wrong.",
    sortOptions = false)
public final class DatabaseCommand implements Callable<Integer> {
  @Spec private CommandSpec spec = CommandSpec.create();

  @Option(
      names = "--scale",
      paramLabel = "SCALE",
      description = "TPC-H's scale factor. Default: 1, which has 1.5 million orders.")
  private double scale = 1;

  @Option(
      names = "--only",
      split = ",",
      paramLabel = "TASK",
      description = "Any of ${COMPLETION-CANDIDATES}. Default: all.")
  private List<DatabaseTask> tasks = new ArrayList<>(List.of(DatabaseTask.values()));

  @Option(
      names = "--engines",
      split = ",",
      paramLabel = "ENGINE",
      description = "Spindle, esProc or both, which is the default.")
  private List<Contender> engines = new ArrayList<>(List.of(Contender.SPINDLE, Contender.ESPROC));

  @Option(names = "--help", usageHelp = true, description = "Shows this help.")
  boolean help;

  private final ChildJvms jvms;
  private final Map<DatabaseTask, Map<Contender, DatabaseWorker.Outcome>> outcomes =
      new EnumMap<>(DatabaseTask.class);

  private DatabaseCommand(Path distribution) {
    this.jvms = new ChildJvms(distribution);
  }

  public static void main(String[] args) {
    Path checkout = Path.of(System.getProperty("spindle.checkout", ""));
    System.exit(
        new CommandLine(new DatabaseCommand(checkout.resolve("target/spindle")))
            .setCaseInsensitiveEnumValuesAllowed(true)
            .execute(args));
  }

  @Override
  public Integer call() throws IOException, InterruptedException, SQLException {
    if (!(scale > 0) || engines.contains(Contender.DUCKDB)) {
      throw new ParameterException(
          spec.commandLine(), "--scale must be above 0, and the engines Spindle or esProc");
    }
    Path programs =
        Postgres.programs()
            .orElseThrow(
                () -> new ParameterException(spec.commandLine(), "PostgreSQL is not installed"));
    PrintWriter report = spec.commandLine().getOut();
    boolean agreed = true;
    try (Postgres server =
        new Postgres(programs, "shared_buffers=1GB", "max_wal_size=4GB", "autovacuum=off")) {
      String url = server.urlWithLogin();
      report.printf(
          "Scale %s on %s, PostgreSQL %s.%n%n",
          scale, Machine.description(), Postgres.sql(url, "show server_version"));
      load(url);
      String read = Postgres.sql(url, DatabaseTask.SUMMARY_IN_SQL);
      String written = Postgres.sql(url, DatabaseTask.DIGEST.formatted("orders"));
      for (DatabaseTask task : tasks) {
        for (Contender engine : engines) {
          agreed &= measure(task, engine, server, task == DatabaseTask.READ ? read : written);
        }
      }
    }
    report.println(table("Time, ms (best run)", DatabaseWorker.Outcome::millis));
    report.println(table("CPU time of the client, ms", DatabaseWorker.Outcome::clientMillis));
    report.println(table("CPU time of the server, ms", DatabaseWorker.Outcome::serverMillis));
    return agreed ? 0 : 1;
  }

  private void load(String url) throws IOException, SQLException {
    DataTable orders = DataTable.named("orders");
    String columns =
        orders.fields().stream()
            .map(field -> field.name() + " " + field.sqlType())
            .collect(joining(",", "(", ",primary key(o_orderkey))"));
    Postgres.sql(url, "create table orders" + columns + ";create table copied" + columns);
    try (Connection connection = DriverManager.getConnection(url);
        Stream<String> lines = orders.lines().apply(scale)) {
      CopyIn copy =
          connection
              .unwrap(PGConnection.class)
              .getCopyAPI()
              .copyIn("copy orders from stdin (delimiter '|')");
      for (Iterator<String> rest = lines.iterator(); rest.hasNext(); ) {
        byte[] line = (rest.next() + "\n").getBytes(UTF_8);
        copy.writeToCopy(line, 0, line.length);
      }
      copy.endCopy();
    }
    Postgres.sql(url, "vacuum freeze analyze");
    Postgres.sql(url, "checkpoint");
  }

  private boolean measure(DatabaseTask task, Contender engine, Postgres server, String expected)
      throws IOException, InterruptedException {
    PrintWriter log = spec.commandLine().getErr();
    DatabaseWorker.Outcome outcome =
        jvms.exchange(
            engine,
            DatabaseWorker.class,
            new DatabaseWorker.Order(
                engine, task, server.urlWithLogin(), server.processId(), Machine.cores()),
            DatabaseWorker.Outcome.class,
            task.toString());
    outcomes.computeIfAbsent(task, _ -> new EnumMap<>(Contender.class)).put(engine, outcome);
    log.printf("%s on %s: %.0f ms%n", task, engine, outcome.millis());
    boolean isRight = outcome.answer().equals(expected);
    if (!isRight) {
      log.printf("The answer is %s, and should be %s.%n", outcome.answer(), expected);
    }
    return isRight;
  }

  private MarkdownTable table(String title, ToDoubleFunction<DatabaseWorker.Outcome> figure) {
    MarkdownTable table =
        new MarkdownTable(title, List.of("Task", "Spindle", "esProc", "esProc / Spindle"));
    outcomes.forEach(
        (task, each) -> {
          List<Double> both =
              Stream.of(Contender.SPINDLE, Contender.ESPROC)
                  .map(
                      engine ->
                          each.containsKey(engine)
                              ? figure.applyAsDouble(each.get(engine))
                              : Double.NaN)
                  .toList();
          table.add(
              task.toString().toLowerCase(Locale.ROOT),
              List.of(both.get(0), both.get(1), both.get(1) / both.get(0)));
        });
    return table;
  }
}
