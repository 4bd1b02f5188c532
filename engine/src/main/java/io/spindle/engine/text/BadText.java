package io.spindle.engine.text;

import io.spindle.engine.error.ErrorCode;
import io.spindle.engine.error.SpindleException;
import org.jspecify.annotations.Nullable;

/** A fault at a byte of the file. Its line is counted only if it is reported. */
public final class BadText extends RuntimeException {
  /** In the place of a column: count the characters from the start of the line. */
  public static final int BY_CHARACTER = -1;

  private static final long serialVersionUID = 1;
  private static final int BLOCK = 1 << 16;

  private final long offset;
  private final int column;

  /** The {@code column} counts fields from 1, and is 0 if the fault is not one field's. */
  public BadText(long offset, int column, String problem) {
    this(offset, column, problem, null);
  }

  /** A fault that keeps the code of the {@code refusal} behind it. */
  public BadText(long offset, int column, String problem, @Nullable SpindleException refusal) {
    super(problem, refusal, false, false);
    this.offset = offset;
    this.column = column;
  }

  /** A fault of size, which no other reading of the text would avoid. */
  static BadText limit(long offset, String problem) {
    return new BadText(offset, 0, problem, new SpindleException(ErrorCode.LIMIT_EXCEEDED, problem));
  }

  boolean isLimit() {
    return getCause() instanceof SpindleException cause && cause.code() == ErrorCode.LIMIT_EXCEEDED;
  }

  long offset() {
    return offset;
  }

  SpindleException locate(String file, DataFile.Contents contents) {
    long line = 1;
    long character = 1;
    byte previous = 0;
    byte[] block = new byte[BLOCK];
    for (long position = 0; position < offset; position += BLOCK) {
      int length = (int) Math.min(BLOCK, offset - position);
      contents.read(position, block, 0, length);
      for (int i = 0; i < length; i++) {
        line += block[i] == '\r' || (block[i] == '\n' && previous != '\r') ? 1 : 0;
        previous = block[i];
        character =
            Window.isLineEnd(previous) ? 1 : character + ((previous & 0xC0) == 0x80 ? 0 : 1);
      }
    }
    long shown = column == BY_CHARACTER ? character : column;
    String place = file + ", line " + line + (shown > 0 ? ", column " + shown : "");
    String message = place + ": " + getMessage();
    if (getCause() instanceof SpindleException refusal) {
      SpindleException located = new SpindleException(refusal.code(), message);
      return refusal.sqlState().map(located::withSqlState).orElse(located);
    }
    return new SpindleException(ErrorCode.BAD_DATA, message);
  }
}
