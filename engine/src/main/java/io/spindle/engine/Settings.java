package io.spindle.engine;

import io.spindle.engine.work.Progress;
import java.nio.file.Path;
import java.time.Clock;
import java.time.ZoneId;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How an engine runs. Only the clock can change an answer.
 *
 * @param threads how many threads share a job, the caller's included
 * @param compilation when expressions become generated code
 * @param optimizing whether plans are rewritten before they run
 * @param progress hears how far long work has come
 * @param clock what {@code now()} reads
 * @param memory the budget in bytes for all that the engine runs; by default the whole heap
 * @param spillFolder where rows go that do not fit the budget
 * @param connectivity how other databases are reached
 */
public record Settings(
    int threads,
    Compilation compilation,
    boolean optimizing,
    Progress progress,
    Clock clock,
    long memory,
    Path spillFolder,
    Connectivity connectivity) {
  private static final int MOST_THREADS = 4096;
  private static final long LEAST_MEMORY = 64L << 20;

  public Settings {
    if (threads < 1) {
      throw new IllegalArgumentException("threads must be at least 1, not " + threads);
    }
    if (memory < 1) {
      throw new IllegalArgumentException("memory must be positive, not " + memory);
    }
  }

  public static Settings defaults() {
    return new Settings(
        Runtime.getRuntime().availableProcessors(),
        Compilation.AUTO,
        true,
        Progress.NONE,
        Clock.system(ZoneId.systemDefault()),
        Runtime.getRuntime().maxMemory(),
        Path.of(System.getProperty("java.io.tmpdir")),
        Connectivity.USUAL);
  }

  /** Reads a user's count of threads, or throws an {@link IllegalArgumentException}. */
  public static int parseThreads(String text) {
    int count = text.matches("[0-9]{1,9}") ? Integer.parseInt(text) : 0;
    if (count < 1 || count > MOST_THREADS) {
      throw new IllegalArgumentException(
          "expected a number from 1 to " + MOST_THREADS + " but was '" + text + "'");
    }
    return count;
  }

  /** Reads a size such as {@code 2g} as bytes, or throws an {@link IllegalArgumentException}. */
  public static long parseMemory(String text) {
    Matcher size = Pattern.compile("([0-9]{1,6})([mgt])b?").matcher(text.toLowerCase(Locale.ROOT));
    long bytes =
        size.matches()
            ? Long.parseLong(size.group(1)) << (20 + 10 * "mgt".indexOf(size.group(2)))
            : 0;
    if (bytes < LEAST_MEMORY) {
      throw new IllegalArgumentException(
          "expected a size of 64m or more, such as 1500m or 2g, but was '" + text + "'");
    }
    return bytes;
  }

  public Settings withThreads(int count) {
    return new Settings(
        count, compilation, optimizing, progress, clock, memory, spillFolder, connectivity);
  }

  public Settings withCompilation(Compilation when) {
    return new Settings(
        threads, when, optimizing, progress, clock, memory, spillFolder, connectivity);
  }

  public Settings withOptimizing(boolean enabled) {
    return new Settings(
        threads, compilation, enabled, progress, clock, memory, spillFolder, connectivity);
  }

  public Settings withProgress(Progress listener) {
    return new Settings(
        threads, compilation, optimizing, listener, clock, memory, spillFolder, connectivity);
  }

  public Settings withClock(Clock source) {
    return new Settings(
        threads, compilation, optimizing, progress, source, memory, spillFolder, connectivity);
  }

  public Settings withMemory(long bytes) {
    return new Settings(
        threads, compilation, optimizing, progress, clock, bytes, spillFolder, connectivity);
  }

  public Settings withSpillFolder(Path folder) {
    return new Settings(
        threads, compilation, optimizing, progress, clock, memory, folder, connectivity);
  }

  public Settings withConnectivity(Connectivity how) {
    return new Settings(
        threads, compilation, optimizing, progress, clock, memory, spillFolder, how);
  }
}
