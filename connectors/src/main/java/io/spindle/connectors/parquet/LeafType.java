package io.spindle.connectors.parquet;

import dev.hardwood.metadata.LogicalType;
import dev.hardwood.metadata.PhysicalType;
import dev.hardwood.schema.ColumnSchema;
import io.spindle.engine.column.Column;
import io.spindle.engine.column.TextChunk;
import io.spindle.engine.column.Type;
import io.spindle.engine.file.ColumnType;
import io.spindle.engine.text.FieldType;
import java.util.function.Function;

/** What the stored values of a leaf mean. No value is rounded: one that has no lane is boxed. */
sealed interface LeafType {
  /** What a boxed value is taken to cost. */
  int BOXED_BYTES = 64;

  ColumnType type();

  /** Makes a column of the first so many words, which it may overwrite. */
  interface WordReader {
    Column read(long[] words, int count);
  }

  /** Booleans, integers, and the bits of floats, each in one long. */
  record Words(ColumnType type, WordReader reader) implements LeafType {}

  /** Strings of bytes, which come in a chunk whether or not they are text. */
  record Strings(ColumnType type, Function<TextChunk, Column> reader) implements LeafType {}

  /** Whether the values are strings as they are stored. */
  static boolean isText(ColumnSchema column, boolean binaryIsText) {
    return switch (column.logicalType()) {
      case LogicalType.StringType _, LogicalType.EnumType _, LogicalType.JsonType _ -> true;
      case null -> binaryIsText && column.type() == PhysicalType.BYTE_ARRAY;
      default -> false;
    };
  }

  static LeafType of(ColumnSchema column, boolean binaryIsText) {
    return switch (column.type()) {
      case BOOLEAN ->
          new Words(
              plain(FieldType.BOOLEAN),
              (words, count) -> Column.ofLanes(Type.Simple.BOOLEAN, words, count));
      case INT32, INT64 -> ofIntegers(column);
      case FLOAT -> new Words(plain(FieldType.FLOAT), WordColumns::singles);
      case DOUBLE -> new Words(plain(FieldType.FLOAT), WordColumns::doubles);
      case INT96 -> new Strings(plain(FieldType.DATETIME), StringColumns::julianMoments);
      case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY ->
          isText(column, binaryIsText)
              ? new Strings(plain(FieldType.STRING), StringColumns::text)
              : ofBytes(column);
    };
  }

  /** The type of values that need no conversion. */
  static ColumnType plain(FieldType kind) {
    return new ColumnType(kind, ColumnType.NO_SCALE, false);
  }

  private static ColumnType decimal(int scale) {
    Faults.require(scale >= 0 && scale <= Short.MAX_VALUE, "a decimal's scale is out of range");
    return new ColumnType(FieldType.DECIMAL, scale, false);
  }

  private static LeafType ofIntegers(ColumnSchema column) {
    return switch (column.logicalType()) {
      case LogicalType.IntType integer when !integer.isSigned() ->
          column.type() == PhysicalType.INT32
              ? new Words(plain(FieldType.INTEGER), WordColumns::unsignedInts)
              : new Words(decimal(0), WordColumns::unsignedLongs);
      case LogicalType.DecimalType(int _, int scale) ->
          new Words(decimal(scale), (words, count) -> WordColumns.decimals(words, count, scale));
      case LogicalType.DateType _ ->
          new Words(
              plain(FieldType.DATE),
              (words, count) -> Column.ofLanes(Type.Simple.DATE, words, count));
      case LogicalType.TimeType(boolean _, LogicalType.TimeUnit unit) ->
          new Words(plain(FieldType.TIME), (words, count) -> WordColumns.times(words, count, unit));
      case LogicalType.TimestampType(boolean _, LogicalType.TimeUnit unit) ->
          new Words(
              plain(FieldType.DATETIME), (words, count) -> WordColumns.moments(words, count, unit));
      case LogicalType.NullType _ -> new Words(ColumnType.UNKNOWN, WordColumns::integers);
      case null, default -> new Words(plain(FieldType.INTEGER), WordColumns::integers);
    };
  }

  private static LeafType ofBytes(ColumnSchema column) {
    return switch (column.logicalType()) {
      case LogicalType.DecimalType(int _, int scale) ->
          new Strings(decimal(scale), strings -> StringColumns.decimals(strings, scale));
      case LogicalType.UuidType _ -> new Strings(plain(FieldType.STRING), StringColumns::uuids);
      case LogicalType.Float16Type _ -> new Strings(plain(FieldType.FLOAT), StringColumns::halves);
      case LogicalType.IntervalType _ -> new Strings(ColumnType.AS_TEXT, StringColumns::intervals);
      case LogicalType.TimestampType _ ->
          throw new UnsupportedOperationException(
              "the column " + column.name() + " has timestamps in fixed bytes");
      case null, default -> new Strings(ColumnType.AS_TEXT, StringColumns::blobs);
    };
  }
}
