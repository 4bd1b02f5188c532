package io.spindle.connectors.postgres;

import static io.spindle.engine.column.Lanes.NULL;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.spindle.engine.column.Column;
import io.spindle.engine.column.Dictionary;
import io.spindle.engine.column.TextChunk;
import io.spindle.engine.column.Type;
import io.spindle.engine.database.Fitting;
import io.spindle.engine.database.RemoteColumn;
import io.spindle.engine.database.RemoteColumn.Kind;
import io.spindle.engine.plan.Source;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.postgresql.util.ByteConverter;

/**
 * Encodes rows for a binary COPY. Where a column's type and range show that every value fits, it
 * goes straight from its lanes or bytes; otherwise each value is fitted on its own.
 */
final class BinaryRows {
  private static final byte[] HEADER = Arrays.copyOf("PGCOPY\n\377\r\n".getBytes(ISO_8859_1), 19);
  private static final int MICROSECOND_PLACES = 6;

  private interface Field {
    void put(int row) throws SQLException;
  }

  private final CopyBuffer out;

  private BinaryRows(CopyBuffer out) {
    this.out = out;
  }

  static void write(Source.Data rows, List<RemoteColumn> columns, CopyBuffer out)
      throws SQLException {
    BinaryRows encoder = new BinaryRows(out);
    Field[] fields = new Field[columns.size()];
    Arrays.setAll(fields, i -> encoder.field(rows.columns().get(i), columns.get(i)));
    out.put(HEADER, 0, HEADER.length);
    for (int row = 0; row < rows.rows(); row++) {
      out.room(Short.BYTES).putShort((short) fields.length);
      for (Field field : fields) {
        field.put(row);
      }
    }
    out.room(Short.BYTES).putShort((short) -1);
  }

  private Field field(Column values, RemoteColumn column) {
    Type type = values.type();
    long magnitude = values.statistics().magnitude();
    Kind kind = column.kind();
    boolean isText = kind == Kind.TEXT || kind == Kind.PADDED;
    if (type == Type.Simple.INTEGER && kind == Kind.INTEGER && magnitude >>> column.size() == 0) {
      return integers(values, widthOf(column), 0);
    } else if (type == Type.Simple.DATE && kind == Kind.DATE && magnitude < 1 << 30) {
      return integers(values, Integer.BYTES, Binary.EPOCH_DAY);
    } else if (type == Type.Simple.DATETIME
        && (kind == Kind.TIMESTAMP || kind == Kind.INSTANT)
        && column.scale() == MICROSECOND_PLACES) {
      return integers(values, Long.BYTES, Binary.EPOCH_MICROS);
    } else if (kind == Kind.DECIMAL && scaleOf(type, column) >= 0) {
      return numerics(values, scaleOf(type, column));
    } else if (isText && type == Type.Simple.TEXT) {
      return row -> putText(values, row, column);
    } else if (isText && type instanceof Type.Coded(Dictionary dictionary)) {
      return entries(values, dictionary, column);
    }
    return row -> put(values.get(row), column);
  }

  /** The places of lanes that the column takes as they are, or -1. The server checks their size. */
  private static int scaleOf(Type type, RemoteColumn column) {
    int scale =
        switch (type) {
          case Type.Decimal(int places) -> places;
          case Type.ScaledFloat(int places) when column.scale() != RemoteColumn.ANY_SCALE -> places;
          default -> type == Type.Simple.INTEGER ? 0 : -1;
        };
    return scale <= column.scale() ? scale : -1;
  }

  private static int widthOf(RemoteColumn integers) {
    return (integers.size() + 1) / Byte.SIZE;
  }

  private Field integers(Column values, int width, long zero) {
    return row -> {
      long lane = values.lane(row);
      if (lane == NULL) {
        putNull();
      } else {
        putInteger(lane - zero, width);
      }
    };
  }

  private Field numerics(Column values, int scale) {
    return row -> {
      long lane = values.lane(row);
      if (lane == NULL) {
        putNull();
      } else {
        Binary.putNumeric(out.room(Binary.NUMERIC_BYTES), lane, scale);
      }
    };
  }

