package io.spindle.engine.group;

import io.spindle.engine.column.Column;
import io.spindle.engine.index.LaneTable;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Numbers the groups of one stretch of rows, by keys whose lanes are equal when their values are.
 */
abstract sealed class Grouper {
  /** Sets {@code groups[i]} to the group of the key made of each {@code lanes[part][i]}. */
  abstract void assign(long[][] lanes, int count, int[] groups);

  /** Every group's number is below this, though not every such number need have rows. */
  abstract int limit();

  /** One part of the keys of some groups. */
  abstract long[] keys(int part, int[] groups);

  /** Gives the numbers here of the keys of a later stretch, given all its groups that have rows. */
  abstract int[] adopt(Grouper later, int[] laterGroups);

  private static long[] widened(int[] groups) {
    long[] wide = new long[groups.length];
    for (int i = 0; i < wide.length; i++) {
      wide[i] = groups[i];
    }
    return wide;
  }

  static long[] pick(long[] lanes, int[] groups) {
    long[] picked = new long[groups.length];
    for (int i = 0; i < picked.length; i++) {
      picked[i] = lanes[groups[i]];
    }
    return picked;
  }

  /**
   * For keys of few possible values: the key's code is the group's number, so groups come out in
   * key order.
   */
  static final class ByArray extends Grouper {
    private final KeyCodes codes;
    private final int limit;
    private long[] scratch = {};

    ByArray(KeyCodes codes) {
      this.codes = codes;
      this.limit = Math.toIntExact(codes.count());
    }

    @Override
    void assign(long[][] lanes, int count, int[] groups) {
      scratch = Fold.withRoom(scratch, count);
      codes.encode(lanes, count, scratch);
      for (int i = 0; i < count; i++) {
        groups[i] = (int) scratch[i];
      }
    }

    @Override
    int limit() {
      return limit;
    }

    @Override
    long[] keys(int part, int[] groups) {
      return codes.decode(part, widened(groups));
    }

    @Override
    int[] adopt(Grouper later, int[] laterGroups) {
      return laterGroups;
    }
  }

  /**
   * For any keys, which are hashed as one code if they have one. Groups come out in the order first
   * seen.
   */
  static final class ByHash extends Grouper {
    private final @Nullable KeyCodes codes;
    private final LaneTable table;
    private final long[][] scratch = {{}};

    ByHash(KeyCodes codes, int width, int expected) {
      this.codes = width > 1 && codes.count() < KeyCodes.TOO_MANY ? codes : null;
      this.table = new LaneTable(this.codes == null ? width : 1, expected);
    }

    @Override
    void assign(long[][] lanes, int count, int[] groups) {
      if (codes != null) {
        scratch[0] = Fold.withRoom(scratch[0], count);
        codes.encode(lanes, count, scratch[0]);
      }
      table.addAll(codes == null ? lanes : scratch, count, groups);
    }

    @Override
    int limit() {
      return table.size();
    }

    @Override
    long[] keys(int part, int[] groups) {
      return codes == null
          ? pick(table.keys()[part], groups)
          : codes.decode(part, pick(table.keys()[0], groups));
    }

    @Override
    int[] adopt(Grouper later, int[] laterGroups) {
      return table.addAll(((ByHash) later).table.keys(), laterGroups.length);
    }
  }

  /** For rows whose equal keys are adjacent: a group starts wherever the key changes. */
  static final class ByRun extends Grouper {
    private final long[][] keys;
    private int size;

    ByRun(int width) {
      this.keys = new long[width][0];
    }

    @Override
    void assign(long[][] lanes, int count, int[] groups) {
      if (count == 0) {
        return;
      }
      if (keys[0].length < size + count) {
        Arrays.setAll(
            keys, part -> Arrays.copyOf(keys[part], Column.checkSize(size + count + size / 2L)));
      }
      // Changes are first marked and then counted, so that short runs cause no mispredicted
      // branches.
      Arrays.fill(groups, 0, count, 0);
      for (int part = 0; part < keys.length; part++) {
        groups[0] |= size == 0 || keys[part][size - 1] != lanes[part][0] ? 1 : 0;
        markChanges(lanes[part], count, groups);
      }
      int group = size - 1;
      for (int i = 0; i < count; i++) {
        group += groups[i];
        groups[i] = group;
      }
      size = group + 1;
      for (int part = 0; part < keys.length; part++) {
        scatter(lanes[part], count, groups, keys[part]);
      }
    }

    private static void markChanges(long[] lanes, int count, int[] changes) {
      for (int i = 1; i < count; i++) {
        long difference = lanes[i] ^ lanes[i - 1];
        changes[i] |= (int) ((difference | -difference) >>> 63);
      }
    }

    private static void scatter(long[] lanes, int count, int[] groups, long[] keys) {
      for (int i = 0; i < count; i++) {
        keys[groups[i]] = lanes[i];
      }
    }

    @Override
    int limit() {
      return size;
    }

    @Override
    long[] keys(int part, int[] groups) {
      return pick(keys[part], groups);
    }

    @Override
    int[] adopt(Grouper later, int[] laterGroups) {
      int[] groups = new int[laterGroups.length];
      assign(((ByRun) later).keys, groups.length, groups);
      return groups;
    }
  }
}
