package io.spindle.connectors.parquet;

import io.spindle.engine.Engine;
import io.spindle.engine.file.FileFormat;
import io.spindle.engine.file.FileOptions;
import io.spindle.engine.file.TableReader;
import io.spindle.engine.file.TableRows;
import io.spindle.engine.text.DiskFile;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Apache Parquet. */
public final class ParquetFormat implements FileFormat {
  @Override
  public List<String> extensions() {
    return List.of("parquet");
  }

  @Override
  public Set<String> readOptions() {
    return Set.of("binary");
  }

  @Override
  public Set<String> writeOptions() {
    return Set.of("compression");
  }

  @Override
  public TableReader open(DiskFile file, FileOptions options, Engine engine) {
    boolean binaryIsText = options.choice("binary", "bytes", "text").equals(Optional.of("text"));
    return ParquetTable.open(file, binaryIsText, engine.memory());
  }

  @Override
  public void write(DiskFile file, FileOptions options, TableRows rows, Engine engine) {
    ParquetWriter.write(file, options, rows, engine);
  }
}
