package io.spindle.bench;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.sql.SQLException;

/** Runs one workload on one engine, as often as asked. */
interface Runner extends AutoCloseable {
  record Run(double millis, JsonNode answer) {}

  Run run() throws IOException, SQLException;

  /** The most memory that the engine's process has held, or NaN. */
  default double peakMegabytes() throws IOException {
    return Machine.peakMegabytes();
  }

  @Override
  void close() throws SQLException;
}
