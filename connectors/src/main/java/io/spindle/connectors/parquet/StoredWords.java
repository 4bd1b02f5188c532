package io.spindle.connectors.parquet;

import static java.util.Objects.requireNonNull;

import dev.hardwood.metadata.LogicalType;
import dev.hardwood.metadata.PhysicalType;
import dev.hardwood.metadata.Statistics;
import dev.hardwood.schema.ColumnSchema;
import io.spindle.engine.column.Column;
import io.spindle.engine.column.LaneStatistics;
import io.spindle.engine.column.Lanes;
import io.spindle.engine.column.Type;
import io.spindle.engine.error.ErrorCode;
import io.spindle.engine.error.SpindleException;
import io.spindle.engine.index.LaneTable;
import io.spindle.engine.storage.codec.ByteWriter;
import io.spindle.engine.value.Arithmetic;
import io.spindle.engine.value.ValueText;
import io.spindle.engine.value.Values;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Values that each fit a long, in which they order as they do in the file. Floats are lanes. */
final class StoredWords implements StoredValues {
  private static final int BLOCK = 2048;

  private final long[] words;
  private final PhysicalType type;

  private StoredWords(long[] words, PhysicalType type) {
    this.words = words;
    this.type = type;
  }

  /** The distinct ones among some words, and the index of each word among those. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Numbered(long[] distinct, int[] indexes) {}

  static Indexed of(Column values, ColumnSchema column) {
    long[] words = wordsOf(values, column);
    Numbered numbered =
        column.type() == PhysicalType.BOOLEAN
            ? null
            : number(words, words.length / VALUES_PER_ENTRY);
    return numbered == null
        ? new Indexed(new StoredWords(words, column.type()), null)
        : new Indexed(new StoredWords(numbered.distinct(), column.type()), numbered.indexes());
  }

  /** Null if there are no words, or more distinct ones than allowed. */
  static @Nullable Numbered number(long[] words, int most) {
    LaneTable table = new LaneTable(1, Math.min(most, BLOCK));
    int[] indexes = new int[words.length];
    long[][] block = {new long[BLOCK]};
    int[] numbers = new int[BLOCK];
    for (int from = 0; from < words.length && table.size() <= most; from += BLOCK) {
      int count = Math.min(BLOCK, words.length - from);
      System.arraycopy(words, from, block[0], 0, count);
      table.addAll(block, count, numbers);
      System.arraycopy(numbers, 0, indexes, from, count);
    }
    return table.size() == 0 || table.size() > most
        ? null
        : new Numbered(Arrays.copyOf(table.keys()[0], table.size()), indexes);
  }

  @Override
  public int size() {
    return words.length;
  }

  @Override
  public long bytes() {
    return (long) Long.BYTES * words.length;
  }

  @Override
  public void write(int from, int to, ByteWriter out) {
    switch (type) {
      case BOOLEAN -> {
        for (int first = from; first < to; first += Byte.SIZE) {
          int bits = 0;
          for (int i = first; i < Math.min(to, first + Byte.SIZE); i++) {
            bits |= (int) words[i] << (i - first);
          }
          out.putByte(bits);
        }
      }
      case INT32 -> {
        for (int i = from; i < to; i++) {
          out.putInt((int) words[i]);
        }
      }
      default -> {
        boolean isFloat = type == PhysicalType.DOUBLE;
        for (int i = from; i < to; i++) {
          out.putLong(isFloat ? Double.doubleToRawLongBits(Lanes.toFloat(words[i])) : words[i]);
        }
      }
    }
  }

