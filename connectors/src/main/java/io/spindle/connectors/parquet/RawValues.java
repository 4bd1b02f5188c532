package io.spindle.connectors.parquet;

import io.spindle.engine.column.Chunk;
import io.spindle.engine.column.Column;
import io.spindle.engine.column.TextChunk;
import io.spindle.engine.column.TextChunkBuilder;
import io.spindle.engine.work.Workers;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Values as they are stored, gathered from pages until they make a chunk. For one thread. */
final class RawValues {
  /** Beyond this many bytes of strings, a chunk ends with its page. */
  private static final int FULL_BYTES = 1 << 24;

  private final long[] words;
  private final List<Chunk> strings = new ArrayList<>();
  private final TextChunkBuilder builder;
  private int count;
  private long bytes;

  RawValues(int capacity) {
    words = new long[capacity];
    builder = new TextChunkBuilder(capacity, strings);
  }

  boolean isFull() {
    return bytes > FULL_BYTES;
  }

  void add(long word) {
    words[count++] = word;
  }

  void add(byte[] source, int from, int length) {
    builder.add(source, from, length);
    bytes += length;
  }

  void addInts(ByteBuffer source, int number) {
    IntBuffer ints = source.asIntBuffer();
    for (int i = 0; i < number; i++) {
      words[count + i] = ints.get(i);
    }
    advance(source, number, Integer.BYTES);
  }

  void addLongs(ByteBuffer source, int number) {
    source.asLongBuffer().get(words, count, number);
    advance(source, number, Long.BYTES);
  }

  /** The values since the last call. */
  Column take(LeafType type) {
    builder.flush();
    Column column =
        switch (type) {
          case LeafType.Words(_, LeafType.WordReader reader) -> reader.read(words, count);
          case LeafType.Strings(_, Function<TextChunk, Column> reader) ->
              Column.concat(
                  strings.stream().map(chunk -> reader.apply((TextChunk) chunk)).toList(),
                  Workers.CALLER);
        };
    strings.clear();
    count = 0;
    bytes = 0;
    return column;
  }

  private void advance(ByteBuffer source, int number, int width) {
    count += number;
    source.position(source.position() + number * width);
  }
}
