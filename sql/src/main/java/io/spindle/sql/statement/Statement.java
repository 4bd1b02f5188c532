package io.spindle.sql.statement;

import io.spindle.engine.column.Column;
import io.spindle.engine.plan.Source;
import io.spindle.sql.type.Field;
import io.spindle.sql.type.SqlType;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;

/** A statement that has been read. It belongs to one session. */
public sealed interface Statement {
  record Output(List<Field> fields, Source.Segments rows) {
    /** A column of text. */
    static Output lines(String title, List<String> lines) {
      Column column = Column.ofValues(lines.toArray(), lines.size());
      Iterator<Source.Data> once =
          List.of(new Source.Data(List.of(column), lines.size())).iterator();
      return new Output(textColumn(title), _ -> once.hasNext() ? once.next() : null);
    }

    static List<Field> textColumn(String title) {
      return List.of(new Field(title, SqlType.TEXT, false));
    }
  }

  /** One that gives rows. */
  non-sealed interface Reading extends Statement {
    List<Field> describe(Context context);

    Output open(Context context);
  }

  /** One that has an effect. If it fails, its transaction must be taken back to before it. */
  non-sealed interface Command extends Statement {
    /** What PostgreSQL calls it. */
    String tag();

    /** Gives the number of rows that it changed or copied. */
    long run(Context context);

    /** Whether it commits in another database, which no rollback here could undo. */
    default boolean commitsElsewhere() {
      return false;
    }

    /** Runs with each of some parameters, in one transaction. */
    default long[] runAll(List<Context> contexts) {
      return contexts.stream().mapToLong(this::run).toArray();
    }

    static Command counting(String tag, ToLongFunction<Context> work) {
      return new Command() {
        @Override
        public String tag() {
          return tag;
        }

        @Override
        public long run(Context context) {
          return work.applyAsLong(context);
        }
      };
    }

    static Command of(String tag, Consumer<Context> work) {
      return counting(
          tag,
          context -> {
            work.accept(context);
            return 0;
          });
    }
  }

  /** One that steers the transaction itself. */
  sealed interface Control extends Statement {}

  record Begin(boolean readOnly) implements Control {}

  record End(boolean commits) implements Control {}

  record Savepoint(String tag, Consumer<Transaction> action) implements Control {}
}
