package io.spindle.spl.lowering;

import io.spindle.engine.error.Origin;
import io.spindle.engine.error.Passwords;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What each cell's table operations came to, noted the first time that each ran. */
public final class Explanation {
  /** Notes nothing. */
  public static final Explanation NONE = new Explanation(false);

  private record Cell(String place, String text) {}

  private final boolean wanted;
  private final Map<Cell, Map<Origin, List<String>>> cells = new LinkedHashMap<>();

  public Explanation() {
    this(true);
  }

  private Explanation(boolean wanted) {
    this.wanted = wanted;
  }

  boolean isWanted() {
    return wanted;
  }

  /** Keeps the call's place in the order of the script, though its plan will run later. */
  void deferred(Origin call) {
    if (wanted) {
      callsOf(call).putIfAbsent(call, List.of());
    }
  }

  void fused(Origin call, Origin consumer) {
    if (!call.place().equals(consumer.place())) {
      note(call, List.of("Fused into " + consumer.place().replaceFirst(".*, ", "")));
    }
  }

  void interpreted(Origin call, String function, Supplier<String> reason) {
    // A call may have run some plans before it was found to have no form as a whole.
    List<String> earlier = wanted ? callsOf(call).getOrDefault(call, List.of()) : null;
    if (earlier != null && earlier.stream().noneMatch(line -> line.startsWith("Interpreted: "))) {
      String line = "Interpreted: " + function + ", because " + reason.get();
      callsOf(call).put(call, Stream.concat(earlier.stream(), Stream.of(line)).toList());
    }
  }

  void inBatches(Origin call, String function, Supplier<String> reason) {
    if (wanted) {
      note(call, List.of("A batch at a time: " + function + ", because " + reason.get()));
    }
  }

  @Nullable Consumer<List<String>> planListener(Origin call) {
    if (!wanted) {
      return null;
    }
    // One call may run several plans; a loop runs the same ones again.
    return plan -> {
      List<String> earlier = callsOf(call).getOrDefault(call, List.of());
      if (!earlier.containsAll(plan.subList(0, 1))) {
        callsOf(call).put(call, Stream.concat(earlier.stream(), plan.stream()).toList());
      }
    };
  }

  /** Ends a run that is being explained, since looking at plans must change no file. */
  void stopBefore(Origin writer) {
    if (wanted) {
      note(writer, List.of("Not run, nor is any cell after it: explain changes no file"));
      throw new Stopped();
    }
  }

  /** Thrown where an explained run ends early. */
  public static final class Stopped extends RuntimeException {
    private static final long serialVersionUID = 1;

    private Stopped() {
      super(null, null, false, false);
    }
  }

  /** Each cell that had a table operation, with its plans under it. */
  public String text() {
    StringBuilder text = new StringBuilder();
    cells.forEach(
        (cell, calls) -> {
          text.append(text.isEmpty() ? "" : "\n")
              .append(cell.place())
              .append(": ")
              .append(cell.text())
              .append('\n');
          calls
              .values()
              .forEach(lines -> lines.forEach(line -> text.append("  ").append(line).append('\n')));
        });
    return text.isEmpty() ? "No cell ran a table operation.\n" : Passwords.hidden(text.toString());
  }

  private void note(Origin call, List<String> lines) {
    if (wanted) {
      callsOf(call).merge(call, lines, (earlier, later) -> earlier.isEmpty() ? later : earlier);
    }
  }

  private Map<Origin, List<String>> callsOf(Origin call) {
    return cells.computeIfAbsent(new Cell(call.place(), call.text()), _ -> new LinkedHashMap<>());
  }
}
