package io.spindle.spl.runtime;

/** What a function does besides giving a value. */
public enum Effect {
  NONE,
  /** It reads the clock, waits, prints or is otherwise seen from outside. */
  OUTSIDE,
  /** It writes, moves or deletes a file, or changes a database. */
  FILE_CHANGE
}
