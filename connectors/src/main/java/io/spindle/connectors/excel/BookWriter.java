package io.spindle.connectors.excel;

import io.spindle.engine.error.ErrorCode;
import io.spindle.engine.error.SpindleException;
import io.spindle.engine.text.DiskFile;
import io.spindle.engine.work.Memory;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Saves a workbook. The parts that no change concerns are copied byte for byte. */
final class BookWriter {
  private static final String CONTENT_TYPE =
      "application/vnd.openxmlformats-officedocument.spreadsheetml.";

  private final Book book;
  private final List<SheetState> sheets;
  private final List<CellSet> stale;
  private final DiskFile target;

  /** The parts that are not to be copied. */
  private final Set<String> replaced = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);

  BookWriter(Book book, List<SheetState> sheets, List<CellSet> stale, DiskFile target) {
    this.book = book;
    this.sheets = sheets;
    this.stale = stale;
    this.target = target;
  }

  void write() {
    target.replace(
        stream -> {
          try (Parts parts = book.open();
              XmlOut out = new XmlOut(target, stream)) {
            write(parts, out);
          }
        });
  }

  private void write(Parts parts, XmlOut out) {
    Index index = new Index(parts);
    List<String> sheetParts =
        new ArrayList<>(book.sheets().stream().map(Book.Sheet::part).toList());
    if (sheets.stream().limit(sheetParts.size()).anyMatch(sheet -> !sheet.changed().isEmpty())) {
      index.askForRecalculation();
    }
    sheets.stream()
        .skip(sheetParts.size())
        .forEach(sheet -> sheetParts.add(index.addSheet(sheet.place().sheet())));
    String stylesPart = book.partOfType("styles");
    if (stylesPart == null) {
      stylesPart = index.unusedPart("styles", "");
      index.add(stylesPart, "styles");
    }
    index.write(out);
    Styles styles = book.readStyles(parts);
    for (int i = 0; i < sheets.size(); i++) {
      writeSheet(i, sheetParts.get(i), styles, parts, out);
    }
    writePart(stylesPart, styles.root(), out);
    parts.names().stream()
        .filter(name -> !replaced.contains(name))
        .forEach(name -> out.copyPart(name, parts));
  }

  private void writeSheet(int position, String part, Styles styles, Parts parts, XmlOut out) {
    SheetState sheet = sheets.get(position);
    if (sheet.stored() != null && sheet.changed().isEmpty() && stale.get(position).isEmpty()) {
      return;
    }
    Place place = new Place(target.name(), sheet.place().sheet());
    replaced.add(part);
    out.startPart(part);
    SheetWriter writer =
        new SheetWriter(
            out, new CellWriter(out, styles, book.epoch(), place), sheet.changes().get(), place);
    if (sheet.stored() != null) {
      try (XmlIn stored = parts.xml(part)) {
        writer.rewrite(stored, stale.get(position));
      }
      return;
    }
    if (Links.read(parts, part, book.engine().memory()).ofType("table").isPresent()) {
      throw new SpindleException(
          ErrorCode.UNSUPPORTED,
          place
              + " holds an Excel table, which formulas may name, so it cannot be replaced; write another sheet");
    }
    replaced.add(Links.partFor(part));
    writer.writeNew(book.namespace());
  }

  private void writePart(String name, Element root, XmlOut out) {
    replaced.add(name);
    out.startPart(name);
    out.write(root);
  }

  /** The three parts that list the others. */
  private final class Index {
    private final Parts parts;
    private final Element types;
    private final Element workbook;
    private final Links links;
    private final Set<String> ids = new HashSet<>();
    private int lastSheetId;

    Index(Parts parts) {
      Memory memory = book.engine().memory();
      this.parts = parts;
      this.types = parts.tree(Parts.CONTENT_TYPES, memory);
      this.workbook = parts.tree(book.links().owner(), memory);
      this.links = Links.read(parts, book.links().owner(), memory);
      links.root().children().forEach(link -> ids.add(link.get("Id")));
      for (Element sheet : workbook.child("sheets").children()) {
        lastSheetId = Math.max(lastSheetId, sheet.number("sheetId", 0));
      }
    }

    /** Excel rebuilds its chain of formulas if there is none, but rejects one that is wrong. */
    void askForRecalculation() {
      workbook
          .ensure("calcPr", "sheets", "functionGroups", "externalReferences", "definedNames")
          .with("fullCalcOnLoad", 1);
      String chain = book.partOfType("calcChain");
      if (chain != null) {
        replaced.add(chain);
        links.root().children().removeIf(link -> Links.isOfType(link, "calcChain"));
        types.children().removeIf(type -> type.get("PartName").equalsIgnoreCase("/" + chain));
      }
    }

    String addSheet(String name) {
      lastSheetId++;
      String part = unusedPart("worksheets/sheet", String.valueOf(lastSheetId));
      workbook
          .child("sheets")
          .children()
          .add(
              new Element("sheet")
                  .with("name", Escapes.encode(name))
                  .with("sheetId", lastSheetId)
                  .with("xmlns:r", book.linkTypes())
                  .with("r:id", add(part, "worksheet")));
      return part;
    }

    String unusedPart(String stem, String number) {
      String part = folder() + stem + number + ".xml";
      return parts.size(part) < 0 ? part : unusedPart(stem, number + "_");
    }

    /** Lists a new part, and gives the id of the link to it. */
    String add(String part, String type) {
      int number = ids.size() + 1;
      while (!ids.add("rId" + number)) {
        number++;
      }
      types
          .children()
          .add(
              new Element("Override")
                  .with("PartName", "/" + part)
                  .with("ContentType", CONTENT_TYPE + type + "+xml"));
      links
          .root()
          .children()
          .add(
              new Element("Relationship")
                  .with("Id", "rId" + number)
                  .with("Type", book.linkTypes() + "/" + type)
                  .with("Target", part.substring(folder().length())));
      return "rId" + number;
    }

    void write(XmlOut out) {
      writePart(Parts.CONTENT_TYPES, types, out);
      writePart(links.owner(), workbook, out);
      writePart(Links.partFor(links.owner()), links.root(), out);
    }

    private String folder() {
      return links.owner().substring(0, links.owner().lastIndexOf('/') + 1);
    }
  }
}
