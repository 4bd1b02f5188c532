package io.spindle.engine.database;

import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;

/** Runs many statements, in batches of those that have the same text. */
final class Statements {
  private Statements() {}

  /** Gives how many rows they have changed. */
  static long run(Wire wire, List<Command> commands) throws SQLException {
    long changed = 0;
    for (int from = 0, to; from < commands.size(); from = to) {
      Command first = commands.get(from);
      to = from + 1;
      while (to < commands.size() && commands.get(to).text().equals(first.text())) {
        to++;
      }
      if (to == from + 1 || first.isPlainQuery()) {
        for (Command command : commands.subList(from, to)) {
          changed += wire.execute(command);
        }
        continue;
      }
      try (PreparedStatement statement = wire.connection().prepareStatement(first.text())) {
        for (Command command : commands.subList(from, to)) {
          wire.values().bindAll(statement, command.values());
          statement.addBatch();
        }
        changed += changed(statement.executeBatch());
      }
    }
    return changed;
  }

  /** A statement of which the driver tells no more than that it worked counts as one row. */
  static long changed(int[] counts) {
    return Arrays.stream(counts)
        .mapToLong(count -> count == Statement.SUCCESS_NO_INFO ? 1 : count)
        .sum();
  }
}
