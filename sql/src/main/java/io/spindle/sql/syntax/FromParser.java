package io.spindle.sql.syntax;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.calcite.sql.JoinConditionType;
import org.apache.calcite.sql.JoinType;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** Reads tables and their joins. A view is read in the place of its name. */
final class FromParser {
  private final Tokens tokens;
  private final Trees trees;
  private final QueryParser queries;
  private final Function<String, @Nullable String> views;
  private final Deque<String> commonTables = new ArrayDeque<>();
  private final Map<String, Integer> uses = new HashMap<>();

  FromParser(
      Tokens tokens, Trees trees, QueryParser queries, Function<String, @Nullable String> views) {
    this.tokens = tokens;
    this.trees = trees;
    this.queries = queries;
    this.views = views;
  }

  static SqlNode crossJoin(SqlNode left, SqlNode right) {
    return join(left, false, JoinType.CROSS, right, JoinConditionType.NONE, null);
  }

  void enterCommonTable(String name) {
    commonTables.push(name);
  }

  void leaveCommonTable() {
    commonTables.pop();
  }

  int usesOfCommonTable(String name) {
    return uses.getOrDefault(name, 0);
  }

  SqlNode tables() {
    return tokens.list(this::joined).stream().reduce(FromParser::after).orElseThrow();
  }

  /**
   * Calcite shows a lateral subquery only the left side of its own join, so the tables before a
   * comma go there.
   */
  private static SqlNode after(SqlNode earlier, SqlNode next) {
    if (next instanceof SqlJoin join && hasLateral(join)) {
      join.setLeft(after(earlier, join.getLeft()));
      return join;
    }
    return crossJoin(earlier, next);
  }

  private static boolean hasLateral(SqlJoin join) {
    return !join.getJoinType().generatesNullsOnLeft()
        && !hasCommonColumns(join)
        && (SqlUtil.stripAs(join.getRight()).getKind() == SqlKind.LATERAL
            || (join.getLeft() instanceof SqlJoin left && hasLateral(left)));
  }

  private static boolean hasCommonColumns(SqlNode tables) {
    return tables instanceof SqlJoin join
        && (join.isNatural() || join.getConditionType() == JoinConditionType.USING);
  }

  SqlNode target() {
    tokens.skip("only");
    Token at = tokens.peek();
    String name = tokens.tableName();
    SqlNode table = trees.leaf(new Leaf.Table(name, true), at);
    return tokens.sees("set") ? Trees.aliased(table, name, List.of()) : aliased(table, name);
  }

  /** Reads new names for a table's columns, if they come next. */
  List<String> columnNames() {
    if (!tokens.sees("(")) {
      return List.of();
    }
    trees.mentionAll();
    return tokens.listInBrackets(tokens::name);
  }

  private static SqlNode join(
      SqlNode left,
      boolean natural,
      JoinType type,
      SqlNode right,
      JoinConditionType form,
      @Nullable SqlNode condition) {
    SqlParserPos position = right.getParserPosition();
    return new SqlJoin(
        position,
        left,
        SqlLiteral.createBoolean(natural, position),
        type.symbol(position),
        right,
        form.symbol(position),
        condition);
  }

  private SqlNode joined() {
    return joined(table());
  }

  /** Reads any joins that follow a table. */
  SqlNode joined(SqlNode first) {
    SqlNode left = first;
    while (true) {
      if (tokens.takes("cross", "join")) {
        left = crossJoin(left, table());
        continue;
      }
      boolean natural = tokens.takes("natural");
      JoinType type = joinType();
      if (type == null && natural) {
        throw tokens.unexpected("JOIN");
      } else if (type == null) {
        return left;
      } else if (natural) {
        trees.mentionAll();
        left = join(merged(left, type), true, type, table(), JoinConditionType.NONE, null);
      } else {
        left = qualified(left, type, joined());
      }
    }
  }

  private @Nullable JoinType joinType() {
    for (JoinType type : List.of(JoinType.LEFT, JoinType.RIGHT, JoinType.FULL)) {
      if (tokens.takes(type.lowerName)) {
        tokens.skip("outer");
        tokens.expect("join");
        return type;
      }
    }
    return tokens.takes("inner", "join") || tokens.takes("join") ? JoinType.INNER : null;
  }

