package io.spindle.cli;

import static io.spindle.cli.Outcome.success;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs a copy of the distribution as a user would: through a link, from a path with spaces. */
class DistributionIT {
  @TempDir static Path folder;

  @BeforeAll
  static void install() throws Exception {
    Files.createSymbolicLink(
        folder.resolve("link"), copyOfDistribution("my tools").resolve("bin/spindle"));
    assertThat(Outcome.ofProcess(spindle("eval", "1+1"))).isEqualTo(success("2\n"));
  }

  @Test
  void startsFromTheCacheThatItMadeOnFirstUse() throws Exception {
    Outcome outcome = withOptions("-Xlog:class+load", "eval", "1+1");
    assertThat(outcome.out()).contains("io.spindle.cli.Main source: shared objects file");
  }

  @Test
  void splThatUsesNoSqlNeverLoadsCalcite() throws Exception {
    String log = "-Xlog:class+load";
    assertThat(withOptions(log, "sql", "select 1").out())
        .contains("org.apache.calcite.sql.SqlNode source: shared objects file");
    assertThat(withOptions(log, "eval", "to(5000).groups(~%2;count(1))", "--format", "csv").out())
        .contains("io.spindle.spl.Library")
        .doesNotContain("org.apache.calcite");
  }

  @Test
  void sqlRunsOnTheShippedJarsWithoutWarnings() throws Exception {
    Path script = folder.resolve("my tools/libexec/training/training.sql");
    Outcome piped = Outcome.ofProcess(spindle("sql").redirectInput(script.toFile()));
    assertThat(piped.err()).isEmpty();
    assertThat(piped.out()).contains("20000");
    assertThat(Outcome.ofProcess(spindle("eval", "connect().query@1(\"select 6*7\")")))
        .isEqualTo(success("42\n"));
  }

  @Test
  void findsADriverInItsFolder() throws Exception {
    Path jar;
    try (Stream<Path> jars = Files.list(folder.resolve("my tools/lib"))) {
      jar = jars.filter(file -> file.toString().contains("/postgresql-")).findAny().orElseThrow();
    }
    Path home = copyOfDistribution("moved driver");
    Files.move(home.resolve("lib").resolve(jar.getFileName()), home.resolve("drivers/pg.jar"));
    ProcessBuilder command = spindle("eval", "connect(\"org.postgresql.Driver\",\"jdbc:other:a\")");
    command.command().set(0, home.resolve("bin/spindle").toString());
    command.environment().put("SPINDLE_JAVA_OPTS", "-Xshare:auto");
    assertThat(Outcome.ofProcess(command).err()).contains("the driver does not take this URL");
  }

  @Test
  void damagedOrUnwritableCacheIsHarmless() throws Exception {
    Path home = copyOfDistribution("damaged");
    ProcessBuilder command =
        new ProcessBuilder(home.resolve("bin/spindle").toString(), "eval", "1+1");
    Path cache = Files.writeString(home.resolve("cache"), "a file, where the folder should go");
    assertThat(Outcome.ofProcess(command)).isEqualTo(success("2\n"));

    Files.delete(cache);
    assertThat(Outcome.ofProcess(command)).isEqualTo(success("2\n"));
    Path archive = find(cache, ".aot");
    Files.delete(archive);
    Files.writeString(archive, "damaged");
    assertThat(Outcome.ofProcess(command)).isEqualTo(success("2\n"));

    // Older than the jars, as after an upgrade.
    Files.setLastModifiedTime(find(cache, ".key"), FileTime.fromMillis(0));
    assertThat(Outcome.ofProcess(command)).isEqualTo(success("2\n"));
    assertThat(Files.size(archive)).isGreaterThan(1_000_000);
  }

  @Test
  void userOptionsWinWithoutWarnings() throws Exception {
    for (String options : List.of("-Xmx64m", "-XX:+UseSerialGC  -Xms8m", "-Xshare:off")) {
      assertThat(withOptions(options, "eval", "1+1")).as(options).isEqualTo(success("2\n"));
    }
  }

