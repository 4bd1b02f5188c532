package io.spindle.cli;

import java.io.PrintWriter;
import java.io.Writer;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** Reads any command line, with picocli. */
final class CommandLineParser {
  private static final Pattern OPTION_LIKE = Pattern.compile("(--?[A-Za-z][A-Za-z-]*)(=.*)?");

  private CommandLineParser() {}

  /**
   * Empty if the line asked for help or the version, which has then been written to {@code out}.
   */
  static Optional<Invocation> parseOrHelp(String[] args, Writer out) {
    SpindleCommand spindle = new SpindleCommand();
    CommandLine commandLine =
        new CommandLine(spindle)
            .addSubcommand(new RunCommand(new ScriptOperands("", List.of())))
            .addSubcommand(new EvalCommand(""))
            .addSubcommand(new ExplainCommand(new ScriptOperands("", List.of())))
            .addSubcommand(new InspectCommand(""))
            .addSubcommand(new ConvertCommand("", ""))
            .addSubcommand(new CheckCommand(""))
            .addSubcommand(new ReplCommand())
            .addSubcommand(new SqlCommand(null))
            .addSubcommand(new HelpCommand(""))
            .setExpandAtFiles(false)
            .setCaseInsensitiveEnumValuesAllowed(true)
            // So that -1+2 and -hour(now()) are operands.
            .setUnmatchedOptionsArePositionalParams(true)
            .setPosixClusteredShortOptionsAllowed(false)
            .setOut(new PrintWriter(out));
    rejectUnknownOptions(commandLine, args);
    ParseResult parsed;
    try {
      parsed = commandLine.parseArgs(args);
    } catch (ParameterException mistake) {
      throw new UsageException(String.valueOf(mistake.getMessage()));
    }
    if (CommandLine.printHelpIfRequested(parsed)) {
      return Optional.empty();
    }
    if (parsed.asCommandLineList().getLast().getCommand() instanceof ScriptCommand command) {
      return Optional.of(spindle.invocationOf(command));
    }
    throw new UsageException(
        "expected a command: run, eval, explain, inspect, convert, check, repl, sql or help");
  }

  /** A mistyped option must not pass for an operand. */
  private static void rejectUnknownOptions(CommandLine commandLine, String[] args) {
    CommandLine command = commandLine;
    for (int i = 0; i < args.length && !args[i].equals("--"); i++) {
      command = command.getSubcommands().getOrDefault(args[i], command);
      Matcher option = OPTION_LIKE.matcher(args[i]);
      if (option.matches() && !command.getCommandSpec().optionsMap().containsKey(option.group(1))) {
        throw new UsageException(
            "unknown option " + option.group(1) + "; if it is an operand, put -- before it");
      }
    }
  }
}
