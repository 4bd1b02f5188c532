package io.spindle.bench;

import java.nio.file.Path;
import java.sql.SQLException;

/**
 * What one child JVM measures.
 *
 * @param database DuckDB's file, or nothing for a database in memory
 * @param doubles whether DuckDB holds prices and quantities as DOUBLE instead of DECIMAL
 * @param javaApi whether Spindle is asked through its Java API instead of in SPL
 */
record Job(
    Contender contender,
    Workload workload,
    Path data,
    String database,
    int threads,
    int runs,
    boolean doubles,
    boolean javaApi) {
  static Job inMemory(Contender contender, Workload workload, Path data, int threads, int runs) {
    return new Job(contender, workload, data, "", threads, runs, false, false);
  }

  /** Works in the folder of the file. */
  static Job onFile(Contender contender, Workload workload, Path file, int threads, int runs) {
    return new Job(
        contender, workload, file.resolveSibling(""), file.toString(), threads, runs, false, false);
  }

  Runner open() throws SQLException {
    return switch (contender) {
      case SPINDLE -> javaApi ? new JavaApiRunner(this) : new SpindleRunner(this);
      case DUCKDB -> new DuckDbRunner(this);
      case ESPROC -> new EsProcRunner(this);
    };
  }

  Job withDoubles() {
    return new Job(contender, workload, data, database, threads, runs, true, javaApi);
  }

  Job throughJavaApi() {
    return new Job(contender, workload, data, database, threads, runs, doubles, true);
  }
}
