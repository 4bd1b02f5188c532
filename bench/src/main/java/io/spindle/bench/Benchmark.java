package io.spindle.bench;

import static io.spindle.bench.Contender.DUCKDB;
import static io.spindle.bench.Contender.ESPROC;
import static io.spindle.bench.Contender.SPINDLE;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Takes the measurements, one child JVM at a time, and prints them as Markdown. */
record Benchmark(
    ChildJvms jvms,
    Path data,
    Set<Contender> contenders,
    int runs,
    PrintWriter report,
    PrintWriter log) {
  private static final int MOST_START_UPS = 15;

  /** Returns whether every engine ran what it should and all the answers agree. */
  boolean compare(List<Workload> workloads, Optional<Pandas> pandas) throws InterruptedException {
    List<Job> jobs = workloads.stream().flatMap(workload -> jobs(workload).stream()).toList();
    Results results = Results.of(jobs, jvms, log);
    if (pandas.isPresent()) {
      for (Workload workload : workloads) {
        String name = workload.name();
        results.attempt(
            name, pandas.get(), () -> pandas.get().measure(name, data, runs), false, log);
      }
    }
    report.println(results.table("Warm time, ms (median)", Measurement::warmMillis));
    report.println(results.table("Runs 2 to 5, ms (median)", Measurement::earlyMillis));
    report.println(results.table("First run, ms", Measurement::firstMillis));
    report.println(results.table("Peak memory of the process, MB", Measurement::peakMegabytes));
    return results.allAgree();
  }

  /** As {@link #compare}, for the Java API and DuckDB. */
  boolean compareJavaApi(List<Workload> workloads) throws InterruptedException {
    List<Job> jobs =
        workloads.stream()
            .flatMap(workload -> jobs(workload).stream())
            .filter(job -> job.contender() != ESPROC)
            .map(job -> job.contender() == SPINDLE ? job.throughJavaApi() : job)
            .toList();
    log.println("Through the Java API:");
    Results results = Results.of(jobs, jvms, log);
    report.println(results.table("Java API: warm time, ms (median)", Measurement::warmMillis));
    report.println(results.table("Java API: first run, ms", Measurement::firstMillis));
    return results.allAgree();
  }

  private List<Job> jobs(Workload workload) {
    List<Job> jobs = new ArrayList<>();
    for (Contender contender : contenders) {
      Job job = Job.inMemory(contender, workload, data, Machine.cores(), runs);
      jobs.add(job);
      if (contender == DUCKDB && DuckDbRunner.readsFractions(workload)) {
        jobs.add(job.withDoubles());
      }
    }
    return jobs;
  }

  void reportThreads(List<Workload> workloads) throws IOException, InterruptedException {
    MarkdownTable table =
        new MarkdownTable(
            "Spindle's warm time by threads, ms", List.of("Workload", "One", "Two", "Speed-up"));
    for (Workload workload : workloads) {
      double one = jvms.measure(Job.inMemory(SPINDLE, workload, data, 1, runs)).warmMillis();
      double two = jvms.measure(Job.inMemory(SPINDLE, workload, data, 2, runs)).warmMillis();
      table.add(workload.name(), List.of(one, two, one / two));
    }
    report.println(table);
  }

  void reportHeap() throws IOException, InterruptedException {
    MarkdownTable table = new MarkdownTable("Heap held, MB", List.of("Table", "Spindle"));
    table.add("lineitem, all columns", List.of(jvms.lineitemMegabytes(data)));
    report.println(table);
  }

  void reportStartUp() throws IOException, InterruptedException {
    MarkdownTable table = new MarkdownTable("Start-up, ms (median)", List.of("Engine", "eval 1+1"));
    for (Contender contender : List.of(SPINDLE, ESPROC)) {
      if (contenders.contains(contender)) {
        List<Double> millis = new ArrayList<>();
        for (int i = 0; i < Math.min(runs, MOST_START_UPS); i++) {
          millis.add(jvms.startUpMillis(contender));
        }
        table.add(contender.toString(), List.of(Averages.median(millis)));
      }
    }
    report.println(table);
  }
}
