package io.spindle.engine.file;

import io.spindle.engine.error.ErrorCode;
import io.spindle.engine.error.SpindleException;
import io.spindle.engine.text.Gzip;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the format that a file's name, or the option {@code format}, stands for. */
public final class Formats {
  static final String OPTION = "format";

  private static final FileFormat STORED = new StoredFormat();
  private static final List<FileFormat> OWN =
      List.of(DelimitedFormat.CSV, DelimitedFormat.TABS, STORED);
  private static final Set<String> IN_CONNECTORS = Set.of("parquet", "xlsx");

  private Formats() {}

  public static boolean isStored(String name) {
    return STORED.extensions().contains(extensionOf(name));
  }

  /** Whether an extension stands for a format that names its columns and types its values. */
  public static boolean hasOwnColumns(String extension) {
    return IN_CONNECTORS.contains(extension)
        || among(OWN.stream(), extension)
            .or(() -> among(others(), extension))
            .filter(format -> !(format instanceof DelimitedFormat))
            .isPresent();
  }

  /** The extension in lower case, leaving aside a last {@code .gz}. */
  public static String extensionOf(String name) {
    String unpacked = Gzip.isNamed(name) ? name.substring(0, name.lastIndexOf('.')) : name;
    int dot = unpacked.lastIndexOf('.');
    return dot < 0 ? "" : unpacked.substring(dot + 1).toLowerCase(Locale.ROOT);
  }

  static FileFormat of(String name, FileOptions options) {
    String extension = options.text(OPTION).orElse(extensionOf(name)).toLowerCase(Locale.ROOT);
    FileFormat format =
        among(OWN.stream(), extension)
            .or(() -> among(others(), extension))
            .orElseThrow(() -> unsupported(name, advice(extension)));
    if (Gzip.isNamed(name) && !format.allowsGzip()) {
      throw unsupported(name, "gzip is for text; this format packs its own data");
    }
    return format;
  }

  private static Optional<FileFormat> among(Stream<FileFormat> formats, String extension) {
    return formats.filter(format -> format.extensions().contains(extension)).findFirst();
  }

  private static Stream<FileFormat> others() {
    return ServiceLoader.load(FileFormat.class, FileFormat.class.getClassLoader()).stream()
        .map(ServiceLoader.Provider::get);
  }

  private static String advice(String extension) {
    if (IN_CONNECTORS.contains(extension)) {
      return "." + extension + " needs the jar spindle-connectors on the class path";
    }
    if (extension.equals("xls")) {
      return "Excel's old .xls format is not supported; save the file as .xlsx";
    }
    return "the known extensions are ."
        + String.join(
            ", .",
            Stream.concat(OWN.stream(), others())
                .flatMap(format -> format.extensions().stream())
                .toList())
        + "; for any other, name one of these with the option format";
  }

  private static SpindleException unsupported(String name, String why) {
    return new SpindleException(ErrorCode.UNSUPPORTED, name + ": " + why);
  }
}
