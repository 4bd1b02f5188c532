package io.spindle.connectors.excel;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A workbook's styles, as far as they tell dates from numbers. */
final class Styles {
  private static final int FIRST_CUSTOM_FORMAT = 164;

  private record Variant(int style, Shown shown) {}

  private final Element root;
  private final Map<Integer, Shown> customFormats = new HashMap<>();
  private final Map<String, Integer> formatIds = new HashMap<>();
  private final List<Shown> shownByStyle = new ArrayList<>();
  private final Map<Variant, Integer> variants = new HashMap<>();

  Styles(Element root) {
    this.root = root;
    root.child("numFmts").children().forEach(this::noteFormat);
    root.child("cellXfs").children().forEach(this::noteStyle);
  }

  Element root() {
    return root;
  }

  Shown shown(int style) {
    return style >= 0 && style < shownByStyle.size() ? shownByStyle.get(style) : Shown.NUMBER;
  }

  /** The style, or one that is like it but for a format that suits such a value. */
  int suiting(int style, Shown value) {
    return value.suits(shown(style))
        ? style
        : variants.computeIfAbsent(new Variant(style, value), this::add);
  }

  private int add(Variant variant) {
    Element styles = root.ensure("cellXfs", "numFmts", "fonts", "fills", "borders", "cellStyleXfs");
    List<Element> all = styles.children();
    if (all.isEmpty()) {
      all.add(noteStyle(new Element("xf")));
    }
    Element style =
        all.get(variant.style() < all.size() ? variant.style() : 0)
            .copy()
            .with("numFmtId", formatId(variant.shown()))
            .with("applyNumberFormat", 1);
    // An earlier save may have added the same one.
    for (int i = 0; i < all.size(); i++) {
      if (all.get(i).attributes().equals(style.attributes())
          && all.get(i).children().equals(style.children())) {
        return i;
      }
    }
    all.add(noteStyle(style));
    styles.with("count", all.size());
    return all.size() - 1;
  }

  private int formatId(Shown shown) {
    Integer known = shown == Shown.NUMBER ? Integer.valueOf(0) : formatIds.get(shown.code());
    if (known != null) {
      return known;
    }
    int id = customFormats.keySet().stream().reduce(FIRST_CUSTOM_FORMAT - 1, Math::max) + 1;
    Element format = new Element("numFmt").with("numFmtId", id).with("formatCode", shown.code());
    Element formats = root.ensure("numFmts");
    formats.children().add(format);
    formats.with("count", formats.children().size());
    noteFormat(format);
    return id;
  }

  private void noteFormat(Element format) {
    int id = format.number("numFmtId", 0);
    customFormats.put(id, Shown.ofCode(format.get("formatCode")));
    formatIds.put(format.get("formatCode"), id);
  }

  private Element noteStyle(Element style) {
    int id = style.number("numFmtId", 0);
    shownByStyle.add(customFormats.getOrDefault(id, Shown.ofBuiltIn(id)));
    return style;
  }
}
