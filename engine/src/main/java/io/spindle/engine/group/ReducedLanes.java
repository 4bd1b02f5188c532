package io.spindle.engine.group;

import static io.spindle.engine.column.Lanes.NULL;

import io.spindle.engine.column.Column;
import io.spindle.engine.column.Lanes;
import io.spindle.engine.column.Type;
import io.spindle.engine.function.Primitive;
import io.spindle.engine.function.ScalarFunction;
import io.spindle.engine.term.Batch;
import io.spindle.engine.term.Term;
import java.lang.invoke.MethodHandle;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** For each group, a term's integers combined by an associative function. */
final class ReducedLanes implements Fold<ReducedLanes.State> {
  static final class State {
    /** Each is offset by null's lane, so that 0 means no value yet. */
    long[] totals = {};
  }

  private final Term term;
  private final MethodHandle combine;

  private ReducedLanes(Term term, MethodHandle combine) {
    this.term = term;
    this.combine = combine;
  }

  /** The fold, or null unless the function has a form on this term's lanes. */
  static @Nullable ReducedLanes of(ScalarFunction function, Term term) {
    for (ScalarFunction.Overload overload : function.overloads()) {
      if (term.type() == Type.Simple.INTEGER
          && overload.result() == Primitive.INTEGER
          && overload.parameters().equals(List.of(Primitive.INTEGER, Primitive.INTEGER))
          && overload.target() instanceof ScalarFunction.Target.Handle(MethodHandle handle)) {
        return new ReducedLanes(term, handle);
      }
    }
    return null;
  }

  @Override
  public State newState() {
    return new State();
  }

  @Override
  public void reserve(State state, int limit) {
    state.totals = Fold.withRoom(state.totals, limit);
  }

  @Override
  public void add(State state, Batch batch, int[] groups) {
    long[] lanes = batch.lanes(term);
    for (int i = 0; i < batch.size(); i++) {
      include(state.totals, groups[i], lanes[i]);
    }
  }

  @Override
  public void merge(State state, State later, int[] from, int[] to) {
    for (int i = 0; i < from.length; i++) {
      include(state.totals, to[i], later.totals[from[i]] ^ NULL);
    }
  }

  Column result(State state, int[] groups) {
    long[] lanes = Arrays.stream(groups).mapToLong(group -> state.totals[group] ^ NULL).toArray();
    return Column.ofLanes(Type.Simple.INTEGER, lanes, lanes.length);
  }

  private void include(long[] totals, int group, long lane) {
    if (lane == NULL) {
      return;
    }
    try {
      totals[group] =
          (totals[group] == 0
                  ? lane
                  : Lanes.ofInteger((long) combine.invokeExact(totals[group] ^ NULL, lane)))
              ^ NULL;
    } catch (RuntimeException | Error failure) {
      throw failure;
    } catch (Throwable checked) {
      throw new IllegalStateException(checked);
    }
  }
}
