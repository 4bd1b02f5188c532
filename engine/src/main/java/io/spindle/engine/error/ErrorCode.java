package io.spindle.engine.error;

/** The stable kinds of failure, for callers that act on an error instead of showing it. */
public enum ErrorCode {
  SYNTAX,
  UNKNOWN_NAME,
  BAD_ARGUMENT,
  TYPE_MISMATCH,
  OUT_OF_RANGE,
  OVERFLOW,
  DIVISION_BY_ZERO,
  DUPLICATE_KEY,
  BAD_DATA,
  OUT_OF_ORDER,
  FILE_ACCESS,
  FILE_BUSY,
  DAMAGED_FILE,
  /** Another database has refused something, or cannot be reached. */
  DATABASE,
  LIMIT_EXCEEDED,
  UNSUPPORTED,
  CANCELLED,
  RAISED_BY_SCRIPT
}
