package io.spindle.connectors.parquet;

import dev.hardwood.metadata.LogicalType;
import dev.hardwood.metadata.PhysicalType;
import dev.hardwood.metadata.RepetitionType;
import dev.hardwood.metadata.SchemaElement;
import io.spindle.engine.column.Chunk;
import io.spindle.engine.column.Column;
import io.spindle.engine.column.LaneChunk;
import io.spindle.engine.column.Lanes;
import io.spindle.engine.column.Type;
import io.spindle.engine.error.ErrorCode;
import io.spindle.engine.error.SpindleException;
import io.spindle.engine.file.Census;
import io.spindle.engine.file.ColumnType;
import io.spindle.engine.text.FieldType;
import io.spindle.engine.value.Blob;
import io.spindle.engine.value.RecordValue;
import io.spindle.engine.value.SequenceValue;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.temporal.ChronoField;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Notes the values of a column, or of a part of one, and finds a schema that holds them unharmed.
 */
final class Shape {
  private static final int DEEPEST = 100;

  /** Records with more names than this among them are no struct, and would be nearly all null. */
  private static final int MOST_FIELDS = 1000;

  /** Other programs read no longer decimals. */
  private static final int MOST_DIGITS = 38;

  private static final int LONG_DECIMAL_BYTES = 16;
  private static final LocalDateTime EPOCH = LocalDate.EPOCH.atStartOfDay();
  private static final LocalDateTime FIRST_IN_NANOS = EPOCH.minusNanos(Long.MAX_VALUE);
  private static final LocalDateTime LAST_IN_NANOS = EPOCH.plusNanos(Long.MAX_VALUE);

  private enum Form {
    SCALAR,
    BLOB,
    SEQUENCE,
    RECORD,
    /** Only text holds it. */
    OTHER
  }

  private final String column;
  private final int depth;
  private final ColumnType declared;
  private final Set<Form> forms = EnumSet.noneOf(Form.class);
  private final Census census = new Census();
  private final Map<String, Shape> fields = new LinkedHashMap<>();
  private @Nullable Shape member;
  private List<String> lastNames = List.of();
  private long wholeDigits;
  private int scale;
  private boolean hasFloats;
  private boolean hasNanos;
  private boolean isBeyondNanos;

  Shape(String column, ColumnType declared) {
    this(column, 0, declared);
  }

  private Shape(String column, int depth, ColumnType declared) {
    if (depth > DEEPEST) {
      throw new SpindleException(
          ErrorCode.LIMIT_EXCEEDED,
          "the column "
              + column
              + " refers to itself, or is nested more than "
              + DEEPEST
              + " deep; write plain fields");
    }
    this.column = column;
    this.depth = depth;
    this.declared = declared;
    this.scale = Math.max(0, declared.scale());
  }

  /** Whether a type leaves nothing for the values to decide, such as their digits. */
  static boolean isSettledBy(ColumnType type) {
    return switch (type.kind()) {
      case BOOLEAN, INTEGER, FLOAT, STRING, DATE -> true;
      case ANY, DECIMAL, TIME, DATETIME -> false;
    };
  }

  void add(Column values) {
    if (isSettledBy(declared)) {
      return;
    }
    for (Chunk chunk : values.chunks()) {
      if (chunk.type() == Type.Simple.TEXT) {
        addValue("");
      } else if (chunk instanceof LaneChunk lanes
          && chunk.type() != Type.Simple.NUMBER
          && !(chunk.type() instanceof Type.Reference)) {
        if (!lanes.statistics().isEmpty()) {
          addValue(chunk.type().decode(lanes.statistics().min()));
          addValue(chunk.type().decode(lanes.statistics().max()));
        }
      } else {
        IntStream.range(0, chunk.size()).forEach(i -> addValue(chunk.get(i)));
      }
    }
  }

  /** Adds the elements of the schema, parents first. Every value may be null. */
  void describe(String name, List<SchemaElement> schema) {
    if (forms.equals(Set.of(Form.SEQUENCE))) {
      schema.add(group(name, RepetitionType.OPTIONAL, 1, LogicalType.list()));
      schema.add(group("list", RepetitionType.REPEATED, 1, null));
      member().describe("element", schema);
    } else if (forms.equals(Set.of(Form.RECORD)) && !fields.isEmpty()) {
      schema.add(group(name, RepetitionType.OPTIONAL, fields.size(), null));
      fields.forEach((field, shape) -> shape.describe(field, schema));
    } else if (forms.equals(Set.of(Form.BLOB))) {
      schema.add(leaf(name, PhysicalType.BYTE_ARRAY, null));
    } else {
      schema.add(scalar(name));
    }
  }

