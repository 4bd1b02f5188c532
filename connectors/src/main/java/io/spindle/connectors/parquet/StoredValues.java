package io.spindle.connectors.parquet;

import dev.hardwood.metadata.Statistics;
import dev.hardwood.schema.ColumnSchema;
import io.spindle.engine.column.Column;
import io.spindle.engine.storage.codec.ByteWriter;
import org.jspecify.annotations.Nullable;

/** A leaf's values in one row group, none of them null, in the form in which they are written. */
sealed interface StoredValues permits StoredWords, StoredStrings {
  /** A dictionary is kept only if each entry serves this many values on average. */
  int VALUES_PER_ENTRY = 4;

  /** Values, or a dictionary's entries with the index of each value among them. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Indexed(StoredValues values, int @Nullable [] indexes) {}

  int size();

  /** The bytes that all take in the plain encoding. */
  long bytes();

  /** Writes some in the plain encoding. */
  void write(int from, int to, ByteWriter out);

  Statistics statistics(long nulls);

  /** Converts values to the type of their column, and makes a dictionary of them if that pays. */
  static Indexed of(Column values, ColumnSchema column) {
    return switch (column.type()) {
      case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> StoredStrings.of(values, column);
      default -> StoredWords.of(values, column);
    };
  }

  static Statistics between(
      byte @Nullable [] min, byte @Nullable [] max, long nulls, @Nullable Long nans) {
    return new Statistics(min, max, nulls, null, false, true, true, nans);
  }
}
