package io.spindle.engine.group;

import static io.spindle.engine.column.Lanes.NULL;

import io.spindle.engine.codegen.KernelCache;
import io.spindle.engine.codegen.Op;
import io.spindle.engine.column.Lanes;
import io.spindle.engine.term.Batch;
import io.spindle.engine.term.Code;
import io.spindle.engine.term.Program;
import io.spindle.engine.term.Term;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Each group's row count and totals, side by side in one array. With several groups one generated
 * loop computes and adds them all; with one group, each is added up in a register.
 */
final class Sums implements Fold<Sums.State> {
  /** The slot of the row count. */
  static final int ROWS = 0;

  /** More totals than this are split over several loops, to stay within what HotSpot compiles. */
  private static final int SLOTS_PER_LOOP = 24;

  /** Which part of a term is added. */
  enum Part {
    LANE(0, -1),
    HIGH_HALF(Integer.SIZE, -1),
    LOW_HALF(0, 0xFFFFFFFFL),
    FLOAT(0, -1);

    final int shift;
    final long mask;

    Part(int shift, long mask) {
      this.shift = shift;
      this.mask = mask;
    }
  }

  static final class State {
    long[] totals = {};
    long fetched;
  }

  private record Addend(Term term, Part part) {}

  private final KernelCache kernels;
  private final boolean oneGroup;
  private final List<Addend> addends = new ArrayList<>();
  private Function<Code, Op> groupOfRow = _ -> Op.Parameter.GROUPS.at(Op.Parameter.I, TypeKind.INT);
  private boolean areInRuns;
  private volatile @Nullable List<Program> programs;

  Sums(KernelCache kernels, boolean oneGroup) {
    this.kernels = kernels;
    this.oneGroup = oneGroup;
  }

  /**
   * The slot of a total, in which nulls count for nothing. A FLOAT part must be of a FLOAT term.
   */
  int slotFor(Term term, Part part) {
    Addend addend = new Addend(term, part);
    if (!addends.contains(addend)) {
      addends.add(addend);
    }
    return 1 + addends.indexOf(addend);
  }

  int slots() {
    return 1 + addends.size();
  }

  /** Whether the order of the rows can change a total. */
  boolean addsFloats() {
    return addends.stream().anyMatch(addend -> addend.part() == Part.FLOAT);
  }

  long total(State state, int group, int slot) {
    return state.totals[group * slots() + slot];
  }

  /** One slot of some groups. */
  long[] totals(State state, int[] groups, int slot) {
    long[] picked = new long[groups.length];
    int stride = slots();
    for (int i = 0; i < picked.length; i++) {
      picked[i] = state.totals[groups[i] * stride + slot];
    }
    return picked;
  }

  @Override
  public State newState() {
    return new State();
  }

  @Override
  public void reserve(State state, int limit) {
    state.totals = Fold.withRoom(state.totals, (long) limit * slots());
  }

  @Override
  public void add(State state, Batch batch, int[] groups) {
    if (addends.isEmpty() && areInRuns && !oneGroup) {
      countRuns(state.totals, groups, batch.size());
      return;
    }
    state.fetched = Fold.fetch(state.totals, slots(), groups, batch.size());
    if (isGenerated(batch)) {
      for (Program program : programs()) {
        program.run(batch, groups, state.totals);
      }
      return;
    }
    for (int slot = 0; slot < slots(); slot++) {
      addSlot(state.totals, slot, batch, groups);
    }
  }

  /** Says that each group's rows are adjacent, and that groups are numbered as they come. */
  void expectRuns() {
    areInRuns = true;
  }

  /**
   * Notes where each group ends, since adding to one count again and again waits for each store.
   */
  private static void countRuns(long[] counts, int[] groups, int size) {
    long before = counts[groups[0]];
    for (int i = 0; i < size; i++) {
      counts[groups[i]] = i + 1L;
    }
    for (int group = groups[size - 1]; group > groups[0]; group--) {
      counts[group] -= counts[group - 1];
    }
    counts[groups[0]] += before;
  }

  /** Whether {@link #add} runs a generated loop for batches like this. */
  boolean isGenerated(Batch batch) {
    return !oneGroup && kernels.repays(batch.capacity());
  }

