package io.spindle.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.spindle.engine.Engine;
import io.spindle.engine.Settings;
import io.spindle.engine.api.Tables;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/** Random tables come back from every format as they were written. */
class RoundTripTest {
  static final List<String> EXTENSIONS =
      List.of("csv", "tsv", "csv.gz", "json", "jsonl", "parquet", "xlsx", "btx", "ctx");
  private static final List<String> PIECES =
      List.of(
          "a",
          "é",
          "\uD83D\uDE00",
          ",",
          ";",
          "|",
          "\t",
          "\n",
          "\r\n",
          "\"",
          "'",
          "\\",
          " ",
          "=",
          "<&>",
          "1",
          "null",
          "_x000D_",
          "#",
          "{",
          "\u0001",
          "Total");

  public record Row(
      Long whole,
      Double money,
      Double fraction,
      String text,
      Boolean flag,
      LocalDate day,
      LocalTime time,
      LocalDateTime moment) {}

  @TempDir Path folder;

  @ParameterizedTest
  @FieldSource("EXTENSIONS")
  void rowsComeBack(String extension) {
    try (Engine engine = new Engine(Settings.defaults())) {
      Tables tables = new Tables(engine, folder);
      for (int seed = 0; seed < Integer.getInteger("rounds", 25); seed++) {
        Random random = new Random(seed);
        int count = 1 + random.nextInt(seed % 10 == 9 ? 5000 : 12);
        double gaps = random.nextInt(3) * 0.3;
        List<Row> rows = Stream.generate(() -> row(random, gaps)).limit(count).toList();
        String name = seed + "." + extension;

        assertThat(tables.write(tables.of(Row.class, rows), name)).isEqualTo(count);

        assertThat(tables.file(name).toList(Row.class)).as(name).isEqualTo(rows);
      }
    }
  }

  private static Row row(Random random, double gaps) {
    return new Row(
        orNull(random, gaps, () -> random.nextLong() >> random.nextInt(15, 64)),
        orNull(random, gaps, () -> random.nextInt(-99_999, 99_999) / 100.0),
        orNull(random, gaps, () -> random.nextGaussian() * Math.pow(10, random.nextInt(-20, 20))),
        orNull(random, gaps, () -> text(random)),
        orNull(random, gaps, random::nextBoolean),
        orNull(random, gaps, () -> day(random)),
        orNull(random, gaps, () -> time(random)),
        orNull(random, gaps, () -> day(random).atTime(time(random))));
  }

  /** Text formats carry no types, so a letter keeps a column from being all numbers or nulls. */
  private static String text(Random random) {
    Supplier<String> some =
        () ->
            Stream.generate(() -> PIECES.get(random.nextInt(PIECES.size())))
                .limit(random.nextInt(4))
                .collect(Collectors.joining());
    return some.get() + "x" + some.get();
  }

  private static LocalDate day(Random random) {
    return LocalDate.ofEpochDay(random.nextInt(-20_000, 40_000));
  }

  private static LocalTime time(Random random) {
    return LocalTime.ofNanoOfDay(random.nextInt(86_400_000) * 1_000_000L);
  }

  private static <T> T orNull(Random random, double share, Supplier<T> value) {
    return random.nextDouble() < share ? null : value.get();
  }
}
