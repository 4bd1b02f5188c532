package io.spindle.sql.query;

import static java.util.Objects.requireNonNull;

import io.spindle.engine.Engine;
import io.spindle.engine.database.Command;
import io.spindle.engine.database.RemoteTable;
import io.spindle.engine.error.SpindleException;
import io.spindle.engine.error.Suggestions;
import io.spindle.engine.file.FileOptions;
import io.spindle.engine.plan.Plan;
import io.spindle.engine.plan.Semantics;
import io.spindle.engine.planner.LinkedTable;
import io.spindle.sql.file.FileTable;
import io.spindle.sql.function.Environment;
import io.spindle.sql.function.Functions;
import io.spindle.sql.function.Operand;
import io.spindle.sql.function.Relation;
import io.spindle.sql.function.Site;
import io.spindle.sql.syntax.Leaf;
import io.spindle.sql.syntax.Trees;
import io.spindle.sql.type.Field;
import io.spindle.sql.type.SqlState;
import io.spindle.sql.type.SqlType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** Finds the rows of the tables, files and lists that a query names. */
final class Leaves {
  private final Trees trees;
  private final Catalog catalog;
  private final Environment environment;
  private final Map<Leaf, FileTable> files = new HashMap<>();

  Leaves(Trees trees, Catalog catalog, Environment environment) {
    this.trees = trees;
    this.catalog = catalog;
    this.environment = environment;
  }

  /** The columns of each leaf, by the name that Calcite knows it by. */
  Map<String, Shape> shapes() {
    Map<String, Shape> shapes = new HashMap<>();
    trees
        .leaves()
        .forEach(
            (name, placed) ->
                shapes.put(name, at(placed, leaf -> new Shape(columnNames(leaf), keys(leaf)))));
    return shapes;
  }

  /** A scan of a leaf, with symbols of its own. */
  Relation scan(String name) {
    Trees.PlacedLeaf placed = requireNonNull(trees.leaves().get(name));
    return at(placed, leaf -> scan(leaf, new Site(placed.origin(), environment)));
  }

  /** A failure, with notes on the files' values that may have caused it. */
  SpindleException explain(SpindleException failure) {
    SpindleException explained = failure;
    for (FileTable file : files.values()) {
      explained = file.explain(explained);
    }
    return explained;
  }

  private static <T> T at(Trees.PlacedLeaf placed, Function<Leaf, T> work) {
    try {
      return work.apply(placed.leaf());
    } catch (SpindleException failure) {
      throw failure.at(placed.origin());
    }
  }

  private static List<String> numbered(int columns) {
    return IntStream.rangeClosed(1, columns).mapToObj(number -> "column" + number).toList();
  }

  private List<String> columnNames(Leaf leaf) {
    return switch (leaf) {
      case Leaf.Table(String name, boolean withPositions) ->
          Stream.concat(
                  fieldsOf(name).stream().map(Field::name),
                  withPositions ? Stream.of(Leaf.POSITION) : Stream.of())
              .toList();
      case Leaf.File _, Leaf.Remote _, Leaf.RemoteQuery _ -> outside(leaf).columnNames();
      case Leaf.Constants constants -> numbered(constants.rows().getFirst().size());
      case Leaf.Generated generated -> List.of(generated.column());
    };
  }

  private List<List<Integer>> keys(Leaf leaf) {
    return leaf instanceof Leaf.Table table
            && catalog.rows(table.name()) instanceof LinkedTable linked
        ? linked.table().keys()
        : List.of();
  }

  private Relation scan(Leaf leaf, Site site) {
    return switch (leaf) {
      case Leaf.Table(String name, boolean withPositions) -> {
        Relation rows = Relation.scanning(catalog.rows(name), fieldsOf(name));
        Operand position = new Operand(((Plan.Scan) rows.plan()).position(), SqlType.BIGINT, false);
        yield withPositions
            ? rows.with(Stream.concat(rows.columns().stream(), Stream.of(position)).toList())
            : rows;
      }
      case Leaf.File _, Leaf.Remote _, Leaf.RemoteQuery _ -> outside(leaf).scan(trees::mightRead);
      case Leaf.Constants(List<List<SqlNode>> rows) ->
          Literals.of(
              rows.stream().map(this::values).toList(), numbered(rows.getFirst().size()), site);
      case Leaf.Generated generated ->
          Functions.table(generated.function(), values(generated.arguments()), site);
    };
  }

  private List<Operand> values(List<SqlNode> constants) {
    return constants.stream().map(value -> Scalars.constant(value, environment)).toList();
  }

  private FileTable outside(Leaf leaf) {
    return files.computeIfAbsent(leaf, this::open);
  }

  private FileTable open(Leaf leaf) {
    Engine engine = environment.engine();
    return switch (leaf) {
      case Leaf.File file -> FileTable.open(file.name(), file.options(), environment);
      case Leaf.Remote(String source, List<String> table, FileOptions options) ->
          FileTable.of(RemoteTable.ofTable(source, table, options, engine));
      case Leaf.RemoteQuery query -> {
        List<@Nullable Object> given = new ArrayList<>();
        values(query.values()).forEach(value -> given.add(Semantics.evaluate(value.expr())));
        yield FileTable.of(
            RemoteTable.ofQuery(
                query.source(), new Command(query.sql(), given), query.options(), engine));
      }
      case Leaf.Table _, Leaf.Constants _, Leaf.Generated _ ->
          throw new IllegalArgumentException(leaf + " is not outside");
    };
  }

  private List<Field> fieldsOf(String table) {
    List<Field> fields = catalog.fields(table);
    if (fields == null) {
      throw Suggestions.unknown("table", table, catalog.names())
          .withSqlState(SqlState.UNKNOWN_TABLE.code());
    }
    return fields;
  }
}
