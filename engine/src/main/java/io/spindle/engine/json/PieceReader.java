package io.spindle.engine.json;

import io.spindle.engine.error.ErrorCode;
import io.spindle.engine.error.SpindleException;
import io.spindle.engine.text.BadText;
import io.spindle.engine.text.DataFile;
import io.spindle.engine.text.Decoding;
import io.spindle.engine.work.Memory;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One thread's way of loading stretches of a file, and finding the records that start in them. */
final class PieceReader {
  static final int MAX_RECORD_BYTES = 1 << 28;

  private static final int READ_AHEAD = 1 << 13;

  /** A guess gives up at a record that runs on for longer than this. */
  private static final int GUESSED_OVERRUN = 1 << 19;

  /** A fault this near to the end of what is loaded may only be a value that is cut off. */
  private static final int LONGEST_TOKEN = 16;

  /**
   * Where some records lie.
   *
   * @param end the start of the next record, or else what follows the last
   * @param isLast whether there is no next record
   */
  record Extent(long start, long end, boolean isLast) {}

  private final boolean inArray;
  private final Memory memory;
  private final Syntax syntax = new Syntax();
  private final Shredder shredder;
  private byte[] bytes = {};
  private long origin;
  private int filled;
  private boolean isExhausted;
  private int recordStart;

  /** The records are either the members of an array, or follow one another. */
  PieceReader(boolean inArray, ReadOptions options, Memory memory) {
    this.inArray = inArray;
    this.memory = memory;
    this.shredder = new Shredder(syntax, options.takesLastDuplicate());
  }

  byte[] bytes() {
    return bytes;
  }

  /** Has the fields of the records that were read last. */
  Shredder shredder() {
    return shredder;
  }

  /** Reads the records that start before {@code to}. One starts at {@code from}. */
  Extent read(DataFile.Contents contents, long from, long to) {
    int length = (int) (to - from);
    for (long overrun = READ_AHEAD; ; overrun = Math.min(4 * overrun, MAX_RECORD_BYTES)) {
      load(contents, from, length + overrun);
      try {
        return records(0, length);
      } catch (Malformed fault) {
        if (!isCutOff(fault)) {
          throw explained(fault);
        }
        if (overrun == MAX_RECORD_BYTES) {
          throw new Malformed(recordStart, ErrorCode.LIMIT_EXCEEDED, tooLong()).inFile(origin, "");
        }
        requireRoom(Math.min(4 * overrun, contents.size() - from));
      }
    }
  }

  /**
   * Reads the records that seem to start in a stretch, if any do. The reading is right if the one
   * before it ends where it starts.
   */
  @Nullable Extent guess(DataFile.Contents contents, long from, long to) {
    int length = (int) (Math.min(to, contents.size()) - from);
    int overrun = READ_AHEAD;
    load(contents, from, length + overrun);
    for (int start = likelyStart(0, length); start < length; ) {
      try {
        Extent found = records(start, length);
        if (!inArray || !found.isLast()) {
          return found;
        }
        // Most likely these were the members of an array inside a record.
        start = likelyStart((int) (found.end() - origin), length);
      } catch (Malformed fault) {
        if (!isCutOff(fault)) {
          start = likelyStart(Math.max(start + 1, fault.index()), length);
        } else if (overrun < GUESSED_OVERRUN) {
          overrun *= 8;
          load(contents, from, length + overrun);
        } else {
          break;
        }
      }
    }
    return null;
  }

  /** The first place in the range that is after a comma in an array, or else after a line end. */
  private int likelyStart(int from, int to) {
    byte mark = (byte) (inArray ? ',' : '\n');
    for (int i = from; i < to; i++) {
      if (bytes[i] == mark) {
        i = syntax.blanks(i + 1);
        if (bytes[i] == '{' || (bytes[i] == '[' && !inArray)) {
          return i;
        }
      }
    }
    return to;
  }

  private Extent records(int start, int bound) {
    shredder.start(bytes);
    int i = start;
    boolean isLast;
    do {
      recordStart = i;
      int end = shredder.record(i);
      i = syntax.blanks(end);
      isLast = inArray ? bytes[i] == ']' : i == filled;
      if (inArray) {
        i = isLast ? i + 1 : syntax.comma(i, ']');
      } else if (i == end && !isLast && bytes[end - 1] != '}' && bytes[end - 1] != ']') {
        throw syntax.expected(i, "the end of the line");
      }
      if (i == filled && !isExhausted) {
        throw new Malformed(i, "the next record is not loaded");
      }
    } while (!isLast && (i < bound || i == filled));
    requireUtf8(start, i);
    return new Extent(origin + start, origin + i, isLast);
  }

  private boolean isCutOff(Malformed fault) {
    return !isExhausted && fault.index() + LONGEST_TOKEN >= filled;
  }

  private void requireUtf8(int from, int to) {
    int invalid = Decoding.firstInvalid(bytes, from, to);
    if (invalid >= 0) {
      throw notUtf8(invalid);
    }
  }

  private static Malformed notUtf8(int index) {
    return new Malformed(
        index,
        "the bytes are not UTF-8 text; name the file's charset with the option encoding, such as"
            + " windows-1252 or UTF-16");
  }

  private BadText explained(Malformed fault) {
    int invalid = Decoding.firstInvalid(bytes, 0, Math.min(filled, fault.index() + 4));
    if (invalid >= 0 && invalid <= fault.index()) {
      return notUtf8(invalid).inFile(origin, "");
    }
    long lines = IntStream.range(recordStart, fault.index()).filter(i -> bytes[i] == '\n').count();
    return fault.inFile(
        origin,
        lines == 0 || fault.code() != ErrorCode.BAD_DATA || inArray
            ? ""
            : " (the record starts " + (lines == 1 ? "a line" : lines + " lines") + " earlier)");
  }

  /** The bytes are copied into a column, and may come to be a string too. */
  private void requireRoom(long recordBytes) {
    try {
      memory.require(3 * recordBytes, "the record that starts here");
    } catch (SpindleException refusal) {
      throw new Malformed(recordStart, refusal.code(), refusal.getMessage() + pathAdvice())
          .inFile(origin, "");
    }
  }

  private String tooLong() {
    return "the record is longer than " + (MAX_RECORD_BYTES >> 20) + " MB" + pathAdvice();
  }

  private String pathAdvice() {
    return inArray ? "" : "; if it wraps an array of records, name its key with the option path";
  }

  private void load(DataFile.Contents contents, long from, long length) {
    origin = from;
    filled = (int) Math.min(length, contents.size() - from);
    isExhausted = from + filled == contents.size();
    if (bytes.length < filled + Syntax.PADDING) {
      bytes = new byte[filled + READ_AHEAD + Syntax.PADDING];
    }
    contents.read(from, bytes, 0, filled);
    Arrays.fill(bytes, filled, filled + Syntax.PADDING, (byte) 0);
    syntax.moveTo(bytes, filled);
  }
}
