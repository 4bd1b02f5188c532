package io.spindle.sql.function;

import static java.util.Objects.requireNonNull;

import io.spindle.engine.column.Column;
import io.spindle.engine.function.Comparison;
import io.spindle.engine.index.KeyIndex;
import io.spindle.engine.plan.Expr;
import io.spindle.engine.plan.Exprs;
import io.spindle.sql.type.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Comparisons, three-valued logic and the conditional expressions. */
public final class Conditions {
  /** From this many constants on, a list is looked up instead of being tested in turn. */
  private static final int LEAST_INDEXED = 9;

  private static final Map<String, Comparison> COMPARISONS =
      Map.of(
          "=", Comparison.EQUAL,
          "<>", Comparison.NOT_EQUAL,
          "<", Comparison.LESS,
          "<=", Comparison.LESS_OR_EQUAL,
          ">", Comparison.GREATER,
          ">=", Comparison.GREATER_OR_EQUAL);

  /** Each comparison with text reads its bytes again. */
  private static final int LEAST_INDEXED_TEXTS = 3;

  private Conditions() {}

  /** The value of a construct, or null if the name is not one of these. */
  public static @Nullable Operand call(String name, List<Operand> operands, Site site) {
    int alwaysComputed =
        switch (name) {
          case "coalesce", "case of", "in", "between", "between symmetric" -> 1;
          case "nullif" -> 2;
          default -> COMPARISONS.containsKey(name) && operands.size() == 2 ? 2 : 0;
        };
    return alwaysComputed == 0
        ? spelt(name, operands, site)
        : LargeOperands.computedOnce(
            name,
            operands,
            alwaysComputed,
            small -> requireNonNull(spelt(name, small, site)),
            site);
  }

  private static @Nullable Operand spelt(String name, List<Operand> operands, Site site) {
    Truth truth = test(name, operands, site);
    if (truth != null) {
      return truth.value();
    }
    return switch (name) {
      case "case" -> choice(operands, site);
      case "case of" -> choice(comparedWithFirst(operands, site), site);
      case "coalesce" -> coalesce(Casts.unify(operands, "COALESCE", site));
      case "nullif" -> nullIf(operands, site);
      case "value" -> operands.getFirst();
      default -> null;
    };
  }

  /**
   * The engine's order puts null first, so an operand needs a test for null only on the side where
   * null would pass.
   */
  public static Truth compare(Comparison comparison, Operand left, Operand right, Site site) {
    List<Operand> both = Casts.comparable(List.of(left, right), site);
    Operand a = both.getFirst();
    Operand b = both.getLast();
    if (comparison != Comparison.EQUAL && comparison != Comparison.NOT_EQUAL) {
      Comparing.requireOrdered(a);
    }
    if (a.isNull() || b.isNull()) {
      return Truth.UNKNOWN;
    }
    return new Truth(
        holds(comparison, a, b, site),
        holds(comparison.negated(), a, b, site),
        a.nullable() || b.nullable());
  }

  private static Expr holds(Comparison comparison, Operand a, Operand b, Site site) {
    List<Operand> guarded =
        switch (comparison) {
          case EQUAL -> a.nullable() && b.nullable() ? List.of(a) : List.of();
          case NOT_EQUAL -> List.of(a, b);
          case LESS, LESS_OR_EQUAL -> List.of(a);
          case GREATER, GREATER_OR_EQUAL -> List.of(b);
        };
    Expr test = new Expr.Compare(comparison, a.expr(), b.expr(), site.origin());
    return Truth.strict(test, test, guarded).holds();
  }

  private static @Nullable Truth test(String name, List<Operand> operands, Site site) {
    Comparison comparison = COMPARISONS.get(name);
    if (comparison != null && operands.size() == 2) {
      return compare(comparison, operands.getFirst(), operands.getLast(), site);
    }
    return switch (name) {
      case "and" -> Truth.all(truths(operands, "AND", site));
      case "or" -> Truth.any(truths(operands, "OR", site));
      case "not" -> Truth.of(operands.getFirst(), "NOT", site).not();
      case "is null" -> Truth.certain(new Expr.Not(Exprs.isPresent(operands.getFirst().expr())));
      case "is true" -> Truth.certain(asBoolean(Truth.of(operands.getFirst(), "IS", site).holds()));
      case "is false" -> Truth.certain(Truth.of(operands.getFirst(), "IS", site).fails());
      case "is not distinct" -> same(Casts.comparable(operands, site));
      case "between" -> between(operands.get(0), operands.get(1), operands.get(2), site);
      case "between symmetric" ->
          Truth.any(
              List.of(
                  between(operands.get(0), operands.get(1), operands.get(2), site),
                  between(operands.get(0), operands.get(2), operands.get(1), site)));
      case "in" -> among(Casts.comparable(operands, site), site);
      default -> null;
    };
  }

