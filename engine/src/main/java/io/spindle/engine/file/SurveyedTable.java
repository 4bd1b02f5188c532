package io.spindle.engine.file;

import io.spindle.engine.Engine;
import io.spindle.engine.plan.Source;
import java.util.List;

/** A table whose types are known only by reading its values. Those that fit are not read again. */
public record SurveyedTable(Source source, Engine engine) implements TableReader {
  @Override
  public TypedSource typed(List<Integer> columns) {
    if (columns.isEmpty()) {
      return TypedSource.of(source, columns, _ -> ColumnType.UNKNOWN);
    }
    Survey survey = Survey.of(source, columns, Survey.room(engine), engine);
    return TypedSource.of(survey, columns, column -> survey.census(column).type());
  }

  @Override
  public boolean statesTypes() {
    return false;
  }
}
