package io.spindle.engine.json;

import io.spindle.engine.error.ErrorCode;
import io.spindle.engine.error.SpindleException;
import io.spindle.engine.text.BadText;

/** A fault at an index of the bytes that are being read. It is cheap, since guesses raise it. */
final class Malformed extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final int index;
  private final ErrorCode code;

  Malformed(int index, String problem) {
    this(index, ErrorCode.BAD_DATA, problem);
  }

  Malformed(int index, ErrorCode code, String problem) {
    super(problem, null, false, false);
    this.index = index;
    this.code = code;
  }

  int index() {
    return index;
  }

  ErrorCode code() {
    return code;
  }

  /** The fault in a file, in which the bytes start at {@code origin}. */
  BadText inFile(long origin, String note) {
    String problem = getMessage() + note;
    return new BadText(
        origin + index, BadText.BY_CHARACTER, problem, new SpindleException(code, problem));
  }
}
