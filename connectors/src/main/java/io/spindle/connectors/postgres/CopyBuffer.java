package io.spindle.connectors.postgres;

import io.spindle.engine.database.Wire;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;

/** The bytes of one COPY on their way to the server. Closing it unfinished cancels the COPY. */
final class CopyBuffer implements AutoCloseable {
  private final CopyIn copy;
  private final ByteBuffer buffer = ByteBuffer.allocate(1 << 16);

  CopyBuffer(Wire wire, String sql) throws SQLException {
    copy = wire.connection().unwrap(PGConnection.class).getCopyAPI().copyIn(sql);
  }

  /** The buffer, with room for a few more bytes. */
  ByteBuffer room(int bytes) throws SQLException {
    if (buffer.remaining() < bytes) {
      flush();
    }
    return buffer;
  }

  void put(byte[] bytes, int from, int length) throws SQLException {
    if (length <= buffer.capacity()) {
      room(length).put(bytes, from, length);
    } else {
      flush();
      copy.writeToCopy(bytes, from, length);
    }
  }

  /** Gives the number of rows that the server has taken. */
  long finish() throws SQLException {
    flush();
    return copy.endCopy();
  }

  @Override
  public void close() throws SQLException {
    if (copy.isActive()) {
      copy.cancelCopy();
    }
  }

  private void flush() throws SQLException {
    copy.writeToCopy(buffer.array(), 0, buffer.position());
    buffer.clear();
  }
}
