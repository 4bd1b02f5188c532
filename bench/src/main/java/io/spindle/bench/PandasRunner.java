package io.spindle.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.BufferedWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;

/**
 * Runs a workload's NAME.py in a Python process, which times it. The script is given {@code pd},
 * {@code np} and {@code read(table, columns…)}, and its top level runs once. It defines {@code
 * timed()}, and {@code answer(result)} if the result is too large to compare.
 */
final class PandasRunner implements Runner {
  private final Process process;
  private final JsonNode greeting;

  PandasRunner(String python) throws IOException {
    process =
        new ProcessBuilder(python, "-c", Workload.resource("pandas_worker.py"))
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    try {
      greeting = reply();
    } catch (IOException failure) {
      close();
      throw failure;
    }
  }

  String versions() {
    return greeting.required("versions").asText();
  }

  /** Loads a workload's tables, in place of the last one's. */
  void load(String workload, Path data) throws IOException {
    Map<String, String> types =
        DataTable.ALL.stream()
            .flatMap(table -> table.fields().stream())
            .collect(toMap(DataTable.Field::name, DataTable.Field::sqlType));
    String script = Workload.resource("workloads/" + workload + ".py");
    ask(Map.of("name", workload, "script", script, "folder", data.toString(), "sql_types", types));
  }

  @Override
  public Run run() throws IOException {
    return Json.MAPPER.treeToValue(ask(Map.of()), Run.class);
  }

  @Override
  public double peakMegabytes() throws IOException {
    return Machine.peakMegabytes(greeting.required("pid").asText());
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }

  private JsonNode ask(Map<String, Object> request) throws IOException {
    BufferedWriter requests = process.outputWriter(UTF_8);
    requests.append(Json.MAPPER.writeValueAsString(request)).append('\n').flush();
    return reply();
  }

  private JsonNode reply() throws IOException {
    String line = process.inputReader(UTF_8).readLine();
    if (line == null || !line.startsWith("{")) {
      throw new IOException(line == null ? "it ended without an answer" : "it printed " + line);
    }
    JsonNode reply = Json.MAPPER.readTree(line);
    if (reply.has("error")) {
      throw new IOException(reply.required("error").asText());
    }
    return reply;
  }
}
