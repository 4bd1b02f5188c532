package io.spindle.engine.sheet;

/**
 * How rows are put on a sheet.
 *
 * @param header whether the names go above them; never below a header with the same names
 * @param appends whether they go below what is there, instead of replacing it
 */
public record Placing(boolean header, boolean appends) {}
