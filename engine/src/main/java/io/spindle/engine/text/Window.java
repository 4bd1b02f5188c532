package io.spindle.engine.text;

import java.util.Arrays;

/**
 * A stretch of the file in a reused buffer, read further on demand. Index 0 holds the byte before
 * the stretch, and the last line always has a line end. LF, CRLF and a lone CR each end a line.
 */
final class Window {
  /** Spare bytes after the data, so that whole words and blocks can be read anywhere in it. */
  static final int PADDING = 128;

  static final int MAX_BYTES = 1 << 26;

  private static final int READ_AHEAD = 1 << 12;

  private final DataFile.Contents contents;
  private byte[] bytes = {};
  private long origin;
  private int filled;
  private int allowed;
  private boolean exhausted;

  Window(DataFile.Contents contents) {
    this.contents = contents;
  }

  static boolean isLineEnd(byte b) {
    return b == '\n' || b == '\r';
  }

  static BadText lineTooLong(long offset) {
    return BadText.limit(offset, "the line is longer than " + (MAX_BYTES >> 20) + " MB");
  }

  /**
   * Loads {@code length} bytes from {@code from}; lines may then overrun them by {@code overrun}.
   */
  void load(long from, int length, int overrun) {
    origin = from - 1;
    allowed = length + overrun;
    exhausted = false;
    filled = from == 0 ? 1 : 0;
    fill(length + READ_AHEAD);
    if (from == 0) {
      bytes[0] = '\n';
    }
  }

  /** Reads what the window holds once more. */
  void reread() {
    int length = (int) Math.min(filled, contents.size() - origin) - 1;
    contents.read(origin + 1, bytes, 1, length);
  }

  /** The buffer, which is another one after the window has grown. */
  byte[] bytes() {
    return bytes;
  }

  long offsetOf(int index) {
    return Math.min(origin + index, contents.size());
  }

  boolean isEnd(int index) {
    return origin + index >= contents.size();
  }

  /**
   * The first start of a line from {@code index} on; {@code bound} or more if none is before that.
   */
  int lineStart(int index, int bound) {
    for (int i = index - 1; i < bound; i++) {
      if (i + 1 >= filled && !exhausted) {
        fill(filled + Math.max(READ_AHEAD, filled / 2));
      }
      if (isLineEnd(bytes[i])) {
        return afterLineEnd(i);
      }
    }
    return bound;
  }

  /** The first start of a line from {@code index} on, or -1 if that overruns what is allowed. */
  int lineStart(int index) {
    int start = lineStart(index, allowed + 1);
    return start > allowed ? -1 : start;
  }

  int afterLineEnd(int index) {
    return bytes[index] == '\r' && index + 1 < filled && bytes[index + 1] == '\n'
        ? index + 2
        : index + 1;
  }

  private void fill(int wanted) {
    int target = (int) Math.min(wanted, contents.size() - origin);
    if (bytes.length < target + PADDING) {
      bytes = Arrays.copyOf(bytes, target + PADDING);
    }
    contents.read(origin + filled, bytes, filled, target - filled);
    filled = target;
    exhausted = isEnd(filled);
    if (exhausted && !isLineEnd(bytes[filled - 1])) {
      bytes[filled++] = '\n';
    }
  }
}
