package io.spindle.engine.api;

import io.spindle.engine.error.ErrorCode;
import io.spindle.engine.error.SpindleException;
import io.spindle.engine.error.Suggestions;
import io.spindle.engine.file.ColumnType;
import io.spindle.engine.file.TypedSource;
import io.spindle.engine.function.Comparison;
import io.spindle.engine.plan.Expr;
import io.spindle.engine.plan.Exprs;
import io.spindle.engine.plan.Plan;
import io.spindle.engine.plan.Plans;
import io.spindle.engine.plan.Query;
import io.spindle.engine.plan.Source;
import io.spindle.engine.plan.Symbol;
import io.spindle.engine.text.FieldType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A plan, and its columns by name, in order. Each column is a symbol. */
record Relation(Plan plan, Map<String, Typed> columns) {
  static Relation scanning(TypedSource source) {
    return scanning(source, source.types().stream().map(ColumnType::kind).toList());
  }

  static Relation scanning(Source source, List<FieldType> kinds) {
    Plan.Scan scan = Plan.Scan.of(source);
    Map<String, Typed> columns = new LinkedHashMap<>();
    for (Plan.ScanColumn column : scan.columns()) {
      Symbol symbol = column.symbol();
      add(columns, symbol.name(), new Typed(symbol, kinds.get(column.index())));
    }
    return new Relation(scan, columns);
  }

  static void add(Map<String, Typed> columns, String name, Typed column) {
    if (columns.put(name, column) != null) {
      throw new SpindleException(
          ErrorCode.BAD_ARGUMENT, "two columns are named " + name + "; rename or drop one");
    }
  }

  Typed column(String name) {
    Typed column = columns.get(name);
    if (column == null) {
      throw Suggestions.unknown("column", name, columns.keySet());
    }
    return column;
  }

  List<String> names() {
    return List.copyOf(columns.keySet());
  }

  Relation over(Plan other) {
    return new Relation(other, columns);
  }

  Relation select(List<String> names) {
    Map<String, Typed> chosen = new LinkedHashMap<>();
    names.forEach(name -> add(chosen, name, column(name)));
    return new Relation(plan, chosen);
  }

  Relation with(String name, Typed value) {
    Symbol symbol = new Symbol(name);
    Map<String, Typed> all = new LinkedHashMap<>(columns);
    all.put(name, new Typed(symbol, value.kind()));
    return new Relation(
        new Plan.Project(plan, List.of(new Plan.Assignment(symbol, value.expr()))), all);
  }

  Relation rename(String from, String to) {
    Typed _ = column(from);
    Map<String, Typed> renamed = new LinkedHashMap<>();
    columns.forEach((name, column) -> add(renamed, name.equals(from) ? to : name, column));
    return new Relation(plan, renamed);
  }

  /** Pairs rows whose shared columns are equal and that pass a test. Those columns come once. */
  Relation join(Plan.JoinKind kind, Relation right, List<String> shared, Condition test) {
    List<Expr> conditions = new ArrayList<>();
    for (String name : shared) {
      conditions.add(Condition.compare(Comparison.EQUAL, column(name), right.column(name)));
    }
    Map<String, Typed> both = new LinkedHashMap<>(columns);
    right.names().stream()
        .filter(name -> !shared.contains(name))
        .forEach(name -> add(both, name, right.column(name)));
    conditions.add(test.holds(new Relation(plan, both)));
    return new Relation(Plan.Join.on(kind, plan, right.plan, Exprs.and(conditions)), both);
  }

  Relation group(List<String> keys, List<Summary> summaries) {
    Map<String, Typed> results = new LinkedHashMap<>();
    List<Plan.Assignment> groups = new ArrayList<>();
    for (String key : keys) {
      groups.add(new Plan.Assignment(new Symbol(key), column(key).expr()));
      add(results, key, new Typed(groups.getLast().symbol(), column(key).kind()));
    }
    List<Plan.AggregateCall> calls = new ArrayList<>();
    summaries.forEach(summary -> add(results, summary.name(), summary.lower(this, calls)));
    return new Relation(new Plan.Aggregate(plan, groups, calls, false), results);
  }

  Query query() {
    return Plans.select(plan, columns.values().stream().map(Typed::expr).toList(), names());
  }
}
