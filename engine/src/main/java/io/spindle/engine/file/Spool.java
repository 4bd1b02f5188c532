package io.spindle.engine.file;

import io.spindle.engine.Engine;
import io.spindle.engine.plan.Source;
import io.spindle.engine.storage.SpillFile;
import io.spindle.engine.stream.Segmenting;
import io.spindle.engine.work.Memory;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Rows put aside, in memory and beyond the budget on disk, for a writer that must know all their
 * types before it writes the first.
 */
public final class Spool implements AutoCloseable {
  private final Engine engine;
  private final Memory.Claim claim;
  private final List<Supplier<Source.Data>> parts = new ArrayList<>();
  private long held;
  private @Nullable SpillFile file;

  private Spool(Engine engine) {
    this.engine = engine;
    this.claim = engine.memory().claim();
  }

  /** Reads all the rows, and shows each segment to the observer. */
  public static Spool of(TableRows rows, Consumer<Source.Data> observer, Engine engine) {
    Spool spool = new Spool(engine);
    try {
      rows.stream(engine).forEach(observer.andThen(spool::add));
      return spool;
    } catch (RuntimeException | Error failure) {
      spool.close();
      throw failure;
    }
  }

  /** A pass over the rows. */
  public Source.Segments segments() {
    Iterator<Supplier<Source.Data>> rest = parts.iterator();
    return _ -> rest.hasNext() ? rest.next().get() : null;
  }

  @Override
  public void close() {
    claim.close();
    if (file != null) {
      file.close();
    }
  }

  private void add(Source.Data data) {
    long weight = Segmenting.weigh(data);
    if (claim.resize(held + weight)) {
      held += weight;
      parts.add(() -> data);
      return;
    }
    SpillFile target = file == null ? new SpillFile(engine.settings().spillFolder()) : file;
    file = target;
    SpillFile.Stored stored = target.write(data.columns(), data.rows(), engine.workers());
    parts.add(() -> target.read(stored, engine.workers()));
  }
}
