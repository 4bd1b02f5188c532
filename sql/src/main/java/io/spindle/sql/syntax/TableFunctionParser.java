package io.spindle.sql.syntax;

import io.spindle.sql.function.TableFunction;
import io.spindle.sql.type.SqlState;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;

/** Reads a function in FROM. Its arguments may read the tables before it. */
final class TableFunctionParser {
  private static final String SERIES = "generate_series";

  private final Tokens tokens;
  private final Trees trees;
  private final QueryParser queries;
  private final FromParser from;

  TableFunctionParser(Tokens tokens, Trees trees, QueryParser queries, FromParser from) {
    this.tokens = tokens;
    this.trees = trees;
    this.queries = queries;
    this.from = from;
  }

  /** Reads what follows the function's name. */
  SqlNode table(String function, Token at) {
    List<SqlNode> arguments = tokens.listInBrackets(queries::expression);
    boolean isNumbered = tokens.takes("with", "ordinality");
    String alias = tokens.takes("as") || tokens.seesName() ? tokens.name() : function;
    List<String> renamed = from.columnNames();
    List<String> names = new ArrayList<>(TableFunction.columnsOf(function, alias));
    boolean isPlainSeries =
        function.equals(SERIES) && !isNumbered && arguments.stream().allMatch(Trees::isConstant);
    if (isPlainSeries) {
      SqlNode rows = trees.leaf(new Leaf.Generated(function, arguments, alias), at);
      return Trees.aliased(rows, alias, renamed);
    }
    if (names.isEmpty()) {
      throw SqlState.UNKNOWN_FUNCTION
          .error("function " + function + " does not exist, or gives no rows for FROM")
          .at(at.origin());
    }
    if (isNumbered) {
      names.add("ordinality");
    }
    List<SqlNode> items = new ArrayList<>();
    for (String name : names) {
      items.add(column(function, items.size(), items.isEmpty() ? arguments : List.of(), name, at));
    }
    if (names.size() == 1 && renamed.isEmpty() && !names.contains(alias)) {
      items.add(column(function, 0, List.of(), alias, at));
      trees.noteWholeRow(List.of(names.getFirst(), alias));
    }
    trees.noteLateral();
    SqlNode query =
        SqlStdOperatorTable.LATERAL.createCall(at.position(), Trees.select(items, null, at));
    return Trees.aliased(query, alias, renamed);
  }

  private SqlNode column(
      String function, int index, List<SqlNode> arguments, String name, Token at) {
    return Trees.aliased(
        trees.call(new Operation.TableColumn(function, index), at, arguments), name, List.of());
  }
}