  private Field entries(Column codes, Dictionary dictionary, RemoteColumn column) {
    byte[][] encoded = new byte[dictionary.size()][];
    return row -> {
      long code = codes.lane(row);
      if (code == NULL) {
        putNull();
        return;
      }
      byte[] bytes = encoded[(int) code];
      if (bytes == null) {
        bytes = Fitting.fit(dictionary.entry((int) code), column).toString().getBytes(UTF_8);
        encoded[(int) code] = bytes;
      }
      putBytes(bytes, 0, bytes.length);
    };
  }

  private void putText(Column values, int row, RemoteColumn column) throws SQLException {
    int number = values.chunkAt(row);
    TextChunk chunk = (TextChunk) values.chunk(number);
    int index = row - values.start(number);
    int length = chunk.end(index) - chunk.start(index);
    if (chunk.isNull(index) || (column.size() > 0 && length > column.size())) {
      put(chunk.get(index), column);
    } else {
      putBytes(chunk.utf8(), chunk.start(index), length);
    }
  }

  private void put(@Nullable Object value, RemoteColumn column) throws SQLException {
    switch (value == null ? null : Fitting.fit(value, column)) {
      case null -> putNull();
      case Boolean truth -> putInteger(truth ? 1 : 0, 1);
      case Long integer -> putInteger(integer, widthOf(column));
      case Float real -> putInteger(Float.floatToRawIntBits(real), Float.BYTES);
      case Double real -> putInteger(Double.doubleToRawLongBits(real), Double.BYTES);
      case BigDecimal decimal ->
          putBytes(ByteConverter.numeric(decimal.scale() < 0 ? decimal.setScale(0) : decimal));
      case LocalDate date -> putInteger(days(date, column), Integer.BYTES);
      case LocalTime time -> putInteger(Math.ceilDiv(time.toNanoOfDay(), 1000), Long.BYTES);
      case LocalDateTime moment -> putInteger(micros(moment, column), Long.BYTES);
      case OffsetDateTime moment ->
          putInteger(micros(moment.toLocalDateTime(), column), Long.BYTES);
      case byte[] bytes -> putBytes(bytes);
      case Object text -> putBytes(text.toString().getBytes(UTF_8));
    }
  }

  private static long days(LocalDate date, RemoteColumn column) {
    if (date.equals(LocalDate.MAX) || date.equals(LocalDate.MIN)) {
      return date.getYear() > 0 ? Integer.MAX_VALUE : Integer.MIN_VALUE;
    }
    long days = date.toEpochDay() - Binary.EPOCH_DAY;
    if (Math.abs(days) >= Integer.MAX_VALUE) {
      throw Fitting.misfit(date, column);
    }
    return days;
  }

  private static long micros(LocalDateTime moment, RemoteColumn column) {
    if (moment.equals(LocalDateTime.MAX) || moment.equals(LocalDateTime.MIN)) {
      return moment.getYear() > 0 ? Long.MAX_VALUE : Long.MIN_VALUE;
    }
    try {
      return ChronoUnit.MICROS.between(Binary.EPOCH, moment);
    } catch (ArithmeticException _) {
      throw Fitting.misfit(moment, column);
    }
  }

  private void putNull() throws SQLException {
    out.room(Integer.BYTES).putInt(-1);
  }

  private void putInteger(long value, int width) throws SQLException {
    ByteBuffer buffer = out.room(Integer.BYTES + Long.BYTES).putInt(width);
    buffer.putLong(buffer.position(), value << (Long.SIZE - Byte.SIZE * width));
    buffer.position(buffer.position() + width);
  }

  private void putBytes(byte[] bytes) throws SQLException {
    putBytes(bytes, 0, bytes.length);
  }

  private void putBytes(byte[] bytes, int from, int length) throws SQLException {
    out.room(Integer.BYTES).putInt(length);
    out.put(bytes, from, length);
  }
}
