package io.spindle.spl.interpreter;

import io.spindle.engine.error.ErrorCode;
import io.spindle.engine.error.SpindleException;
import io.spindle.engine.table.Sequence;
import io.spindle.spl.grid.Cell;
import io.spindle.spl.grid.CellKind;
import io.spindle.spl.grid.Flow;
import io.spindle.spl.grid.Grid;
import io.spindle.spl.grid.Macros;
import io.spindle.spl.library.sql.Queries;
import io.spindle.spl.runtime.Frame;
import io.spindle.spl.runtime.Node;
import io.spindle.spl.runtime.Texts;
import io.spindle.spl.syntax.Arguments;
import io.spindle.spl.syntax.Syntax;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Binds a cell, when it is first reached, to the step that runs it. */
final class Statements {
  private final Routine routine;
  private final Grid grid;
  private final Flow flow;
  private final int slot;
  private final Cell cell;
  private final CellBinder binder;

  private Statements(Routine routine, int slot, String text) {
    this.routine = routine;
    this.grid = routine.grid();
    this.flow = routine.flow();
    this.slot = slot;
    Cell written = grid.cell(slot);
    this.cell = new Cell(written.kind(), text, written.start(), written.claimsBlock());
    this.binder = new CellBinder(routine, slot);
  }

  static Step bind(Routine routine, int point) {
    int slot = Flow.slotAt(point);
    Cell cell = routine.grid().cell(slot);
    if (cell.kind() == CellKind.FOR && point == Flow.reentry(slot)) {
      return new ForSteps.Repeat(routine, slot);
    }
    if (cell.kind().isElse() && point == Flow.entry(slot)) {
      return new Steps.Jump(routine.flow().afterBlock(slot));
    }
    return Macros.occurIn(cell.text())
        ? new Expanding(routine, slot)
        : new Statements(routine, slot, cell.text()).step();
  }

  private Step step() {
    return switch (cell.kind()) {
      case BLANK, CONSTANT, COMMENT -> new Steps.Jump(flow.next(slot));
      case CALCULATION -> new Steps.Calculate(binder.bind(expression()), slot, flow.next(slot));
      case EXECUTION -> new Steps.Execute(binder.bindForEffect(expression()), flow.next(slot));
      case IF, ELSE_IF ->
          new Steps.Branch(binder.bind(condition()), slot, flow.body(slot), flow.otherwise(slot));
      case ELSE -> withoutArguments(new Steps.Jump(flow.body(slot)));
      case FOR -> looping();
      case BREAK, NEXT, GOTO -> new Steps.Jump(flow.jump(slot, cell.rest()));
      case RETURN -> returning();
      case END -> cell.rest().isEmpty() ? new Steps.Jump(Flow.END) : raising();
      case FUNC -> new Steps.Jump(flow.afterBlock(slot));
      case FORK ->
          new BlockSteps.Fork(
              routine,
              slot,
              values("fork takes values with commas between them", Integer.MAX_VALUE));
      case TRY -> withoutArguments(new BlockSteps.Try(routine, slot));
      case CURSOR -> new BlockSteps.Channels(routine, slot, values("cursor takes one cursor", 1));
      case CLEAR -> clearing();
      case SQL -> querying();
    };
  }

  private Syntax expression() {
    return isAsWritten() ? grid.expression(slot) : cell.expression(grid.place(slot));
  }

  private Syntax condition() {
    if (cell.rest().isEmpty()) {
      throw new SpindleException(ErrorCode.SYNTAX, "if needs a condition");
    }
    return expression();
  }

  private Arguments arguments() {
    return isAsWritten() ? grid.arguments(slot) : cell.arguments(grid.place(slot));
  }

  /** Whether no macro was pasted into the cell. */
  private boolean isAsWritten() {
    // Not the record's equals, whose first call adds 10 ms to a start.
    return cell.text().equals(grid.cell(slot).text());
  }

  private Node[] values(String usage, int most) {
    Arguments arguments = arguments();
    if (!arguments.isPlainList() || arguments.all().size() > most) {
      throw new SpindleException(ErrorCode.SYNTAX, usage);
    }
    return binder.bindAll(arguments.all());
  }

  private Step withoutArguments(Step step) {
    if (!cell.rest().isEmpty()) {
      throw new SpindleException(
          ErrorCode.SYNTAX, "unexpected " + cell.rest() + "; it belongs in the next cell");
    }
    return step;
  }

