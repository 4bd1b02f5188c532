package io.spindle.connectors.excel;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.spindle.engine.text.DiskFile;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Writes a zip file of XML parts. */
final class XmlOut implements AutoCloseable {
  private static final int BUFFER_BYTES = 1 << 16;
  private static final int LONGEST_NUMBER = 20;

  /** A larger entry needs Zip64, which Excel rejects in the form that Java writes. */
  private static final long LARGEST_PART = (1L << 32) - 2;

  private final DiskFile file;
  private final ZipOutputStream zip;
  private final byte[] buffer = new byte[BUFFER_BYTES];
  private int filled;
  private long partBytes;

  XmlOut(DiskFile file, OutputStream out) {
    this.file = file;
    this.zip = new ZipOutputStream(new BufferedOutputStream(out, BUFFER_BYTES));
    zip.setLevel(Deflater.BEST_SPEED);
  }

  void startPart(String name) {
    startEntry(name);
    markup("<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n");
  }

  void copyPart(String name, Parts from) {
    startEntry(name);
    try (InputStream in = from.open(name)) {
      in.transferTo(zip);
    } catch (IOException failure) {
      throw file.failed("write", failure);
    }
  }

  void start(Element element) {
    markup("<").text(element.name());
    element
        .attributes()
        .forEach((name, value) -> markup(" ").text(name).markup("=\"").text(value).markup("\""));
    markup(">");
  }

  void end(Element element) {
    markup("</").text(element.name()).markup(">");
  }

  void write(Element element) {
    start(element);
    text(element.text());
    element.children().forEach(this::write);
    end(element);
  }

  /** Writes a short piece of ASCII as it is. */
  @SuppressWarnings("deprecation") // The one copy of a string's bytes that allocates nothing.
  XmlOut markup(String ascii) {
    makeRoom(ascii.length());
    ascii.getBytes(0, ascii.length(), buffer, filled);
    filled += ascii.length();
    return this;
  }

  XmlOut number(long value) {
    if (value < 0) {
      return markup(Long.toString(value));
    }
    makeRoom(LONGEST_NUMBER);
    int digits = 1;
    for (long rest = value; rest >= 10; rest /= 10) {
      digits++;
    }
    long rest = value;
    for (int i = filled + digits - 1; i >= filled; i--, rest /= 10) {
      buffer[i] = (byte) ('0' + rest % 10);
    }
    filled += digits;
    return this;
  }

  /** Writes characters that XML allows, so that they come back unchanged from anywhere. */
  XmlOut text(String text) {
    for (byte next : text.getBytes(UTF_8)) {
      switch (next) {
        case '<' -> markup("&lt;");
        case '>' -> markup("&gt;");
        case '&' -> markup("&amp;");
        case '"' -> markup("&quot;");
        case '\t', '\n', '\r' -> markup("&#").number(next).markup(";");
        default -> {
          makeRoom(1);
          buffer[filled++] = next;
        }
      }
    }
    return this;
  }

  @Override
  public void close() throws IOException {
    try (zip) {
      flush();
    }
  }

  private void startEntry(String name) {
    flush();
    partBytes = 0;
    try {
      zip.putNextEntry(new ZipEntry(name));
    } catch (IOException failure) {
      throw file.failed("write", failure);
    }
  }

  private void makeRoom(int bytes) {
    if (filled + bytes > BUFFER_BYTES) {
      flush();
    }
  }

  private void flush() {
    int count = filled;
    filled = 0;
    partBytes += count;
    try {
      if (count > 0 && partBytes > LARGEST_PART) {
        throw new IOException("a sheet would be over 4 GB unpacked");
      }
      if (count > 0) {
        zip.write(buffer, 0, count);
      }
    } catch (IOException failure) {
      throw file.failed("write", failure);
    }
  }
}
