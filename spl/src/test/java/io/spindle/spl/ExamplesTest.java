package io.spindle.spl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.spindle.engine.Engine;
import io.spindle.engine.Settings;
import io.spindle.spl.runtime.SplFunction;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Holds every declaration to what it says. */
class ExamplesTest {
  private static final String REGENERATE =
      "mvn -q test -pl spl -am -Dtest=ExamplesTest -Dsurefire.failIfNoSpecifiedTests=false -Dregenerate";

  private static Stream<SplFunction> functions() {
    return Library.catalog().families().stream().flatMap(family -> family.functions().stream());
  }

  /** SQL's examples run in the JDBC driver's tests, which have SQL on their class path. */
  @TestFactory
  Stream<DynamicTest> examples(@TempDir Path scratch) {
    return functions()
        .flatMap(
            function ->
                function.examples().stream()
                    .filter(example -> !example.expression().startsWith("connect()"))
                    .flatMap(
                        example ->
                            Replays.of(
                                function.title() + ": " + example.expression(),
                                script(example.expression()),
                                example.result(),
                                scratch)));
  }

  @Test
  void withoutItsModuleSqlSaysWhatIsMissing() {
    try (Engine engine = new Engine(Settings.defaults())) {
      Spl spl = new Spl(engine, Path.of(""), new PrintWriter(Writer.nullWriter()));
      assertThatThrownBy(() -> spl.run(Script.parse("query.spl", "$select 1"), Map.of()))
          .hasMessage("SQL needs the jar spindle-sql on the class path");
    }
  }

  /** An example of several lines is a whole script. */
  private static Script script(String example) {
    return example.contains("\n")
        ? Script.parse("example.spl", example)
        : Script.ofExpression(example);
  }

  @Test
  void everyFunctionIsDeclaredOnceAndInFull() {
    assertThat(functions().map(function -> function.placement() + " " + function.title()))
        .doesNotHaveDuplicates();
    assertThat(
            functions()
                .filter(
                    function ->
                        function.doc().isBlank()
                            || function.examples().isEmpty()
                            || !function.undeclaredParameters().isEmpty())
                .map(SplFunction::title))
        .isEmpty();
  }

  @Test
  void theReferencePageIsCurrent() throws IOException {
    Path page = Path.of("..", "docs", "functions.md");
    if (System.getProperty("regenerate") != null) {
      Files.writeString(page, Help.reference());
    }
    assertThat(Files.readString(page).equals(Help.reference()))
        .withFailMessage("docs/functions.md is out of date; run: " + REGENERATE)
        .isTrue();
  }

  @Test
  void helpCoversEveryFunctionOfAName() {
    assertThat(Help.of("cand")).contains("`cand(c,…)`", "`A.cand(x?)`", "[1,2].cand(~>0)  →  true");
    assertThatThrownBy(() -> Help.of("betwen"))
        .hasMessage("no function betwen; did you mean between?");
  }
}
