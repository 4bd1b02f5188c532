package io.spindle.bench;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.File;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A child JVM's program: reads a {@link Job} from a file and writes its measurement over it. */
public final class Worker {
  /** An engine stops repeating a job after this long, once it has done the fewest runs. */
  private static final long PATIENCE_NANOS = 5_000_000_000L;

  private static final int FEWEST_RUNS = 5;

  /**
   * After a run this slow, which has surely left much garbage, the next should not pay for
   * collecting it.
   */
  private static final long SLOW_RUN_NANOS = 100_000_000;

  private Worker() {}

  public static void main(String[] args) {
    // Exits in so many words, since esProc leaves threads that would keep the JVM alive.
    try {
      File file = new File(args[0]);
      Json.MAPPER.writeValue(file, measure(Json.MAPPER.readValue(file, Job.class)));
      System.exit(0);
    } catch (IOException | SQLException | RuntimeException | Error failure) {
      failure.printStackTrace();
      System.exit(1);
    }
  }

  static Measurement measure(Job job) throws IOException, SQLException {
    try (Runner runner = job.open()) {
      return measure(runner, job.runs());
    }
  }

  static Measurement measure(Runner runner, int mostRuns) throws IOException, SQLException {
    List<Runner.Run> runs = new ArrayList<>();
    double peakMegabytes = Double.NaN;
    long deadline = System.nanoTime() + PATIENCE_NANOS;
    long lastRunNanos = SLOW_RUN_NANOS;
    while (runs.size() < mostRuns && (runs.size() < FEWEST_RUNS || System.nanoTime() < deadline)) {
      if (lastRunNanos >= SLOW_RUN_NANOS) {
        System.gc();
      }
      long start = System.nanoTime();
      runs.add(runner.run());
      lastRunNanos = System.nanoTime() - start;
      peakMegabytes = runs.size() == 1 ? runner.peakMegabytes() : peakMegabytes;
    }
    JsonNode answer = runs.getFirst().answer();
    for (Runner.Run run : runs) {
      Optional<String> difference = Answers.difference(answer, run.answer());
      if (difference.isPresent()) {
        throw new IllegalStateException("the answer changed between runs: " + difference.get());
      }
    }
    return new Measurement(runs.stream().map(Runner.Run::millis).toList(), peakMegabytes, answer);
  }
}
