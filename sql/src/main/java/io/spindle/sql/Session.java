package io.spindle.sql;

import io.spindle.engine.Engine;
import io.spindle.engine.error.SpindleException;
import io.spindle.engine.plan.Source;
import io.spindle.sql.function.Environment;
import io.spindle.sql.function.Operand;
import io.spindle.sql.query.Validations;
import io.spindle.sql.statement.Context;
import io.spindle.sql.statement.QueryText;
import io.spindle.sql.statement.Statement;
import io.spindle.sql.statement.TextCache;
import io.spindle.sql.statement.Transaction;
import io.spindle.sql.statement.Variables;
import io.spindle.sql.store.Contents;
import io.spindle.sql.store.Storage;
import io.spindle.sql.syntax.Token;
import io.spindle.sql.syntax.Tokens;
import io.spindle.sql.type.SqlState;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One user's statements, transaction, temporary tables and settings. It is for one thread at a
 * time, and interrupting that thread cancels the statement.
 */
public final class Session implements AutoCloseable {
  private final Engine engine;
  private final Storage storage;
  private final Path folder;
  private final Consumer<Session> whenClosed;
  private final TextCache<Prepared> statements = new TextCache<>(sql -> new Prepared(this, sql));
  private final TextCache<QueryText> queries = new TextCache<>(QueryText::of);
  private final Validations validations = new Validations();
  private Transaction.Local local;
  private @Nullable Transaction open;
  private boolean autoCommit = true;
  private boolean readOnly;
  private boolean closed;

  Session(Engine engine, Storage storage, Path folder, Consumer<Session> whenClosed) {
    this.engine = engine;
    this.storage = storage;
    this.folder = folder;
    this.whenClosed = whenClosed;
    this.local = new Transaction.Local(Contents.EMPTY, Variables.initial(engine));
  }

  /** The statements of a script, without their semicolons. */
  public static List<String> split(String script) {
    Tokens tokens = new Tokens(script);
    List<String> statements = new ArrayList<>();
    while (tokens.peek().kind() != Token.Kind.END) {
      int mark = tokens.mark();
      while (!tokens.sees(";") && tokens.peek().kind() != Token.Kind.END) {
        tokens.next();
      }
      if (tokens.mark() > mark) {
        statements.add(tokens.textSince(mark));
      }
      tokens.skip(";");
    }
    return statements;
  }

  /** Reads one statement. Its names are looked up each time that it runs. */
  public Prepared prepare(String sql) {
    return guarded(open, () -> statements.get(sql));
  }

  public Result execute(String sql) {
    return prepare(sql).execute(List.of());
  }

  /** Off, the next statement begins a transaction. Turning it on commits the one that is open. */
  public void setAutoCommit(boolean on) {
    boolean commits = on && !autoCommit;
    autoCommit = on;
    if (commits) {
      commit();
    }
  }

  /** Whether the transactions that begin from now on may change only temporary tables. */
  public void setReadOnly(boolean on) {
    readOnly = on;
  }

  public boolean isInTransaction() {
    return open != null;
  }

  /** Commits the open transaction, if any. One that has failed is rolled back, with an error. */
  public void commit() {
    if (!tryCommit()) {
      throw SqlState.FAILED_TRANSACTION.error(
          "the transaction was rolled back, because a statement in it failed");
    }
  }

  public void rollback() {
    if (open != null) {
      open.close();
      open = null;
    }
  }

  public ZoneId zone() {
    return (open == null ? local.variables() : open.variables()).zone();
  }

  /** The tables and views, by name. A view that cannot be read has no fields. */
  public List<TableDescription> describeTables() {
    return inspect(
        List.of(),
        context ->
            context.transaction().names().stream().map(name -> describe(name, context)).toList());
  }

  /** Rolls back the open transaction, and drops the temporary tables. */
  @Override
  public void close() {
    rollback();
    closed = true;
    local = new Transaction.Local(Contents.EMPTY, local.variables());
    whenClosed.accept(this);
  }

