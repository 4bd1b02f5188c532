package io.spindle.engine.term;

import static io.spindle.engine.column.Lanes.NULL;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.spindle.engine.column.Bytes;
import io.spindle.engine.column.Column;
import io.spindle.engine.column.LaneStatistics;
import io.spindle.engine.column.TextChunk;
import io.spindle.engine.column.Type;
import io.spindle.engine.function.Comparison;
import io.spindle.engine.function.LikePattern;
import io.spindle.engine.function.ScalarFunction;
import io.spindle.engine.function.TextMeasure;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A test or measure of text that works on its bytes, where they lie. */
final class TextFunction extends Term {
  private final Term text;
  private final TextMeasure measure;
  private final long ofNull;

  private TextFunction(
      Term text, Type type, LaneStatistics statistics, TextMeasure measure, long ofNull) {
    super(type, statistics, text.canFail());
    this.text = text;
    this.measure = measure;
    this.ofNull = ofNull;
  }

  static Term like(Term text, LikePattern pattern) {
    return test(text, pattern);
  }

  static Term isPresent(Term text) {
    return test(text, (_, _) -> 1);
  }

  static Term equalTo(Term text, String constant) {
    return test(text, new Among(Set.of(constant)));
  }

  /** The one test that says that one of some holds, if all are equalities of one text. */
  static @Nullable Term union(List<Term> tests) {
    Set<String> all = new HashSet<>();
    for (Term test : tests) {
      if (!(test instanceof TextFunction function)
          || !(function.measure instanceof Among among)
          || !function.text.equals(((TextFunction) tests.getFirst()).text)) {
        return null;
      }
      all.addAll(among.strings);
    }
    return test(((TextFunction) tests.getFirst()).text, new Among(all));
  }

  /** The call of a function that measures a string, or null if it has no such form. */
  static @Nullable Term call(ScalarFunction function, List<Term> operands, Type result) {
    Term text = operands.getFirst();
    List<Object> further = Literal.valuesOf(operands.subList(1, operands.size()));
    if (further == null || !ComputedText.hasBytes(text)) {
      return null;
    }
    LaneStatistics counts =
        LaneStatistics.between(
            0, result == Type.Simple.BOOLEAN ? 1 : Integer.MAX_VALUE, text.isNullable());
    if (function.textUnit() != null && further.isEmpty()) {
      TextMeasure length =
          function.textUnit() == ScalarFunction.TextUnit.CHARS
              ? TextChunk::length
              : TextChunk::codePoints;
      return new TextFunction(
          text,
          Type.Simple.INTEGER,
          counts,
          (chunk, i) -> chunk.isNull(i) ? 0 : length.apply(chunk, i),
          NULL);
    }
    TextMeasure measure = function.textMeasure(further);
    return measure == null ? null : new TextFunction(text, result, counts, measure, NULL);
  }

  /** A comparison of two terms that are text. */
  static Term compare(Comparison comparison, Term left, Term right) {
    return new Term(
        Type.Simple.BOOLEAN,
        anyValue(Type.Simple.BOOLEAN, false),
        anyCanFail(List.of(left, right))) {
      @Override
      protected long[] computeLanes(Batch batch, long[] buffer) {
        TextChunk a = batch.text(left);
        TextChunk b = batch.text(right);
        for (int i = 0; i < batch.size(); i++) {
          int order =
              a.isNull(i) || b.isNull(i)
                  ? Boolean.compare(b.isNull(i), a.isNull(i))
                  : a.compare(i, b, i);
          buffer[i] = comparison.accepts(order) ? 1 : 0;
        }
        return buffer;
      }
    };
  }

  private static Term test(Term text, TextMeasure test) {
    return new TextFunction(
        text, Type.Simple.BOOLEAN, anyValue(Type.Simple.BOOLEAN, false), test, 0);
  }

  @Override
  protected long[] computeLanes(Batch batch, long[] buffer) {
    if (!(text.type() instanceof Type.TextAt(Column column))) {
      measureAll(batch.text(text), 0, batch.size(), buffer, 0);
    } else if (Load.readsAdjacent(text, column, batch)) {
      column.forEachPart(
          batch.start(),
          batch.size(),
          (chunk, from, to, done) -> measureAll((TextChunk) chunk, from, to, buffer, done));
    } else {
      measureEach(column, batch.lanes(text), batch.size(), buffer);
    }
    return buffer;
  }

  private void measureAll(TextChunk chunk, int from, int to, long[] out, int at) {
    measure.applyAll(chunk, from, to, out, at);
    for (int i = from; chunk.hasNulls() && i < to; i++) {
      out[at + i - from] = chunk.isNull(i) ? ofNull : out[at + i - from];
    }
  }

  private void measureEach(Column column, long[] positions, int count, long[] out) {
    for (int i = 0; i < count; ) {
      if (positions[i] == NULL) {
        out[i++] = ofNull;
        continue;
      }
      int number = column.chunkAt((int) positions[i]);
      TextChunk chunk = (TextChunk) column.chunk(number);
      int start = column.start(number);
      for (int end = start + chunk.size();
          i < count && positions[i] >= start && positions[i] < end;
          i++) {
        out[i] = measure.apply(chunk, (int) positions[i] - start);
      }
    }
  }

  /**
   * Whether a string is one of some. Its length and its two ends lead to the few that it may be.
   */
  private static final class Among implements TextMeasure {
    private static final long MIXER = 0x9E3779B97F4A7C15L;

    private final Set<String> strings;
    private final byte[][] slots;

    Among(Set<String> strings) {
      this.strings = strings;
      this.slots = new byte[Integer.highestOneBit(strings.size() * 16)][];
      for (String string : strings) {
        byte[] bytes = string.getBytes(UTF_8);
        int slot = slotOf(Arrays.copyOf(bytes, bytes.length + Long.BYTES), 0, bytes.length);
        while (slots[slot] != null) {
          slot = (slot + 1) & (slots.length - 1);
        }
        slots[slot] = bytes;
      }
    }

    @Override
    public long apply(TextChunk chunk, int index) {
      int start = chunk.start(index);
      int end = chunk.end(index);
      for (int slot = slotOf(chunk.utf8(), start, end - start);
          slots[slot] != null;
          slot = (slot + 1) & (slots.length - 1)) {
        if (Arrays.equals(chunk.utf8(), start, end, slots[slot], 0, slots[slot].length)) {
          return 1;
        }
      }
      return 0;
    }

    private int slotOf(byte[] utf8, int start, int length) {
      long first = Bytes.first(Bytes.getLong(utf8, start), length);
      long last =
          Bytes.first(Bytes.getLong(utf8, start + Math.max(0, length - Long.BYTES)), length);
      return (int)
          (((first * MIXER + last + length) * MIXER)
              >>> Long.numberOfLeadingZeros(slots.length - 1));
    }
  }
}
