package io.spindle.engine.text;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/** Files whose name ends in {@code .gz}. */
public final class Gzip {
  static final int BUFFER_BYTES = 1 << 16;

  private Gzip() {}

  public static boolean isNamed(String name) {
    return name.regionMatches(true, name.length() - 3, ".gz", 0, 3);
  }

  /** The same writing, packed if the file's name says so. */
  public static DiskFile.Writing ifNamed(DiskFile file, DiskFile.Writing writing) {
    if (!isNamed(file.name())) {
      return writing;
    }
    return out -> {
      try (OutputStream packed = new GZIPOutputStream(out, BUFFER_BYTES)) {
        writing.writeTo(packed);
      }
    };
  }

  static InputStream unpacking(InputStream packed) throws IOException {
    return new GZIPInputStream(packed, BUFFER_BYTES);
  }
}
