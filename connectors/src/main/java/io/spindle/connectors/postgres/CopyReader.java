package io.spindle.connectors.postgres;

import io.spindle.engine.column.TextChunk;
import io.spindle.engine.database.Dialect;
import io.spindle.engine.database.RemoteColumn;
import io.spindle.engine.plan.Source;
import io.spindle.engine.text.Spans;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyOut;

/**
 * Reads a binary COPY: a block of rows is gathered and cut into fields, then each column decoded.
 */
final class CopyReader implements Dialect.Fetch {
  private static final int HEADER_BYTES = 19;
  private static final int BLOCK_ROWS = 1 << 15;
  private static final int BLOCK_BYTES = 1 << 22;

  /** So many rows are sooner read and dropped than the server is told to stop. */
  private static final int ROWS_WORTH_DROPPING = 1000;

  private final PGConnection connection;
  private final CopyOut copy;
  private final List<RemoteColumn> columns;
  private final List<ColumnDecoder> decoders;

  /** For each column, the {@link Spans} of its fields in the block. */
  private final long[][] spans;

  private byte[] block = new byte[1 << 12];
  private int length;
  private int skipped = HEADER_BYTES;
  private boolean hasEnded;

  CopyReader(PGConnection connection, CopyOut copy, List<RemoteColumn> columns) {
    this.connection = connection;
    this.copy = copy;
    this.columns = columns;
    this.decoders = columns.stream().map(ColumnDecoder::new).toList();
    this.spans = new long[columns.size()][16];
  }

  @Override
  public List<RemoteColumn> columns() {
    return columns;
  }

  @Override
  public Source.@Nullable Data next(long bytes) throws SQLException {
    int total = 0;
    for (long left = Math.max(1, bytes); left > 0 && !hasEnded; left -= length) {
      int rows = gather(Math.min(left, BLOCK_BYTES));
      for (int i = 0; rows > 0 && i < spans.length; i++) {
        decoders.get(i).add(block, spans[i], rows);
      }
      total += rows;
    }
    return total == 0
        ? null
        : new Source.Data(decoders.stream().map(ColumnDecoder::take).toList(), total);
  }

  /** The driver's own way to cancel leaves the rest of the rows in the connection. */
  @Override
  public void close() throws SQLException {
    for (long dropped = 0; copy.isActive() && copy.readFromCopy() != null; dropped++) {
      if (dropped == ROWS_WORTH_DROPPING) {
        connection.cancelQuery();
      }
    }
  }

  /** The server sends a message for each row, and then one without fields. */
  private int gather(long bytes) throws SQLException {
    int rows = 0;
    length = 0;
    while (rows < BLOCK_ROWS && length < bytes) {
      byte[] row = copy.readFromCopy();
      if (row == null) {
        hasEnded = true;
        break;
      }
      int first = skipped;
      skipped = 0;
      if (row[first] >= 0) {
        add(row, first + Short.BYTES, rows++);
      }
    }
    return rows;
  }

  private void add(byte[] row, int first, int number) {
    long needed = (long) length + row.length + TextChunk.PADDING;
    if (needed > block.length) {
      block = Arrays.copyOf(block, (int) Math.max(needed, Math.min(2 * needed, 2L * BLOCK_BYTES)));
    }
    if (spans.length > 0 && number == spans[0].length) {
      Arrays.setAll(spans, i -> Arrays.copyOf(spans[i], 2 * number));
    }
    System.arraycopy(row, 0, block, length, row.length);
    int at = first;
    for (long[] column : spans) {
      int size = Binary.getInt(row, at);
      at += Integer.BYTES;
      if (size < 0) {
        column[number] = Spans.NULL;
      } else {
        column[number] = Spans.of(length + at, length + at + size);
        at += size;
      }
    }
    length += row.length;
  }
}
