package io.spindle.spl.interpreter;

import io.spindle.engine.error.SpindleException;
import io.spindle.engine.table.Sequence;
import io.spindle.spl.grid.Cell;
import io.spindle.spl.grid.Grid;
import io.spindle.spl.grid.Macros;
import io.spindle.spl.runtime.Catalog;
import io.spindle.spl.runtime.Channel;
import io.spindle.spl.runtime.Cursor;
import io.spindle.spl.runtime.Effect;
import io.spindle.spl.runtime.Frame;
import io.spindle.spl.runtime.SplFunction;
import io.spindle.spl.syntax.Syntax;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Tells whether the tasks of a fork may overlap: they read a database, and change nothing that
 * another could see. A task's own connections and what it has read through them may be changed.
 */
final class Overlap {
  private static final Set<String> READS = Set.of("query", "cursor");

  /** Their effects are not seen by other tasks, or are kept in order. */
  private static final Set<String> HARMLESS = Set.of("connect", "now", "sleep", "output");

  /** They run code that is not looked at here, or draw from one series for all tasks. */
  private static final Set<String> OPAQUE =
      Set.of("func", "call", "cursor", "register", "rand", "rands");

  /** Called on what a task owns, they give nothing that it does not. */
  private static final Set<String> KEEPING =
      Set.of(
          "cursor", "fetch", "select", "sort", "new", "derive", "groups", "keys", "index", "switch",
          "run", "rename");

  private final Routine routine;
  private final Frame frame;
  private final Catalog catalog;
  private final Set<Object> owned = new HashSet<>();
  private final List<Syntax.Name> mentioned = new ArrayList<>();
  private boolean readsDatabase;

  private Overlap(Routine routine, Frame frame) {
    this.routine = routine;
    this.frame = frame;
    this.catalog = frame.session().catalog();
  }

  static boolean isSafe(Routine routine, int fork, @Nullable Object[] shares, Frame frame) {
    Overlap overlap = new Overlap(routine, frame);
    try {
      if (!IntStream.range(fork + 1, routine.grid().blockEnd(fork)).allMatch(overlap::isSafe)) {
        return false;
      }
    } catch (SpindleException _) {
      // A malformed cell fails if it runs, and is no error if it does not.
      return false;
    }
    return overlap.readsDatabase
        && Arrays.stream(shares).noneMatch(Overlap::isUsedUp)
        && overlap.mentioned.stream()
            .noneMatch(name -> frame.hides(name) && isUsedUp(frame.read(name)));
  }

  /** Whether reading the value changes it. */
  private static boolean isUsedUp(@Nullable Object value) {
    return value instanceof Cursor
        || value instanceof Channel
        || (value instanceof Sequence members
            && members.store() == null
            && Arrays.stream(members.toArray())
                .anyMatch(member -> member instanceof Cursor || member instanceof Channel));
  }

  private boolean isSafe(int slot) {
    Grid grid = routine.grid();
    Cell cell = grid.cell(slot);
    if (cell.kind().runs() && Macros.occurIn(cell.text())) {
      return false;
    }
    return switch (cell.kind()) {
      case BLANK, CONSTANT, COMMENT, ELSE, BREAK, NEXT, GOTO, TRY, CLEAR -> true;
      case FUNC, CURSOR -> false;
      case CALCULATION ->
          isSafe(grid.expression(slot), false) && assign(slot, grid.expression(slot));
      case EXECUTION, IF, ELSE_IF -> isSafe(grid.expression(slot), false);
      case END -> cell.rest().isEmpty() || isSafe(grid.expression(slot), false);
      case FOR, FORK, RETURN -> areSafe(grid.arguments(slot).all(), false);
      case SQL -> {
        readsDatabase |= cell.hasConnection();
        yield areSafe(grid.arguments(slot).all(), false)
            && (!cell.hasConnection() || isSafe(cell.connection(grid.place(slot)), false));
      }
    };
  }

  private boolean areSafe(List<Syntax> parts, boolean onShared) {
    return parts.stream().allMatch(part -> isSafe(part, onShared));
  }

  /** In a loop {@code onShared} records, a name that is assigned may be one of their fields. */
  private boolean isSafe(Syntax syntax, boolean onShared) {
    return switch (syntax) {
      case Syntax.Name name -> mentioned.add(name);
      case Syntax.Assign assign ->
          !onShared
              && assign.target() instanceof Syntax.Name name
              && !frame.session().engine().globals().containsKey(name.name())
              && isSafe(assign.value(), false)
              && assign(keyOf(name), assign.value());
      case Syntax.Invocation call -> isSafe(call) && areSafe(call.children(), onShared);
      case Syntax.MemberCall call -> {
        readsDatabase |= READS.contains(call.name());
        yield !catalog.runsText(call)
            && isSafe(call.receiver(), onShared)
            && catalog.members(call.name()).stream().allMatch(function -> isSafe(function, call))
            && areSafe(call.arguments().all(), onShared || !isOwned(call.receiver()));
      }
      default -> areSafe(syntax.children(), onShared);
    };
  }

  private boolean isSafe(Syntax.Invocation call) {
    String name = call.name().name();
    SplFunction function = catalog.global(name);
    if (function == null) {
      return !routine.interpreter().registered().containsKey(name) && mentioned.add(call.name());
    }
    boolean readsFile = name.equals("T") && call.arguments().isPlainList();
    return !OPAQUE.contains(name)
        && !catalog.runsText(call)
        && (function.effect() == Effect.NONE || HARMLESS.contains(name) || readsFile);
  }

  private boolean isSafe(SplFunction function, Syntax.MemberCall call) {
    if (function.receiver() == Cursor.KIND || function.receiver() == Channel.KIND) {
      return function.effect() != Effect.FILE_CHANGE;
    }
    // With @o, some functions work in place.
    boolean changesReceiver =
        READS.contains(call.name())
            ? call.options().contains("x")
            : function.mutates()
                || function.effect() != Effect.NONE
                || call.options().contains("o");
    return function.effect() != Effect.FILE_CHANGE
        && (!changesReceiver || isOwned(call.receiver()));
  }

  private boolean isOwned(Syntax value) {
    return switch (value) {
      case Syntax.Name name -> owned.contains(keyOf(name));
      case Syntax.Invocation call -> call.name().name().equals("connect");
      case Syntax.MemberCall call ->
          call.name().equals("query")
              || (KEEPING.contains(call.name()) && isOwned(call.receiver()));
      default -> false;
    };
  }

  /** Notes what a cell or variable holds. In a loop it must not turn from one sort to the other. */
  private boolean assign(Object key, Syntax value) {
    if (isOwned(value)) {
      owned.add(key);
      return true;
    }
    return !owned.contains(key);
  }

  private Object keyOf(Syntax.Name name) {
    int cell = routine.cellSlot(name);
    return cell >= 0 ? (Object) cell : name.name();
  }
}
