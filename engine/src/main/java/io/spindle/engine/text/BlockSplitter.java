package io.spindle.engine.text;

import io.spindle.engine.column.Bytes;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a regular piece in place, 64 bytes at a time: a one-byte separator, the same number of
 * fields and the same line end on every line, and quotes only around whole fields.
 */
final class BlockSplitter {
  private static final int BLOCK = 64;
  private static final long LOWS = ~Bytes.TOPS;

  /** Added to a seven-bit byte, this sets its top bit unless it is a line end or below one. */
  private static final long ABOVE_RETURN = (0x80 - '\r' - 1) * Bytes.ONES;

  private final long separators;
  private final long quotes;
  private final long escapes;
  private final byte filler;
  private final int width;
  private final byte[] saved = new byte[BLOCK];

  /** How many of the marks are not separators. In a regular piece these are the line ends. */
  private int otherMarks;

  private boolean ascii;
  private boolean sawQuotes;

  private BlockSplitter(char separator, TextFormat format, int width) {
    this.separators = separator * Bytes.ONES;
    this.quotes = format.quoting() == Quoting.NONE ? 0 : format.quote() * Bytes.ONES;
    this.escapes = format.quoting() == Quoting.BACKSLASH ? '\\' * Bytes.ONES : 0;
    this.filler =
        (byte)
            (separator != 'x' && format.quote() != 'x'
                ? 'x'
                : separator != 'y' && format.quote() != 'y' ? 'y' : 'z');
    this.width = width;
  }

  /**
   * A splitter for lines of {@code width} fields, or null if no piece in this format is regular.
   */
  static @Nullable BlockSplitter of(TextFormat format, int width) {
    String separator = Objects.requireNonNullElse(format.separator(), "\0");
    boolean suits = separator.length() == 1 && separator.charAt(0) < 0x80 && !format.checksLines();
    return suits ? new BlockSplitter(separator.charAt(0), format, width) : null;
  }

  /**
   * Cuts the whole lines from {@code begin} to {@code limit}, unless they are not regular. Without
   * an unquoter it is quicker, and any quote is irregular.
   */
  boolean split(byte[] bytes, int begin, int limit, Cells cells, @Nullable Unquoter unquoter) {
    System.arraycopy(bytes, limit, saved, 0, BLOCK);
    Arrays.fill(bytes, limit, limit + BLOCK, filler);
    sawQuotes = false;
    int marks =
        unquoter == null
            ? findMarks(bytes, begin, limit, cells)
            : findMarksOutsideQuotes(bytes, begin, limit, cells, unquoter);
    System.arraycopy(saved, 0, bytes, limit, BLOCK);
    boolean crlf = limit - begin >= 2 && bytes[limit - 2] == '\r' && bytes[limit - 1] == '\n';
    cells.bytes = bytes;
    cells.stride = crlf ? width + 1 : width;
    cells.rows = marks / cells.stride;
    return marks > 0
        && marks % cells.stride == 0
        && otherMarks == cells.rows * (crlf ? 2 : 1)
        && linesEndInPlace(cells, crlf);
  }

  /** Whether the piece that was last cut is all ASCII. */
  boolean isAscii() {
    return ascii;
  }

  boolean sawQuotes() {
    return sawQuotes;
  }

  /** Lists the separators, quotes and bytes up to CR, and gives their count. */
  private int findMarks(byte[] bytes, int begin, int limit, Cells cells) {
    int[] bounds = cells.bounds;
    bounds[0] = begin - 1;
    int count = 1;
    int otherCount = 0;
    long seen = 0;
    long separator = separators;
    long quote = quotes;
    for (int block = begin; block < limit; block += BLOCK) {
      // Bit w of byte b stands for byte b of word w.
      long separating = 0;
      long others = 0;
      for (int word = 0; word < Long.BYTES; word++) {
        long all = Bytes.getLong(bytes, block + word * Long.BYTES);
        long low = all & LOWS;
        seen |= all;
        separating = (separating >>> 1) | (~(((low ^ separator) + LOWS) | all) & Bytes.TOPS);
        others =
            (others >>> 1)
                | (~((((low ^ quote) + LOWS) & (low + ABOVE_RETURN)) | all) & Bytes.TOPS);
      }
      otherCount += Long.bitCount(others & ~separating);
      if (count + BLOCK > bounds.length) {
        bounds = cells.reserve(count + BLOCK);
      }
      count = list(transpose(separating | others), block, bounds, count);
    }
    otherMarks = otherCount;
    ascii = (seen & Bytes.TOPS) == 0;
    return count - 1;
  }

