package io.spindle.connectors.postgres;

import static java.util.stream.Collectors.joining;

import io.spindle.engine.column.Column;
import io.spindle.engine.column.LaneStatistics;
import io.spindle.engine.column.Type;
import io.spindle.engine.database.BatchWriter;
import io.spindle.engine.database.Command;
import io.spindle.engine.database.RemoteColumn;
import io.spindle.engine.database.Target;
import io.spindle.engine.database.Target.Action;
import io.spindle.engine.database.Wire;
import io.spindle.engine.plan.Source;
import io.spindle.engine.value.Values;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes rows by COPY. Those that may replace others go to a temporary table first, and from there
 * in a statement or two. Each segment is a COPY of its own, so the connection is free in between.
 */
final class BulkWrite {
  /** Fewer rows are sooner matched one by one than a table is made for them. */
  private static final int FEWEST_STAGED = 200;

  private static final AtomicLong STAGES = new AtomicLong();
  private static final RemoteColumn ORDINAL =
      new RemoteColumn("n", RemoteColumn.Kind.INTEGER, Types.BIGINT, "int8", Long.SIZE - 1, 0);

  private final Wire wire;
  private final Target target;
  private final String table;
  private final String stage = "pg_temp.spindle_rows_" + STAGES.incrementAndGet();
  private long staged;

  /** Whether the key's first column has risen with every row so far, so that no key repeats. */
  private boolean keysRise = true;

  private @Nullable Object lastKey;

  BulkWrite(Wire wire, Target target) {
    this.wire = wire;
    this.target = target;
    this.table = target.table().sql();
  }

  long write(Iterator<Source.Data> given) throws SQLException {
    Source.Data first = given.next();
    Iterator<Source.Data> rows =
        new Iterator<>() {
          private boolean isAtFirst = true;

          @Override
          public boolean hasNext() {
            return isAtFirst || given.hasNext();
          }

          @Override
          public Source.Data next() {
            Source.Data next = isAtFirst ? first : given.next();
            isAtFirst = false;
            return next;
          }
        };
    boolean inserts = target.action() == Action.INSERT;
    if ((!inserts && first.rows() < FEWEST_STAGED && !given.hasNext()) || !takesCopy(inserts)) {
      return BatchWriter.write(wire, target, rows);
    }
    boolean wasEmpty =
        target.action() == Action.UPSERT && holds("not exists(select from " + table + ")");
    long written = 0;
    while (rows.hasNext()) {
      Source.Data data = rows.next();
      boolean isDirect = inserts || (followKeys(data) && wasEmpty);
      if (isDirect) {
        written +=
            copy(
                table + " (" + String.join(",", target.quotedNames()) + ")",
                target.columns(),
                data);
      } else {
        stage(data);
      }
    }
    return staged == 0 ? written : written + merge();
  }

  /** COPY would fail on a view or under row security, and pass over rules. */
  private boolean takesCopy(boolean onlyInserts) throws SQLException {
    String sql =
        """
        select relkind in ('r', 'p') and not relhasrules and not relrowsecurity
          and (? or has_database_privilege(current_database(), 'temporary'))
        from pg_class where oid = ?::regclass
        """;
    return Objects.equals(wire.value(new Command(sql, List.of(onlyInserts, table))), true);
  }

  private boolean holds(String condition) throws SQLException {
    return Objects.equals(wire.value(Command.of("select " + condition)), true);
  }

  private boolean followKeys(Source.Data data) {
    Column keys = data.columns().get(target.key().getFirst());
    Object firstKey = keys.get(0);
    keysRise =
        keysRise
            && (keys.type() == Type.Simple.INTEGER || keys.type() == Type.Simple.DATE)
            && keys.statistics().order() == LaneStatistics.Order.SORTED_AND_UNIQUE
            && (lastKey == null
                || (lastKey.getClass().isInstance(firstKey)
                    && Values.compare(lastKey, firstKey) < 0));
    lastKey = keys.get(data.rows() - 1);
    return keysRise;
  }

  private void stage(Source.Data data) throws SQLException {
    if (staged == 0) {
      wire.execute(
          "create table %s (%s,n) as select %s,0::int8 from %s with no data"
              .formatted(
                  stage,
                  list(all(), ",", i -> "c" + i),
                  String.join(",", target.quotedNames()),
                  table));
    }
    long[] ordinals = LongStream.range(staged, staged + data.rows()).toArray();
    List<Column> values = new ArrayList<>(data.columns());
    values.add(Column.ofLanes(Type.Simple.INTEGER, ordinals, ordinals.length));
    List<RemoteColumn> columns = new ArrayList<>(target.columns());
    columns.add(ORDINAL);
    staged += copy(stage, columns, new Source.Data(values, data.rows()));
  }

  private long merge() throws SQLException {
    String key = list(target.key(), ",", i -> "c" + i);
    wire.execute("analyze " + stage + " (" + key + ")");
    if (!keysRise && target.action() != Action.DELETE) {
      wire.execute(
          """
          delete from %1$s where n in (select n from (
            select n, row_number() over (partition by %2$s order by n desc) age from %1$s
          ) s where age > 1)
          """
              .formatted(stage, key));
    }
    String match =
        list(target.key(), " and ", i -> "t." + target.quotedNames().get(i) + "=s.c" + i);
    String changes = list(target.changed(), ",", i -> target.quotedNames().get(i) + "=s.c" + i);
    long written =
        wire.execute(
            target.action() == Action.DELETE
                ? "delete from %s t using %s s where %s".formatted(table, stage, match)
                : "update %s t set %s from %s s where %s".formatted(table, changes, stage, match));
    if (target.action() == Action.UPSERT && !(written == staged && isPrimaryKey())) {
      written +=
          wire.execute(
              "%s overriding system value select %s from %s s where not exists(select from %s t where %s)"
                  .formatted(
                      target.insertInto(), list(all(), ",", i -> "c" + i), stage, table, match));
    }
    wire.execute("drop table " + stage);
    return written;
  }

  /** Only then does the count of updates show that every row has found one. */
  private boolean isPrimaryKey() throws SQLException {
    return target.key().stream()
            .map(i -> target.columns().get(i).name())
            .toList()
            .equals(wire.dialect().primaryKey(wire, target.table()))
        && Objects.equals(
            wire.value(
                new Command(
                    "select relkind = 'p' or not relhassubclass from pg_class where oid = ?::regclass",
                    List.of(table))),
            true);
  }

  private long copy(String into, List<RemoteColumn> columns, Source.Data data) throws SQLException {
    boolean isBinary =
        columns.stream().noneMatch(column -> column.kind() == RemoteColumn.Kind.OTHER);
    try (CopyBuffer out =
        new CopyBuffer(
            wire, "copy " + into + " from stdin" + (isBinary ? " (format binary)" : ""))) {
      if (isBinary) {
        BinaryRows.write(data, columns, out);
      } else {
        TextRows.write(data, columns, out);
      }
      return out.finish();
    }
  }

  private List<Integer> all() {
    return IntStream.range(0, target.columns().size()).boxed().toList();
  }

  private static String list(List<Integer> columns, String separator, IntFunction<String> item) {
    return columns.stream().map(item::apply).collect(joining(separator));
  }
}
