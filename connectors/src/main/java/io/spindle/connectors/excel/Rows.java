package io.spindle.connectors.excel;

import static java.util.Objects.requireNonNull;

import io.spindle.engine.sheet.Area;
import java.util.Iterator;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One pass over the rows of a sheet, from the top. Rows with nothing in them may be missing. */
abstract class Rows implements AutoCloseable {
  private @Nullable SheetRow ahead;
  private boolean isAhead;

  /** Gives the next row, or null, after which it is not called again. */
  protected abstract @Nullable SheetRow read();

  static Rows of(Iterator<SheetRow> rows) {
    return of(() -> rows.hasNext() ? rows.next() : null, () -> {});
  }

  static Rows of(Supplier<@Nullable SheetRow> rows, Runnable close) {
    return new Rows() {
      @Override
      protected @Nullable SheetRow read() {
        return rows.get();
      }

      @Override
      public void close() {
        close.run();
      }
    };
  }

  final @Nullable SheetRow peek() {
    if (!isAhead) {
      ahead = read();
      isAhead = true;
    }
    return ahead;
  }

  final @Nullable SheetRow next() {
    SheetRow row = peek();
    isAhead = row == null;
    return row;
  }

  /** The number of the next row, which is beyond any other at the end. */
  final int nextNumber() {
    SheetRow row = peek();
    return row == null ? Integer.MAX_VALUE : row.number();
  }

  @Override
  public abstract void close();

  final Rows changedBy(Rows changes) {
    return of(
        () -> {
          int order = Integer.compare(nextNumber(), changes.nextNumber());
          SheetRow row = order <= 0 ? next() : null;
          SheetRow change = order >= 0 ? changes.next() : null;
          return row == null ? change : change == null ? row : row.changedBy(change);
        },
        this::close);
  }

  final Rows within(Area area) {
    return of(
        () -> {
          while (nextNumber() < area.top()) {
            next();
          }
          return nextNumber() > area.bottom() ? null : requireNonNull(next()).within(area);
        },
        this::close);
  }

  final Rows withoutBlanks() {
    return of(
        () -> {
          SheetRow row = next();
          while (row != null && row.isBlank()) {
            row = next();
          }
          return row;
        },
        this::close);
  }

  /** The rows with none missing, from this number to the last that there is. */
  final Rows withoutGaps(int first) {
    int[] expected = {first};
    return of(
        () -> {
          int number = expected[0]++;
          return peek() == null || nextNumber() == number
              ? next()
              : SheetRow.of(number, new Object[0]);
        },
        this::close);
  }
}
