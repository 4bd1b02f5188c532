package io.spindle.bench;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.function.DoubleFunction;
import java.util.stream.Stream;

/**
 * A generated table, as text: NAME.tbl has an upper-case header, and "|" between fields but not
 * after them.
 *
 * @param lines the rows at a scale, which are the same on every run
 */
record DataTable(String name, List<Field> fields, DoubleFunction<Stream<String>> lines) {
  /** The SQL type of prices and quantities, which DuckDB is also given as DOUBLE. */
  static final String FRACTION = "DECIMAL(15,2)";

  static final List<DataTable> ALL =
      Stream.concat(TpchData.tables(), Stream.of(OrderedData.TRADES, OrderedData.EVENTS)).toList();

  private static final double BYTES_AT_SCALE_ONE = 1.8e9;

  record Field(String name, String sqlType) {}

  static void generate(Path folder, double scale) throws IOException {
    generate(ALL, BYTES_AT_SCALE_ONE, folder, scale);
  }

  /** Writes the tables that {@code folder} lacks. */
  static void generate(List<DataTable> tables, double bytesAtScaleOne, Path folder, double scale)
      throws IOException {
    Files.createDirectories(folder);
    List<DataTable> missing =
        tables.stream().filter(table -> !Files.exists(table.file(folder))).toList();
    if (!missing.isEmpty()) {
      requireRoom(folder, scale * bytesAtScaleOne);
    }
    missing.parallelStream().forEach(table -> table.write(scale, folder));
  }

  static void requireRoom(Path folder, double bytes) throws IOException {
    if (Files.getFileStore(folder).getUsableSpace() < bytes) {
      throw new IOException("the data needs %.1f GB free in %s".formatted(bytes / 1e9, folder));
    }
  }

  static DataTable named(String name) {
    return ALL.stream().filter(table -> table.name.equals(name)).findFirst().orElseThrow();
  }

  Path file(Path folder) {
    return folder.resolve(name + ".tbl");
  }

  void write(double scale, Path folder) {
    Path file = file(folder);
    // Renamed when whole, so that an interrupted run leaves nothing that passes for a table.
    Path partial = file.resolveSibling(file.getFileName() + ".partial");
    try {
      try (Writer out = Files.newBufferedWriter(partial)) {
        out.write(
            fields.stream()
                .map(field -> field.name().toUpperCase(Locale.ROOT))
                .collect(joining("|", "", "\n")));
        for (Iterator<String> rows = lines.apply(scale).iterator(); rows.hasNext(); ) {
          out.append(rows.next()).append('\n');
        }
      }
      Files.move(partial, file, ATOMIC_MOVE);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