  static SchemaElement group(
      String name, RepetitionType repetition, int children, @Nullable LogicalType type) {
    return new SchemaElement(name, null, null, repetition, children, null, null, null, null, type);
  }

  private SchemaElement scalar(String name) {
    FieldType kind =
        forms.isEmpty()
            ? declared.kind()
            : forms.equals(Set.of(Form.SCALAR)) ? census.type().kind() : FieldType.STRING;
    LogicalType.TimeUnit unit = hasNanos ? LogicalType.TimeUnit.NANOS : LogicalType.TimeUnit.MICROS;
    long digits = wholeDigits + scale;
    return switch (kind) {
      case ANY -> leaf(name, PhysicalType.INT32, LogicalType.nullType());
      case BOOLEAN -> leaf(name, PhysicalType.BOOLEAN, null);
      case INTEGER -> leaf(name, PhysicalType.INT64, null);
      case FLOAT -> leaf(name, PhysicalType.DOUBLE, null);
      case STRING -> text(name);
      case DATE -> leaf(name, PhysicalType.INT32, LogicalType.date());
      case TIME -> leaf(name, PhysicalType.INT64, LogicalType.time(false, unit));
      case DATETIME ->
          hasNanos && isBeyondNanos
              ? text(name)
              : leaf(name, PhysicalType.INT64, LogicalType.timestamp(false, unit));
      case DECIMAL ->
          hasFloats || digits > MOST_DIGITS
              ? text(name)
              : digits > Lanes.MAX_SCALE
                  ? leaf(
                      name,
                      PhysicalType.FIXED_LEN_BYTE_ARRAY,
                      LogicalType.decimal(MOST_DIGITS, scale))
                  : leaf(name, PhysicalType.INT64, LogicalType.decimal(Lanes.MAX_SCALE, scale));
    };
  }

  private static SchemaElement text(String name) {
    return leaf(name, PhysicalType.BYTE_ARRAY, LogicalType.string());
  }

  private static SchemaElement leaf(String name, PhysicalType stored, @Nullable LogicalType type) {
    Integer width = stored == PhysicalType.FIXED_LEN_BYTE_ARRAY ? LONG_DECIMAL_BYTES : null;
    return new SchemaElement(
        name, stored, width, RepetitionType.OPTIONAL, null, null, null, null, null, type);
  }

  private Shape member() {
    if (member == null) {
      member = new Shape(column, depth + 1, ColumnType.UNKNOWN);
    }
    return member;
  }

  private void addValue(@Nullable Object value) {
    switch (value) {
      case null -> {}
      case SequenceValue sequence -> {
        forms.add(Form.SEQUENCE);
        for (int i = 0; i < sequence.size(); i++) {
          member().addValue(sequence.get(i));
        }
      }
      case RecordValue record -> addRecord(record);
      case Blob _ -> forms.add(Form.BLOB);
      default -> {
        forms.add(Form.SCALAR);
        census.addValue(value);
        measure(value);
      }
    }
  }

  private void addRecord(RecordValue record) {
    forms.add(Form.RECORD);
    List<String> names = record.fieldNames();
    if (!names.equals(lastNames) && Set.copyOf(names).size() < names.size()) {
      forms.add(Form.OTHER);
    }
    lastNames = names;
    for (int i = 0; i < names.size() && !forms.contains(Form.OTHER); i++) {
      fields
          .computeIfAbsent(names.get(i), _ -> new Shape(column, depth + 1, ColumnType.UNKNOWN))
          .addValue(record.get(i));
      if (fields.size() > MOST_FIELDS) {
        forms.add(Form.OTHER);
      }
    }
  }

  private void measure(Object value) {
    switch (value) {
      case Long integer -> measure(BigDecimal.valueOf(integer));
      case BigDecimal decimal -> {
        wholeDigits = Math.max(wholeDigits, (long) decimal.precision() - decimal.scale());
        scale = Math.max(scale, decimal.scale());
      }
      case Double _ -> hasFloats = true;
      case LocalTime time -> hasNanos |= time.get(ChronoField.NANO_OF_SECOND) % 1000 != 0;
      case LocalDate date -> measure(date.atStartOfDay());
      case LocalDateTime moment -> {
        measure(moment.toLocalTime());
        isBeyondNanos |= moment.isBefore(FIRST_IN_NANOS) || moment.isAfter(LAST_IN_NANOS);
      }
      default -> {}
    }
  }
}
