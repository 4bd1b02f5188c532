package io.spindle.engine.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.SerializedString;
import io.spindle.engine.Engine;
import io.spindle.engine.column.Column;
import io.spindle.engine.error.ErrorCode;
import io.spindle.engine.error.SpindleException;
import io.spindle.engine.error.Suggestions;
import io.spindle.engine.file.FileOptions;
import io.spindle.engine.file.TableRows;
import io.spindle.engine.plan.Source;
import io.spindle.engine.value.JsonWriter;
import io.spindle.engine.value.ValueText;
import io.spindle.engine.work.Workers;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;

/** Writes rows as objects, one on each line. The workers spell slices of them. */
final class RecordWriter {
  private static final int SLICE_VALUES = 1 << 14;
  private static final int SLICES_A_THREAD = 4;

  private final TableRows rows;
  private final List<String> names;
  private final List<SerializedString> keys;
  private final boolean inArray;
  private final boolean omitsNulls;

  /** The columns whose text is JSON already. */
  private final boolean[] isJson;

  RecordWriter(TableRows rows, boolean inArray, FileOptions options) {
    this.rows = rows;
    this.names = rows.names();
    this.keys = names.stream().map(SerializedString::new).toList();
    this.inArray = inArray;
    this.omitsNulls = options.choice("nulls", "write", "omit").orElse("write").equals("omit");
    this.isJson = new boolean[names.size()];
    Set<String> seen = new HashSet<>();
    for (String name : names) {
      isJson[seen.size()] = rows.types().get(seen.size()).isJson();
      if (!seen.add(name)) {
        throw new SpindleException(
            ErrorCode.BAD_ARGUMENT,
            "two columns are named " + name + ", but an object's keys must differ; rename one");
      }
    }
    for (String name :
        options.text("json").map(list -> list.split(",", -1)).orElse(new String[0])) {
      if (!names.contains(name.strip())) {
        throw Suggestions.unknown("column", name.strip(), names);
      }
      isJson[names.indexOf(name.strip())] = true;
    }
  }

  void write(OutputStream out, Engine engine) throws IOException {
    Workers workers = engine.workers();
    int sliceRows = Math.max(1, SLICE_VALUES / Math.max(1, names.size()));
    int together = SLICES_A_THREAD * workers.threads();
    boolean isFirst = true;
    for (Iterator<Source.Data> segments = rows.stream(engine).iterator(); segments.hasNext(); ) {
      Source.Data data = segments.next();
      int slices = Math.ceilDiv(data.rows(), sliceRows);
      for (int done = 0; done < slices; done += together) {
        int first = done;
        for (ByteArrayOutputStream slice :
            workers.map(
                Math.min(together, slices - done),
                i -> slice(data, (first + i) * sliceRows, sliceRows))) {
          out.write((isFirst ? (inArray ? "[\n" : "") : between()).getBytes(UTF_8));
          slice.writeTo(out);
          isFirst = false;
        }
      }
    }
    String ending = inArray ? (isFirst ? "[]\n" : "\n]\n") : (isFirst ? "" : "\n");
    out.write(ending.getBytes(UTF_8));
  }

  private String between() {
    return inArray ? ",\n" : "\n";
  }

  private ByteArrayOutputStream slice(Source.Data data, int from, int most) {
    int count = Math.min(most, data.rows() - from);
    Column[] columns = data.columns().toArray(Column[]::new);
    long[][] lanes = new long[columns.length][];
    for (int i = 0; i < columns.length; i++) {
      if (columns[i].type().hasLanes()) {
        lanes[i] = new long[count];
        columns[i].read(from, count, lanes[i], 0);
      }
    }
    ByteArrayOutputStream bytes = new ByteArrayOutputStream(1 << 16);
    try (JsonGenerator json = JsonWriter.generator(bytes)) {
      json.setRootValueSeparator(new SerializedString(between()));
      JsonWriter values = new JsonWriter(json, RecordWriter::spell);
      for (int row = 0; row < count; row++) {
        json.writeStartObject();
        for (int i = 0; i < columns.length; i++) {
          Object value =
              lanes[i] == null
                  ? columns[i].get(from + row)
                  : columns[i].type().decodeOrNull(lanes[i][row]);
          if (value != null || !omitsNulls) {
            json.writeFieldName(keys.get(i));
            if (isJson[i] && value instanceof String text) {
              json.writeRawValue(compact(text, names.get(i)));
            } else {
              values.writeValue(value);
            }
          }
        }
        json.writeEndObject();
      }
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
    return bytes;
  }

  private static String compact(String json, String column) {
    try {
      return JsonText.of(json).compact();
    } catch (SpindleException failure) {
      throw failure.withNote("the option json names the column " + column);
    }
  }

  /** Every digit of a second's fraction is kept. */
  private static String spell(Object value) {
    return switch (value) {
      case LocalTime time -> DateTimeFormatter.ISO_LOCAL_TIME.format(time);
      case LocalDateTime moment -> DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(moment);
      default -> ValueText.of(value);
    };
  }
}
