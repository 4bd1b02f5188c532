package io.spindle.engine.text;

import static org.assertj.core.api.Assertions.assertThat;

import io.spindle.engine.column.Column;
import io.spindle.engine.plan.Source;
import io.spindle.engine.value.ValueText;
import io.spindle.engine.work.Workers;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TextWriterTest {
  private static final List<String> PARTS =
      List.of(
          "a",
          "some words",
          "12",
          "2.5",
          " ",
          ",",
          ";",
          "\"",
          "\\",
          "\n",
          "\t",
          "é",
          "null",
          "\\N",
          "true");

  @Test
  void wholeColumnsAreSpeltAsTheirValuesAreOneByOne() throws IOException {
    for (long seed = 0; seed < 120; seed++) {
      Random random = new Random(seed);
      Source.Data data = table(random);
      Quoting quoting = List.of(Quoting.values()).get(random.nextInt(Quoting.values().length));
      TextFormat format =
          new TextFormat(
              List.of(",", ";", "\t", "-", "::", "é").get(random.nextInt(6)),
              quoting,
              Set.of(),
              quoting == Quoting.ESCAPES ? '\\' : '"',
              quoting == Quoting.ESCAPES ? "\\N" : "");
      assertThat(written(data, format, Speller.Style.JAVA))
          .as("seed %d", seed)
          .isEqualTo(written(data, format, Speller.Style.NONE));
    }
  }

  @Test
  void importGivesBackEveryValueThatExportWrote() throws IOException {
    TextFormat format = new TextFormat(",", Quoting.CSV, Set.of());
    for (long seed = 0; seed < 60; seed++) {
      Source.Data data = table(new Random(seed));
      List<TextField> fields = new ArrayList<>();
      for (int i = 1; i <= data.columns().size(); i++) {
        fields.add(new TextField("#" + i, i == 1 ? FieldType.DECIMAL : FieldType.ANY));
      }
      TextSource source =
          Reading.open(
              written(data, format, Speller.Style.JAVA), format, fields.toArray(TextField[]::new));
      assertThat(Reading.rows(source)).as("seed %d", seed).isEqualTo(Reading.rows(data));
    }
  }

  private static String written(Source.Data data, TextFormat format, Speller.Style style)
      throws IOException {
    StringBuilder text = new StringBuilder();
    new TextWriter(text, format, "\n", false)
        .lines(
            data,
            Collections.nCopies(data.columns().size(), new Speller(ValueText::of, style)),
            Workers.CALLER);
    return text.toString();
  }

  private static Source.Data table(Random random) {
    int scale = random.nextInt(19);
    int places = random.nextInt(7);
    List<Supplier<Object>> kinds =
        List.of(
            () -> BigDecimal.valueOf(number(random) / 10, scale),
            () -> number(random),
            () -> (double) (number(random) % 1_000_000_000_000L) / Math.pow(10, places),
            random::nextGaussian,
            random::nextBoolean,
            () -> LocalDate.ofEpochDay(random.nextInt(900)),
            () -> LocalTime.ofNanoOfDay(random.nextLong(86_400_000_000L) * 1000),
            () ->
                LocalDateTime.of(1960, 1, 1, 0, 0)
                    .plusSeconds(random.nextInt(Integer.MAX_VALUE))
                    .plusNanos(random.nextInt(2) * 250_000_000L),
            () -> text(random, 1),
            () -> text(random, random.nextInt(7)));
    int rows = 1 + random.nextInt(600);
    return new Source.Data(
        kinds.stream()
            .map(
                kind ->
                    Column.ofValues(
                        Stream.generate(() -> random.nextInt(9) == 0 ? null : kind.get())
                            .limit(rows)
                            .toArray(),
                        rows))
            .toList(),
        rows);
  }

  private static long number(Random random) {
    return random.nextLong() >> (1 + random.nextInt(63));
  }

  private static String text(Random random, int parts) {
    return String.join(
        "",
        IntStream.range(0, parts).mapToObj(_ -> PARTS.get(random.nextInt(PARTS.size()))).toList());
  }
}
