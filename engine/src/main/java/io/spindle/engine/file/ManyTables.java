package io.spindle.engine.file;

import io.spindle.engine.Engine;
import io.spindle.engine.text.FieldType;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Several files as one table. Where they state their types and agree, no value is read for them.
 */
record ManyTables(List<TableReader> readers, Union source, Engine engine) implements TableReader {
  static TableReader of(List<TableReader> readers, @Nullable String nameColumn, Engine engine) {
    if (readers.size() == 1 && nameColumn == null) {
      return readers.getFirst();
    }
    Union union = Union.of(readers.stream().map(TableReader::source).toList(), nameColumn);
    return readers.stream().allMatch(TableReader::statesTypes)
        ? new ManyTables(readers, union, engine)
        : new SurveyedTable(union, engine);
  }

  @Override
  public TypedSource typed(List<Integer> columns) {
    List<TypedSource> parts =
        IntStream.range(0, readers.size())
            .mapToObj(part -> readers.get(part).typed(source.inPart(part, columns)))
            .toList();
    return columns.stream().allMatch(column -> typesOf(column, parts).size() <= 1)
        ? TypedSource.of(
            source,
            columns,
            column -> typesOf(column, parts).stream().findAny().orElse(ColumnType.UNKNOWN))
        : new SurveyedTable(source, engine).typed(columns);
  }

  private List<ColumnType> typesOf(int column, List<TypedSource> parts) {
    if (column == source.nameColumn()) {
      return List.of(new ColumnType(FieldType.STRING, ColumnType.NO_SCALE, false));
    }
    return IntStream.range(0, parts.size())
        .boxed()
        .flatMap(
            part -> source.inPart(part, List.of(column)).stream().map(parts.get(part).types()::get))
        .filter(type -> !type.equals(ColumnType.UNKNOWN))
        .distinct()
        .toList();
  }
}
