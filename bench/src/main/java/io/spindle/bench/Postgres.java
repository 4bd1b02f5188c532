package io.spindle.bench;

import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/** A PostgreSQL server of our own, on a loopback port, with a password, in a temporary folder. */
public final class Postgres implements AutoCloseable {
  public static final String USER = "spindle";

  /** PostgreSQL refuses to run as root. */
  private static final boolean IS_ROOT = "root".equals(System.getProperty("user.name"));

  private static final String STAND_IN = "nobody";

  private final Path programs;
  private final Path folder = Files.createTempDirectory("spindle-postgres");
  private final String password = "pw" + UUID.randomUUID();
  private final int port;
  private final Thread stopping = new Thread(this::stop);

  /** Each setting is {@code name=value}. */
  public Postgres(Path programs, String... settings) throws IOException, InterruptedException {
    this.programs = programs;
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    Runtime.getRuntime().addShutdownHook(stopping);
    Path secret = Files.writeString(folder.resolve("password"), password);
    if (IS_ROOT) {
      Files.setPosixFilePermissions(secret, PosixFilePermissions.fromString("rw-r--r--"));
      Files.setOwner(
          folder,
          folder.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName(STAND_IN));
    }
    run(
        "initdb",
        "--username=" + USER,
        "--pwfile=" + secret,
        "--auth=scram-sha-256",
        "--encoding=UTF8",
        "--no-locale",
        "--no-sync");
    List<String> lines =
        new ArrayList<>(
            List.of("port=" + port, "listen_addresses='127.0.0.1'", "unix_socket_directories=''"));
    lines.addAll(List.of(settings));
    Files.write(folder.resolve("data/postgresql.auto.conf"), lines);
    run("pg_ctl", "--wait", "--log=" + log(), "start");
  }

  /**
   * The folder of the server's programs: the one that {@code -Dpostgres.programs} names, or else
   * Debian's newest, or else one on the PATH.
   */
  public static Optional<Path> programs() {
    String named = System.getProperty("postgres.programs");
    return (named == null ? usualFolders() : Stream.of(Path.of(named)))
        .filter(bin -> Files.isExecutable(bin.resolve("initdb")))
        .findFirst();
  }

  private static Stream<Path> usualFolders() {
    File[] versions = requireNonNullElse(new File("/usr/lib/postgresql").listFiles(), new File[0]);
    return Stream.concat(
        Arrays.stream(versions)
            .sorted(Comparator.reverseOrder())
            .map(version -> version.toPath().resolve("bin")),
        Arrays.stream(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1))
            .map(Path::of));
  }

  /** Without the user and the password. */
  public String url() {
    return "jdbc:postgresql://127.0.0.1:" + port + "/postgres";
  }

  public String urlWithLogin() {
    return url() + "?user=" + USER + "&password=" + password;
  }

  public String password() {
    return password;
  }

  public Path log() {
    return folder.resolve("log");
  }

  /** The process whose children do the server's work. */
  long processId() throws IOException {
    return Long.parseLong(Files.readAllLines(folder.resolve("data/postmaster.pid")).getFirst());
  }

  /** Runs statements, and gives the first value of the first one's rows, or else nothing. */
  public static String sql(String url, String sql) throws SQLException {
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement()) {
      return statement.execute(sql) && statement.getResultSet().next()
          ? String.valueOf(statement.getResultSet().getString(1))
          : "";
    }
  }

  @Override
  public void close() {
    Runtime.getRuntime().removeShutdownHook(stopping);
    stop();
  }

  private void stop() {
    try {
      if (Files.exists(folder.resolve("data/postmaster.pid"))) {
        run("pg_ctl", "--wait", "--mode=immediate", "stop");
      }
      Folders.delete(folder);
    } catch (IOException | InterruptedException failure) {
      throw new IllegalStateException("cannot stop the server in " + folder, failure);
    }
  }

  private void run(String program, String... arguments) throws IOException, InterruptedException {
    List<String> command =
        new ArrayList<>(IS_ROOT ? List.of("setpriv", "--reuid=" + STAND_IN) : List.of());
    command.addAll(
        List.of(programs.resolve(program).toString(), "--pgdata=" + folder.resolve("data")));
    command.addAll(List.of(arguments));
    ChildJvms.run(new ProcessBuilder(command).directory(folder.toFile()), program);
  }
}
