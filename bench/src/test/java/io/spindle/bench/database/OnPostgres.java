package io.spindle.bench.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.spindle.bench.Postgres;
import io.spindle.cli.format.JsonFormat;
import io.spindle.engine.Connectivity;
import io.spindle.engine.Engine;
import io.spindle.engine.Settings;
import io.spindle.spl.Script;
import io.spindle.spl.Spl;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.io.TempDir;

/**
 * Tests on one shared PostgreSQL, whose schema is emptied before each and which is the source pg.
 * They live here because only this module has every front end on its class path.
 */
abstract class OnPostgres {
  static Postgres server;

  @TempDir Path folder;
  final StringWriter printed = new StringWriter();
  Settings settings;

  @BeforeAll
  static void start(TestInfo tests) throws IOException, InterruptedException {
    Optional<Path> programs = Postgres.programs();
    if (programs.isEmpty() && System.getProperty("postgres.required") == null) {
      System.err.println(
          "SKIPPED: "
              + tests.getDisplayName()
              + " needs PostgreSQL, which is not installed (apt-get install postgresql)");
      assumeTrue(false, "PostgreSQL is not installed");
    }
    if (server == null) {
      server =
          new Postgres(
              programs.orElseThrow(() -> new AssertionError("PostgreSQL is not installed")),
              "fsync=off",
              "log_statement=all");
    }
  }

  @BeforeEach
  void prepare() throws IOException, SQLException {
    remote("drop schema public cascade; create schema public");
    Path config =
        Files.writeString(
            folder.resolve("spindle.properties"),
            """
            source.pg.url=%s
            source.pg.user=%s
            source.pg.password-env=PG_PASSWORD
            """
                .formatted(server.url(), Postgres.USER));
    settings =
        Settings.defaults()
            .withThreads(3)
            .withConnectivity(
                Connectivity.USUAL
                    .withConfig(config)
                    .withEnvironment(Map.of("PG_PASSWORD", server.password())::get));
  }

  /** A connection that is closed may take a moment to go. */
  @AfterEach
  void noConnectionIsLeft() throws SQLException, InterruptedException {
    String count = "select count(*) from pg_stat_activity where application_name='Spindle'";
    for (int tries = 0; tries < 200 && !remote(count).equals("0"); tries++) {
      Thread.sleep(25);
    }
    assertThat(remote(count)).isEqualTo("0");
  }

  static String remote(String sql) throws SQLException {
    return Postgres.sql(server.urlWithLogin(), sql);
  }

  /** Every row of a table, as the server spells it. */
  static String contents(String table) throws SQLException {
    return remote("select string_agg(t::text, ' ' order by t::text) from " + table + " t");
  }

  /** What the server is asked to do by some work. */
  static String logOf(Runnable work) throws IOException {
    int before = Files.readString(server.log()).length();
    work.run();
    return Files.readString(server.log()).substring(before);
  }

  /** The JSON of a script's result. Its first cell, A1, is a connection. */
  String spl(String script) {
    try (Engine engine = new Engine(settings)) {
      return JsonFormat.text(
              new Spl(engine, folder, new PrintWriter(printed))
                  .run(Script.parse("test.spl", "=connect(\"pg\")\n" + script), Map.of()))
          .replaceAll("\\n *", "");
    }
  }
}
