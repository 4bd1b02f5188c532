package io.spindle.bench;

import static org.assertj.core.api.Assertions.assertThat;

import io.spindle.engine.Engine;
import io.spindle.engine.Settings;
import io.spindle.engine.file.FileOptions;
import io.spindle.engine.file.TableFile;
import io.spindle.engine.file.TableRows;
import io.spindle.engine.plan.Source;
import io.spindle.engine.text.DiskFile;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** DuckDB's Parquet files in Spindle, and Spindle's in DuckDB. */
class ParquetPeerTest {
  /** Every type that Spindle writes back as the same values, with nulls at every level. */
  private static final String ROWS =
      """
      select i, if(i % 5 = 0, null, i % 3 = 0) truth, (i % 200 - 100)::tinyint i8, (i * 7 - 9000)::smallint i16,
        if(i % 11 = 0, null, i * -70001)::int i32, (i % 256)::utinyint u8, (65535 - i)::usmallint u16,
        (4294967295 - i)::uinteger u32, hash(i) u64, (i / 7)::float f32, if(i = 9, 'nan'::double, i / 7) f64,
        (i / 100)::double cents, (i / 8)::decimal(8, 3) d8, (-i / 8)::decimal(18, 3) d18,
        (i - 99)::decimal(30, 4) d30, (hash(i)::hugeint * -1000)::decimal(38, 5) d38,
        date '1969-01-01' + i::int dated, time '01:02:03.456789' + to_seconds(i) clock,
        (timestamp '1969-12-31 23:50:00' + to_milliseconds(i * 333))::timestamp_ms millis,
        timestamp '1500-01-01' + to_microseconds(i * 9876543219876) micros, make_timestamp_ns(i * 1234567 - 999) nanos,
        if(i % 4 = 0, null, 'é' || i % 9) few, md5(i::text) || '😀' many, encode(i::text) bytes,
        if(i % 6 = 0, null, [if(k = 1, null, k * i) for k in range(i % 4)]) list,
        if(i % 7 = 0, null, {a: nullif(i % 3, 0), b: if(i % 2 = 0, null, [{c: [[i::text], [], null]}, null])}) deep
      from range(5000) t(i)
      """;

  private final Engine engine = new Engine(Settings.defaults().withThreads(2));
  private Connection duck;
  @TempDir private Path folder;

  @BeforeEach
  void connect() throws SQLException {
    duck = DriverManager.getConnection("jdbc:duckdb:");
  }

  @AfterEach
  void close() throws SQLException {
    engine.close();
    duck.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"snappy", "zstd", "gzip", "lz4", "none"})
  void valuesSurviveBothWays(String codec) throws SQLException {
    ask(duck, "create table t as " + ROWS);
    for (String version : List.of("V1", "V2")) {
      String theirs = codec.equals("none") ? "uncompressed" : codec;
      ask(
          duck,
          "copy t to %s (compression %s, parquet_version %s, row_group_size 2048)"
              .formatted(quoted("in"), theirs, version));
      Source source = TableFile.open(file("in"), FileOptions.NONE, engine).source();
      Source.Request all =
          Source.Request.of(IntStream.range(0, source.columnNames().size()).boxed().toList());
      Source.Segments segments = source.segments(all, engine.workers());
      TableRows rows = TableRows.untyped(source.columnNames(), _ -> segments.next(1 << 20));
      TableFile.write(file("out"), FileOptions.NONE.with("compression", codec), rows, engine);
      assertThat(
              ask(duck, "select count(*) from (from t intersect all from " + quoted("out") + ")"))
          .containsExactly("5000");
      String filtered =
          "select count(*) from %s where few > 'é3' and d38 < 0 and i32 < -9 and f64 > 1 and many >= '8'";
      assertThat(ask(duck, filtered.formatted(quoted("out"))))
          .isEqualTo(ask(duck, filtered.formatted("t")));
    }
  }

  @Test
  void otherTypesBecomeTextOrUniversalTime() throws SQLException {
    ask(
        duck,
        """
        copy (select '0193a5c4-0000-7000-8000-00000000abcd'::uuid, 'b'::enum('a', 'b'), '{"a": 1}'::json, 'ab'::blob,
          interval '1 month 2 days 3 seconds', map {'k': [1]}, timestamptz '2024-06-01 12:00:00+02') to
        """
            + quoted("in"));
    assertThat(askSpindle("select * from " + quoted("in")))
        .containsExactly(
            "0193a5c4-0000-7000-8000-00000000abcd",
            "b",
            "{\"a\": 1}",
            "YWI=",
            "1 mon 2 days 00:00:03",
            "[{\"key\":\"k\",\"value\":[1]}]",
            "2024-06-01 10:00:00");
  }

  @Test
  void statisticsSkipNoRowThatPasses() throws SQLException {
    ask(duck, "create table t as " + ROWS);
    ask(duck, "copy t to " + quoted("in") + " (row_group_size 2048)");
    for (String condition :
        List.of(
            "u64 > 9223372036854775807",
            "u32 > 4294967000",
            "f64 > 1e9",
            "d30 < 0",
            "i32 is null",
            "i between 2040 and 2050",
            "dated < date '1970-01-01'",
            "few = 'é8'",
            "millis > timestamp '1970-01-01'")) {
      String query = "select count(*), sum(i) from %s where " + condition;
      assertThat(askSpindle(query.formatted(quoted("in"))))
          .as(condition)
          .isEqualTo(ask(duck, query.formatted("t")));
    }
  }

  private List<String> askSpindle(String query) throws SQLException {
    try (Connection spindle = DriverManager.getConnection("jdbc:spindle:")) {
      return ask(spindle, query);
    }
  }

  /** The first row's values, if the statement gives rows. */
  private static List<String> ask(Connection connection, String sql) throws SQLException {
    List<String> values = new ArrayList<>();
    try (Statement statement = connection.createStatement()) {
      if (statement.execute(sql)) {
        ResultSet row = statement.getResultSet();
        row.next();
        for (int i = 1; i <= row.getMetaData().getColumnCount(); i++) {
          values.add(row.getString(i));
        }
      }
    }
    return values;
  }

  private DiskFile file(String name) {
    return new DiskFile(name + ".parquet", folder.resolve(name + ".parquet"));
  }

  private String quoted(String name) {
    return "'" + file(name).path() + "'";
  }
}
