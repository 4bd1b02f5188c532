package io.spindle.connectors.excel;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A small piece of XML in memory. Names have their prefixes, except in the root's namespace, and
 * declarations of namespaces are attributes. Text among children is only layout, and is not kept.
 */
final class Element {
  /** Roughly how much memory a tree takes for each byte of its XML. */
  static final int BYTES_PER_BYTE = 12;

  private final String name;
  private final Map<String, String> attributes = new LinkedHashMap<>();
  private final List<Element> children = new ArrayList<>();
  private String text = "";

  Element(String name) {
    this.name = name;
  }

  String name() {
    return name;
  }

  Map<String, String> attributes() {
    return attributes;
  }

  List<Element> children() {
    return children;
  }

  String text() {
    return text;
  }

  void setText(String text) {
    this.text = text;
  }

  /** An attribute, which is empty if it is missing. */
  String get(String attribute) {
    return attributes.getOrDefault(attribute, "");
  }

  /** An attribute that is a whole number and not negative, or else {@code otherwise}. */
  int number(String attribute, int otherwise) {
    try {
      int value = get(attribute).isEmpty() ? -1 : Integer.parseInt(get(attribute));
      return value < 0 ? otherwise : value;
    } catch (NumberFormatException _) {
      return otherwise;
    }
  }

  boolean isTrue(String attribute) {
    return get(attribute).equals("1") || get(attribute).equals("true");
  }

  Element with(String attribute, Object value) {
    attributes.put(attribute, value.toString());
    return this;
  }

  /** The first child of this name, or else an empty one that is not in the tree. */
  Element child(String childName) {
    for (Element child : children) {
      if (child.name.equals(childName)) {
        return child;
      }
    }
    return new Element(childName);
  }

  boolean has(String childName) {
    return children.contains(child(childName));
  }

  /** The child of this name. If it is missing, it is put after the last of the {@code earlier}. */
  Element ensure(String childName, String... earlier) {
    if (!has(childName)) {
      int at = children.size();
      while (at > 0 && !List.of(earlier).contains(children.get(at - 1).name)) {
        at--;
      }
      children.add(at, new Element(childName));
    }
    return child(childName);
  }

  /** A copy with attributes of its own, and the same children. */
  Element copy() {
    Element copy = new Element(name);
    copy.attributes.putAll(attributes);
    copy.children.addAll(children);
    return copy;
  }
}
