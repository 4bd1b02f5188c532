package io.spindle.spl.library.sql;

/** What the examples of the functions share. */
final class Examples {
  /** The first two cells. */
  static final String DATABASE =
      """
      =connect("jdbc:hsqldb:mem:demo;shutdown=true")
      >A1.execute("create table T(K int primary key)")
      """;

  private Examples() {}
}
