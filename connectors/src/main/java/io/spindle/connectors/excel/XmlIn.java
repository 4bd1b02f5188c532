package io.spindle.connectors.excel;

import static java.util.Objects.requireNonNullElse;
import static javax.xml.stream.XMLStreamConstants.CDATA;
import static javax.xml.stream.XMLStreamConstants.CHARACTERS;
import static javax.xml.stream.XMLStreamConstants.DTD;
import static javax.xml.stream.XMLStreamConstants.END_DOCUMENT;
import static javax.xml.stream.XMLStreamConstants.END_ELEMENT;
import static javax.xml.stream.XMLStreamConstants.SPACE;
import static javax.xml.stream.XMLStreamConstants.START_ELEMENT;

import com.fasterxml.aalto.stax.InputFactoryImpl;
import io.spindle.engine.error.ErrorCode;
import io.spindle.engine.error.SpindleException;
import java.io.BufferedInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import org.codehaus.stax2.XMLInputFactory2;
import org.codehaus.stax2.XMLStreamReader2;
import org.jspecify.annotations.Nullable;

/**
 * A walk through one part, which starts on its root. It refuses a document type, so there are no
 * entities to resolve, and anything so long or deep that only an attack would have it.
 */
final class XmlIn implements AutoCloseable {
  private static final int BUFFER_BYTES = 1 << 16;
  private static final int DEEPEST = 100;
  private static final int LONGEST_TOKEN = 4 << 20;

  private final Metered bytes;
  private final String place;
  private final XMLStreamReader2 reader;
  private final String rootPrefix;
  private long tokenStart;

  XmlIn(InputStream in, String place) {
    this.bytes = new Metered(new BufferedInputStream(in, BUFFER_BYTES));
    this.place = place;
    XMLInputFactory factory = new InputFactoryImpl();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
    factory.setProperty(XMLInputFactory2.P_LAZY_PARSING, false);
    try {
      this.reader = (XMLStreamReader2) factory.createXMLStreamReader(bytes);
    } catch (XMLStreamException failure) {
      throw malformed(failure);
    }
    if (!nextChild()) {
      throw Parts.damaged(place, "it is empty");
    }
    this.rootPrefix = requireNonNullElse(reader.getPrefix(), "");
  }

  /** Moves to the next child of the open element, or else to that element's end. */
  boolean nextChild() {
    int event = next();
    while (event != START_ELEMENT && event != END_ELEMENT && event != END_DOCUMENT) {
      event = next();
    }
    return event == START_ELEMENT;
  }

  /** As {@link #nextChild()}, passing those with other names. */
  boolean nextChild(String name) {
    while (nextChild()) {
      if (name().equals(name)) {
        return true;
      }
      skip();
    }
    return false;
  }

  String name() {
    return reader.getLocalName();
  }

  /** A cell has so few attributes that this beats the parser's own look-up. */
  @Nullable String attribute(String name) {
    for (int i = 0, count = reader.getAttributeCount(); i < count; i++) {
      if (name.equals(reader.getAttributeLocalName(i))) {
        return reader.getAttributeValue(i);
      }
    }
    return null;
  }

  /** Moves to the end of the element that has just started. */
  void skip() {
    while (nextChild()) {
      skip();
    }
  }

  /** The text of the element that has just started, up to its end or its first child. */
  String text() {
    String text = "";
    StringBuilder pieces = null;
    for (int event = next(); event != END_ELEMENT && event != START_ELEMENT; event = next()) {
      if (event != CHARACTERS && event != CDATA && event != SPACE) {
        continue;
      }
      if (text.isEmpty()) {
        text = reader.getText();
      } else {
        pieces = (pieces == null ? new StringBuilder(text) : pieces).append(reader.getText());
        requireShort(pieces.length());
      }
    }
    return pieces == null ? text : pieces.toString();
  }

