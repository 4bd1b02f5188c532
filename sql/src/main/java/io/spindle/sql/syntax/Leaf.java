package io.spindle.sql.syntax;

import io.spindle.engine.file.FileOptions;
import java.util.List;
import org.apache.calcite.sql.SqlNode;

/** Something in a FROM clause that gives rows without being a query. */
public sealed interface Leaf {
  /** The name of the column that a changed table has after its own: each row's position. */
  String POSITION = Names.HIDDEN + "position";

  record Table(String name, boolean withPositions) implements Leaf {}

  record File(String name, FileOptions options) implements Leaf {}

  /** A table of a named source. */
  record Remote(String source, List<String> table, FileOptions options) implements Leaf {}

  /** A query that a named source runs, with a value for each of its marks. */
  record RemoteQuery(String source, String sql, List<SqlNode> values, FileOptions options)
      implements Leaf {}

  /** Rows of expressions that read no column. */
  record Constants(List<List<SqlNode>> rows) implements Leaf {}

  /** A table function, with the name of its column. */
  record Generated(String function, List<SqlNode> arguments, String column) implements Leaf {}
}
