package io.spindle.engine.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.spindle.engine.text.BadText;
import io.spindle.engine.text.DataFile;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What lies round a file's records: nothing, an array, or objects with an array inside them.
 *
 * @param opening where the array's bracket is, or -1 if the records only follow one another
 * @param start where the first record is, or if there is none, what follows them
 */
record Wrapping(List<String> path, long opening, long start, boolean isEmpty) {
  private static final byte[] BYTE_ORDER_MARK = "\uFEFF".getBytes(UTF_8);
  private static final int BLOCK = 1 << 12;

  /** In a document, an array at the start holds the records. In JSON Lines it is one of them. */
  static Wrapping of(DataFile.Contents contents, boolean isDocument, List<String> path) {
    long first = afterBlanks(contents, textStart(contents));
    if (path.isEmpty() && !(isDocument && byteAt(contents, first) == '[')) {
      return new Wrapping(path, -1, first, first == contents.size());
    }
    long opening = path.isEmpty() ? first : new Wrapper(contents, first, path).findArray();
    long start = afterBlanks(contents, opening + 1);
    boolean isEmpty = byteAt(contents, start) == ']';
    return new Wrapping(path, opening, isEmpty ? start + 1 : start, isEmpty);
  }

  boolean isArray() {
    return opening >= 0;
  }

  /** Checks what follows the records, which end here. */
  void requireEnd(DataFile.Contents contents, long end) {
    long rest =
        afterBlanks(
            contents,
            path.isEmpty()
                ? end
                : new Wrapper(contents, textStart(contents), path).endAround(opening, end));
    if (rest < contents.size()) {
      throw new BadText(
          rest,
          BadText.BY_CHARACTER,
          path.isEmpty()
              ? "there is more after the array; if each line is a record, set the option format to jsonl"
              : "there is more after the object in which the option path is sought");
    }
  }

  private static long textStart(DataFile.Contents contents) {
    return IntStream.range(0, BYTE_ORDER_MARK.length)
            .allMatch(i -> byteAt(contents, i) == BYTE_ORDER_MARK[i])
        ? BYTE_ORDER_MARK.length
        : 0;
  }

  private static byte byteAt(DataFile.Contents contents, long offset) {
    byte[] one = new byte[1];
    if (offset < contents.size()) {
      contents.read(offset, one, 0, 1);
    }
    return one[0];
  }

  private static long afterBlanks(DataFile.Contents contents, long from) {
    byte[] block = new byte[BLOCK];
    for (long offset = from; offset < contents.size(); offset += BLOCK) {
      int length = (int) Math.min(BLOCK, contents.size() - offset);
      contents.read(offset, block, 0, length);
      for (int i = 0; i < length; i++) {
        if (!Syntax.isBlank(block[i])) {
          return offset + i;
        }
      }
    }
    return contents.size();
  }
}
