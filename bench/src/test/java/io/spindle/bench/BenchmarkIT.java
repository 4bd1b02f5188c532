package io.spindle.bench;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The whole benchmark, at a scale where its times mean nothing. */
class BenchmarkIT {
  private static final Map<String, JsonNode> DUCKDB_ANSWERS = new HashMap<>();

  @TempDir static Path data;
  @TempDir Path scripts;

  private final StringWriter report = new StringWriter();
  private final StringWriter log = new StringWriter();

  @BeforeAll
  static void generate() throws IOException {
    DataTable.generate(data, 0.02);
  }

  @ParameterizedTest
  @MethodSource("io.spindle.bench.Workload#names")
  void allEnginesGiveTheSameAnswer(String workload) throws Exception {
    JsonNode expected = duckDbAnswer(workload);
    assertThat(expected).isNotEmpty();
    assertThat(Answers.difference(answer(Contender.ESPROC, workload), expected))
        .as("esProc")
        .isEmpty();
    assertThat(Answers.difference(answer(Contender.SPINDLE, workload), expected))
        .as("Spindle")
        .isEmpty();
  }

  @ParameterizedTest
  @MethodSource("io.spindle.bench.JavaApiWorkloads#names")
  void javaApiGivesTheSameAnswer(String workload) throws Exception {
    Job job = Job.inMemory(Contender.SPINDLE, Workload.named(workload), data, 2, 2);
    JsonNode answer = Worker.measure(job.throughJavaApi()).answer();
    assertThat(Answers.difference(answer, duckDbAnswer(workload))).isEmpty();
  }

  @Test
  void pandasGivesTheSameAnswers() throws Exception {
    try (PandasRunner pandas = pandasOrSkip()) {
      for (String workload : Workload.names()) {
        pandas.load(workload, data);
        assertThat(Answers.difference(pandas.run().answer(), duckDbAnswer(workload)))
            .as(workload)
            .isEmpty();
      }
    }
  }

  @Test
  void missingPandasIsLeftOut() {
    String python = scripts.resolve("python").toString();
    assertThat(bench("--only", "q6", "--engines", "duckdb,pandas", "--python", python)).isZero();
    assertThat(report.toString())
        .contains("pandas is left out, since " + python, "| Workload | DuckDB |\n");
  }

  @Test
  void reportsEveryKindOfFigure() {
    assertThat(bench("--only", "q6,java-api,threads,heap,start-up")).as("%s", log).isZero();
    assertThat(report.toString())
        .contains(
            "Warm time",
            "First run",
            "Peak memory",
            "| q6 |",
            "DuckDB / Spindle",
            "Java API: warm time",
            "Speed-up",
            "| lineitem",
            "eval 1+1");
  }

  @Test
  void tpchInSqlAgreesWithDuckDbWithAndWithoutKeys() {
    int status =
        SqlCommand.commandLine(
                new TpchSuite(), Path.of(System.getProperty("spindle.distribution")), scripts)
            .setOut(new PrintWriter(report))
            .setErr(new PrintWriter(log))
            .execute("--scale", "0.02", "--runs", "2");
    assertThat(status).as("%s", log).isZero();
    assertThat(report.toString()).contains("With keys declared", "Without keys", "| q22 |");
  }

  @Test
  void theOperatorsAgreeWithDuckDbFromDiskAndWithinABudget() throws IOException {
    int status =
        SqlCommand.commandLine(new OperatorSuite(), distribution(), scripts)
            .setOut(new PrintWriter(report))
            .setErr(new PrintWriter(log))
            .execute("--scale", "0.01", "--runs", "2", "--memory", "128m", "--keys", "true");

    assertThat(status).as("%s", log).isZero();
    assertThat(report.toString()).contains("| join-range |", "Files, MB");
    assertThat(Chart.draw(Chart.noted(scripts)))
        .contains("within 128m, with keys declared", "<circle");
  }

  @ParameterizedTest
  @EnumSource
  void allEnginesAgreeOnStoredTables(StoredSuite suite) throws Exception {
    double scale = 0.001;
    suite.generate(scripts, scale);
    Results results = new Results(suite.contenders());
    for (Contender contender : suite.contenders()) {
      for (Job job : suite.jobs(contender, scripts, scale, 1)) {
        results.add(job.workload().name(), contender, Worker.measure(job));
      }
      if (suite != StoredSuite.FILES) {
        assertThat(suite.file(contender, scripts)).isNotEmptyFile();
      }
    }
    assertThat(results.mismatches()).isEmpty();
  }

  @Test
  void reportsTheSizeOfStoredTablesAndRemovesThem() {
    int status =
        StoredCommand.commandLine(distribution(), scripts)
            .setOut(new PrintWriter(report))
            .setErr(new PrintWriter(log))
            .execute("--scale", "0.001", "--only", "binary", "--engines", "spindle");
    assertThat(status).as("%s", log).isZero();
    assertThat(report.toString()).contains("| binary-read |", "Size of the table");
    assertThat(scripts).isEmptyDirectory();
  }

  @Test
  void wrongAnswerFailsTheRun() throws IOException {
    Files.writeString(scripts.resolve("distinct.spl"), "return [1,42]");
    assertThat(
            bench(
                "--only",
                "distinct",
                "--engines",
                "spindle,duckdb",
                "--scripts",
                scripts.toString()))
        .isEqualTo(1);
    assertThat(log.toString()).contains("Spindle and DuckDB disagree: value 1 is 42 against 4000");
  }

  @Test
  void outsideScriptNeedNotSuitEsProc() throws IOException {
    Files.writeString(scripts.resolve("distinct.spl"), "=unknown()");
    assertThat(bench("--only", "distinct", "--engines", "esproc", "--scripts", scripts.toString()))
        .isZero();
    assertThat(log.toString()).contains("esProc cannot run this script");
  }

  @Test
  void unknownWorkloadIsUsageError() {
    assertThat(bench("--only", "q99")).isEqualTo(2);
    assertThat(log.toString()).contains("--only takes q1, q2");
  }

  private static PandasRunner pandasOrSkip() {
    try {
      return new PandasRunner("python3");
    } catch (IOException absent) {
      return Assumptions.abort("python3 cannot load pandas: " + absent.getMessage());
    }
  }

  private static JsonNode duckDbAnswer(String workload) throws Exception {
    JsonNode known = DUCKDB_ANSWERS.get(workload);
    if (known == null) {
      known = answer(Contender.DUCKDB, workload);
      DUCKDB_ANSWERS.put(workload, known);
    }
    return known;
  }

  private static JsonNode answer(Contender contender, String workload) throws Exception {
    try (Runner runner = Job.inMemory(contender, Workload.named(workload), data, 2, 1).open()) {
      return runner.run().answer();
    }
  }

  private static Path distribution() {
    return Path.of(System.getProperty("spindle.distribution"));
  }

  private int bench(String... options) {
    List<String> args =
        new ArrayList<>(List.of("--scale", "0.02", "--runs", "2", "--data", data.toString()));
    args.addAll(List.of(options));
    return BenchCommand.commandLine(distribution(), data)
        .setOut(new PrintWriter(report))
        .setErr(new PrintWriter(log))
        .execute(args.toArray(String[]::new));
  }
}
