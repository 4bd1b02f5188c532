package io.spindle.engine.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.spindle.engine.error.SpindleException;
import io.spindle.engine.value.ValueText;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A value within a valid JSON text. Its parts are found without reading them into objects. */
public final class JsonText {
  /** A key and its value. */
  public record Member(String key, JsonText value) {}

  private final Syntax syntax;
  private final byte[] bytes;
  private final int start;
  private final int end;

  private JsonText(Syntax syntax, byte[] bytes, int start) {
    this.syntax = syntax;
    this.bytes = bytes;
    this.start = start;
    this.end = syntax.value(start);
  }

  /** Checks the whole text. The result is for one thread. */
  public static JsonText of(String text) {
    byte[] utf8 = text.getBytes(UTF_8);
    byte[] padded = Arrays.copyOf(utf8, utf8.length + Syntax.PADDING);
    Syntax syntax = new Syntax();
    syntax.moveTo(padded, utf8.length);
    try {
      JsonText whole = new JsonText(syntax, padded, syntax.blanks(0));
      if (syntax.blanks(whole.end) < utf8.length) {
        throw syntax.expected(syntax.blanks(whole.end), "the end");
      }
      return whole;
    } catch (Malformed fault) {
      throw new SpindleException(
          fault.code(), ValueText.brief(text) + " is not JSON: " + fault.getMessage(), fault);
    }
  }

  /** One of object, array, string, number, boolean and null. */
  public String kind() {
    return switch (bytes[start]) {
      case '{' -> "object";
      case '[' -> "array";
      case '"' -> "string";
      case 't', 'f' -> "boolean";
      case 'n' -> "null";
      default -> "number";
    };
  }

  public boolean isObject() {
    return bytes[start] == '{';
  }

  public boolean isArray() {
    return bytes[start] == '[';
  }

  /** The last value of a key; null if there is none, or if this is not an object. */
  public @Nullable JsonText field(String key) {
    byte[] sought = key.getBytes(UTF_8);
    JsonText found = null;
    for (int i = isObject() ? syntax.blanks(start + 1) : end; i < end - 1; ) {
      int keyEnd = syntax.key(i);
      boolean isSought =
          syntax.tag() == Syntax.STRING
              ? Arrays.equals(bytes, i + 1, keyEnd - 1, sought, 0, sought.length)
              : Strings.read(bytes, i, keyEnd).equals(key);
      JsonText value = new JsonText(syntax, bytes, syntax.colon(keyEnd));
      found = isSought ? value : found;
      i = after(value);
    }
    return found;
  }

  /** A member, counted from 0 or back from -1; null if there is none, or if this is no array. */
  public @Nullable JsonText element(long index) {
    List<JsonText> elements = elements();
    long position = index < 0 ? index + elements.size() : index;
    return position >= 0 && position < elements.size() ? elements.get((int) position) : null;
  }

  /** None unless this is an array. */
  public List<JsonText> elements() {
    List<JsonText> elements = new ArrayList<>();
    for (int i = isArray() ? syntax.blanks(start + 1) : end; i < end - 1; ) {
      elements.add(new JsonText(syntax, bytes, i));
      i = after(elements.getLast());
    }
    return elements;
  }

  /** None unless this is an object. */
  public List<Member> members() {
    List<Member> members = new ArrayList<>();
    for (int i = isObject() ? syntax.blanks(start + 1) : end; i < end - 1; ) {
      int keyEnd = syntax.key(i);
      JsonText value = new JsonText(syntax, bytes, syntax.colon(keyEnd));
      members.add(new Member(Strings.read(bytes, i, keyEnd), value));
      i = after(value);
    }
    return members;
  }

  /** A string's characters, null for null, and any other value as it is written. */
  public @Nullable String asText() {
    return bytes[start] == '"'
        ? Strings.read(bytes, start, end)
        : bytes[start] == 'n' ? null : toString();
  }

  /** Without the blanks outside its strings. */
  String compact() {
    byte[] copy = Arrays.copyOfRange(bytes, start, end);
    return new String(copy, 0, Strings.compact(copy, 0, copy.length), UTF_8);
  }

  /** The value as it is written. */
  @Override
  public String toString() {
    return new String(bytes, start, end - start, UTF_8);
  }

  /** The start of the next member, or this value's end. */
  private int after(JsonText member) {
    return syntax.blanks(syntax.blanks(member.end) + 1);
  }
}
