package io.spindle.engine.pipeline;

import io.spindle.engine.plan.Expr;
import io.spindle.engine.plan.PlanText;
import io.spindle.engine.plan.Symbol;
import io.spindle.engine.term.Condition;
import io.spindle.engine.term.Formulas;
import io.spindle.engine.term.InSet;
import io.spindle.engine.term.Literal;
import io.spindle.engine.term.Term;
import io.spindle.engine.value.Values;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Binds the expressions of one pipeline to terms, each distinct expression once. */
public final class Binder {
  private final Context context;
  private final Formulas formulas;
  private final Dimensions dimensions;
  private final int rows;
  private final Map<Expr, Term> terms = new HashMap<>();
  private double share = 1;

  Binder(Context context, int rows) {
    this.context = context;
    this.rows = rows;
    this.formulas = new Formulas(context.kernels(), context.typed(), rows);
    this.dimensions = new Dimensions(context, this, rows);
  }

  /** A binder for an attempt that may be given up, of which this one learns nothing. */
  public Binder fork() {
    Binder fork = new Binder(context.silent(), rows);
    fork.terms.putAll(terms);
    fork.share = share;
    return fork;
  }

  /** Notes that a condition keeps about this share of the rows. */
  void narrow(double kept) {
    share *= kept;
  }

  double expectedRows() {
    return rows * share;
  }

  public Formulas formulas() {
    return formulas;
  }

  public void define(Expr expr, Term term) {
    terms.put(expr, term);
  }

  public boolean defines(Symbol symbol) {
    return terms.containsKey(symbol);
  }

  public List<Term> bindAll(List<? extends Expr> exprs) {
    List<Term> bound = new ArrayList<>();
    for (Expr expr : exprs) {
      bound.add(bind(expr));
    }
    return bound;
  }

  public Term bind(Expr expr) {
    Term term = terms.get(expr);
    if (term == null) {
      term = create(expr);
      terms.put(expr, term);
    }
    return term;
  }

  /** A condition on a dimension as a mask, or null if that is not possible or does not pay. */
  public @Nullable Term mask(Expr condition) {
    return dimensions.mask(condition);
  }

  /** The steps that keep the rows for which each of the conjuncts holds, in turn. */
  public List<Condition> conditions(List<Expr> conjuncts) {
    double before = share;
    // Masks are made first, since how many rows they leave decides how the rest is best computed.
    List<Expr> parts = context.typed() ? dimensions.together(conjuncts) : conjuncts;
    Map<Expr, Term> masks = new HashMap<>();
    for (Expr part : context.typed() ? parts : List.<Expr>of()) {
      Term mask = dimensions.mask(part);
      if (mask != null) {
        masks.put(part, mask);
      }
    }
    masks.values().forEach(mask -> narrow(mask instanceof InSet set ? set.share() : 1));
    List<Term> truths = new ArrayList<>();
    for (Expr part : parts) {
      for (Expr conjunct : masks.containsKey(part) ? List.of(part) : part.conjuncts()) {
        Term mask = masks.get(conjunct);
        Term truth = mask != null ? mask : formulas.logic().truth(bind(conjunct));
        if (!mergeIntoEarlier(truth, truths)) {
          truths.add(truth);
        }
      }
    }
    share = before;
    truths.removeIf(truth -> truth instanceof Literal literal && Values.isTrue(literal.value()));
    return truths.stream().map(truth -> Condition.of(truth, context.workers())).toList();
  }

  /** Makes one test of two on the same term, unless a condition between them could fail. */
  private boolean mergeIntoEarlier(Term truth, List<Term> earlier) {
    for (int i = earlier.size() - 1; i >= 0 && !earlier.get(i).canFail(); i--) {
      Term both = formulas.logic().intersect(earlier.get(i), truth);
      if (both != null) {
        earlier.set(i, both);
        return true;
      }
    }
    return false;
  }

  private Term create(Expr expr) {
    if (expr instanceof Symbol symbol) {
      throw new IllegalStateException("no input gives " + symbol);
    }
    if (expr instanceof Expr.Constant constant) {
      return Literal.of(constant.value());
    }
    Term precomputed = context.typed() ? dimensions.values(expr) : null;
    if (precomputed != null) {
      return precomputed;
    }
    List<Term> operands = bindAll(expr.operands());
    Term term = formulas.bind(expr, operands);
    if (expr instanceof Expr.Lookup lookup) {
      context.note(
          () -> "join method for " + PlanText.of(expr) + ": " + lookup.index().method() + " index");
    } else if (context.typed()
        && Formulas.isBoxed(term)
        && operands.stream().noneMatch(Formulas::isBoxed)) {
      context.note(() -> "interpreted: " + PlanText.of(expr) + ", because " + whyBoxed(operands));
    }
    return term;
  }

  private static String whyBoxed(List<Term> operands) {
    return operands.stream().anyMatch(operand -> !operand.hasLanes())
        ? "it reads values of mixed or computed types"
        : "it has no unboxed form for these types";
  }
}
