package io.spindle.bench.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.spindle.engine.Engine;
import io.spindle.engine.error.ErrorCode;
import io.spindle.engine.error.SpindleException;
import io.spindle.spl.Script;
import io.spindle.spl.Spl;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;

class ScriptsTest extends OnPostgres {
  private static final String NUMBERS =
      "create table t as select k, nullif(k % 1000, 7) v, 'n' || k s from generate_series(1, 30000) k;"
          + "analyze t";

  @Test
  void textIsNeverSql() throws SQLException, IOException {
    remote(NUMBERS);
    String log =
        logOf(
            () ->
                assertThat(
                        spl(
                            """
                            =A1.query("select ? a, '?' b, $$?$$ c /* ? */ from t where s<>? and k>?; -- ?","');drop table t;--\\\\","x",0)
                            =[A2.len(),A2(1).array()]
                            """))
                    .isEqualTo("[30000,[\"');drop table t;--\\\\\",\"?\",\"?\"]]"));
    assertThat(log).contains("current_setting('spindle.value0')", "to stdout");
  }

  @Test
  void cursorStreamsWhileItsConnectionWrites() throws SQLException {
    remote(NUMBERS + ";create table u(k int primary key, v int)");
    settings = settings.withMemory(1 << 20);
    assertThat(
            spl(
                """
                =A1.cursor("select k,v,s from t")
                for A2,7000\t>A1.update(A3,u,k,v)
                >A1.update(A1.cursor("select k,v from u"),u,k,v:1)
                =A1.query@1("select count(*),sum(v) from u")
                """))
        .isEqualTo("[30000,30000]");
  }

  @Test
  void cursorThatIsClosedEarlyKeepsTheTransaction() throws SQLException {
    remote("create table u(k int)");
    assertThat(
            spl(
                """
                >A1.execute@k("insert into u values(1)")
                =A1.cursor("select generate_series(1,2000000000) k")
                =A3.fetch(2)\t>A3.close()
                try\t=A1.query("select 1/(k-5000) from generate_series(1,9000) k")
                >A1.commit()
                =[A4.(k),pos(A5,"division by zero")>0,A1.query@1("select count(*) from u")]
                """))
        .isEqualTo("[[1,2],true,1]");
  }

  @Test
  void whatIsLeftOpenIsRolledBack() throws SQLException {
    remote("create table u(k int)");
    spl(
        """
        >A1.execute@k("insert into u values(1)")
        =A1.cursor("select generate_series(1,2000000000) k").fetch(1)
        """);
    assertThat(contents("u")).isEqualTo("null");
  }

  @Test
  void queryThatChangesRowsCommits() throws SQLException {
    remote("create table u(k int)");
    assertThat(
            spl(
                ">A1.execute(\"vacuum u\")\n=A1.query@1x(\"insert into u values(4),(5) returning k\")"))
        .isEqualTo("4");
    assertThat(contents("u")).isEqualTo("(4) (5)");
  }

  @Test
  void emptySequenceIsAnEmptyList() throws SQLException {
    remote("create table u(k int); insert into u values(1),(null)");
    assertThat(
            spl(
                "=[\"k in\",\"k not in\",\"not k in\"].(A1.query@1(\"select count(*) from u where \"/~/\" (?)\",[]))"))
        .isEqualTo("[0,2,2]");
  }

  @Test
  void queryThatOnlyReadsCommitsNothing() throws SQLException {
    remote("create table u(merge int)");
    assertThat(
            spl(">A1.execute@k(\"insert into u values(1)\")\n=A1.query@1(\"select merge from u\")"))
        .isEqualTo("1");
    assertThat(contents("u")).isEqualTo("null");
  }

  @Test
  void failedWriteLeavesTheTableAsItWas() throws SQLException {
    remote("create table u(k int primary key, v int check (v < 9000)); insert into u values(1, 0)");
    settings = settings.withMemory(1 << 20);
    for (String write : List.of("update", "update@a", "update@ai")) {
      assertThatThrownBy(() -> spl(">A1." + write + "(to(9999).cursor(),u,k:~,v:~)"))
          .hasMessageContaining("u_v_check");
    }
    assertThatThrownBy(() -> spl(">A1.update(to(999),u,k:if(~<999,~),v:1)"))
        .hasMessageContaining("null in its key");
    assertThat(contents("u")).isEqualTo("(1,0)");
  }

  @Test
  void bulkWritesAgreeWithSmallOnes() throws SQLException {
    remote(
        "create table u(a int, b text, v int, primary key(b, a)); create view w as select * from u");
    String script =
        """
        >A1.execute("truncate u")
        =[A1.update(to(500),%1$s,a:~,b:"x",v:0;a,b),A1.update(to(900),%1$s,a:~*7%%600,b:"x",v:~;a,b),\
        A1.update@u(to(550,950),%1$s,a:~,b:"x",v:-1;a,b),A1.update@d(to(300),%1$s,a:~*3,b:"x";a,b)]
        """;
    assertThat(spl(script.formatted("u"))).isEqualTo("[500,600,50,199]");
    String bulk = contents("u");
    spl(script.formatted("w"));
    assertThat(contents("u")).isEqualTo(bulk);
  }

