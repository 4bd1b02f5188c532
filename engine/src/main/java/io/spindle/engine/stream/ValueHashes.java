package io.spindle.engine.stream;

import static io.spindle.engine.column.Lanes.NULL;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.spindle.engine.column.Column;
import io.spindle.engine.column.Dictionary;
import io.spindle.engine.column.Lanes;
import io.spindle.engine.column.TextChunk;
import io.spindle.engine.column.Type;
import io.spindle.engine.index.LaneTable;
import io.spindle.engine.pipeline.Pipeline;
import io.spindle.engine.plan.Source;
import io.spindle.engine.term.Conversions;
import io.spindle.engine.term.TextHash;
import io.spindle.engine.value.Values;
import io.spindle.engine.work.Workers;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Hashes that are the same for equal values, whatever types their segments hold them in. */
final class ValueHashes {
  private static final long MIXER = 0xBF58476D1CE4E5B9L;

  private ValueHashes() {}

  /** A hash of the first columns for each row. */
  static long[] of(Source.Data rows, int columns, Workers workers) {
    long[] hashes = new long[rows.rows()];
    List<long[]> tables =
        rows.columns().subList(0, columns).stream().map(ValueHashes::ofEntries).toList();
    workers.run(
        Math.ceilDiv(hashes.length, Pipeline.MORSEL_ROWS),
        morsel -> {
          int first = morsel * Pipeline.MORSEL_ROWS;
          long[][] parts = new long[columns][Math.min(Pipeline.MORSEL_ROWS, hashes.length - first)];
          for (int i = 0; i < columns; i++) {
            fill(rows.columns().get(i), tables.get(i), first, parts[i]);
          }
          long[] some = new long[parts[0].length];
          LaneTable.hashAll(parts, some.length, some);
          // Mixed once more, or a hand's keys would crowd into one part of the table that joins
          // them.
          for (int i = 0; i < some.length; i++) {
            hashes[first + i] = (some[i] ^ (some[i] >>> 29)) * MIXER;
          }
        });
    return hashes;
  }

  private static long[] ofEntries(Column column) {
    return column.type() instanceof Type.Coded(Dictionary entries)
        ? IntStream.range(0, entries.size()).mapToLong(code -> of(entries.entry(code))).toArray()
        : new long[0];
  }

  private static void fill(Column column, long[] entries, int first, long[] out) {
    Type type = column.type();
    int scale =
        type instanceof Type.Decimal(int places)
            ? places
            : type instanceof Type.ScaledFloat(int places)
                ? places
                : type == Type.Simple.INTEGER ? 0 : -1;
    if (type == Type.Simple.TEXT) {
      column.forEachPart(
          first,
          out.length,
          (chunk, from, to, done) -> fill((TextChunk) chunk, from, to, out, done));
    } else if (scale >= 0 || type == Type.Simple.DATE || type instanceof Type.Coded) {
      column.read(first, out.length, out, 0);
      for (int i = 0; type != Type.Simple.DATE && i < out.length; i++) {
        out[i] =
            out[i] == NULL
                ? NULL
                : scale < 0
                    ? entries[(int) out[i]]
                    : Lanes.ofFloat(
                        scale == 0 ? (double) out[i] : Conversions.toFloat(out[i], scale));
      }
    } else {
      Arrays.setAll(out, i -> of(column.get(first + i)));
    }
  }

  private static void fill(TextChunk text, int from, int to, long[] out, int at) {
    for (int i = from; i < to; i++) {
      out[at + i - from] =
          text.isNull(i) ? NULL : TextHash.of(text.utf8(), text.start(i), text.end(i));
    }
  }

  private static long of(@Nullable Object value) {
    if (value instanceof String text) {
      byte[] utf8 = text.getBytes(UTF_8);
      return TextHash.of(Arrays.copyOf(utf8, utf8.length + Long.BYTES), 0, utf8.length);
    } else if (value != null && Values.isDate(value)) {
      LocalDateTime moment = Values.toDateTime(value);
      return moment.toLocalDate().toEpochDay() + (moment.toLocalTime().toNanoOfDay() << 10);
    }
    return value instanceof Number number
        ? Lanes.ofFloat(number.doubleValue() + 0.0)
        : value == null ? NULL : Values.hash(value);
  }
}
