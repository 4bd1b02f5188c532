package io.spindle.engine.api;

import io.spindle.engine.error.ErrorCode;
import io.spindle.engine.error.SpindleException;
import io.spindle.engine.file.TableFile;
import io.spindle.engine.file.TypedSource;
import io.spindle.engine.optimizer.Optimizer;
import io.spindle.engine.plan.Plan;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Lowers a query for one run. A text file's types cost a reading of its columns, so the query is
 * lowered twice: without types, to learn which columns it reads, and then with theirs.
 */
final class Lowering {
  private final Map<Object, TableFile> files = new LinkedHashMap<>();
  private final Map<Object, TypedSource> sources = new HashMap<>();

  private Lowering() {}

  static Relation lower(Function<Lowering, Relation> steps) {
    Lowering lowering = new Lowering();
    lowering.typeColumnsOf(Optimizer.narrow(steps.apply(lowering).query()).plan());
    try {
      return steps.apply(lowering);
    } catch (SpindleException failure) {
      throw failure.code() == ErrorCode.TYPE_MISMATCH ? lowering.explain(failure) : failure;
    }
  }

  private SpindleException explain(SpindleException failure) {
    SpindleException explained = failure;
    for (TableFile file : files.values()) {
      explained = file.explain(explained);
    }
    return explained;
  }

  /** Scans with equal keys share one table. */
  Relation scan(Object file, Supplier<TableFile> opening) {
    TableFile table = files.computeIfAbsent(file, _ -> opening.get());
    return Relation.scanning(sources.computeIfAbsent(file, _ -> table.typed(List.of())));
  }

  private void typeColumnsOf(Plan plan) {
    files.forEach(
        (file, table) -> {
          List<Integer> read =
              plan.scans()
                  .filter(scan -> scan.source().equals(sources.get(file)))
                  .flatMap(scan -> scan.columns().stream())
                  .map(Plan.ScanColumn::index)
                  .distinct()
                  .toList();
          sources.put(file, table.typed(read));
        });
  }
}
