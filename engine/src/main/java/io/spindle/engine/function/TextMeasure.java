package io.spindle.engine.function;

import io.spindle.engine.column.TextChunk;

/** The lane that a function gives for a string that is not null, found on its bytes. */
public interface TextMeasure {
  long apply(TextChunk chunk, int index);

  /** The lanes of adjacent strings, from {@code out[at]} on. Those of nulls do not matter. */
  default void applyAll(TextChunk chunk, int from, int to, long[] out, int at) {
    for (int i = from; i < to; i++) {
      out[at + i - from] = apply(chunk, i);
    }
  }
}
