package io.spindle.connectors.excel;

import io.spindle.engine.Engine;
import io.spindle.engine.error.ErrorCode;
import io.spindle.engine.error.SpindleException;
import io.spindle.engine.text.DiskFile;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A workbook as it is stored: where its sheets are, and what it takes to read their cells. */
final class Book {
  /** A sheet without cells is a chart or the like. */
  record Sheet(String name, String part, boolean hasCells, boolean isHidden) {}

  private final DiskFile file;
  private final Supplier<Parts> opener;
  private final Engine engine;
  private final Links links;
  private final String linkTypes;
  private final String namespace;
  private final Epoch epoch;
  private final List<Sheet> sheets = new ArrayList<>();
  private @Nullable Styles styles;
  private @Nullable SharedStrings strings;

  private Book(DiskFile file, Supplier<Parts> opener, Engine engine) {
    this.file = file;
    this.opener = opener;
    this.engine = engine;
    try (Parts parts = opener.get()) {
      Links top = Links.read(parts, "", engine.memory());
      Element main = top.ofType("officeDocument").orElseThrow(this::notWorkbook);
      String part = top.target(main);
      if (!part.endsWith(".xml")) {
        throw notWorkbook();
      }
      Element workbook = parts.tree(part, engine.memory());
      if (!workbook.name().equals("workbook")) {
        throw notWorkbook();
      }
      this.links = Links.read(parts, part, engine.memory());
      this.linkTypes = main.get("Type").substring(0, main.get("Type").lastIndexOf('/'));
      this.namespace = workbook.get("xmlns");
      this.epoch =
          workbook.child("workbookPr").isTrue("date1904") ? Epoch.FROM_1904 : Epoch.FROM_1900;
      Map<String, Element> byId = new HashMap<>();
      links.root().children().forEach(link -> byId.put(link.get("Id"), link));
      workbook.child("sheets").children().forEach(sheet -> sheets.add(sheetOf(sheet, byId)));
    }
  }

  static Book read(DiskFile file, Engine engine) {
    return new Book(file, ZipParts.opener(file), engine);
  }

  static Book blank(DiskFile file, Engine engine) {
    return new Book(file, () -> new BlankParts(file), engine);
  }

  DiskFile file() {
    return file;
  }

  Engine engine() {
    return engine;
  }

  /** Whether writing this file would replace the workbook. */
  boolean isStoredIn(DiskFile other) {
    try {
      return Files.exists(file.path())
          && Files.exists(other.path())
          && Files.isSameFile(file.path(), other.path());
    } catch (IOException failure) {
      throw other.failed("write", failure);
    }
  }

  Parts open() {
    return opener.get();
  }

  /** The links of the workbook's main part. */
  Links links() {
    return links;
  }

  /** The namespace of links. It and that of cells are different in Excel's "strict" files. */
  String linkTypes() {
    return linkTypes;
  }

  String namespace() {
    return namespace;
  }

  Epoch epoch() {
    return epoch;
  }

  List<Sheet> sheets() {
    return sheets;
  }

  @Nullable String partOfType(String type) {
    return links.ofType(type).map(links::target).orElse(null);
  }

  synchronized Styles styles(Parts parts) {
    styles = styles == null ? readStyles(parts) : styles;
    return styles;
  }

  /** Styles of the caller's own, to which it may add. */
  Styles readStyles(Parts parts) {
    String part = partOfType("styles");
    return new Styles(
        part == null ? BlankParts.plainStyles(namespace) : parts.tree(part, engine.memory()));
  }

  synchronized SharedStrings strings(Parts parts) {
    strings =
        strings == null ? new SharedStrings(parts, partOfType("sharedStrings"), engine) : strings;
    return strings;
  }

  private Sheet sheetOf(Element sheet, Map<String, Element> linksById) {
    String name = Escapes.decode(sheet.get("name"));
    Element link =
        sheet.attributes().keySet().stream()
            .filter(attribute -> attribute.endsWith(":id"))
            .findFirst()
            .map(attribute -> linksById.get(sheet.get(attribute)))
            .orElse(new Element("Relationship"));
    return new Sheet(
        name,
        links.target(link),
        Links.isOfType(link, "worksheet"),
        List.of("hidden", "veryHidden").contains(sheet.get("state")));
  }

  private SpindleException notWorkbook() {
    return new SpindleException(
        ErrorCode.BAD_DATA,
        file.name() + " is a zip file, but not an Excel workbook in .xlsx format");
  }
}
