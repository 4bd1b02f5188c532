package io.spindle.engine.term;

import static io.spindle.engine.column.Lanes.NULL;

import io.spindle.engine.column.Children;
import io.spindle.engine.column.Column;
import io.spindle.engine.column.LaneStatistics;
import io.spindle.engine.column.StoredReader;
import io.spindle.engine.column.TextChunk;
import io.spindle.engine.column.Type;
import io.spindle.engine.plan.RowValues;
import org.jspecify.annotations.Nullable;

/**
 * A column's values at the positions that another term gives. A pre-join is followed by one of
 * these.
 */
public final class Load extends Term {
  private final Column column;
  private final Term position;
  private final Gather gather;

  public Load(Column column, Term position) {
    super(
        column.type() == Type.Simple.TEXT ? new Type.TextAt(column) : column.type(),
        describe(column, position),
        position.canFail());
    this.column = column;
    this.position = position;
    this.gather = new Gather(column, position);
  }

  private static LaneStatistics describe(Column column, Term position) {
    LaneStatistics values = column.statistics();
    LaneStatistics nullable = values.withNulls(values.hasNulls() || position.isNullable());
    return nullable.withOrder(values.order().weakest(position.statistics().order()));
  }

  public Column column() {
    return column;
  }

  Term position() {
    return position;
  }

  /** Whether the column is one of the source's own, read in order. */
  public boolean isDirect() {
    return position instanceof RowNumber;
  }

  /** The way from a term's values to the rows that have them, if it is a foreign key in order. */
  static @Nullable Children childrenOf(Term term) {
    return term instanceof Load load
            && load.isDirect()
            && load.column.size() == load.position.statistics().span()
        ? load.column.children()
        : null;
  }

  /** Whether a term gives a batch the rows of a column that lie where the batch's window does. */
  static boolean readsAdjacent(Term term, Column column, Batch batch) {
    return term instanceof Load load
        && load.isDirect()
        && load.column.equals(column)
        && batch.isDense();
  }

  @Override
  protected long[] computeLanes(Batch batch, long[] buffer) {
    if (column.type() == Type.Simple.TEXT) {
      return column.statistics().hasNulls()
          ? positionsOfText(batch, buffer)
          : batch.lanes(position);
    }
    if (!isDirect()) {
      gather.read(batch, buffer);
    } else if (column.isStored()) {
      readStored(batch, buffer);
    } else if (batch.isDense()) {
      column.read(batch.start(), batch.size(), buffer, 0);
    } else {
      column.read(batch.rows(), batch.size(), buffer);
    }
    return buffer;
  }

  @Override
  protected RowValues computeValues(Batch batch) {
    long[] positions = batch.lanes(position);
    return row -> positions[row] == NULL ? null : column.get((int) positions[row]);
  }

  private void readStored(Batch batch, long[] buffer) {
    StoredReader reader = batch.scratch(column, StoredReader.class, () -> new StoredReader(column));
    if (batch.isDense()) {
      reader.read(batch.start(), batch.size(), buffer);
    } else {
      reader.read(batch.rows(), batch.size(), buffer);
    }
  }

  private long[] positionsOfText(Batch batch, long[] buffer) {
    long[] positions = batch.lanes(position);
    for (int i = 0; i < batch.size(); i++) {
      int row = (int) positions[i];
      int number = positions[i] == NULL ? -1 : column.chunkAt(row);
      buffer[i] =
          number < 0 || ((TextChunk) column.chunk(number)).isNull(row - column.start(number))
              ? NULL
              : row;
    }
    return buffer;
  }
}
