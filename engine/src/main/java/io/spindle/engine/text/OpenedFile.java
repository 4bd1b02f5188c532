package io.spindle.engine.text;

import io.spindle.engine.error.ErrorCode;
import io.spindle.engine.error.SpindleException;
import java.util.function.Function;

/** A file as it was when reading began. It is open only while it is being read. */
public record OpenedFile(DataFile file, Object version, long size) {
  public static OpenedFile of(DataFile file) {
    try (DataFile.Contents contents = file.open()) {
      return new OpenedFile(file, contents.version(), contents.size());
    }
  }

  public String name() {
    return file.name();
  }

  /** Does some work on the same contents, and gives any fault in them its line. */
  public <T> T read(Function<DataFile.Contents, T> work) {
    try (DataFile.Contents contents = file.open()) {
      requireUnchanged(contents);
      try {
        T result = work.apply(contents);
        requireUnchanged(contents);
        return result;
      } catch (BadText fault) {
        throw fault.locate(name(), contents);
      }
    }
  }

  private void requireUnchanged(DataFile.Contents contents) {
    if (!contents.version().equals(version)) {
      throw new SpindleException(
          ErrorCode.FILE_ACCESS, name() + " changed after it was opened for reading");
    }
  }
}
