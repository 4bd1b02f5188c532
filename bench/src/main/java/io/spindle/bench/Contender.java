package io.spindle.bench;

/** The engines that are compared, and that run in a JVM. */
public enum Contender implements Entrant {
  SPINDLE("Spindle"),
  DUCKDB("DuckDB"),
  ESPROC("esProc");

  private final String title;

  Contender(String title) {
    this.title = title;
  }

  @Override
  public String toString() {
    return title;
  }
}
