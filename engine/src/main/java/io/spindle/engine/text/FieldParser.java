package io.spindle.engine.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The rule for one column's values. The loops of {@link LaneLoops} are shortcuts to the same
 * result.
 *
 * @param position the column's place on a line, from 0
 * @param type the declared type, or the one that the column's first value gave it
 * @param declared whether a misfit is text, instead of being parsed on its own
 * @param trims whether text loses its outer blanks
 * @param spelling what the values are rewritten from before this rule is applied
 * @param format reads values in place of the usual spelling
 */
record FieldParser(
    int position,
    FieldType type,
    boolean declared,
    boolean trims,
    @Nullable Spelling spelling,
    @Nullable Function<String, @Nullable Object> format) {

  /** The position of a column that the file lacks. */
  static final int MISSING = -1;

  boolean isMissing() {
    return position == MISSING;
  }

  /** This rule for a column whose first value that is not null is {@code first}. */
  FieldParser decidedBy(Object first) {
    FieldType decided =
        first instanceof String
            ? FieldType.STRING
            : first instanceof Double ? FieldType.FLOAT : FieldType.ANY;
    return new FieldParser(position, decided, false, trims, null, null);
  }

  FieldParser in(Spelling other) {
    return other == Spelling.AS_WRITTEN
        ? new FieldParser(position, FieldType.STRING, true, trims, null, null)
        : new FieldParser(position, FieldType.ANY, false, trims, other, null);
  }

  @Nullable Object parse(Cells cells, int cell) {
    boolean quoted = cells.isQuoted(cell);
    if (type == FieldType.STRING || (quoted && !declared)) {
      String text = cells.text(cell, trims);
      return text.isEmpty() && !quoted ? null : text;
    }
    int start = Cells.skipBlanks(cells.bytes, cells.start(cell), cells.end(cell));
    int end = Cells.dropBlanks(cells.bytes, start, cells.end(cell));
    if (Literals.isNull(cells.bytes, start, end)) {
      return null;
    }
    Object value =
        format != null
            ? format.apply(new String(cells.bytes, start, end - start, UTF_8))
            : declared
                ? Literals.as(type, cells.bytes, start, end)
                : Literals.any(cells.bytes, start, end);
    if (value == null) {
      return cells.text(cell, trims);
    }
    return type == FieldType.FLOAT
            && value instanceof Long integer
            && Literals.isExactFloat(integer)
        ? (Object) integer.doubleValue()
        : value;
  }
}
