package io.spindle.spl.grid;

import io.spindle.engine.error.SpindleException;
import io.spindle.spl.syntax.Arguments;
import io.spindle.spl.syntax.Syntax;
import java.util.BitSet;

/** The cells and variables that one cell reads and overwrites, as numbers from {@link Liveness}. */
final class Uses {
  /** Read before this cell has overwritten them. */
  final BitSet reads = new BitSet();

  /** Overwritten whenever the cell runs to its end. */
  final BitSet writes = new BitSet();

  /** Overwritten after the cell has read them. */
  final BitSet writesAfterRead = new BitSet();

  /** Read in several places, or in a function's argument, which may run many times. */
  final BitSet repeated = new BitSet();

  /** Whether it runs text that is not known yet, which could read anything. */
  boolean readsAll;

  private final BitSet seen = new BitSet();
  private final Liveness names;
  private final Grid grid;
  private final int slot;

  Uses(Liveness names, Grid grid, int slot) {
    this.names = names;
    this.grid = grid;
    this.slot = slot;
    Cell cell = grid.cell(slot);
    readsAll = cell.kind().runs() && Macros.occurIn(cell.text());
    try {
      if (cell.kind() == CellKind.SQL && cell.hasConnection()) {
        step(cell.connection(grid.place(slot)));
      }
      switch (cell.kind()) {
        case CALCULATION, EXECUTION, IF, ELSE_IF, END -> step(grid.expression(slot));
        case FOR, FORK, RETURN, CURSOR, SQL -> grid.arguments(slot).all().forEach(this::step);
        default -> {}
      }
    } catch (SpindleException _) {
      // A malformed cell fails if it runs, and is no error if it does not.
      return;
    }
    if (cell.kind() == CellKind.CALCULATION || cell.kind() == CellKind.SQL) {
      write(slot);
    }
  }

  private void step(Syntax syntax) {
    switch (syntax) {
      case Syntax.Comma comma -> comma.steps().forEach(this::step);
      case Syntax.Assign assign
          when assign.operator() == null && assign.target() instanceof Syntax.Name target -> {
        visit(assign.value(), false);
        write(names.keyOf(target));
      }
      default -> visit(syntax, false);
    }
  }

  private void visit(Syntax syntax, boolean inArgument) {
    switch (syntax) {
      case Syntax.Name name -> read(names.keyOf(name), inArgument);
      case Syntax.ThisCell _ -> read(slot, true);
      case Syntax.CellRange range -> {
        for (int member :
            grid.range(grid.requireCell(range.from()), grid.requireCell(range.to()))) {
          read(member, true);
        }
      }
      case Syntax.Invocation call -> {
        read(names.keyOf(call.name()), true);
        visitArguments(call, call.arguments());
      }
      case Syntax.MemberCall call -> {
        visit(call.receiver(), inArgument);
        visitArguments(call, call.arguments());
      }
      default -> syntax.children().forEach(child -> visit(child, inArgument));
    }
  }

  private void visitArguments(Syntax call, Arguments arguments) {
    readsAll |= names.runsText(call);
    arguments.all().forEach(argument -> visit(argument, true));
  }

  private void read(int key, boolean manyTimes) {
    if (manyTimes || seen.get(key)) {
      repeated.set(key);
    }
    if (!writes.get(key)) {
      reads.set(key);
    }
    seen.set(key);
  }

  private void write(int key) {
    writes.set(key);
    writesAfterRead.set(key, seen.get(key));
  }
}
