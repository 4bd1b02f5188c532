package io.spindle.spl.library.sql;

import io.spindle.engine.Engine;
import io.spindle.engine.database.Address;
import io.spindle.engine.database.Database;
import io.spindle.engine.database.Sources;
import io.spindle.engine.error.SpindleException;
import io.spindle.spl.runtime.Argument;
import io.spindle.spl.runtime.Call;
import io.spindle.spl.runtime.Declaration;
import io.spindle.spl.runtime.Effect;
import io.spindle.spl.runtime.Family;
import io.spindle.spl.runtime.Frame;
import io.spindle.spl.runtime.Kind;
import io.spindle.spl.runtime.Session;
import io.spindle.spl.runtime.SplFunction;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Making and closing connections, and their transactions. */
public final class Connections {
  /** The letters of the isolation levels, at the places of their numbers in JDBC. */
  private static final String LEVELS = "nuc r   s";

  private static final SplFunction CONNECT =
      SplFunction.global("connect")
          .doc(
              "Returns a connection to a database, or without arguments one that runs SQL over"
                  + " files. If it is open when the script ends, it is rolled back and closed.")
          .optional("source", Kind.STRING, "a source's name, a JDBC URL, or a driver's class")
          .optional("url", Kind.STRING, "the URL, after a driver's class")
          .option('l', "field names are in lower case")
          .option('e', "a statement that fails gives null, and `db.error()` tells why")
          .with(Connections::levels)
          .effect(Effect.OUTSIDE, call -> call.optional("source") != null)
          .example("connect().query(\"select 1 as N\")", "[{\"N\":1}]")
          .evaluates(call -> frame -> connect(call, frame));

  private static final SplFunction CLOSE =
      SplFunction.member(Link.KIND, "close")
          .doc(
              "Rolls back what is not committed, closes the connection, and returns null. Only"
                  + " cursors over files can still be read.")
          .effect(Effect.OUTSIDE)
          .example("connect().close()", "null")
          .runs(
              _ ->
                  (link, _) -> {
                    link.close();
                    return null;
                  });

  private static final SplFunction COMMIT =
      SplFunction.member(Link.KIND, "commit")
          .doc("Commits the transaction, and returns null.")
          .effect(Effect.FILE_CHANGE)
          .example(
              Examples.DATABASE
                  + ">A1.execute@k(\"insert into T values(1)\"),A1.commit(),A1.rollback()\n"
                  + "=A1.query@i(\"select K from T\")",
              "[1]")
          .runs(_ -> (link, _) -> attempt(link, Database::commit, null));

  private static final SplFunction ROLLBACK =
      SplFunction.member(Link.KIND, "rollback")
          .doc("Undoes the transaction, or what came after a savepoint, and returns true.")
          .optional("name", Kind.STRING, "the savepoint")
          .effect(Effect.FILE_CHANGE)
          .example(
              Examples.DATABASE
                  + ">A1.execute@k(\"insert into T values(1)\"),A1.rollback()\n"
                  + "=A1.query@i(\"select K from T\")",
              "[]")
          .runs(
              call ->
                  (link, frame) -> {
                    Object name = call.orNull("name").eval(frame);
                    return name == null
                        ? attempt(link, Database::rollback, true)
                        : attempt(link, database -> database.rollbackTo(name.toString()), true);
                  });

  private static final SplFunction SAVEPOINT =
      SplFunction.member(Link.KIND, "savepoint")
          .doc("Marks a point in the transaction to roll back to, and returns true.")
          .required("name", Kind.STRING, "its name")
          .effect(Effect.FILE_CHANGE)
          .example(
              Examples.DATABASE
                  + ">A1.execute@k(\"insert into T values(1)\"),A1.savepoint(\"one\")\n"
                  + ">A1.execute@k(\"insert into T values(2)\"),A1.rollback(\"one\")\n"
                  + "=A1.query@i(\"select K from T\")",
              "[1]")
          .runs(
              call ->
                  (link, frame) -> {
                    String name = call.argument("name").eval(frame, Kind.STRING);
                    return attempt(link, database -> database.setSavepoint(name), true);
                  });

