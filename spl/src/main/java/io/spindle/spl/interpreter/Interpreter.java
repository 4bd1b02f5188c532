package io.spindle.spl.interpreter;

import io.spindle.engine.error.ErrorCode;
import io.spindle.engine.error.SpindleException;
import io.spindle.engine.error.Suggestions;
import io.spindle.engine.value.ValueText;
import io.spindle.spl.grid.Grid;
import io.spindle.spl.runtime.Deferred;
import io.spindle.spl.runtime.Frame;
import io.spindle.spl.runtime.Session;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Runs the scripts of one session, and keeps what they share. */
public final class Interpreter {
  private final Session session;
  private final Map<Path, Routine> loaded = new HashMap<>();
  private final Map<String, Routine> registered = new HashMap<>();
  private int openTries;

  public Interpreter(Session session) {
    this.session = session;
  }

  /**
   * Runs a script to its end. No plan is pending afterwards, and the earliest failure is the one
   * thrown.
   */
  public @Nullable Object run(Grid grid, Map<String, ? extends @Nullable Object> arguments) {
    for (String name : arguments.keySet()) {
      if (!grid.parameters().containsKey(name)) {
        throw Suggestions.unknown("parameter", name, grid.parameters().keySet());
      }
    }
    try {
      return new Routine(this, grid).run(arguments, 0);
    } catch (SpindleException e) {
      throw earliest(e);
    }
  }

  /** Runs a script that starts with these variables, and leaves its own there even if it fails. */
  public @Nullable Object runSharing(Grid grid, Map<String, @Nullable Object> variables) {
    return new Routine(this, grid).runSharing(variables);
  }

  Session session() {
    return session;
  }

  /** The failure of a plan that was pending when this one happened, or else this one. */
  SpindleException earliest(SpindleException failure) {
    try {
      session.planner().settle();
      return failure;
    } catch (SpindleException earlier) {
      return earlier;
    }
  }

  Routine load(String file, boolean afresh) {
    Path path;
    try {
      path = session.directory().resolve(file).normalize();
    } catch (InvalidPathException e) {
      throw new SpindleException(
          ErrorCode.FILE_ACCESS, ValueText.describe(file) + " is no file name", e);
    }
    if (afresh) {
      loaded.remove(path);
    }
    return loaded.computeIfAbsent(path, _ -> new Routine(this, Grid.read(path)));
  }

  /** The scripts that {@code register} has named as functions. */
  Map<String, Routine> registered() {
    return registered;
  }

  /**
   * A value as a slot takes it. Inside {@code try} a plan runs first, so that a failure leaves the
   * slot as it was.
   */
  @Nullable Object forSlot(@Nullable Object value) {
    return isInsideTry() ? Deferred.forced(value) : Frame.held(value);
  }

  boolean isInsideTry() {
    return openTries > 0;
  }

  /** Gives what puts back the state that each task of a fork has for itself. */
  Runnable keep() {
    int tries = openTries;
    return () -> openTries = tries;
  }

  void enterTry() {
    openTries++;
  }

  void leaveTry() {
    openTries--;
  }
}
