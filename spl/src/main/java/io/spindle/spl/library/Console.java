package io.spindle.spl.library;

import static io.spindle.spl.runtime.Kind.ANY;
import static io.spindle.spl.runtime.Kind.INTEGER;

import io.spindle.engine.error.ErrorCode;
import io.spindle.engine.error.SpindleException;
import io.spindle.engine.value.ValueText;
import io.spindle.spl.runtime.Argument;
import io.spindle.spl.runtime.Call;
import io.spindle.spl.runtime.Effect;
import io.spindle.spl.runtime.Family;
import io.spindle.spl.runtime.SplFunction;
import io.spindle.spl.runtime.Texts;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.StringJoiner;

/** Printing and waiting. */
public final class Console {
  static final SplFunction OUTPUT =
      SplFunction.global("output")
          .doc("Prints values on one line, with tabs between them, and returns null.")
          .optional("v", ANY, "a value")
          .repeated()
          .option('t', "put the time in front")
          .option('s', "leave the line open")
          .option('e', "accepted and ignored")
          .option('g', "accepted and ignored")
          .effect(Effect.OUTSIDE)
          .example("output(\"rows\",3)", "null")
          .evaluates(Console::output);

  static final SplFunction SLEEP =
      SplFunction.global("sleep")
          .doc("Waits, and returns null.")
          .required("ms", INTEGER, "how many milliseconds")
          .effect(Effect.OUTSIDE)
          .example("sleep(1)", "null")
          .evaluates(
              call ->
                  frame -> {
                    try {
                      Thread.sleep(Math.max(0, call.argument("ms").integer(frame)));
                      return null;
                    } catch (InterruptedException e) {
                      Thread.currentThread().interrupt();
                      throw new SpindleException(
                          ErrorCode.CANCELLED, "the script was interrupted", e);
                    }
                  });

  public static final Family FAMILY = Family.of("Scripts", OUTPUT, SLEEP);

  private Console() {}

  private static SplFunction.Body output(Call call) {
    List<Argument> values = call.all("v");
    boolean timed = call.has('t');
    String ending = call.has('s') ? "" : "\n";
    return frame -> {
      StringJoiner line = new StringJoiner("\t", "", ending);
      if (timed) {
        LocalDateTime now = LocalDateTime.now(frame.session().engine().settings().clock());
        line.add(ValueText.of(now.truncatedTo(ChronoUnit.MILLIS)));
      }
      for (Argument argument : values) {
        Object value = argument.eval(frame);
        line.add(value == null ? "null" : Texts.of(value));
      }
      frame.session().output().append(line.toString()).flush();
      return null;
    };
  }
}
