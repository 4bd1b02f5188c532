package io.spindle.cli;

import io.spindle.engine.Settings;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.TypeConversionException;

/** The options that every command takes, before or after its name and operands. */
@Command(
    name = "spindle",
    description = "Runs SPL and SQL on a compiled, parallel column engine.",
    versionProvider = SpindleCommand.Version.class,
    synopsisSubcommandLabel = "COMMAND",
    scope = ScopeType.INHERIT)
final class SpindleCommand {
  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "How to print the result: table (the default), csv or json.",
      scope = ScopeType.INHERIT)
  private @Nullable Format format;

  @Option(
      names = "--threads",
      paramLabel = "N",
      converter = ThreadCount.class,
      description = "How many threads to use. The default is one for each core.",
      scope = ScopeType.INHERIT)
  private @Nullable Integer threads;

  @Option(
      names = "--memory",
      paramLabel = "SIZE",
      converter = MemorySize.class,
      description =
          "The memory budget, such as 500m or 2g. Sorts, groups and joins go to disk beyond it.",
      scope = ScopeType.INHERIT)
  private @Nullable Long memory;

  @Option(
      names = "--spill-folder",
      paramLabel = "FOLDER",
      description =
          "Where rows go that do not fit the budget. The default is the system's temporary folder.",
      scope = ScopeType.INHERIT)
  private @Nullable Path spillFolder;

  @Option(
      names = "--config",
      paramLabel = "FILE",
      description =
          "The file that names other databases. The default is $SPINDLE_CONFIG, or else"
              + " ~/.config/spindle/spindle.properties.",
      scope = ScopeType.INHERIT)
  private @Nullable Path config;

  @Option(
      names = "--drivers",
      paramLabel = "FOLDER",
      description =
          "Where JDBC drivers' jars are, besides those in the distribution's folder drivers. The"
              + " default is drivers, beside that file.",
      scope = ScopeType.INHERIT)
  private @Nullable Path drivers;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Shows this help.",
      scope = ScopeType.INHERIT)
  boolean help;

  @Option(
      names = {"-V", "--version"},
      versionHelp = true,
      description = "Shows the version.",
      scope = ScopeType.INHERIT)
  boolean version;

  Invocation invocationOf(ScriptCommand command) {
    Invocation defaults = Invocation.withDefaults(command);
    Settings usual = defaults.settings();
    return new Invocation(
        command,
        Objects.requireNonNullElse(format, defaults.format()),
        usual
            .withThreads(Objects.requireNonNullElse(threads, usual.threads()))
            // Started without the launcher, the heap may be smaller than what is asked for.
            .withMemory(
                Math.min(Objects.requireNonNullElse(memory, Long.MAX_VALUE), usual.memory()))
            .withConnectivity(usual.connectivity().withConfig(config).withDrivers(drivers))
            .withSpillFolder(Objects.requireNonNullElse(spillFolder, usual.spillFolder())));
  }

  /** The launcher reads the same spellings, to size the heap. */
  static final class MemorySize implements ITypeConverter<Long> {
    @Override
    public Long convert(String text) {
      try {
        return Settings.parseMemory(text);
      } catch (IllegalArgumentException mistake) {
        throw new TypeConversionException(mistake.getMessage());
      }
    }
  }

  static final class ThreadCount implements ITypeConverter<Integer> {
    @Override
    public Integer convert(String text) {
      try {
        return Settings.parseThreads(text);
      } catch (IllegalArgumentException mistake) {
        throw new TypeConversionException(mistake.getMessage());
      }
    }
  }

  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() {
      String version = Version.class.getPackage().getImplementationVersion();
      return new String[] {"Spindle " + Objects.requireNonNullElse(version, "(unpackaged)")};
    }
  }
}
