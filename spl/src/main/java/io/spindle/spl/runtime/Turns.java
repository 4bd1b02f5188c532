package io.spindle.spl.runtime;

import io.spindle.engine.error.ErrorCode;
import io.spindle.engine.error.SpindleException;
import io.spindle.engine.work.Progress;
import io.spindle.engine.work.Workers;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The tasks of a fork, on threads that take turns with the interpreter. One gives up its turn only
 * while it waits for a database, so those waits and the decoding of their rows overlap. What the
 * tasks print comes out in their order.
 */
public final class Turns {
  /** Each task may hold a connection, and a database has only so many. */
  private static final int MOST_AT_ONCE = 8;

  private final Session session;
  private final Supplier<Runnable> keeping;
  private final PrintWriter output;
  private final ReentrantLock turn = new ReentrantLock(true);
  private final Condition taskEnded = turn.newCondition();
  private final Set<Thread> running = ConcurrentHashMap.newKeySet();
  private final Map<Integer, StringWriter> printed = new HashMap<>();
  private final BitSet finished = new BitSet();
  private volatile int firstFailed = Integer.MAX_VALUE;
  private int current;

  /** The supplier notes the interpreter's state, and gives what puts that back. */
  public Turns(Session session, Supplier<Runnable> keeping) {
    this.session = session;
    this.keeping = keeping;
    this.output = session.output();
  }

  /** Runs tasks 0 to {@code count - 1}. If several fail, the failure of the lowest is thrown. */
  public void run(int count, IntConsumer task) {
    Runnable reset = keeping.get();
    int threads = Math.min(count, Math.max(MOST_AT_ONCE, session.engine().settings().threads()));
    session.setTurns(this);
    try (Workers workers = new Workers(threads, Progress.NONE)) {
      workers.run(count, number -> inTurn(number, reset, task));
    } finally {
      stop();
      reset.run();
      session.setTurns(null);
    }
  }

  <T extends @Nullable Object> T whileWaiting(Supplier<T> work) {
    if (!turn.isHeldByCurrentThread()) {
      return work.get();
    }
    Runnable resume = pause();
    turn.unlock();
    try {
      return work.get();
    } finally {
      turn.lock();
      resume.run();
    }
  }

  /** Waits until this task is where it would be if the tasks ran one after another. */
  void awaitEarlier() {
    if (!turn.isHeldByCurrentThread()) {
      return;
    }
    int own = current;
    Runnable resume = pause();
    while (finished.nextClearBit(0) < own && firstFailed > own) {
      taskEnded.awaitUninterruptibly();
    }
    resume.run();
    if (firstFailed < own) {
      throw new SpindleException(ErrorCode.CANCELLED, "an earlier task has failed");
    }
  }

  PrintWriter output() {
    return current == finished.nextClearBit(0)
        ? output
        : new PrintWriter(printed.computeIfAbsent(current, _ -> new StringWriter()));
  }

  /** A plan that was left pending would fail in whichever task came to run it. */
  private Runnable pause() {
    session.planner().settle();
    int own = current;
    Runnable restore = keeping.get();
    return () -> {
      current = own;
      restore.run();
    };
  }

  private void inTurn(int number, Runnable reset, IntConsumer task) {
    turn.lock();
    running.add(Thread.currentThread());
    try {
      if (number < firstFailed) {
        current = number;
        reset.run();
        task.accept(number);
        session.planner().settle();
        finish(number);
      }
    } catch (RuntimeException | Error failure) {
      firstFailed = Math.min(firstFailed, number);
      throw failure;
    } finally {
      running.remove(Thread.currentThread());
      taskEnded.signalAll();
      turn.unlock();
    }
  }

  private void finish(int number) {
    int first = finished.nextClearBit(0);
    finished.set(number);
    for (int task = first; task <= finished.nextClearBit(0); task++) {
      StringWriter text = printed.remove(task);
      if (text != null) {
        output.append(text.toString()).flush();
      }
    }
  }

  /** After an interrupt, tasks may still be running. */
  private void stop() {
    firstFailed = -1;
    running.forEach(Thread::interrupt);
    turn.lock();
    try {
      taskEnded.signalAll();
      while (!running.isEmpty()) {
        taskEnded.awaitUninterruptibly();
      }
    } finally {
      turn.unlock();
    }
  }
}
