package io.spindle.sql.syntax;

import io.spindle.engine.error.SpindleException;
import io.spindle.engine.value.ValueText;
import io.spindle.sql.type.SqlState;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;

/** A statement's tokens, and the place that a parser has reached in them. */
public final class Tokens {
  private final List<Token> tokens = new ArrayList<>();
  private int at;

  public Tokens(String text) {
    Lexer lexer = new Lexer(text);
    do {
      tokens.add(lexer.next());
    } while (tokens.getLast().kind() != Token.Kind.END);
  }

  public Token peek() {
    return peek(0);
  }

  public Token peek(int ahead) {
    return tokens.get(Math.clamp((long) at + ahead, 0, tokens.size() - 1));
  }

  public Token next() {
    Token token = peek();
    at = Math.min(at + 1, tokens.size() - 1);
    return token;
  }

  public int mark() {
    return at;
  }

  public void reset(int mark) {
    at = mark;
  }

  /** The text from a mark up to the last token taken. */
  public String textSince(int mark) {
    return peek().text().substring(tokens.get(mark).start(), peek(-1).end());
  }

  /** The highest number of a parameter. */
  public int parameterCount() {
    return tokens.stream()
        .filter(token -> token.kind() == Token.Kind.PARAMETER)
        .mapToInt(token -> Integer.parseInt(token.value()))
        .max()
        .orElse(0);
  }

  /** Whether these keywords or marks come next. */
  public boolean sees(String... spellings) {
    for (int i = 0; i < spellings.length; i++) {
      if (!peek(i).is(spellings[i])) {
        return false;
      }
    }
    return true;
  }

  /** Takes these keywords or marks, if they all come next. */
  public boolean takes(String... spellings) {
    boolean found = sees(spellings);
    at += found ? spellings.length : 0;
    return found;
  }

  /** Takes keywords that change nothing, if they come next. */
  public void skip(String... spellings) {
    boolean _ = takes(spellings);
  }

  public void expect(String... spellings) {
    for (String spelling : spellings) {
      if (!takes(spelling)) {
        throw unexpected(spelling.toUpperCase(Locale.ROOT));
      }
    }
  }

  /** Takes any semicolons, after which nothing may follow. */
  public void expectEnd() {
    while (sees(";")) {
      at++;
    }
    if (peek().kind() != Token.Kind.END) {
      throw unexpected("the end of the statement");
    }
  }

  public boolean seesName() {
    return peek().kind() == Token.Kind.QUOTED_NAME
        || (peek().kind() == Token.Kind.WORD && !Names.RESERVED.contains(peek().value()));
  }

  public String name() {
    if (!seesName()) {
      throw unexpected("a name");
    }
    return next().value();
  }

  /** A name in a place where keywords are names too. */
  public String label() {
    return peek().kind() == Token.Kind.WORD ? next().value() : name();
  }

  /** The name of a table, view or index. There is one schema, which may be named. */
  public String tableName() {
    skip("public", ".");
    Token first = peek();
    String name = name();
    if (takes(".")) {
      if (!name.equals("public")) {
        throw SqlState.UNKNOWN_TABLE
            .error("schema " + Names.quoted(name) + " does not exist")
            .withNote("a table of another database can stand only after FROM, JOIN or INSERT")
            .at(first.origin());
      }
      return label();
    }
    return name;
  }

  /** Whether the name so many tokens ahead starts with that of another database. */
  public boolean seesSource(int ahead) {
    Token first = peek(ahead);
    return (first.kind() == Token.Kind.WORD || first.kind() == Token.Kind.QUOTED_NAME)
        && !first.value().equals("public")
        && peek(ahead + 1).is(".");
  }

  /** The parts of a name such as {@code warehouse.sales.orders}. */
  public List<String> dottedName() {
    List<String> parts = new ArrayList<>(List.of(name()));
    while (takes(".")) {
      parts.add(label());
    }
    return parts;
  }

  public String string() {
    if (peek().kind() != Token.Kind.STRING) {
      throw unexpected("a string");
    }
    return next().value();
  }

  public int integer() {
    if (peek().kind() != Token.Kind.NUMBER || !peek().value().matches("\\d{1,9}")) {
      throw unexpected("a whole number");
    }
    return Integer.parseInt(next().value());
  }

  /** One item or more, with commas between them. */
  public <T> List<T> list(Supplier<T> item) {
    List<T> items = new ArrayList<>();
    do {
      items.add(item.get());
    } while (takes(","));
    return items;
  }

  public <T> T inBrackets(Supplier<T> content) {
    expect("(");
    T inside = content.get();
    expect(")");
    return inside;
  }

  public <T> List<T> listInBrackets(Supplier<T> item) {
    return inBrackets(() -> list(item));
  }

  public SpindleException unexpected(String wanted) {
    Token found = peek();
    String place =
        found.kind() == Token.Kind.END
            ? "end of input"
            : "or near " + ValueText.brief(found.text().substring(found.start(), found.end()));
    return SqlState.SYNTAX
        .error("syntax error at " + place + ": expected " + wanted)
        .at(found.origin());
  }

  public SpindleException unsupported(String what) {
    return SqlState.NOT_SUPPORTED.error(what + " is not supported").at(peek().origin());
  }
}
