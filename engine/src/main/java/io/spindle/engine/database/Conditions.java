package io.spindle.engine.database;

import static java.util.Objects.requireNonNull;

import io.spindle.engine.column.Column;
import io.spindle.engine.function.Comparison;
import io.spindle.engine.index.KeyIndex;
import io.spindle.engine.plan.Expr;
import io.spindle.engine.plan.Exprs;
import io.spindle.engine.plan.Plan;
import io.spindle.engine.plan.Symbol;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Writes a scan's filters as SQL that keeps at least the rows for which they hold. What might mean
 * something else there is left out: floats, the order of text, and constants of another type.
 */
final class Conditions {
  private static final int MOST_VALUES = 1000;

  private final Dialect dialect;
  private final boolean comparesTimes;
  private final Map<Symbol, RemoteColumn> columns = new HashMap<>();
  private final Map<Symbol, String> names = new HashMap<>();

  /** For a scan of some of a table's columns. */
  Conditions(Wire wire, List<Plan.ScanColumn> scanned, List<RemoteColumn> table)
      throws SQLException {
    this.dialect = wire.dialect();
    // SQLite keeps a date as text or a number, in whatever form it was given.
    this.comparesTimes = !"SQLite".equals(wire.connection().getMetaData().getDatabaseProductName());
    for (Plan.ScanColumn column : scanned) {
      columns.put(column.symbol(), table.get(column.index()));
      names.put(column.symbol(), wire.quoted(table.get(column.index()).name()));
    }
  }

  Optional<Command> of(List<Expr> filters) {
    return translate(new Expr.And(filters), Set.of());
  }

  /** The symbols that are {@code present} are known not to be null. */
  private Optional<Command> translate(Expr condition, Set<Expr> present) {
    return switch (condition) {
      case Expr.And all -> all(all.conjuncts(), present);
      case Expr.Or(List<Expr> parts) -> any(parts, present);
      case Expr.Not(Expr.Compare(Comparison comparison, Expr left, Expr right, _)) ->
          translate(new Expr.Compare(comparison.negated(), left, right, null), present);
      case Expr.Compare(Comparison comparison, Symbol symbol, Expr.Constant(var value), _) ->
          compare(symbol, comparison, value, present);
      case Expr.Compare(Comparison comparison, Expr.Constant(var value), Symbol symbol, _) ->
          compare(symbol, comparison.mirrored(), value, present);
      case Expr.Lookup(KeyIndex index, List<Expr> key, _)
          when key.size() == 1 && key.getFirst() instanceof Symbol symbol ->
          among(symbol, index.keys().getFirst());
      case Symbol symbol when is(symbol, RemoteColumn.Kind.BOOLEAN) ->
          compare(symbol, Comparison.EQUAL, true, present);
      default -> Optional.empty();
    };
  }

  private Optional<Command> all(List<Expr> parts, Set<Expr> known) {
    Set<Expr> present = new HashSet<>(known);
    columns.keySet().stream()
        .filter(symbol -> parts.contains(Exprs.isPresent(symbol)))
        .forEach(present::add);
    List<Command> kept = new ArrayList<>();
    int values = 0;
    for (Expr part : parts.stream().distinct().toList()) {
      Command sql = translate(part, present).orElse(null);
      if (sql != null && values + sql.values().size() <= MOST_VALUES) {
        kept.add(sql);
        values += sql.values().size();
      }
    }
    return kept.isEmpty() ? Optional.empty() : Optional.of(Command.join(" and ", kept));
  }

  private Optional<Command> any(List<Expr> parts, Set<Expr> present) {
    List<Command> each = parts.stream().flatMap(part -> translate(part, present).stream()).toList();
    if (each.size() < parts.size() || each.isEmpty()) {
      return Optional.empty();
    }
    Command either = Command.join(" or ", each);
    return Optional.of(new Command("(" + either.text() + ")", either.values()));
  }

  /** Here null is less than every value, and differs from it. */
  private Optional<Command> compare(
      Symbol symbol, Comparison comparison, @Nullable Object value, Set<Expr> present) {
    String name = names.get(symbol);
    if (name == null || is(symbol, RemoteColumn.Kind.OTHER)) {
      return Optional.empty();
    }
    if (value == null) {
      return comparison.isEquality()
          ? Optional.of(
              Command.of(name + (comparison == Comparison.EQUAL ? " is null" : " is not null")))
          : Optional.empty();
    }
    Object bound = bound(symbol, comparison, value);
    if (bound == null) {
      return Optional.empty();
    }
    String test = name + " " + comparison.symbol().replace("==", "=").replace("!=", "<>") + " ?";
    boolean keepsNull = comparison.accepts(-1) && !present.contains(symbol);
    return Optional.of(
        new Command(keepsNull ? "(" + test + " or " + name + " is null)" : test, List.of(bound)));
  }

  private Optional<Command> among(Symbol symbol, Column members) {
    if (members.size() == 0 || members.size() > MOST_VALUES || !names.containsKey(symbol)) {
      return Optional.empty();
    }
    List<@Nullable Object> values = new ArrayList<>();
    for (int i = 0; i < members.size(); i++) {
      Object member = members.get(i);
      Object bound = member == null ? null : bound(symbol, Comparison.EQUAL, member);
      if (bound == null) {
        return Optional.empty();
      }
      values.add(bound);
    }
    return Optional.of(
        new Command(names.get(symbol) + " in (" + "?,".repeat(values.size() - 1) + "?)", values));
  }

  /** The constant in the column's own type, since some databases would round it to that. */
  private @Nullable Object bound(Symbol symbol, Comparison comparison, Object value) {
    RemoteColumn column = requireNonNull(columns.get(symbol));
    boolean isSure =
        switch (column.kind()) {
          case BOOLEAN -> comparison == Comparison.EQUAL && column.jdbcType() == Types.BOOLEAN;
          case INTEGER, DECIMAL -> value instanceof Long || value instanceof BigDecimal;
          case DATE, TIMESTAMP, INSTANT ->
              comparesTimes
                  && ((value instanceof LocalDate date && isUsual(date))
                      || (value instanceof LocalDateTime moment && isUsual(moment.toLocalDate())));
          case TEXT, PADDED ->
              comparison == Comparison.EQUAL
                  && value instanceof String text
                  && dialect.findsEqualText(column, text);
          case REAL, FLOAT, TIME, BYTES, OTHER -> false;
        };
    return isSure ? Fitting.fitOrNull(value, column) : null;
  }

  /** Whether every database's calendar has the date, and agrees on it. */
  private static boolean isUsual(LocalDate date) {
    return date.getYear() >= 1900 && date.getYear() <= 9999;
  }

  private boolean is(Symbol symbol, RemoteColumn.Kind kind) {
    RemoteColumn column = columns.get(symbol);
    return column != null && column.kind() == kind;
  }
}
