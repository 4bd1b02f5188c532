package io.spindle.sql.function;

import io.spindle.sql.type.SqlState;
import io.spindle.sql.type.SqlType;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A call of a function in FROM, whose arguments may differ from row to row.
 *
 * @param types those of the columns that it gives
 */
public record TableFunction(List<Operand> arguments, List<SqlType> types, Body body) {
  /** Gives the rows for arguments that are not null. */
  interface Body {
    Iterator<@Nullable Object[]> rows(Arguments arguments);
  }

  /** The names of a function's columns, where its table has this alias; none if it is unknown. */
  public static List<String> columnsOf(String function, String alias) {
    return switch (function.replaceFirst("^jsonb_", "json_")) {
      case Series.NAME, "json_object_keys" -> List.of(alias);
      case "json_array_elements", "json_array_elements_text" -> List.of("value");
      case "json_each", "json_each_text" -> List.of("key", "value");
      default -> List.of();
    };
  }

  public static TableFunction of(String name, List<Operand> arguments, Site site) {
    TableFunction json = JsonFunctions.rows(name, arguments, site);
    return json != null ? json : Series.forEachRow(name, arguments, site);
  }

  /** The rows for some values of the arguments. There are none if one of those is null. */
  public Iterator<@Nullable Object[]> rows(@Nullable Object[] values) {
    return Arrays.asList(values).contains(null)
        ? Collections.emptyIterator()
        : body.rows(new Arguments(values));
  }

  static SqlFunction.Binder refusingAsValue() {
    return call -> {
      throw call.site()
          .error(SqlState.NOT_SUPPORTED, call.name() + " gives rows, so it belongs in FROM");
    };
  }
}
