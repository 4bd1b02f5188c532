package io.spindle.engine.term;

import static io.spindle.engine.column.Lanes.NULL;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.spindle.engine.column.Chunks;
import io.spindle.engine.column.Column;
import io.spindle.engine.column.Dictionary;
import io.spindle.engine.column.LaneStatistics;
import io.spindle.engine.column.Misfit;
import io.spindle.engine.column.TextBuffer;
import io.spindle.engine.column.TextChunk;
import io.spindle.engine.column.Type;
import io.spindle.engine.plan.RowValues;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Strings that are written as bytes, a batch at a time. Only the interpreter gets them boxed. */
public final class ComputedText extends Term {
  /** Writes a string for each row. */
  interface Writer {
    void write(Batch batch, TextBuffer out);
  }

  private final Writer writer;

  ComputedText(List<Term> operands, Writer writer) {
    super(Type.Simple.ANY, LaneStatistics.UNKNOWN, anyCanFail(operands));
    this.writer = writer;
  }

  /** Whether a term's strings are at hand as bytes, and not in a dictionary. */
  static boolean hasBytes(Term term) {
    return term instanceof ComputedText || term.type() instanceof Type.TextAt;
  }

  /** Whether a term is sure to give only strings and null. */
  static boolean isText(Term term) {
    return hasBytes(term)
        || term.type() instanceof Type.Coded
        || term.type() == Type.Simple.NOTHING;
  }

  /** Writes the values of a term that gives only strings and null. */
  static void write(Term term, Batch batch, TextBuffer out) {
    if (term instanceof ComputedText computed) {
      computed.writer.write(batch, out);
    } else if (term.type() instanceof Type.TextAt(Column column)) {
      writeStored(term, column, batch, out);
    } else if (term.type() instanceof Type.Coded(Dictionary dictionary)) {
      long[] codes = batch.lanes(term);
      for (int i = 0; i < batch.size(); i++) {
        write(codes[i] == NULL ? null : dictionary.utf8((int) codes[i]), out);
      }
    } else {
      @Nullable Object[] values = batch.values(term);
      for (int i = 0; i < batch.size(); i++) {
        write(bytesOf(values[i]), out);
      }
    }
  }

  static byte @Nullable [] bytesOf(@Nullable Object value) {
    if (value instanceof String text && !Chunks.hasLoneSurrogate(text)) {
      return text.getBytes(UTF_8);
    } else if (value != null) {
      throw new Misfit("a value has no form as UTF-8");
    }
    return null;
  }

  static void write(byte @Nullable [] string, TextBuffer out) {
    if (string == null) {
      out.endNull();
    } else {
      out.append(string, 0, string.length);
      out.end();
    }
  }

  private static void writeStored(Term term, Column column, Batch batch, TextBuffer out) {
    if (Load.readsAdjacent(term, column, batch)) {
      column.forEachPart(
          batch.start(),
          batch.size(),
          (chunk, from, to, _) -> out.addAll((TextChunk) chunk, from, to));
    } else {
      out.addAll(column, batch.lanes(term), 0, batch.size());
    }
  }

  @Override
  protected long[] computeLanes(Batch batch, long[] buffer) {
    throw new IllegalStateException("computed text has no lanes");
  }

  @Override
  protected RowValues computeValues(Batch batch) {
    return batch.text(this)::get;
  }
}
