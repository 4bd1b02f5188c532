package io.spindle.sql.syntax;

import io.spindle.sql.type.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.jspecify.annotations.Nullable;

/** Reads operators, with PostgreSQL's precedence. */
final class ExpressionParser {
  private static final Set<String> COMPARISONS = Set.of("=", "<>", "<", "<=", ">", ">=");

  /** From the loosest to the tightest. */
  private enum Level {
    OR,
    AND,
    NOT,
    IS,
    COMPARISON,
    MEMBERSHIP,
    OTHER,
    SUM,
    PRODUCT,
    POWER,
    ZONE,
    SIGN,
    CAST;

    Level tighter() {
      return Stream.of(values())
          .filter(level -> level.compareTo(this) > 0)
          .findFirst()
          .orElseThrow();
    }
  }

  private final Tokens tokens;
  private final Trees trees;
  private final QueryParser queries;
  private final TermParser terms;
  private final RowComparisons rows;

  ExpressionParser(Tokens tokens, Trees trees, QueryParser queries) {
    this.tokens = tokens;
    this.trees = trees;
    this.queries = queries;
    this.rows = new RowComparisons(trees);
    this.terms = new TermParser(tokens, trees, queries, this);
  }

  SqlNode expression() {
    return binding(Level.OR);
  }

  /** An expression that stops before a comparison or a keyword such as IN. */
  SqlNode arithmetic() {
    return binding(Level.OTHER);
  }

  private SqlNode binding(Level loosest) {
    SqlNode left = prefixed();
    for (Level level = nextLevel();
        level != null && level.compareTo(loosest) >= 0;
        level = nextLevel()) {
      left = infix(left, level);
    }
    return left;
  }

  private SqlNode prefixed() {
    Token at = tokens.peek();
    if (tokens.takes("not")) {
      return not(binding(Level.NOT), at);
    }
    if (at.kind() != Token.Kind.OPERATOR || COMPARISONS.contains(at.value()) || at.is("*")) {
      return terms.term();
    }
    tokens.next();
    if (at.is("-") && tokens.peek().kind() == Token.Kind.NUMBER && !tokens.peek(1).is("::")) {
      return terms.number("-" + tokens.next().value(), at);
    }
    return trees.call(at.value(), at, binding(at.is("-") || at.is("+") ? Level.SIGN : Level.SUM));
  }

  private @Nullable Level nextLevel() {
    Token token = tokens.sees("not") ? tokens.peek(1) : tokens.peek();
    if (!token.is(token.value())) {
      return null;
    }
    Level level =
        switch (token.value()) {
          case "or" -> Level.OR;
          case "and" -> Level.AND;
          case "is", "isnull", "notnull" -> Level.IS;
          case "=", "<>", "<", "<=", ">", ">=" -> Level.COMPARISON;
          case "between", "in", "like", "ilike", "similar" -> Level.MEMBERSHIP;
          case "+", "-" -> Level.SUM;
          case "*", "/", "%" -> Level.PRODUCT;
          case "^" -> Level.POWER;
          case "at" -> tokens.sees("at", "time", "zone") ? Level.ZONE : null;
          case "collate" -> Level.ZONE;
          case "::" -> Level.CAST;
          case "operator" -> tokens.peek(1).is("(") ? Level.OTHER : null;
          default -> token.kind() == Token.Kind.OPERATOR ? Level.OTHER : null;
        };
    return tokens.sees("not") && level != Level.MEMBERSHIP ? null : level;
  }

  private SqlNode infix(SqlNode left, Level level) {
    Token at = tokens.next();
    return switch (level) {
      case OR, AND -> {
        List<SqlNode> operands = new ArrayList<>(List.of(left));
        do {
          operands.add(binding(level.tighter()));
        } while (tokens.takes(at.value()));
        yield trees.call(at.value(), at, operands);
      }
      case IS -> is(left, at);
      case MEMBERSHIP ->
          at.is("not") ? not(membership(left, tokens.next()), at) : membership(left, at);
      case ZONE -> at.is("collate") ? collated(left) : inZone(left, at);
      case CAST -> terms.cast(left, at);
      default -> operator(left, at.is("operator") ? qualifiedOperator() : at.value(), level, at);
    };
  }

  private String qualifiedOperator() {
    return tokens.inBrackets(
        () -> {
          tokens.skip("pg_catalog", ".");
          if (tokens.peek().kind() != Token.Kind.OPERATOR) {
            throw tokens.unexpected("an operator");
          }
          return tokens.next().value();
        });
  }

