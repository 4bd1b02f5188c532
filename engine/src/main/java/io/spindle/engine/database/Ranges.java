package io.spindle.engine.database;

import io.spindle.engine.database.RemoteColumn.Kind;
import io.spindle.engine.error.ErrorCode;
import io.spindle.engine.error.SpindleException;
import io.spindle.engine.function.EpochDays;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.SQLException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Cuts a query into ranges of one column, which have each row once whatever its value is. */
final class Ranges {
  private static final int MOST_PARTS = 64;

  private Ranges() {}

  /** At most {@code count} queries, in the order of their ranges; none if one would do. */
  static List<Command> cut(Wire wire, Command query, String name, long count) throws SQLException {
    if (count < 1 || count > MOST_PARTS) {
      throw new SpindleException(
          ErrorCode.OUT_OF_RANGE, "a read can have 1 to " + MOST_PARTS + " parts, not " + count);
    }
    List<RemoteColumn> columns = wire.describe(query);
    RemoteColumn column = columns.get(RemoteColumn.find(name, columns, "the query"));
    if (!Set.of(Kind.INTEGER, Kind.DECIMAL, Kind.DATE, Kind.TIMESTAMP, Kind.INSTANT)
        .contains(column.kind())) {
      throw new SpindleException(
          ErrorCode.TYPE_MISMATCH,
          "a read is split on an integer, decimal, date or timestamp, but %s is of type %s"
              .formatted(column.name(), column.typeName()));
    }
    String key = wire.quoted(column.name());
    List<@Nullable Object> ends =
        wire.rows(query.inside("select min(" + key + "),max(" + key + ") from ", " t")).getFirst();
    List<Object> bounds = bounds(ends.get(0), ends.get(1), (int) count, column);
    List<Command> parts = new ArrayList<>();
    for (int i = 0; !bounds.isEmpty() && i <= bounds.size(); i++) {
      String range =
          i == 0 ? "# < ? or # is null" : i < bounds.size() ? "# >= ? and # < ?" : "# >= ?";
      List<@Nullable Object> values =
          new ArrayList<>(bounds.subList(Math.max(0, i - 1), Math.min(i + 1, bounds.size())));
      parts.add(
          Command.join(
              " where ",
              List.of(
                  query.inside("select * from ", " t"),
                  new Command(range.replace("#", key), values))));
    }
    return parts;
  }

  /** Whole numbers, days or seconds at equal distances. */
  private static List<Object> bounds(
      @Nullable Object least, @Nullable Object greatest, int count, RemoteColumn column) {
    if (least == null || greatest == null) {
      return List.of();
    }
    BigInteger low = position(least);
    BigInteger width = position(greatest).subtract(low).add(BigInteger.ONE);
    return IntStream.range(1, count)
        .mapToObj(
            i -> width.multiply(BigInteger.valueOf(i)).divide(BigInteger.valueOf(count)).add(low))
        .filter(bound -> bound.compareTo(low) > 0)
        .distinct()
        .map(bound -> valueAt(bound, column))
        .toList();
  }

  /** An infinite date counts as one at the edge of what every database can be given. */
  private static BigInteger position(Object value) {
    return switch (value) {
      case LocalDate date ->
          BigInteger.valueOf(
              Math.clamp(date.toEpochDay(), EpochDays.of(1, 1, 1), EpochDays.of(9999, 1, 1)));
      case LocalDateTime moment ->
          position(moment.toLocalDate())
              .multiply(BigInteger.valueOf(Duration.ofDays(1).toSeconds()))
              .add(BigInteger.valueOf(moment.toLocalTime().toSecondOfDay()));
      default -> new BigDecimal(value.toString()).toBigInteger();
    };
  }

  private static Object valueAt(BigInteger position, RemoteColumn column) {
    return switch (column.kind()) {
      case INTEGER -> position.longValue();
      case DATE -> LocalDate.ofEpochDay(position.longValue());
      case TIMESTAMP -> LocalDateTime.ofEpochSecond(position.longValue(), 0, ZoneOffset.UTC);
      case INSTANT ->
          Fitting.instant(LocalDateTime.ofEpochSecond(position.longValue(), 0, ZoneOffset.UTC));
      default -> new BigDecimal(position);
    };
  }
}
