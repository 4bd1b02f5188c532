package io.spindle.engine.planner;

import io.spindle.engine.optimizer.Optimizer;
import io.spindle.engine.plan.Expr;
import io.spindle.engine.plan.Exprs;
import io.spindle.engine.plan.Plan;
import io.spindle.engine.plan.Symbol;
import io.spindle.engine.value.Values;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Sorts out conditions that must all hold. */
final class Conjuncts {
  private Conjuncts() {}

  /** Removes and gives the conditions that read some of these symbols and no others. */
  static List<Expr> take(List<Expr> conditions, Set<Symbol> symbols) {
    List<Expr> taken = conditions.stream().filter(test -> readsOnly(test, symbols)).toList();
    conditions.removeIf(test -> readsOnly(test, symbols));
    return taken;
  }

  static boolean readsOnly(Expr expr, Set<Symbol> symbols) {
    Set<Symbol> read = Exprs.symbolsOf(expr);
    return !read.isEmpty() && symbols.containsAll(read);
  }

  /** A condition's conjuncts, among them those that every one of its alternatives has. */
  static List<Expr> of(Expr condition) {
    List<Expr> conjuncts = new ArrayList<>();
    for (Expr conjunct : condition.conjuncts()) {
      if (conjunct instanceof Expr.Or(List<Expr> alternatives) && !alternatives.isEmpty()) {
        List<Expr> common =
            alternatives.getFirst().conjuncts().stream()
                .filter(Conjuncts::isSafe)
                .filter(
                    part -> alternatives.stream().allMatch(each -> each.conjuncts().contains(part)))
                .toList();
        conjuncts.addAll(common);
        conjuncts.add(
            Exprs.or(
                alternatives.stream()
                    .map(each -> partsOf(each, part -> !common.contains(part)))
                    .toList()));
      } else if (!conjunct.equals(Expr.Constant.TRUE)) {
        conjuncts.add(conjunct);
      }
    }
    return conjuncts;
  }

  /** What alternatives that read several tables imply about one of them, if anything. */
  static Optional<Expr> implied(Expr condition, Set<Symbol> symbols) {
    return condition instanceof Expr.Or any && !readsOnly(any, symbols)
        ? weakened(any, symbols)
        : Optional.empty();
  }

  /** The alternatives with only their parts on some symbols, if each has such a part. */
  static Optional<Expr> weakened(Expr.Or any, Set<Symbol> symbols) {
    List<Expr> own =
        any.conditions().stream()
            .map(each -> partsOf(each, part -> isSafe(part) && readsOnly(part, symbols)))
            .distinct()
            .toList();
    return own.contains(Expr.Constant.TRUE) ? Optional.empty() : Optional.of(Exprs.or(own));
  }

  /** Conditions on a projection's rows, written for its input's. */
  static List<Expr> below(Plan.Project project, List<Expr> conditions) {
    Map<Symbol, Expr> values = new HashMap<>();
    project
        .assignments()
        .forEach(column -> values.put(column.symbol(), Exprs.substitute(column.value(), values)));
    return conditions.stream()
        .map(test -> Optimizer.simplify(Exprs.substitute(test, values)))
        .toList();
  }

  static boolean isFalse(Expr condition) {
    return condition instanceof Expr.Constant(Object value) && !Values.isTrue(value);
  }

  /** Whether an expression is null or false wherever these symbols are all null. */
  static boolean rejectsNull(Expr condition, Set<Symbol> symbols) {
    return isFalse(whereNull(condition, symbols));
  }

  static Expr whereNull(Expr expr, Set<Symbol> symbols) {
    Map<Symbol, Expr> nulls = new HashMap<>();
    Exprs.symbolsOf(expr).stream()
        .filter(symbols::contains)
        .forEach(symbol -> nulls.put(symbol, Expr.Constant.NULL));
    return Optimizer.simplify(Exprs.substitute(expr, nulls));
  }

  private static Expr partsOf(Expr condition, Predicate<Expr> kept) {
    return Exprs.and(condition.conjuncts().stream().filter(kept).toList());
  }

  /** Comparisons of values whose types were checked cannot fail, but calls can. */
  private static boolean isSafe(Expr expr) {
    return !(expr instanceof Expr.Call) && expr.operands().stream().allMatch(Conjuncts::isSafe);
  }
}
