package io.spindle.cli;

import io.spindle.engine.file.Conversion;
import io.spindle.engine.file.FileOptions;
import io.spindle.engine.file.TableFile;
import io.spindle.engine.text.DiskFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "convert",
    description = "Copies a table to a file of another format. The extensions give the formats.")
final class ConvertCommand implements ScriptCommand {
  private static final Pattern ORDER = Pattern.compile("(?is)\\s*(.*?)(?:\\s+(asc|desc))?\\s*");

  @Parameters(index = "0", paramLabel = "IN", description = "A file, or a pattern in quotes.")
  private String from;

  @Parameters(index = "1", paramLabel = "OUT", description = "The file to write or replace.")
  private String to;

  @Option(
      names = "--order-by",
      paramLabel = "COLUMN [desc]",
      split = ",",
      description = "Sorts the rows. For a .ctx file, these columns become its key.")
  private List<String> order = new ArrayList<>();

  @Option(
      names = "--read",
      paramLabel = "OPTION=VALUE",
      description = "An option for reading, such as dates=dmy or sheet=Travel.")
  private Map<String, String> reading = new LinkedHashMap<>();

  @Option(
      names = "--write",
      paramLabel = "OPTION=VALUE",
      description = "An option for writing, such as 'separator=;' or compression=zstd.")
  private Map<String, String> writing = new LinkedHashMap<>();

  ConvertCommand(String from, String to) {
    this.from = from;
    this.to = to;
  }

  @Override
  public void execute(Session session) throws IOException {
    TableFile table =
        TableFile.open(file(from, session), new FileOptions(reading), session.engine());
    long rows =
        Conversion.convert(
            table,
            order.stream().map(ConvertCommand::orderOf).toList(),
            file(to, session),
            new FileOptions(writing),
            session.engine());
    session.flush();
    session.printText(
        String.format(Locale.ROOT, "%s: %,d %s", to, rows, rows == 1 ? "row" : "rows"));
  }

  private static DiskFile file(String name, Session session) {
    return new DiskFile(name, session.directory().resolve(name));
  }

  private static Conversion.Order orderOf(String text) {
    Matcher parts = ORDER.matcher(text);
    boolean _ = parts.matches();
    return new Conversion.Order(parts.group(1), "desc".equalsIgnoreCase(parts.group(2)));
  }
}
