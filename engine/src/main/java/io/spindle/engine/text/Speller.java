package io.spindle.engine.text;

import java.util.function.Function;

/**
 * How a front end spells one column's values, before they are quoted.
 *
 * @param style which values may be spelt without asking {@code text}
 * @param point the decimal mark in such values
 */
public record Speller(Function<Object, String> text, Style style, char point) {
  /** Apart from NONE, each writes strings as they are, and integers, decimals and times plainly. */
  public enum Style {
    NONE(0, 0, false),
    /** Floats as Java prints them. */
    JAVA(1e-3, 1e7, true),
    /** The same, but a float takes an exponent only from 10^15. */
    PLAIN(1e-3, 1e15, true),
    /** Floats as PostgreSQL prints them. */
    SQL(1e-4, 1e15, false);

    private final double least;
    private final double limit;
    private final boolean wholeFloatsHavePoint;

    Style(double least, double limit, boolean wholeFloatsHavePoint) {
      this.least = least;
      this.limit = limit;
      this.wholeFloatsHavePoint = wholeFloatsHavePoint;
    }

    public boolean hasNoExponent(double value) {
      return (Math.abs(value) >= least && Math.abs(value) < limit) || value == 0;
    }

    boolean wholeFloatsHavePoint() {
      return wholeFloatsHavePoint;
    }
  }

  public Speller(Function<Object, String> text, Style style) {
    this(text, style, '.');
  }
}
