package io.spindle.engine.term;

import io.spindle.engine.codegen.KernelCache;
import io.spindle.engine.codegen.Op;
import io.spindle.engine.column.LaneStatistics;
import io.spindle.engine.column.Lanes;
import io.spindle.engine.column.Misfit;
import io.spindle.engine.column.Type;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A quotient of exact numbers. Each has places of its own, and so is boxed; but to round or compare
 * it, a division of integers will do. Its public method is for generated code.
 */
public final class Quotient extends Formula {
  /** Integers below this divide to no quotient that 16 digits would round onto a step or a tie. */
  private static final long LIMIT = 100_000_000_000_000L;

  private final Term dividend;
  private final Term divisor;

  private Quotient(List<Term> operands, Meaning meaning, KernelCache kernels) {
    super(Type.Simple.ANY, LaneStatistics.UNKNOWN, true, operands, meaning, null, kernels);
    this.dividend = operands.getFirst();
    this.divisor = operands.getLast();
  }

  /** The term, or null unless both operands have lanes of one scale each. */
  static @Nullable Term of(List<Term> operands, Meaning meaning, KernelCache kernels) {
    return operands.stream().allMatch(operand -> Calculation.scaleOf(operand.type()) >= 0)
        ? new Quotient(operands, meaning, kernels)
        : null;
  }

  /** The quotient that a term is, with or without a name. */
  static @Nullable Quotient behind(Term term) {
    return (term instanceof Shared shared ? shared.formula() : term) instanceof Quotient quotient
        ? quotient
        : null;
  }

  /** Ten times the quotient's whole part, and a last digit of 0, 3, 5 or 7 that tells its rest. */
  public static long inTenths(long dividend, long divisor) {
    if (divisor == 0) {
      throw new Misfit("a divisor is zero");
    }
    long rest = Math.abs(dividend % divisor);
    long digit = rest == 0 ? 0 : Long.signum(2 * rest - Math.abs(divisor)) * 5L / 2 + 5;
    return dividend / divisor * 10 + ((dividend ^ divisor) < 0 ? -digit : digit);
  }

  /**
   * A decimal with one place more than {@code places}, which rounds to so many as the quotient
   * does, and compares alike with numbers that have so many; null if lanes are too narrow for that.
   */
  @Nullable Term standIn(int places, Formulas formulas) {
    int shift = places + Calculation.scaleOf(divisor.type()) - Calculation.scaleOf(dividend.type());
    if (Math.abs(shift) + places >= Lanes.MAX_SCALE) {
      return null;
    }
    long up = Lanes.powerOfTen(Math.max(0, shift));
    long down = Lanes.powerOfTen(Math.max(0, -shift));
    if (dividend.statistics().magnitude() >= LIMIT / up
        || divisor.statistics().magnitude() >= LIMIT / down) {
      return null;
    }
    List<Term> operands = List.of(dividend, divisor);
    long most = 10 * (dividend.statistics().magnitude() * up + 1);
    Type type = new Type.Decimal(places + 1);
    return formulas.generated(
        type,
        LaneStatistics.between(-most, most, dividend.isNullable() || divisor.isNullable()),
        divisor.statistics().min() <= 0 && divisor.statistics().max() >= 0,
        operands,
        values ->
            row ->
                values.getFirst().at(row) instanceof Number a
                        && values.getLast().at(row) instanceof Number b
                    ? type.decode(
                        inTenths(dividend.type().encode(a) * up, divisor.type().encode(b) * down))
                    : null,
        code ->
            code.define(
                Op.call(
                    TypeKind.LONG,
                    Quotient.class,
                    "inTenths",
                    code.value(dividend).op().with(Opcode.LMUL, Op.ofLong(up)),
                    code.value(divisor).op().with(Opcode.LMUL, Op.ofLong(down))),
                code.anyNull(operands)));
  }
}
