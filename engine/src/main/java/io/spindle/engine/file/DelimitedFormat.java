package io.spindle.engine.file;

import io.spindle.engine.Engine;
import io.spindle.engine.text.Decoding;
import io.spindle.engine.text.DiskFile;
import io.spindle.engine.text.Quoting;
import io.spindle.engine.text.SavedText;
import io.spindle.engine.text.TextFormat;
import java.util.List;
import java.util.Set;

/** Text with a separator between its fields. */
public record DelimitedFormat(List<String> extensions, String separator, Quoting quoting)
    implements FileFormat {
  static final DelimitedFormat CSV = new DelimitedFormat(List.of("csv"), ",", Quoting.CSV);
  static final DelimitedFormat TABS =
      new DelimitedFormat(List.of("tsv", "txt"), "\t", Quoting.NONE);

  @Override
  public Set<String> readOptions() {
    return Set.of("encoding");
  }

  @Override
  public Set<String> writeOptions() {
    return Set.of();
  }

  @Override
  public boolean allowsGzip() {
    return true;
  }

  @Override
  public TableReader open(DiskFile file, FileOptions options, Engine engine) {
    TextFormat usual =
        new TextFormat(
            separator,
            quoting,
            Set.of(TextFormat.Option.HEADER, TextFormat.Option.CHECK_SEPARATOR));
    return new TextTable(
        new SavedText(
            Decoding.asUtf8(file, options.charset(), engine.settings().spillFolder()),
            usual,
            engine.workers()),
        engine);
  }

  @Override
  public void write(DiskFile file, FileOptions options, TableRows rows, Engine engine) {
    throw new UnsupportedOperationException();
  }
}
