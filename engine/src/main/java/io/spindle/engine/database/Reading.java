package io.spindle.engine.database;

import io.spindle.engine.Engine;
import io.spindle.engine.error.SpindleException;
import io.spindle.engine.file.Spool;
import io.spindle.engine.file.TableRows;
import io.spindle.engine.plan.Source;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The one result that a connection is sending. When the connection is wanted for something else,
 * the rest of the rows are put aside.
 */
final class Reading implements Source.Segments {
  private final Calls calls;
  private final Transaction.Step step;
  private final Engine engine;
  private Dialect.@Nullable Fetch fetch;
  private Source.Segments aside = _ -> null;
  private @Nullable SpindleException failure;

  Reading(Dialect.Fetch fetch, Transaction.Step step, Calls calls, Engine engine) {
    this.fetch = fetch;
    this.step = step;
    this.calls = calls;
    this.engine = engine;
  }

  @Override
  public Source.@Nullable Data next(long bytes) {
    if (failure != null) {
      throw failure;
    }
    Dialect.Fetch open = fetch;
    if (open == null) {
      return aside.next(bytes);
    }
    try {
      Source.Data data = calls.make(() -> open.next(bytes));
      if (data == null) {
        end(true);
      }
      return data;
    } catch (SpindleException broken) {
      failure = broken;
      end(false);
      throw broken;
    }
  }

  /** Frees the connection. A failure is kept for whoever reads the rows. */
  void putAside() {
    if (fetch == null) {
      return;
    }
    try {
      Spool rest = Spool.of(TableRows.untyped(List.of(), this), _ -> {}, engine);
      aside = Source.Segments.of(rest.segments(), rest::close);
    } catch (SpindleException broken) {
      failure = broken;
      end(false);
    }
  }

  /** Ends the pass in such a way that nobody takes it to be complete. */
  void cutOff(SpindleException reason) {
    if (fetch != null) {
      failure = reason;
      end(true);
    }
  }

  @Override
  public void close() {
    end(true);
    aside.close();
    aside = _ -> null;
  }

  private void end(boolean isWell) {
    Dialect.Fetch open = fetch;
    fetch = null;
    if (open == null) {
      return;
    }
    try {
      open.close();
      if (isWell) {
        step.keep();
        return;
      }
    } catch (SQLException _) {
      // Stopping a statement early makes it fail.
    }
    step.undo();
  }
}
