package io.spindle.connectors.excel;

import io.spindle.engine.work.Memory;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;

/** The links from one part to others, which the format calls relationships. */
record Links(String owner, Element root) {
  /** The owner "" is the file itself. */
  static Links read(Parts parts, String owner, Memory memory) {
    String part = partFor(owner);
    return new Links(
        owner, parts.size(part) < 0 ? new Element("Relationships") : parts.tree(part, memory));
  }

  static String partFor(String owner) {
    int name = owner.lastIndexOf('/') + 1;
    return owner.substring(0, name) + "_rels/" + owner.substring(name) + ".rels";
  }

  static boolean isOfType(Element link, String type) {
    return link.get("Type").endsWith("/" + type);
  }

  Optional<Element> ofType(String type) {
    return root.children().stream().filter(link -> isOfType(link, type)).findFirst();
  }

  /** The name of the part that a link leads to. */
  String target(Element link) {
    String target = link.get("Target").replace('\\', '/');
    Deque<String> steps = new ArrayDeque<>();
    for (String step : (target.startsWith("/") ? target : owner + "/../" + target).split("/", -1)) {
      if (step.equals("..")) {
        steps.pollLast();
      } else if (!step.isEmpty() && !step.equals(".")) {
        steps.add(step);
      }
    }
    return String.join("/", steps);
  }
}
