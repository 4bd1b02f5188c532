package io.spindle.engine.term;

import static io.spindle.engine.column.Lanes.NULL;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.spindle.engine.codegen.Op;
import io.spindle.engine.column.Dictionary;
import io.spindle.engine.column.LaneStatistics;
import io.spindle.engine.column.Lanes;
import io.spindle.engine.column.Type;
import io.spindle.engine.error.ErrorCode;
import io.spindle.engine.error.SpindleException;
import io.spindle.engine.function.Comparison;
import io.spindle.engine.value.Values;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Binds comparisons, boolean logic and choices. A method gives null where it has no unboxed form.
 */
public final class Logic {
  private static final long LARGEST_EXACT_FLOAT = 1L << 53;

  private final Formulas formulas;

  Logic(Formulas formulas) {
    this.formulas = formulas;
  }

  /** A boolean that is never null: whether the term is neither null nor false. */
  public Term truth(Term term) {
    if (term instanceof Literal literal) {
      return Literal.of(Values.isTrue(literal.value()));
    }
    if (term instanceof ComputedText) {
      return TextFunction.isPresent(term);
    }
    if (!term.hasLanes()) {
      return test(false, List.of(term), values -> row -> Values.isTrue(values.getFirst().at(row)));
    }
    if (term.type() != Type.Simple.BOOLEAN) {
      return isPresent(term);
    }
    return term.isNullable() || term instanceof Tabulated || term instanceof Load
        ? inRange(term, 1, 1, false)
        : term;
  }

  /** Whether a term that has lanes is not null. */
  public Term isPresent(Term term) {
    return inRange(term, NULL + 1, Long.MAX_VALUE, false);
  }

  public Term not(Term term) {
    Term truth = truth(term);
    return switch (truth) {
      case InRange range -> range.negate(formulas.kernels());
      case InSet set -> set.negate();
      default -> inRange(truth, 0, 0, false);
    };
  }

  /** The one test that says that two hold, if they are ranges, or masks, of the same term. */
  public @Nullable Term intersect(Term a, Term b) {
    if (a instanceof InSet x && b instanceof InSet y) {
      return x.intersect(y);
    }
    return a instanceof InRange x && b instanceof InRange y
        ? x.intersect(y, formulas.kernels())
        : null;
  }

  /** Joins conditions by and, or else by or. */
  Term connect(List<Term> operands, boolean and, Formula.Meaning meaning) {
    List<Term> truths =
        operands.stream()
            .map(this::truth)
            .filter(
                truth ->
                    !(truth instanceof Literal literal && Values.isTrue(literal.value()) == and))
            .toList();
    if (truths.size() <= 1) {
      return truths.isEmpty() ? Literal.of(and) : truths.getFirst();
    }
    Term members =
        and
            ? null
            : truths.getFirst() instanceof TextFunction
                ? TextFunction.union(truths)
                : InRange.union(truths);
    if (members != null) {
      return members;
    }
    if (truths.stream().skip(1).anyMatch(Term::failsEagerly)) {
      return test(false, operands, meaning);
    }
    Term decided = Literal.of(!and);
    return generatedTest(
        operands,
        meaning,
        code -> {
          Code.Value result = code.value(truths.getFirst());
          for (Term next : truths.subList(1, truths.size())) {
            // Where nothing can fail, computing it all is cheaper than a branch that may be
            // mispredicted.
            result =
                next.canFail()
                    ? code.choose(and ? result.op() : result.op().not(), next, decided)
                    : code.define(
                        result.op().with(and ? Opcode.IAND : Opcode.IOR, code.value(next).op()),
                        Op.Constant.FALSE);
          }
          return result;
        });
  }

  @Nullable Term choose(Term condition, Term then, Term otherwise, Formula.Meaning meaning) {
    Term truth = truth(condition);
    if (truth instanceof Literal literal) {
      return Values.isTrue(literal.value()) ? then : otherwise;
    }
    Type type = commonType(then, otherwise);
    if (type == null) {
      Term stored = TextChoice.of(truth, then, otherwise);
      return stored != null ? stored : TextWriters.choice(truth, then, otherwise);
    }
    Term first = convert(then, type);
    Term second = convert(otherwise, type);
    LaneStatistics statistics = first.statistics().union(second.statistics());
    List<Term> operands = List.of(condition, then, otherwise);
    if (first.failsEagerly() || second.failsEagerly()) {
      return formulas.boxed(type, statistics, false, operands, meaning);
    }
    return formulas.generated(
        type,
        statistics,
        false,
        operands,
        meaning,
        code -> code.choose(code.value(truth).op(), first, second));
  }

