package io.spindle.engine.group;

import static io.spindle.engine.column.Lanes.NULL;

import io.spindle.engine.column.Column;
import io.spindle.engine.column.Lanes;
import io.spindle.engine.column.Misfit;
import io.spindle.engine.column.TextBuffer;
import io.spindle.engine.column.TextChunk;
import io.spindle.engine.column.TextWords;
import io.spindle.engine.term.Batch;
import io.spindle.engine.term.Term;
import io.spindle.engine.term.TextHash;

/** For each group, the position of one of its strings, which each later one is held against. */
abstract sealed class OneText implements Fold<OneText.State> {
  static final class State {
    /** Each is one too high, so that 0 means none yet. */
    long[] positions = {};

    long fetched;
  }

  final Term text;
  final Column column;

  private OneText(Term text, Column column) {
    this.text = text;
    this.column = column;
  }

  @Override
  public State newState() {
    return new State();
  }

  @Override
  public void reserve(State state, int limit) {
    state.positions = Fold.withRoom(state.positions, limit);
  }

  @Override
  public void merge(State state, State later, int[] from, int[] to) {
    for (int i = 0; i < from.length; i++) {
      long held = state.positions[to[i]];
      long offered = later.positions[from[i]];
      if (held == 0 || (offered != 0 && replaces((int) offered - 1, (int) held - 1))) {
        state.positions[to[i]] = offered;
      }
    }
  }

  Column result(State state, int[] groups) {
    long[] lanes = Grouper.pick(state.positions, groups);
    for (int i = 0; i < lanes.length; i++) {
      lanes[i] = lanes[i] == 0 ? NULL : lanes[i] - 1;
    }
    return Column.ofLanesAsTheyAre(text.type(), lanes, lanes.length);
  }

  abstract boolean replaces(int offered, int held);

  /** The string by whose {@link TextHash} the rows were grouped. */
  static final class Shared extends OneText {
    private final Term hash;

    Shared(Term text, Column column, Term hash) {
      super(text, column);
      this.hash = hash;
    }

    @Override
    public void add(State state, Batch batch, int[] groups) {
      long[] positions = batch.lanes(text);
      long[] hashes = batch.lanes(hash);
      long[] held = state.positions;
      long[] firsts = new long[batch.size()];
      long[] laters = new long[batch.size()];
      int doubts = 0;
      for (int i = 0; i < firsts.length; i++) {
        long first =
            held[groups[i]] != 0 || positions[i] == NULL ? held[groups[i]] : positions[i] + 1;
        held[groups[i]] = first;
        firsts[doubts] = first - 1;
        laters[doubts] = positions[i];
        doubts +=
            TextHash.isExact(hashes[i]) ? 0 : (int) -Lanes.unlessZero(first - 1 - positions[i]);
      }
      Pairs room =
          batch.scratch(
              this,
              Pairs.class,
              () -> new Pairs(new TextBuffer(batch.capacity()), new TextBuffer(batch.capacity())));
      requireSame(room.areSame(column, firsts, laters, doubts));
    }

    @Override
    boolean replaces(int offered, int held) {
      requireSame(TextWords.haveSameBytes(column, offered, column, held));
      return false;
    }

    private static void requireSame(boolean areSame) {
      if (!areSame) {
        throw new Misfit("two strings have the same hash");
      }
    }

    /**
     * Strings are brought together before they are compared, so that the waits for them overlap.
     */
    private record Pairs(TextBuffer some, TextBuffer others) {
      boolean areSame(Column column, long[] positions, long[] otherPositions, int count) {
        some.clear();
        others.clear();
        some.addAll(column, positions, 0, count);
        others.addAll(column, otherPositions, 0, count);
        return some.hasSameStrings(others);
      }
    }
  }

  /** The least or the greatest string. */
  static final class Best extends OneText {
    private final int sign;

    Best(Term text, Column column, boolean largest) {
      super(text, column);
      this.sign = largest ? 1 : -1;
    }

    @Override
    public void add(State state, Batch batch, int[] groups) {
      long[] positions = batch.lanes(text);
      long[] held = state.positions;
      state.fetched = Fold.fetch(held, 1, groups, batch.size());
      for (int i = 0; i < batch.size(); i++) {
        if (positions[i] != NULL
            && (held[groups[i]] == 0 || replaces((int) positions[i], (int) held[groups[i]] - 1))) {
          held[groups[i]] = positions[i] + 1;
        }
      }
    }

    @Override
    boolean replaces(int offered, int held) {
      int a = column.chunkAt(offered);
      int b = column.chunkAt(held);
      return sign
              * ((TextChunk) column.chunk(a))
                  .compare(
                      offered - column.start(a),
                      (TextChunk) column.chunk(b),
                      held - column.start(b))
          > 0;
    }
  }
}