  @Test
  void partsShareASnapshotAndHaveEveryRowOnce() throws SQLException, IOException {
    remote(NUMBERS);
    String script =
        """
        =A1.cursor("select k,v from t";v:4)
        >A1.execute("update t set v=999-v, k=-k")
        =A2.total(count(1),icount(k),min(k))
        """;
    assertThat(logOf(() -> assertThat(spl(script)).isEqualTo("[30000,30000,1]")))
        .contains("set transaction snapshot");
  }

  @Test
  void partsOfAnyTypeSeeWhatTheConnectionSees() throws SQLException {
    remote(
        """
        create table t as select k / 7.0 n, date '2024-01-01' + k d, now() + k * interval '1 hour' z
        from generate_series(1, 100) k; insert into t values (null, 'infinity', '-infinity')
        """);
    assertThat(
            spl(
                """
                =[A1.query("table t";n),A1.query("table t";d:5),A1.query("table t";z),A1.query("table t limit 9";n)].(~.len())
                >A1.execute@k("insert into t values(3)")
                =A2|A1.query("table t";n).len()
                """))
        .isEqualTo("[101,101,101,9,102]");
  }

  /** Each task waits in the database until it sees the other there. */
  @Test
  void tasksOfAForkOverlapAndPrintInOrder() throws SQLException {
    remote(
        """
        create function meet(own int) returns int language plpgsql as $$ begin
          perform pg_advisory_lock(own);
          for i in 1..1000 loop
            if (select count(*) from pg_locks where locktype = 'advisory') = 2 then return own; end if;
            perform pg_sleep(0.01);
          end loop;
          return -1;
        end $$
        """);
    assertThat(
            spl(
                """
                fork [1,2]\t>output("start",A2)\t=connect("pg").query@1("select meet(?)",A2)\t>output("end",A2)
                return A2
                """))
        .isEqualTo("[1,2]");
    assertThat(printed.toString().lines())
        .containsExactly("start\t1", "end\t1", "start\t2", "end\t2");
  }

  @Test
  void earliestFailureOfAForkIsItsFailure() {
    assertThatThrownBy(() -> spl("fork to(20)\t=connect(\"pg\").query@x(\"select * from t\"/A2)"))
        .hasMessageContaining("\"t1\"");
  }

  @Test
  void isolationKeepsOneViewAndFailuresCanBeRead() throws SQLException {
    remote("create table u(k int); insert into u values(1)");
    assertThat(
            spl(
                """
                =connect@er("pg")\t=A2.query@1("select sum(k) from u")
                >A1.execute("update u set k=2")
                =[B2,A2.query("select * from u").k,A2.execute("update u set k=3"),A2.error(),A2.error@s()]
                >A2.rollback()
                =A4|A2.error()|A2.query@1("select k from u")|A2.isolate@c()
                """))
        .isEqualTo("[1,1,null,-1,\"40001\",0,2,\"r\"]");
  }

  @Test
  void procedureGivesValuesAndCursors() throws SQLException {
    remote(
        """
        create function f(a int, out b int, out c refcursor) language plpgsql
        as $$ begin b := a * 2; open c for select a k; end $$
        """);
    assertThat(
            spl(
                "=A1.proc(\"{call f(?,?,?)}\",4,:1:\"o\":twice,:101:\"o\":rows)\n=[twice,rows.k,A2.k]"))
        .isEqualTo("[8,4,4]");
  }

  @Test
  void interruptEndsAWait() throws InterruptedException, SQLException {
    AtomicReference<ErrorCode> code = new AtomicReference<>();
    Thread script =
        Thread.ofPlatform()
            .start(
                () -> {
                  try {
                    spl("fork 1,[1,2]\t=connect(\"pg\").query(\"select pg_sleep(600)\")");
                  } catch (SpindleException failure) {
                    code.set(failure.code());
                  }
                });
    while (script.isAlive()
        && !remote("select count(*) from pg_stat_activity where wait_event='PgSleep'")
            .equals("2")) {
      Thread.sleep(10);
    }
    script.interrupt();
    script.join();
    assertThat(code).hasValue(ErrorCode.CANCELLED);
  }

  @Test
  void planShowsNoPasswordAndWritesNothing() throws SQLException {
    remote("create table u(k int)");
    String script =
        "=connect(\"%s\").query(\"select 1 k\").select(k>0)\n>connect(\"pg\").update@i(A1,u)"
            .formatted(server.urlWithLogin());
    try (Engine engine = new Engine(settings)) {
      assertThat(
              new Spl(engine, folder, new PrintWriter(printed))
                  .explain(Script.parse("p", script), Map.of()))
          .contains("password=***", "Not run")
          .doesNotContain(server.password());
    }
    assertThat(contents("u")).isEqualTo("null");
  }

  @Test
  void wrongPasswordIsNotShown() {
    for (String url :
        List.of(
            server.url() + "?user=spindle&password=hunter%32",
            server.url() + "/too/deep?password=hunter2")) {
      assertThatThrownBy(() -> spl("=connect(\"org.postgresql.Driver\",\"" + url + "\")"))
          .isInstanceOfSatisfying(
              SpindleException.class,
              failure -> {
                StringWriter all = new StringWriter().append(failure.report());
                failure.printStackTrace(new PrintWriter(all));
                assertThat(all.toString()).doesNotContain("hunter");
              });
    }
  }
}
