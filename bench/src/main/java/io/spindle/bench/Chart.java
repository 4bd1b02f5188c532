package io.spindle.bench;

import com.fasterxml.jackson.core.type.TypeReference;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** Draws the latest run of each suite, with a dot for each query's ratio to DuckDB. */
public final class Chart {
  private static final int LEFT = 400;
  private static final int PIXELS_PER_DOUBLING = 56;
  private static final int LEAST_POWER = -2;
  private static final int GREATEST_POWER = 6;
  private static final int ROW_PIXELS = 30;

  private Chart() {}

  public static void main(String[] args) throws IOException {
    Path checkout = Path.of(System.getProperty("spindle.checkout", ""));
    Files.writeString(
        checkout.resolve("docs/speed.svg"), draw(noted(checkout.resolve("bench/data"))));
  }

  /** Keeps a run's ratios, in place of those of an earlier run with this title. */
  static void note(Path dataHome, String title, List<Double> ratios) throws IOException {
    Map<String, List<Double>> all = noted(dataHome);
    all.put(title, ratios);
    Json.MAPPER.writeValue(dataHome.resolve("ratios.json").toFile(), all);
  }

  static Map<String, List<Double>> noted(Path dataHome) throws IOException {
    Path file = dataHome.resolve("ratios.json");
    return Files.exists(file)
        ? Json.MAPPER.readValue(
            file.toFile(), new TypeReference<TreeMap<String, List<Double>>>() {})
        : new TreeMap<>();
  }

  static String draw(Map<String, List<Double>> suites) {
    int bottom = ROW_PIXELS * (suites.size() + 1);
    StringBuilder svg = new StringBuilder();
    add(
        svg,
        "<svg xmlns='http://www.w3.org/2000/svg' width='%.0f' height='%d' font-family='sans-serif' font-size='13'>",
        x(Double.MAX_VALUE) + 70,
        bottom + 30);
    add(svg, "<rect width='100%%' height='100%%' fill='white'/>");
    add(
        svg,
        "<text x='%d' y='18'>DuckDB's warm time over Spindle's: each query, and the geometric mean</text>",
        LEFT);
    for (int power = LEAST_POWER; power <= GREATEST_POWER; power++) {
      double x = x(Math.pow(2, power));
      add(svg, "<path d='M%.0f 28V%d' stroke='%s'/>", x, bottom, power == 0 ? "black" : "#ddd");
      add(
          svg,
          "<text x='%.0f' y='%d' text-anchor='middle'>%sx</text>",
          x,
          bottom + 18,
          power < 0 ? "1/" + (1 << -power) : String.valueOf(1 << power));
    }
    int y = ROW_PIXELS / 2;
    for (Map.Entry<String, List<Double>> suite : suites.entrySet()) {
      y += ROW_PIXELS;
      double mean = Averages.geometricMean(suite.getValue());
      add(svg, "<text x='%d' y='%d' text-anchor='end'>%s</text>", LEFT - 12, y + 4, suite.getKey());
      for (double ratio : suite.getValue()) {
        add(
            svg,
            "<circle cx='%.0f' cy='%d' r='4' fill='%s' opacity='.45'/>",
            x(ratio),
            y,
            ratio < 1 ? "#c0392b" : "#1f6fb2");
      }
      add(svg, "<path d='M%.0f %dv20' stroke='black' stroke-width='3'/>", x(mean), y - 10);
      add(
          svg,
          "<text x='%.0f' y='%d' font-weight='bold'>%.1fx</text>",
          x(Double.MAX_VALUE) + 16,
          y + 4,
          mean);
    }
    return svg + "</svg>\n";
  }

  private static double x(double ratio) {
    double power = Math.clamp(Math.log(ratio) / Math.log(2), LEAST_POWER, GREATEST_POWER);
    return LEFT + (power - LEAST_POWER) * PIXELS_PER_DOUBLING;
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation would be a dependency of its own.
  private static void add(StringBuilder svg, String element, Object... values) {
    svg.append(String.format(Locale.ROOT, element, values)).append('\n');
  }
}
