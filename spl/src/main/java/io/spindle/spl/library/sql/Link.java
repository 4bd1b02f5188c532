package io.spindle.spl.library.sql;

import io.spindle.engine.column.Fields;
import io.spindle.engine.database.Database;
import io.spindle.engine.error.ErrorCode;
import io.spindle.engine.error.SpindleException;
import io.spindle.engine.plan.Source;
import io.spindle.spl.runtime.Kind;
import io.spindle.spl.runtime.Session;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A script's connection, to a database or to SQL over files. */
final class Link {
  static final Kind<Link> KIND = Kind.of("db", "a connection", Link.class);

  /** The connections that a run has yet to close. */
  private static final class Open {
    private final Set<Link> links = new HashSet<>();

    Open(Session session) {
      session.onEnd(_ -> List.copyOf(links).forEach(Link::close));
    }
  }

  private final @Nullable Database database;
  private final Session session;
  private final boolean lowersNames;
  private final boolean keepsFailures;
  private boolean isClosed;
  private @Nullable SpindleException failure;
  private boolean failureWasRead;

  Link(@Nullable Database database, boolean lowersNames, boolean keepsFailures, Session session) {
    this.database = database;
    this.session = session;
    this.lowersNames = lowersNames;
    this.keepsFailures = keepsFailures;
    if (database != null) {
      openLinks().add(this);
    }
  }

  boolean isOverFiles() {
    requireOpen();
    return database == null;
  }

  Database database() {
    requireOpen();
    if (database == null) {
      throw new SpindleException(
          ErrorCode.UNSUPPORTED, "connect() runs only queries over files; this needs a database");
    }
    return database;
  }

  Fields fields(List<String> names) {
    return new Fields(
        names.stream().map(name -> lowersNames ? name.toLowerCase(Locale.ROOT) : name).toList());
  }

  /** Does something that evaluates no expression, while other tasks of a fork go on. */
  <T extends @Nullable Object> T waitFor(Supplier<T> work) {
    return session.whileWaiting(
        () -> {
          synchronized (this) {
            return work.get();
          }
        });
  }

  /** The same segments, each waited for. */
  Source.Segments waitingFor(Source.Segments segments) {
    return Source.Segments.of(
        bytes -> this.<Source.@Nullable Data>waitFor(() -> segments.next(bytes)),
        () -> {
          synchronized (this) {
            segments.close();
          }
        });
  }

  /** Runs a statement. After {@code connect@e}, its failure is kept and its value is null. */
  @Nullable Object attempt(Supplier<@Nullable Object> statement) {
    failure = failureWasRead ? null : failure;
    failureWasRead = false;
    try {
      return statement.get();
    } catch (SpindleException failed) {
      // What has a place already is a failure of the script's own expressions.
      boolean isOfData = failed.code() == ErrorCode.TYPE_MISMATCH && failed.origin().isEmpty();
      if (!keepsFailures || !(failed.code() == ErrorCode.DATABASE || isOfData)) {
        throw failed;
      }
      failure = failed;
      return null;
    }
  }

  /** The last failure. It is forgotten at the first statement after it has been read. */
  @Nullable SpindleException failure() {
    failureWasRead = true;
    return failure;
  }

  /** Takes no more statements, but lets a cursor finish. */
  void retire() {
    isClosed = true;
  }

  synchronized void close() {
    isClosed = true;
    if (database != null) {
      database.close();
      openLinks().remove(this);
    }
  }

  @Override
  public String toString() {
    return database == null ? "a connection" : database.toString();
  }

  private void requireOpen() {
    if (isClosed) {
      throw new SpindleException(ErrorCode.BAD_ARGUMENT, "the connection is closed");
    }
  }

  private Set<Link> openLinks() {
    return session.state(Open.class, () -> new Open(session)).links;
  }
}
