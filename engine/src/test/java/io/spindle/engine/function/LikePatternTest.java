package io.spindle.engine.function;

import static org.assertj.core.api.Assertions.assertThat;

import io.spindle.engine.column.Column;
import io.spindle.engine.column.TextChunk;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LikePatternTest {
  private static final String[] PIECES = {"a", "b", "ab", "é", "😀", "abababab"};

  @Test
  void agreesWithARegularExpressionOnStringsAndOnBytes() {
    Random random = new Random(6);
    Object[] texts =
        IntStream.range(0, 3000)
            .mapToObj(i -> i % 50 == 0 ? null : text(random, 9, false))
            .toArray();
    Column column = Column.ofValues(texts, texts.length);
    TextChunk chunk = (TextChunk) column.chunk(0);
    for (int round = 0; round < 300; round++) {
      String text = text(random, 6, true);
      LikePattern like = new LikePattern(text, '*', '?', false);
      long[] together = new long[texts.length];
      like.applyAll(chunk, 0, texts.length, together, 0);
      Pattern regex = Pattern.compile(text.replace("?", ".").replace("*", ".*"));
      for (int i = 0; i < texts.length; i++) {
        boolean expected = texts[i] != null && regex.matcher((String) texts[i]).matches();
        if (like.test(texts[i]) != expected || (!chunk.isNull(i) && together[i] == 1) != expected) {
          assertThat(List.of(like.test(texts[i]), (!chunk.isNull(i) && together[i] == 1)))
              .as("%s like %s", texts[i], text)
              .containsOnly(expected);
        }
      }
    }
  }

  @Test
  void manyWildcardsDoNotBacktrack() {
    assertThat(new LikePattern("*a".repeat(40) + "*b", '*', '?', false).test("a".repeat(5000)))
        .isFalse();
  }

  private static String text(Random random, int longest, boolean wildcards) {
    return IntStream.range(0, random.nextInt(longest + 1))
        .mapToObj(
            _ ->
                wildcards && random.nextBoolean()
                    ? (random.nextInt(4) == 0 ? "?" : "*")
                    : PIECES[random.nextInt(PIECES.length)])
        .collect(Collectors.joining());
  }
}
