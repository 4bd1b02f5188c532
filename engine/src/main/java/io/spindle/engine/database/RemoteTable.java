package io.spindle.engine.database;

import io.spindle.engine.Engine;
import io.spindle.engine.column.Column;
import io.spindle.engine.column.Lanes;
import io.spindle.engine.database.RemoteColumn.Kind;
import io.spindle.engine.error.ErrorCode;
import io.spindle.engine.error.SpindleException;
import io.spindle.engine.file.ColumnType;
import io.spindle.engine.file.FileOptions;
import io.spindle.engine.file.TableReader;
import io.spindle.engine.file.TypedSource;
import io.spindle.engine.plan.Source;
import io.spindle.engine.stream.Segmenting;
import io.spindle.engine.text.FieldType;
import io.spindle.engine.value.Blob;
import io.spindle.engine.work.Workers;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table or query of a named source, as SQL and Java take it. Each pass has a connection of its
 * own, and asks only for the scan's columns and for the rows that may pass its filters.
 */
public final class RemoteTable implements TableReader, Source {
  /** The column on which to split the read, and into how many parts. */
  private static final Set<String> OPTIONS = Set.of("split", "parts");

  private record Shape(Command from, List<RemoteColumn> columns, long rows, boolean keepsScales) {}

  private final Address address;
  private final String title;
  private final FileOptions options;
  private final Engine engine;
  private final Shape shape;

  private RemoteTable(
      String source,
      String title,
      Database.Work<Command> from,
      FileOptions options,
      Engine engine) {
    options.requireAmong(OPTIONS, "reading " + title);
    if (options.count("parts").isPresent() && options.text("split").isEmpty()) {
      throw new SpindleException(
          ErrorCode.BAD_ARGUMENT, "the option parts needs split, the column to split on");
    }
    this.address = new Sources(engine).address(source);
    this.title = title;
    this.options = options;
    this.engine = engine;
    try (Database database = new Database(address, engine)) {
      this.shape = database.step(false, wire -> describe(wire, from.with(wire)));
    }
  }

  /** The name may have a schema before it. */
  public static RemoteTable ofTable(
      String source, List<String> name, FileOptions options, Engine engine) {
    return new RemoteTable(
        source,
        source + "." + String.join(".", name),
        wire -> Command.of(TableName.find(name, wire.connection()).sql()),
        options,
        engine);
  }

  public static RemoteTable ofQuery(
      String source, Command query, FileOptions options, Engine engine) {
    if (!query.isPlainQuery()) {
      throw new SpindleException(
          ErrorCode.BAD_ARGUMENT, "only one query that changes nothing can stand for a table");
    }
    return new RemoteTable(
        source, "a query of " + source, _ -> query.inside("", " q"), options, engine);
  }

  /** The type that a column's values have here. Bytes are text, as {@code \x} and hex digits. */
  public static FieldType typeOf(RemoteColumn column) {
    return switch (column.kind()) {
      case BOOLEAN -> FieldType.BOOLEAN;
      case INTEGER -> FieldType.INTEGER;
      case REAL, FLOAT -> FieldType.FLOAT;
      case DECIMAL -> FieldType.DECIMAL;
      case TEXT, PADDED, BYTES, OTHER -> FieldType.STRING;
      case DATE -> FieldType.DATE;
      case TIME -> FieldType.TIME;
      case TIMESTAMP, INSTANT -> FieldType.DATETIME;
    };
  }

  public List<RemoteColumn> columns() {
    return shape.columns();
  }

  @Override
  public Source source() {
    return this;
  }

  @Override
  public TypedSource typed(List<Integer> wanted) {
    return TypedSource.of(
        this,
        wanted,
        index -> {
          RemoteColumn column = columns().get(index);
          boolean hasScale =
              column.kind() == Kind.DECIMAL
                  && shape.keepsScales()
                  && column.scale() >= 0
                  && column.scale() <= Lanes.MAX_SCALE;
          return new ColumnType(
              typeOf(column), hasScale ? column.scale() : ColumnType.NO_SCALE, false);
        });
  }

  @Override
  public List<String> columnNames() {
    return columns().stream().map(RemoteColumn::name).toList();
  }

  @Override
  public Data read(List<Integer> wanted, Workers workers) {
    return Segmenting.all(segments(Request.of(wanted), workers), wanted.size(), engine);
  }

  @Override
  public Segments segments(Request request, Workers workers) {
    Optional<String> split = options.text("split");
    int parts = options.count("parts").orElse(engine.settings().threads());
    List<Integer> wanted = request.indexes();
    List<Integer> fetched =
        Stream.concat(
                wanted.stream(),
                split.map(name -> RemoteColumn.find(name, columns(), title)).stream())
            .distinct()
            .toList();
    RemoteRows rows =
        new Database(address, engine)
            .lastRead(
                database -> {
                  Command query = database.step(false, wire -> select(wire, fetched, request));
                  return split.isPresent()
                      ? database.readInParts(query, split.get(), parts)
                      : database.read(query);
                });
    return Segments.of(
        bytes -> {
          Data data = rows.segments().next(bytes);
          if (data == null) {
            rows.segments().close();
            return null;
          }
          return new Data(
              wanted.stream()
                  .map(index -> conform(data.columns().get(fetched.indexOf(index)), index))
                  .toList(),
              data.rows());
        },
        rows.segments()::close);
  }

  /** Never so little that it would be read whole, since the database's estimate may be far out. */
  @Override
  public long estimateBytes(List<Integer> wanted) {
    return engine.memory().sharedBytes() + 1 + shape.rows() * Long.BYTES * wanted.size();
  }

  @Override
  public boolean skipsRows() {
    return true;
  }

  @Override
  public String describe() {
    return title;
  }

  private static Shape describe(Wire wire, Command from) throws SQLException {
    Command all = Command.join(" ", List.of(Command.of("select * from"), from));
    List<RemoteColumn> columns = wire.describe(all);
    long rows = wire.dialect().estimateRows(wire, all).orElse(0);
    return new Shape(
        from, columns, Math.min(rows, Integer.MAX_VALUE), wire.dialect().keepsScales());
  }

  private Command select(Wire wire, List<Integer> fetched, Request request) throws SQLException {
    StringJoiner list = new StringJoiner(",", "select ", " from").setEmptyValue("select 1 from");
    for (int index : fetched) {
      RemoteColumn column = columns().get(index);
      String name = wire.quoted(column.name());
      // The blanks of char(n) do not count in SQL, as they would in text.
      list.add(column.kind() == Kind.PADDED ? "rtrim(" + name + ") as " + name : name);
    }
    List<Command> parts = new ArrayList<>(List.of(Command.of(list.toString()), shape.from()));
    new Conditions(wire, request.columns(), columns())
        .of(request.filters())
        .ifPresent(condition -> parts.addAll(List.of(Command.of("where"), condition)));
    return Command.join(" ", parts);
  }

  private Column conform(Column values, int index) {
    if (columns().get(index).kind() != Kind.BYTES) {
      return values;
    }
    @Nullable Object[] texts = new @Nullable Object[values.size()];
    for (int row = 0; row < texts.length; row++) {
      texts[row] = values.get(row) instanceof Blob bytes ? Fitting.text(bytes) : null;
    }
    return Column.ofValues(texts, texts.length);
  }
}
