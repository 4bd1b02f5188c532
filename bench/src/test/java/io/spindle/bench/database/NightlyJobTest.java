package io.spindle.bench.database;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.spindle.cli.Main;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

/** Runs the example as a scheduler would: as a process, with the password in its environment. */
class NightlyJobTest extends OnPostgres {
  private static final Path EXAMPLE = Path.of("../examples/nightly").toAbsolutePath();

  @Test
  void canBeRunAgainAndFailsLoudly() throws IOException, InterruptedException, SQLException {
    remote(Files.readString(EXAMPLE.resolve("schema.sql")));
    Files.writeString(
        folder.resolve("shop.properties"),
        Files.readString(EXAMPLE.resolve("spindle.properties"))
            .replaceAll("jdbc:.*", server.url())
            .replace("=nightly", "=spindle"));
    assertThat(run("2025-03-01", "not-this-one"))
        .startsWith("1 ")
        .contains("authentication failed")
        .doesNotContain("not-this-one");
    assertThat(run("2025-02-28")).startsWith("1 ").contains("there are no sales for 2025-02-28");
    assertThat(folder.resolve("sales.ctx")).doesNotExist();
    assertThat(run("2025-03-01")).startsWith("0 ").contains("3 sales, 2 shops");
    assertThat(run("2025-03-02")).startsWith("0 ");
    String firstDay =
        "(2025-03-01,Leeds,2,16.75) (2025-03-01,Porto,1,8.00) (2025-03-02,Leeds,2,16.75) ";
    String report = firstDay + "(2025-03-02,Porto,2,28.00) (2025-03-02,Tartu,1,6.75)";
    assertThat(contents("month_to_date")).isEqualTo(report);

    remote(
        """
        delete from sales where id = 5; update sales set amount = 21 where id = 4;
        alter table month_to_date add constraint small check (revenue < 29)
        """);
    assertThat(run("2025-03-02")).startsWith("1 ").contains("cell A9", "small");
    assertThat(contents("month_to_date")).isEqualTo(report);
    assertThat(spl("=T(\"sales.ctx\").sum(amount)")).isEqualTo("51.50");

    remote("alter table month_to_date drop constraint small");
    assertThat(run("2025-03-02")).startsWith("0 ");
    assertThat(contents("month_to_date")).isEqualTo(firstDay + "(2025-03-02,Porto,2,29.00)");
    assertThat(spl("=T(\"sales.ctx\").sum(amount)")).isEqualTo("45.75");
  }

  private String run(String night) throws IOException, InterruptedException {
    return run(night, server.password());
  }

  /** The status, and all that is printed. */
  private String run(String night, String password) throws IOException, InterruptedException {
    ProcessBuilder command =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:TieredStopAtLevel=1",
            "-cp",
            System.getProperty("java.class.path"),
            Main.class.getName(),
            "run",
            "--config=shop.properties",
            EXAMPLE.resolve("nightly.spl").toString(),
            "night=" + night);
    command.environment().put("SHOP_PASSWORD", password);
    Process process = command.directory(folder.toFile()).redirectErrorStream(true).start();
    String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
    return process.waitFor() + " " + printed;
  }
}
