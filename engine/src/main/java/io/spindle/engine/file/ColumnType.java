package io.spindle.engine.file;

import io.spindle.engine.column.Chunk;
import io.spindle.engine.column.Chunks;
import io.spindle.engine.column.Column;
import io.spindle.engine.column.LaneChunk;
import io.spindle.engine.column.Lanes;
import io.spindle.engine.column.Type;
import io.spindle.engine.text.FieldType;
import io.spindle.engine.value.JsonWriter;
import io.spindle.engine.value.RecordValue;
import io.spindle.engine.value.SequenceValue;
import io.spindle.engine.value.ValueText;
import io.spindle.engine.work.Workers;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The one type that a column's values have, or are given.
 *
 * @param kind ANY if the column has only nulls, or was not looked at
 * @param scale the places of every decimal, or {@link #NO_SCALE}
 * @param mixed whether some values have to be converted
 * @param isJson whether its strings are JSON, which a file of JSON then holds as nested values
 */
public record ColumnType(FieldType kind, int scale, boolean mixed, boolean isJson) {
  public static final int NO_SCALE = -1;
  public static final ColumnType UNKNOWN = new ColumnType(FieldType.ANY, NO_SCALE, false);

  /** For values that no other type holds. Sequences and records become JSON. */
  public static final ColumnType AS_TEXT = new ColumnType(FieldType.STRING, NO_SCALE, true);

  /** For a column that its file declares or shows to be nested. Every value becomes JSON. */
  public static final ColumnType AS_JSON = new ColumnType(FieldType.STRING, NO_SCALE, true, true);

  public ColumnType(FieldType kind, int scale, boolean mixed) {
    this(kind, scale, mixed, false);
  }

  /** The kind of a value, or ANY for a sequence, a record and the like. */
  public static FieldType kindOf(Object value) {
    return switch (value) {
      case Boolean _ -> FieldType.BOOLEAN;
      case Long _ -> FieldType.INTEGER;
      case Double _ -> FieldType.FLOAT;
      case BigDecimal _ -> FieldType.DECIMAL;
      case String _ -> FieldType.STRING;
      case LocalDate _ -> FieldType.DATE;
      case LocalTime _ -> FieldType.TIME;
      case LocalDateTime _ -> FieldType.DATETIME;
      default -> FieldType.ANY;
    };
  }

  /** Whether sequences, records or a mixture of values are turned into strings. */
  public boolean makesText() {
    return mixed && kind == FieldType.STRING;
  }

  /** The column with every value of this type. */
  public Column conform(Column column, Workers workers) {
    if (!mixed) {
      return column;
    }
    Column resident = column.resident(workers);
    List<List<Chunk>> chunks = workers.map(resident.chunkCount(), i -> conform(resident.chunk(i)));
    return Column.of(chunks.stream().flatMap(List::stream).toList(), workers);
  }

  private List<Chunk> conform(Chunk chunk) {
    List<Chunk> chunks = new ArrayList<>();
    if (chunk instanceof LaneChunk numbers
        && chunk.type() == Type.Simple.NUMBER
        && kind == FieldType.FLOAT) {
      long[] lanes = numbers.lanes();
      Arrays.setAll(
          lanes,
          i -> lanes[i] == Lanes.NULL ? Lanes.NULL : Lanes.ofFloat(Lanes.numberToFloat(lanes[i])));
      Chunks.addLanes(Type.Simple.FLOAT, lanes, lanes.length, chunks);
      return chunks;
    }
    @Nullable Object[] values = new @Nullable Object[chunk.size()];
    for (int i = 0; i < values.length; i++) {
      Object value = chunk.get(i);
      values[i] = value == null ? null : convert(value);
    }
    Chunks.addValues(values, values.length, chunks);
    return chunks;
  }

  private Object convert(Object value) {
    return switch (value) {
      case Long integer when kind == FieldType.FLOAT -> integer.doubleValue();
      case Long integer when kind == FieldType.DECIMAL -> BigDecimal.valueOf(integer);
      case Double number when kind == FieldType.DECIMAL -> BigDecimal.valueOf(number);
      case LocalDate date when kind == FieldType.DATETIME -> date.atStartOfDay();
      default -> kind == FieldType.STRING ? textOf(value) : value;
    };
  }

  /** A value as a column of text holds it. */
  public static String textOf(Object value) {
    return value instanceof SequenceValue || value instanceof RecordValue
        ? JsonWriter.text(value, ValueText::of)
        : ValueText.of(value);
  }
}
