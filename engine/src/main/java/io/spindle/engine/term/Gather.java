package io.spindle.engine.term;

import static io.spindle.engine.column.Lanes.NULL;

import io.spindle.engine.column.Column;
import io.spindle.engine.column.LaneReader;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Reads a column's lanes at positions in any order. Once there have been enough reads, the column
 * is copied to one array, which takes a far shorter loop. If it is large and the positions come
 * from a list, the lanes at them all are fetched a block at a time instead.
 */
final class Gather {
  /** Copying this many rows costs about what a scattered read saves. */
  private static final int COPIED_PER_READ = 8;

  /** Reads within so many bytes need not wait for the addresses of pages. */
  private static final int NEAR_BYTES = 3 << 20;

  /** The lanes, and for each row where its lane is; none if that is its position. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Copy(FlatLanes lanes, int @Nullable [] places) {}

  private final Column column;
  private final Term position;
  private final long bytes;
  private final AtomicLong scatteredReads = new AtomicLong();
  private volatile @Nullable Copy copy;

  Gather(Column column, Term position) {
    this.column = column;
    this.position = position;
    this.bytes = (long) column.size() * column.statistics().codeWidth();
  }

  void read(Batch batch, long[] buffer) {
    Copy made = copy;
    int count = batch.size();
    int[] places = made == null ? null : made.places();
    if (made != null && places != null) {
      int[] rows = batch.rows();
      for (int i = 0; i < count; i++) {
        buffer[i] = places[rows[i]];
      }
      made.lanes().read(buffer, count, buffer);
      return;
    }
    long[] positions = batch.lanes(position);
    if (made == null) {
      column.gather(positions, count, buffer);
      noteReads(positions, count);
      return;
    }
    made.lanes().read(positions, count, buffer);
    for (int i = 0; position.isNullable() && i < count; i++) {
      buffer[i] = positions[i] == NULL ? NULL : buffer[i];
    }
  }

  /** The thread whose reads pass the mark makes the copy, while the others go on without it. */
  private void noteReads(long[] positions, int count) {
    boolean isScattered = column.chunkCount() == 1 || areScattered(positions, count);
    Positions list = listBehind(position);
    boolean deals = list != null && bytes > NEAR_BYTES && list.size() >= list.limit() / 4;
    long mark =
        1L
            + (list != null && deals
                ? list.size() / (8 * COPIED_PER_READ)
                : column.size() / COPIED_PER_READ);
    long before = scatteredReads.getAndAdd(isScattered ? count : 0);
    if (!isScattered || before >= mark || before + count < mark || column.size() == 0) {
      return;
    }
    if (list != null && deals) {
      FlatLanes dealt =
          list.dealt(
              (first, length, out) -> {
                readInOrder(position, first, length, out);
                column.gather(out, length, out);
              },
              column
                  .statistics()
                  .withNulls(column.statistics().hasNulls() || position.isNullable()));
      copy = new Copy(dealt, list.places());
    } else {
      FlatLanes lanes = new FlatLanes(column.size(), column.statistics());
      for (LaneReader block = new LaneReader(column); block.next(); ) {
        lanes.write(block.lanes(), block.count(), block.start());
      }
      copy = new Copy(lanes, null);
    }
  }

  private static boolean areScattered(long[] positions, int count) {
    int sampled = Math.min(count, 16);
    int jumps = 0;
    for (int i = 1; i < sampled; i++) {
      jumps += Math.abs(positions[i] - positions[i - 1]) > Batch.MAX_ROWS ? 1 : 0;
    }
    return 4 * jumps >= sampled;
  }

  /** The list from which a term comes by loads alone, if any. */
  private static @Nullable Positions listBehind(Term term) {
    return switch (term) {
      case Positions list -> list;
      case Retyped retyped -> listBehind(retyped.input());
      case Load load when load.column().type().hasLanes() -> listBehind(load.position());
      default -> null;
    };
  }

  /** What such a term would give if its list were these adjacent positions. */
  private static void readInOrder(Term term, int first, int count, long[] out) {
    switch (term) {
      case Retyped retyped -> readInOrder(retyped.input(), first, count, out);
      case Load load -> {
        readInOrder(load.position(), first, count, out);
        load.column().gather(out, count, out);
      }
      default -> {
        for (int i = 0; i < count; i++) {
          out[i] = (long) first + i;
        }
      }
    }
  }
}
