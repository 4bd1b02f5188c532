package io.spindle.engine.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import io.spindle.engine.column.Fields;
import io.spindle.engine.column.Row;
import io.spindle.engine.column.Store;
import io.spindle.engine.table.Sequence;
import io.spindle.engine.table.Table;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads JSON into sequences, tables and records. An array of like objects is a table. */
public final class JsonReader {
  /** An object that is not yet a record, since the array round it may turn out to be a table. */
  private record Pending(List<String> names, List<@Nullable Object> values) {}

  private enum Manner {
    /** As esProc: an empty object is null, and a number is a float if it is no integer. */
    SPL,
    SPL_MERGING_FIELDS,
    /** No value changes. */
    EXACT,
    EXACT_BUT_FOR_DUPLICATES
  }

  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxStringLength(Integer.MAX_VALUE)
                  .maxNameLength(Integer.MAX_VALUE)
                  .build())
          .build();

  private final Manner manner;
  private final boolean isExact;
  private final Map<List<String>, Store> stores = new HashMap<>();

  private JsonReader(Manner manner) {
    this.manner = manner;
    this.isExact = manner == Manner.EXACT || manner == Manner.EXACT_BUT_FOR_DUPLICATES;
  }

  /** For SPL's {@code json}, where objects with different fields may still make a table. */
  public static JsonReader ofSpl(boolean mergesFields) {
    return new JsonReader(mergesFields ? Manner.SPL_MERGING_FIELDS : Manner.SPL);
  }

  static JsonReader exact(boolean takesLastDuplicate) {
    return new JsonReader(takesLastDuplicate ? Manner.EXACT_BUT_FOR_DUPLICATES : Manner.EXACT);
  }

  /** Reads the whole text. One that is not strict JSON raises a {@link JsonParseException}. */
  public @Nullable Object read(String text) throws IOException {
    try (JsonParser parser = FACTORY.createParser(text)) {
      Object value = parser.nextToken() == null ? null : settled(value(parser));
      if (parser.nextToken() != null) {
        throw new JsonParseException(parser, "there is more after the value");
      }
      return value;
    }
  }

  /** Members that are all records, as one table with all their fields; any others as they are. */
  public static Sequence merged(Sequence members) {
    List<Pending> objects = objectsIn(members);
    return objects.isEmpty() || objects.size() < members.size() ? members : mergedTable(objects);
  }

  private static List<Pending> objectsIn(Sequence members) {
    List<Pending> objects = new ArrayList<>();
    for (int i = 0; i < members.size(); i++) {
      if (members.get(i) instanceof Row row) {
        objects.add(
            new Pending(
                row.fieldNames(),
                Arrays.asList(
                    IntStream.range(0, row.fieldNames().size()).mapToObj(row::get).toArray())));
      }
    }
    return objects;
  }

  private @Nullable Object value(JsonParser parser) throws IOException {
    return switch (parser.currentToken()) {
      case START_ARRAY -> array(parser);
      case START_OBJECT -> object(parser);
      case VALUE_STRING -> parser.getText();
      case VALUE_NUMBER_INT ->
          parser.getNumberType() == JsonParser.NumberType.BIG_INTEGER
              ? inexact(parser)
              : (Object) parser.getLongValue();
      case VALUE_NUMBER_FLOAT -> inexact(parser);
      case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
      default -> null;
    };
  }

  private @Nullable Pending object(JsonParser parser) throws IOException {
    Pending object = new Pending(new ArrayList<>(), new ArrayList<>());
    while (parser.nextToken() == JsonToken.FIELD_NAME) {
      object.names().add(parser.currentName());
      parser.nextToken();
      object.values().add(settled(value(parser)));
    }
    if (isExact) {
      return stores.containsKey(object.names()) ? object : withoutDuplicates(object);
    }
    return object.names().isEmpty() ? null : object;
  }

  private Pending withoutDuplicates(Pending object) throws IOException {
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    for (int i = 0; i < object.names().size(); i++) {
      String name = object.names().get(i);
      if (manner == Manner.EXACT && fields.containsKey(name)) {
        throw new IOException(ReadOptions.duplicate(name));
      }
      fields.put(name, object.values().get(i));
    }
    return new Pending(List.copyOf(fields.keySet()), new ArrayList<>(fields.values()));
  }

  /** A number that may have no exact float. */
  private Object inexact(JsonParser parser) throws IOException {
    if (!isExact) {
      return parser.getDoubleValue();
    }
    byte[] text = parser.getText().getBytes(UTF_8);
    return Numbers.read(Arrays.copyOf(text, text.length + 2 * Long.BYTES), 0, text.length);
  }

  private Sequence array(JsonParser parser) throws IOException {
    // Objects go straight into a table for as long as they are alike, and are not all held at once.
    Table table = null;
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      Object member = value(parser);
      if (!(member instanceof Pending object)
          || (table != null && !table.fields().names().equals(object.names()))) {
        return mixedArray(parser, table == null ? new Sequence() : table, member);
      }
      table = table == null ? new Table(new Store(storeFor(object.names()).fields())) : table;
      table.append(object.values().toArray());
    }
    return table == null ? new Sequence() : table;
  }

  /** Reads on from the first member that is unlike the records before it. */
  private Sequence mixedArray(JsonParser parser, Sequence before, @Nullable Object unlike)
      throws IOException {
    List<@Nullable Object> members = new ArrayList<>(objectsIn(before));
    members.add(unlike);
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      members.add(value(parser));
    }
    if (manner == Manner.SPL_MERGING_FIELDS
        && members.stream().allMatch(Pending.class::isInstance)) {
      return mergedTable(members.stream().map(Pending.class::cast).toList());
    }
    members.replaceAll(this::settled);
    return Sequence.copyOf(members);
  }

  private static Table mergedTable(List<Pending> objects) {
    Fields fields =
        new Fields(objects.stream().flatMap(object -> object.names().stream()).distinct().toList());
    Table table = new Table(new Store(fields));
    for (Pending object : objects) {
      @Nullable Object[] values = new @Nullable Object[fields.size()];
      for (int i = 0; i < object.names().size(); i++) {
        values[fields.indexOf(object.names().get(i))] = object.values().get(i);
      }
      table.append(values);
    }
    return table;
  }

  private @Nullable Object settled(@Nullable Object value) {
    return value instanceof Pending object
        ? storeFor(object.names()).add(object.values().toArray())
        : value;
  }

  /**
   * Records outside tables share one store for each list of names, so that they too lie in columns.
   */
  private Store storeFor(List<String> names) {
    return stores.computeIfAbsent(names, _ -> new Store(new Fields(names)));
  }
}
