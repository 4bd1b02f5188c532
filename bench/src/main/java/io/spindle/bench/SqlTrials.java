package io.spindle.bench;

import static io.spindle.bench.Contender.DUCKDB;
import static io.spindle.bench.Contender.SPINDLE;
import static java.util.Objects.requireNonNull;

import io.spindle.engine.Settings;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Takes one engine at a time through a suite.
 *
 * @param memory the budget as a user writes it, or empty
 */
record SqlTrials(
    SqlSuite suite,
    ChildJvms jvms,
    Path data,
    List<SqlSuite.Query> queries,
    int runs,
    double seconds,
    boolean usesFiles,
    String memory,
    boolean throughCommand,
    PrintWriter log) {
  /**
   * What an engine did.
   *
   * @param alone the same queries' times with a process for each, if that was asked for
   * @param costs a figure for each of the headings after the first
   */
  record Trial(SqlWorker.Outcome outcome, SqlWorker.Outcome alone, List<Double> costs) {
    static final List<String> HEADINGS =
        List.of("Engine", "Loading, s", "Files, MB", "Peak memory, MB");
  }

  Trial run(Contender contender, boolean keys, boolean doubles)
      throws IOException, InterruptedException {
    List<String> loading =
        Stream.concat(
                suite.tables().stream().flatMap(table -> table.loading(data, keys, doubles)),
                suite.derivations().stream())
            .toList();
    if (!usesFiles) {
      SqlWorker.Outcome outcome = work(contender, "", loading, queries, runs);
      return new Trial(
          outcome, outcome, List.of(outcome.setUpMillis() / 1000, Double.NaN, peakOf(outcome)));
    }
    Path folder = Files.createTempDirectory(data, "database-");
    try {
      String database = folder.resolve("tables").toString();
      List<String> saving = contender == DUCKDB ? List.of("checkpoint") : List.of();
      double loadMillis =
          work(
                  contender,
                  database,
                  Stream.concat(loading.stream(), saving.stream()).toList(),
                  List.of(),
                  0)
              .setUpMillis();
      double megabytes = Folders.bytesIn(folder) / 1e6;
      SqlWorker.Outcome outcome = work(contender, database, List.of(), queries, runs);
      return new Trial(
          outcome,
          throughCommand ? alone(contender, database, outcome) : outcome,
          List.of(loadMillis / 1000, megabytes, peakOf(outcome)));
    } finally {
      Folders.delete(folder);
    }
  }

  /** DuckDB's own command is native, so its time leaves out the start of the JVM and the driver. */
  private SqlWorker.Outcome alone(Contender contender, String database, SqlWorker.Outcome together)
      throws IOException, InterruptedException {
    Map<String, Measurement> times = new LinkedHashMap<>();
    for (SqlSuite.Query query : queries) {
      SqlScript script = query.scripts().getFirst();
      Measurement known = together.queries().get(query.name());
      if (known == null || !script.parameters().isEmpty()) {
        continue;
      }
      double millis;
      if (contender == SPINDLE) {
        millis =
            jvms.commandMillis(
                List.of(
                    "sql",
                    "--db",
                    database,
                    String.join(";", script.before()) + ";" + script.timed()));
      } else {
        SqlWorker.Outcome once = work(contender, database, List.of(), List.of(query), 1);
        millis =
            once.setUpMillis() + requireNonNull(once.queries().get(query.name())).firstMillis();
      }
      times.put(query.name(), new Measurement(List.of(millis), Double.NaN, known.answer()));
    }
    return new SqlWorker.Outcome(0, times, together.untied(), List.of());
  }

  private SqlWorker.Outcome work(
      Contender contender,
      String database,
      List<String> statements,
      List<SqlSuite.Query> timed,
      int mostRuns)
      throws IOException, InterruptedException {
    List<String> setUp = new ArrayList<>(contender == DUCKDB ? duckDbSettings() : List.of());
    setUp.addAll(statements);
    boolean limitsSpindle = contender == SPINDLE && !memory.isEmpty();
    String url =
        (contender == SPINDLE ? "jdbc:spindle:" : "jdbc:duckdb:")
            + database
            + (limitsSpindle ? "?memory=" + memory : "");
    SqlWorker.Outcome outcome =
        (limitsSpindle ? jvms.within(memory) : jvms)
            .exchange(
                contender,
                SqlWorker.class,
                new SqlWorker.Task(url, setUp, timed, mostRuns, seconds),
                SqlWorker.Outcome.class,
                suite.title());
    outcome.failures().forEach(failure -> log.printf("%s failed on %s%n", contender, failure));
    return outcome;
  }

  /** The first two make DuckDB answer as PostgreSQL does. */
  private List<String> duckDbSettings() {
    List<String> settings =
        new ArrayList<>(
            List.of(
                "set default_null_order = 'nulls_last_on_asc_first_on_desc'",
                "set integer_division = true"));
    if (!memory.isEmpty()) {
      settings.add("set memory_limit = '" + (Settings.parseMemory(memory) >> 20) + "MiB'");
    }
    return settings;
  }

  private static double peakOf(SqlWorker.Outcome outcome) {
    return outcome.queries().values().stream()
        .mapToDouble(Measurement::peakMegabytes)
        .max()
        .orElse(Double.NaN);
  }
}
