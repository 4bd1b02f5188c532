package io.spindle.connectors.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.spindle.engine.Engine;
import io.spindle.engine.Settings;
import io.spindle.engine.column.Fields;
import io.spindle.engine.column.Row;
import io.spindle.engine.column.Store;
import io.spindle.engine.file.ColumnType;
import io.spindle.engine.file.FileOptions;
import io.spindle.engine.file.TableFile;
import io.spindle.engine.file.TableRows;
import io.spindle.engine.file.TypedSource;
import io.spindle.engine.plan.Source;
import io.spindle.engine.table.Sequence;
import io.spindle.engine.text.FieldType;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ParquetRoundTripTest {
  private static final List<String> CODECS = List.of("snappy", "zstd", "gzip", "lz4", "none");
  private static final long SEED = Long.getLong("seed", 0);
  private static final int ROUNDS = Integer.getInteger("rounds", 60);

  private final Engine engine = new Engine(Settings.defaults().withThreads(2));
  @TempDir private Path folder;

  @AfterEach
  void stop() {
    engine.close();
  }

  @Test
  void randomTablesComeBackUnchangedInSegmentsOfAnySize() {
    for (long seed = SEED; seed < SEED + ROUNDS; seed++) {
      Random random = new Random(seed);
      int rows = random.nextInt(1 << random.nextInt(12));
      List<List<Object>> columns =
          Stream.generate(
                  () -> Stream.generate(RandomValues.nested(random, 3)).limit(rows).toList())
              .limit(5)
              .toList();
      try (Engine writer =
          new Engine(Settings.defaults().withMemory(1L << random.nextInt(18, 26)))) {
        Samples.write(path(), CODECS.get(random.nextInt(CODECS.size())), columns, writer);
      }
      assertThat(Samples.read(path(), 1L << random.nextInt(8, 24), engine))
          .as("seed " + seed)
          .isEqualTo(
              columns.stream()
                  .map(values -> values.stream().map(Samples::comparable).toList())
                  .toList());
    }
  }

  @Test
  void columnsOfManyPagesAndGroupsComeBackUnchanged() {
    List<List<Object>> columns =
        List.of(
            LongStream.range(0, 140_000).<Object>mapToObj(i -> i % 7 == 0 ? null : i * i).toList(),
            LongStream.range(0, 140_000)
                .<Object>mapToObj(i -> i % 70_000 == 5 ? null : "a longer string " + i)
                .toList(),
            LongStream.range(0, 140_000)
                .<Object>mapToObj(i -> Sequence.of(i, i + 1, null))
                .toList());
    Samples.write(path(), "snappy", columns, engine);
    assertThat(Samples.read(path(), 5 << 20, engine))
        .isEqualTo(
            columns.stream()
                .map(values -> values.stream().map(Samples::comparable).toList())
                .toList());
  }

  @Test
  void aLargeRowGroupIsReadInSegmentsOfTheSizeAskedFor() {
    Samples.write(
        path(),
        "zstd",
        List.of(LongStream.range(0, 50_000).mapToObj(i -> "text of some length " + i).toList()),
        engine);
    Source.Segments segments =
        Samples.open(path(), engine).segments(Source.Request.of(List.of(0)), engine.workers());
    assertThat(
            Stream.generate(() -> segments.next(100_000))
                .takeWhile(Objects::nonNull)
                .map(Source.Data::bytes))
        .hasSizeBetween(10, 40)
        .allMatch(bytes -> bytes <= 100_000);
  }

  @Test
  void mixturesTakeATypeThatHoldsThemAll() {
    Row first = Store.loneRecord(new Fields(List.of("a")), new Object[] {1L});
    Row second = Store.loneRecord(new Fields(List.of("b", "a")), new Object[] {"x", 2.5});
    assertThat(back(1L, 2.5)).containsExactly(1.0, 2.5);
    assertThat(back(1L, new BigDecimal("2.5"), new BigDecimal("0.125")))
        .containsExactly(new BigDecimal("1.000"), new BigDecimal("2.500"), new BigDecimal("0.125"));
    assertThat(back(LocalDate.EPOCH, LocalDate.EPOCH.atTime(1, 2)))
        .containsExactly(LocalDate.EPOCH.atStartOfDay(), LocalDate.EPOCH.atTime(1, 2));
    assertThat(back(first, second).toString()).isEqualTo("[{a=1.0, b=null}, {a=2.5, b=x}]");
    assertThat(back(1L, "x", Sequence.of(2L), first)).containsExactly("1", "x", "[2]", "{\"a\":1}");
    assertThat(back(Long.MAX_VALUE, 0.5)).containsExactly("9223372036854775807", "0.5");
    assertThat(back(new BigDecimal("1e-39"))).containsExactly("0." + "0".repeat(38) + "1");
    assertThat(back(LocalDate.of(3000, 1, 1).atTime(0, 0, 0, 1)))
        .containsExactly("3000-01-01 00:00:00.000000001");
  }

  @Test
  void declaredTypesOutliveAnEmptyTable() {
    List<ColumnType> types =
        List.of(
            LeafType.plain(FieldType.DATETIME),
            new ColumnType(FieldType.DECIMAL, 3, false),
            LeafType.plain(FieldType.STRING));
    TableFile.write(
        Samples.file(path()),
        FileOptions.NONE,
        new TableRows(List.of("a", "b", "c"), types, _ -> null),
        engine);
    TypedSource read =
        TableFile.open(Samples.file(path()), FileOptions.NONE, engine).typed(List.of(0, 1, 2));
    assertThat(read.types()).isEqualTo(types);
    assertThat(read.read(List.of(0, 1, 2), engine.workers()).rows()).isZero();
  }

  @Test
  void whatParquetCannotHoldIsRefusedAndLeavesTheFileAsItWas() {
    Sequence endless = Sequence.of(1L);
    endless.add(endless);
    Samples.write(path(), "none", List.of(List.of(7L)), engine);
    assertThatThrownBy(() -> back(endless)).hasMessageContaining("c0 refers to itself");
    assertThatThrownBy(() -> back(LocalDate.MAX))
        .hasMessageContaining("Parquet cannot hold the date");
    assertThatThrownBy(() -> back(LocalDate.MAX.atStartOfDay()))
        .hasMessageContaining("Parquet cannot hold");
    assertThatThrownBy(() -> back("\uD83D")).hasMessageContaining("half a surrogate pair");
    assertThatThrownBy(
            () ->
                TableFile.write(
                    Samples.file(path()),
                    FileOptions.NONE,
                    TableRows.untyped(List.of("a", "a"), _ -> null),
                    engine))
        .hasMessageContaining("two columns are named a");
    assertThat(Samples.read(path(), 1000, engine)).containsExactly(List.of(7L));
  }

  private List<Object> back(Object... values) {
    Samples.write(path(), "snappy", List.of(Arrays.asList(values)), engine);
    return Samples.read(path(), 1 << 20, engine).getFirst();
  }

  private Path path() {
    return folder.resolve("t.parquet");
  }
}
