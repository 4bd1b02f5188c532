package io.spindle.engine.stream;

import io.spindle.engine.plan.Plan;
import io.spindle.engine.plan.Source;
import io.spindle.engine.plan.Symbol;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A broadcast over pieces. The rows wait on disk until their groups' totals are known. */
final class TwoPasses {
  private TwoPasses() {}

  /** Uses the input up, reading its {@code columns}, which are also passed on. */
  static Pieces of(Job job, Plan.Broadcast step, Pieces input, List<Symbol> columns) {
    Spill file =
        new Spill(job.engine().settings().spillFolder(), job.workers(), job.segmentBytes());
    try {
      List<Spill.Block> blocks = new ArrayList<>();
      Pieces copied =
          input.map(
              piece -> {
                Source.Data rows = job.run(piece, columns);
                int[] all = IntStream.range(0, rows.rows()).toArray();
                blocks.addAll(
                    file.write(columns.size(), rows.columns()::get, all, Math.max(1, all.length)));
                return Pieces.scan(rows, columns);
              });
      Pieces totals =
          Groups.of(job, step.totals(), copied, false)
              .map(piece -> new Plan.Project(piece, step.results()));
      Pieces again = Pieces.scanning(Source.Segments.of(file.read(blocks), file::close), columns);
      return new Joins(job, step.asJoin(), true).open(again, columns, totals, step.symbols());
    } catch (RuntimeException | Error failure) {
      file.close();
      throw failure;
    }
  }
}
