package io.spindle.engine.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A way to write a column's values, other than the usual one of {@link Literals}. */
public enum Spelling {
  /** Anything, as text. */
  AS_WRITTEN,
  ANY_CASE_BOOLEAN,
  /** A time without seconds, or with AM or PM. */
  CLOCK,
  YEAR_FIRST,
  DAY_FIRST,
  MONTH_FIRST,
  /** As in 24/01/05. */
  SHORT_YEAR_FIRST,
  /** A date with the month's name, before or after the day. */
  NAMED_MONTH,
  DECIMAL_POINT,
  DECIMAL_COMMA;

  boolean isNumber() {
    return this == DECIMAL_POINT || this == DECIMAL_COMMA;
  }

  boolean fits(String text) {
    return parse(text) != null;
  }

  /** The value, or null if the text is not so spelt. */
  @Nullable Object parse(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    LineBuffer usual = new LineBuffer();
    return bytes.length > 0
            && new Respeller(this, usual)
                .add(Arrays.copyOf(bytes, bytes.length + Long.BYTES), 0, bytes.length)
        ? Literals.any(usual.bytes(), 0, usual.size())
        : null;
  }
}
