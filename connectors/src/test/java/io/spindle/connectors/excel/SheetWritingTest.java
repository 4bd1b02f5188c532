package io.spindle.connectors.excel;

import static org.assertj.core.api.Assertions.assertThat;

import io.spindle.engine.sheet.Workbook;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.dhatim.fastexcel.reader.CellType;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.junit.jupiter.api.Test;

class SheetWritingTest extends Fixtures {
  private static final List<String> PIECES =
      List.of(
          "=", " ", "\t", "\r", "\n", "\0", "\u001f", "_x0041", "_", "<", "&", "\"", "]]>", "é",
          "😀", "\ud83d", "\ude00", "\uffff", "007", "#N/A");

  private static Object randomValue(int kind, Random random) {
    LocalDate date =
        LocalDate.of(1900, 1, 1).plusDays(random.nextInt(random.nextBoolean() ? 100 : 2_900_000));
    LocalTime time =
        LocalTime.ofNanoOfDay(random.nextInt(4) == 0 ? 0 : random.nextLong(86_400_000) * 1_000_000);
    return switch (kind) {
      case 0 ->
          random
              .ints(random.nextInt(5), 0, PIECES.size())
              .mapToObj(PIECES::get)
              .collect(Collectors.joining());
      case 1 -> random.nextLong() >> random.nextInt(15, 64);
      case 2 ->
          random.nextGaussian()
              * Math.pow(
                  10, random.nextBoolean() ? random.nextInt(-300, 6) : random.nextInt(25, 300));
      case 3 -> random.nextBoolean();
      case 4 -> date;
      case 5 -> time;
      case 6 -> date.atTime(time);
      case 7 -> null;
      default -> randomValue(random.nextInt(8), random);
    };
  }

  @Test
  void randomTablesComeBackUnchanged() {
    for (int seed = 0; seed < 100; seed++) {
      Random random = new Random(seed);
      int[] kinds = random.ints(random.nextInt(1, 6), 0, 9).toArray();
      List<List<Object>> table = new ArrayList<>();
      table.add(row(IntStream.range(0, kinds.length).mapToObj(i -> i + ".5").toArray()));
      for (int rows = random.nextInt(80); rows > 0; rows--) {
        table.add(
            row(
                Arrays.stream(kinds)
                    .mapToObj(kind -> randomValue(random.nextInt(5) == 0 ? 7 : kind, random))
                    .toArray()));
      }
      int cut = random.nextInt(1, table.size() + 1);
      write(table.subList(0, cut));
      write(
          Stream.concat(table.stream().limit(1), table.stream().skip(cut)).toList(),
          "append",
          "true");
      assertThat(read()).as("seed " + seed).isEqualTo(table);
    }
  }

  @Test
  void whatANumberCannotHoldIsText() {
    write(
        List.of(
            row("a", "b", "c", "d", "e", "f"),
            row(
                1_000_000_000_000_001L,
                new BigDecimal("0.1234567890123456"),
                new BigDecimal("2.50"),
                Double.NaN,
                LocalDate.of(1899, 12, 31),
                LocalTime.of(1, 2, 3, 4000))));
    assertThat(read().get(1))
        .containsExactly(
            "1000000000000001", "0.1234567890123456", 2.5, "NaN", "1899-12-31", "01:02:03.000004");
  }

  @Test
  void anotherLibraryReadsOurFile() throws IOException {
    write(List.of(row("a", "b", "c"), row("=1+1", 2.5, LocalDate.of(2024, 2, 29))), "sheet", "R&D");
    try (ReadableWorkbook workbook = new ReadableWorkbook(file().path().toFile())) {
      var row = workbook.findSheet("R&D").orElseThrow().read().get(1);
      assertThat(row.getCell(0).getType()).isEqualTo(CellType.STRING);
      assertThat(row.getCellText(0)).isEqualTo("=1+1");
      assertThat(row.getCell(1).asNumber()).isEqualTo("2.5");
      assertThat(row.getCell(2).asDate()).isEqualTo(LocalDateTime.of(2024, 2, 29, 0, 0));
    }
  }