  private SqlNode qualified(SqlNode left, JoinType type, SqlNode right) {
    Token at = tokens.peek();
    if (tokens.takes("using")) {
      List<String> names = tokens.listInBrackets(tokens::name);
      names.forEach(trees::mention);
      SqlNode columns =
          Trees.list(names.stream().map(name -> new SqlIdentifier(name, at.position())).toList());
      return join(merged(left, type), false, type, right, JoinConditionType.USING, columns);
    }
    tokens.expect("on");
    SqlNode condition = trees.condition(queries.expression(), "JOIN/ON", at);
    return join(left, false, type, right, JoinConditionType.ON, condition);
  }

  /**
   * Calcite takes a common column from the first two tables only, which is wrong if a third can
   * have rows that they lack. So those two become a subquery.
   */
  private SqlNode merged(SqlNode left, JoinType type) {
    return hasCommonColumns(left) && type.generatesNullsOnLeft()
        ? Trees.aliased(trees.selectAll(left, tokens.peek()), trees.hiddenName("join"), List.of())
        : left;
  }

  SqlNode table() {
    boolean lateral = tokens.takes("lateral");
    Token at = tokens.peek();
    SqlNode query = queries.queryInBrackets();
    if (query != null && lateral) {
      trees.noteLateral();
      return aliased(SqlStdOperatorTable.LATERAL.createCall(at.position(), query), null);
    } else if (query != null) {
      return aliased(query, null);
    } else if (at.is("(")) {
      SqlNode joined = tokens.inBrackets(this::joined);
      boolean isRenamed = tokens.sees("as") || tokens.seesName();
      return isRenamed ? aliased(trees.selectAll(joined, at), null) : joined;
    } else if (at.kind() == Token.Kind.STRING) {
      String file = tokens.string();
      return aliased(
          trees.leaf(new Leaf.File(file, FileOptionsParser.parse(tokens)), at),
          file.replaceAll(".*[/\\\\]|\\..*", ""));
    }
    tokens.skip("only");
    if (tokens.seesSource(0)) {
      List<String> parts = tokens.dottedName();
      Leaf remote =
          new Leaf.Remote(
              parts.getFirst(), parts.subList(1, parts.size()), FileOptionsParser.parse(tokens));
      return aliased(trees.leaf(remote, at), parts.getLast());
    } else if (tokens.takes("database", "(")) {
      return aliased(trees.leaf(remoteQuery(), at), "database");
    }
    boolean isQualified = tokens.peek(1).is(".");
    String name = tokens.tableName();
    if (tokens.sees("(")) {
      return new TableFunctionParser(tokens, trees, queries, this).table(name, at);
    }
    if (!isQualified && commonTables.contains(name)) {
      uses.merge(name, 1, Integer::sum);
      return aliased(new SqlIdentifier(name, at.position()), name);
    }
    String view = views.apply(name);
    if (view == null) {
      return aliased(trees.leaf(new Leaf.Table(name, false), at), name);
    }
    trees.views().put(name, view);
    return aliased(new QueryParser(new Tokens(view), views, trees).query(), name);
  }

  private Leaf remoteQuery() {
    String source = tokens.string();
    tokens.expect(",");
    String sql = tokens.string();
    List<SqlNode> values = tokens.takes(",") ? tokens.list(queries::expression) : List.of();
    if (!values.stream().allMatch(Trees::isConstant)) {
      throw tokens.unsupported("a table function whose arguments read a table");
    }
    tokens.expect(")");
    return new Leaf.RemoteQuery(source, sql, values, FileOptionsParser.parse(tokens));
  }

  private SqlNode aliased(SqlNode table, @Nullable String own) {
    if (tokens.takes("as") || tokens.seesName()) {
      return Trees.aliased(table, tokens.name(), columnNames());
    }
    String name = own == null || own.isEmpty() ? trees.hiddenName("subquery") : own;
    return Trees.aliased(table, name, List.of());
  }
}
