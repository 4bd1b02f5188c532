package io.spindle.bench;

import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** Facts about the computer and this process. Some are known on Linux only. */
public final class Machine {
  private Machine() {}

  static int cores() {
    return Runtime.getRuntime().availableProcessors();
  }

  public static String description() throws IOException {
    var system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
    return "%d cores (%s), %.0f GiB, %s, Java %s"
        .formatted(
            cores(),
            field(Path.of("/proc/cpuinfo"), "model name").orElse(system.getArch()),
            system.getTotalMemorySize() / (double) (1 << 30),
            system.getName(),
            Runtime.version());
  }

  /** The most memory that this process has held, native memory included, or NaN. */
  static double peakMegabytes() throws IOException {
    return peakMegabytes("self");
  }

  static double peakMegabytes(String process) throws IOException {
    return field(Path.of("/proc", process, "status"), "VmHWM")
        .map(size -> Long.parseLong(size.replace(" kB", "")) * 1024 / 1e6)
        .orElse(Double.NaN);
  }

  private static Optional<String> field(Path file, String name) throws IOException {
    if (!Files.isReadable(file)) {
      return Optional.empty();
    }
    return Files.readAllLines(file).stream()
        .filter(line -> line.startsWith(name))
        .map(line -> line.substring(line.indexOf(':') + 1).strip())
        .findFirst();
  }
}
