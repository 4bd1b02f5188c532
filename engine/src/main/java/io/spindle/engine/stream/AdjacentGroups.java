package io.spindle.engine.stream;

import io.spindle.engine.function.AggregateFunction;
import io.spindle.engine.plan.Expr;
import io.spindle.engine.plan.Plan;
import io.spindle.engine.plan.Source;
import io.spindle.engine.plan.Symbol;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An aggregate over runs of equal keys. The runs inside a segment are an ordinary plan. The last
 * one may go on, so it is carried as partial rows, and a run of any length takes little memory.
 */
final class AdjacentGroups implements Pieces {
  /** What an aggregate that keeps its arguments, perhaps boxed, takes for them. */
  private static final int BYTES_PER_KEPT_ROW = 64;

  private final Job job;
  private final Plan.Aggregate group;

  /** The same aggregate for the rows of one run. */
  private final Plan.Aggregate ofOneRun;

  private final List<Symbol> columns;
  private final Source.Segments input;
  private final RowOrder order;
  private final Deque<Plan> ready = new ArrayDeque<>();
  private @Nullable OpenRun open;

  /** The rows of the run that a segment ended in, and one of them to know it by. */
  private record OpenRun(Groups rows, Source.Data sample) {}

  AdjacentGroups(Job job, Plan.Aggregate written, Pieces pieces) {
    List<Symbol> keys = Job.symbols(written.keys().size());
    List<Symbol> results = written.keys().stream().map(Plan.Assignment::symbol).toList();
    this.job = job;
    this.group =
        new Plan.Aggregate(
            written.input(), Plan.Assignment.of(results, keys), written.calls(), true);
    this.columns =
        Stream.concat(keys.stream(), group.symbolsRead(Set.of()).stream()).distinct().toList();
    this.order = RowOrder.byFirst(keys.size());
    List<Expr> values = new ArrayList<>(columns);
    List<Plan.AggregateCall> calls = new ArrayList<>(written.calls());
    for (int i = 0; i < keys.size(); i++) {
      values.set(i, written.keys().get(i).value());
      calls.add(
          new Plan.AggregateCall(
              results.get(i),
              AggregateFunction.Basic.FIRST,
              List.of(keys.get(i)),
              Expr.Constant.TRUE,
              null));
    }
    this.ofOneRun = new Plan.Aggregate(written.input(), List.of(), calls, false);
    this.input =
        new Split(written).keepsArguments()
            ? job.runInSlices(pieces, values, BYTES_PER_KEPT_ROW)
            : job.run(pieces, values);
  }

  @Override
  public @Nullable Plan next(long bytes) {
    while (ready.isEmpty()) {
      Source.Data data = input.next(bytes);
      if (data == null) {
        endRun();
        break;
      }
      add(data);
    }
    return ready.pollFirst();
  }

  @Override
  public void close() {
    input.close();
    if (open != null) {
      open.rows().close();
    }
  }

  private void add(Source.Data data) {
    int head = 0;
    while (open != null && head < data.rows() && order.ties(open.sample(), 0, data, head)) {
      head++;
    }
    if (open != null && head > 0) {
      open.rows().add(scan(data, 0, head));
    }
    if (head == data.rows()) {
      return;
    }
    endRun();
    int tail = order.startOfLastRun(data);
    if (head < tail) {
      ready.add(new Plan.Aggregate(scan(data, head, tail), group.keys(), group.calls(), true));
    }
    open = new OpenRun(new Groups(job, ofOneRun, true), Segmenting.slice(data, tail, tail + 1));
    open.rows().add(scan(data, tail, data.rows()));
  }

  private void endRun() {
    if (open != null) {
      job.forEach(open.rows().finish(), ready::add);
      open = null;
    }
  }

  private Plan scan(Source.Data data, int from, int to) {
    return Pieces.scan(Segmenting.slice(data, from, to), columns);
  }
}