  private SqlNode operator(SqlNode left, String name, Level level, Token at) {
    boolean all = tokens.takes("all");
    if (!all && !tokens.takes("any") && !tokens.takes("some")) {
      SqlNode right = binding(level.tighter());
      if (name.equals("#>") || name.equals("#>>")) {
        return trees.call(
            name, at, Stream.concat(Stream.of(left), terms.members(right).stream()).toList());
      }
      return COMPARISONS.contains(name)
          ? rows.compare(name, left, right, at)
          : trees.call(name, at, left, right);
    }
    SqlNode query = queries.queryInBrackets();
    if (query != null) {
      return quantified(left, name, all, query, at);
    }
    List<SqlNode> members = terms.members(tokens.inBrackets(this::expression));
    if (!members.isEmpty() && name.equals(all ? "<>" : "=")) {
      SqlNode found = rows.among(left, members, at);
      return all ? not(found, at) : found;
    }
    return members.isEmpty()
        ? trees.literal(all, SqlType.BOOLEAN, at)
        : trees.call(
            all ? "and" : "or",
            at,
            members.stream().map(member -> trees.call(name, at, left, member)).toList());
  }

  /** A test that holds for all rows is one whose opposite holds for none. */
  private SqlNode quantified(SqlNode left, String name, boolean all, SqlNode query, Token at) {
    SqlOperator some =
        switch (name) {
          case "=" -> all ? SqlStdOperatorTable.SOME_NE : SqlStdOperatorTable.IN;
          case "<>" -> all ? SqlStdOperatorTable.IN : SqlStdOperatorTable.SOME_NE;
          case "<" -> all ? SqlStdOperatorTable.SOME_GE : SqlStdOperatorTable.SOME_LT;
          case "<=" -> all ? SqlStdOperatorTable.SOME_GT : SqlStdOperatorTable.SOME_LE;
          case ">" -> all ? SqlStdOperatorTable.SOME_LE : SqlStdOperatorTable.SOME_GT;
          case ">=" -> all ? SqlStdOperatorTable.SOME_LT : SqlStdOperatorTable.SOME_GE;
          default -> throw tokens.unsupported(name + " with ANY or ALL of a subquery");
        };
    List<SqlNode> parts = RowComparisons.parts(left);
    if (parts.size() > 1 && some.getKind() != SqlKind.IN) {
      throw tokens.unsupported("comparing a row with a subquery, other than by IN,");
    }
    SqlNode sought =
        parts.size() > 1 ? SqlStdOperatorTable.ROW.createCall(at.position(), parts) : left;
    SqlNode found = trees.subquery(some, at, sought, query);
    return all ? not(found, at) : found;
  }

  private SqlNode is(SqlNode left, Token at) {
    boolean negated = at.is("notnull") || (at.is("is") && tokens.takes("not"));
    if (!at.is("is") || tokens.takes("null") || tokens.takes("unknown")) {
      return rows.isNull(left, negated, at);
    }
    SqlNode test;
    if (tokens.takes("distinct", "from")) {
      test = rows.compare("is not distinct", left, binding(Level.COMPARISON), at);
      negated = !negated;
    } else if (tokens.sees("true") || tokens.sees("false")) {
      test = trees.call("is " + tokens.next().value(), at, left);
    } else {
      throw tokens.unexpected("NULL, TRUE, FALSE or DISTINCT FROM");
    }
    return negated ? not(test, at) : test;
  }

  private SqlNode membership(SqlNode left, Token at) {
    if (at.is("between")) {
      String name = tokens.takes("symmetric") ? "between symmetric" : "between";
      tokens.skip("asymmetric");
      SqlNode low = arithmetic();
      tokens.expect("and");
      return trees.call(name, at, left, low, arithmetic());
    }
    if (at.is("in")) {
      SqlNode query = queries.queryInBrackets();
      return query != null
          ? quantified(left, "=", false, query, at)
          : rows.among(left, tokens.listInBrackets(this::expression), at);
    }
    if (at.is("similar")) {
      tokens.expect("to");
    }
    String name = at.is("like") ? "~~" : at.is("ilike") ? "~~*" : "similar to";
    if (tokens.sees("any") || tokens.sees("all")) {
      return operator(left, name, Level.MEMBERSHIP, at);
    }
    SqlNode pattern = arithmetic();
    return tokens.takes("escape")
        ? trees.call(name, at, left, pattern, arithmetic())
        : trees.call(name, at, left, pattern);
  }

  private SqlNode inZone(SqlNode moment, Token at) {
    tokens.expect("time", "zone");
    return trees.call("timezone", at, binding(Level.SIGN), moment);
  }

  private SqlNode collated(SqlNode text) {
    tokens.skip("pg_catalog", ".");
    if (!Set.of("C", "POSIX", "default").contains(tokens.peek().value())) {
      throw tokens.unsupported("a collation other than \"C\"");
    }
    tokens.next();
    return text;
  }

  private SqlNode not(SqlNode condition, Token at) {
    return trees.call("not", at, condition);
  }
}