  /** As {@link #findMarks}, for those outside quotes. Gives 0 if a quote is out of place. */
  private int findMarksOutsideQuotes(
      byte[] bytes, int begin, int limit, Cells cells, Unquoter unquoter) {
    int[] bounds = cells.bounds;
    bounds[0] = begin - 1;
    unquoter.forgetDoubled();
    int count = 1;
    int otherCount = 0;
    long seen = 0;
    long allQuotes = 0;
    long separator = separators;
    long quote = quotes;
    long escape = escapes;
    // What the last byte of the block before was.
    long wasInside = 0;
    long wasMark = 1;
    long wasClosing = 0;
    for (int block = begin; block < limit; block += BLOCK) {
      long separating = 0;
      long quoting = 0;
      long others = 0;
      for (int word = 0; word < Long.BYTES; word++) {
        long all = Bytes.getLong(bytes, block + word * Long.BYTES);
        long low = all & LOWS;
        seen |= all;
        separating = (separating >>> 1) | (~(((low ^ separator) + LOWS) | all) & Bytes.TOPS);
        quoting = (quoting >>> 1) | (~(((low ^ quote) + LOWS) | all) & Bytes.TOPS);
        others =
            (others >>> 1)
                | (~((((low ^ escape) + LOWS) & (low + ABOVE_RETURN)) | all) & Bytes.TOPS);
      }
      others = transpose(others & ~separating);
      quoting = transpose(quoting);
      long inside = runningParity(quoting) ^ wasInside;
      long marks = (transpose(separating) | others) & ~inside;
      long opening = quoting & inside;
      long closing = quoting & ~inside;
      long afterClosing = (closing << 1) | wasClosing;
      long misplaced =
          (opening & ~((marks << 1) | wasMark | afterClosing))
              | (afterClosing & ~(marks | opening));
      if (misplaced != 0 || (escape != 0 && (others & inside) != 0)) {
        return 0;
      }
      if ((opening & afterClosing) != 0) {
        unquoter.noteDoubled(opening & afterClosing, block);
      }
      wasInside = inside >> 63;
      wasMark = marks >>> 63;
      wasClosing = closing >>> 63;
      allQuotes |= quoting;
      otherCount += Long.bitCount(others & ~inside);
      if (count + BLOCK > bounds.length) {
        bounds = cells.reserve(count + BLOCK);
      }
      count = list(marks, block, bounds, count);
    }
    otherMarks = otherCount;
    ascii = (seen & Bytes.TOPS) == 0;
    sawQuotes = allQuotes != 0;
    return wasInside == 0 ? count - 1 : 0;
  }

  /** Sets each bit at or after an odd number of set ones. */
  private static long runningParity(long bits) {
    long parity = bits ^ (bits << 1);
    parity ^= parity << 2;
    parity ^= parity << 4;
    parity ^= parity << 8;
    parity ^= parity << 16;
    return parity ^ (parity << 32);
  }

  /** Exchanges the rows and columns of a square of 8 by 8 bits. */
  private static long transpose(long square) {
    return swap(
        swap(swap(square, 7, 0x00AA00AA00AA00AAL), 14, 0x0000CCCC0000CCCCL), 28, 0xF0F0F0F0L);
  }

  private static long swap(long bits, int distance, long mask) {
    long differing = (bits ^ (bits >>> distance)) & mask;
    return bits ^ differing ^ (differing << distance);
  }

  /**
   * Writes eight entries at a time, needed or not, since a branch for each would be mispredicted.
   */
  private static int list(long marks, int block, int[] bounds, int count) {
    long left = marks;
    int at = count;
    do {
      for (int i = 0; i < 8; i++) {
        bounds[at + i] = block + Long.numberOfTrailingZeros(left);
        left &= left - 1;
      }
      at += 8;
    } while (left != 0);
    return count + Long.bitCount(marks);
  }

  /** With the count of other marks right, this proves that all the rest are separators. */
  private boolean linesEndInPlace(Cells cells, boolean crlf) {
    byte[] bytes = cells.bytes;
    int[] bounds = cells.bounds;
    byte lineEnd = crlf ? (byte) '\r' : bytes[bounds[width]];
    for (int row = 0, cell = width; row < cells.rows; row++, cell += cells.stride) {
      if (bytes[bounds[cell]] != lineEnd || (crlf && bytes[bounds[cell] + 1] != '\n')) {
        return false;
      }
    }
    return Window.isLineEnd(lineEnd);
  }
}
