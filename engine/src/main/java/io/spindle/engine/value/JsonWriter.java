package io.spindle.engine.value;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteConstraints;
import com.fasterxml.jackson.core.StreamWriteFeature;
import io.spindle.engine.error.ErrorCode;
import io.spindle.engine.error.SpindleException;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Writes sequences as arrays and records as objects. Dates, times, NaN and infinities become
 * strings.
 */
public final class JsonWriter {
  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
          .disable(StreamWriteFeature.AUTO_CLOSE_CONTENT)
          .disable(StreamWriteFeature.FLUSH_PASSED_TO_STREAM)
          .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
          .build();

  private final JsonGenerator json;
  private final Function<Object, String> spelling;
  private final List<Object> enclosing = new ArrayList<>();

  public JsonWriter(JsonGenerator json, Function<Object, String> spelling) {
    this.json = json;
    this.spelling = spelling;
  }

  /**
   * Writes the value on one line, with no line end.
   *
   * @param spelling gives the text of a date, a time or another value that JSON lacks
   */
  public static void write(@Nullable Object value, Function<Object, String> spelling, Writer out)
      throws IOException {
    try (JsonGenerator json = FACTORY.createGenerator(out)) {
      new JsonWriter(json, spelling).writeValue(value);
    }
  }

  public static String text(@Nullable Object value, Function<Object, String> spelling) {
    StringWriter text = new StringWriter();
    try {
      write(value, spelling, text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  /** A generator of UTF-8 for a writer to use. */
  public static JsonGenerator generator(OutputStream out) throws IOException {
    return FACTORY.createGenerator(out);
  }

  public void writeValue(@Nullable Object value) throws IOException {
    switch (value) {
      case null -> json.writeNull();
      case Long whole -> json.writeNumber(whole.longValue());
      case Double number -> json.writeNumber(number.doubleValue());
      case String text -> json.writeString(text);
      case Boolean truth -> json.writeBoolean(truth);
      case BigDecimal decimal -> json.writeNumber(decimal.toPlainString());
      case SequenceValue sequence -> writeSequence(sequence);
      case RecordValue record -> writeRecord(record);
      default -> json.writeString(spelling.apply(value));
    }
  }

  private void writeSequence(SequenceValue sequence) throws IOException {
    enter(sequence);
    json.writeStartArray();
    for (int i = 0; i < sequence.size(); i++) {
      writeValue(sequence.get(i));
    }
    json.writeEndArray();
    enclosing.removeLast();
  }

  private void writeRecord(RecordValue record) throws IOException {
    enter(record);
    json.writeStartObject();
    List<String> names = record.fieldNames();
    for (int i = 0; i < names.size(); i++) {
      json.writeFieldName(names.get(i));
      writeValue(record.get(i));
    }
    json.writeEndObject();
    enclosing.removeLast();
  }

  private void enter(Object container) {
    if (enclosing.contains(container)) {
      throw unwritable(ValueText.brief(container) + " in it refers to itself");
    }
    if (enclosing.size() == StreamWriteConstraints.DEFAULT_MAX_DEPTH) {
      throw unwritable("it is nested more than " + enclosing.size() + " deep");
    }
    enclosing.add(container);
  }

  private static SpindleException unwritable(String reason) {
    return new SpindleException(
        ErrorCode.LIMIT_EXCEEDED,
        "cannot write the value in full as JSON: " + reason + "; use plain fields");
  }
}