  private static final SplFunction ISOLATE =
      SplFunction.member(Link.KIND, "isolate")
          .doc("Sets the isolation of transactions, and returns the letter of the level before.")
          .with(Connections::levels)
          .effect(Effect.OUTSIDE)
          .example(Examples.DATABASE + "=[A1.isolate@s(),A1.isolate()]", "[\"c\",\"s\"]")
          .runs(
              call ->
                  (link, _) ->
                      link.attempt(
                          () -> {
                            int before = link.database().isolation();
                            isolate(link.database(), call);
                            return before < LEVELS.length()
                                ? String.valueOf(LEVELS.charAt(before))
                                : null;
                          }));

  private static final SplFunction ERROR =
      SplFunction.member(Link.KIND, "error")
          .doc(
              "After `connect@e`, returns 0, or the database's code of the last failure; -1 if it"
                  + " has none. A failure is kept until it has been read and another statement runs.")
          .option('m', "return the message, or null")
          .option('s', "return the SQLSTATE, or null")
          .effect(Effect.OUTSIDE)
          .example(
              Examples.DATABASE.replace("connect", "connect@e")
                  + ">A1.execute(\"insert into T values(1),(1)\")\n=A1.error@s()",
              "\"23505\"")
          .runs(call -> (link, _) -> error(link.failure(), call));

  public static final Family FAMILY =
      Family.of(
          "Databases",
          CONNECT,
          Queries.QUERY,
          Queries.CURSOR,
          Writes.EXECUTE,
          Updates.UPDATE,
          Writes.PROC,
          COMMIT,
          ROLLBACK,
          SAVEPOINT,
          ISOLATE,
          ERROR,
          CLOSE);

  private Connections() {}

  private static <R> Declaration<R> levels(Declaration<R> function) {
    return function
        .option('u', "read uncommitted")
        .option('c', "read committed")
        .option('r', "repeatable read")
        .option('s', "serializable")
        .option('n', "no isolation, if the driver has that");
  }

  private static Link connect(Call call, Frame frame) {
    Session session = frame.session();
    Engine engine = session.engine();
    Argument source = call.optional("source");
    if (source == null) {
      return new Link(null, call.has('l'), call.has('e'), session);
    }
    String first = source.eval(frame, Kind.STRING);
    Argument url = call.optional("url");
    Address address =
        url != null
            ? Address.ofUrl(first, url.eval(frame, Kind.STRING), engine)
            : first.startsWith("jdbc:")
                ? Address.ofUrl(null, first, engine)
                : new Sources(engine).address(first);
    Database database = session.whileWaiting(() -> new Database(address, engine));
    Link link = new Link(database, call.has('l'), call.has('e'), session);
    isolate(database, call);
    return link;
  }

  private static void isolate(Database database, Call call) {
    int[] levels =
        IntStream.range(0, LEVELS.length())
            .filter(level -> call.has(LEVELS.charAt(level)))
            .toArray();
    if (levels.length > 1) {
      throw call.error("only one level of isolation can be given");
    }
    Arrays.stream(levels).forEach(database::isolate);
  }

  private static @Nullable Object attempt(
      Link link, Consumer<Database> deed, @Nullable Object result) {
    return link.attempt(
        () -> {
          deed.accept(link.database());
          return result;
        });
  }

  private static @Nullable Object error(@Nullable SpindleException failure, Call call) {
    if (call.has('m') || call.has('s')) {
      return failure == null
          ? null
          : call.has('m') ? failure.getMessage() : failure.sqlState().orElse(null);
    }
    return failure == null
        ? 0L
        : failure.getCause() instanceof SQLException cause && cause.getErrorCode() != 0
            ? cause.getErrorCode()
            : -1L;
  }
}
