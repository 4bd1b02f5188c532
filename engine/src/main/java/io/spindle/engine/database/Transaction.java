package io.spindle.engine.database;

import io.spindle.engine.error.Suggestions;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.LinkedHashMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A connection's transaction, in which each step that fails is undone, and nothing else. */
final class Transaction {
  private final Connection connection;
  private final Dialect dialect;
  private final LinkedHashMap<String, Savepoint> savepoints = new LinkedHashMap<>();
  private boolean isActive;
  private boolean hasChanges;

  /** Whether a failure has taken earlier changes with it, so that a commit would be of a part. */
  private boolean isBroken;

  Transaction(Wire wire) {
    this.connection = wire.connection();
    this.dialect = wire.dialect();
  }

  /** A statement, or several that count as one. */
  final class Step {
    private final @Nullable Savepoint start;
    private final boolean needsUndoing;

    private Step(boolean changes) throws SQLException {
      needsUndoing = changes || dialect.failureEndsTransaction();
      start =
          needsUndoing && (isActive || !changes) && connection.getMetaData().supportsSavepoints()
              ? connection.setSavepoint()
              : null;
      isActive = true;
    }

    void keep() throws SQLException {
      // Elsewhere a savepoint is cheap to leave, and may be gone or impossible to release.
      if (start != null && dialect.failureEndsTransaction()) {
        connection.releaseSavepoint(start);
      }
    }

    /** If the step cannot be undone alone, the whole transaction is. */
    void undo() {
      try {
        if (start != null) {
          connection.rollback(start);
          keep();
        } else if (needsUndoing) {
          abandon();
        }
      } catch (SQLException _) {
        abandon();
      }
    }
  }

  Step step(boolean changes) throws SQLException {
    return new Step(changes);
  }

  boolean isActive() {
    return isActive;
  }

  /** Whether it holds what no other connection sees. */
  boolean isPrivate() {
    return hasChanges || !savepoints.isEmpty();
  }

  void noteChanges() {
    hasChanges = true;
  }

  void commit() throws SQLException {
    if (isBroken) {
      rollback();
      throw new SQLException(
          "an earlier failure rolled the transaction back, so nothing of it is committed", "40000");
    }
    try {
      connection.commit();
      forget();
    } catch (SQLException failure) {
      hasChanges = false;
      abandon();
      throw failure;
    }
  }

  void rollback() throws SQLException {
    forget();
    connection.rollback();
  }

  void setSavepoint(String name) throws SQLException {
    savepoints.putLast(name, connection.setSavepoint());
    isActive = true;
  }

  void rollbackTo(String name) throws SQLException {
    Savepoint savepoint = savepoints.get(name);
    if (savepoint == null) {
      throw Suggestions.unknown("savepoint", name, new TreeSet<>(savepoints.keySet()));
    }
    while (!savepoints.sequencedKeySet().getLast().equals(name)) {
      savepoints.pollLastEntry();
    }
    connection.rollback(savepoint);
  }

  /** A level holds for whole transactions, so one that has only read ends here. */
  void isolate(int level) throws SQLException {
    if (isPrivate()) {
      throw new SQLException("commit or roll back before the isolation is changed", "25001");
    }
    commit();
    connection.setTransactionIsolation(level);
  }

  private void abandon() {
    boolean losesChanges = hasChanges || isBroken;
    try {
      rollback();
    } catch (SQLException _) {
      // The connection is lost, and the database rolls back by itself.
    }
    isBroken = losesChanges;
  }

  private void forget() {
    savepoints.clear();
    isActive = false;
    hasChanges = false;
    isBroken = false;
  }
}
