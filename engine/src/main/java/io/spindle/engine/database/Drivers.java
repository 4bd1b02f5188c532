package io.spindle.engine.database;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Finds a JDBC driver on the class path or in the drivers folder. */
final class Drivers {
  /** A driver with native code can be loaded only once in a process. */
  private static final Map<List<Path>, ClassLoader> LOADERS = new ConcurrentHashMap<>();

  private Drivers() {}

  static Driver find(Address address, Path folder) throws SQLException {
    String name = address.driver();
    try {
      ClassLoader loader = LOADERS.computeIfAbsent(jars(folder), Drivers::loader);
      if (name != null) {
        return Class.forName(name, true, loader)
            .asSubclass(Driver.class)
            .getConstructor()
            .newInstance();
      }
      for (Driver driver : ServiceLoader.load(Driver.class, loader)) {
        if (driver.acceptsURL(address.url())) {
          return driver;
        }
      }
      throw new SQLException("no driver takes this URL; put its jar in " + folder, "08001");
    } catch (ClassNotFoundException _) {
      throw new SQLException("there is no driver " + name + "; put its jar in " + folder, "08001");
    } catch (ReflectiveOperationException
        | ClassCastException
        | IOException
        | LinkageError
        | ServiceConfigurationError failure) {
      throw new SQLException("cannot load a driver from " + folder + ": " + failure, "08001");
    }
  }

  private static List<Path> jars(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    try (Stream<Path> files = Files.list(folder.toAbsolutePath())) {
      return files.filter(file -> file.toString().endsWith(".jar")).sorted().toList();
    }
  }

  private static ClassLoader loader(List<Path> jars) {
    URL[] urls = new URL[jars.size()];
    try {
      for (int i = 0; i < urls.length; i++) {
        urls[i] = jars.get(i).toUri().toURL();
      }
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
    return new URLClassLoader(urls, Drivers.class.getClassLoader());
  }
}
