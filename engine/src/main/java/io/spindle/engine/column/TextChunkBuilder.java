package io.spindle.engine.column;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Collects strings as bytes, and cuts them into chunks. */
public final class TextChunkBuilder {
  public static final int CHUNK_BYTES = 1 << 26;

  private final List<Chunk> chunks;
  private final int chunkRows;
  private final TextBuffer buffer;

  /** Adds the finished chunks, of {@code rows} strings in all, to {@code chunks}. */
  public TextChunkBuilder(int rows, List<Chunk> chunks) {
    this.chunks = chunks;
    this.chunkRows = Math.min(rows, Chunk.MAX_ROWS);
    this.buffer = new TextBuffer(chunkRows);
  }

  void add(@Nullable String text) {
    byte[] bytes = text == null ? null : text.getBytes(UTF_8);
    add(bytes, 0, bytes == null ? 0 : bytes.length);
  }

  public void add(byte @Nullable [] bytes, int from, int length) {
    if (bytes == null) {
      buffer.endNull();
    } else {
      buffer.append(bytes, from, from + length);
      buffer.end();
    }
    if (buffer.size() == chunkRows || buffer.length() > CHUNK_BYTES) {
      flush();
    }
  }

  public void flush() {
    if (buffer.size() > 0) {
      chunks.add(buffer.copy());
      buffer.clear();
    }
  }
}
