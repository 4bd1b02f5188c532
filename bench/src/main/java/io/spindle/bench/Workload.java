package io.spindle.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;

/**
 * One question, asked in each language. To add one, put NAME.spl, NAME.sql and NAME.py (see {@link
 * PandasRunner}) in the {@code workloads} resource folder and its name in index.txt there.
 *
 * @param script returns {@code [milliseconds, answer]}, with the work between two {@code now()}
 *     calls
 * @param sql one timed query; or a timed statement that creates the table {@code result}, the line
 *     {@code -- answer}, and an untimed query. Whatever stands above a line {@code -- timed} runs
 *     once.
 * @param substituted whether the script came from outside, and so may not suit esProc
 */
record Workload(String name, String script, String sql, boolean substituted) {
  static List<String> names() {
    return resource("workloads/index.txt").lines().toList();
  }

  static Workload named(String name) {
    return new Workload(
        name,
        resource("workloads/" + name + ".spl"),
        resource("workloads/" + name + ".sql"),
        false);
  }

  /** Takes the script of the same name from {@code folder}, if there is one. */
  Workload withScriptFrom(Path folder) throws IOException {
    Path file = folder.resolve(name + ".spl");
    return Files.exists(file) ? new Workload(name, Files.readString(file), sql, true) : this;
  }

  static String resource(String file) {
    try (InputStream in = Workload.class.getResourceAsStream(file)) {
      return new String(Objects.requireNonNull(in, file).readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
