package io.spindle.connectors.excel;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import io.spindle.engine.Engine;
import io.spindle.engine.column.Chunks;
import io.spindle.engine.column.Column;
import io.spindle.engine.work.Memory;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The strings that cells give by number. Many of them lie in a scratch file, outside the heap. */
final class SharedStrings {
  private static final int CACHED = 1 << 12;
  private static final int LONGEST_CACHED = 256;

  private record Cached(int number, String text) {}

  private final @Nullable Cached[] cache = new @Nullable Cached[CACHED];

  /** Strings that have no UTF-8 form. */
  private final Map<Integer, String> broken = new HashMap<>();

  private MemorySegment utf8 = MemorySegment.NULL;
  private long[] starts = new long[1];
  private int count;

  SharedStrings(Parts parts, @Nullable String part, Engine engine) {
    if (part == null) {
      return;
    }
    try {
      if (parts.size(part) <= engine.memory().sharedBytes() / 4) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        copy(parts, part, out, engine.memory());
        utf8 = MemorySegment.ofArray(out.toByteArray());
        return;
      }
      Path scratch = engine.settings().spillFolder().resolve("spindle-" + UUID.randomUUID());
      try (FileChannel channel =
          FileChannel.open(scratch, CREATE_NEW, READ, WRITE, DELETE_ON_CLOSE)) {
        copy(
            parts,
            part,
            new BufferedOutputStream(Channels.newOutputStream(channel)),
            engine.memory());
        utf8 = channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size(), Arena.ofAuto());
      }
    } catch (IOException failure) {
      throw parts.file().failed("put aside the strings of", failure);
    }
  }

  /** Null if there is no string of this number. */
  @Nullable String get(int number) {
    if (number < 0 || number >= count) {
      return null;
    }
    Cached cached = cache[number % CACHED];
    if (cached != null && cached.number() == number) {
      return cached.text();
    }
    byte[] bytes = new byte[(int) (starts[number + 1] - starts[number])];
    MemorySegment.copy(utf8, ValueLayout.JAVA_BYTE, starts[number], bytes, 0, bytes.length);
    String text = broken.getOrDefault(number, new String(bytes, UTF_8));
    if (bytes.length <= LONGEST_CACHED) {
      cache[number % CACHED] = new Cached(number, text);
    }
    return text;
  }

  private void copy(Parts parts, String part, OutputStream out, Memory memory) throws IOException {
    String what = "the list of the strings in " + parts.file().name();
    long brokenBytes = 0;
    try (XmlIn xml = parts.xml(part)) {
      while (xml.nextChild("si")) {
        String text = xml.richText();
        byte[] bytes = text.getBytes(UTF_8);
        if (Chunks.hasLoneSurrogate(text)) {
          brokenBytes += 2L * bytes.length + LONGEST_CACHED;
          memory.require(brokenBytes, what);
          broken.put(count, text);
        }
        if (count + 1 == starts.length) {
          memory.require(3L * Long.BYTES * starts.length, what);
          starts = Arrays.copyOf(starts, Column.checkSize(2L * starts.length));
        }
        out.write(bytes);
        starts[count + 1] = starts[count] + bytes.length;
        count++;
      }
      xml.finish();
    }
    out.flush();
  }
}