  /**
   * Has the generated loop compute each row's group itself, and ignore the list that it is given.
   */
  void computeGroupsBy(Function<Code, Op> group) {
    groupOfRow = group;
  }

  @Override
  public void merge(State state, State later, int[] from, int[] to) {
    int stride = slots();
    for (int slot = 0; slot < stride; slot++) {
      boolean floats = slot != ROWS && addends.get(slot - 1).part() == Part.FLOAT;
      for (int i = 0; i < from.length; i++) {
        long more = later.totals[from[i] * stride + slot];
        int at = to[i] * stride + slot;
        state.totals[at] =
            floats
                ? Lanes.addToFloatBits(state.totals[at], Double.longBitsToDouble(more))
                : state.totals[at] + more;
      }
    }
  }

  private void addSlot(long[] totals, int slot, Batch batch, int[] groups) {
    int count = batch.size();
    Addend addend = slot == ROWS ? null : addends.get(slot - 1);
    if (oneGroup) {
      totals[slot] =
          addend == null
              ? totals[slot] + count
              : addend.part() == Part.FLOAT
                  ? withFloats(totals[slot], batch.lanes(addend.term()), count)
                  : totals[slot] + sumOfIntegers(batch.lanes(addend.term()), count, addend);
      return;
    }
    long[] lanes = addend == null ? totals : batch.lanes(addend.term());
    for (int i = 0; i < count; i++) {
      int at = groups[i] * slots() + slot;
      if (addend == null) {
        totals[at]++;
      } else if (lanes[i] != NULL) {
        Part part = addend.part();
        totals[at] =
            part == Part.FLOAT
                ? Lanes.addToFloatBits(totals[at], Lanes.toFloat(lanes[i]))
                : totals[at] + (lanes[i] >> part.shift & part.mask);
      }
    }
  }

  /** Goes on from the total, so that where batches are cut makes no difference. */
  private static long withFloats(long total, long[] lanes, int count) {
    double sum = Double.longBitsToDouble(total);
    for (int i = 0; i < count; i++) {
      sum += lanes[i] == NULL ? 0 : Lanes.toFloat(lanes[i]);
    }
    return Double.doubleToRawLongBits(sum);
  }

  private static long sumOfIntegers(long[] lanes, int count, Addend addend) {
    long sum = 0;
    if (addend.part() == Part.LANE && !addend.term().isNullable()) {
      for (int i = 0; i < count; i++) {
        sum += lanes[i];
      }
      return sum;
    }
    int shift = addend.part().shift;
    long mask = addend.part().mask;
    for (int i = 0; i < count; i++) {
      sum += lanes[i] == NULL ? 0 : lanes[i] >> shift & mask;
    }
    return sum;
  }

  private List<Program> programs() {
    List<Program> current = programs;
    if (current == null) {
      current =
          IntStream.range(0, Math.ceilDiv(slots(), SLOTS_PER_LOOP))
              .mapToObj(this::generate)
              .toList();
      programs = current;
    }
    return current;
  }

  private Program generate(int loop) {
    Code code = new Code();
    Op first = code.declare(groupOfRow.apply(code).with(Opcode.IMUL, Op.ofInt(slots())));
    for (int slot = loop * SLOTS_PER_LOOP;
        slot < Math.min(slots(), (loop + 1) * SLOTS_PER_LOOP);
        slot++) {
      Op at = first.with(Opcode.IADD, Op.ofInt(slot));
      Op total = Op.Parameter.OUT.at(at, TypeKind.LONG);
      code.store(
          at,
          slot == ROWS
              ? total.with(Opcode.LADD, Op.ofLong(1))
              : plus(total, addends.get(slot - 1), code));
    }
    return code.finish(kernels);
  }

  private static Op plus(Op total, Addend addend, Code code) {
    Term term = addend.term();
    Part part = addend.part();
    if (part == Part.FLOAT) {
      return Code.lanes(
          TypeKind.LONG,
          "addToFloatBits",
          total,
          code.orElse(term, code.asFloat(term), new Op.Constant(0, TypeKind.DOUBLE)));
    }
    Op bits =
        code.presentLane(term)
            .with(Opcode.LSHR, Op.ofInt(part.shift))
            .with(Opcode.LAND, Op.ofLong(part.mask));
    return total.with(Opcode.LADD, code.orElse(term, bits, Op.ofLong(0)));
  }
}
