package io.spindle.engine.group;

import static io.spindle.engine.column.Lanes.NULL;
import static java.util.Objects.requireNonNull;

import io.spindle.engine.codegen.Op;
import io.spindle.engine.column.LaneStatistics;
import io.spindle.engine.term.Code;
import io.spindle.engine.term.Term;
import java.lang.classfile.Opcode;
import java.util.Arrays;
import java.util.List;

/**
 * Numbers every possible key by reading its parts as the digits of one number, so codes order as
 * keys do.
 */
public final class KeyCodes {
  /** The count of possible keys where it is too large to number them. */
  public static final long TOO_MANY = Long.MAX_VALUE;

  private final List<LaneStatistics> ranges;

  public KeyCodes(List<LaneStatistics> ranges) {
    this.ranges = ranges;
  }

  /** How many keys are possible. */
  public long count() {
    return countFrom(0);
  }

  /** Sets {@code codes[i]} to the code of the key made of each {@code lanes[part][i]}. */
  public void encode(long[][] lanes, int count, long[] codes) {
    Arrays.fill(codes, 0, count, 0);
    for (int part = 0; part < lanes.length; part++) {
      addDigit(lanes[part], count, base(ranges.get(part)), digits(ranges.get(part)), codes);
    }
  }

  /** Generates what {@link #encode} computes. */
  Op emit(List<Term> keys, Code code) {
    Op number = null;
    for (int part = 0; part < keys.size(); part++) {
      Term key = keys.get(part);
      Op digit =
          code.orElse(
              key,
              code.presentLane(key).with(Opcode.LSUB, code.literal(base(ranges.get(part)))),
              Op.ofLong(0));
      number =
          number == null
              ? digit
              : number
                  .with(Opcode.LMUL, code.literal(digits(ranges.get(part))))
                  .with(Opcode.LADD, digit);
    }
    return requireNonNull(number);
  }

  /** Turns codes into the lanes of one part of their keys, in place. */
  long[] decode(int part, long[] codes) {
    LaneStatistics range = ranges.get(part);
    long below = countFrom(part + 1);
    long digits = digits(range);
    long base = base(range);
    boolean hasNulls = range.hasNulls();
    for (int i = 0; i < codes.length; i++) {
      long above = below == 1 ? codes[i] : codes[i] / below;
      long digit = part == 0 ? above : above % digits;
      codes[i] = digit == 0 && hasNulls ? NULL : base + digit;
    }
    return codes;
  }

  private long countFrom(int part) {
    long count = 1;
    for (LaneStatistics range : ranges.subList(part, ranges.size())) {
      count = digits(range) > TOO_MANY / count ? TOO_MANY : count * digits(range);
    }
    return count;
  }

  private static void addDigit(long[] lanes, int count, long base, long digits, long[] codes) {
    for (int i = 0; i < count; i++) {
      codes[i] = codes[i] * digits + (lanes[i] == NULL ? 0 : lanes[i] - base);
    }
  }

  private static long digits(LaneStatistics range) {
    return range.span() == TOO_MANY
        ? TOO_MANY
        : Math.max(1, range.span() + (range.hasNulls() ? 1 : 0));
  }

  private static long base(LaneStatistics range) {
    return range.min() - (range.hasNulls() ? 1 : 0);
  }
}
