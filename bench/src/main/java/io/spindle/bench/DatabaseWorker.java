package io.spindle.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.scudata.dm.Env;
import io.spindle.engine.Engine;
import io.spindle.engine.Settings;
import io.spindle.spl.Script;
import io.spindle.spl.Spl;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs one task of {@code bench/database} on one engine, in a JVM of its own. */
public final class DatabaseWorker {
  /** Linux counts time in hundredths of a second. */
  private static final int MILLIS_PER_TICK = 10;

  record Order(Contender contender, DatabaseTask task, String url, long server, int threads) {}

  /** The quickest run, and what the last one has read or written. */
  record Outcome(double millis, double clientMillis, double serverMillis, String answer) {}

  private final Order order;
  private final Function<String, @Nullable Object> scripts;
  private final BiConsumer<String, @Nullable Object> globals;

  private DatabaseWorker(Order order, Engine engine) {
    this.order = order;
    if (order.contender() == Contender.SPINDLE) {
      Spl spl = new Spl(engine, Path.of(""), new PrintWriter(System.err, true, UTF_8));
      scripts = script -> spl.run(Script.parse("task", script), Map.of());
      globals = engine.globals()::put;
    } else {
      EsProcEval.configure(Path.of(""), order.threads());
      scripts = EsProcEval::evaluate;
      globals = Env::setParamValue;
    }
    globals.accept("url", order.url());
    globals.accept("threads", (long) order.threads());
  }

  public static void main(String[] args) throws IOException, SQLException {
    File file = new File(args[0]);
    Order order = Json.MAPPER.readValue(file, Order.class);
    try (Engine engine = new Engine(Settings.defaults().withThreads(order.threads()))) {
      Json.MAPPER.writeValue(file, new DatabaseWorker(order, engine).measure());
    }
    // esProc leaves threads behind.
    System.exit(0);
  }

  private Outcome measure() throws IOException, SQLException {
    boolean reads = order.task() == DatabaseTask.READ;
    if (!reads) {
      globals.accept("orders", scripts.apply(DatabaseTask.READ.script(order.contender())));
    }
    List<Outcome> runs = new ArrayList<>();
    for (int run = 0; run < order.task().runs; run++) {
      if (reads) {
        globals.accept("orders", null);
      } else {
        for (String step :
            List.of(
                "truncate copied",
                order.task().filling,
                "vacuum full analyze copied",
                "checkpoint")) {
          Postgres.sql(order.url(), step);
        }
      }
      System.gc();
      double client = clientMillis();
      double server = serverMillis();
      long start = System.nanoTime();
      Object result = scripts.apply(order.task().script(order.contender()));
      double millis = (System.nanoTime() - start) / 1e6;
      runs.add(new Outcome(millis, clientMillis() - client, serverMillis() - server, ""));
      if (reads) {
        globals.accept("orders", result);
      }
    }
    Outcome best = Collections.min(runs, Comparator.comparingDouble(Outcome::millis));
    String answer =
        reads
            ? String.valueOf(scripts.apply("=[orders].(" + DatabaseTask.SUMMARY + ")(1)"))
            : Postgres.sql(order.url(), DatabaseTask.DIGEST.formatted("copied"));
    return new Outcome(best.millis(), best.clientMillis(), best.serverMillis(), answer);
  }

  private static double clientMillis() {
    return millis(ProcessHandle.current());
  }

  /** The time of the server's processes, those that have ended included; NaN but on Linux. */
  private double serverMillis() throws IOException {
    Path status = Path.of("/proc/" + order.server() + "/stat");
    if (!Files.isReadable(status)) {
      return Double.NaN;
    }
    // Connections that have just been closed take a moment to be counted as ended.
    LockSupport.parkNanos(Duration.ofMillis(200).toNanos());
    String[] fields = Files.readString(status).split(" ", -1);
    return MILLIS_PER_TICK * (Long.parseLong(fields[15]) + Long.parseLong(fields[16]))
        + ProcessHandle.of(order.server()).stream()
            .flatMap(ProcessHandle::children)
            .mapToDouble(DatabaseWorker::millis)
            .sum();
  }

  private static double millis(ProcessHandle process) {
    return process.info().totalCpuDuration().orElse(Duration.ZERO).toNanos() / 1e6;
  }
}
