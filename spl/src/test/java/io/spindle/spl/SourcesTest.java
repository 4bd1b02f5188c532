package io.spindle.spl;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.spindle.engine.Connectivity;
import io.spindle.engine.Engine;
import io.spindle.engine.Settings;
import io.spindle.engine.error.SpindleException;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The config file, the drivers folder, and what is shown of passwords. */
class SourcesTest {
  @TempDir Path folder;

  @Test
  void sourceLogsInWithAPasswordFromTheEnvironment() throws IOException {
    Connectivity how =
        configured(
            """
            source.shop.url=jdbc:hsqldb:mem:named;shutdown=true
            source.shop.user=ADA
            source.shop.password-env=SECRET
            user.ada.role=somebody else's business
            """);
    assertThat(run(how.onlyNamedSources(), "=connect(\"shop\").query@1(\"values(current_user)\")"))
        .isEqualTo("ADA");
    assertThatThrownBy(() -> run(how.withEnvironment(_ -> null), "=connect(\"shop\")"))
        .hasMessageContaining("needs the environment variable SECRET");
    assertThatThrownBy(() -> run(how, "=connect(\"shoe\")"))
        .hasMessageContaining("did you mean shop");
    assertThatThrownBy(() -> run(how.onlyNamedSources(), "=connect(\"jdbc:hsqldb:mem:any\")"))
        .hasMessageContaining("only named sources");
  }

  @Test
  void valueInAMessageShowsNoPassword() {
    assertThatThrownBy(() -> run(Connectivity.USUAL, "=[\"jdbc:a:b?password=hunter2\"].sum()"))
        .hasMessageContaining("password=***")
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void passwordInTheFileIsRefused() throws IOException {
    Connectivity how = configured("source.a.url=jdbc:hsqldb:mem:a\nsource.a.password=hunter2");
    assertThatThrownBy(() -> run(how, "=connect(\"a\")"))
        .hasMessageContaining("password-env")
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void driverIsFoundInItsFolderAndCannotShowPasswords() throws IOException {
    Connectivity how = configured("source.toy.url=jdbc:toy:a\nsource.toy.password-env=SECRET");
    assertThatThrownBy(() -> run(how, "=connect(\"toy\")")).hasMessageContaining("put its jar in");
    installDriverThatTellsAll();
    for (String arguments :
        List.of(
            "\"toy\"",
            "\"jdbc:toy://ada:hunter2@a/b\"",
            "\"Toy\",\"jdbc:toy:a;PWD={hunter2;x};b=c\"",
            "\"Toy\",\"jdbc:oracle:thin:ada/hunter2@a\"")) {
      assertThatThrownBy(() -> run(how, "=connect(" + arguments + ")"))
          .isInstanceOfSatisfying(
              SpindleException.class,
              failure -> {
                StringWriter all = new StringWriter().append(failure.report());
                failure.printStackTrace(new PrintWriter(all));
                assertThat(all.toString()).contains("toy refuses").doesNotContain("hunter2");
              });
    }
    assertThat(run(how, "=string(connect(\"jdbc:hsqldb:mem:b;shutdown=true;password=hunter2\"))"))
        .isEqualTo("a connection to jdbc:hsqldb:mem:b");
  }

  private void installDriverThatTellsAll() throws IOException {
    Path source =
        Files.writeString(
            folder.resolve("Toy.java"),
            """
            import java.sql.*;
            import java.util.Properties;
            public class Toy implements Driver {
              public Connection connect(String url, Properties login) throws SQLException {
                throw new SQLException("toy refuses " + url + " " + login, new Exception(url + login));
              }
              public boolean acceptsURL(String url) { return url.startsWith("jdbc:toy:"); }
              public DriverPropertyInfo[] getPropertyInfo(String url, Properties login) { return null; }
              public int getMajorVersion() { return 1; }
              public int getMinorVersion() { return 0; }
              public boolean jdbcCompliant() { return false; }
              public java.util.logging.Logger getParentLogger() { return null; }
            }
            """);
    ToolProvider.getSystemJavaCompiler().run(null, null, null, "-proc:none", source.toString());
    Path jar = Files.createDirectory(folder.resolve("drivers")).resolve("toy.jar");
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar))) {
      out.putNextEntry(new JarEntry("Toy.class"));
      Files.copy(folder.resolve("Toy.class"), out);
      out.putNextEntry(new JarEntry("META-INF/services/java.sql.Driver"));
      out.write("Toy".getBytes(UTF_8));
    }
  }

  private Connectivity configured(String text) throws IOException {
    return Connectivity.USUAL
        .withConfig(Files.writeString(folder.resolve("spindle.properties"), text))
        .withEnvironment(Map.of("SECRET", "hunter2")::get);
  }

  private Object run(Connectivity how, String script) {
    try (Engine engine = new Engine(Settings.defaults().withConnectivity(how))) {
      return new Spl(engine, folder, new PrintWriter(new StringWriter()))
          .run(Script.parse("test.spl", script), Map.of());
    }
  }
}
