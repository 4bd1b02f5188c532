package io.spindle.sql.query;

import io.spindle.engine.error.SpindleException;
import io.spindle.engine.execution.Executor;
import io.spindle.sql.function.Environment;
import io.spindle.sql.function.Operand;
import io.spindle.sql.function.Relation;
import io.spindle.sql.syntax.Leaf;
import io.spindle.sql.syntax.Outline;
import io.spindle.sql.syntax.Trees;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.sql.SqlNode;

/**
 * A validated query. It depends only on the names of its tables' columns, so it serves again for
 * other rows, types and parameters.
 */
public final class Template {
  private final Trees trees;
  private final Map<String, Shape> shapes;
  private final RelNode rel;
  private final List<String> names;

  private final Wording wording;

  private Template(Trees trees, Map<String, Shape> shapes, Algebra algebra, Wording wording) {
    this.wording = wording;
    this.trees = trees;
    this.shapes = shapes;
    this.rel = algebra.rel();
    this.names = algebra.names();
  }

  /** Validates a query that a parser read, which uses up its tree. */
  public static Template of(
      Trees trees,
      SqlNode query,
      String text,
      Catalog catalog,
      Environment environment,
      Validations validations) {
    Map<String, Shape> shapes = new Leaves(trees, catalog, environment).shapes();
    Outline outline = Outline.of(query, trees);
    Validations.Validated validated =
        validations.get(outline, shapes, () -> Algebra.of(query, shapes, trees, text));
    return new Template(
        trees,
        shapes,
        validated.algebra(),
        new Wording(trees.counts(), validated.carriers(), outline.carriers()));
  }

  /** The value of an expression for which {@link Trees#isConstant} holds. */
  public static Operand constant(SqlNode expression, Environment environment) {
    return Scalars.constant(expression, environment);
  }

  /** The names of the result's columns. */
  public List<String> names() {
    return names;
  }

  /** Whether every name in the query still means what it did. */
  public boolean isCurrent(Catalog catalog, Environment environment) {
    return trees.views().entrySet().stream()
            .allMatch(view -> view.getValue().equals(catalog.view(view.getKey())))
        && trees.leaves().values().stream()
            .noneMatch(
                placed ->
                    placed.leaf() instanceof Leaf.Table table
                        && catalog.fields(table.name()) == null)
        && new Leaves(trees, catalog, environment).shapes().equals(shapes);
  }

  /** Checks the query's types, and gives its plan for one run on an executor. */
  public Relation bind(Catalog catalog, Environment environment, Executor executor) {
    Leaves leaves = new Leaves(trees, catalog, environment);
    try {
      return new Lowering(rel, leaves, wording, environment, executor, Map.of()).lower(rel);
    } catch (SpindleException failure) {
      throw leaves.explain(failure);
    }
  }
}
