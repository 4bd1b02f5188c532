package io.spindle.engine.planner;

import io.spindle.engine.error.Origin;
import io.spindle.engine.function.Comparison;
import io.spindle.engine.plan.Expr;
import io.spindle.engine.plan.Exprs;
import io.spindle.engine.plan.Plan;
import io.spindle.engine.plan.Symbol;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The inputs of some inner joins, and all the conditions on them. */
final class JoinGraph {
  private final Planner planner;
  private final Bindings bindings;
  private final List<Expr> conditions = new ArrayList<>();
  private final Set<Symbol> needs;
  private final List<Plan> leaves = new ArrayList<>();
  private final List<JoinOrder.Reducer> reducers = new ArrayList<>();

  /** The left joins that wait for all the inner ones, innermost first. */
  private final List<Plan.Join> extensions = new ArrayList<>();

  private final Plan root;

  JoinGraph(Planner planner, Plan root, List<Expr> conditions, Set<Symbol> needs) {
    this.planner = planner;
    this.root = root;
    this.bindings = planner.bindings();
    this.needs = new HashSet<>(needs);
    conditions.forEach(condition -> this.conditions.addAll(Conjuncts.of(condition)));
  }

  Planned plan() {
    collect(root);
    Set<Symbol> optional = new HashSet<>();
    extensions.forEach(join -> optional.addAll(join.right().outputs()));
    List<Expr> last =
        conditions.stream()
            .filter(test -> !Collections.disjoint(Exprs.symbolsOf(test), optional))
            .toList();
    conditions.removeAll(last);
    last.forEach(condition -> condition.addSymbolsTo(needs));
    Planned rows = joinInner();
    for (Plan.Join join : extensions) {
      rows = new OuterJoins(planner).join(rows, join.left().outputs(), join, needs);
    }
    return rows.filter(bindings.bind(last));
  }

  private Planned joinInner() {
    if (leaves.size() > 1) {
      addImplied();
    }
    Equalities equalities = Equalities.takenFrom(conditions, leaves);
    needs.addAll(equalities.symbols());
    List<PreJoins.Tree> trees = new PreJoins(planner, equalities).grow(leaves);
    List<List<Expr>> own = new ArrayList<>();
    for (PreJoins.Tree tree : trees) {
      own.add(new ArrayList<>(equalities.within(tree.symbols())));
      own.getLast().addAll(Conjuncts.take(conditions, tree.symbols()));
    }
    conditions.forEach(condition -> condition.addSymbolsTo(needs));
    JoinOrder order = new JoinOrder(planner, equalities, conditions, reducers);
    for (int i = 0; i < trees.size(); i++) {
      PreJoins.Tree tree = trees.get(i);
      order.add(
          tree.isHeld()
              ? tree.scan(bindings.bind(own.get(i)))
              : planner.planStep(tree.root(), own.get(i), needs),
          tree.symbols());
    }
    equalities.sets().forEach(set -> bindings.noteEqual(bindings.bind(set)));
    return order.join();
  }

  /** Conditions further in come first, since those further out may rely on them. */
  private void collect(Plan plan) {
    switch (plan) {
      case Plan.Filter(Plan input, Expr predicate) -> {
        conditions.addAll(0, Conjuncts.of(predicate));
        collect(input);
      }
      case Plan.Join join -> collect(join, narrowestKind(join));
      default -> leaves.add(plan);
    }
  }

  private void collect(Plan.Join join, Plan.JoinKind kind) {
    if (kind == Plan.JoinKind.INNER) {
      conditions.addAll(0, Conjuncts.of(join.wholeCondition()));
      collect(join.left());
      collect(join.right());
    } else if (kind.onlyFilters()) {
      Set<Symbol> read = Exprs.symbolsOf(join.wholeCondition());
      needs.addAll(read);
      read.removeAll(join.right().outputs());
      reducers.addFirst(
          new JoinOrder.Reducer(
              Plan.Join.on(kind, join.left(), join.right(), join.wholeCondition()), read));
      collect(join.left());
    } else if (kind == Plan.JoinKind.LEFT && canWait(join)) {
      // A join further in may be dropped or changed only if this one does not read it.
      join.wholeCondition().addSymbolsTo(needs);
      collect(join.left());
      extensions.add(join);
    } else {
      leaves.add(join);
    }
  }

