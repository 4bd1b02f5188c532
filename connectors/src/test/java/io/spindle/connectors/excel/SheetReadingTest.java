package io.spindle.connectors.excel;

import static org.assertj.core.api.Assertions.assertThat;

import io.spindle.engine.Engine;
import io.spindle.engine.Settings;
import io.spindle.engine.error.SpindleException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SheetReadingTest extends Fixtures {
  private static final List<List<Object>> CLEAN =
      List.of(row("name", "n"), row("a", 1L), row("b", 2.5));

  private Object valueOf(String cell) throws IOException {
    save(rows(row("v", "k"), row(cell, 1)));
    return read().get(1).getFirst();
  }

  @Test
  void numbersFollowTheirFormats() throws IOException {
    assertThat(valueOf("<c><v>3.0</v></c>")).isEqualTo(3L);
    assertThat(valueOf("<c><v>1E+20</v></c>")).isEqualTo(1e20);
    assertThat(valueOf("<c><v>1700000000123456789</v></c>")).isEqualTo(1700000000123456789L);
    assertThat(valueOf("<c s='1'><v>45351</v></c>")).isEqualTo(LocalDate.of(2024, 2, 29));
    assertThat(valueOf("<c s='1'><v>45351.5</v></c>"))
        .isEqualTo(LocalDateTime.of(2024, 2, 29, 12, 0));
    assertThat(valueOf("<c s='1'><v>59</v></c>")).isEqualTo(LocalDate.of(1900, 2, 28));
    assertThat(valueOf("<c s='1'><v>60</v></c>")).isEqualTo(60L);
    assertThat(valueOf("<c s='1'><v>1e300</v></c>")).isEqualTo(1e300);
    assertThat(valueOf("<c s='2'><v>0.333333333333333</v></c>")).isEqualTo(LocalTime.of(8, 0));
    assertThat(valueOf("<c s='3'><v>45351</v></c>")).isEqualTo(LocalDateTime.of(2024, 2, 29, 0, 0));
    assertThat(valueOf("<c s='4'><v>1.5</v></c>")).isEqualTo(1.5);
    assertThat(valueOf("<c s='5'><v>2</v></c>")).isEqualTo(2L);
    assertThat(valueOf("<c s='1' t='d'><v>2024-02-29T00:00:00Z</v></c>"))
        .isEqualTo(LocalDate.of(2024, 2, 29));
  }

  @Test
  void datesMayCountFrom1904() throws IOException {
    Map<String, String> parts = parts(rows(row("d"), row("<c s='1'><v>0</v></c>")), "");
    parts.compute(
        "xl/workbook.xml", (_, xml) -> xml.replace("<workbookPr", "<workbookPr date1904='true'"));
    save(parts);
    write(
        List.of(row("d"), row(LocalDate.of(2024, 2, 29)), row(LocalDate.of(1903, 1, 1))),
        "append",
        "true");
    assertThat(read())
        .containsExactly(
            row("d"),
            row(LocalDate.of(1904, 1, 1)),
            row(LocalDate.of(2024, 2, 29)),
            row("1903-01-01"));
  }

  @Test
  void textAndFormulasComeAsStored() throws IOException {
    assertThat(valueOf("<c t='s'><v>0</v></c>")).isEqualTo("a\rb");
    assertThat(valueOf("<c t='s'><v>1</v></c>")).isEqualTo("bold");
    assertThat(
            valueOf(
                "<c t='inlineStr'><is>\n<t> <![CDATA[<]]>&amp;_x005F_x0041_</t><rPh><t>x</t></rPh></is></c>"))
        .isEqualTo(" <&_x0041_");
    assertThat(valueOf("<c t='e'><f>1/0</f><v>#DIV/0!</v></c>")).isEqualTo("#DIV/0!");
    assertThat(valueOf("<c t='b'><f>1=1</f><v>1</v></c>")).isEqualTo(true);
    assertThat(valueOf("<c t='str'><f>\"\"</f><v/></c>")).isNull();
    save(rows(row("v"), row("<c><f>1+1</f><v/></c>")));
    assertRefused("a.xlsx, sheet One, cell A2: the formula has no stored result", this::read);
  }

  @Test
  void manySharedStringsLieOutsideTheHeap() throws IOException {
    Map<String, String> parts = parts(rows(row("v"), row("<c t='s'><v>4999</v></c>")), "");
    parts.put(
        "xl/strings.xml",
        IntStream.range(0, 5000)
            .mapToObj(i -> "<si><t>é" + i + "</t></si>")
            .collect(Collectors.joining("", "<sst>", "</sst>")));
    save(parts);
    try (Engine small = new Engine(Settings.defaults().withMemory(1 << 16))) {
      assertThat(new XlsxWorkbooks().open(file(), small).get(0, 2, 0)).isEqualTo("é4999");
    }
  }

  @Test
  void aSheetAsPeopleSaveItGivesTheCleanTable() throws IOException {
    save(
        rows(
            row("Sales report"),
            row(),
            row(null, null, " name ", "n"),
            row(null, null, "a", 1),
            row(" "),
            row(null, null, "b", 2.5),
            row(null, null, "All", formula("SUM(D4:D6)", 3.5)),
            row("<c s='1'/>")));
    assertThat(read()).isEqualTo(CLEAN);
    assertThat(read("skip", "2", "sheet", "1")).isEqualTo(CLEAN);
    assertThat(read("range", "C3:D6", "sheet", "one")).isEqualTo(CLEAN);
    assertThat(read("range", "C4:D7", "header", "false")).hasSize(4).startsWith(row("_1", "_2"));
  }

  @Test
  void namesAreMadeDistinctAndNumbersAreNoNames() throws IOException {
    save(rows(row("a", null, "a"), row(1, 2, 3)));
    assertThat(read().getFirst()).containsExactly("a", "_2", "a_3");
    save(rows(row("a", 1.5), row("b", 2)));
    assertThat(read()).containsExactly(row("_1", "_2"), row("a", 1.5), row("b", 2L));
  }

  @Test
  void doubtfulRowsAndStrayValuesAreErrors() throws IOException {
    save(rows(row("id", "n"), row(1, 5), row("Total", 5)));
    assertRefused("cell A3: it starts a line of totals", this::read);
    save(rows(row("id", "n"), row(1, 5), row(null, formula("SUBTOTAL(9,B2:B2)", 5)), row(2, 5)));
    assertRefused("cell B3: it adds up the rows above", this::read);
    save(rows(row("id", "n")) + rows(row(1, 2)).repeat(50) + rows(row(1, 2, "note")));
    assertRefused("cell C52: a value lies outside", this::read);
    assertThat(read("range", "A:B")).hasSize(52);
    assertRefused("sheet Two is empty", () -> read("sheet", "Two"));
    assertRefused("has no sheet 3", () -> read("sheet", "3"));
  }

  @Test
  void aCoverSheetIsNotTakenForTheTable() throws IOException {
    save(parts(rows(row("Exported on Monday")), rows(row("a", "b"), row(1, 2))));
    assertRefused("seems to hold no table; choose one of One, Two", this::read);
    assertThat(read("sheet", "One")).containsExactly(row("Exported on Monday"));
  }

  @Test
  void whatIsNoWorkbookIsRefused() throws IOException {
    save(rows(row("v")));
    byte[] whole = Files.readAllBytes(file().path());
    Files.write(file().path(), Arrays.copyOf(whole, whole.length / 2));
    assertRefused("cut short", this::read);
    Files.write(file().path(), new byte[] {(byte) 0xd0, (byte) 0xcf, 0x11});
    assertRefused("encrypted, or in Excel's old .xls format", this::read);
    Files.writeString(file().path(), "a,b\n");
    assertRefused("is not an Excel workbook", this::read);
    save(Map.of("a.txt", ""));
    assertRefused("is a zip file, but not an Excel workbook", this::read);
  }

  @Test
  void hostileXmlIsRefused() throws IOException {
    Path secret = Files.writeString(folder.resolve("secret"), "x");
    Map<String, String> parts = parts(rows(row("&e;")), "");
    parts.compute(
        "xl/one.xml",
        (_, xml) -> "<!DOCTYPE a [<!ENTITY e SYSTEM '" + secret.toUri() + "'>]>" + xml);
    save(parts);
    assertRefused("declares a document type", this::read);
    save(rows(row("x".repeat(5 << 20))));
    assertRefused("over 4 MB", this::read);
    save("<a>".repeat(1000));
    assertRefused("levels deep", this::read);
    save(" ".repeat(65 << 20));
    assertRefused("zip bomb", this::read);
    save("<row r='2'/><row r='1'/>");
    assertRefused("row 2 is followed by row 1", this::read);
    save(rows(row("<c t='s'><v>7</v></c>")));
    assertRefused("cell A1 is damaged", this::read);
  }

  @Test
  void aChangedByteIsNoticedOrHarmless() throws IOException {
    write(CLEAN);
    byte[] whole = Files.readAllBytes(file().path());
    Random random = new Random(1);
    for (int round = 0; round < 200; round++) {
      byte[] changed = whole.clone();
      changed[random.nextInt(whole.length)] ^= (byte) (1 << random.nextInt(8));
      Files.write(file().path(), changed);
      try {
        assertThat(read()).isEqualTo(CLEAN);
      } catch (SpindleException refusal) {
        assertThat(refusal).hasMessageContaining("a.xlsx");
      }
    }
  }

  @Test
  void anotherLibrarysFileIsRead() throws IOException {
    try (OutputStream out = Files.newOutputStream(file().path());
        var workbook = new org.dhatim.fastexcel.Workbook(out, "test", "1.0")) {
      var sheet = workbook.newWorksheet("S");
      sheet.value(0, 0, "name");
      sheet.value(0, 1, "at");
      sheet.value(1, 0, "é<");
      sheet.value(1, 1, LocalDateTime.of(2024, 2, 29, 13, 14, 15));
      sheet.style(1, 1).format("dd.mm.yyyy hh:mm").set();
    }
    assertThat(read())
        .containsExactly(row("name", "at"), row("é<", LocalDateTime.of(2024, 2, 29, 13, 14, 15)));
  }
}
