package io.spindle.engine.database;

import io.spindle.engine.error.ErrorCode;
import io.spindle.engine.error.SpindleException;
import java.sql.SQLException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Makes the calls on one driver. Its failures become ours, and an interrupt ends a wait. */
final class Calls implements AutoCloseable {
  private static final Duration BETWEEN_LOOKS = Duration.ofMillis(100);

  /** Something that a driver does. */
  interface Call<T extends @Nullable Object> {
    T make() throws SQLException;
  }

  private final Address address;
  private final Thread watcher;
  private volatile @Nullable Thread waiting;

  Calls(Address address, Wire wire) {
    this.address = address;
    this.watcher = Thread.ofVirtual().name("spindle-database").start(() -> watch(wire));
  }

  static <T extends @Nullable Object> T make(Address address, Call<T> call) {
    try {
      return call.make();
    } catch (SpindleException failure) {
      throw failure;
    } catch (SQLException | RuntimeException failure) {
      throw address.failure(failure);
    }
  }

  <T extends @Nullable Object> T make(Call<T> call) {
    if (Thread.currentThread().isInterrupted()) {
      throw new SpindleException(ErrorCode.CANCELLED, "interrupted");
    }
    Thread before = waiting;
    waiting = Thread.currentThread();
    try {
      return make(address, call);
    } finally {
      waiting = before;
    }
  }

  @Override
  public void close() {
    watcher.interrupt();
  }

  /** A thread that reads a socket does not notice an interrupt by itself. */
  private void watch(Wire wire) {
    try {
      while (true) {
        Thread.sleep(BETWEEN_LOOKS);
        Thread caller = waiting;
        if (caller != null && caller.isInterrupted()) {
          wire.dialect().cancel(wire.connection());
        }
      }
    } catch (InterruptedException | SQLException | AbstractMethodError _) {
      // The connection has been closed, or its driver cannot be stopped.
    }
  }
}
