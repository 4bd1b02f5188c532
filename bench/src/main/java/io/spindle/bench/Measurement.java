package io.spindle.bench;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;

/**
 * What came of a {@link Job}.
 *
 * @param millis the time of each run, the first one cold
 * @param peakMegabytes the most memory that the process held up to the end of the first run, or NaN
 *     where the system does not say
 */
record Measurement(List<Double> millis, double peakMegabytes, JsonNode answer) {
  /** The same times, for an answer that is as good. */
  Measurement with(JsonNode equivalent) {
    return new Measurement(millis, peakMegabytes, equivalent);
  }

  double firstMillis() {
    return millis.getFirst();
  }

  /** The median of the second to fifth runs, while the JVM is still compiling. */
  double earlyMillis() {
    return Averages.median(millis.subList(1, Math.min(5, millis.size())));
  }

  /** The median of the later half of the runs. */
  double warmMillis() {
    return Averages.median(millis.subList(millis.size() / 2, millis.size()));
  }
}
