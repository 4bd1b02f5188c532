package io.spindle.spl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.spindle.engine.Engine;
import io.spindle.engine.Settings;
import io.spindle.engine.error.SpindleException;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What cursors say when they fail, what they leave behind, and how much of a source they read. */
class CursorLimitsTest {
  /** Rows that take about 100 MB. */
  private static final String MANY = "to(400).cursor().conj(to(~*30000,~*30000+29999)).new(~*~:K)";

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          =[[1,5,3].cursor(),[2].cursor()].mergex(~).fetch()        | mergex: cursor 1 is not in order: the key 3 follows 5
          =joinx([1].cursor():a,~;["b","a"].cursor():b,~).fetch()   | cursor 2 is not in order
          =joinx([1].cursor():a,~;[1].cursor():b,~,~).fetch()       | keys differ in their number of parts
          =[1,2].conjx()                                            | it works on cursors, not on
          =channel().fetch().select(true)                           | has its final operation already
          =(a=channel(),b=channel(a),b.push(a))                     | a channel cannot feed itself
          for to(3).cursor(),0                                      | at least one member a round
          for 3;x                                                   | for cs;x takes a cursor
          cursor 3                                                  | cursor takes a cursor
          cursor                                                    | the first cursor block needs a cursor
          """)
  void misuseIsNamed(String script, String message) {
    assertThatThrownBy(() -> run(script))
        .isInstanceOf(SpindleException.class)
        .hasMessageContaining(message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          .fetch()                 | all that is fetched must be in memory at once
          .group(1).skip()         | the members of one group must be in memory at once
          .(K[:0].len()).skip()    | the whole cursor must be in memory at once
          """)
  void workThatCannotSpillFailsWithAMessage(String operation, String message) {
    assertThatThrownBy(() -> run("=" + MANY + operation)).hasMessageContaining(message);
  }

  @Test
  void aFirstFetchDoesNotReachAFaultFarOn() throws IOException {
    Files.writeString(folder.resolve("a.csv"), "K,V\n" + "1,2\n".repeat(200_000) + "1,2,3\n");
    assertThat(run("=file(\"a.csv\").cursor@tc().select(K==1).fetch(1).V")).isEqualTo(2L);
    assertThatThrownBy(() -> run("=T@c(\"a.csv\").skip()"))
        .hasMessageContaining("a.csv, line 200002");
  }

  @Test
  void noChannelOutlivesItsScript() throws InterruptedException {
    String fed = "=to(9).cursor()\n=channel(A1).sortx(-~)\n>A1.fetch(2)\n";
    assertThat(run(fed + "return 1")).isEqualTo(1L);
    assertThatThrownBy(() -> run(fed + "end \"stop\"")).hasMessage("stop");
    for (Thread thread : Thread.getAllStackTraces().keySet()) {
      if (thread.getName().equals("spindle-channel")) {
        assertThat(thread.join(Duration.ofSeconds(30))).isTrue();
      }
    }
  }

  @Test
  void rejectsReachTheirFileThoughTheCursorIsLeftOpen() {
    assertThat(run("=to(9).new(~:K).cursor().select(K>2;file(\"low.btx\")).fetch(1).K"))
        .isEqualTo(3L);
    assertThat(run("=file(\"low.btx\").import@b().sum(K)")).isEqualTo(3L);
  }

  @Test
  void explainTellsWhatIsStreamedAndWhatRunsOnBatches() throws IOException {
    Files.writeString(folder.resolve("a.csv"), "K,V,W\n" + "1,2,3\n".repeat(200_000));
    try (Engine engine = newEngine()) {
      assertThat(
              spl(engine)
                  .explain(
                      Script.parse("a.spl", "=T@c(\"a.csv\").select(K>0)\n=A1.groups(V;count(1))"),
                      Map.of()))
          .contains(
              "Fused into cell A2",
              "Scan a.csv; columns: K, V; pushed filters: K > 0",
              "a segment at a time");
      assertThat(
              spl(engine)
                  .explain(Script.parse("a.spl", "=T@c(\"a.csv\").news(K;~:N).skip()"), Map.of()))
          .contains("A batch at a time: A.news");
    }
  }

  private Object run(String script) {
    try (Engine engine = newEngine()) {
      return spl(engine).run(Script.parse("a.spl", script), Map.of());
    }
  }

  private Engine newEngine() {
    return new Engine(Settings.defaults().withMemory(16 << 20).withSpillFolder(folder));
  }

  private Spl spl(Engine engine) {
    return new Spl(engine, folder, new PrintWriter(Writer.nullWriter()));
  }
}
