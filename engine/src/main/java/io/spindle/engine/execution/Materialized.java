package io.spindle.engine.execution;

import io.spindle.engine.column.Column;
import io.spindle.engine.column.Type;
import io.spindle.engine.pipeline.Collector;
import io.spindle.engine.pipeline.Context;
import io.spindle.engine.pipeline.Pipeline;
import io.spindle.engine.plan.Source;
import io.spindle.engine.plan.Symbol;
import io.spindle.engine.term.Literal;
import io.spindle.engine.term.Retyped;
import io.spindle.engine.term.RowNumber;
import io.spindle.engine.term.Term;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A pipeline's rows as columns: the symbols that later steps need, and this step's own keys.
 *
 * @param positions the symbols that are just a row's position among these, and so need no column
 */
record Materialized(
    List<Symbol> symbols,
    List<Column> columns,
    Map<Symbol, Type> positions,
    List<Column> keys,
    int rows) {
  static Materialized of(Pipeline pipeline, Set<Symbol> needs, List<Term> keys) {
    List<Symbol> symbols = new ArrayList<>();
    Map<Symbol, Type> positions = new HashMap<>();
    for (Symbol symbol : needs) {
      Term term = pipeline.binder().defines(symbol) ? pipeline.binder().bind(symbol) : null;
      if (term instanceof RowNumber && pipeline.keepsAllRows()) {
        positions.put(symbol, term.type());
      } else if (term != null) {
        symbols.add(symbol);
      }
    }
    List<Term> terms = pipeline.binder().bindAll(symbols);
    terms.addAll(keys);
    Source.Data data = Collector.collect(pipeline, terms, symbols.size());
    List<Column> all = data.columns();
    return new Materialized(
        symbols,
        all.subList(0, symbols.size()),
        positions,
        all.subList(symbols.size(), all.size()),
        data.rows());
  }

  /** A pipeline of these rows, in their order. */
  Pipeline asPipeline(Context context) {
    Pipeline pipeline = new Pipeline(context, rows);
    defineIn(pipeline, pipeline.position());
    return pipeline;
  }

  /** Gives a pipeline the values of the only row as constants, which filters test quickest. */
  void defineAsConstantsIn(Pipeline pipeline) {
    defineIn(pipeline, Literal.of(0L));
    for (int i = 0; i < symbols.size(); i++) {
      pipeline.binder().define(symbols.get(i), Literal.of(columns.get(i).get(0)));
    }
  }

  /** Gives a pipeline these symbols, read at the positions that {@code at} gives. */
  void defineIn(Pipeline pipeline, Term at) {
    pipeline.define(symbols, columns, at);
    positions.forEach(
        (symbol, type) ->
            pipeline.binder().define(symbol, type.equals(at.type()) ? at : Retyped.of(at, type)));
  }
}
