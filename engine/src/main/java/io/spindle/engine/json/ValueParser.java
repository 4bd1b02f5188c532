package io.spindle.engine.json;

import io.spindle.engine.column.Chunk;
import io.spindle.engine.column.Chunks;
import io.spindle.engine.column.Lanes;
import io.spindle.engine.column.Type;
import io.spindle.engine.text.ColumnReader;
import io.spindle.engine.text.Digits;
import io.spindle.engine.text.FieldType;
import io.spindle.engine.text.StringColumn;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One thread's way of turning a field's values into lanes and dictionaries. */
final class ValueParser {
  private final Map<String, StringColumn> strings;
  private final Map<String, StringColumn.Coder> coders = new HashMap<>();
  private long[] scratch = {};

  /** All the threads of one pass share the {@code strings}, which are by the names of columns. */
  ValueParser(Map<String, StringColumn> strings) {
    this.strings = strings;
  }

  /** The field must have values, all of which suit the form. Their bytes are spoilt. */
  Values parse(Field field, Kinds.Form form, byte[] bytes, int rows) {
    if (scratch.length < field.count) {
      scratch = new long[field.spans.length];
    }
    ColumnReader.Part part =
        switch (form) {
          case NUMBERS -> numbers(field, bytes);
          case BOOLEANS -> booleans(field, bytes);
          case DATES -> moments(field, bytes, FieldType.DATE, Type.Simple.DATE);
          case TIMES -> moments(field, bytes, FieldType.TIME, Type.Simple.TIME);
          case DATETIMES -> moments(field, bytes, FieldType.DATETIME, Type.Simple.DATETIME);
          case TEXT -> text(field, bytes);
          case JSON -> json(field, bytes);
        };
    return new Values(
        form,
        part,
        field.count,
        field.count == rows ? null : Arrays.copyOf(field.rows, field.count));
  }

  private ColumnReader.Part numbers(Field field, byte[] bytes) {
    if (field.tags == Syntax.SHORT_INTEGER) {
      return integers(field, bytes);
    }
    ColumnReader.Part scaled = field.tags == Syntax.SHORT_FRACTION ? scaled(field, bytes) : null;
    if (scaled != null) {
      return scaled;
    }
    Object[] values = new Object[field.count];
    for (int i = 0; i < values.length; i++) {
      values[i] = Numbers.read(bytes, field.start(i), field.end(i));
    }
    List<Chunk> chunks = new ArrayList<>();
    Chunks.addValues(values, values.length, chunks);
    return () -> chunks;
  }

  private ColumnReader.Part integers(Field field, byte[] bytes) {
    long[] lanes = scratch;
    for (int i = 0; i < field.count; i++) {
      int start = field.start(i);
      lanes[i] =
          bytes[start] == '-'
              ? -Digits.digits(bytes, start + 1, field.length(i) - 1)
              : Digits.digits(bytes, start, field.length(i));
    }
    return packed(Type.Simple.INTEGER, field.count);
  }

  /** Null if no one scale holds them all. */
  private ColumnReader.@Nullable Part scaled(Field field, byte[] bytes) {
    long[] lanes = scratch;
    int scale = 0;
    for (int i = 0; i < field.count; i++) {
      int sign = bytes[field.start(i)] == '-' ? 1 : 0;
      int start = field.start(i) + sign;
      int length = field.length(i) - sign;
      int before = Digits.beforePoint(bytes, start, length);
      int places = length - before - 1;
      if (places > scale) {
        scale = places;
        i = -1;
        continue;
      }
      long lane =
          Digits.digits(bytes, start, before) * Lanes.powerOfTen(scale)
              + Digits.digits(bytes, start + before + 1, places) * Lanes.powerOfTen(scale - places);
      if (before + scale > Syntax.SHORT_DIGITS || (sign == 1 && lane == 0)) {
        return null;
      }
      lanes[i] = sign == 1 ? -lane : lane;
    }
    return packed(new Type.ScaledFloat(scale), field.count);
  }

  private ColumnReader.Part booleans(Field field, byte[] bytes) {
    for (int i = 0; i < field.count; i++) {
      scratch[i] = bytes[field.start(i)] == 't' ? 1 : 0;
    }
    return packed(Type.Simple.BOOLEAN, field.count);
  }

  private ColumnReader.Part moments(Field field, byte[] bytes, FieldType kind, Type type) {
    for (int i = 0; i < field.count; i++) {
      scratch[i] = Moments.lane(kind, bytes, field.start(i) + 1, field.length(i) - 2);
    }
    return packed(type, field.count);
  }

  private ColumnReader.Part text(Field field, byte[] bytes) {
    long[] spans = scratch;
    if (field.tags == Syntax.STRING) {
      long withoutQuotes = (1L << 32) - 2;
      for (int i = 0; i < field.count; i++) {
        spans[i] = field.spans[i] + withoutQuotes;
      }
      return coded(field, bytes);
    }
    for (int i = 0; i < field.count; i++) {
      int start = field.start(i);
      spans[i] =
          bytes[start] == '"'
              ? Field.span(start + 1, Strings.unescape(bytes, start + 1, field.end(i) - 1))
              : field.spans[i];
    }
    return coded(field, bytes);
  }

  private ColumnReader.Part json(Field field, byte[] bytes) {
    for (int i = 0; i < field.count; i++) {
      scratch[i] = Field.span(field.start(i), Strings.compact(bytes, field.start(i), field.end(i)));
    }
    return coded(field, bytes);
  }

  private ColumnReader.Part coded(Field field, byte[] bytes) {
    return coders
        .computeIfAbsent(
            field.name, name -> strings.computeIfAbsent(name, _ -> new StringColumn()).coder())
        .code(bytes, scratch, field.count);
  }

  private ColumnReader.Part packed(Type type, int count) {
    List<Chunk> chunks = new ArrayList<>(1);
    Chunks.addLanes(type, scratch, count, chunks);
    return () -> chunks;
  }
}