  @Test
  void passesOverJavaHomeThatIsTooOld() throws Exception {
    Path old = Files.createDirectories(folder.resolve("jdk17/bin")).getParent();
    Files.createSymbolicLink(old.resolve("bin/javac"), folder.resolve("link"));
    Files.writeString(old.resolve("release"), "JAVA_VERSION=\"17.0.15\"\n");
    ProcessBuilder command = spindle("--version");
    command.environment().put("JAVA_HOME", old.toString());
    command
        .environment()
        .merge("PATH", ":" + System.getProperty("java.home") + "/bin", String::concat);
    assertThat(Outcome.ofProcess(command).out()).matches("Spindle \\d.*\n");
  }

  @Test
  void speaksUtf8UnderThePlainLocale() throws Exception {
    // In a file, since this JVM's own locale could garble an argument.
    Path script = Files.writeString(folder.resolve("utf8.sh"), "LC_ALL=C ./link eval '\"東京\"'");
    assertThat(
            Outcome.ofProcess(
                new ProcessBuilder("sh", script.toString()).directory(folder.toFile())))
        .isEqualTo(success("東京\n"));
  }

  @Test
  void endsQuietlyWhenItsReaderLeaves() throws Exception {
    Process process = spindle("eval", "to(1000000)", "--format", "csv").start();
    process.getInputStream().close();
    assertThat(new String(process.getErrorStream().readAllBytes(), UTF_8)).isEmpty();
    assertThat(process.waitFor()).isZero();
  }

  @Test
  void runningOutOfMemoryIsExplained() throws Exception {
    Outcome outcome = withOptions("-Xmx32m", "eval", "to(1000).(to(100000).([~,~]))");
    assertThat(outcome.status()).isEqualTo(1);
    assertThat(outcome.err()).contains("memory").doesNotContain("\tat ");
  }

  @Test
  void theMemoryBudgetSizesTheHeap() throws Exception {
    for (List<String> budget : List.of(List.of("--memory", "1g"), List.of("--memory=1024MB"))) {
      String[] args =
          Stream.concat(Stream.of("eval", "1+1"), budget.stream()).toArray(String[]::new);
      assertThat(withOptions("-XX:+PrintCommandLineFlags", args).out())
          .contains("-XX:MaxHeapSize=" + (1280L << 20));
    }
  }

  @Test
  void sortsAndGroupsMoreThanTheHeapHolds() throws Exception {
    String rows =
        "to(300).cursor().news(to(~*10000,~*10000+9999);~*7919%3000017:k,\"row number \"/~:s)";
    String job = "[%s.sortx(k).skip(),%s.groupx(s;sum(k)).skip()]".formatted(rows, rows);
    assertThat(Outcome.ofProcess(spindle("eval", job, "--memory", "64m", "--format", "json")))
        .isEqualTo(success("[3000000,3000000]\n"));
  }

  @Test
  void loadsWideRowsWithinASmallBudget() throws Exception {
    List<String> lines =
        Stream.iterate(1, n -> n + 1)
            .limit(1_000_000)
            .map(n -> n + "," + (n + " ").repeat(12))
            .toList();
    Files.write(folder.resolve("wide.csv"), lines);
    String load =
        "create table t (n int primary key, note text); copy t from 'wide.csv' (format csv); select sum(length(note)) from t";
    Outcome outcome = Outcome.ofProcess(spindle("sql", load, "--db", "wide", "--memory", "100m"));
    assertThat(outcome.out()).as(outcome.err()).contains("82666752");
  }

  private static Outcome withOptions(String options, String... args) throws Exception {
    ProcessBuilder command = spindle(args);
    command.environment().put("SPINDLE_JAVA_OPTS", options);
    return Outcome.ofProcess(command);
  }

  private static ProcessBuilder spindle(String... args) {
    ProcessBuilder command = new ProcessBuilder(folder.resolve("link").toString());
    command.command().addAll(List.of(args));
    return command.directory(folder.toFile());
  }

  private static Path copyOfDistribution(String name) throws Exception {
    Path built = Path.of(System.getProperty("spindle.distribution"));
    Path copy = Files.createDirectory(folder.resolve(name));
    ProcessBuilder command =
        new ProcessBuilder("cp", "-R", "bin", "drivers", "lib", "libexec", copy.toString());
    assertThat(Outcome.ofProcess(command.directory(built.toFile()))).isEqualTo(success(""));
    return copy;
  }

  private static Path find(Path parent, String suffix) throws IOException {
    try (Stream<Path> files = Files.list(parent)) {
      return files.filter(file -> file.toString().endsWith(suffix)).findFirst().orElseThrow();
    }
  }
}
