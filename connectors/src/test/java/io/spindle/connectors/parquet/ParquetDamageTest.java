package io.spindle.connectors.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.spindle.engine.Engine;
import io.spindle.engine.Settings;
import io.spindle.engine.error.ErrorCode;
import io.spindle.engine.error.SpindleException;
import io.spindle.engine.plan.Source;
import io.spindle.engine.table.Sequence;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ParquetDamageTest {
  private final Engine engine = new Engine(Settings.defaults().withThreads(1).withMemory(64 << 20));
  @TempDir private Path folder;

  @AfterEach
  void stop() {
    engine.close();
  }

  @Test
  void otherFilesAreNamedForWhatTheyAre() throws IOException {
    byte[] sound = sample();
    assertRefused(new byte[0], "t.parquet is not a Parquet file: it is empty");
    assertRefused("a,b\n1,2\n3,4\n5,6\n".getBytes(UTF_8), "t.parquet is not a Parquet file");
    assertRefused(
        Arrays.copyOf(sound, sound.length - 1), "t.parquet has no footer: it was cut short");
    assertRefused("PARE........PARE".getBytes(UTF_8), "t.parquet: it is encrypted");
  }

  @Test
  void aChangedValueFailsItsChecksum() throws IOException {
    byte[] bytes = sample();
    bytes[60] ^= 1;
    assertRefused(
        bytes,
        "t.parquet is damaged in column c0 of row group 1: a page does not match its checksum");
  }

  @Test
  void anyChangedByteIsHarmlessOrNamesTheFile() throws IOException {
    byte[] sound = sample();
    Random random = new Random(1);
    int refused = 0;
    for (int at = 0; at < sound.length; at++) {
      byte[] bytes = sound.clone();
      bytes[at] ^= (byte) random.nextInt(1, 256);
      Files.write(path(), bytes);
      try {
        assertThat(Samples.read(path(), 1 << 20, engine)).allMatch(column -> column.size() == 20);
      } catch (SpindleException failure) {
        assertThat(failure).hasMessageContaining("t.parquet");
        refused++;
      }
    }
    assertThat(refused).isGreaterThan(sound.length / 2);
  }

  @Test
  void aFileThatChangesUnderAScanIsRefused() throws IOException {
    byte[] bytes = sample();
    Source source = Samples.open(path(), engine);
    Files.write(path(), Arrays.copyOf(bytes, 100));
    assertThatThrownBy(() -> source.read(List.of(0), engine.workers()))
        .hasMessageContaining("t.parquet changed");
  }

  @Test
  void anInterruptEndsAScan() throws IOException {
    sample();
    Source source = Samples.open(path(), engine);
    Thread.currentThread().interrupt();
    assertThatThrownBy(() -> source.read(List.of(0), engine.workers()))
        .isInstanceOfSatisfying(
            SpindleException.class,
            failure -> assertThat(failure.code()).isEqualTo(ErrorCode.CANCELLED));
    assertThat(Thread.interrupted()).isTrue();
  }

  private byte[] sample() throws IOException {
    Samples.write(
        path(),
        "snappy",
        List.of(
            LongStream.range(0, 20).boxed().toList(),
            LongStream.range(0, 20).mapToObj(i -> i % 3 == 0 ? null : "s" + i % 2).toList(),
            LongStream.range(0, 20)
                .mapToObj(i -> Sequence.of(BigDecimal.valueOf(i, 1), null))
                .toList()),
        engine);
    return Files.readAllBytes(path());
  }

  private void assertRefused(byte[] bytes, String message) throws IOException {
    Files.write(path(), bytes);
    assertThatThrownBy(() -> Samples.read(path(), 1 << 20, engine))
        .isInstanceOf(SpindleException.class)
        .hasMessageContaining(message);
  }

  private Path path() {
    return folder.resolve("t.parquet");
  }
}
