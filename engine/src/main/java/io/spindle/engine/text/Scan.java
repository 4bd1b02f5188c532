package io.spindle.engine.text;

import io.spindle.engine.work.Workers;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.IntToLongFunction;
import java.util.function.Supplier;

/**
 * Runs a task on the pieces of an open file in parallel. A line end may be inside quotes, so each
 * piece guesses where its first record starts. The guesses are then checked in order, and a piece
 * that does not start where the one before it ended is done again.
 */
final class Scan {
  /** Makes something of a piece, which it must cut. */
  interface Task<T> extends Function<Piece, T> {}

  /** What a task made of each piece, in order, and where the record after the last one starts. */
  record Results<T>(List<T> values, long end) {}

  private record Attempt<T>(long start, long end, T value) {}

  private record Worker<T>(Piece piece, Task<T> task) {
    Attempt<T> run() {
      T value = task.apply(piece);
      return new Attempt<>(piece.start(), piece.end(), value);
    }

    Optional<Attempt<T>> guess(long from, long to, boolean isRecordStart) {
      try {
        if (isRecordStart) {
          piece.moveTo(from, to);
        } else if (!piece.guess(from, to)) {
          return Optional.empty();
        }
        return Optional.of(run());
      } catch (BadText fault) {
        if (isRecordStart) {
          throw fault;
        }
        // If the fault is real, it is met again when the piece is read from its true start.
        return Optional.empty();
      }
    }
  }

  private final DataFile.Contents contents;
  private final Layout layout;
  private final int pieceBytes;
  private final Workers workers;

  Scan(DataFile.Contents contents, Layout layout, int pieceBytes, Workers workers) {
    this.contents = contents;
    this.layout = layout;
    this.pieceBytes = pieceBytes;
    this.workers = workers;
  }

  /**
   * Runs a task, made once for each thread, on the records that start before {@code to}.
   *
   * @param from the start of a record
   * @param progress hears how many pieces are done, out of how many
   */
  <T> Results<T> run(
      long from, long to, Supplier<Task<T>> tasks, BiConsumer<Integer, Integer> progress) {
    int count = Math.toIntExact(Math.ceilDiv(Math.max(0, to - from), pieceBytes));
    IntToLongFunction cut = number -> Math.min(to, from + (long) number * pieceBytes);
    Supplier<Worker<T>> newWorker = () -> new Worker<>(new Piece(contents, layout), tasks.get());
    AtomicInteger done = new AtomicInteger();
    List<Optional<Attempt<T>>> guesses =
        workers.map(
            count,
            newWorker,
            (worker, number) -> {
              progress.accept(done.getAndIncrement(), count);
              return worker.guess(
                  cut.applyAsLong(number), cut.applyAsLong(number + 1), number == 0);
            });
    List<T> values = new ArrayList<>();
    Worker<T> corrector = null;
    long next = from;
    for (int number = 0; number < count; number++) {
      if (next < cut.applyAsLong(number + 1)) {
        Attempt<T> attempt = guesses.get(number).orElse(null);
        if (attempt == null || attempt.start() != next) {
          corrector = corrector == null ? newWorker.get() : corrector;
          corrector.piece().moveTo(next, cut.applyAsLong(number + 1));
          attempt = corrector.run();
        }
        values.add(attempt.value());
        next = attempt.end();
      }
    }
    progress.accept(count, count);
    return new Results<>(values, next);
  }

  <T> Results<T> run(long from, long to, Task<T> task) {
    return run(from, to, () -> task, (_, _) -> {});
  }

  /** The first start of a record at {@code offset} or later, given an earlier one. */
  long recordStart(long known, long offset) {
    if (offset == known || layout.format().quoting().allowsLineEnds()) {
      return run(known, offset, Piece::cut).end();
    }
    Window window = new Window(contents);
    window.load(offset, 0, Window.MAX_BYTES);
    int start = window.lineStart(1);
    if (start < 0) {
      throw Window.lineTooLong(offset);
    }
    return window.offsetOf(start);
  }
}
