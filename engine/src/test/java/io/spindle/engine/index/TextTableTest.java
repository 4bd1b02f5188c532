package io.spindle.engine.index;

import static io.spindle.engine.column.Lanes.NULL;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.spindle.engine.column.Chunk;
import io.spindle.engine.column.Column;
import io.spindle.engine.column.TextBuffer;
import io.spindle.engine.column.TextChunkBuilder;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TextTableTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 40, 600})
  void findsTheFirstEqualStringOfAnyLength(int size) {
    Random random = new Random(size);
    List<String> keys = strings(size, random);
    List<String> wanted = strings(2000, random);
    long[] positions =
        IntStream.range(0, wanted.size())
            .mapToLong(i -> wanted.get(i) == null ? NULL : i)
            .toArray();
    long[] found = new long[positions.length];

    TextTable table = new TextTable(column(keys));
    TextBuffer strings = new TextBuffer(found.length);
    strings.addAll(column(wanted), positions, 0, found.length);
    table.findAll(strings.view(), found);

    assertThat(table.distinctKeys()).isEqualTo(new HashSet<>(keys).size());
    assertThat(found)
        .containsExactly(
            wanted.stream().mapToLong(keys::indexOf).map(at -> at < 0 ? NULL : at).toArray());
  }

  /** They differ in one byte or only in length, and zero bytes look like padding. */
  private static List<String> strings(int count, Random random) {
    return Stream.generate(
            () -> {
              StringBuilder text = new StringBuilder("\0".repeat(random.nextInt(26)));
              text.insert(
                  random.nextInt(text.length() + 1), List.of("", "a", "é").get(random.nextInt(3)));
              return random.nextInt(50) == 0 ? null : text.toString();
            })
        .limit(count)
        .toList();
  }

  private static Column column(List<String> strings) {
    List<Chunk> chunks = new ArrayList<>();
    TextChunkBuilder builder = new TextChunkBuilder(100, chunks);
    for (String text : strings) {
      byte[] bytes = text == null ? null : text.getBytes(UTF_8);
      builder.add(bytes, 0, bytes == null ? 0 : bytes.length);
    }
    builder.flush();
    return Column.of(chunks);
  }
}
