package io.spindle.engine.file;

import io.spindle.engine.Engine;
import io.spindle.engine.plan.Source;
import io.spindle.engine.text.FieldType;
import io.spindle.engine.text.SavedColumn;
import io.spindle.engine.text.SavedText;
import io.spindle.engine.text.Spelling;
import io.spindle.engine.work.Workers;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One or more delimited texts, in which every value of a column has a say in its type. */
final class TextTable implements TableReader {
  private final List<SavedText> texts;
  private final Union union;
  private final Set<Spelling> spellings;
  private final Set<Integer> keptAsText;
  private final Engine engine;

  TextTable(
      List<SavedText> texts,
      @Nullable String nameColumn,
      Set<Spelling> spellings,
      List<String> textColumns,
      Engine engine) {
    this.texts = texts;
    this.union = Union.of(texts.stream().<Source>map(SavedText::source).toList(), nameColumn);
    this.spellings = spellings;
    this.keptAsText =
        IntStream.range(0, union.columnNames().size())
            .filter(_ -> textColumns.contains("*"))
            .boxed()
            .collect(Collectors.toSet());
    textColumns.stream()
        .filter(name -> !name.equals("*"))
        .forEach(name -> keptAsText.add(ColumnNames.indexOf(name, union.columnNames())));
    this.engine = engine;
  }

  /** Text has no types of its own, so SPL takes the same as SQL, found when it reads a column. */
  @Override
  public Source source() {
    return new Source() {
      @Override
      public List<String> columnNames() {
        return union.columnNames();
      }

      @Override
      public Data read(List<Integer> columns, Workers workers) {
        return typed(columns).read(columns, workers);
      }

      @Override
      public Segments segments(Request request, Workers workers) {
        return typed(request.indexes()).segments(request, workers);
      }

      @Override
      public long estimateBytes(List<Integer> columns) {
        return union.estimateBytes(columns);
      }

      @Override
      public String describe() {
        return union.describe();
      }
    };
  }

  @Override
  public Optional<String> whyText(int column) {
    return keptAsText.contains(column) ? Optional.empty() : saved(column).whyText();
  }

  /**
   * Reads the columns as their first values are spelt. Those that this leaves in doubt are read
   * again in another spelling, and those that are still mixed as text, since only the file knows
   * how a number among words was written.
   */
  @Override
  public TypedSource typed(List<Integer> wanted) {
    List<Integer> columns = wanted.stream().distinct().toList();
    if (columns.isEmpty()) {
      return TypedSource.of(spelt(Map.of()), columns, _ -> ColumnType.UNKNOWN);
    }
    long room = Survey.room(engine);
    Map<Integer, SavedColumn> saved =
        columns.stream().collect(Collectors.toMap(Function.identity(), this::saved));
    Map<Integer, Spelling> chosen = new HashMap<>();
    saved.forEach(
        (column, values) ->
            (keptAsText.contains(column)
                    ? Optional.of(Spelling.AS_WRITTEN)
                    : values.firstSpelling())
                .ifPresent(spelling -> chosen.put(column, spelling)));
    Survey first = Survey.of(spelt(chosen), columns, room, engine);
    List<Integer> respelt = new ArrayList<>();
    saved.forEach(
        (column, values) -> {
          if (!chosen.containsKey(column)) {
            Optional<Spelling> other = values.otherSpelling(first.census(column).type().kind());
            other.ifPresent(spelling -> chosen.put(column, spelling));
            other.ifPresent(_ -> respelt.add(column));
          }
        });
    Survey survey = first.rereading(spelt(chosen), respelt, room, engine);
    List<Integer> mixed = new ArrayList<>();
    saved.forEach(
        (column, values) -> {
          ColumnType type = survey.census(column).type();
          if (type.kind() != FieldType.STRING) {
            values.requireUnambiguous();
          } else if (type.mixed()) {
            mixed.add(column);
            chosen.put(column, Spelling.AS_WRITTEN);
          }
        });
    Survey settled = survey.rereading(spelt(chosen), mixed, room, engine);
    return TypedSource.of(settled, columns, column -> settled.census(column).type());
  }

  private SavedColumn saved(int column) {
    List<SavedColumn.Place> places = new ArrayList<>();
    for (int part = 0; part < texts.size(); part++) {
      for (int own : union.inPart(part, List.of(column))) {
        places.add(new SavedColumn.Place(texts.get(part), own));
      }
    }
    return new SavedColumn(union.columnNames().get(column), places, spellings, engine.workers());
  }

  private Source spelt(Map<Integer, Spelling> chosen) {
    Union all =
        union.withParts(
            part -> {
              Map<Integer, Spelling> own = new HashMap<>();
              chosen.forEach(
                  (column, spelling) ->
                      union.inPart(part, List.of(column)).forEach(at -> own.put(at, spelling)));
              return texts.get(part).source().with(own);
            });
    return texts.size() == 1 && all.nameColumn() < 0 ? all.parts().getFirst() : all;
  }
}
