package io.spindle.connectors.excel;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.spindle.engine.Engine;
import io.spindle.engine.Settings;
import io.spindle.engine.column.Column;
import io.spindle.engine.error.SpindleException;
import io.spindle.engine.file.FileOptions;
import io.spindle.engine.file.TableFile;
import io.spindle.engine.file.TableRows;
import io.spindle.engine.plan.Source;
import io.spindle.engine.stream.Segmenting;
import io.spindle.engine.text.DiskFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/** Makes and reads workbooks for the tests. */
abstract class Fixtures {
  private static final String MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
  private static final String LINKS =
      "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

  final Engine engine = new Engine(Settings.defaults());
  @TempDir Path folder;

  @AfterEach
  void closeEngine() {
    engine.close();
  }

  DiskFile file() {
    return new DiskFile("a.xlsx", folder.resolve("a.xlsx"));
  }

  static FileOptions options(String... namesAndValues) {
    FileOptions options = FileOptions.NONE;
    for (int i = 0; i < namesAndValues.length; i += 2) {
      options = options.with(namesAndValues[i], namesAndValues[i + 1]);
    }
    return options;
  }

  static List<Object> row(Object... values) {
    return Arrays.asList(values);
  }

  /** The names, and then the records. */
  List<List<Object>> read(String... options) {
    Source source = TableFile.open(file(), options(options), engine).source();
    Source.Data data =
        source.read(
            IntStream.range(0, source.columnNames().size()).boxed().toList(), engine.workers());
    List<List<Object>> rows = new ArrayList<>(List.of(List.copyOf(source.columnNames())));
    for (int i = 0; i < data.rows(); i++) {
      int at = i;
      rows.add(data.columns().stream().map(column -> column.get(at)).toList());
    }
    return rows;
  }

  void write(List<List<Object>> namesAndRecords, String... options) {
    List<String> names = namesAndRecords.getFirst().stream().map(String::valueOf).toList();
    int count = namesAndRecords.size() - 1;
    List<Column> columns =
        IntStream.range(0, names.size())
            .mapToObj(
                i ->
                    Column.ofValues(
                        namesAndRecords.stream().skip(1).map(row -> row.get(i)).toArray(), count))
            .toList();
    TableFile.write(
        file(),
        options(options),
        TableRows.untyped(names, Segmenting.slices(new Source.Data(columns, count))),
        engine);
  }

  /** The XML of rows from the first on. A text that starts with {@code <} is a cell's XML. */
  @SafeVarargs
  static String rows(List<Object>... rows) {
    StringBuilder xml = new StringBuilder();
    for (List<Object> row : rows) {
      xml.append("<row>");
      for (Object value : row) {
        xml.append(
            switch (value) {
              case null -> "<c/>";
              case String cell when cell.startsWith("<") -> cell;
              case String text -> "<c t='inlineStr'><is><t>" + text + "</t></is></c>";
              default -> "<c><v>" + value + "</v></c>";
            });
      }
      xml.append("</row>");
    }
    return xml.toString();
  }

  static String formula(String text, Object result) {
    return "<c><f>" + text + "</f><v>" + result + "</v></c>";
  }

  static String sheet(String rows) {
    return "<worksheet xmlns='" + MAIN + "'><sheetData>" + rows + "</sheetData></worksheet>";
  }

  /**
   * A workbook of the sheets One and Two. Styles 1 to 5 show a date, time, both, days and money.
   */
  static Map<String, String> parts(String one, String two) {
    String link = "<Relationship Id='%s' Type='" + LINKS + "/%s' Target='%s'/>";
    String links =
        "<Relationships xmlns='http://schemas.openxmlformats.org/package/2006/relationships'>%s</Relationships>";
    Map<String, String> parts = new TreeMap<>();
    parts.put(
        Parts.CONTENT_TYPES,
        "<Types xmlns='http://schemas.openxmlformats.org/package/2006/content-types'/>");
    parts.put(
        "_rels/.rels", links.formatted(link.formatted("a", "officeDocument", "xl/workbook.xml")));
    parts.put(
        "xl/_rels/workbook.xml.rels",
        links.formatted(
            link.formatted("a", "worksheet", "one.xml")
                + link.formatted("b", "worksheet", "/xl/two.xml")
                + link.formatted("c", "styles", "styles.xml")
                + link.formatted("d", "sharedStrings", "../xl/strings.xml")
                + link.formatted("e", "calcChain", "chain.xml")));
    parts.put(
        "xl/workbook.xml",
        """
        <workbook xmlns='%s' xmlns:r='%s'><workbookPr/><sheets>
        <sheet name='One' sheetId='1' r:id='a'/><sheet name='Two' sheetId='2' r:id='b'/></sheets></workbook>"""
            .formatted(MAIN, LINKS));
    parts.put(
        "xl/styles.xml",
        """
        <styleSheet xmlns='%s'><numFmts><numFmt numFmtId='170' formatCode='[$-409]d/m/yy\\ h:mm\\ AM/PM;@'/>
        <numFmt numFmtId='171' formatCode='[h]:mm'/><numFmt numFmtId='172' formatCode='[Red]0.00\\ "days"'/></numFmts>
        <cellXfs><xf/><xf numFmtId='14'/><xf numFmtId='21'/><xf numFmtId='170'/><xf numFmtId='171'/>
        <xf numFmtId='172' fontId='3'/></cellXfs></styleSheet>"""
            .formatted(MAIN));
    parts.put(
        "xl/strings.xml",
        "<sst><si><t>a_x000D_b</t></si><si><r><rPr><b/></rPr><t>bo</t></r><r><t>ld</t></r><rPh><t>x</t></rPh></si></sst>");
    parts.put("xl/chain.xml", "<calcChain/>");
    parts.put("xl/one.xml", sheet(one));
    parts.put("xl/two.xml", sheet(two));
    return parts;
  }

  void save(String rows) throws IOException {
    save(parts(rows, ""));
  }

  void save(Map<String, String> parts) throws IOException {
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file().path()))) {
      for (Map.Entry<String, String> part : parts.entrySet()) {
        zip.putNextEntry(new ZipEntry(part.getKey()));
        zip.write(part.getValue().getBytes(UTF_8));
      }
    }
  }

  /** The text of a part, which is empty if there is none. */
  String part(String name) throws IOException {
    try (ZipFile zip = new ZipFile(file().path().toFile())) {
      ZipEntry entry = zip.getEntry(name);
      return entry == null ? "" : new String(zip.getInputStream(entry).readAllBytes(), UTF_8);
    }
  }

  static void assertRefused(String message, Runnable action) {
    assertThatThrownBy(action::run)
        .isInstanceOf(SpindleException.class)
        .hasMessageContaining(message);
  }
}
