package io.spindle.engine.text;

import static io.spindle.engine.column.Lanes.NULL;

import io.spindle.engine.column.Chunk;
import io.spindle.engine.column.Chunks;
import io.spindle.engine.column.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Parses a column that is not text. It starts each piece in the narrowest type, and starts again in
 * a wider one whenever a value does not fit, so that no odd value is lost, however late it comes.
 */
final class ValueColumn implements ColumnReader {
  private static final int LARGEST_SCALE = 9;

  private final FieldParser field;

  private final boolean promotesIntegers;

  ValueColumn(FieldParser field, boolean promotesIntegers) {
    this.promotesIntegers = promotesIntegers;
    this.field = field;
  }

  @Override
  public Function<Cells, Part> parser(Scratch scratch) {
    return cells -> {
      List<Chunk> chunks = new ArrayList<>();
      long[] lanes = scratch.lanes(cells.rows);
      Type type = field.format() == null ? fill(cells, lanes) : Type.Simple.ANY;
      if (type == Type.Simple.ANY) {
        Chunks.addValues(values(cells), cells.rows, chunks);
      } else {
        Chunks.addLanes(type, lanes, cells.rows, chunks);
      }
      return () -> chunks;
    };
  }

  /** Fills the lanes and gives their type, or gives ANY if no type holds all the values. */
  private Type fill(Cells cells, long[] lanes) {
    LaneLoops loops = new LaneLoops(cells, field.position(), !field.declared(), lanes);
    boolean allFloats = field.type() == FieldType.FLOAT;
    Type type = Type.Simple.NOTHING;
    int row = loops.fill(type, allFloats, 0);
    while (row < cells.rows) {
      Object value = field.parse(cells, row * cells.stride + field.position());
      lanes[row] = value == null ? NULL : type.encode(value);
      if (value == null || lanes[row] != NULL) {
        row++;
      } else {
        type = widen(type, value);
        if (type == Type.Simple.NUMBER && promotesIntegers && !allFloats) {
          return new ValueColumn(field.decidedBy(0.0), false).fill(cells, lanes);
        }
        if (type == Type.Simple.ANY) {
          break;
        }
        row = 0;
      }
      row = loops.fill(type, allFloats, row);
    }
    return type;
  }

  private static Type widen(Type type, Object misfit) {
    if (misfit instanceof String) {
      return Type.Simple.ANY;
    }
    if (misfit instanceof Double
        && (type == Type.Simple.NOTHING || type instanceof Type.ScaledFloat)) {
      for (int scale = type instanceof Type.ScaledFloat(int tried) ? tried + 1 : 0;
          scale <= LARGEST_SCALE;
          scale++) {
        Type scaled = new Type.ScaledFloat(scale);
        if (scaled.encode(misfit) != NULL) {
          return scaled;
        }
      }
      return Type.Simple.FLOAT;
    }
    return type == Type.Simple.NOTHING ? Chunks.narrowestFor(misfit) : Chunks.widen(type, misfit);
  }

  private @Nullable Object[] values(Cells cells) {
    @Nullable Object[] values = new @Nullable Object[cells.rows];
    // A format is slow to apply, and dates repeat.
    Map<String, @Nullable Object> seen = new HashMap<>();
    for (int row = 0; row < values.length; row++) {
      int cell = row * cells.stride + field.position();
      values[row] =
          field.format() == null || cells.isQuoted(cell)
              ? field.parse(cells, cell)
              : seen.computeIfAbsent(cells.text(cell, false), _ -> field.parse(cells, cell));
    }
    return values;
  }
}
