package io.spindle.sql.function;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.spindle.engine.column.TextBuffer;
import io.spindle.engine.function.ByteSearch;
import io.spindle.engine.function.TextEdit;
import io.spindle.engine.function.TextMeasure;
import io.spindle.sql.value.Texts;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Functions of strings on their bytes, given the further arguments; null where there is no such
 * form.
 */
final class TextForms {
  private TextForms() {}

  static @Nullable TextEdit middle(List<Long> arguments) {
    long start = arguments.getFirst();
    long length = arguments.size() > 1 ? arguments.getLast() : Long.MAX_VALUE;
    return start < 1 || length < 0
        ? null
        : TextEdit.middle(Arguments.asCount(start - 1), Arguments.asCount(length));
  }

  static TextEdit trimmed(boolean left, boolean right) {
    return (text, from, to, out) -> {
      int start = from;
      int end = to;
      while (left && start < end && text[start] == ' ') {
        start++;
      }
      while (right && start < end && text[end - 1] == ' ') {
        end--;
      }
      out.append(text, start, end);
    };
  }

  static void reverse(byte[] text, int from, int to, TextBuffer out) {
    int start = out.reserve(to - from);
    byte[] utf8 = out.utf8();
    for (int i = 0; i < to - from; i++) {
      utf8[start + i] = text[to - 1 - i];
    }
  }

  static @Nullable TextEdit replace(List<Object> arguments) {
    ByteSearch old = search(arguments);
    return old == null
        ? null
        : TextEdit.replacing(old, ((String) arguments.getLast()).getBytes(UTF_8));
  }

  static @Nullable TextEdit field(List<Object> arguments) {
    ByteSearch separator = search(arguments);
    return separator != null && arguments.getLast() instanceof Long number && number > 0
        ? TextEdit.field(separator, Arguments.asCount(number - 1))
        : null;
  }

  static @Nullable TextMeasure position(List<Object> arguments) {
    ByteSearch sought = search(arguments);
    if (sought == null) {
      return null;
    }
    return (chunk, i) -> {
      int found = sought.find(chunk.utf8(), chunk.start(i), chunk.end(i));
      return found < 0
          ? 0
          : chunk.isAscii()
              ? found - chunk.start(i) + 1
              : Texts.position(requireNonNull(chunk.get(i)), (String) arguments.getFirst());
    };
  }

  static @Nullable TextMeasure startsWith(List<Object> arguments) {
    ByteSearch head = search(arguments);
    return head == null
        ? null
        : (chunk, i) ->
            chunk.end(i) - chunk.start(i) >= head.length()
                    && head.isAt(chunk.utf8(), chunk.start(i))
                ? 1
                : 0;
  }

  private static @Nullable ByteSearch search(List<Object> arguments) {
    return arguments.getFirst() instanceof String text && !text.isEmpty()
        ? ByteSearch.of(text)
        : null;
  }
}
