package io.spindle.engine.json;

import io.spindle.engine.file.TableReader;
import io.spindle.engine.file.TypedSource;
import io.spindle.engine.plan.Source;
import java.util.List;

/** A file of JSON, whose types are known from the pass that found its columns. */
record JsonTable(Outline outline) implements TableReader {
  static final int PIECE_BYTES = 1 << 20;

  @Override
  public Source source() {
    return JsonSource.of(outline);
  }

  @Override
  public TypedSource typed(List<Integer> columns) {
    JsonSource source = JsonSource.of(outline);
    return TypedSource.of(source, columns, column -> source.kindsOf(column).type());
  }

  @Override
  public boolean statesTypes() {
    return true;
  }
}