  @Override
  public Statistics statistics(long nulls) {
    LaneStatistics range = LaneStatistics.of(words, 0, words.length);
    // The smallest long is an ordinary value here.
    long min = range.hasNulls() ? Long.MIN_VALUE : range.min();
    long max = range.max();
    boolean isFloat = type == PhysicalType.DOUBLE;
    // Readers that do not mind NaN would skip it by any bounds.
    if (words.length == 0 || (isFloat && Double.isNaN(Lanes.toFloat(max)))) {
      return StoredValues.between(null, null, nulls, null);
    }
    if (!isFloat) {
      return StoredValues.between(bound(min), bound(max), nulls, null);
    }
    // The format wants a range that ends at zero to take in both zeros.
    return StoredValues.between(
        bound(Lanes.toFloat(min) == 0 ? Lanes.ofFloat(-0.0) : min),
        bound(Lanes.toFloat(max) == 0 ? Lanes.ofFloat(0.0) : max),
        nulls,
        0L);
  }

  private byte[] bound(long word) {
    ByteWriter out = new ByteWriter();
    new StoredWords(new long[] {word}, type).write(0, 1, out);
    return out.toArray();
  }

  private static long[] wordsOf(Column values, ColumnSchema column) {
    if (values.type() instanceof Type.ScaledFloat scaled && column.type() == PhysicalType.DOUBLE) {
      long[] words = values.lanes();
      for (int i = 0; i < words.length; i++) {
        words[i] = Lanes.ofFloat(scaled.toFloat(words[i]));
      }
      return words;
    }
    if (values.type().equals(lanesOf(column))
        && (column.type() != PhysicalType.INT32
            || values.statistics().magnitude() <= Integer.MAX_VALUE)) {
      return values.lanes();
    }
    long[] words = new long[values.size()];
    Arrays.setAll(words, i -> wordOf(requireNonNull(values.get(i)), column));
    return words;
  }

  /** The type whose lanes are the column's words, if there is one. */
  private static @Nullable Type lanesOf(ColumnSchema column) {
    return switch (column.logicalType()) {
      case LogicalType.DecimalType(int _, int scale) -> new Type.Decimal(scale);
      case LogicalType.DateType _ -> Type.Simple.DATE;
      case LogicalType.TimeType(boolean _, LogicalType.TimeUnit unit) ->
          unit == LogicalType.TimeUnit.MICROS ? Type.Simple.TIME : null;
      case LogicalType.TimestampType(boolean _, LogicalType.TimeUnit unit) ->
          unit == LogicalType.TimeUnit.MICROS ? Type.Simple.DATETIME : null;
      case null, default ->
          switch (column.type()) {
            case BOOLEAN -> Type.Simple.BOOLEAN;
            case DOUBLE -> Type.Simple.FLOAT;
            default -> Type.Simple.INTEGER;
          };
    };
  }

  private static long wordOf(Object value, ColumnSchema column) {
    try {
      return switch (column.logicalType()) {
        case LogicalType.DecimalType(int _, int scale) -> unscaled(value, scale).longValueExact();
        case LogicalType.DateType _ -> Math.toIntExact(((LocalDate) value).toEpochDay());
        case LogicalType.TimeType(boolean _, LogicalType.TimeUnit unit) ->
            ((LocalTime) value).toNanoOfDay() / WordColumns.nanosIn(unit);
        case LogicalType.TimestampType(boolean _, LogicalType.TimeUnit unit) ->
            Duration.between(LocalDate.EPOCH.atStartOfDay(), Values.toDateTime(value))
                .dividedBy(Duration.ofNanos(WordColumns.nanosIn(unit)));
        case null, default ->
            switch (column.type()) {
              case BOOLEAN -> Type.Simple.BOOLEAN.encode(value);
              case DOUBLE -> Lanes.ofFloat(((Number) value).doubleValue());
              default -> (Long) value;
            };
      };
    } catch (ArithmeticException failure) {
      throw new SpindleException(
          ErrorCode.OUT_OF_RANGE,
          "Parquet cannot hold "
              + ValueText.describe(value)
              + ", in the column "
              + column.fieldPath().elements().getFirst(),
          failure);
    }
  }

  static BigInteger unscaled(Object number, int scale) {
    return Arithmetic.toDecimal((Number) number)
        .setScale(scale, RoundingMode.UNNECESSARY)
        .unscaledValue();
  }
}
