package io.spindle.connectors.parquet;

import static java.util.Objects.requireNonNull;

import io.spindle.engine.column.Column;
import io.spindle.engine.column.Dictionary;
import io.spindle.engine.column.Lanes;
import io.spindle.engine.column.Type;
import java.util.HashSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The dictionary of one leaf in one row group. */
final class Entries {
  private final Column column;
  private final long @Nullable [] lanes;

  private Entries(Column column) {
    this.column = column;
    this.lanes = column.type().hasLanes() ? column.lanes() : null;
  }

  /** Strings are sorted into a dictionary of the engine's, so that rows need only their codes. */
  static Entries of(Column values) {
    if (values.type() != Type.Simple.TEXT || values.size() > Dictionary.MAX_ENTRIES) {
      return new Entries(values);
    }
    List<String> strings =
        IntStream.range(0, values.size())
            .mapToObj(i -> (String) requireNonNull(values.get(i)))
            .toList();
    Dictionary dictionary = Dictionary.of(new HashSet<>(strings));
    long[] codes = strings.stream().mapToLong(dictionary::codeOf).toArray();
    return new Entries(Column.ofLanes(new Type.Coded(dictionary), codes, codes.length));
  }

  /** The entries at the first so many indexes, where -1 stands for null if there may be any. */
  Column at(int[] indexes, int count, boolean hasNulls, long[] scratch) {
    long[] table = lanes;
    if (table == null) {
      return column.pick(indexes, count);
    }
    if (hasNulls) {
      for (int i = 0; i < count; i++) {
        scratch[i] = indexes[i] == -1 ? Lanes.NULL : table[indexes[i]];
      }
    } else {
      gather(table, indexes, count, scratch);
    }
    return Column.ofLanes(column.type(), scratch, count);
  }

  private static void gather(long[] table, int[] indexes, int count, long[] out) {
    for (int i = 0; i < count; i++) {
      out[i] = table[indexes[i]];
    }
  }
}
