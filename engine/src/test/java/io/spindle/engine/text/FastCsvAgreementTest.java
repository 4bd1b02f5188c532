package io.spindle.engine.text;

import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import io.spindle.engine.plan.Source;
import io.spindle.engine.text.TextFormat.Option;
import io.spindle.engine.work.Progress;
import io.spindle.engine.work.Workers;
import java.io.IOException;
import java.io.StringWriter;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** FastCSV writes random tables, and both readers must cut them alike. */
class FastCsvAgreementTest {
  private static final List<String> PLAIN =
      List.of("a", "word", "12", " ", "é", "表", "😀", "\\", "'");
  private static final List<String> SPECIAL =
      List.of(",", ";", "|", "\t", "\"", "\"\"", "\n", "\r\n", "\r", "\",\"", "\"\n\"");

  @Test
  void anySplitIntoPiecesGivesFastCsvsFields() throws IOException {
    try (Workers workers = new Workers(3, Progress.NONE)) {
      for (long seed = 0; seed < 500; seed++) {
        Random random = new Random(seed);
        char separator = ",;|\t".charAt(random.nextInt(4));
        int width = 2 + random.nextInt(6);
        String text = table(random, separator, width);
        List<List<String>> expected =
            CsvReader.builder().fieldSeparator(separator).ofCsvRecord(text).stream()
                .map(CsvRecord::getFields)
                .toList();
        TextFormat format =
            new TextFormat(
                String.valueOf(separator),
                random.nextBoolean() ? Quoting.CSV : Quoting.DOUBLED,
                Set.of(Option.KEEP_BLANKS, Option.UNPARSED));
        for (int pieceBytes :
            new int[] {1 + random.nextInt(30), 64 + random.nextInt(400), 1 << 20}) {
          TextSource source =
              new TextSource(
                  new MemoryFile("t", text), format, List.of(), Segment.WHOLE, pieceBytes);
          // Asking for a column twice shows that unquoting it leaves the piece whole.
          Source.Data twice = source.read(List.of(1, 0, 1), workers);
          assertThat(fields(Reading.rows(source, workers)))
              .as("seed %d, pieces of %d", seed, pieceBytes)
              .isEqualTo(expected);
          assertThat(fields(Reading.rows(twice)))
              .isEqualTo(
                  expected.stream()
                      .map(row -> List.of(row.get(1), row.get(0), row.get(1)))
                      .toList());
        }
      }
    }
  }

  private static List<List<String>> fields(List<List<Object>> rows) {
    return rows.stream()
        .map(row -> row.stream().map(value -> Objects.toString(value, "")).toList())
        .toList();
  }

  private static String table(Random random, char separator, int width) throws IOException {
    StringWriter text = new StringWriter();
    int specialsIn100 = List.of(0, 2, 30).get(random.nextInt(3));
    CsvWriter.CsvWriterBuilder builder =
        CsvWriter.builder()
            .fieldSeparator(separator)
            .lineDelimiter(
                List.of(LineDelimiter.LF, LineDelimiter.CRLF, LineDelimiter.CR)
                    .get(random.nextInt(3)));
    if (random.nextBoolean()) {
      builder.quoteStrategy(QuoteStrategies.ALWAYS);
    }
    try (CsvWriter writer = builder.build(text)) {
      for (int row = random.nextInt(60); row >= 0; row--) {
        writer.writeRecord(
            Stream.generate(() -> field(random, specialsIn100)).limit(width).toList());
      }
    }
    return text.toString();
  }

  private static String field(Random random, int specialsIn100) {
    return String.join(
        "",
        IntStream.range(0, random.nextInt(random.nextInt(10) == 0 ? 40 : 4))
            .mapToObj(_ -> random.nextInt(100) < specialsIn100 ? SPECIAL : PLAIN)
            .map(parts -> parts.get(random.nextInt(parts.size())))
            .toList());
  }
}
