package io.spindle.engine.group;

import static io.spindle.engine.column.Lanes.NULL;

import io.spindle.engine.column.Column;
import io.spindle.engine.column.Counting;
import io.spindle.engine.function.OrderStatistic;
import io.spindle.engine.pipeline.Pipeline;
import io.spindle.engine.sort.Selection;
import io.spindle.engine.term.Batch;
import io.spindle.engine.term.Term;
import io.spindle.engine.work.Workers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** For each group, all of a term's lanes but null, gathered once for every statistic of them. */
final class SortedLanes implements Fold<SortedLanes.State> {
  private static final int TASKS_PER_THREAD = 16;

  @SuppressWarnings("ArrayRecordComponent") // Blocks are never compared.
  private record Block(long[] lanes, int[] groups, int size) {}

  /** Takes the part of an array that has one group's lanes. */
  interface Stretch {
    void accept(int group, long[] lanes, int from, int to);
  }

  static final class State {
    private final List<Block> blocks = new ArrayList<>();
    private int limit;

    /** Once a result is wanted, the lanes of each group in turn, and where each group's start. */
    private long[] lanes = {};

    private int[] starts = {};

    void forEachGroup(Workers workers, Stretch action) {
      arrange(workers);
      for (int group = 0; group < limit; group++) {
        action.accept(group, lanes, starts[group], starts[group + 1]);
      }
    }

    private void arrange(Workers workers) {
      if (starts.length > 0) {
        return;
      }
      starts = new int[limit + 1];
      lanes = new long[Column.checkSize(blocks.stream().mapToLong(Block::size).sum())];
      int pieces =
          Math.clamp(lanes.length / Math.max(limit, Pipeline.MORSEL_ROWS), 1, workers.threads());
      int[][] next = new int[pieces][limit];
      workers.run(
          pieces, piece -> blocksOf(piece, pieces).forEach(block -> count(block, next[piece])));
      Counting.toPlaces(next, starts);
      workers.run(
          pieces,
          piece -> blocksOf(piece, pieces).forEach(block -> place(block, next[piece], lanes)));
      blocks.clear();
    }

    private List<Block> blocksOf(int piece, int pieces) {
      return blocks.subList(
          (int) ((long) blocks.size() * piece / pieces),
          (int) (blocks.size() * (piece + 1L) / pieces));
    }

    private static void count(Block block, int[] counts) {
      int[] groups = block.groups();
      for (int i = 0; i < block.size(); i++) {
        counts[groups[i]]++;
      }
    }

    private static void place(Block block, int[] next, long[] arranged) {
      int[] places = block.groups();
      for (int i = 0; i < block.size(); i++) {
        places[i] = next[places[i]]++;
      }
      for (int i = 0; i < block.size(); i++) {
        arranged[places[i]] = block.lanes()[i];
      }
    }

    private long pick(int group, OrderStatistic function) {
      int from = starts[group];
      int to = starts[group + 1];
      if (from == to) {
        return NULL;
      }
      if (function instanceof OrderStatistic.Quantile quantile) {
        return Selection.at(lanes, from, to, from + quantile.indexAmong(to - from));
      }
      Arrays.sort(lanes, from, to);
      return lanes[
          from + function.indexAmong(to - from, at -> lanes[from + at] == lanes[from + at - 1])];
    }
  }

  private final Term term;
  private final Workers workers;

  /** The term's lanes must order as its values do. */
  SortedLanes(Term term, Workers workers) {
    this.term = term;
    this.workers = workers;
  }

  @Override
  public State newState() {
    return new State();
  }

  @Override
  public void reserve(State state, int limit) {
    state.limit = limit;
  }

  @Override
  public void add(State state, Batch batch, int[] groups) {
    long[] lanes = Arrays.copyOf(batch.lanes(term), batch.size());
    int[] owners = Arrays.copyOf(groups, lanes.length);
    int size = term.isNullable() ? 0 : lanes.length;
    for (int i = size; i < lanes.length; i++) {
      lanes[size] = lanes[i];
      owners[size] = owners[i];
      size += lanes[i] == NULL ? 0 : 1;
    }
    state.blocks.add(new Block(lanes, owners, size));
  }

  @Override
  public void merge(State state, State later, int[] from, int[] to) {
    int[] renumbered = Fold.renumbering(later.limit, from, to);
    for (Block block : Arrays.equals(from, to) ? List.<Block>of() : later.blocks) {
      for (int i = 0; i < block.size(); i++) {
        block.groups()[i] = renumbered[block.groups()[i]];
      }
    }
    state.blocks.addAll(later.blocks);
    later.blocks.clear();
  }

  void forEachGroup(State state, Stretch action) {
    state.forEachGroup(workers, action);
  }

  /** Statistics take turns, since each moves the lanes about. */
  synchronized Column result(State state, int[] groups, OrderStatistic function) {
    state.arrange(workers);
    long[] picked = new long[groups.length];
    Workers sharing = state.lanes.length < Pipeline.MORSEL_ROWS ? Workers.CALLER : workers;
    int tasks = Math.min(picked.length, TASKS_PER_THREAD * sharing.threads());
    sharing.run(
        tasks,
        task -> {
          int end = (int) (picked.length * (task + 1L) / tasks);
          for (int i = (int) ((long) picked.length * task / tasks); i < end; i++) {
            picked[i] = state.pick(groups[i], function);
          }
        });
    return Column.ofLanes(term.type(), picked, picked.length);
  }
}
