package io.spindle.engine.file;

import io.spindle.engine.Engine;
import io.spindle.engine.text.DiskFile;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One way in which a table lies in a file. A format outside this package is found by the service
 * loader, so its class must be cheap to load.
 */
public interface FileFormat {
  /** The extensions that stand for it, in lower case and without the point. */
  List<String> extensions();

  /**
   * The names of the options that {@link #open} takes. Any other is refused before it is called.
   */
  Set<String> readOptions();

  /** The names of the options that {@link #write} takes. */
  Set<String> writeOptions();

  /** Whether its files may be packed with gzip, as {@code .gz} after the extension says. */
  default boolean allowsGzip() {
    return false;
  }

  /** Finds a file's columns. The file is open only while it is being read. */
  TableReader open(DiskFile file, FileOptions options, Engine engine);

  /**
   * Opens several files as one table, with each row's file in a further column if that is named.
   */
  default TableReader openAll(
      List<DiskFile> files, @Nullable String nameColumn, FileOptions options, Engine engine) {
    return ManyTables.of(
        engine.workers().map(files.size(), i -> open(files.get(i), options, engine)),
        nameColumn,
        engine);
  }

  /** Replaces the file by the rows. If that fails, the file stays as it was. */
  void write(DiskFile file, FileOptions options, TableRows rows, Engine engine);
}
