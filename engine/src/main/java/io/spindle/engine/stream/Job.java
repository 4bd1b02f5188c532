package io.spindle.engine.stream;

import io.spindle.engine.Engine;
import io.spindle.engine.column.Column;
import io.spindle.engine.plan.Expr;
import io.spindle.engine.plan.Plan;
import io.spindle.engine.plan.Query;
import io.spindle.engine.plan.Source;
import io.spindle.engine.plan.Symbol;
import io.spindle.engine.work.Memory;
import io.spindle.engine.work.Workers;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * What the steps of one streamed plan share.
 *
 * @param inMemory runs a query whose sources are all in memory
 */
record Job(Engine engine, Function<Query, Source.Data> inMemory) {
  Memory memory() {
    return engine.memory();
  }

  Workers workers() {
    return engine.workers();
  }

  long segmentBytes() {
    return memory().segmentBytes();
  }

  /** The values of some expressions for each row of a piece. */
  Source.Data run(Plan piece, List<? extends Expr> values) {
    List<Symbol> outputs = new ArrayList<>();
    List<Plan.Assignment> computed = new ArrayList<>();
    for (Expr value : values) {
      Symbol symbol = value instanceof Symbol named ? named : new Symbol("value");
      outputs.add(symbol);
      if (!symbol.equals(value)) {
        computed.add(new Plan.Assignment(symbol, value));
      }
    }
    return inMemory.apply(
        new Query(computed.isEmpty() ? piece : new Plan.Project(piece, computed), outputs));
  }

  /** The same for every piece. Closing the result closes the pieces. */
  Source.Segments run(Pieces pieces, List<? extends Expr> values) {
    return Source.Segments.of(
        bytes -> {
          Plan piece = pieces.next(bytes);
          return piece == null ? null : run(piece, values);
        },
        pieces::close);
  }

  /** The same, cut so that work which takes so many bytes for each row fits a segment. */
  Source.Segments runInSlices(Pieces pieces, List<? extends Expr> values, int bytesPerRow) {
    return Segmenting.atMost(
        Math.clamp(segmentBytes() / bytesPerRow, 1, Column.MAX_ROWS), run(pieces, values));
  }

  /** Uses the pieces up. */
  void forEach(Pieces pieces, Consumer<Plan> action) {
    try (pieces) {
      for (Plan piece = pieces.next(segmentBytes());
          piece != null;
          piece = pieces.next(segmentBytes())) {
        action.accept(piece);
      }
    }
  }

  /** All the rows at once; {@code what} names them if they do not fit. */
  Source.Data gather(Pieces pieces, List<Symbol> symbols, String what) {
    List<Source.Data> parts = new ArrayList<>();
    AtomicLong weight = new AtomicLong();
    forEach(
        pieces,
        piece -> {
          Source.Data part = run(piece, symbols);
          parts.add(part);
          long held = Segmenting.weigh(part) - Segmenting.savedBySparseness(part);
          memory().require(weight.addAndGet(held), what);
        });
    return Segmenting.concat(parts, symbols.size(), workers());
  }

  static List<Symbol> symbols(int count) {
    return Stream.generate(() -> new Symbol("column")).limit(count).toList();
  }
}
