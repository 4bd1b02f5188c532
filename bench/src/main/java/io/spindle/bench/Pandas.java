package io.spindle.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;

/** pandas, as a Python interpreter has it. Each workload gets a process of its own. */
record Pandas(String python) implements Entrant {
  static final String NAME = "pandas";

  /** The versions that are installed. It fails, with a reason of one line, if there are none. */
  String versions() throws IOException {
    try (PandasRunner runner = new PandasRunner(python)) {
      return runner.versions();
    }
  }

  Measurement measure(String workload, Path data, int runs) throws IOException {
    try (PandasRunner runner = new PandasRunner(python)) {
      runner.load(workload, data);
      return Worker.measure(runner, runs);
    } catch (IOException | SQLException | IllegalStateException failure) {
      throw new IOException(workload + " on pandas failed:\n" + failure.getMessage(), failure);
    }
  }

  @Override
  public String toString() {
    return NAME;
  }
}
