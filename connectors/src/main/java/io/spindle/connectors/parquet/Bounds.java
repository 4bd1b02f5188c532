package io.spindle.connectors.parquet;

import dev.hardwood.metadata.ColumnMetaData;
import dev.hardwood.metadata.LogicalType;
import dev.hardwood.metadata.PhysicalType;
import dev.hardwood.metadata.Statistics;
import dev.hardwood.reader.ParquetReadException;
import dev.hardwood.schema.ColumnSchema;
import io.spindle.engine.storage.table.Pruning;
import io.spindle.engine.value.Values;
import java.nio.ByteBuffer;
import java.time.DateTimeException;
import org.jspecify.annotations.Nullable;

/** The range of a leaf's values in a row group, as far as its statistics can be trusted. */
final class Bounds {
  private Bounds() {}

  /**
   * Null if nothing is known.
   *
   * @param isOrdered whether the file says that bounds follow the order of the column's type
   */
  static Pruning.@Nullable Range of(
      ColumnMetaData chunk, ColumnSchema column, LeafType type, boolean isOrdered) {
    Statistics statistics = chunk.statistics();
    if (statistics == null) {
      return null;
    }
    Long nulls = statistics.nullCount();
    if (statistics.minValue() == null || statistics.maxValue() == null) {
      return nulls != null && nulls == chunk.numValues()
          ? new Pruning.Range(null, null, false)
          : null;
    }
    boolean isTrusted =
        isSigned(column)
            || (isOrdered
                && !statistics.isMinMaxDeprecated()
                && column.type() != PhysicalType.INT96
                && !type.type().mixed());
    Object low = isTrusted ? valueOf(statistics.minValue(), column, type) : null;
    Object high = isTrusted ? valueOf(statistics.maxValue(), column, type) : null;
    if (low == null || high == null || Values.compare(low, high) > 0) {
      return null;
    }
    // Writers leave NaN out of their bounds, and it is the largest float.
    boolean mayHaveNan = high instanceof Double && !Long.valueOf(0).equals(statistics.nanCount());
    boolean mayHaveNull = column.maxDefinitionLevel() > 0 && (nulls == null || nulls != 0);
    return new Pruning.Range(low, mayHaveNan ? (Object) Double.NaN : high, mayHaveNull);
  }

  /** Old writers compared every type as signed numbers or signed bytes. */
  private static boolean isSigned(ColumnSchema column) {
    return switch (column.type()) {
      case BOOLEAN, FLOAT, DOUBLE -> true;
      case INT32, INT64 ->
          !(column.logicalType() instanceof LogicalType.IntType integer) || integer.isSigned();
      case INT96, BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> false;
    };
  }

  private static @Nullable Object valueOf(byte[] bound, ColumnSchema column, LeafType type) {
    RawValues raw = new RawValues(1);
    if (column.type() == PhysicalType.BYTE_ARRAY) {
      raw.add(bound, 0, bound.length);
    } else if (bound.length == Math.max(1, PageValues.widthOf(column))) {
      PageValues.plain(column, ByteBuffer.wrap(bound)).copy(1, raw);
    } else {
      return null;
    }
    try {
      return switch (raw.take(type).get(0)) {
        case Double number when number.isNaN() -> null;
        // From the surrogates on, bytes and Java's characters are in different orders.
        case String text when text.chars().anyMatch(c -> c >= Character.MIN_SURROGATE) -> null;
        case Object value -> value;
        case null -> null;
      };
    } catch (ParquetReadException | DateTimeException | ArithmeticException _) {
      // A bound need not be a value: text may be cut short in the middle of a character.
      return null;
    }
  }
}
