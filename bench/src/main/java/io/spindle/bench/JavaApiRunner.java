package io.spindle.bench;

import io.spindle.engine.Engine;
import io.spindle.engine.Settings;
import io.spindle.engine.api.Tables;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Times a query of the Java API, which is planned afresh for each run. */
final class JavaApiRunner implements Runner {
  private final Engine engine;
  private final JavaApiWorkloads.Work work;

  JavaApiRunner(Job job) {
    engine = new Engine(Settings.defaults().withThreads(job.threads()));
    work = JavaApiWorkloads.load(job.workload().name(), new Tables(engine, job.data()));
  }

  @Override
  public Run run() {
    long start = System.nanoTime();
    Supplier<List<@Nullable Object>> answer = work.run();
    double millis = (System.nanoTime() - start) / 1e6;
    return new Run(millis, DuckDbRunner.toJson(answer.get()));
  }

  @Override
  public void close() {
    engine.close();
  }
}