  /** Whether no other join needs a left join's right side, so that they may drop rows before it. */
  private boolean canWait(Plan.Join join) {
    Set<Symbol> right = join.right().outputs();
    Set<Symbol> both = join.outputs();
    return reducers.stream().allMatch(reducer -> Collections.disjoint(reducer.reads(), right))
        && conditions.stream()
            .map(Exprs::symbolsOf)
            .allMatch(read -> Collections.disjoint(read, right) || both.containsAll(read));
  }

  /** Whether a condition fails where some symbols are null, if only as what they equal is not. */
  private boolean rejectsNull(Expr condition, Set<Symbol> symbols) {
    if (condition instanceof Expr.Compare(Comparison test, Symbol a, Symbol b, Origin _)
        && test == Comparison.EQUAL
        && symbols.contains(a) != symbols.contains(b)) {
      Symbol other = symbols.contains(a) ? b : a;
      return conditions.contains(Exprs.isPresent(other)) || planner.hasNoNulls(root, other);
    }
    return Conjuncts.rejectsNull(condition, symbols);
  }

  /** A join that fills in nulls is a plainer one if the conditions drop those rows, or the rest. */
  private Plan.JoinKind narrowestKind(Plan.Join join) {
    if (join.kind() == Plan.JoinKind.LEFT) {
      Set<Symbol> right = join.right().outputs();
      boolean dropsNulls = conditions.stream().anyMatch(test -> rejectsNull(test, right));
      return dropsNulls
          ? Plan.JoinKind.INNER
          : takesTestOfAbsence(join) ? Plan.JoinKind.ANTI : join.kind();
    }
    if (join.kind() != Plan.JoinKind.FIRST
        || !(join.right() instanceof Plan.Project project)
        || !project.assignments().getFirst().value().equals(Expr.Constant.TRUE)) {
      return join.kind();
    }
    Symbol mark = project.assignments().getFirst().symbol();
    Set<Symbol> read = new HashSet<>(needs);
    conditions.forEach(condition -> condition.addSymbolsTo(read));
    read.retainAll(project.outputs());
    if (!read.equals(Set.of(mark))) {
      return join.kind();
    }
    if (conditions.remove(Exprs.isPresent(mark))) {
      bindings.define(mark, Expr.Constant.TRUE);
      return Plan.JoinKind.SEMI;
    }
    if (conditions.remove(Exprs.equal(mark, Expr.Constant.NULL))) {
      bindings.define(mark, Expr.Constant.NULL);
      return Plan.JoinKind.ANTI;
    }
    return join.kind();
  }

  /** Removes the condition that a left join found no row, if nothing else reads its right side. */
  private boolean takesTestOfAbsence(Plan.Join join) {
    Set<Symbol> right = join.right().outputs();
    List<Expr> tests =
        conditions.stream()
            .filter(test -> !Collections.disjoint(Exprs.symbolsOf(test), right))
            .toList();
    return Collections.disjoint(needs, right)
        && tests.size() == 1
        && tests.getFirst() instanceof Expr.Compare(Comparison _, Symbol column, Expr _, Origin _)
        && tests.getFirst().equals(Exprs.equal(column, Expr.Constant.NULL))
        && (Conjuncts.rejectsNull(join.wholeCondition(), Set.of(column))
            || planner.hasNoNulls(join.right(), column))
        && conditions.remove(tests.getFirst());
  }

  private void addImplied() {
    for (Expr condition : List.copyOf(conditions)) {
      if (condition instanceof Expr.Or) {
        leaves.forEach(
            leaf -> Conjuncts.implied(condition, leaf.outputs()).ifPresent(conditions::addFirst));
      }
    }
  }
}
