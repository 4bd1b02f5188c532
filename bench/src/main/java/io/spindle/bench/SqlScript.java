package io.spindle.bench;

import java.util.List;

/**
 * One run of a query.
 *
 * @param before statements that are not timed
 * @param parameters a query, for each of whose values the timed statement is run; or empty
 * @param answer a query that gives the answer of a timed statement that has no rows; or empty
 */
record SqlScript(List<String> before, String timed, String parameters, String answer) {
  /**
   * Reads statements parted by semicolons, of which the last is timed. A line {@code -- answer} or
   * {@code -- parameters} may follow, with its query.
   */
  static SqlScript parse(String text) {
    String[] parts = text.split("(?m)^-- (answer|parameters)$", 2);
    List<String> statements = List.of(parts[0].strip().split(";"));
    String more = parts.length > 1 ? parts[1].strip() : "";
    boolean isAnswer = text.contains("-- answer");
    return new SqlScript(
        statements.subList(0, statements.size() - 1),
        statements.getLast(),
        isAnswer ? "" : more,
        isAnswer ? more : "");
  }
}
