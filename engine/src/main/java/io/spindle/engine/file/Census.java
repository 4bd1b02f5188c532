package io.spindle.engine.file;

import io.spindle.engine.column.Chunk;
import io.spindle.engine.column.Column;
import io.spindle.engine.column.LaneChunk;
import io.spindle.engine.column.LaneStatistics;
import io.spindle.engine.column.Lanes;
import io.spindle.engine.column.Type;
import io.spindle.engine.text.FieldType;
import java.math.BigDecimal;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Notes the kinds of value in one column, and finds the type that holds them all unharmed. */
public final class Census {
  private static final Set<FieldType> NUMBERS =
      Set.of(FieldType.INTEGER, FieldType.FLOAT, FieldType.DECIMAL);
  private static final long LARGEST_EXACT_FLOAT = 1L << 53;

  private final Set<FieldType> kinds = EnumSet.noneOf(FieldType.class);
  private final Set<Integer> scales = new HashSet<>();
  private boolean hasLongInteger;
  private boolean hasInfinity;

  public void add(Column column) {
    for (Chunk chunk : column.chunks()) {
      if (chunk instanceof LaneChunk lanes && chunk.type() == Type.Simple.NUMBER) {
        kinds.addAll(List.of(FieldType.INTEGER, FieldType.FLOAT));
        for (long lane : lanes.lanes()) {
          hasInfinity |= lane != Lanes.NULL && !Double.isFinite(Lanes.numberToFloat(lane));
        }
      } else if (chunk instanceof LaneChunk lanes) {
        add(chunk.type(), lanes.statistics());
      } else if (chunk.type() == Type.Simple.TEXT) {
        kinds.add(FieldType.STRING);
      } else {
        IntStream.range(0, chunk.size()).forEach(i -> addValue(chunk.get(i)));
      }
    }
  }

  /** Whether the range of a type's lanes says all that is needed of its values. */
  static boolean isKnownByRange(Type type) {
    return type != Type.Simple.ANY && type != Type.Simple.NUMBER;
  }

  /** Notes values that are {@linkplain #isKnownByRange known by their range}. */
  void add(Type type, LaneStatistics lanes) {
    if (lanes.isEmpty()) {
      return;
    }
    if (type == Type.Simple.TEXT) {
      kinds.add(FieldType.STRING);
    } else {
      addValue(type.decode(lanes.min()));
      addValue(type.decode(lanes.max()));
    }
  }

  /** Whether some value is a sequence, a record or the like, which no type holds. */
  public boolean hasOthers() {
    return kinds.contains(FieldType.ANY);
  }

  public ColumnType type() {
    if (hasOthers()) {
      return ColumnType.AS_TEXT;
    }
    boolean mixed = kinds.size() > 1;
    int scale = mixed || scales.size() != 1 ? ColumnType.NO_SCALE : scales.iterator().next();
    return new ColumnType(commonKind(), Math.max(scale, ColumnType.NO_SCALE), mixed);
  }

  private FieldType commonKind() {
    if (kinds.size() <= 1) {
      return kinds.stream().findFirst().orElse(FieldType.ANY);
    }
    if (!NUMBERS.containsAll(kinds)) {
      return kinds.equals(Set.of(FieldType.DATE, FieldType.DATETIME))
          ? FieldType.DATETIME
          : FieldType.STRING;
    }
    if (!hasLongInteger && !kinds.contains(FieldType.DECIMAL)) {
      return FieldType.FLOAT;
    }
    return hasInfinity ? FieldType.STRING : FieldType.DECIMAL;
  }

  public void addValue(@Nullable Object value) {
    if (value == null) {
      return;
    }
    kinds.add(ColumnType.kindOf(value));
    switch (value) {
      case Long integer ->
          hasLongInteger |= integer > LARGEST_EXACT_FLOAT || integer < -LARGEST_EXACT_FLOAT;
      case Double number -> hasInfinity |= !Double.isFinite(number);
      case BigDecimal decimal -> scales.add(decimal.scale());
      default -> {}
    }
  }
}