  @Nullable Term compare(Comparison comparison, Term left, Term right, Formula.Meaning meaning) {
    Term forLeft = standIn(left, right);
    Term forRight = standIn(right, left);
    if (forLeft != null || forRight != null) {
      return compare(
          comparison,
          forLeft == null ? left : forLeft,
          forRight == null ? right : forRight,
          meaning);
    }
    if (right instanceof Literal literal) {
      Term test = compareWithConstant(comparison, left, literal.value());
      if (test != null) {
        return test;
      }
    } else if (left instanceof Literal literal) {
      Term test = compareWithConstant(comparison.mirrored(), right, literal.value());
      if (test != null) {
        return test;
      }
    }
    Term changes = right instanceof Shifted before ? before.comparedWith(left, comparison) : null;
    if (changes != null) {
      return changes;
    }
    List<Term> operands = List.of(left, right);

    Type type = commonType(left, right);
    if (type != null && type.isOrdered()) {
      Term a = convert(left, type);
      Term b = convert(right, type);
      return generatedTest(
          operands,
          meaning,
          code -> code.define(code.lane(a).is(comparison, code.lane(b)), Op.Constant.FALSE));
    }
    if (ComputedText.isText(left) && ComputedText.isText(right)) {
      return TextFunction.compare(comparison, left, right);
    }
    Term halved =
        left.hasLanes()
            ? compareInHalfSteps(comparison, left, right)
            : compareInHalfSteps(comparison.mirrored(), right, left);
    if (halved != null) {
      return halved;
    }
    Term scaled = compareDecimals(comparison, left, right, meaning);
    if (scaled != null || !isExactAsFloat(left) || !isExactAsFloat(right)) {
      return scaled;
    }
    return generatedTest(
        operands,
        meaning,
        code -> {
          Op order =
              Op.call(
                  TypeKind.LONG,
                  Values.class,
                  "compareFloats",
                  code.asFloat(left),
                  code.asFloat(right));
          Op withNulls =
              code.orElse(
                  left,
                  code.orElse(right, order, Op.ofLong(1)),
                  code.orElse(right, Op.ofLong(-1), Op.ofLong(0)));
          return code.define(withNulls.is(comparison, Op.ofLong(0)), Op.Constant.FALSE);
        });
  }

  /** What compares with an exact number or null as a quotient does, if the terms are such. */
  private @Nullable Term standIn(Term term, Term other) {
    Quotient quotient = Quotient.behind(term);
    int places = other.type() == Type.Simple.NOTHING ? 0 : Calculation.scaleOf(other.type());
    return quotient == null || places < 0 ? null : quotient.standIn(places, formulas);
  }

  private @Nullable Term compareInHalfSteps(Comparison comparison, Term exact, Term boxed) {
    boolean isNull = exact instanceof Literal literal && literal.value() == null;
    int scale = isNull ? 0 : Calculation.scaleOf(exact.type());
    Term halves =
        scale < 0 || exact.statistics().magnitude() >= HalfSteps.LIMIT
            ? null
            : HalfSteps.of(boxed, scale, formulas.rows());
    if (halves == null || isNull) {
      return halves == null ? null : compareWithConstant(comparison.mirrored(), halves, null);
    }
    return generatedTest(
        List.of(exact, halves),
        values ->
            row ->
                comparison.test(
                    HalfSteps.of(values.getFirst().at(row), scale), values.getLast().at(row)),
        code -> {
          Op doubled = code.value(exact).op().with(Opcode.LMUL, Op.ofLong(2));
          return code.define(
              code.orElse(exact, doubled, Op.ofLong(NULL)).is(comparison, code.lane(halves)),
              Op.Constant.FALSE);
        });
  }

  /** Compares exact numbers of two scales at the larger, if their lanes still fit there. */
  private @Nullable Term compareDecimals(
      Comparison comparison, Term left, Term right, Formula.Meaning meaning) {
    int difference = Calculation.scaleOf(left.type()) - Calculation.scaleOf(right.type());
    Term coarse = difference < 0 ? left : right;
    if (Calculation.scaleOf(coarse.type()) < 0) {
      return null;
    }
    long factor = Lanes.powerOfTen(Math.abs(difference));
    if (coarse.statistics().magnitude() >= Long.MAX_VALUE / factor) {
      return null;
    }
    return generatedTest(
        List.of(left, right),
        meaning,
        code -> {
          Op product = code.value(coarse).op().with(Opcode.LMUL, Op.ofLong(factor));
          Op fine = code.orElse(coarse, product, Op.ofLong(NULL));
          Op test =
              difference < 0
                  ? fine.is(comparison, code.lane(right))
                  : code.lane(left).is(comparison, fine);
          return code.define(test, Op.Constant.FALSE);
        });
  }

