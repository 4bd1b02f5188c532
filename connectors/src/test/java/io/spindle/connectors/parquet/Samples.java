package io.spindle.connectors.parquet;

import io.spindle.engine.Engine;
import io.spindle.engine.column.Column;
import io.spindle.engine.file.FileOptions;
import io.spindle.engine.file.TableFile;
import io.spindle.engine.file.TableRows;
import io.spindle.engine.plan.Source;
import io.spindle.engine.stream.Segmenting;
import io.spindle.engine.text.DiskFile;
import io.spindle.engine.value.RecordValue;
import io.spindle.engine.value.SequenceValue;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Writes and reads files through the engine's door, as lists of values. */
final class Samples {
  private Samples() {}

  static DiskFile file(Path path) {
    return new DiskFile(path.getFileName().toString(), path);
  }

  static Column column(List<?> values) {
    return Column.ofValues(values.toArray(), values.size());
  }

  /** Writes columns named c0, c1 and so on. */
  static void write(Path path, String compression, List<? extends List<?>> columns, Engine engine) {
    List<String> names = IntStream.range(0, columns.size()).mapToObj(i -> "c" + i).toList();
    Source.Data data =
        new Source.Data(columns.stream().map(Samples::column).toList(), columns.getFirst().size());
    TableFile.write(
        file(path),
        FileOptions.NONE.with("compression", compression),
        TableRows.untyped(names, Segmenting.slices(data)),
        engine);
  }

  static Source open(Path path, Engine engine) {
    return TableFile.open(file(path), FileOptions.NONE, engine).source();
  }

  /** Every column, read in segments of about so many bytes. */
  static List<List<Object>> read(Path path, long bytes, Engine engine) {
    Source source = open(path, engine);
    return read(
        source,
        Source.Request.of(IntStream.range(0, source.columnNames().size()).boxed().toList()),
        bytes,
        engine);
  }

  static List<List<Object>> read(Source source, Source.Request request, long bytes, Engine engine) {
    List<List<Object>> columns =
        request.columns().stream().<List<Object>>map(_ -> new ArrayList<>()).toList();
    try (Source.Segments segments = source.segments(request, engine.workers())) {
      for (Source.Data data = segments.next(bytes); data != null; data = segments.next(bytes)) {
        for (int i = 0; i < columns.size(); i++) {
          for (int row = 0; row < data.rows(); row++) {
            columns.get(i).add(comparable(data.columns().get(i).get(row)));
          }
        }
      }
    }
    return columns;
  }

  /** A value with lists and maps for its sequences and records, so that equal ones are equal. */
  static Object comparable(Object value) {
    return switch (value) {
      case SequenceValue sequence ->
          IntStream.range(0, sequence.size()).mapToObj(i -> comparable(sequence.get(i))).toList();
      case RecordValue record -> {
        Map<String, Object> fields = new LinkedHashMap<>();
        for (int i = 0; i < record.fieldNames().size(); i++) {
          fields.put(record.fieldNames().get(i), comparable(record.get(i)));
        }
        yield fields;
      }
      case null, default -> value;
    };
  }
}
