package io.spindle.connectors.parquet;

import dev.hardwood.reader.ParquetReadException;
import io.spindle.engine.error.ErrorCode;
import io.spindle.engine.error.SpindleException;
import java.time.DateTimeException;
import java.util.function.Supplier;

/** Turns whatever goes wrong in decoding into an error that names the file. */
final class Faults {
  private Faults() {}

  static void require(boolean holds, String fault) {
    if (!holds) {
      throw new ParquetReadException(fault);
    }
  }

  /**
   * Decodes a part of a file. A damaged length or index shows as any unchecked exception.
   *
   * @param place the part, such as {@code "the footer"}
   */
  static <T> T decoding(String file, String place, Supplier<T> work) {
    try {
      return work.get();
    } catch (SpindleException failure) {
      throw failure;
    } catch (UnsupportedOperationException failure) {
      throw new SpindleException(
          ErrorCode.UNSUPPORTED,
          "cannot read " + place + " of " + file + ": " + failure.getMessage(),
          failure);
    } catch (RuntimeException failure) {
      String fault =
          switch (failure) {
            case ParquetReadException _ -> failure.getMessage();
            case DateTimeException _ -> "a date or time is out of range";
            default -> "its bytes cannot be decoded";
          };
      throw new SpindleException(
          ErrorCode.DAMAGED_FILE, file + " is damaged in " + place + ": " + fault, failure);
    }
  }
}
