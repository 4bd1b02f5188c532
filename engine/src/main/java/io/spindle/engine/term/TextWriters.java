package io.spindle.engine.term;

import static io.spindle.engine.column.Lanes.NULL;

import io.spindle.engine.column.TextBuffer;
import io.spindle.engine.column.TextChunk;
import io.spindle.engine.column.Type;
import io.spindle.engine.function.ScalarFunction;
import io.spindle.engine.function.TextEdit;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Binds what gives text to {@link ComputedText}. A method gives null where it has no such form. */
final class TextWriters {
  private TextWriters() {}

  static @Nullable Term call(ScalarFunction function, List<Term> operands) {
    if (function.joining() != null) {
      return joined(operands, function.joining() == ScalarFunction.Joining.PRESENT_WITH_SEPARATOR);
    }
    Term first = operands.getFirst();
    if (function.spellsIntegers() && first.type() == Type.Simple.INTEGER) {
      return new ComputedText(
          operands, (batch, out) -> spell(batch.lanes(first), batch.size(), out));
    }
    List<Object> further = Literal.valuesOf(operands.subList(1, operands.size()));
    TextEdit edit =
        further != null && ComputedText.hasBytes(first) ? function.textEdit(further) : null;
    if (further == null || edit == null) {
      return null;
    }
    return new ComputedText(
        operands,
        (batch, out) -> {
          TextChunk text = batch.text(first);
          for (int i = 0; i < text.size(); i++) {
            if (text.isNull(i)) {
              out.endNull();
            } else if (text.isAscii() || isAscii(text.utf8(), text.start(i), text.end(i))) {
              edit.apply(text.utf8(), text.start(i), text.end(i), out);
              out.end();
            } else {
              ComputedText.write(
                  ComputedText.bytesOf(
                      function.apply(
                          Stream.concat(Stream.of(text.get(i)), further.stream()).toArray())),
                  out);
            }
          }
        });
  }

  /** Both branches are computed, so neither may be able to fail. */
  static @Nullable Term choice(Term truth, Term then, Term otherwise) {
    if (!ComputedText.isText(then)
        || !ComputedText.isText(otherwise)
        || then.canFail()
        || otherwise.canFail()) {
      return null;
    }
    return new ComputedText(
        List.of(truth),
        (batch, out) -> {
          long[] truths = batch.lanes(truth);
          TextChunk first = batch.text(then);
          TextChunk second = batch.text(otherwise);
          for (int i = 0; i < batch.size(); i++) {
            out.addAll(truths[i] == 1 ? first : second, i, i + 1);
          }
        });
  }

  private static Term joined(List<Term> operands, boolean hasSeparator) {
    return new ComputedText(
        operands,
        (batch, out) -> {
          TextChunk[] parts = operands.stream().map(batch::text).toArray(TextChunk[]::new);
          for (int i = 0; i < batch.size(); i++) {
            if (hasSeparator) {
              joinPresent(parts, i, out);
            } else {
              joinAll(parts, i, out);
            }
          }
        });
  }

  private static void joinAll(TextChunk[] parts, int row, TextBuffer out) {
    for (TextChunk part : parts) {
      if (part.isNull(row)) {
        out.endNull();
        return;
      }
    }
    for (TextChunk part : parts) {
      out.append(part.utf8(), part.start(row), part.end(row));
    }
    out.end();
  }

  private static void joinPresent(TextChunk[] parts, int row, TextBuffer out) {
    TextChunk separator = parts[0];
    if (separator.isNull(row)) {
      out.endNull();
      return;
    }
    boolean isFirst = true;
    for (int part = 1; part < parts.length; part++) {
      if (!parts[part].isNull(row)) {
        out.append(
            separator.utf8(),
            separator.start(row),
            isFirst ? separator.start(row) : separator.end(row));
        out.append(parts[part].utf8(), parts[part].start(row), parts[part].end(row));
        isFirst = false;
      }
    }
    out.end();
  }

  private static void spell(long[] integers, int count, TextBuffer out) {
    byte[] digits = new byte[20 + TextChunk.PADDING];
    for (int i = 0; i < count; i++) {
      if (integers[i] == NULL) {
        out.endNull();
        continue;
      }
      int end = digits.length - TextChunk.PADDING;
      int start = end;
      for (long left = Math.abs(integers[i]); left > 0 || start == end; left /= 10) {
        digits[--start] = (byte) ('0' + left % 10);
      }
      if (integers[i] < 0) {
        digits[--start] = '-';
      }
      out.append(digits, start, end);
      out.end();
    }
  }

  private static boolean isAscii(byte[] text, int from, int to) {
    int seen = 0;
    for (int at = from; at < to; at++) {
      seen |= text[at];
    }
    return seen >= 0;
  }
}
