package io.spindle.connectors.excel;

import io.spindle.engine.error.ErrorCode;
import io.spindle.engine.error.SpindleException;
import io.spindle.engine.text.DiskFile;
import io.spindle.engine.work.Memory;
import java.io.InputStream;
import java.util.List;

/** The entries of a workbook's zip file, while it is open. Their names ignore letter case. */
interface Parts extends AutoCloseable {
  String CONTENT_TYPES = "[Content_Types].xml";

  DiskFile file();

  List<String> names();

  /** The unpacked size, which reading never exceeds; -1 if there is no such part. */
  long size(String name);

  InputStream open(String name);

  @Override
  void close();

  default XmlIn xml(String name) {
    return new XmlIn(open(name), file().name() + ", part " + name);
  }

  /** A whole part in memory. */
  default Element tree(String name, Memory memory) {
    memory.require(size(name) * Element.BYTES_PER_BYTE, name + " of " + file().name());
    try (XmlIn xml = xml(name)) {
      Element root = xml.element();
      xml.finish();
      return root;
    }
  }

  static SpindleException damaged(String place, String why) {
    return new SpindleException(ErrorCode.DAMAGED_FILE, place + " is damaged: " + why);
  }
}
