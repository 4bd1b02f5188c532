package io.spindle.engine;

import java.nio.file.Path;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * How an engine reaches other databases.
 *
 * @param config the file that names the sources, or null for the user's own
 * @param drivers the folder of JDBC drivers' jars, or null for {@code drivers} beside that file
 * @param environment gives a variable's value, or null if it is not set
 * @param allowsUrls whether a script may connect by URL, and not only to a named source
 */
public record Connectivity(
    @Nullable Path config,
    @Nullable Path drivers,
    Function<String, @Nullable String> environment,
    boolean allowsUrls) {
  public static final Connectivity USUAL = new Connectivity(null, null, new Variables(), true);

  /** A class, since linking a lambda would slow the start of every command. */
  private static final class Variables implements Function<String, @Nullable String> {
    @Override
    public @Nullable String apply(String name) {
      return System.getenv(name);
    }
  }

  public Connectivity withConfig(@Nullable Path file) {
    return new Connectivity(file, drivers, environment, allowsUrls);
  }

  public Connectivity withDrivers(@Nullable Path folder) {
    return new Connectivity(config, folder, environment, allowsUrls);
  }

  public Connectivity withEnvironment(Function<String, @Nullable String> variables) {
    return new Connectivity(config, drivers, variables, allowsUrls);
  }

  public Connectivity onlyNamedSources() {
    return new Connectivity(config, drivers, environment, false);
  }

  /** The file that was given, or else {@code $SPINDLE_CONFIG}, or else the one in the home. */
  public Path configFile() {
    if (config != null) {
      return config;
    }
    String named = environment.apply("SPINDLE_CONFIG");
    return named == null || named.isEmpty()
        ? Path.of(System.getProperty("user.home"), ".config", "spindle", "spindle.properties")
        : Path.of(named);
  }

  public Path driversFolder() {
    return drivers != null ? drivers : configFile().resolveSibling("drivers");
  }
}
