package io.spindle.engine.sheet;

/**
 * Some rows of a sheet, counted from 1.
 *
 * @param last if negative, counted from the end
 * @param trims whether blank rows at both ends are left out
 */
public record RowRange(int first, int last, boolean trims) {}
