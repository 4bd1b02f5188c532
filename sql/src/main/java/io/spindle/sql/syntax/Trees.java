package io.spindle.sql.syntax;

import io.spindle.engine.error.Origin;
import io.spindle.sql.type.SqlType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.sql.SqlBasicCall;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** Builds one statement's syntax trees, and keeps what they refer to by number. */
public final class Trees {
  private final Map<Operation, String> operatorNames = new HashMap<>();
  private final Map<Leaf, String> leafNames = new HashMap<>();
  private final Map<String, PlacedLeaf> leaves = new LinkedHashMap<>();
  private final List<SqlNode> counts = new ArrayList<>();
  private final Map<String, String> views = new HashMap<>();
  private final Set<String> mentioned = new HashSet<>();
  private final Set<List<String>> wholeRows = new HashSet<>();
  private boolean mentionsAll;
  private boolean correlates;
  private int hiddenNames;

  /** A leaf, and where it is first named. */
  public record PlacedLeaf(Leaf leaf, Origin origin) {}

  /** The leaves, by the names of the tables that stand for them. */
  public Map<String, PlacedLeaf> leaves() {
    return leaves;
  }

  /** The expressions of LIMIT and OFFSET, for which dynamic parameters stand. */
  public List<SqlNode> counts() {
    return counts;
  }

  /** The text of each view that was read. */
  public Map<String, String> views() {
    return views;
  }

  /** Whether the statement might read a column of this name. */
  public boolean mightRead(String column) {
    return mentionsAll || mentioned.contains(column.toLowerCase(Locale.ROOT));
  }

  /** Whether there is a subquery in an expression, or a lateral one. */
  public boolean correlates() {
    return correlates;
  }

  /** What validation asks of these, apart from the tree. */
  List<Object> factsForValidation() {
    return List.of(correlates, wholeRows);
  }

  /** Whether an expression is made of operations alone, and so reads no column. */
  public static boolean isConstant(SqlNode node) {
    return node instanceof SqlCall call
        && call.getOperator() instanceof Carrier.Scalar
        && call.getOperandList().stream().allMatch(Trees::isConstant);
  }

  public SqlNode call(Operation operation, Token at, List<SqlNode> operands) {
    String name = operatorNames.computeIfAbsent(operation, _ -> "f" + operatorNames.size());
    SqlOperator operator =
        operation instanceof Operation.Summary summary
            ? new Carrier.Summarizing(name, summary, at.origin())
            : new Carrier.Scalar(name, operation, at.origin());
    return new SqlBasicCall(operator, operands, at.position());
  }

  /** A column of an enclosing query, hidden from Calcite's check of what is grouped. */
  public static SqlNode outer(SqlIdentifier column) {
    SqlOperator operator = new Carrier.Scalar("outer", new Operation.Outer(), null);
    return new SqlBasicCall(operator, List.of(column), column.getParserPosition());
  }

  SqlNode call(String name, Token at, SqlNode... operands) {
    return call(name, at, List.of(operands));
  }

  SqlNode call(String name, Token at, List<SqlNode> operands) {
    return call(new Operation.Named(name), at, operands);
  }

  SqlNode literal(@Nullable Object value, SqlType type, Token at) {
    return call(new Operation.Literal(value, type), at, List.of());
  }

  SqlNode text(String value, Token at) {
    return literal(value, SqlType.UNKNOWN, at);
  }

  /** One of Calcite's own constructs, as a value of any type. */
  SqlNode standard(SqlOperator operator, Token at, SqlNode... operands) {
    return call("value", at, operator.createCall(at.position(), operands));
  }

  SqlNode subquery(SqlOperator operator, Token at, SqlNode... operands) {
    correlates = true;
    return standard(operator, at, operands);
  }

  /** A clause's condition, with its conjuncts apart so that each can move on its own. */
  SqlNode condition(SqlNode value, String clause, Token at) {
    List<SqlNode> parts =
        operationOf(value) instanceof Operation.Named(String name) && name.equals("and")
            ? ((SqlCall) value).getOperandList()
            : List.of();
    return parts.isEmpty()
        ? call(new Operation.Condition(clause), at, List.of(value))
        : balanced(
            SqlStdOperatorTable.AND,
            parts.stream().map(part -> condition(part, clause, at)).toList());
  }

  /** A binary operator over any number of operands, nested no deeper than it must be. */
  static SqlNode balanced(SqlOperator operator, List<SqlNode> operands) {
    int half = operands.size() / 2;
    return half == 0
        ? operands.getFirst()
        : operator.createCall(
            SqlParserPos.ZERO,
            balanced(operator, operands.subList(0, half)),
            balanced(operator, operands.subList(half, operands.size())));
  }

  static @Nullable Operation operationOf(SqlNode node) {
    return node instanceof SqlCall call && call.getOperator() instanceof Carrier carrier
        ? carrier.operation()
        : null;
  }

  static SqlNodeList list(List<? extends SqlNode> nodes) {
    return new SqlNodeList(nodes, SqlParserPos.ZERO);
  }

  static SqlNode aliased(SqlNode node, String name, List<String> columns) {
    List<SqlNode> operands = new ArrayList<>(List.of(node));
    operands.add(new SqlIdentifier(name, node.getParserPosition()));
    columns.forEach(column -> operands.add(new SqlIdentifier(column, node.getParserPosition())));
    return columns.isEmpty()
        ? SqlStdOperatorTable.AS.createCall(node.getParserPosition(), operands)
        : new Renaming(operands, node.getParserPosition());
  }

  static SqlSelect select(List<SqlNode> items, @Nullable SqlNode from, Token at) {
    return new SqlSelect(
        at.position(),
        null,
        list(items),
        from,
        null,
        null,
        null,
        null,
        null,
        null,
        null,
        null,
        null);
  }

  SqlSelect selectAll(SqlNode query, Token at) {
    return select(List.of(SqlIdentifier.star(at.position())), query, at);
  }

  SqlNode leaf(Leaf leaf, Token at) {
    String name = leafNames.computeIfAbsent(leaf, _ -> hiddenName(""));
    leaves.putIfAbsent(name, new PlacedLeaf(leaf, at.origin()));
    return new SqlIdentifier(name, at.position());
  }

  SqlNode count(SqlNode expression) {
    counts.add(expression);
    return new SqlDynamicParam(counts.size() - 1, expression.getParserPosition());
  }

  /** A name that nothing else has, and that is shown as the given one. */
  String hiddenName(String shown) {
    return shown + Names.HIDDEN + "." + hiddenNames++;
  }

  void mention(String column) {
    mentioned.add(column.toLowerCase(Locale.ROOT));
  }

  void mentionAll() {
    mentionsAll = true;
  }

  /**
   * Whether these are the columns of a function that gives one value a row. The second is that
   * value again under the table's name, and is no part of a star.
   */
  public boolean isWholeRow(List<String> columns) {
    return wholeRows.contains(columns);
  }

  void noteWholeRow(List<String> columns) {
    wholeRows.add(columns);
  }

  void noteLateral() {
    correlates = true;
  }
}
