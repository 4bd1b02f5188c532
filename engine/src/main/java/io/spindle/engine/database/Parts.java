package io.spindle.engine.database;

import io.spindle.engine.plan.Source;
import io.spindle.engine.stream.Segmenting;
import io.spindle.engine.work.Memory;
import io.spindle.engine.work.Progress;
import io.spindle.engine.work.Workers;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The parts of a result, read side by side. Each has a thread, since it mostly waits. */
final class Parts implements Source.Segments {
  private final Workers threads;
  private final List<Source.Segments> parts = Collections.synchronizedList(new ArrayList<>());
  private int width;

  private Parts(int count) {
    threads = new Workers(count, Progress.NONE);
  }

  static RemoteRows open(List<Command> queries, Function<Command, RemoteRows> read) {
    Parts all = new Parts(queries.size());
    try {
      List<RemoteRows> opened =
          all.threads.map(
              queries.size(),
              i -> {
                RemoteRows part = read.apply(queries.get(i));
                all.parts.add(part.segments());
                return part;
              });
      all.parts.clear();
      opened.forEach(part -> all.parts.add(part.segments()));
      all.width = opened.getFirst().columns().size();
      return new RemoteRows(opened.getFirst().columns(), all);
    } catch (RuntimeException | Error failure) {
      all.close();
      throw failure;
    }
  }

  @Override
  public Source.@Nullable Data next(long bytes) {
    List<Source.Data> read =
        threads
            .map(parts.size(), i -> Optional.ofNullable(next(i, bytes / parts.size() + 1)))
            .stream()
            .flatMap(Optional::stream)
            .toList();
    return read.isEmpty() ? null : Segmenting.concat(read, width, threads);
  }

  /** All the rows, in the order of the parts, none of which waits for another. */
  Source.Data all(Memory memory) {
    try {
      AtomicLong held = new AtomicLong();
      List<List<Source.Data>> read =
          threads.map(
              parts.size(),
              i -> {
                List<Source.Data> segments = new ArrayList<>();
                long bytes = memory.segmentBytes() / parts.size() + 1;
                for (Source.Data data; (data = next(i, bytes)) != null; segments.add(data)) {
                  memory.require(held.addAndGet(data.bytes()), "the whole result");
                }
                return segments;
              });
      List<Source.Data> segments = read.stream().flatMap(List::stream).toList();
      return segments.isEmpty()
          ? Segmenting.empty(width)
          : Segmenting.concat(segments, width, threads);
    } finally {
      close();
    }
  }

  @Override
  public void close() {
    for (Source.Segments part : List.copyOf(parts)) {
      synchronized (part) {
        part.close();
      }
    }
    parts.clear();
    threads.close();
  }

  /** After an interrupt, a part may still be read when the whole is closed. */
  private Source.@Nullable Data next(int number, long bytes) {
    Source.Segments part = parts.get(number);
    synchronized (part) {
      return part.next(bytes);
    }
  }
}
