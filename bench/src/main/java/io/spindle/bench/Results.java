package io.spindle.bench;

import static io.spindle.bench.Contender.ESPROC;
import static io.spindle.bench.Contender.SPINDLE;

import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.ToDoubleFunction;

/** Every contender's measurement of every workload. */
final class Results {
  interface Trial {
    Measurement measure() throws IOException, InterruptedException;
  }

  private final Set<Entrant> contenders;
  private final Map<String, Map<Entrant, Measurement>> byWorkload = new LinkedHashMap<>();
  private final List<String> mismatches = new ArrayList<>();
  private boolean allRan = true;

  Results(Set<Contender> contenders) {
    this.contenders = new LinkedHashSet<>(contenders);
  }

  /** Runs the jobs one at a time, and logs each time, failure and disagreement. */
  static Results of(List<Job> jobs, ChildJvms jvms, PrintWriter log) throws InterruptedException {
    Results results = new Results(new TreeSet<>(jobs.stream().map(Job::contender).toList()));
    for (Job job : jobs) {
      boolean mayFail = job.contender() == ESPROC && job.workload().substituted();
      results.attempt(
          job.workload().name(), job.contender(), () -> jvms.measure(job), mayFail, log);
    }
    return results;
  }

  /** Adds a measurement, and the contender's column if it has none yet. */
  void attempt(String workload, Entrant contender, Trial trial, boolean mayFail, PrintWriter log)
      throws InterruptedException {
    contenders.add(contender);
    try {
      Measurement measurement = trial.measure();
      log.printf("%s on %s: %.1f ms%n", workload, contender, measurement.warmMillis());
      int known = mismatches.size();
      add(workload, contender, measurement);
      mismatches.stream().skip(known).forEach(log::println);
    } catch (IOException failure) {
      if (mayFail) {
        log.printf("%s: %s cannot run this script%n", workload, contender);
      } else {
        log.println(failure.getMessage());
        allRan = false;
      }
    }
  }

  /** Whether every engine ran what it should, and all the answers agree. */
  boolean allAgree() {
    return allRan && mismatches.isEmpty();
  }

  /** Checks the answer against the earlier ones. Of a contender's several, the fastest is kept. */
  void add(String workload, Entrant contender, Measurement measurement) {
    var measurements = byWorkload.computeIfAbsent(workload, _ -> new LinkedHashMap<>());
    measurements.forEach(
        (other, earlier) ->
            Answers.difference(earlier.answer(), measurement.answer())
                .map(
                    where ->
                        "%s: %s and %s disagree: %s".formatted(workload, other, contender, where))
                .ifPresent(mismatches::add));
    measurements.merge(contender, measurement, (a, b) -> a.warmMillis() <= b.warmMillis() ? a : b);
  }

  List<String> mismatches() {
    return List.copyOf(mismatches);
  }

  /** A peer's figure over Spindle's, for each workload that both ran. */
  List<Double> ratios(Contender peer, ToDoubleFunction<Measurement> figure) {
    return byWorkload.values().stream()
        .map(each -> figure(each, peer, figure) / figure(each, SPINDLE, figure))
        .filter(Double::isFinite)
        .toList();
  }

  /** One figure for each workload and contender, and each peer's as a multiple of Spindle's. */
  MarkdownTable table(String title, ToDoubleFunction<Measurement> figure) {
    List<String> headings = new ArrayList<>(List.of("Workload"));
    contenders.forEach(contender -> headings.add(contender.toString()));
    peers().forEach(peer -> headings.add(peer + " / " + SPINDLE));
    MarkdownTable table = new MarkdownTable(title, headings);
    byWorkload.forEach(
        (workload, measurements) -> table.add(workload, row(c -> figure(measurements, c, figure))));
    table.add(
        "geometric mean",
        row(
            c ->
                Averages.geometricMean(
                    byWorkload.values().stream().map(m -> figure(m, c, figure)).toList())));
    return table;
  }

  private List<Double> row(ToDoubleFunction<Entrant> figure) {
    List<Double> row = new ArrayList<>();
    contenders.forEach(contender -> row.add(figure.applyAsDouble(contender)));
    peers().forEach(peer -> row.add(figure.applyAsDouble(peer) / figure.applyAsDouble(SPINDLE)));
    return row;
  }

  private List<Entrant> peers() {
    return contenders.contains(SPINDLE)
        ? contenders.stream().filter(contender -> contender != SPINDLE).toList()
        : List.of();
  }

  private static double figure(
      Map<Entrant, Measurement> measurements,
      Entrant contender,
      ToDoubleFunction<Measurement> figure) {
    Measurement measurement = measurements.get(contender);
    return measurement == null ? Double.NaN : figure.applyAsDouble(measurement);
  }
}
