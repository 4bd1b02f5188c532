package io.spindle.bench;

import static io.spindle.bench.Contender.DUCKDB;
import static io.spindle.bench.Contender.SPINDLE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * Work on a table that each engine keeps on disk, in a folder of its own. Step S of suite N is
 * N-S.spl and N-S.sql in the {@code stored} resource folder.
 */
enum StoredSuite {
  BINARY(1_500_000, 0.6e9, List.of("load"), List.of("read")),
  BANK(10_000_000, 25e9, List.of("load", "merge"), List.of("steps")),
  EVENTS(
      20_000_000,
      15e9,
      List.of("load"),
      List.of("sum", "by-campaign", "7-sums", "250-sums", "dashboard")),
  SCAN(1_500_000_000, 12e9, List.of("load"), List.of("sum")),
  FILES(
      1_500_000,
      3e9,
      List.of(),
      List.of(
          "read-csv",
          "read-quoted",
          "read-jsonl",
          "read-parquet",
          "query-csv",
          "query-jsonl",
          "query-parquet",
          "write-csv",
          "write-jsonl",
          "write-parquet"));

  private final long rowsAtScaleOne;
  private final double bytesAtScaleOne;

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  private final List<String> changes;

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  private final List<String> queries;

  StoredSuite(
      long rowsAtScaleOne, double bytesAtScaleOne, List<String> changes, List<String> queries) {
    this.rowsAtScaleOne = rowsAtScaleOne;
    this.bytesAtScaleOne = bytesAtScaleOne;
    this.changes = changes;
    this.queries = queries;
  }

  /** esProc would take hours over the two largest tables, and lacks most formats. */
  Set<Contender> contenders() {
    return switch (this) {
      case BINARY, BANK -> EnumSet.allOf(Contender.class);
      case EVENTS, SCAN, FILES -> EnumSet.of(SPINDLE, DUCKDB);
    };
  }

  /** Writes the text files that the engines load. */
  void generate(Path folder, double scale) throws IOException, SQLException {
    DataTable.requireRoom(folder, scale * bytesAtScaleOne);
    if (this == BINARY || this == FILES) {
      DataTable.named("orders").write(scale, folder);
    }
    if (this == BANK || this == EVENTS || this == FILES) {
      try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
          Statement statement = connection.createStatement()) {
        statement.execute("set variable folder = " + DuckDbRunner.quoted(folder));
        statement.execute(text("data.sql", scale));
      }
    }
  }

  /** The steps in order. A change is made once, since it leaves the table different. */
  List<Job> jobs(Contender contender, Path folder, double scale, int runs) throws IOException {
    Path file = file(contender, folder);
    Files.createDirectories(file.resolveSibling(""));
    List<Job> jobs = new ArrayList<>();
    for (String step : changes) {
      jobs.add(Job.onFile(contender, workload(step, scale), file, Machine.cores(), 1));
    }
    // The scan gives the rate of one core.
    int threads = this == SCAN ? 1 : Machine.cores();
    for (String step : queries) {
      jobs.add(Job.onFile(contender, workload(step, scale), file, threads, runs));
    }
    return jobs;
  }

  Path file(Contender contender, Path folder) {
    String extension = contender == DUCKDB ? ".duckdb" : this == BINARY ? ".btx" : ".ctx";
    return folder.resolve(contender.toString(), this + "-table" + extension);
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }

  private Workload workload(String step, double scale) {
    return new Workload(
        this + "-" + step, text(step + ".spl", scale), text(step + ".sql", scale), false);
  }

  private String text(String file, double scale) {
    return Template.expand(
        Workload.resource("stored/" + this + "-" + file), Math.round(scale * rowsAtScaleOne));
  }
}