  private @Nullable Term compareWithConstant(
      Comparison comparison, Term term, @Nullable Object constant) {
    if (ComputedText.hasBytes(term)
        && comparison.isEquality()
        && constant instanceof String text
        && UTF_8.newEncoder().canEncode(text)) {
      Term equal = TextFunction.equalTo(term, text);
      return comparison == Comparison.EQUAL ? equal : not(equal);
    }
    if (constant == null && term instanceof ComputedText && comparison.isEquality()) {
      return comparison == Comparison.EQUAL ? not(term) : truth(term);
    }
    if (constant == null && term.hasLanes()) {
      return range(comparison, term, NULL, NULL);
    }
    if (constant == null || !(term.type().isOrdered() || term.type() == Type.Simple.FLOAT)) {
      return null;
    }
    LaneStatistics lanes = term.statistics();
    if (lanes.isEmpty()) {
      return range(comparison, term, NULL + 1, NULL + 1);
    }
    try {
      return range(comparison, term, firstLane(term, constant, 0), lastLane(term, constant));
    } catch (SpindleException differentKinds) {
      return comparison.isEquality() ? range(comparison, term, 1, 0) : null;
    }
  }

  /**
   * The comparison with a constant that the lanes from {@code first} to {@code last}, perhaps none,
   * equal.
   */
  private Term range(Comparison comparison, Term term, long first, long last) {
    return switch (comparison) {
      case EQUAL, NOT_EQUAL -> inRange(term, first, last, comparison == Comparison.NOT_EQUAL);
      case LESS ->
          first == NULL ? inRange(term, 1, 0, false) : inRange(term, NULL, first - 1, false);
      case LESS_OR_EQUAL -> inRange(term, NULL, last, false);
      case GREATER ->
          last == Long.MAX_VALUE
              ? inRange(term, 1, 0, false)
              : inRange(term, last + 1, Long.MAX_VALUE, false);
      case GREATER_OR_EQUAL -> inRange(term, first, Long.MAX_VALUE, false);
    };
  }

  private static long lastLane(Term term, Object constant) {
    boolean noneAbove = Values.compare(term.type().decode(term.statistics().max()), constant) <= 0;
    return noneAbove ? term.statistics().max() : firstLane(term, constant, 1) - 1;
  }

  /**
   * The first lane whose value compares with the constant as {@code least} or more, by bisection.
   */
  private static long firstLane(Term term, Object constant, int least) {
    long low = term.statistics().min();
    long high = term.statistics().max();
    if (Values.compare(term.type().decode(high), constant) < least) {
      if (high == Long.MAX_VALUE) {
        throw new SpindleException(ErrorCode.OUT_OF_RANGE, "no lane is as large as " + constant);
      }
      return high + 1;
    }
    while (low < high) {
      long middle = low + ((high - low) >>> 1);
      if (Values.compare(term.type().decode(middle), constant) < least) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  private static boolean isExactAsFloat(Term term) {
    return Formulas.isNumber(term.type())
        && (term.type() != Type.Simple.INTEGER
            || term.statistics().magnitude() <= LARGEST_EXACT_FLOAT);
  }

  /** The type whose lanes hold both terms' values unchanged. */
  private static @Nullable Type commonType(Term a, Term b) {
    Type x = a.type() == Type.Simple.NOTHING ? b.type() : a.type();
    Type y = b.type() == Type.Simple.NOTHING ? x : b.type();
    if (x.equals(y)) {
      return x.hasLanes() && !(x instanceof Type.TextAt) ? x : null;
    }
    if (x instanceof Type.Coded(Dictionary first) && y instanceof Type.Coded(Dictionary second)) {
      return new Type.Coded(first.union(second));
    }
    if (Formulas.isNumber(x) && Formulas.isNumber(y)) {
      return Formulas.isFloat(x) && Formulas.isFloat(y) ? Type.Simple.FLOAT : Type.Simple.NUMBER;
    }
    return null;
  }

  /** A term's values in the lanes of the type that {@link #commonType} gave. */
  private Term convert(Term term, Type type) {
    if (term.type().equals(type)) {
      return term;
    }
    if (term instanceof Literal literal
        && (literal.value() == null || type.encode(literal.value()) != NULL)) {
      return literal.as(type);
    }
    if (term.type() == Type.Simple.NOTHING) {
      return Retyped.of(term, type);
    }
    if (type instanceof Type.Coded) {
      return Tabulated.ofLanes(
          term, type, lane -> Formula.encode(type, term.type().decodeOrNull(lane)));
    }
    return formulas.generated(
        type,
        Term.anyValue(type, term.isNullable()),
        false,
        List.of(term),
        List::getFirst,
        code ->
            code.define(
                type == Type.Simple.FLOAT ? code.asFloat(term) : Calculation.asNumber(term, code),
                code.value(term).isNull()));
  }

  private Term inRange(Term term, long low, long high, boolean negated) {
    return InRange.of(term, low, high, negated, formulas.kernels());
  }

  private Term test(boolean canFail, List<Term> operands, Formula.Meaning meaning) {
    return formulas.boxed(
        Type.Simple.BOOLEAN, Term.anyValue(Type.Simple.BOOLEAN, false), canFail, operands, meaning);
  }

  private Term generatedTest(
      List<Term> operands, Formula.Meaning meaning, Formula.Emitter emitter) {
    return formulas.generated(
        Type.Simple.BOOLEAN,
        Term.anyValue(Type.Simple.BOOLEAN, false),
        false,
        operands,
        meaning,
        emitter);
  }
}
