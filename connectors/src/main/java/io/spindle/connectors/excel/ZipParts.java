package io.spindle.connectors.excel;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.spindle.engine.error.ErrorCode;
import io.spindle.engine.error.SpindleException;
import io.spindle.engine.text.DataFile;
import io.spindle.engine.text.DiskFile;
import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** A workbook's file, in which every entry must have the size and checksum that it claims. */
final class ZipParts implements Parts {
  /** Sheets pack to a tenth or so, and at the speed that Spindle writes, never as far as this. */
  private static final int LARGEST_RATIO = 300;

  private static final long HARMLESS_BYTES = 64L << 20;
  private static final byte[] ZIP = {'P', 'K'};
  private static final byte[] COMPOUND_FILE = {(byte) 0xd0, (byte) 0xcf};

  private final DiskFile file;
  private final ZipFile zip;
  private final Map<String, ZipEntry> entries = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  private ZipParts(DiskFile file, ZipFile zip) {
    this.file = file;
    this.zip = zip;
    zip.stream()
        .filter(entry -> !entry.isDirectory())
        .forEach(entry -> entries.put(entry.getName().replace('\\', '/'), entry));
  }

  /** Opens the file as it is now, as often as wanted. Once it has changed, that is an error. */
  static Supplier<Parts> opener(DiskFile file) {
    Object version = checkedVersion(file);
    return () -> {
      if (!checkedVersion(file).equals(version)) {
        throw new SpindleException(
            ErrorCode.FILE_ACCESS, file.name() + " changed after it was opened for reading");
      }
      return open(file);
    };
  }

  @Override
  public DiskFile file() {
    return file;
  }

  @Override
  public List<String> names() {
    return List.copyOf(entries.keySet());
  }

  @Override
  public long size(String name) {
    ZipEntry entry = entries.get(name);
    return entry == null ? -1 : entry.getSize();
  }

  @Override
  public InputStream open(String name) {
    ZipEntry entry = entries.get(name);
    if (entry == null) {
      throw Parts.damaged(file.name(), "it lacks the part " + name);
    }
    try {
      return new Checked(zip.getInputStream(entry), entry);
    } catch (IOException failure) {
      throw failed(file, failure);
    }
  }

  @Override
  public void close() {
    try {
      zip.close();
    } catch (IOException failure) {
      throw file.failed("close", failure);
    }
  }

  private static Object checkedVersion(DiskFile file) {
    try (DataFile.Contents contents = file.open()) {
      byte[] mark = new byte[(int) Math.min(ZIP.length, contents.size())];
      contents.read(0, mark, 0, mark.length);
      if (Arrays.equals(mark, COMPOUND_FILE)) {
        throw new SpindleException(
            ErrorCode.UNSUPPORTED,
            file.name()
                + " is encrypted, or in Excel's old .xls format; save it as .xlsx with no password");
      }
      if (!Arrays.equals(mark, ZIP)) {
        throw new SpindleException(
            ErrorCode.BAD_DATA,
            file.name()
                + " is not an Excel workbook: "
                + (mark.length == 0 ? "it is empty" : "it does not start as a zip file does"));
      }
      return contents.version();
    }
  }

  private static Parts open(DiskFile file) {
    try {
      ZipParts parts = new ZipParts(file, new ZipFile(file.path().toFile(), ISO_8859_1));
      double unpacked = parts.entries.values().stream().mapToDouble(ZipEntry::getSize).sum();
      if (unpacked > Math.max(HARMLESS_BYTES, LARGEST_RATIO * file.path().toFile().length())) {
        parts.close();
        throw new SpindleException(
            ErrorCode.LIMIT_EXCEEDED,
            "%s would unpack to %.0f MB, over %d times its size, as only a zip bomb does"
                .formatted(file.name(), unpacked / (1 << 20), LARGEST_RATIO));
      }
      return parts;
    } catch (IOException failure) {
      throw failed(file, failure);
    }
  }

  private static SpindleException failed(DiskFile file, IOException failure) {
    return failure instanceof ZipException || failure instanceof EOFException
        ? Parts.damaged(file.name(), "it is cut short or corrupt (" + failure.getMessage() + ")")
        : file.failed("read", failure);
  }

  private final class Checked extends FilterInputStream {
    private final ZipEntry entry;
    private final CRC32 checksum = new CRC32();
    private long done;

    Checked(InputStream unpacked, ZipEntry entry) {
      super(unpacked);
      this.entry = entry;
    }

    @Override
    public int read(byte[] target, int offset, int length) {
      try {
        int count = in.read(target, offset, length);
        checksum.update(target, offset, Math.max(0, count));
        done += Math.max(0, count);
        if (done > entry.getSize() || (count < 0 && checksum.getValue() != entry.getCrc())) {
          throw Parts.damaged(
              file.name(), entry.getName() + " does not have its stated size and checksum");
        }
        return count;
      } catch (IOException failure) {
        throw failed(file, failure);
      }
    }
  }
}
