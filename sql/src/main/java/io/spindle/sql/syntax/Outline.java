package io.spindle.sql.syntax;

import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.jspecify.annotations.Nullable;

/**
 * All that Calcite can see of a query that has not been validated. It is the same for queries that
 * differ only in the values of their literals.
 *
 * @param carriers the operators, in an order that is the same wherever the parts are
 */
public record Outline(List<@Nullable Object> parts, List<Carrier> carriers) {
  public static Outline of(SqlNode query, Trees trees) {
    Outline outline = new Outline(new ArrayList<>(trees.factsForValidation()), new ArrayList<>());
    outline.add(query);
    return outline;
  }

  private void add(@Nullable SqlNode node) {
    parts.add(node == null ? null : node.getClass());
    switch (node) {
      case null -> {}
      case SqlNodeList list -> addAll(list);
      case SqlIdentifier name -> parts.add(name.names);
      case SqlCall call -> {
        parts.add(call.getOperator().getName());
        if (call.getOperator() instanceof Carrier carrier) {
          carriers.add(carrier);
          parts.add(carrier.operation() instanceof Operation.Literal ? null : carrier.operation());
        } else {
          parts.add(call.getOperator());
        }
        addAll(call.getOperandList());
      }
      case SqlLiteral literal -> parts.add(literal.getValue());
      default -> parts.add(((SqlDynamicParam) node).getIndex());
    }
  }

  private void addAll(List<? extends @Nullable SqlNode> nodes) {
    parts.add(nodes.size());
    nodes.forEach(this::add);
  }
}
