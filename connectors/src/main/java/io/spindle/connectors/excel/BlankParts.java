package io.spindle.connectors.excel;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.spindle.engine.text.DiskFile;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A workbook with no sheets, from which every new one is made. */
record BlankParts(DiskFile file) implements Parts {
  static final String STYLES = "xl/styles.xml";

  private static final Map<String, String> TEXTS =
      new TreeMap<>(
          Map.of(
              CONTENT_TYPES,
              """
              <Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">
              <Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
              <Default Extension="xml" ContentType="application/xml"/>
              <Override PartName="/xl/workbook.xml"
               ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.sheet.main+xml"/>
              </Types>""",
              "_rels/.rels",
              """
              <Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">
              <Relationship Id="rId1" Target="xl/workbook.xml"
               Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument"/>
              </Relationships>""",
              "xl/_rels/workbook.xml.rels",
              """
              <Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships"/>""",
              "xl/workbook.xml",
              """
              <workbook xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main">
              <bookViews><workbookView/></bookViews><sheets/>
              </workbook>"""));

  private static final String PLAIN_STYLES =
      """
      <styleSheet>
      <fonts count="1"><font><sz val="11"/><name val="Calibri"/></font></fonts>
      <fills count="2">
      <fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill>
      </fills>
      <borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>
      <cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>
      <cellXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/></cellXfs>
      <cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>
      </styleSheet>""";

  /** The styles for a workbook that has none. */
  static Element plainStyles(String namespace) {
    try (XmlIn xml = new XmlIn(new ByteArrayInputStream(PLAIN_STYLES.getBytes(UTF_8)), STYLES)) {
      return xml.element().with("xmlns", namespace);
    }
  }

  @Override
  public List<String> names() {
    return List.copyOf(TEXTS.keySet());
  }

  @Override
  public long size(String name) {
    return TEXTS.containsKey(name) ? TEXTS.get(name).length() : -1;
  }

  @Override
  public InputStream open(String name) {
    return new ByteArrayInputStream(requireNonNull(TEXTS.get(name)).getBytes(UTF_8));
  }

  @Override
  public void close() {}
}
