package io.spindle.engine.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import io.spindle.engine.text.BadText;
import io.spindle.engine.text.DataFile;
import io.spindle.engine.value.ValueText;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;

/** Reads the objects round an array of records, as a stream in which that array is empty. */
final class Wrapper extends InputStream {
  private static final JsonFactory FACTORY =
      JsonFactory.builder().disable(JsonFactory.Feature.CHARSET_DETECTION).build();
  private static final int KEYS_SHOWN = 20;

  private final DataFile.Contents contents;
  private final long first;
  private final List<String> path;
  private long position;
  private long gapStart = Long.MAX_VALUE;
  private long gapLength;

  Wrapper(DataFile.Contents contents, long first, List<String> path) {
    this.contents = contents;
    this.first = first;
    this.path = path;
    this.position = first;
  }

  /** Where the array's opening bracket is. */
  long findArray() {
    return walk(false);
  }

  /** Checks all but the array that lies between these places, and gives the end of it all. */
  long endAround(long opening, long end) {
    gapStart = opening + 1;
    gapLength = end - 1 - gapStart;
    return walk(true) + 1;
  }

  @Override
  public int read() {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
  }

  @Override
  public int read(byte[] target, int offset, int length) {
    position += position == gapStart ? gapLength : 0;
    long bound = position < gapStart ? Math.min(gapStart, contents.size()) : contents.size();
    int count = (int) Math.min(length, bound - position);
    contents.read(position, target, offset, count);
    position += count;
    return count == 0 && length > 0 ? -1 : count;
  }

  /** Gives the place of the array's first token, or of the whole object's last. */
  private long walk(boolean toTheEnd) {
    try (JsonParser parser = FACTORY.createParser(this)) {
      try {
        parser.nextToken();
        for (String key : path) {
          enter(parser, key);
        }
        if (parser.currentToken() != JsonToken.START_ARRAY) {
          throw fault(parser, "the option path does not lead to an array");
        }
        for (int depth = path.size() - 1; toTheEnd && depth >= 0; depth--) {
          parser.skipChildren();
          if (seek(parser, path.get(depth), new ArrayList<>())) {
            throw fault(parser, "the key " + ValueText.brief(path.get(depth)) + " comes twice");
          }
        }
        return offsetOf(parser.currentTokenLocation().getByteOffset());
      } catch (JsonProcessingException failure) {
        throw new BadText(
            offsetOf(parser.currentLocation().getByteOffset()),
            BadText.BY_CHARACTER,
            failure.getOriginalMessage().replaceFirst("(?s) ?\\([^(]*\\[Source.*", ""));
      }
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
  }

  private void enter(JsonParser parser, String key) throws IOException {
    if (parser.currentToken() != JsonToken.START_OBJECT) {
      throw fault(parser, "the option path needs an object here, with the key " + key);
    }
    List<String> passed = new ArrayList<>();
    if (!seek(parser, key, passed)) {
      throw fault(
          parser, "the option path names " + key + ", but this object has only the keys " + passed);
    }
  }

  /** Moves to a key's value, or else to the end of the object. */
  private static boolean seek(JsonParser parser, String key, List<String> passed)
      throws IOException {
    for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
      parser.nextToken();
      if (name.equals(key)) {
        return true;
      }
      parser.skipChildren();
      if (passed.size() <= KEYS_SHOWN) {
        passed.add(passed.size() < KEYS_SHOWN ? name : "…");
      }
    }
    return false;
  }

  private BadText fault(JsonParser parser, String problem) {
    return new BadText(
        offsetOf(parser.currentTokenLocation().getByteOffset()), BadText.BY_CHARACTER, problem);
  }

  private long offsetOf(long streamed) {
    long offset = first + Math.max(0, streamed);
    return Math.min(contents.size(), offset < gapStart ? offset : offset + gapLength);
  }
}
