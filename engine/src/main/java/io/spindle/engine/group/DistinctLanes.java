package io.spindle.engine.group;

import static io.spindle.engine.column.Lanes.NULL;

import io.spindle.engine.column.Column;
import io.spindle.engine.column.Lanes;
import io.spindle.engine.term.Batch;
import io.spindle.engine.term.Term;
import io.spindle.engine.work.Workers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * For each group, the distinct lanes of a term. Pairs of group and lane are dealt out by a hash of
 * the lane, and the repeats in each hand are then found in a table that fits the processor's cache.
 */
final class DistinctLanes implements DistinctFold<DistinctLanes.State> {
  private static final long MIXER = 0x9E3779B97F4A7C15L;
  private static final int ROWS_PER_HAND = 1 << 14;
  private static final int MOST_HANDS = 1 << 9;
  private static final int LONGEST_BLOCK = 1 << 11;

  /** Some pairs of one hand. */
  private static final class Block {
    final long[] lanes;
    final int[] groups;
    int size;

    Block(int room) {
      lanes = new long[room];
      groups = new int[room];
    }
  }

  static final class State {
    private final List<List<Block>> hands = new ArrayList<>();
    private final Block[] open;
    private int limit;
    private boolean isSifted;

    private State(int count) {
      open = new Block[count];
      Arrays.fill(open, new Block(0));
      IntStream.range(0, count).forEach(_ -> hands.add(new ArrayList<>()));
    }
  }

  private final Term term;
  private final Workers workers;
  private final int hands;

  /** The term's lanes must be equal just when its values are. */
  DistinctLanes(Term term, Workers workers, double rows) {
    this.term = term;
    this.workers = workers;
    this.hands = Integer.highestOneBit(Math.clamp((long) rows / ROWS_PER_HAND, 1, MOST_HANDS));
  }

  @Override
  public State newState() {
    return new State(hands);
  }

  @Override
  public void reserve(State state, int limit) {
    state.limit = limit;
  }

  @Override
  public void add(State state, Batch batch, int[] groups) {
    long[] lanes = batch.lanes(term);
    Block[] open = state.open;
    for (int i = 0, count = batch.size(); i < count; i++) {
      int hand = (int) (hash(lanes[i], 0) >>> 24) & (open.length - 1);
      Block block = open[hand];
      if (block.size == block.lanes.length) {
        block = new Block(Math.clamp(4L * block.size, 32, LONGEST_BLOCK));
        open[hand] = block;
        state.hands.get(hand).add(block);
      }
      block.lanes[block.size] = lanes[i];
      block.groups[block.size] = groups[i];
      block.size += lanes[i] == NULL ? 0 : 1;
    }
  }

  @Override
  public void merge(State state, State later, int[] from, int[] to) {
    int[] renumbered = Fold.renumbering(later.limit, from, to);
    boolean keepsNumbers = Arrays.equals(from, to);
    for (int hand = 0; hand < hands; hand++) {
      for (Block block : later.hands.get(hand)) {
        for (int i = 0; !keepsNumbers && i < block.size; i++) {
          block.groups[i] = renumbered[block.groups[i]];
        }
        state.hands.get(hand).add(block);
      }
    }
  }

  @Override
  public synchronized void forEach(State state, Pairs action) {
    if (!state.isSifted) {
      workers.run(hands, Seen::new, (seen, hand) -> seen.sift(state.hands.get(hand)));
      state.isSifted = true;
    }
    for (List<Block> hand : state.hands) {
      for (Block block : hand) {
        for (int i = 0; i < block.size; i++) {
          action.accept(block.groups[i], block.lanes[i]);
        }
      }
    }
  }

  private static long hash(long lane, int group) {
    long mixed = lane * MIXER + group;
    return (mixed ^ (mixed >>> Integer.SIZE)) * MIXER;
  }

  /** One thread's table of the pairs of a hand. A slot has a lane, and a group plus one. */
  private static final class Seen {
    private long[] slots = new long[1 << 8];
    private int size;

    /** Leaves each pair in only one place. */
    void sift(List<Block> blocks) {
      Arrays.fill(slots, 0);
      size = 0;
      for (Block block : blocks) {
        while (8L * (size + block.size) > slots.length) {
          grow();
        }
        int kept = 0;
        for (int i = 0; i < block.size; i++) {
          block.lanes[kept] = block.lanes[i];
          block.groups[kept] = block.groups[i];
          kept += add(slots, block.lanes[i], block.groups[i] + 1);
        }
        block.size = kept;
        size += kept;
      }
    }

    /** Gives 1 for a new pair, and 0 for a known one. */
    private static int add(long[] slots, long lane, int group) {
      int slot = (int) (hash(lane, group) >>> Long.numberOfLeadingZeros(slots.length - 1)) & -2;
      while ((Lanes.unlessZero(slots[slot + 1])
              & ((slots[slot] ^ lane) | (slots[slot + 1] ^ group)))
          != 0) {
        slot = (slot + 2) & (slots.length - 1);
      }
      int isNew = (int) ((slots[slot + 1] - 1) >>> 63);
      slots[slot] = lane;
      slots[slot + 1] = group;
      return isNew;
    }

    private void grow() {
      long[] old = slots;
      slots = new long[Column.checkSize(2L * old.length)];
      for (int slot = 0; slot < old.length; slot += 2) {
        if (old[slot + 1] != 0) {
          int _ = add(slots, old[slot], (int) old[slot + 1]);
        }
      }
    }
  }
}