  @Test
  void aWriteBeyondTheLimitsLeavesTheFile() throws IOException {
    save("<row r='1048576'><c><v>1</v></c></row>");
    byte[] before = Files.readAllBytes(file().path());
    List<List<Object>> small = List.of(row("a"), row(1L));
    assertRefused(
        "at most 1,048,576 rows", () -> write(small, "append", "true", "header", "false"));
    assertRefused(
        "sheet Two, cell A2: a cell holds at most 32,767",
        () -> write(List.of(row("a"), row("x".repeat(32_768))), "sheet", "Two"));
    assertRefused(
        "at most 16,384 columns",
        () -> write(List.of(Collections.nCopies(16_385, "a")), "sheet", "Two"));
    assertRefused("cannot have a sheet \"a/b\"", () -> write(small, "sheet", "a/b"));
    assertRefused("has 2 sheets, which would be lost", () -> write(small));
    assertThat(file().path()).hasBinaryContent(before);
    assertThat(folder.toFile().list()).containsExactly("a.xlsx");
  }

  @Test
  void writingASheetKeepsTheOthers() throws IOException {
    save(parts(rows(row("old")), rows(row("kept"))));
    String two = part("xl/two.xml");
    write(List.of(row("a"), row(1L)), "sheet", "ONE");
    write(List.of(row("b"), row(2L)), "sheet", "Three");
    assertThat(read()).containsExactly(row("a"), row(1L));
    assertThat(read("sheet", "3")).containsExactly(row("b"), row(2L));
    assertThat(part("xl/two.xml")).isEqualTo(two);
  }

  @Test
  void settingCellsKeepsAllElse() throws IOException {
    Map<String, String> parts = parts("", "");
    parts.put(
        "xl/one.xml",
        """
        <x:worksheet xmlns:x='urn:x' xmlns:y='urn:y'><x:cols><x:col min='4' max='4' style='5'/></x:cols><x:sheetData>
        <x:row r='2' y:z='1' spans='1:3'><x:c r='A2' s='5'><x:v>1</x:v></x:c><x:c r='C2' s='5'/></x:row>
        </x:sheetData><x:headerFooter><x:oddHeader> &amp;P </x:oddHeader></x:headerFooter></x:worksheet>""");
    parts.put("xl/media/logo.png", "bytes");
    save(parts);
    try (Workbook workbook = new XlsxWorkbooks().open(file(), engine)) {
      workbook.set(0, 2, 0, 7L);
      workbook.set(0, 2, 2, LocalDate.of(2024, 2, 29));
      workbook.set(0, 1, 3, 8L);
      workbook.save(file());
      assertThat(workbook.get(0, 2, 2)).isEqualTo(LocalDate.of(2024, 2, 29));
    }
    assertThat(part("xl/one.xml"))
        .contains(
            "<c r=\"D1\" s=\"5\"><v>8</v></c></row><row r=\"2\" y:z=\"1\"><c r=\"A2\" s=\"5\"><v>7</v></c><c r=\"C2\" s=\"6\">",
            "<oddHeader> &amp;P </oddHeader>",
            "xmlns=\"urn:x\"");
    assertThat(part("xl/styles.xml")).contains("<xf numFmtId=\"173\" fontId=\"3\"");
    assertThat(part("xl/media/logo.png")).isEqualTo("bytes");
    assertThat(part("xl/chain.xml")).isEmpty();
  }

  @Test
  void onlyResultsThatAChangeReachesAreDropped() throws IOException {
    save(
        parts(
            rows(
                row(
                    1,
                    "<c><f t='shared' ref='B1:B2' si='0'>A1*LOG10($D$1)</f><v>1</v></c>",
                    formula("Two!A1", 2),
                    10),
                row(
                    2,
                    "<c><f t='shared' si='0'/><v>2</v></c>",
                    formula("IF(TRUE,\"A2\",1E3)", 0),
                    formula("rate", 3))),
            rows(row(formula("SUM('One'!B:B)", 2), formula("One!B1+A2", 1)))));
    try (Workbook workbook = new XlsxWorkbooks().open(file(), engine)) {
      workbook.set(0, 2, 0, 5L);
      for (int round = 0; round < 2; round++) {
        assertThat(row(workbook.get(0, 1, 1), workbook.get(0, 2, 2), workbook.get(1, 1, 1)))
            .containsExactly(1L, 0L, 1L);
        assertRefused("cell B2: the formula has no stored result", () -> workbook.get(0, 2, 1));
        assertRefused("cell C1", () -> workbook.get(0, 1, 2));
        assertRefused("cell D2", () -> workbook.get(0, 2, 3));
        assertRefused("sheet Two, cell A1", () -> workbook.get(1, 1, 0));
        workbook.save(file());
      }
      assertThat(part("xl/two.xml")).contains("<f>SUM('One'!B:B)</f></c>");
      workbook.set(0, 1, 1, 0L);
      assertRefused("holds the formula for all of B1:B2", () -> workbook.save(file()));
    }
  }
}