  /** The text of a string, whose runs are joined and whose hints for pronunciation are not. */
  String richText() {
    String text = "";
    StringBuilder runs = null;
    while (nextChild()) {
      switch (name()) {
        case "t" -> text = Escapes.decode(text());
        case "r" -> {
          runs = (runs == null ? new StringBuilder() : runs).append(richText());
          requireShort(runs.length());
        }
        default -> skip();
      }
    }
    return runs == null ? text : text + runs;
  }

  /** The element that has just started, as yet without its children. */
  Element start() {
    String prefix = requireNonNullElse(reader.getPrefix(), "");
    Element element = new Element(qualified(prefix.equals(rootPrefix) ? "" : prefix, name()));
    for (int i = 0; i < reader.getNamespaceCount(); i++) {
      String declared = requireNonNullElse(reader.getNamespacePrefix(i), "");
      element.with(declared.isEmpty() ? "xmlns" : "xmlns:" + declared, reader.getNamespaceURI(i));
    }
    if (reader.getDepth() == 1 && !rootPrefix.isEmpty()) {
      element.with("xmlns", reader.getNamespaceURI());
    }
    for (int i = 0; i < reader.getAttributeCount(); i++) {
      element.with(
          qualified(reader.getAttributePrefix(i), reader.getAttributeLocalName(i)),
          reader.getAttributeValue(i));
    }
    return element;
  }

  /** The whole element that has just started. Unless it is the root, it must be small. */
  Element element() {
    return element(reader.getDepth() == 1 ? Long.MAX_VALUE : bytes.count + LONGEST_TOKEN);
  }

  /** Copies the element that has just started, of any size. */
  void copyTo(XmlOut out) {
    Element element = start();
    out.start(element);
    out.text(text());
    for (boolean more = reader.isStartElement(); more; more = nextChild()) {
      copyTo(out);
    }
    out.end(element);
  }

  /** Reads what is left, since the checksum is known only at the end. */
  void finish() {
    while (reader.getEventType() != END_DOCUMENT) {
      next();
    }
  }

  long bytesRead() {
    return bytes.count;
  }

  @Override
  public void close() {
    try {
      bytes.close();
    } catch (IOException failure) {
      throw new SpindleException(ErrorCode.FILE_ACCESS, "cannot close " + place, failure);
    }
  }

  private Element element(long limit) {
    if (bytes.count > limit) {
      throw tooLong();
    }
    Element element = start();
    String text = text();
    element.setText(reader.isStartElement() ? "" : text);
    for (boolean more = reader.isStartElement(); more; more = nextChild()) {
      element.children().add(element(limit));
    }
    return element;
  }

  private int next() {
    tokenStart = bytes.count;
    try {
      int event = reader.getEventType() == END_DOCUMENT ? END_DOCUMENT : reader.next();
      if (event == DTD) {
        throw Parts.damaged(place, "it declares a document type, which no workbook does");
      }
      if (event == START_ELEMENT && reader.getDepth() > DEEPEST) {
        throw Parts.damaged(place, "its XML is over " + DEEPEST + " levels deep");
      }
      return event;
    } catch (XMLStreamException failure) {
      throw malformed(failure);
    }
  }

  private void requireShort(long length) {
    if (length > LONGEST_TOKEN) {
      throw tooLong();
    }
  }

  private SpindleException tooLong() {
    return new SpindleException(
        ErrorCode.LIMIT_EXCEEDED,
        place + " has a text, tag or row of over " + (LONGEST_TOKEN >> 20) + " MB");
  }

  private SpindleException malformed(XMLStreamException failure) {
    return Parts.damaged(place, String.valueOf(failure.getMessage()).replaceAll("\\s*\n\\s*", " "));
  }

  private static String qualified(@Nullable String prefix, String name) {
    return prefix == null || prefix.isEmpty() ? name : prefix + ":" + name;
  }

  /** The parser gathers a whole token before it returns, so its length is watched from below. */
  private final class Metered extends FilterInputStream {
    private long count;

    Metered(InputStream in) {
      super(in);
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
      requireShort(count - tokenStart);
      int read = in.read(target, offset, length);
      count += Math.max(0, read);
      return read;
    }
  }
}
