package io.spindle.engine.error;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A failure that the user can act on. The message gives the cause; {@link #report} adds where. */
public final class SpindleException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final ErrorCode code;
  private transient @Nullable Origin origin;
  private @Nullable String sqlState;

  public SpindleException(ErrorCode code, String message) {
    this(code, message, null);
  }

  public SpindleException(ErrorCode code, String message, @Nullable Throwable cause) {
    super(Passwords.hidden(message), cause);
    this.code = code;
  }

  public ErrorCode code() {
    return code;
  }

  public Optional<Origin> origin() {
    return Optional.ofNullable(origin);
  }

  /** SQL's five-character code, where that says more than {@link #code}. */
  public Optional<String> sqlState() {
    return Optional.ofNullable(sqlState);
  }

  public SpindleException withSqlState(String state) {
    sqlState = state;
    return this;
  }

  /** The same failure, with a further line in its message. */
  public SpindleException withNote(String note) {
    SpindleException noted = new SpindleException(code, getMessage() + "\n" + note, getCause());
    noted.sqlState = sqlState;
    return noted.at(origin);
  }

  /** Records the place, unless a more exact one was recorded on the way here. */
  public SpindleException at(@Nullable Origin place) {
    if (origin == null) {
      origin = place;
    }
    return this;
  }

  /** The whole message for the user: the place, the cause and the marked expression. */
  public String report() {
    String cause = String.valueOf(getMessage());
    return origin == null ? cause : origin.place() + ": " + cause + "\n" + origin.excerpt();
  }
}
