package io.spindle.engine.column;

import static io.spindle.engine.column.Lanes.NULL;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongUnaryOperator;

/** Brings chunks that were encoded apart to one type, where that loses nothing. */
final class CommonType {
  private final Type type;
  private final Map<Dictionary, long[]> translations = new ConcurrentHashMap<>();

  /** Converts to a type that {@link #of} gave. */
  CommonType(Type type) {
    this.type = type;
  }

  /** The type that can hold all the chunks' values, or ANY. */
  static Type of(List<? extends Chunk> chunks) {
    Type common = Type.Simple.NOTHING;
    boolean severalDictionaries = false;
    for (Chunk chunk : chunks) {
      Type type = isAllNull(chunk) ? Type.Simple.NOTHING : chunk.type();
      severalDictionaries |=
          type instanceof Type.Coded && common instanceof Type.Coded && !type.equals(common);
      common = join(common, type);
    }
    if (common instanceof Type.Coded && severalDictionaries) {
      return mergeDictionaries(chunks);
    }
    for (Chunk chunk : chunks) {
      if (!fits(chunk, common)) {
        return common instanceof Type.ScaledFloat ? Type.Simple.FLOAT : Type.Simple.ANY;
      }
    }
    return common == Type.Simple.NOTHING && !chunks.isEmpty() && chunks.getFirst().type().hasLanes()
        ? chunks.getFirst().type()
        : common;
  }

  List<Chunk> convert(Chunk chunk) {
    if (type == Type.Simple.ANY || chunk.type().equals(type)) {
      return List.of(chunk);
    }
    LaneChunk source = (LaneChunk) chunk;
    if (type == Type.Simple.TEXT) {
      return Chunks.asText(source);
    }
    if (isAllNull(chunk) || hasSameEntries(chunk.type(), type)) {
      return List.of(source.as(type));
    }
    Sparse sparse = source.sparse();
    return List.of(
        sparse == null
            ? convertLanes(source)
            : sparse.withValues(values -> convertLanes(values.as(source.type()))));
  }

  private LaneChunk convertLanes(LaneChunk source) {
    if (source.type() instanceof Type.Coded(Dictionary some)
        && type instanceof Type.Coded(Dictionary all)) {
      return source.translated(type, translations.computeIfAbsent(some, all::codesOf));
    }
    LongUnaryOperator conversion = conversion(source.type(), type);
    long[] lanes = source.lanes();
    for (int i = 0; i < lanes.length; i++) {
      lanes[i] = lanes[i] == NULL ? NULL : conversion.applyAsLong(lanes[i]);
    }
    return LaneChunk.of(type, lanes, 0, lanes.length);
  }

  private static boolean hasSameEntries(Type part, Type whole) {
    return part instanceof Type.Coded(Dictionary some)
        && whole instanceof Type.Coded(Dictionary all)
        && some.size() == all.size();
  }

  private static LongUnaryOperator conversion(Type from, Type to) {
    if (from instanceof Type.ScaledFloat scaled) {
      if (to instanceof Type.ScaledFloat(int scale)) {
        long factor = Lanes.powerOfTen(scale - scaled.scale());
        return lane -> lane * factor;
      }
      return lane -> Lanes.ofFloat(scaled.toFloat(lane));
    }
    return from == Type.Simple.INTEGER ? Lanes::numberOfInteger : LongUnaryOperator.identity();
  }

  private static Type join(Type a, Type b) {
    if (a == Type.Simple.NOTHING || a.equals(b)) {
      return b;
    }
    if (b == Type.Simple.NOTHING || (a instanceof Type.Coded && b instanceof Type.Coded)) {
      return a;
    }
    if (isText(a) && isText(b)) {
      return Type.Simple.TEXT;
    }
    if (a instanceof Type.ScaledFloat(int x) && b instanceof Type.ScaledFloat(int y)) {
      return new Type.ScaledFloat(Math.max(x, y));
    }
    if (isFloat(a) && isFloat(b)) {
      return Type.Simple.FLOAT;
    }
    return isNumber(a) && isNumber(b) ? Type.Simple.NUMBER : Type.Simple.ANY;
  }

  private static boolean fits(Chunk chunk, Type type) {
    if (!(chunk instanceof LaneChunk lanes)) {
      return true;
    }
    long magnitude = lanes.statistics().magnitude();
    if (type instanceof Type.ScaledFloat(int wide)
        && chunk.type() instanceof Type.ScaledFloat(int narrow)) {
      return isAllNull(chunk)
          || magnitude <= Lanes.SCALED_FLOAT_LIMIT / Lanes.powerOfTen(wide - narrow);
    }
    return type != Type.Simple.NUMBER
        || chunk.type() != Type.Simple.INTEGER
        || Lanes.fitsNumber(magnitude);
  }

  private static Type mergeDictionaries(List<? extends Chunk> chunks) {
    Set<Dictionary> distinct = new LinkedHashSet<>();
    for (Chunk chunk : chunks) {
      if (chunk.type() instanceof Type.Coded(Dictionary dictionary)) {
        distinct.add(dictionary);
      }
    }
    // Merging in pairs keeps many small dictionaries from each costing the size of their union.
    Deque<Dictionary> pending = new ArrayDeque<>(distinct);
    while (pending.size() > 1) {
      pending.add(pending.remove().union(pending.remove()));
      if (pending.getLast().size() > Dictionary.MAX_ENTRIES) {
        return Type.Simple.TEXT;
      }
    }
    return new Type.Coded(pending.remove());
  }

  private static boolean isAllNull(Chunk chunk) {
    return chunk instanceof LaneChunk lanes && lanes.statistics().isEmpty();
  }

  private static boolean isText(Type type) {
    return type == Type.Simple.TEXT || type instanceof Type.Coded;
  }

  private static boolean isFloat(Type type) {
    return type == Type.Simple.FLOAT || type instanceof Type.ScaledFloat;
  }

  private static boolean isNumber(Type type) {
    return isFloat(type) || type == Type.Simple.INTEGER || type == Type.Simple.NUMBER;
  }
}
