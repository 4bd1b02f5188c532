package io.spindle.jdbc;

import io.spindle.engine.Settings;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What a URL and its properties ask for.
 *
 * @param database the database's folder, or null for one in memory
 * @param folder where the names of files and scripts start
 */
record Address(String url, @Nullable Path database, Path folder, Settings settings) {
  static final String PREFIX = "jdbc:spindle:";

  /** The properties, with their meanings. */
  static final Map<String, String> PROPERTIES =
      Map.of(
          "threads", "How many threads share a statement's work.",
          "memory", "The memory budget, such as 500m or 2g.",
          "spillFolder", "Where rows go that do not fit the budget.",
          "config", "The file that names other databases.",
          "drivers", "The folder of other databases' JDBC drivers.",
          "folder", "Where the names of files and scripts start.");

  /** The URL wins. Other properties are ignored, since tools add their own, such as a user. */
  static Address of(String url, @Nullable Properties given) throws SQLException {
    if (!url.startsWith(PREFIX)) {
      throw Errors.of(Errors.CANNOT_CONNECT, "the URL must start with " + PREFIX);
    }
    Map<String, String> values = new HashMap<>();
    for (String name : PROPERTIES.keySet()) {
      Object value = given == null ? null : given.getOrDefault(name, given.getProperty(name));
      if (value != null) {
        values.put(name, value.toString());
      }
    }
    String[] parts = url.substring(PREFIX.length()).split("\\?", 2);
    for (String option : parts.length < 2 ? new String[0] : parts[1].split("&", -1)) {
      String[] pair = option.split("=", 2);
      if (pair.length < 2 || !PROPERTIES.containsKey(pair[0])) {
        throw Errors.of(
            Errors.CANNOT_CONNECT,
            "'"
                + option
                + "' in the URL is not name=value for one of "
                + new TreeSet<>(PROPERTIES.keySet()));
      }
      values.put(pair[0], pair[1]);
    }
    Settings usual = Settings.defaults();
    return new Address(
        url,
        parts[0].isEmpty()
            ? null
            : read(Map.of("database", parts[0]), "database", Path::of, Path.of("")),
        read(values, "folder", Path::of, Path.of("")),
        usual
            .withThreads(read(values, "threads", Settings::parseThreads, usual.threads()))
            .withMemory(
                Math.min(
                    usual.memory(), read(values, "memory", Settings::parseMemory, usual.memory())))
            .withConnectivity(
                usual
                    .connectivity()
                    .withConfig(Address.<@Nullable Path>read(values, "config", Path::of, null))
                    .withDrivers(Address.<@Nullable Path>read(values, "drivers", Path::of, null)))
            .withSpillFolder(read(values, "spillFolder", Path::of, usual.spillFolder())));
  }

  private static <T extends @Nullable Object> T read(
      Map<String, String> values, String name, Function<String, T> parser, T usual)
      throws SQLException {
    String text = values.get(name);
    try {
      return text == null ? usual : parser.apply(text);
    } catch (IllegalArgumentException mistake) {
      throw Errors.of(Errors.CANNOT_CONNECT, name + ": " + mistake.getMessage(), mistake);
    }
  }
}
