package io.spindle.spl.runtime;

import io.spindle.engine.Engine;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the scripts of one run share: the first script and all that it calls. */
public final class Session {
  private final Engine engine;
  private final Path directory;
  private final PrintWriter output;
  private final Planner planner;
  private final Supplier<Catalog> catalog;
  private final Map<Class<?>, Object> states = new HashMap<>();
  private @Nullable Object lastState;
  private final Deque<Consumer<Boolean>> endings = new ArrayDeque<>();
  private long globalsEpoch;
  private @Nullable Turns turns;

  /** The catalog is asked for late, since a script without calls need not wait for it to load. */
  public Session(
      Engine engine,
      Path directory,
      PrintWriter output,
      Planner planner,
      Supplier<Catalog> catalog) {
    this.engine = engine;
    this.directory = directory;
    this.output = output;
    this.planner = planner;
    this.catalog = catalog;
  }

  public Engine engine() {
    return engine;
  }

  /** The folder against which file names resolve. */
  public Path directory() {
    return directory;
  }

  public PrintWriter output() {
    return turns == null ? output : turns.output();
  }

  /** Does work that touches nothing of the script's, while other tasks of a fork go on. */
  public <T extends @Nullable Object> T whileWaiting(Supplier<T> work) {
    return turns == null ? work.get() : turns.whileWaiting(work);
  }

  /** Lets the earlier tasks of a fork finish, before this one does what they could see. */
  public void awaitEarlierTasks() {
    if (turns != null) {
      turns.awaitEarlier();
    }
  }

  public boolean isTakingTurns() {
    return turns != null;
  }

  void setTurns(@Nullable Turns tasks) {
    turns = tasks;
  }

  public Planner planner() {
    return planner;
  }

  public Catalog catalog() {
    return catalog.get();
  }

  /** The one object of this class that a family of functions keeps for the length of the run. */
  public <T> T state(Class<T> type, Supplier<T> initial) {
    if (lastState == null || lastState.getClass() != type) {
      lastState = states.computeIfAbsent(type, _ -> initial.get());
    }
    return type.cast(lastState);
  }

  /** Asks for something to be done when the run ends; it is told whether the run succeeded. */
  public void onEnd(Consumer<Boolean> ending) {
    endings.push(ending);
  }

  /** Does what has been asked for, the latest first. If one fails, so has the run. */
  public void end(boolean succeeded) {
    boolean isWell = false;
    try {
      while (!endings.isEmpty()) {
        endings.pop().accept(succeeded);
      }
      isWell = true;
    } finally {
      if (!isWell) {
        end(false);
      }
    }
  }

  /** While this stays the same, a loop need not look again for a global that was missing. */
  public long globalsEpoch() {
    return globalsEpoch;
  }

  public void globalsMayHaveChanged() {
    globalsEpoch++;
  }
}
