package io.spindle.engine.file;

import io.spindle.engine.Engine;
import io.spindle.engine.plan.Source;
import io.spindle.engine.text.FieldType;
import io.spindle.engine.text.SavedText;
import io.spindle.engine.text.Spelling;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Delimited text, in which every value of a column has a say in its type. */
record TextTable(SavedText saved, Engine engine) implements TableReader {
  @Override
  public Source source() {
    return saved.source();
  }

  @Override
  public Optional<String> whyText(int column) {
    return saved.whyText(column);
  }

  /**
   * Reads the columns as their first values are spelt. Those that this leaves in doubt are read
   * again in another spelling, and those that are still mixed as text, since only the file knows
   * how a number among words was written.
   */
  @Override
  public TypedSource typed(List<Integer> columns) {
    if (columns.isEmpty()) {
      return TypedSource.of(saved.source(), columns, _ -> ColumnType.UNKNOWN);
    }
    long room = Survey.room(engine);
    Map<Integer, Spelling> spellings = new HashMap<>();
    for (int column : columns) {
      saved.firstSpelling(column).ifPresent(spelling -> spellings.put(column, spelling));
    }
    Survey first = Survey.of(saved.source().with(spellings), columns, room, engine);
    List<Integer> respelt = new ArrayList<>();
    for (int column : columns) {
      if (!spellings.containsKey(column)) {
        saved
            .otherSpelling(column, first.census(column).type().kind())
            .ifPresent(
                spelling -> {
                  spellings.put(column, spelling);
                  respelt.add(column);
                });
      }
    }
    Survey survey = first.rereading(saved.source().with(spellings), respelt, room, engine);
    List<Integer> mixed = new ArrayList<>();
    for (int column : columns) {
      ColumnType type = survey.census(column).type();
      if (type.kind() == FieldType.STRING) {
        if (type.mixed()) {
          mixed.add(column);
          spellings.put(column, Spelling.AS_WRITTEN);
        }
      } else if (spellings.containsKey(column)) {
        saved.requireUnambiguous(column, spellings.get(column));
      }
    }
    Survey settled = survey.rereading(saved.source().with(spellings), mixed, room, engine);
    return TypedSource.of(settled, columns, column -> settled.census(column).type());
  }
}
