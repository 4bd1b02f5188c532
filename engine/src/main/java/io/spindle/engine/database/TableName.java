package io.spindle.engine.database;

import static java.util.stream.Collectors.joining;

import io.spindle.engine.error.ErrorCode;
import io.spindle.engine.error.SpindleException;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A table's name, spelt as its database has it.
 *
 * @param parts the name, after any catalog and schema
 * @param sql the same in quotes
 */
public record TableName(List<String> parts, String sql) {
  private static final Pattern PART = Pattern.compile("\"((?:[^\"]|\"\")++)\"|[^.]+");

  /** The parts of a name such as {@code sales."Orders 2.0"}. */
  public static List<String> parse(String name) {
    List<String> parts =
        PART.matcher(name)
            .results()
            .map(part -> part.group(1) == null ? part.group() : part.group(1).replace("\"\"", "\""))
            .toList();
    if (parts.isEmpty()) {
      throw new SpindleException(ErrorCode.BAD_ARGUMENT, "a table needs a name");
    }
    return parts;
  }

  /** The table with just this name, or else the one that the name means without quotes. */
  static TableName find(List<String> parts, Connection connection) throws SQLException {
    DatabaseMetaData catalog = connection.getMetaData();
    UnaryOperator<String> folding =
        catalog.storesUpperCaseIdentifiers()
            ? name -> name.toUpperCase(Locale.ROOT)
            : catalog.storesLowerCaseIdentifiers()
                ? name -> name.toLowerCase(Locale.ROOT)
                : name -> name;
    List<String> found = parts.stream().map(folding).toList();
    if (!found.equals(parts)) {
      List<String> ownNameAsWritten = new ArrayList<>(found);
      ownNameAsWritten.set(parts.size() - 1, parts.getLast());
      found =
          exists(parts, catalog)
              ? parts
              : exists(ownNameAsWritten, catalog) ? ownNameAsWritten : found;
    }
    String quote = catalog.getIdentifierQuoteString();
    return new TableName(
        found, found.stream().map(part -> quoted(part, quote)).collect(joining(".")));
  }

  /** A blank is how a driver says that it has no quotes. */
  static String quoted(String name, String quote) {
    String mark = quote.isBlank() ? "\"" : quote;
    return mark + name.replace(mark, mark + mark) + mark;
  }

  List<String> primaryKey(Connection connection) throws SQLException {
    Map<String, Map<Integer, String>> keys = new HashMap<>();
    try (ResultSet found =
        connection.getMetaData().getPrimaryKeys(null, schemaOf(parts), parts.getLast())) {
      while (found.next()) {
        keys.computeIfAbsent(
                found.getString("TABLE_CAT") + "." + found.getString("TABLE_SCHEM"),
                _ -> new TreeMap<>())
            .put(found.getInt("KEY_SEQ"), found.getString("COLUMN_NAME"));
      }
    }
    // Of several tables with this name, it is not known which is meant.
    return keys.size() == 1 ? List.copyOf(keys.values().iterator().next().values()) : List.of();
  }

  @Override
  public String toString() {
    return String.join(".", parts);
  }

  private static boolean exists(List<String> parts, DatabaseMetaData catalog) throws SQLException {
    try (ResultSet tables = catalog.getTables(null, schemaOf(parts), parts.getLast(), null)) {
      while (tables.next()) {
        if (parts.getLast().equals(tables.getString("TABLE_NAME"))) {
          return true;
        }
      }
      return false;
    }
  }

  private static @Nullable String schemaOf(List<String> parts) {
    return parts.size() > 1 ? parts.get(parts.size() - 2) : null;
  }
}
