package io.spindle.sql.statement;

import io.spindle.sql.syntax.QueryParser;
import io.spindle.sql.syntax.Token;
import io.spindle.sql.syntax.Tokens;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.BiConsumer;

/** Reads a statement of any kind. */
public final class StatementParser {
  private static final Set<String> UNSUPPORTED =
      Set.of(
          "call",
          "close",
          "cluster",
          "comment",
          "deallocate",
          "declare",
          "discard",
          "do",
          "execute",
          "fetch",
          "grant",
          "listen",
          "lock",
          "merge",
          "notify",
          "prepare",
          "refresh",
          "reindex",
          "revoke",
          "vacuum");

  private static final List<String> UNSUPPORTED_OBJECTS =
      List.of(
          "database domain extension function materialized procedure recursive role schema sequence trigger type unlogged user"
              .split(" "));

  private StatementParser() {}

  public static Statement parse(Tokens tokens) {
    Statement statement = statement(tokens);
    if (statement instanceof RowCommand command && tokens.takes("returning")) {
      statement = Returning.parse(tokens, command);
    }
    tokens.expectEnd();
    return statement;
  }

  /** Reads whether the modes of a transaction make it read-only. Every level is serializable. */
  static boolean isReadOnly(Tokens tokens) {
    boolean readOnly = false;
    while (tokens.sees("isolation") || tokens.sees("read")) {
      if (tokens.takes("isolation", "level")) {
        if (!tokens.takes("repeatable", "read")
            && !tokens.takes("read", "committed")
            && !tokens.takes("read", "uncommitted")) {
          tokens.expect("serializable");
        }
      } else {
        readOnly = tokens.takes("read", "only");
        if (!readOnly) {
          tokens.expect("read", "write");
        }
      }
      tokens.skip(",");
    }
    return readOnly;
  }

  /** Passes over a part that is read for each run, and gives the mark at which it starts. */
  static int skipRest(Tokens tokens) {
    int mark = tokens.mark();
    while (tokens.peek().kind() != Token.Kind.END && !tokens.sees(";")) {
      tokens.next();
    }
    return mark;
  }

  private static Statement statement(Tokens tokens) {
    int mark = tokens.mark();
    WithClause with = WithClause.read(tokens);
    if (tokens.takes("insert")) {
      return RemoteInsert.comesNext(tokens)
          ? RemoteInsert.parse(tokens, with)
          : Insert.parse(tokens, with);
    } else if (tokens.takes("update")) {
      return Update.parse(tokens, with);
    } else if (tokens.takes("delete")) {
      return Delete.parse(tokens, with);
    }
    tokens.reset(mark);
    Token first = tokens.next();
    String word = first.kind() == Token.Kind.WORD ? first.value() : "";
    return switch (word) {
      case "explain" -> Explain.parse(tokens);
      case "analyze" -> {
        // Estimates come from the data as it is, so there is nothing to gather.
        int _ = skipRest(tokens);
        yield Statement.Command.of("ANALYZE", _ -> {});
      }
      case "truncate" -> Truncate.parse(tokens);
      case "copy" -> CopyRows.parse(tokens);
      case "set" -> Setting.set(tokens);
      case "reset" -> Setting.reset(tokens);
      case "show" -> Setting.show(tokens);
      case "create" -> create(tokens);
      case "alter" -> AlterTable.parse(tokens);
      case "drop" -> Drop.parse(tokens);
      case "begin", "start" -> {
        skipTransaction(tokens);
        yield new Statement.Begin(isReadOnly(tokens));
      }
      case "commit", "end" -> {
        skipTransaction(tokens);
        yield new Statement.End(true);
      }
      case "rollback", "abort" -> {
        skipTransaction(tokens);
        yield tokens.takes("to")
            ? savepoint(tokens, "ROLLBACK", Transaction::rollBackTo)
            : new Statement.End(false);
      }
      case "savepoint" -> savepoint(tokens, "SAVEPOINT", Transaction::savepoint);
      case "release" -> savepoint(tokens, "RELEASE", Transaction::release);
      default -> {
        tokens.reset(mark);
        if (UNSUPPORTED.contains(word)) {
          throw tokens.unsupported(word.toUpperCase(Locale.ROOT));
        }
        yield new QueryText(tokens, QueryParser::query);
      }
    };
  }

  private static Statement create(Tokens tokens) {
    if (tokens.sees("index") || tokens.sees("unique")) {
      boolean isUnique = tokens.takes("unique");
      tokens.expect("index");
      return CreateIndex.parse(tokens, isUnique);
    }
    boolean replaces = tokens.takes("or", "replace");
    boolean _ = tokens.takes("local") || tokens.takes("global");
    boolean isTemporary = tokens.takes("temp") || tokens.takes("temporary");
    if (tokens.takes("view")) {
      return CreateView.parse(tokens, isTemporary, replaces);
    } else if (!replaces && tokens.takes("table")) {
      return CreateTable.parse(tokens, isTemporary);
    }
    throw UNSUPPORTED_OBJECTS.stream().anyMatch(tokens::sees)
        ? tokens.unsupported("CREATE of anything but a table, a view or an index")
        : tokens.unexpected(replaces ? "VIEW" : "TABLE, VIEW or INDEX");
  }

  private static void skipTransaction(Tokens tokens) {
    tokens.skip(tokens.sees("work") ? "work" : "transaction");
  }

  private static Statement savepoint(
      Tokens tokens, String tag, BiConsumer<Transaction, String> action) {
    tokens.skip("savepoint");
    String name = tokens.name();
    return new Statement.Savepoint(tag, transaction -> action.accept(transaction, name));
  }
}
