package io.spindle.engine.json;

import io.spindle.engine.file.ColumnType;
import io.spindle.engine.text.FieldType;

/**
 * What a column's values are, in a piece or in the whole file.
 *
 * @param kinds one bit for each {@link FieldType}, where ANY stands for arrays and objects
 * @param hasLongInteger whether some integer is more than a float can hold
 * @param bytes the length of all the values as they are written
 */
record Kinds(int kinds, boolean hasLongInteger, long count, long bytes) {
  /** How values are held once they are read. */
  enum Form {
    NUMBERS,
    BOOLEANS,
    DATES,
    TIMES,
    DATETIMES,
    /** A string as its characters, and any other value as it is written. */
    TEXT,
    /** Every value as JSON, without blanks. */
    JSON
  }

  private static final int NUMBERS =
      bit(FieldType.INTEGER) | bit(FieldType.FLOAT) | bit(FieldType.DECIMAL);
  private static final int STRINGS =
      bit(FieldType.STRING) | bit(FieldType.DATE) | bit(FieldType.TIME) | bit(FieldType.DATETIME);
  private static final long LARGEST_EXACT_FLOAT = 1L << 53;

  /** What a byte of JSON may take as records and sequences. */
  private static final int BYTES_AS_OBJECTS = 16;

  static Kinds of(Field field, byte[] bytes, boolean findsDates) {
    int tags = field.tags;
    int kinds =
        bitIf(tags, Syntax.BOOLEAN, FieldType.BOOLEAN)
            | bitIf(tags, Syntax.NESTED, FieldType.ANY)
            | bitIf(tags, Syntax.SHORT_INTEGER, FieldType.INTEGER)
            | bitIf(tags, Syntax.SHORT_FRACTION, FieldType.FLOAT)
            | bitIf(tags, Syntax.STRING | Syntax.ESCAPED_STRING, FieldType.STRING);
    if (tags == Syntax.STRING && findsDates) {
      kinds = bit(Moments.commonKind(field, bytes));
    }
    boolean hasLongInteger = false;
    boolean hasOtherNumbers = (tags & Syntax.OTHER_NUMBER) != 0 && (kinds & ~NUMBERS) == 0;
    for (int i = 0; hasOtherNumbers && i < field.count; i++) {
      Number number = Numbers.read(bytes, field.start(i), field.end(i));
      kinds |= bit(ColumnType.kindOf(number));
      hasLongInteger |=
          number instanceof Long whole
              && (whole > LARGEST_EXACT_FLOAT || whole < -LARGEST_EXACT_FLOAT);
    }
    // Among values that are not numbers, it does not matter which kind a number is.
    kinds |= hasOtherNumbers ? 0 : bitIf(tags, Syntax.OTHER_NUMBER, FieldType.FLOAT);
    return new Kinds(kinds, hasLongInteger, field.count, lengthOf(field));
  }

  Kinds plus(Kinds other) {
    return new Kinds(
        kinds | other.kinds,
        hasLongInteger || other.hasLongInteger,
        count + other.count,
        bytes + other.bytes);
  }

  /** Unless a mixture is wanted as text, it is JSON that is yet to be read. */
  Form form(boolean asText) {
    if ((kinds & ~NUMBERS) == 0) {
      return Form.NUMBERS;
    } else if (kinds == bit(FieldType.BOOLEAN)) {
      return Form.BOOLEANS;
    } else if (kinds == bit(FieldType.DATE)) {
      return Form.DATES;
    } else if (kinds == bit(FieldType.TIME)) {
      return Form.TIMES;
    } else if (kinds == bit(FieldType.DATETIME)) {
      return Form.DATETIMES;
    }
    boolean isText = (kinds & ~STRINGS) == 0 || (asText && (kinds & bit(FieldType.ANY)) == 0);
    return isText ? Form.TEXT : Form.JSON;
  }

  /** The one type that holds every value. */
  ColumnType type() {
    if (form(true) == Form.JSON) {
      return ColumnType.AS_JSON;
    }
    Form form = form(false);
    FieldType kind =
        switch (form) {
          case NUMBERS -> numberKind();
          case BOOLEANS -> FieldType.BOOLEAN;
          case DATES -> FieldType.DATE;
          case TIMES -> FieldType.TIME;
          case DATETIMES -> FieldType.DATETIME;
          case TEXT, JSON -> FieldType.STRING;
        };
    return new ColumnType(
        kind,
        ColumnType.NO_SCALE,
        form == Form.JSON || (form == Form.NUMBERS && Integer.bitCount(kinds) > 1));
  }

  /** Roughly the memory for a column of so many rows, once a step has spread its values out. */
  long weight(long rows, boolean asText) {
    long length = bytes / Math.max(1, count);
    return switch (form(asText)) {
      case NUMBERS -> rows * (count == 0 ? 0 : length <= 4 ? 2 : length <= 9 ? 4 : 8);
      case BOOLEANS, DATES -> rows * 2;
      case TIMES, DATETIMES -> rows * 8;
      case TEXT -> rows * 2 + bytes;
      case JSON -> rows * 4 + bytes * (asText ? 1 : BYTES_AS_OBJECTS);
    };
  }

  private FieldType numberKind() {
    if ((kinds & ~bit(FieldType.INTEGER)) == 0) {
      return kinds == 0 ? FieldType.ANY : FieldType.INTEGER;
    }
    return hasLongInteger || (kinds & bit(FieldType.DECIMAL)) != 0
        ? FieldType.DECIMAL
        : FieldType.FLOAT;
  }

  private static int lengthOf(Field field) {
    long spans = 0;
    for (int i = 0; i < field.count; i++) {
      spans += field.spans[i];
    }
    return (int) spans;
  }

  @SuppressWarnings("EnumOrdinal") // The bits are never stored.
  private static int bit(FieldType kind) {
    return 1 << kind.ordinal();
  }

  private static int bitIf(int tags, int tag, FieldType kind) {
    return (tags & tag) == 0 ? 0 : bit(kind);
  }
}
