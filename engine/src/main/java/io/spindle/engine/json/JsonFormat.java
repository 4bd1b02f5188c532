package io.spindle.engine.json;

import io.spindle.engine.Engine;
import io.spindle.engine.file.FileFormat;
import io.spindle.engine.file.FileOptions;
import io.spindle.engine.file.TableReader;
import io.spindle.engine.file.TableRows;
import io.spindle.engine.text.Decoding;
import io.spindle.engine.text.DiskFile;
import io.spindle.engine.text.Gzip;
import io.spindle.engine.text.OpenedFile;
import java.util.List;
import java.util.Set;

/** Records as JSON objects, with a column for each key. */
public abstract sealed class JsonFormat implements FileFormat {
  /** An array of records. Any other sequence of values is read as JSON Lines. */
  public static final class Document extends JsonFormat {
    @Override
    public List<String> extensions() {
      return List.of("json");
    }
  }

  /** A record on each line. */
  public static final class Lines extends JsonFormat {
    @Override
    public List<String> extensions() {
      return List.of("jsonl", "ndjson");
    }
  }

  @Override
  public Set<String> readOptions() {
    return Set.of("encoding", "path", "dates", "duplicates");
  }

  @Override
  public Set<String> writeOptions() {
    return Set.of("nulls", "json");
  }

  @Override
  public boolean allowsGzip() {
    return true;
  }

  @Override
  public TableReader open(DiskFile file, FileOptions options, Engine engine) {
    ReadOptions reading = ReadOptions.of(options);
    OpenedFile text =
        OpenedFile.of(Decoding.asUtf8(file, options.charset(), engine.settings().spillFolder()));
    return new JsonTable(
        new Outline(text, this instanceof Document, reading, JsonTable.PIECE_BYTES, engine));
  }

  @Override
  public void write(DiskFile file, FileOptions options, TableRows rows, Engine engine) {
    RecordWriter writer = new RecordWriter(rows, this instanceof Document, options);
    file.replace(Gzip.ifNamed(file, out -> writer.write(out, engine)));
  }
}
