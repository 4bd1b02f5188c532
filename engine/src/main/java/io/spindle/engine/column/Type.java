package io.spindle.engine.column;

import static io.spindle.engine.column.Lanes.NULL;
import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import org.jspecify.annotations.Nullable;

/** What a column's values are, and how each is held in a lane. */
public sealed interface Type {
  /** The value of a lane that is not {@link Lanes#NULL}. */
  Object decode(long lane);

  /** The lane that decodes to exactly this value, or {@link Lanes#NULL} if there is none. */
  long encode(Object value);

  default @Nullable Object decodeOrNull(long lane) {
    return lane == NULL ? null : decode(lane);
  }

  /** Whether values are held as lanes; otherwise they are held as bytes or objects. */
  default boolean hasLanes() {
    return this != Simple.TEXT && this != Simple.ANY;
  }

  /** Whether comparing two lanes gives the order, and the equality, of their values. */
  default boolean isOrdered() {
    return hasLanes() && this != Simple.FLOAT && this != Simple.NUMBER && !(this instanceof TextAt);
  }

  /** The types that need no parameter. */
  enum Simple implements Type {
    /** Every value is null. */
    NOTHING,
    BOOLEAN,
    INTEGER,
    FLOAT,
    /** Integers and floats side by side, each keeping its type. */
    NUMBER,
    /** Days since 1970. */
    DATE,
    /** Microseconds since midnight. */
    TIME,
    /** Microseconds since 1970. */
    DATETIME,
    /** Strings as UTF-8 bytes. */
    TEXT,
    /** Boxed values of any mix of types. */
    ANY;

    private static final long MICROS_PER_SECOND = 1_000_000;
    private static final int LAST_YEAR_IN_MICROS = 200_000;

    @Override
    public Object decode(long lane) {
      return switch (this) {
        case BOOLEAN -> lane != 0;
        case INTEGER -> lane;
        case FLOAT -> Lanes.toFloat(lane);
        case NUMBER ->
            Lanes.isInteger(lane) ? (Object) Lanes.numberToInteger(lane) : FLOAT.decode(lane);
        case DATE -> LocalDate.ofEpochDay(lane);
        case TIME -> LocalTime.ofNanoOfDay(lane * 1000);
        case DATETIME ->
            LocalDateTime.ofEpochSecond(
                Math.floorDiv(lane, MICROS_PER_SECOND),
                (int) Math.floorMod(lane, MICROS_PER_SECOND) * 1000,
                ZoneOffset.UTC);
        case NOTHING, TEXT, ANY ->
            throw new IllegalStateException(this + " has no lanes to decode");
      };
    }

    @Override
    public long encode(Object value) {
      return switch (this) {
        case BOOLEAN -> value instanceof Boolean truth ? (truth ? 1 : 0) : NULL;
        case INTEGER -> value instanceof Long integer ? integer : NULL;
        case FLOAT -> value instanceof Double number ? Lanes.ofFloat(number) : NULL;
        case NUMBER ->
            value instanceof Long integer && Lanes.fitsNumber(integer)
                ? Lanes.numberOfInteger(integer)
                : FLOAT.encode(value);
        case DATE -> value instanceof LocalDate date ? date.toEpochDay() : NULL;
        case TIME ->
            value instanceof LocalTime time && time.get(ChronoField.NANO_OF_SECOND) % 1000 == 0
                ? time.toNanoOfDay() / 1000
                : NULL;
        case DATETIME ->
            value instanceof LocalDateTime moment
                    && moment.get(ChronoField.NANO_OF_SECOND) % 1000 == 0
                    && Math.abs(moment.getYear()) < LAST_YEAR_IN_MICROS
                ? moment.toEpochSecond(ZoneOffset.UTC) * MICROS_PER_SECOND
                    + moment.get(ChronoField.NANO_OF_SECOND) / 1000
                : NULL;
        case NOTHING, TEXT, ANY -> NULL;
      };
    }
  }

  /**
   * Floats with at most {@code scale} decimal places, held as integers no larger than {@link
   * Lanes#SCALED_FLOAT_LIMIT}. One division gives back the identical double.
   */
  record ScaledFloat(int scale) implements Type {
    @Override
    public Object decode(long lane) {
      return toFloat(lane);
    }

    public double toFloat(long lane) {
      return (double) lane / (double) Lanes.powerOfTen(scale);
    }

    @Override
    public long encode(Object value) {
      return value instanceof Double number ? laneOf(number) : NULL;
    }

    /** As {@link #encode}, without a box. */
    public long laneOf(double number) {
      long lane = Math.round(number * (double) Lanes.powerOfTen(scale));
      boolean fits = lane >= -Lanes.SCALED_FLOAT_LIMIT && lane <= Lanes.SCALED_FLOAT_LIMIT;
      return fits && Double.compare(toFloat(lane), number) == 0 ? lane : NULL;
    }
  }

  /** Exact decimals with {@code scale} places, held as their unscaled values. */
  record Decimal(int scale) implements Type {
    @Override
    public Object decode(long lane) {
      return BigDecimal.valueOf(lane, scale);
    }

    @Override
    public long encode(Object value) {
      return value instanceof BigDecimal decimal
              && decimal.scale() == scale
              && decimal.precision() <= Lanes.MAX_SCALE
          ? decimal.scaleByPowerOfTen(scale).longValue()
          : NULL;
    }
  }

  /** Strings as their numbers in a dictionary. */
  record Coded(Dictionary dictionary) implements Type {
    @Override
    public Object decode(long lane) {
      return dictionary.entry((int) lane);
    }

    @Override
    public long encode(Object value) {
      int code = value instanceof String text ? dictionary.codeOf(text) : -1;
      return code < 0 ? NULL : code;
    }
  }

  /** Records as their row numbers in one store: a selection, or a pre-join. */
  record Reference(Store store) implements Type {
    @Override
    public Object decode(long lane) {
      return new Row(store, (int) lane);
    }

    @Override
    public long encode(Object value) {
      return value instanceof Row row && row.store() == store ? row.index() : NULL;
    }
  }

  /** Strings in flight, as their positions in a text column, so that no bytes move until needed. */
  record TextAt(Column column) implements Type {
    @Override
    public Object decode(long lane) {
      return requireNonNull(column.get((int) lane));
    }

    @Override
    public long encode(Object value) {
      return NULL;
    }
  }
}
