package io.spindle.engine.database;

import io.spindle.engine.error.ErrorCode;
import io.spindle.engine.error.SpindleException;
import io.spindle.engine.plan.Source;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Where rows go, and what is done with them there.
 *
 * @param columns those that the rows have, in their order
 * @param quotedNames their names in SQL
 * @param key the positions among them of those by which a row is found
 */
public record Target(
    TableName table,
    List<RemoteColumn> columns,
    List<String> quotedNames,
    List<Integer> key,
    Action action) {

  /** What happens to a row. Of several with one key, the last counts. */
  public enum Action {
    INSERT,
    /** It replaces the row with its key, if there is one. */
    UPDATE,
    UPSERT,
    DELETE
  }

  /** Finds the table and its columns. If no key is named, it is the table's primary key. */
  static Target find(
      Wire wire, List<String> table, List<String> names, List<String> keyNames, Action action)
      throws SQLException {
    TableName found = TableName.find(table, wire.connection());
    List<RemoteColumn> all = wire.describe(Command.of("select * from " + found.sql()));
    List<RemoteColumn> columns = new ArrayList<>();
    List<String> quoted = new ArrayList<>();
    for (String name : names) {
      RemoteColumn column = all.get(RemoteColumn.find(name, all, found.toString()));
      if (columns.contains(column)) {
        throw new SpindleException(
            ErrorCode.BAD_ARGUMENT, "the column " + column.name() + " is given twice");
      }
      columns.add(column);
      quoted.add(wire.quoted(column.name()));
    }
    List<String> key =
        action == Action.INSERT
            ? List.of()
            : keyNames.isEmpty() ? wire.dialect().primaryKey(wire, found) : keyNames;
    if (key.isEmpty() && action != Action.INSERT) {
      throw new SpindleException(
          ErrorCode.BAD_ARGUMENT,
          found + " has no primary key, so name the columns by which its rows are found");
    }
    return new Target(
        found,
        columns,
        quoted,
        key.stream()
            .map(name -> RemoteColumn.find(name, columns, "the rows for " + found))
            .toList(),
        action);
  }

  /** The columns that an update sets. Where all are of the key, that is set to itself. */
  public List<Integer> changed() {
    List<Integer> others =
        IntStream.range(0, columns.size()).filter(i -> !key.contains(i)).boxed().toList();
    return others.isEmpty() ? key : others;
  }

  /** The start of an INSERT, up to its rows. */
  public String insertInto() {
    return "insert into " + table.sql() + " (" + String.join(",", quotedNames) + ")";
  }

  /** No row is ever found by null, so each run would add it again. */
  void requireKeys(Source.Data rows) {
    for (int column : key) {
      if (rows.columns().get(column).statistics().hasNulls()) {
        throw new SpindleException(
            ErrorCode.BAD_DATA,
            "a row for " + table + " has null in its key " + columns.get(column).name());
      }
    }
  }
}