  private Step looping() {
    String usage = "for takes a count, a,b,step, a sequence, a condition, cs,n or cs;x";
    List<List<List<Syntax>>> sections = arguments().sections();
    if (sections.size() != 2) {
      return new ForSteps.Enter(routine, slot, values(usage, 3), null);
    }
    Arguments first = new Arguments(sections.subList(0, 1));
    List<Syntax> keys = new Arguments(sections.subList(1, 2)).all();
    if (!first.isPlainList() || first.all().size() > 2 || keys.size() != 1) {
      throw new SpindleException(ErrorCode.SYNTAX, usage);
    }
    return new ForSteps.Enter(
        routine, slot, binder.bindAll(first.all()), binder.bind(keys.getFirst()));
  }

  /** A script returns several values as a sequence, and a block only the first. */
  private Step returning() {
    Node[] values = values("return takes values with commas between them", Integer.MAX_VALUE);
    boolean inBlock = flow.routineOf(slot) >= 0;
    Node value = values.length == 0 ? new Nodes.Constant(null) : values[0];
    LastReturn last = LastReturn.of(routine.interpreter().session());
    int next = flow.next(slot);
    return new Step() {
      @Override
      int run(Frame frame) {
        Object result;
        if (values.length <= 1) {
          result = value.eval(frame);
        } else {
          @Nullable Object[] results = Nodes.evalAll(values, frame);
          result = inBlock ? results[0] : Sequence.of(results);
        }
        last.note(frame, next, values.length > 1 && !inBlock ? result : null);
        return routine.returning(result);
      }
    };
  }

  private Step querying() {
    Arguments written = arguments();
    if (!written.isPlainList()) {
      throw new SpindleException(
          ErrorCode.SYNTAX, "after the query's ; come its values, with commas between them");
    }
    Node[] values = binder.bindAll(written.all());
    Grid grid = routine.grid();
    Node connection = cell.hasConnection() ? binder.bind(cell.connection(grid.place(slot))) : null;
    Node query =
        new Node() {
          @Override
          public @Nullable Object eval(Frame frame) {
            frame.planner().settle();
            List<@Nullable Object> given = Arrays.asList(Nodes.evalAll(values, frame));
            return connection == null
                ? Queries.table(cell.sql(), given, frame)
                : Queries.inCell(
                    connection.eval(frame), cell.sql(), given, grid.origin(slot), frame);
          }
        };
    return new Steps.Calculate(query, slot, flow.next(slot));
  }

  private Step raising() {
    Node message = binder.bind(expression());
    return new Step() {
      @Override
      int run(Frame frame) {
        throw new SpindleException(ErrorCode.RAISED_BY_SCRIPT, Texts.of(message.eval(frame)));
      }
    };
  }

  /** {@code A1} is a cell, {@code A1:C2} a range and {@code A1:} a cell with its block. */
  private Step clearing() {
    BitSet slots = new BitSet();
    for (List<List<Syntax>> section : arguments().sections()) {
      for (List<Syntax> item : section) {
        int from = grid.requireCell(item.getFirst());
        boolean block = item.getLast() instanceof Syntax.Omitted;
        Arrays.stream(
                grid.range(
                    from, block ? grid.blockEnd(from) - 1 : grid.requireCell(item.getLast())))
            .forEach(slots::set);
      }
    }
    int[] cleared = slots.stream().toArray();
    int next = flow.next(slot);
    return new Step() {
      @Override
      int run(Frame frame) {
        for (int each : cleared) {
          frame.setCell(each, null);
        }
        return next;
      }
    };
  }

  /** A cell with macros, which is bound again whenever they expand differently. */
  private static final class Expanding extends Step {
    private final Routine routine;
    private final int slot;
    private String text = "";
    private @Nullable Step bound;

    Expanding(Routine routine, int slot) {
      this.routine = routine;
      this.slot = slot;
    }

    @Override
    int run(Frame frame) {
      String expanded = routine.expand(routine.grid().cell(slot).text(), frame);
      if (bound == null || !expanded.equals(text)) {
        bound = new Statements(routine, slot, expanded).step();
        text = expanded;
      }
      return bound.run(frame);
    }
  }
}
