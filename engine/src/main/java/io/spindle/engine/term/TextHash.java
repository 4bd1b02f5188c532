package io.spindle.engine.term;

import static io.spindle.engine.column.Lanes.NULL;
import static io.spindle.engine.column.TextWords.mix;

import io.spindle.engine.column.Bytes;
import io.spindle.engine.column.LaneStatistics;
import io.spindle.engine.column.TextChunk;
import io.spindle.engine.column.Type;

/**
 * A number for each string. It spells a short one whole; longer ones may, very rarely, share one.
 */
public final class TextHash extends Term {
  private static final long IS_HASHED = 1L << 62;

  private final Term text;

  public TextHash(Term text) {
    super(Type.Simple.INTEGER, LaneStatistics.UNKNOWN, text.canFail());
    this.text = text;
  }

  /** Whether only equal strings have this number. */
  public static boolean isExact(long hash) {
    return hash < IS_HASHED;
  }

  @Override
  protected long[] computeLanes(Batch batch, long[] buffer) {
    TextChunk strings = batch.text(text);
    for (int i = 0; i < strings.size(); i++) {
      buffer[i] = strings.isNull(i) ? NULL : of(strings.utf8(), strings.start(i), strings.end(i));
    }
    return buffer;
  }

  public static long of(byte[] utf8, int start, int end) {
    long length = (long) end - start;
    if (length < Long.BYTES) {
      return Bytes.first(Bytes.getLong(utf8, start), end - start) | length << 56;
    }
    long hash = mix(length);
    for (int at = start; at < end - Long.BYTES; at += Long.BYTES) {
      hash = mix(hash + Bytes.getLong(utf8, at));
    }
    return mix(hash + Bytes.getLong(utf8, end - Long.BYTES)) >>> 2 | IS_HASHED;
  }
}
