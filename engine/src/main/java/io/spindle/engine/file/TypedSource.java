package io.spindle.engine.file;

import io.spindle.engine.plan.Expr;
import io.spindle.engine.plan.Exprs;
import io.spindle.engine.plan.Plan;
import io.spindle.engine.plan.Source;
import io.spindle.engine.plan.Symbol;
import io.spindle.engine.work.Workers;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** A source in which each column that has a type gives only values of that type. */
public record TypedSource(Source raw, List<ColumnType> types) implements Source {
  /** A source in which only these columns have types. */
  public static TypedSource of(Source raw, List<Integer> columns, IntFunction<ColumnType> typeOf) {
    List<ColumnType> types =
        new ArrayList<>(Collections.nCopies(raw.columnNames().size(), ColumnType.UNKNOWN));
    columns.forEach(column -> types.set(column, typeOf.apply(column)));
    return new TypedSource(raw, List.copyOf(types));
  }

  @Override
  public List<String> columnNames() {
    return raw.columnNames();
  }

  @Override
  public Data read(List<Integer> columns, Workers workers) {
    return raw instanceof Conforming own
        ? own.conformedTo(types).read(columns, workers)
        : conform(raw.read(columns, workers), columns, workers);
  }

  /** The source below has other values in the mixed columns, so it must not skip rows by them. */
  @Override
  public Segments segments(Request request, Workers workers) {
    if (raw instanceof Conforming own) {
      return own.conformedTo(types).segments(request, workers);
    }
    List<Symbol> mixed =
        request.columns().stream()
            .filter(column -> types.get(column.index()).mixed())
            .map(Plan.ScanColumn::symbol)
            .toList();
    List<Expr> filters =
        request.filters().stream()
            .filter(filter -> Collections.disjoint(Exprs.symbolsOf(filter), mixed))
            .toList();
    Segments segments = raw.segments(new Request(request.columns(), filters), workers);
    return Segments.of(
        bytes -> {
          Data data = segments.next(bytes);
          return data == null ? null : conform(data, request.indexes(), workers);
        },
        segments::close);
  }

  @Override
  public long estimateBytes(List<Integer> columns) {
    return (raw instanceof Conforming own ? own.conformedTo(types) : raw).estimateBytes(columns);
  }

  @Override
  public OptionalLong rowCount() {
    return raw.rowCount();
  }

  @Override
  public boolean skipsRows() {
    return raw.skipsRows();
  }

  @Override
  public List<Integer> order() {
    return raw.order().stream().takeWhile(column -> !types.get(column).mixed()).toList();
  }

  @Override
  public Optional<Source> inAnyOrder() {
    return raw.inAnyOrder().map(unordered -> new TypedSource(unordered, types));
  }

  @Override
  public String describe() {
    return raw.describe();
  }

  private Data conform(Data data, List<Integer> columns, Workers workers) {
    return new Data(
        IntStream.range(0, columns.size())
            .mapToObj(i -> types.get(columns.get(i)).conform(data.columns().get(i), workers))
            .toList(),
        data.rows());
  }
}