  Result run(Statement statement, List<Operand> parameters) {
    return switch (statement) {
      case Statement.Reading reading -> {
        Statement.Output output = transact(work -> reading.open(context(work, parameters)));
        Transaction reader = open;
        Source.Segments rows = output.rows();
        yield new Result.Rows(
            output.fields(),
            Source.Segments.of(bytes -> guarded(reader, () -> rows.next(bytes)), rows::close));
      }
      case Statement.Command command ->
          new Result.Done(
              command.tag(), transact(work -> allowed(command).run(context(work, parameters))));
      case Statement.Control control -> new Result.Done(guarded(open, () -> control(control)), 0);
    };
  }

  long[] runBatch(Statement.Command command, List<List<Operand>> rows) {
    return transact(
        work -> allowed(command).runAll(rows.stream().map(row -> context(work, row)).toList()));
  }

  /** Looks at the database without beginning a transaction, or failing the one that is open. */
  <T> T inspect(List<Operand> parameters, Function<Context, T> look) {
    return guarded(null, () -> look.apply(context(open == null ? begin() : open, parameters)));
  }

  private Statement.Command allowed(Statement.Command command) {
    if (command.commitsElsewhere() && open != null) {
      throw SqlState.NOT_SUPPORTED.error(
          "a write to another database commits by itself, so it cannot run inside a transaction");
    }
    return command;
  }

  private static TableDescription describe(String name, Context context) {
    Transaction transaction = context.transaction();
    String view = transaction.view(name);
    if (view == null) {
      return TableDescription.of(
          transaction.table(name).definition(),
          transaction.isTemporary(name)
              ? TableDescription.Kind.TEMPORARY
              : TableDescription.Kind.TABLE);
    }
    try {
      return TableDescription.ofView(name, context.queries().get(view).describe(context));
    } catch (SpindleException _) {
      return TableDescription.ofView(name, List.of());
    }
  }

  private String control(Statement.Control control) {
    return switch (control) {
      case Statement.Begin(boolean readOnly) -> {
        open = open == null ? begin() : open;
        open.requireSound();
        open.restrict(readOnly);
        yield "BEGIN";
      }
      case Statement.End(boolean commits) -> {
        boolean committed = commits && tryCommit();
        rollback();
        yield committed ? "COMMIT" : "ROLLBACK";
      }
      case Statement.Savepoint(String tag, Consumer<Transaction> action) -> {
        Transaction block = block();
        if (block == null) {
          throw SqlState.NO_TRANSACTION.error("savepoints can only be used in transaction blocks");
        }
        action.accept(block);
        yield tag;
      }
    };
  }

  private boolean tryCommit() {
    try {
      if (open != null && open.hasFailed()) {
        return false;
      }
      local = open == null ? local : open.commit();
      return true;
    } finally {
      rollback();
    }
  }

  /** The transaction that outlasts the next statement, if there is to be one. */
  private @Nullable Transaction block() {
    if (open == null && !autoCommit && !closed) {
      open = begin();
    }
    return open;
  }

  private <T> T transact(Function<Transaction, T> work) {
    Transaction block = block();
    return guarded(
        block,
        () -> {
          if (block != null) {
            block.requireSound();
            return work.apply(block);
          }
          try (Transaction single = begin()) {
            T result = work.apply(single);
            local = single.commit();
            return result;
          }
        });
  }

  /** Any failure of the work fails the transaction. */
  private <T extends @Nullable Object> T guarded(
      @Nullable Transaction transaction, Supplier<T> work) {
    if (closed) {
      throw SqlState.CLOSED.error("the session is closed");
    }
    boolean succeeded = false;
    try {
      T result = work.get();
      succeeded = true;
      return result;
    } catch (StackOverflowError _) {
      throw SqlState.TOO_COMPLEX.error("the statement is nested too deeply");
    } finally {
      if (!succeeded && transaction != null) {
        transaction.fail();
      }
    }
  }

  private Transaction begin() {
    Transaction fresh = new Transaction(engine, storage, local);
    fresh.restrict(readOnly);
    return fresh;
  }

  private Context context(Transaction transaction, List<Operand> parameters) {
    ZoneId zone = transaction.variables().zone();
    return new Context(
        transaction,
        new Environment(engine, folder, zone, transaction.start(), parameters),
        queries,
        validations);
  }
}
