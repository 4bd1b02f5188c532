package io.spindle.spl.grid;

import io.spindle.spl.syntax.Arguments;
import io.spindle.spl.syntax.Constants;
import io.spindle.spl.syntax.Escapes;
import io.spindle.spl.syntax.Parser;
import io.spindle.spl.syntax.Syntax;
import org.jspecify.annotations.Nullable;

/**
 * One cell's text.
 *
 * @param start where the expression or the statement's arguments begin in the text
 * @param claimsBlock whether its first character is doubled, so that its block is skipped
 */
public record Cell(CellKind kind, String text, int start, boolean claimsBlock) {
  static final Cell BLANK = new Cell(CellKind.BLANK, "", 0, false);

  static Cell of(String text) {
    if (text.isBlank()) {
      return BLANK;
    }
    char first = text.charAt(0);
    if (first == '=' || first == '>' || first == '/') {
      boolean doubled = text.length() > 1 && text.charAt(1) == first;
      CellKind kind =
          first == '='
              ? CellKind.CALCULATION
              : first == '>' ? CellKind.EXECUTION : CellKind.COMMENT;
      return new Cell(kind, text, doubled ? 2 : 1, doubled);
    }
    if (text.startsWith("$(") && text.contains(")")) {
      return new Cell(CellKind.SQL, text, 1, false);
    }
    int end = wordEnd(text, 0);
    CellKind kind = CellKind.ofWord(text.substring(0, end));
    if (kind == CellKind.ELSE) {
      int second = text.length() - text.substring(end).stripLeading().length();
      if (text.substring(second, wordEnd(text, second)).equals("if")) {
        return new Cell(CellKind.ELSE_IF, text, wordEnd(text, second), false);
      }
    }
    return new Cell(kind, text, end, false);
  }

  /** What follows the cell's first characters or statement word. */
  public String rest() {
    return text.substring(start).strip();
  }

  /** The query of a cell such as {@code $select … where x>?; least}. */
  public String sql() {
    return text.substring(startOfSql(), endOfSql());
  }

  /** Whether a query names its database, as in {@code $(db)select …}. */
  public boolean hasConnection() {
    return text.startsWith("$(");
  }

  /** Parses what is in those brackets. */
  public Syntax connection(String place) {
    return Parser.expression(place, text.substring(0, startOfSql()), 1);
  }

  private int startOfSql() {
    int at = 1;
    for (int depth = 0;
        hasConnection() && at < text.length() && (at == 1 || depth > 0);
        at = Escapes.skip(text, at)) {
      depth += text.charAt(at) == '(' ? 1 : text.charAt(at) == ')' ? -1 : 0;
    }
    return at;
  }

  /** Parses the rest as an expression. Errors name the place. */
  public Syntax expression(String place) {
    return Parser.expression(place, text, start);
  }

  /** Parses what follows the statement word, or the query. */
  public Arguments arguments(String place) {
    return Parser.arguments(place, text, kind == CellKind.SQL ? startOfSqlArguments() : start);
  }

  int startOfSqlArguments() {
    return Math.min(endOfSql() + 1, text.length());
  }

  /** SQL's quotes know no backslashes. */
  private int endOfSql() {
    int end = startOfSql();
    for (char quote = 0; end < text.length() && (quote != 0 || text.charAt(end) != ';'); end++) {
      char next = text.charAt(end);
      quote = next == quote ? 0 : quote == 0 && (next == '\'' || next == '"') ? next : quote;
    }
    return end;
  }

  /** The value that the cell has before the script starts. */
  public @Nullable Object initialValue() {
    return kind != CellKind.CONSTANT
        ? null
        : text.startsWith("'") ? text.substring(1) : Constants.parse(text);
  }

  private static int wordEnd(String text, int from) {
    int end = from;
    while (end < text.length() && " ([\"".indexOf(text.charAt(end)) < 0) {
      end++;
    }
    return end;
  }
}
