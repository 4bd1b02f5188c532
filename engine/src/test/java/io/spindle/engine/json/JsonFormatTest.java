package io.spindle.engine.json;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.spindle.engine.Engine;
import io.spindle.engine.Settings;
import io.spindle.engine.column.Column;
import io.spindle.engine.column.Lanes;
import io.spindle.engine.column.Sparse;
import io.spindle.engine.error.SpindleException;
import io.spindle.engine.execution.Executor;
import io.spindle.engine.file.FileOptions;
import io.spindle.engine.file.TableFile;
import io.spindle.engine.file.TableRows;
import io.spindle.engine.plan.Plan;
import io.spindle.engine.plan.Query;
import io.spindle.engine.plan.Source;
import io.spindle.engine.plan.Symbol;
import io.spindle.engine.stream.Segmenting;
import io.spindle.engine.text.DiskFile;
import io.spindle.engine.work.Workers;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JsonFormatTest {
  private final Engine engine = new Engine(Settings.defaults());

  @TempDir Path folder;

  @AfterEach
  void close() {
    engine.close();
  }

  @Test
  void readsEveryLayoutAlike() throws IOException {
    for (String text :
        List.of(
            "\uFEFF{'a':1}\r\n\r\n{'b':'x','a':2}\r\n",
            "[{'a':1},{'a':2,'b':'x'}]",
            "[\n  {\n    'a': 1\n  },\n  {\n    'a': 2,\n    'b': 'x'\n  }\n]\n")) {
      assertThat(values(open("a.json", text))).hasToString("[[1, 2], [null, x]]");
    }
    assertThat(values(open("a.json", "{'n':[0],'r':{'d':[{'a':1}],'z':{}},'e':1}", "path", "r.d")))
        .hasToString("[[1]]");
    assertThat(values(open("a.jsonl", "[1, 2]\n'x'\nnull"))).hasToString("[[[1,2], \"x\", null]]");
    assertThat(open("a.json", " [ ] ").source().rowCount()).hasValue(0);
    assertThat(open("a.json", "{'d':[]}", "path", "d").source().rowCount()).hasValue(0);
  }

  @Test
  void changesNoNumber() throws IOException {
    assertThat(values(open("a.json", "[0.10000000000000001,1,2e3]")).getFirst())
        .containsExactly(0.1, 1.0, 2000.0);
    assertThat(values(open("a.json", "[9007199254740993,0.5]")).getFirst())
        .containsExactly(new BigDecimal("9007199254740993"), new BigDecimal("0.5"));
    for (String number :
        List.of(
            "18446744073709551616",
            "9007199254740993.0",
            "1e400",
            "1e-400",
            "0.1234567890123456789")) {
      assertThat((BigDecimal) values(open("a.jsonl", number)).getFirst().getFirst())
          .isEqualByComparingTo(number);
    }
  }

  @Test
  void findsDatesOnlyWhereAllStringsAreAlike() throws IOException {
    String text =
        """
        {'d':'2024-02-29','s':'2024-02-29 01:02:03.25','t':'01:02:03','z':'2024-02-29T01:02:03Z','x':'2024-02-29'}
        {'x':'2023-02-29'}""";
    assertThat(values(open("a.jsonl", text)).stream().map(List::getFirst))
        .containsExactly(
            LocalDate.of(2024, 2, 29),
            LocalDateTime.of(2024, 2, 29, 1, 2, 3, 250_000_000),
            LocalTime.of(1, 2, 3),
            "2024-02-29T01:02:03Z",
            "2024-02-29");
    assertThat(values(open("a.jsonl", text, "dates", "false")).getFirst().getFirst())
        .isEqualTo("2024-02-29");
  }

  @Test
  void keepsTheLastOfDuplicatesOnlyIfAsked() throws IOException {
    assertThat(
            values(open("a.jsonl", "{'a':'x','a':2}\n{'a':3,'a':null}", "duplicates", "last"))
                .getFirst())
        .containsExactly(2L, null);
    assertRefused("{'a':null,'a':2}", "line 1, column 15: the key \"a\" comes twice");
  }

  @Test
  void namesThePlaceOfEachFault() throws IOException {
    assertRefused(
        "{'a':1}\n{'é':NaN}", "a.json, line 2, column 6: expected a value, but found 'NaN'");
    assertRefused(
        "{'a':1\n{'a':2}",
        "line 2, column 1: expected ',' or '}', but found '{' (the record starts a line");
    assertRefused("[{'a':1},", "line 1, column 10: expected a value, but the text ends");
    assertRefused("[1]\n[2]", "line 2, column 1: there is more after the array");
    assertRefused("{'a':'\\ud800'}", "column 7: \\ud800 is half of a surrogate pair");
    assertRefused("{'a':1,'b':[]}", "has only the keys [a, b]", "path", "c");
    assertRefused("{'d':[{'a':1}],\n'e':}", "line 2, column", "path", "d");
    assertRefused("{'d':[1],'d':[2]}", "comes twice", "path", "d");
    Path latin =
        Files.writeString(folder.resolve("b.json"), "[\"é\"]", StandardCharsets.ISO_8859_1);
    DiskFile file = new DiskFile("b.json", latin);
    assertThatThrownBy(() -> TableFile.open(file, FileOptions.NONE, engine))
        .hasMessageContaining("line 1, column 3: the bytes are not UTF-8");
    assertThat(values(TableFile.open(file, FileOptions.NONE.with("encoding", "latin1"), engine)))
        .hasToString("[[é]]");
  }

  @Test
  void refusesWhatIsPastALimit() {
    assertRefused("[".repeat(100_000), "nested more than 500 deep");
    assertRefused("1e999999999", "an exponent beyond 9999");
    assertRefused(
        IntStream.rangeClosed(0, Shredder.MAX_KEYS)
            .mapToObj("{'k%d':1}\n"::formatted)
            .collect(Collectors.joining()),
        "more than 20000 different keys");
  }

  @Test
  void readsRecordsLongerThanAPiece() throws IOException {
    String text = "x".repeat(3 * JsonTable.PIECE_BYTES);
    assertThat(values(open("a.json", "[{'a':'y'},{'a':'" + text + "'},{'a':'z'}]")).getFirst())
        .containsExactly("y", text, "z");
  }

  @Test
  void absentValuesStaySparse() throws IOException {
    String text =
        IntStream.range(0, 70_000)
            .mapToObj(row -> row % 1000 == 7 ? "{'n':" + row + "}\n" : "{}\n")
            .collect(Collectors.joining());
    Workers workers = engine.workers();
    Column column =
        open("a.jsonl", text)
            .source()
            .read(List.of(0), workers)
            .columns()
            .getFirst()
            .resident(workers);
    assertThat(column.isStored()).isTrue();
    assertThat(column.lanes())
        .isEqualTo(
            IntStream.range(0, 70_000)
                .mapToLong(row -> row % 1000 == 7 ? row : Lanes.NULL)
                .toArray());
    assertThat(column.get(69_007)).isEqualTo(69_007L);
  }

  /**
   * With its nulls filled in, the table would take over 100 MB. Each segment has types of its own.
   */
  @Test
  void sparseEventsFitABudgetThatTheirNullsWouldNot() throws IOException {
    int keys = 400;
    int rows = 100_000;
    IntFunction<Object> valueAt =
        row ->
            switch (row % keys % 3) {
              case 0 -> (Object) (long) row;
              case 1 -> "s" + row / 5000;
              default -> row + (row < rows / 2 ? 0.5 : 0.25);
            };
    String text =
        IntStream.range(0, rows)
            .mapToObj(
                row ->
                    (row % keys % 3 == 1 ? "{'k%d':'%s'}\n" : "{'k%d':%s}\n")
                        .formatted(row % keys, valueAt.apply(row)))
            .collect(Collectors.joining());
    Plan.Scan scan = Plan.Scan.of(open("a.jsonl", text).source());
    List<Symbol> outputs = scan.columns().stream().map(Plan.ScanColumn::symbol).toList();
    try (Engine small = new Engine(Settings.defaults().withMemory(16 << 20))) {
      Source.Data all =
          Segmenting.all(new Executor(small).open(new Query(scan, outputs)), keys, small);
      for (int key = 0; key < 3; key++) {
        Column column = all.columns().get(key);
        assertThat(Sparse.savedBytes(column)).isGreaterThan(column.bytes() * 9 / 10);
        assertThat(column.slice(3, 399).lanes()).containsOnly(Lanes.NULL);
        assertThat(column.slice(399, 9000).lanes())
            .isEqualTo(Arrays.copyOfRange(column.lanes(), 399, 9000));
        for (int row = 0; row < rows; row += 7) {
          assertThat(column.get(row)).isEqualTo(row % keys == key ? valueAt.apply(row) : null);
        }
      }
    }
  }

  @Test
  void writesWithoutNullsAndWithTextThatIsJson() throws IOException {
    TableFile table = open("a.jsonl", "{'a':[1, {}],'b':null}\n{'b':'[1]'}");
    DiskFile target = new DiskFile("b.json", folder.resolve("b.json"));
    Source.Segments rows =
        table.typed(List.of(0, 1)).segments(Source.Request.of(List.of(0, 1)), engine.workers());
    TableFile.write(
        target,
        new FileOptions(Map.of("nulls", "omit", "json", "a")),
        TableRows.untyped(table.columnNames(), rows),
        engine);
    assertThat(target.path()).hasContent("[\n{\"a\":[1,{}]},\n{\"b\":\"[1]\"}\n]\n");
  }

  private void assertRefused(String text, String message, String... option) {
    assertThatThrownBy(() -> open("a.json", text, option))
        .isInstanceOf(SpindleException.class)
        .hasMessageContaining(message);
  }

  private TableFile open(String name, String text, String... option) throws IOException {
    Path path = Files.writeString(folder.resolve(name), text.replace('\'', '"'));
    return TableFile.open(
        new DiskFile(name, path),
        option.length == 0 ? FileOptions.NONE : FileOptions.NONE.with(option[0], option[1]),
        engine);
  }

  private List<List<@Nullable Object>> values(TableFile table) {
    List<Integer> all = IntStream.range(0, table.columnNames().size()).boxed().toList();
    return table.typed(all).read(all, engine.workers()).columns().stream()
        .map(
            column ->
                IntStream.range(0, column.size()).<@Nullable Object>mapToObj(column::get).toList())
        .toList();
  }
}
