package io.spindle.engine.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import io.spindle.engine.Engine;
import io.spindle.engine.Settings;
import io.spindle.engine.column.Chunks;
import io.spindle.engine.error.SpindleException;
import io.spindle.engine.file.FileOptions;
import io.spindle.engine.file.TableFile;
import io.spindle.engine.file.TableRows;
import io.spindle.engine.plan.Source;
import io.spindle.engine.text.DiskFile;
import io.spindle.engine.text.OpenedFile;
import io.spindle.engine.value.RecordValue;
import io.spindle.engine.value.SequenceValue;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Random files, whole and damaged, against Jackson; and what is written against what is read. */
class JsonAgreementTest {
  private static final int SEED = Integer.getInteger("seed", 1);
  private static final int ROUNDS = Integer.getInteger("rounds", 120);
  private static final JsonFactory JACKSON =
      JsonFactory.builder().enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION).build();
  private static final ReadOptions AS_TEXT = new ReadOptions(List.of(), false, false);

  private final Engine roomy = new Engine(Settings.defaults().withThreads(3));
  private final Engine tight = new Engine(Settings.defaults().withThreads(2).withMemory(2000));

  @AfterEach
  void close() {
    roomy.close();
    tight.close();
  }

  @Test
  void agreesWithJacksonForAnySplit(@TempDir Path folder) throws IOException {
    int refused = 0;
    for (int seed = SEED; seed < SEED + 3 * ROUNDS; seed++) {
      Random random = new Random(seed * 7919L);
      RandomJson maker = new RandomJson(random);
      boolean inArray = random.nextBoolean();
      byte[] whole = maker.file(inArray).getBytes(UTF_8);
      byte[] text = seed % 3 == 0 ? whole : maker.damaged(whole);
      Path path = Files.write(folder.resolve("a.json"), text);
      Engine engine = random.nextBoolean() ? roomy : tight;
      int pieceBytes = 1 + random.nextInt(1 << random.nextInt(3, 13));
      Supplier<List<Map<String, Object>>> ours =
          () -> rowsOf(open(path, inArray, AS_TEXT, pieceBytes, engine).source(), engine);
      List<Map<String, Object>> expected = byJackson(text, inArray);
      if (expected == null) {
        refused++;
        assertThatThrownBy(ours::get, "seed %d", seed).isInstanceOf(SpindleException.class);
      } else {
        assertThat(ours.get()).as("seed %d", seed).isEqualTo(expected);
      }
    }
    assertThat(refused).isBetween(ROUNDS / 2, 2 * ROUNDS);
  }

  @Test
  void typesAndValuesDoNotDependOnTheSplitAndSurviveWriting(@TempDir Path folder)
      throws IOException {
    ReadOptions usual = ReadOptions.of(FileOptions.NONE);
    for (int seed = SEED; seed < SEED + ROUNDS / 2; seed++) {
      Random random = new Random(seed * 7919L);
      Path path = Files.writeString(folder.resolve("a.jsonl"), new RandomJson(random).file(false));
      JsonTable whole = open(path, false, usual, JsonTable.PIECE_BYTES, roomy);
      Engine engine = random.nextBoolean() ? roomy : tight;
      JsonTable cut = open(path, false, usual, 1 + random.nextInt(400), engine);
      List<String> names = whole.source().columnNames();
      List<Integer> all = IntStream.range(0, names.size()).boxed().toList();
      assertThat(cut.source().columnNames()).as("seed %d", seed).isEqualTo(names);
      assertThat(cut.typed(all).types()).as("seed %d", seed).isEqualTo(whole.typed(all).types());
      assertThat(rowsOf(cut.typed(all), engine))
          .as("seed %d", seed)
          .isEqualTo(rowsOf(whole.typed(all), roomy));

      DiskFile copy = new DiskFile("copy", folder.resolve("copy"));
      FileOptions format = FileOptions.NONE.with("format", seed % 2 == 0 ? "json" : "jsonl");
      Source.Segments rows = cut.source().segments(Source.Request.of(all), engine.workers());
      TableFile.write(copy, format, TableRows.untyped(names, rows), engine);
      assertThat(rowsOf(TableFile.open(copy, format, engine).source(), engine))
          .as("seed %d", seed)
          .isEqualTo(rowsOf(whole.source(), roomy));
    }
  }

  private static JsonTable open(
      Path path, boolean isDocument, ReadOptions options, int pieceBytes, Engine engine) {
    OpenedFile file = OpenedFile.of(new DiskFile("a", path));
    return new JsonTable(new Outline(file, isDocument, options, pieceBytes, engine));
  }

  private static List<Map<String, Object>> rowsOf(Source source, Engine engine) {
    List<String> names = source.columnNames();
    Source.Request all = Source.Request.of(IntStream.range(0, names.size()).boxed().toList());
    List<Map<String, Object>> rows = new ArrayList<>();
    TableRows.untyped(names, source.segments(all, engine.workers())).stream(engine)
        .forEach(
            data -> {
              for (int row = 0; row < data.rows(); row++) {
                Map<String, Object> fields = new HashMap<>();
                for (int i = 0; i < names.size(); i++) {
                  fields.put(names.get(i), plain(data.columns().get(i).get(row)));
                }
                rows.add(asRow(fields));
              }
            });
    return rows;
  }

  private static @Nullable Object plain(@Nullable Object value) {
    return switch (value) {
      case SequenceValue members ->
          IntStream.range(0, members.size()).mapToObj(i -> plain(members.get(i))).toList();
      case RecordValue record -> {
        Map<String, @Nullable Object> fields = new HashMap<>();
        record.fieldNames().forEach(name -> fields.put(name, plain(record.get(fields.size()))));
        yield fields;
      }
      case null, default -> value;
    };
  }

  private static Map<String, Object> asRow(@Nullable Object record) {
    Map<String, Object> row = new HashMap<>();
    if (record instanceof Map<?, ?> fields) {
      fields.forEach((key, value) -> row.put((String) key, value));
    } else {
      row.put("value", record);
    }
    row.values().removeIf(Objects::isNull);
    return row;
  }

  /** Null if the text is not valid. */
  private static @Nullable List<Map<String, Object>> byJackson(byte[] bytes, boolean isDocument) {
    try {
      String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
      List<@Nullable Object> values = new ArrayList<>();
      try (JsonParser parser = JACKSON.createParser(text)) {
        while (parser.nextToken() != null) {
          boolean isContainer = parser.currentToken().isStructStart();
          values.add(value(parser));
          int end = (int) parser.currentLocation().getCharOffset();
          // Jackson lets a value follow a string or a word with no blank between them.
          if (!isContainer
              && !parser.currentToken().isNumeric()
              && end < text.length()
              && !Syntax.isBlank((byte) text.charAt(end))) {
            return null;
          }
        }
      }
      if (isDocument && !values.isEmpty() && values.getFirst() instanceof List<?> records) {
        return values.size() > 1 ? null : records.stream().map(JsonAgreementTest::asRow).toList();
      }
      return values.stream().map(JsonAgreementTest::asRow).toList();
    } catch (IOException _) {
      return null;
    }
  }

  private static @Nullable Object value(JsonParser parser) throws IOException {
    return switch (parser.currentToken()) {
      case START_OBJECT -> {
        Map<String, @Nullable Object> fields = new HashMap<>();
        while (parser.nextToken() != JsonToken.END_OBJECT) {
          String name = whole(parser.currentName());
          parser.nextToken();
          fields.put(name, value(parser));
        }
        yield fields;
      }
      case START_ARRAY -> {
        List<@Nullable Object> members = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          members.add(value(parser));
        }
        yield members;
      }
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> {
        if (parser.getText().matches(".*[eE][-+]?0*[1-9]\\d{4,}")) {
          throw new IOException("beyond the limit");
        }
        yield Numbers.read(parser.getText());
      }
      case VALUE_STRING -> whole(parser.getText());
      default -> parser.currentToken().isBoolean() ? (Object) parser.getBooleanValue() : null;
    };
  }

  private static String whole(String text) throws IOException {
    if (Chunks.hasLoneSurrogate(text)) {
      throw new IOException("half a character");
    }
    return text;
  }
}
