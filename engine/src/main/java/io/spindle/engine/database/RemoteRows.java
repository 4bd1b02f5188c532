package io.spindle.engine.database;

import io.spindle.engine.Engine;
import io.spindle.engine.plan.Source;
import io.spindle.engine.stream.Segmenting;
import java.util.List;

/** A result that is being read, to be closed through its segments. */
public record RemoteRows(List<RemoteColumn> columns, Source.Segments segments) {
  public List<String> names() {
    return columns.stream().map(RemoteColumn::name).toList();
  }

  /** All the rows, which must fit the memory budget. */
  public Source.Data all(Engine engine) {
    return segments instanceof Parts parts
        ? parts.all(engine.memory())
        : Segmenting.all(segments, columns.size(), engine);
  }
}
