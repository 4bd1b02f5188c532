package io.spindle.connectors.postgres;

import static io.spindle.engine.column.Lanes.NULL;

import io.spindle.engine.column.Chunk;
import io.spindle.engine.column.Chunks;
import io.spindle.engine.column.Column;
import io.spindle.engine.column.Lanes;
import io.spindle.engine.column.Type;
import io.spindle.engine.database.JdbcValues;
import io.spindle.engine.database.RemoteColumn;
import io.spindle.engine.database.RemoteColumn.Kind;
import io.spindle.engine.function.EpochMicros;
import io.spindle.engine.text.ColumnReader;
import io.spindle.engine.text.Spans;
import io.spindle.engine.text.StringColumn;
import io.spindle.engine.value.Blob;
import io.spindle.engine.work.Workers;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.postgresql.util.ByteConverter;

/**
 * Decodes one column of a binary COPY into lanes or a dictionary. A block in which some value has
 * no lane, such as a long numeric or an infinite timestamp, is boxed.
 */
final class ColumnDecoder {

  /** Beyond this many microseconds from the epoch, a datetime may have no lane. */
  private static final long FARTHEST_MICROS = 1L << 62;

  private final RemoteColumn column;
  private final StringColumn strings = new StringColumn();
  private final List<ColumnReader.Part> parts = new ArrayList<>();
  private final List<Chunk> chunks = new ArrayList<>();
  private StringColumn.@Nullable Coder coder;
  private long[] lanes = {};

  ColumnDecoder(RemoteColumn column) {
    this.column = column;
  }

  void add(byte[] bytes, long[] spans, int rows) {
    if (column.kind() == Kind.TEXT || column.kind() == Kind.PADDED || column.kind() == Kind.OTHER) {
      coder = coder == null ? strings.coder() : coder;
      parts.add(coder.code(bytes, spans, rows));
      return;
    }
    Type type = typeOf(bytes, spans, rows);
    if (type.hasLanes() && fill(type, bytes, spans, rows)) {
      Chunks.addLanes(type == Type.Simple.FLOAT ? narrowFloats(rows) : type, lanes, rows, chunks);
      return;
    }
    @Nullable Object[] values = new @Nullable Object[rows];
    for (int i = 0; i < rows; i++) {
      values[i] =
          spans[i] == Spans.NULL
              ? null
              : value(type, bytes, (int) (spans[i] >>> 32), (int) spans[i]);
    }
    Chunks.addValues(values, rows, chunks);
  }

  /** What has been added since the last time. */
  Column take() {
    Column taken = coder == null ? Column.of(chunks) : strings.join(parts, Workers.CALLER);
    coder = null;
    parts.clear();
    chunks.clear();
    return taken;
  }

  private Type typeOf(byte[] bytes, long[] spans, int rows) {
    return switch (column.kind()) {
      case BOOLEAN -> Type.Simple.BOOLEAN;
      case INTEGER -> Type.Simple.INTEGER;
      case REAL, FLOAT -> Type.Simple.FLOAT;
      case DATE -> Type.Simple.DATE;
      case TIME -> Type.Simple.TIME;
      case TIMESTAMP, INSTANT -> Type.Simple.DATETIME;
      case DECIMAL -> {
        long first =
            Arrays.stream(spans, 0, rows)
                .filter(span -> span != Spans.NULL)
                .findFirst()
                .orElse(Spans.NULL);
        int scale = first == Spans.NULL ? 0 : Binary.scaleOfNumeric(bytes, (int) (first >>> 32));
        yield scale <= Lanes.MAX_SCALE ? new Type.Decimal(scale) : Type.Simple.ANY;
      }
      case TEXT, PADDED, BYTES, OTHER -> Type.Simple.ANY;
    };
  }

  private boolean fill(Type type, byte[] bytes, long[] spans, int rows) {
    if (lanes.length < rows) {
      lanes = new long[spans.length];
    }
    Kind kind = column.kind();
    int scale = type instanceof Type.Decimal(int places) ? places : 0;
    for (int i = 0; i < rows; i++) {
      long span = spans[i];
      lanes[i] =
          span == Spans.NULL ? NULL : lane(kind, scale, bytes, (int) (span >>> 32), (int) span);
      if (lanes[i] == NULL && span != Spans.NULL) {
        return false;
      }
    }
    return true;
  }

  /** NULL if the value has no lane. */
  private static long lane(Kind kind, int scale, byte[] bytes, int at, int length) {
    return switch (kind) {
      case BOOLEAN -> bytes[at];
      case INTEGER -> Binary.getLong(bytes, at) >> (Long.SIZE - Byte.SIZE * length);
      case REAL -> Lanes.ofFloat(JdbcValues.shown(Float.intBitsToFloat(Binary.getInt(bytes, at))));
      case FLOAT -> Lanes.ofFloat(Double.longBitsToDouble(Binary.getLong(bytes, at)));
      case DECIMAL -> Binary.unscaled(bytes, at, scale);
      case DATE -> {
        int days = Binary.getInt(bytes, at);
        yield days == Integer.MAX_VALUE
            ? LocalDate.MAX.toEpochDay()
            : days == Integer.MIN_VALUE ? LocalDate.MIN.toEpochDay() : days + Binary.EPOCH_DAY;
      }
      case TIME -> Binary.getLong(bytes, at) < EpochMicros.DAY ? Binary.getLong(bytes, at) : NULL;
      case TIMESTAMP, INSTANT -> {
        long micros = Binary.getLong(bytes, at);
        yield micros > -FARTHEST_MICROS && micros < FARTHEST_MICROS
            ? micros + Binary.EPOCH_MICROS
            : NULL;
      }
      case TEXT, PADDED, BYTES, OTHER -> NULL;
    };
  }

  private Object value(Type type, byte[] bytes, int at, int length) {
    if (column.kind() == Kind.DECIMAL) {
      Number number = ByteConverter.numeric(bytes, at, length);
      if (!(number instanceof BigDecimal decimal)) {
        throw column.unreadable(number.toString());
      }
      return decimal.setScale(Binary.scaleOfNumeric(bytes, at));
    }
    long lane = lane(column.kind(), 0, bytes, at, length);
    if (lane != NULL) {
      return type.decode(lane);
    }
    long number = Binary.getLong(bytes, at);
    return switch (column.kind()) {
      case INTEGER -> number;
      case TIME -> LocalTime.MAX;
      case TIMESTAMP, INSTANT ->
          number == Long.MAX_VALUE
              ? LocalDateTime.MAX
              : number == Long.MIN_VALUE
                  ? LocalDateTime.MIN
                  : Binary.EPOCH.plus(number, ChronoUnit.MICROS);
      default -> new Blob(ByteBuffer.wrap(Arrays.copyOfRange(bytes, at, at + length)));
    };
  }

  /** Gives floats of few decimal places their narrower lanes, and tells the type. */
  private Type narrowFloats(int rows) {
    Type type = Chunks.narrowestFor(0.0);
    for (int i = 0; i < rows && type != Type.Simple.FLOAT; i++) {
      if (lanes[i] != NULL && type.encode(Lanes.toFloat(lanes[i])) == NULL) {
        type = Chunks.widen(type, Lanes.toFloat(lanes[i]));
        i = -1;
      }
    }
    for (int i = 0; i < rows && type != Type.Simple.FLOAT; i++) {
      lanes[i] = lanes[i] == NULL ? NULL : type.encode(Lanes.toFloat(lanes[i]));
    }
    return type;
  }
}