  /** A nullable boolean serves as its own condition, but not as that condition's value. */
  private static Expr asBoolean(Expr condition) {
    return new Expr.And(List.of(condition));
  }

  private static List<Truth> truths(List<Operand> operands, String use, Site site) {
    return operands.stream().map(operand -> Truth.of(operand, use, site)).toList();
  }

  private static Truth same(List<Operand> both) {
    return Truth.certain(Exprs.equal(both.getFirst().expr(), both.getLast().expr()));
  }

  private static Truth between(Operand value, Operand low, Operand high, Site site) {
    return Truth.all(
        List.of(
            compare(Comparison.GREATER_OR_EQUAL, value, low, site),
            compare(Comparison.LESS_OR_EQUAL, value, high, site)));
  }

  private static Truth among(List<Operand> operands, Site site) {
    Operand value = operands.getFirst();
    List<Operand> members = operands.subList(1, operands.size());
    List<Object> constants = new ArrayList<>();
    List<Truth> tests = new ArrayList<>();
    for (Operand member : members) {
      if (members.size() >= (value.type().kind().isText() ? LEAST_INDEXED_TEXTS : LEAST_INDEXED)
          && member.expr() instanceof Expr.Constant(Object constant)
          && constant != null) {
        constants.add(constant);
      } else {
        tests.add(compare(Comparison.EQUAL, value, member, site));
      }
    }
    if (!constants.isEmpty()) {
      KeyIndex index = KeyIndex.of(List.of(Column.ofValues(constants.toArray(), constants.size())));
      Expr found = Exprs.isPresent(new Expr.Lookup(index, List.of(value.expr()), "list"));
      tests.addFirst(Truth.strict(found, new Expr.Not(found), List.of(value)));
    }
    return Truth.any(tests);
  }

  private static List<Operand> comparedWithFirst(List<Operand> operands, Site site) {
    List<Operand> cases = new ArrayList<>(operands.subList(1, operands.size()));
    for (int i = 0; i + 1 < cases.size(); i += 2) {
      cases.set(i, compare(Comparison.EQUAL, operands.getFirst(), cases.get(i), site).value());
    }
    return cases;
  }

  /** The operands are each condition and its result, and then the result for none. */
  private static Operand choice(List<Operand> operands, Site site) {
    List<Operand> results =
        Casts.unify(
            IntStream.range(0, operands.size())
                .filter(i -> i % 2 == 1 || i == operands.size() - 1)
                .mapToObj(operands::get)
                .toList(),
            "CASE",
            site);
    Expr value = results.getLast().expr();
    for (int i = results.size() - 2; i >= 0; i--) {
      Expr condition = Truth.of(operands.get(2 * i), "CASE/WHEN", site).holds();
      value = new Expr.If(condition, results.get(i).expr(), value);
    }
    return new Operand(
        value, results.getFirst().type(), results.stream().anyMatch(Operand::nullable));
  }

  private static Operand coalesce(List<Operand> operands) {
    Expr value = operands.getLast().expr();
    for (Operand operand : operands.subList(0, operands.size() - 1).reversed()) {
      value =
          operand.nullable()
              ? new Expr.If(Truth.isPresent(operand), operand.expr(), value)
              : operand.expr();
    }
    return new Operand(
        value, operands.getFirst().type(), operands.stream().allMatch(Operand::nullable));
  }

  private static Operand nullIf(List<Operand> operands, Site site) {
    Operand first = operands.getFirst();
    Operand kept =
        first.type().kind() == SqlType.Kind.UNKNOWN
            ? Casts.unify(operands, "NULLIF", site).getFirst()
            : first;
    Expr equal = compare(Comparison.EQUAL, kept, operands.getLast(), site).holds();
    return new Operand(new Expr.If(equal, Expr.Constant.NULL, kept.expr()), kept.type(), true);
  }
}
