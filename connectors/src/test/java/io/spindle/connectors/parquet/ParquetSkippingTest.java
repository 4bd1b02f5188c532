package io.spindle.connectors.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import io.spindle.engine.Engine;
import io.spindle.engine.Settings;
import io.spindle.engine.function.Comparison;
import io.spindle.engine.plan.Expr;
import io.spindle.engine.plan.Plan;
import io.spindle.engine.plan.Source;
import io.spindle.engine.plan.Symbol;
import io.spindle.engine.value.Blob;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ParquetSkippingTest {
  private static final Symbol X = new Symbol("x");

  /** Its budget makes row groups of a few rows. */
  private final Engine engine = new Engine(Settings.defaults().withThreads(1).withMemory(2048));

  @TempDir private Path folder;

  @AfterEach
  void stop() {
    engine.close();
  }

  @Test
  void groupsOutsideARangeAreSkipped() {
    Source source = written(LongStream.range(0, 1000).boxed().toList());
    assertThat(source.rowCount()).hasValue(1000);
    assertThat(scan(source, test(Comparison.EQUAL, 500L))).contains(500L).hasSizeLessThan(50);
    assertThat(scan(source, test(Comparison.EQUAL, null))).isEmpty();
  }

  @Test
  void nothingIsSkippedPastAFilterThatCouldFail() {
    Source source = written(LongStream.range(0, 1000).boxed().toList());
    assertThat(scan(source, test(Comparison.LESS, "text"), test(Comparison.EQUAL, 500L)))
        .hasSize(1000);
  }

  @Test
  void stringsAreSkippedInJavasOrder() {
    Source source = written(List.of("\uD83D\uDE00"));
    assertThat(scan(source, test(Comparison.LESS, "\uE000"))).hasSize(1);
    assertThat(scan(written(List.of("b", "\u00E9")), test(Comparison.GREATER, "\u00EA"))).isEmpty();
  }

  @Test
  void noRowThatPassesIsSkipped() {
    for (int seed = 0; seed < 100; seed++) {
      Random random = new Random(seed);
      List<Object> values = Stream.generate(RandomValues.scalar(random)).limit(30).toList();
      Source source = written(values);
      for (Comparison comparison : Comparison.values()) {
        Object constant = values.get(random.nextInt(values.size()));
        if (!(constant instanceof Blob)) {
          Predicate<Object> passes = value -> comparison.test(value, constant);
          assertThat(scan(source, test(comparison, constant)).stream().filter(passes))
              .as("seed " + seed)
              .containsExactlyElementsOf(values.stream().filter(passes).toList());
        }
      }
    }
  }

  private Source written(List<?> values) {
    Path path = folder.resolve("t.parquet");
    Samples.write(path, "none", List.of(values), engine);
    return Samples.open(path, engine);
  }

  private static Expr test(Comparison comparison, Object value) {
    return new Expr.Compare(comparison, X, new Expr.Constant(value), null);
  }

  private List<Object> scan(Source source, Expr... filters) {
    Source.Request request =
        new Source.Request(List.of(new Plan.ScanColumn(X, 0)), List.of(filters));
    return Samples.read(source, request, 1 << 20, engine).getFirst();
  }
}
