package io.spindle.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.scudata.dm.Env;
import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Starts each engine in a JVM of its own, so that first runs are cold and memory is its alone. */
public final class ChildJvms {
  private static final String JAVA_HOME = System.getProperty("java.home");
  private static final String JAVA = Path.of(JAVA_HOME, "bin", "java").toString();
  private static final String CLASS_PATH = System.getProperty("java.class.path");

  /** A young generation that holds a whole load keeps collections out of esProc's times. */
  private static final List<String> ESPROC_OPTIONS =
      List.of(
          "-XX:+UseParallelGC",
          "-XX:InitialRAMPercentage=75",
          "-XX:MaxRAMPercentage=75",
          "-XX:NewRatio=1",
          "-XX:+IgnoreUnrecognizedVMOptions",
          "-XX:+UseTransparentHugePages");

  private final Path launcher;

  /** What the launcher is told after a program's own arguments. */
  private final List<String> launcherOptions;

  public ChildJvms(Path distribution) {
    this(distribution.resolve("bin/spindle"), List.of());
  }

  private ChildJvms(Path launcher, List<String> launcherOptions) {
    this.launcher = launcher;
    this.launcherOptions = launcherOptions;
  }

  /** The same, with the heap that the launcher gives Spindle for a budget. */
  ChildJvms within(String memory) {
    return new ChildJvms(launcher, List.of("--memory=" + memory));
  }

  /** The time of Spindle's command, from start to exit. */
  double commandMillis(List<String> arguments) throws IOException, InterruptedException {
    ProcessBuilder command = new ProcessBuilder(launcher.toString());
    command.command().addAll(launcherOptions);
    command.command().addAll(arguments);
    long start = System.nanoTime();
    String _ = run(command, "spindle " + arguments.getFirst());
    return (System.nanoTime() - start) / 1e6;
  }

  Measurement measure(Job job) throws IOException, InterruptedException {
    return exchange(job.contender(), Worker.class, job, Measurement.class, job.workload().name());
  }

  /** Runs a program that reads the job from a JSON file and writes its result over it. */
  public <T> T exchange(
      Contender contender, Class<?> program, Object job, Class<T> result, String purpose)
      throws IOException, InterruptedException {
    Path file = Files.createTempFile("spindle-bench", ".json");
    try {
      Json.MAPPER.writeValue(file.toFile(), job);
      ProcessBuilder command =
          switch (contender) {
            case SPINDLE -> throughLauncher(program);
            case DUCKDB -> java(List.of("--enable-native-access=ALL-UNNAMED"), CLASS_PATH, program);
            case ESPROC -> java(ESPROC_OPTIONS, CLASS_PATH, program);
          };
      command.command().add(file.toString());
      command.command().addAll(launcherOptions);
      run(command, purpose + " on " + contender);
      return Json.MAPPER.readValue(file.toFile(), result);
    } finally {
      Files.delete(file);
    }
  }

  double lineitemMegabytes(Path data) throws IOException, InterruptedException {
    ProcessBuilder command = throughLauncher(HeapProbe.class);
    command.command().add(data.toString());
    return Long.parseLong(lastLine(run(command, "loading lineitem"))) / 1e6;
  }

  /** The time from starting a JVM until it has evaluated 1+1 and ended. */
  double startUpMillis(Contender contender) throws IOException, InterruptedException {
    ProcessBuilder command =
        switch (contender) {
          case SPINDLE -> new ProcessBuilder(launcher.toString(), "eval");
          case ESPROC -> java(List.of(), esProcFirst(), EsProcEval.class);
          case DUCKDB -> throw new IllegalArgumentException("DuckDB does not run SPL");
        };
    command.command().add("1+1");
    long start = System.nanoTime();
    String output = run(command, "1+1 on " + contender);
    double millis = (System.nanoTime() - start) / 1e6;
    if (!lastLine(output).equals("2")) {
      throw new IOException(contender + " answered 1+1 with " + output);
    }
    return millis;
  }

  /** The launcher is the one place that knows Spindle's JVM options. */
  private ProcessBuilder throughLauncher(Class<?> program) {
    ProcessBuilder command = new ProcessBuilder(launcher.toString());
    command.environment().put("SPINDLE_CLASSPATH", CLASS_PATH);
    command.environment().put("SPINDLE_MAIN_CLASS", program.getName());
    return command;
  }

  private static ProcessBuilder java(List<String> options, String classPath, Class<?> program) {
    ProcessBuilder command = new ProcessBuilder(JAVA);
    command.command().addAll(options);
    command.command().addAll(List.of("-cp", classPath, program.getName()));
    return command;
  }

  /** Spares esProc the opening of other engines' jars. */
  private static String esProcFirst() {
    return String.join(File.pathSeparator, source(Env.class), source(EsProcEval.class), CLASS_PATH);
  }

  private static String source(Class<?> type) {
    try {
      return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI()).toString();
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }

  static String run(ProcessBuilder command, String purpose)
      throws IOException, InterruptedException {
    command.environment().put("JAVA_HOME", JAVA_HOME);
    Process process = command.redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    if (process.waitFor() != 0) {
      throw new IOException(purpose + " failed:\n" + output);
    }
    return output;
  }

  private static String lastLine(String output) {
    return output.lines().reduce("", (_, line) -> line);
  }
}
