package io.spindle.engine.json;

import java.io.ByteArrayOutputStream;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Random files of JSON, spelt in all the ways that it allows. */
final class RandomJson {
  private static final List<String> KEYS =
      List.of(
          "a",
          "b",
          "id",
          "",
          "é",
          "a\\\"b",
          "\\u0061x",
          "a key of more than sixteen bytes",
          "k".repeat(70));
  private static final List<String> NUMBERS =
      List.of(
          "0",
          "-0",
          "-0.0",
          "1e400",
          "1E-400",
          "2.5e+3",
          "9223372036854775807",
          "-9223372036854775808",
          "9223372036854775808",
          "0.10000000000000001",
          "9007199254740993.0",
          "123456789012345.67",
          "0.1234567890123456789012",
          "999999999999999",
          "0.00000000000001",
          "1.50");
  private static final List<String> LETTERS =
      List.of(
          "a",
          "word ",
          "é",
          "€",
          "😀",
          "\\n",
          "\\\"",
          "\\\\",
          "\\/",
          "\\u00e9",
          "\\ud83d\\ude00",
          "},{",
          "]",
          "#",
          "!",
          "\\u0000");
  private static final int KINDS = 9;

  private final Random random;
  private final boolean isSpaced;

  RandomJson(Random random) {
    this.random = random;
    this.isSpaced = random.nextBoolean();
  }

  String file(boolean inArray) {
    int[] usual = random.ints(KEYS.size(), 0, KINDS).toArray();
    int[] rarity = random.ints(KEYS.size(), 0, 3).map(i -> i * i * i * 2 + 1).toArray();
    List<String> records = new ArrayList<>();
    for (int left = random.nextInt(60); left > 0; left--) {
      List<String> fields = new ArrayList<>();
      for (int key = 0; key < KEYS.size(); key++) {
        if (random.nextInt(rarity[key]) == 0) {
          int kind = random.nextInt(80) == 0 ? random.nextInt(KINDS) : usual[key];
          fields.add(field(KEYS.get(key), value(kind, 0)));
        }
      }
      Collections.rotate(fields, random.nextInt(10) == 0 ? 1 : 0);
      records.add(
          random.nextInt(100) == 0 ? value(random.nextInt(KINDS), 0) : list("{", fields, "}"));
    }
    return blank()
        + (inArray
            ? list("[", records, "]")
            : String.join(pick(List.of("\n", "\r\n", "\n\n")), records))
        + blank();
  }

  /** The text with one byte dropped, changed or added. */
  byte[] damaged(byte[] text) {
    int at = random.nextInt(text.length + 1);
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.write(text, 0, at);
    if (random.nextBoolean()) {
      out.write(pick("{}[],:\"\\ \n\t0-.e+tu\u0000\u001f\u00ff".chars().boxed().toList()));
    }
    int rest = Math.min(text.length, at + random.nextInt(2));
    out.write(text, rest, random.nextInt(8) == 0 ? 0 : text.length - rest);
    return out.toByteArray();
  }

  private String value(int kind, int depth) {
    if (random.nextInt(15) == 0) {
      return "null";
    }
    return switch (depth > 2 ? kind % 7 : kind) {
      case 0 -> Long.toString(random.nextLong() >> random.nextInt(10, 64));
      case 1 -> BigDecimal.valueOf(random.nextInt(), random.nextInt(1, 4)).toPlainString();
      case 2 -> random.nextBoolean() ? pick(NUMBERS) : Double.toString(random.nextGaussian());
      case 3 -> Boolean.toString(random.nextBoolean());
      case 4 -> '"' + String.join("", some(() -> pick(LETTERS))) + '"';
      case 5 -> "\"" + LocalDate.ofEpochDay(random.nextInt(30_000)) + '"';
      case 6 -> "\"2024-02-29T01:02:03" + pick(List.of("", ".5", ".000123")) + '"';
      case 7 -> list("[", some(() -> value(random.nextInt(5, KINDS), depth + 1)), "]");
      default ->
          list(
              "{",
              KEYS.stream()
                  .limit(random.nextInt(4))
                  .map(key -> field(key, value(random.nextInt(KINDS), depth + 1)))
                  .toList(),
              "}");
    };
  }

  private List<String> some(Supplier<String> part) {
    return Stream.generate(part).limit(random.nextInt(5)).toList();
  }

  private String field(String key, String value) {
    return '"' + key + '"' + blank() + ':' + blank() + value;
  }

  private String list(String opening, List<String> members, String closing) {
    return opening + blank() + String.join(blank() + ',' + blank(), members) + blank() + closing;
  }

  private String blank() {
    return isSpaced ? pick(List.of("", "", "", " ", "\n", "\r\n\t  ")) : "";
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
