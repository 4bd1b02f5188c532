package io.spindle.spl.interpreter;

import io.spindle.engine.error.ErrorCode;
import io.spindle.engine.error.SpindleException;
import io.spindle.engine.table.Sequence;
import io.spindle.engine.value.ValueText;
import io.spindle.spl.grid.Flow;
import io.spindle.spl.runtime.Batches;
import io.spindle.spl.runtime.Channel;
import io.spindle.spl.runtime.Cursor;
import io.spindle.spl.runtime.Frame;
import io.spindle.spl.runtime.Node;
import io.spindle.spl.runtime.Turns;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** The statements that run their block themselves. */
final class BlockSteps {
  private BlockSteps() {}

  /** Abandons its block at an error, and keeps the message. */
  static final class Try extends Step {
    private final Routine routine;
    private final int slot;
    private final int first;
    private final int end;
    private final int after;

    Try(Routine routine, int slot) {
      this.routine = routine;
      this.slot = slot;
      this.first = routine.flow().body(slot);
      this.end = Flow.entry(routine.grid().blockEnd(slot));
      this.after = routine.flow().afterBlock(slot);
    }

    @Override
    int run(Frame frame) {
      frame.planner().settle();
      frame.setCell(slot, null);
      routine.interpreter().enterTry();
      try {
        return routine.execute(frame, first, Flow.entry(slot + 1), end);
      } catch (SpindleException e) {
        SpindleException failure = routine.interpreter().earliest(e);
        if (failure.code() == ErrorCode.CANCELLED || failure.code() == ErrorCode.RAISED_BY_SCRIPT) {
          throw failure;
        }
        frame.setCell(
            slot,
            failure.origin().map(origin -> origin.place() + ": ").orElse("")
                + failure.getMessage());
        return after;
      } finally {
        routine.interpreter().leaveTry();
      }
    }
  }

  /**
   * Runs its block, and that of each bare {@code cursor} lined up below it, with the block's cell
   * as a channel. Then it reads the cursor once, and each of those cells gets its channel's result.
   */
  static final class Channels extends Step {
    private final Routine routine;
    private final Node[] arguments;
    private final List<Integer> slots = new ArrayList<>();

    Channels(Routine routine, int slot, Node[] arguments) {
      if (arguments.length == 0) {
        throw new SpindleException(
            ErrorCode.SYNTAX, "the first cursor block needs a cursor, as in cursor A1");
      }
      this.routine = routine;
      this.arguments = arguments;
      for (int next = slot; next >= 0; next = routine.flow().nextChannel(next)) {
        slots.add(next);
      }
    }

    @Override
    int run(Frame frame) {
      Object value = arguments[0].eval(frame);
      if (!(value instanceof Cursor cursor)) {
        throw new SpindleException(
            ErrorCode.TYPE_MISMATCH, "cursor takes a cursor, not " + ValueText.describe(value));
      }
      Flow flow = routine.flow();
      List<Channel> channels = new ArrayList<>();
      for (int slot : slots) {
        channels.add(new Channel(frame));
        frame.setCell(slot, channels.getLast());
        int end = Flow.entry(routine.grid().blockEnd(slot));
        int next = routine.execute(frame, flow.body(slot), Flow.entry(slot + 1), end);
        if (next != flow.afterBlock(slot)) {
          return next;
        }
      }
      channels.forEach(channel -> cursor.attach(channel.tap()));
      long _ = cursor.skip(Batches.ALL);
      for (int i = 0; i < slots.size(); i++) {
        frame.setCell(slots.get(i), channels.get(i).result());
      }
      return flow.afterBlock(slots.getLast());
    }
  }

  /**
   * Runs its block for each member, each task on a copy of the cells and variables. They run one
   * after another, unless they can {@link Overlap}.
   */
  static final class Fork extends Step {
    private final Routine routine;
    private final Block block;
    private final int slot;
    private final Node[] arguments;
    private final int after;

    Fork(Routine routine, int slot, Node[] arguments) {
      this.routine = routine;
      this.block = routine.block(slot);
      this.slot = slot;
      this.arguments = arguments;
      this.after = routine.flow().afterBlock(slot);
    }

    @Override
    int run(Frame frame) {
      @Nullable Object[] values = Nodes.evalAll(arguments, frame);
      @Nullable Object[] results = new @Nullable Object[taskCount(values)];
      IntConsumer running =
          task -> {
            @Nullable Object[] share = new @Nullable Object[values.length];
            for (int i = 0; i < share.length; i++) {
              share[i] = values[i] instanceof Sequence members ? members.get(task) : values[i];
            }
            results[task] =
                block.runWith(
                    share.length > 1 ? new Object[] {Sequence.of(share)} : share, frame.forTask());
          };
      if (results.length > 1
          && !frame.session().isTakingTurns()
          && Overlap.isSafe(routine, slot, values, frame)) {
        frame.planner().settle();
        new Turns(frame.session(), routine.interpreter()::keep).run(results.length, running);
      } else {
        for (int task = 0; task < results.length; task++) {
          running.accept(task);
        }
      }
      frame.setCell(slot, Sequence.of(results));
      return after;
    }

    private static int taskCount(@Nullable Object[] values) {
      int count = -1;
      for (Object value : values) {
        if (value instanceof Sequence members) {
          if (count >= 0 && members.size() != count) {
            throw new SpindleException(
                ErrorCode.BAD_ARGUMENT,
                "fork needs sequences of one length, not " + count + " and " + members.size());
          }
          count = members.size();
        }
      }
      return count < 0 ? 1 : count;
    }
  }
}
