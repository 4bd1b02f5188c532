package io.spindle.bench.database;

import static io.spindle.engine.api.Value.col;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.spindle.engine.Engine;
import io.spindle.engine.api.Rows;
import io.spindle.engine.api.Tables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SqlAndJavaTest extends OnPostgres {
  private Connection spindle;

  @BeforeEach
  void connect() throws SQLException, IOException {
    remote(
        """
        create table "Odd ""name\""" (k int primary key, n numeric(6,2), f float8, s text collate "und-x-icu",
          c char(3), d date, z timestamptz, b bool, y bytea);
        insert into "Odd ""name\""" select k, nullif(k, 3) / 4.0, nullif(k, 4) / 10.0,
          (array['a','B','é',null,''])[k % 5 + 1], (array['x','yy',null])[k % 3 + 1],
          date '2024-01-01' + nullif(k, 5), timestamptz '2024-01-01 00:00+00' + k * interval '1 hour',
          nullif(k, 6) % 2 = 0, int4send(k) from generate_series(1, 300) k;
        create view t as table "Odd ""name\""";
        create table u(like t, primary key(k))
        """);
    Path config =
        Files.writeString(
            folder.resolve("jdbc.properties"), "source.pg.url=" + server.urlWithLogin());
    spindle = DriverManager.getConnection("jdbc:spindle:?config=" + config);
  }

  @AfterEach
  void disconnect() throws SQLException {
    spindle.close();
  }

  @Test
  void filtersMeanWhatTheyDoHere() throws SQLException {
    sql("create table here as select * from pg.t");
    for (String condition :
        List.of(
            "k < 7.5 and n <> 0.5",
            "n < 1 or d is null",
            "not (n >= 1)",
            "n is distinct from 1",
            "s > 'a'",
            "s in ('a', 'é', '') and c = 'x'",
            "k not in (1, 2) and b",
            "not b or f = 0.3",
            "k in (1,2,3,4,5,6,7,8,9,10,11,12,9999999999)",
            "d between '2024-01-03' and timestamp '2024-01-09 10:00'",
            "z >= '2024-01-02 03:00+02'")) {
      String query = "select count(*) || '/' || sum(k) from %s where " + condition;
      assertThat(sql(query.formatted("pg.public.t")))
          .as(condition)
          .isEqualTo(sql(query.formatted("here")));
    }
  }

  @Test
  void onlyColumnsAndSureFiltersAreSent() throws IOException {
    String query = "select max(d) from pg.\"Odd \"\"name\"\"\" where k > 9 and s > 'a' and f < 2";
    assertThat(logOf(() -> assertThat(sql(query)).isEqualTo("2024-01-18")))
        .contains("select \"k\",\"f\",\"s\",\"d\" from \"Odd \"\"name\"\"\" where", "\"k\" > ('9'")
        .doesNotContain("\"s\" >", "\"f\" <");
  }

  @Test
  void queriesAndPartsAreTables() {
    assertThat(
            sql(
                """
                select sum(t.k) from pg.t (split 'n', parts 4)
                join database('pg', 'select k from t where k < ?', 4) q on q.k = t.k
                """))
        .isEqualTo("6");
    assertThat(sql("select count(*) from pg.t (split 'd')")).isEqualTo("300");
  }

  @Test
  void insertsUpsertsAndOverwrites() throws SQLException {
    assertThat(sql("insert into pg.u select * from pg.t where k > 20")).isEqualTo("280");
    sql(
        "insert into pg.u (k, z) values (21, '2030-01-01 02:00+02') on conflict (k) do update set z = excluded.z");
    assertThat(remote("select z = '2030-01-01 00:00+00' and n = 5.25 from u where k = 21"))
        .isEqualTo("t");
    sql("insert into pg.u select * from pg.t on conflict do update");
    assertThat(contents("u")).isEqualTo(contents("t"));
    assertThatThrownBy(() -> sql("insert overwrite pg.u select k % 200 from pg.u"))
        .hasMessageContaining("duplicate key");
    assertThat(contents("u")).isEqualTo(contents("t"));
    sql("insert overwrite pg.u select * from pg.u where k <= 2");
    assertThat(remote("select count(*) from u")).isEqualTo("2");
  }

  @Test
  void writeThatCouldNotBeRolledBackIsRefused() throws SQLException {
    spindle.setAutoCommit(false);
    assertThatThrownBy(() -> sql("insert into pg.u values (1)"))
        .hasMessageContaining("inside a transaction");
  }

  @Test
  void javaReadsAndWritesBack() throws SQLException {
    try (Engine engine = new Engine(settings)) {
      Tables tables = new Tables(engine, folder);
      Rows all = tables.database("pg", "public.t", Map.of("split", "k"));
      assertThat(tables.insert(all.where(col("k").gt(100)), "pg", "u")).isEqualTo(200);
      assertThat(tables.upsert(all, "pg", "u")).isEqualTo(300);
      assertThat(contents("u")).isEqualTo(contents("t"));
      tables.replace(tables.query("pg", "select k from t where k <= ?", 3), "pg", "u");
      assertThat(tables.database("pg", "u").count()).isEqualTo(3);
    }
  }

  /** The first value, or the count of rows changed. */
  private String sql(String text) {
    try (Statement statement = spindle.createStatement()) {
      return statement.execute(text) && statement.getResultSet().next()
          ? statement.getResultSet().getString(1)
          : String.valueOf(statement.getUpdateCount());
    } catch (SQLException failure) {
      throw new IllegalStateException(failure.getMessage(), failure);
    }
  }
}
