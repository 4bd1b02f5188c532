package io.spindle.bench.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** No value changes on its way, by COPY or by plain statements. */
class ValuesTest extends OnPostgres {
  private static final String BINARY =
      """
      create table edges(k serial primary key, b bool, i2 int2, i4 int4, i8 int8, f4 real, f8 float8,
        n numeric, m numeric(30,4), h numeric(5,-2), t text, c char(3), d date, tm time, ts timestamp,
        tz timestamptz, y bytea);
      insert into edges(b,i2,i4,i8,f4,f8,n,m,h,t,c,d,tm,ts,tz,y) values
        (true,-32768,-2147483648,-9223372036854775808,0.1,'-0',1e-20,-12345678901234567890123456.7891,1200,
          E'a\\tb\\n\\\\N é😀','a','infinity','24:00','infinity','-infinity','\\x00ff5c'),
        (false,32767,2147483647,9223372036854775807,'NaN','-Infinity',1e40,0,0,'','é',
          '0044-03-15 BC','00:00:00.000001','294276-12-31 23:59:59.999999','2024-10-27 02:30+02',''),
        (null,0,0,0,3.4e38,5e-324,0.000,0.0001,-100,null,'','10000-01-01','12:00',
          '1582-10-10 00:00:00.5','2024-10-27 02:30+01',null);
      insert into edges default values
      """;

  private static final String SPELT =
      """
      ;create type mood as enum('ok','sad'); create type pair as (a int, b text);
      alter table edges add u uuid, add j json, add jb jsonb, add a int[], add e mood, add ip inet,
        add iv interval, add o oid, add bits bit(3), add p pair, add cash money, add tt timetz;
      update edges set u=gen_random_uuid(), j='{"a": 1.50,  "a":2}', jb='[1,"\\n"]', a='[0:1]={1,NULL}',
        e='sad', ip='10.0.0.1', iv='1 mon -2 days', o=4294967295, bits='101', p=row(null,null),
        cash=1234.5, tt='10:00+03' where k<3
      """;

  @ParameterizedTest
  @CsvSource({"false", "true"})
  void edgesComeBackAsTheyWere(boolean withSpeltTypes) throws SQLException {
    remote(
        BINARY
            + (withSpeltTypes ? SPELT : "")
            + ";create table back(like edges including indexes)");
    String expected = contents("edges");
    for (String read :
        List.of("query(\"select * from edges\")", "query([1],\"select * from edges\")")) {
      for (String write : List.of("update@i", "update")) {
        spl(">A1.execute(\"truncate back\"),A1.%s(A1.%s,back)".formatted(write, read));
        assertThat(contents("back")).as(read + " " + write).isEqualTo(expected);
      }
    }
  }

  @Test
  void randomRowsComeBackThroughLanesAndDictionaries() throws SQLException, IOException {
    remote(
        """
        select setseed(0.5);
        create table many as select k, (random()*2e9-1e9)::int i, 'c' || k%700 c, md5(k::text) t,
          nullif(round((random()-0.5)::numeric * 10::numeric^(k%13), 2), 0)::numeric(15,2) n,
          round((random()-0.5)::numeric * 10::numeric^(k%23-6), k%21) free,
          round(random()::numeric, 7)::numeric(9,7) small, round(random()*1e4)/100 f, random() g,
          date '1990-01-01' + k%9000 d, timestamp '1969-06-01' + random() * interval '900 days' s
        from generate_series(1, 40000) k;
        create table back(like many)
        """);
    assertThat(logOf(() -> spl(">A1.update@i(A1.query(\"select * from many\"),back)")))
        .contains("to stdout (format binary)", "from stdin (format binary)");
    assertThat(remote("select count(*) from many m join back b using (k) where m::text = b::text"))
        .isEqualTo("40000");
    assertThat(
            spl(
                "=A1.query(\"select * from many\").sum(n)+A1.query(\"select * from many\").sum(free)"))
        .isEqualTo(remote("select sum(n)+sum(free) from many"));
  }

  @Test
  void valuesHaveTheirOwnTypes() {
    assertThat(
            spl(
                """
                =A1.query("select 0.1::real r, timestamptz '2024-01-01 01:00+02' z, '{1,2}'::int[] a, 1.50 n")
                """))
        .isEqualTo("[{\"r\":0.1,\"z\":\"2023-12-31 23:00:00\",\"a\":\"{1,2}\",\"n\":1.50}]");
  }

  @Test
  void sequencesAndRecordsFillArraysAndJson() throws SQLException {
    remote("create table t(a text[], j jsonb)");
    spl(">A1.update@i([1],t,a:[\"x\\\",y\",null],j:{n:[1,2]})");
    assertThat(remote("select a = array['x\",y',null] and j = '{\"n\":[1,2]}' from t"))
        .isEqualTo("t");
  }

  @Test
  void numericThatIsNoNumberIsRefused() {
    for (String read : List.of("query", "query@1")) {
      assertThatThrownBy(() -> spl("=A1." + read + "(\"select 'NaN'::numeric n\")"))
          .hasMessageContaining("the column n holds NaN");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          int2 | 32768
          int8 | 1.5
          int4 | "007"
          real | 16777217
          float8 | 9007199254740993
          numeric(5,2) | 1.005
          numeric(5,2) | decimal("1.005")
          varchar(2) | "ab "
          date | datetime("2024-01-01 10:00:00")
          timestamp(0) | datetime("2024-01-01 10:00:00.5","yyyy-MM-dd HH:mm:ss.S")
          """)
  void valueThatWouldChangeIsRefused(String type, String value) throws SQLException {
    remote("create table t(k int primary key, v " + type + ")");
    for (String write : List.of("update@i(to(3)", "update(to(3)")) {
      assertThatThrownBy(() -> spl(">A1." + write + ",t,k:~,v:if(~==3," + value + "))"))
          .hasMessageContaining("the column v of type")
          .hasMessageContaining("unchanged");
    }
    assertThat(remote("select count(*) from t")).isEqualTo("0");
  }
}
