package io.spindle.engine.json;

import io.spindle.engine.Engine;
import io.spindle.engine.error.ErrorCode;
import io.spindle.engine.text.DataFile;
import io.spindle.engine.text.OpenedFile;
import io.spindle.engine.text.StringColumn;
import io.spindle.engine.work.Workers;
import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What the first pass over a file finds. Any record may bring a new key, so that pass must check
 * the whole file; it also parses the values for as long as they fit in memory.
 */
final class Outline {
  private static final int PIECES_A_THREAD = 32;

  /** Values take at least about this part of their text. A larger file is not tried. */
  private static final int BEST_SHRINKING = 8;

  private static final int BYTES_A_PART = 200;

  /** Some whole records. */
  record Piece(long start, long end, int rows) {}

  /**
   * Parsed values.
   *
   * @param pieces for each piece, the values by the names of their columns
   */
  record Parsed(List<Map<String, Values>> pieces, Map<String, StringColumn> strings) {}

  private record Found(
      PieceReader.Extent extent, int rows, Map<String, Kinds> kinds, Map<String, Values> values) {}

  private final OpenedFile file;
  private final ReadOptions options;
  private final Engine engine;
  private final List<Piece> pieces = new ArrayList<>();
  private final Map<String, Kinds> columns = new LinkedHashMap<>();
  private final List<Map<String, Values>> values = new ArrayList<>();
  private final Wrapping wrapping;
  private long room;
  private long rows;

  /** Held softly, since a query may open any number of files. */
  private final SoftReference<@Nullable Parsed> kept;

  Outline(OpenedFile file, boolean isDocument, ReadOptions options, int pieceBytes, Engine engine) {
    this.file = file;
    this.options = options;
    this.engine = engine;
    this.wrapping = file.read(contents -> Wrapping.of(contents, isDocument, options.path()));
    long allowed = engine.memory().sharedBytes() / 2;
    this.room = file.size() / BEST_SHRINKING > allowed ? -1 : allowed;
    Parsed parsed = file.read(contents -> readAll(contents, newPass(), pieceBytes));
    this.kept = new SoftReference<>(room < 0 ? null : parsed);
    values.clear();
  }

  OpenedFile file() {
    return file;
  }

  ReadOptions options() {
    return options;
  }

  List<Piece> pieces() {
    return pieces;
  }

  /** In the order in which their keys first come. */
  Map<String, Kinds> columns() {
    return columns;
  }

  long rows() {
    return rows;
  }

  /** Every piece's values, each in the form that it would have alone, unless they did not fit. */
  @Nullable Parsed kept() {
    return kept.get();
  }

  Pass newPass() {
    return new Pass(() -> new PieceReader(wrapping.isArray(), options, engine.memory()));
  }

  void report(long offset, Workers workers) {
    workers.progress().report("reading " + file.name(), offset, file.size());
  }

  /**
   * A piece cannot know where its first record starts, so it guesses. The guesses are checked in
   * order, and a piece that does not start where the one before it ended is read again.
   */
  private Parsed readAll(DataFile.Contents contents, Pass pass, int pieceBytes) {
    Workers workers = engine.workers();
    long next = wrapping.start();
    boolean hasEnded = wrapping.isEmpty();
    while (!hasEnded) {
      long first = next;
      long most = Math.min((long) PIECES_A_THREAD * workers.threads(), piecesThatFit(pieceBytes));
      int count = Math.clamp(Math.ceilDiv(file.size() - first, pieceBytes), 1, (int) most);
      List<Optional<Found>> guesses =
          workers.map(
              count,
              i -> {
                long from = first + (long) i * pieceBytes;
                return read(contents, pass, from, from + pieceBytes, i == 0);
              });
      for (int i = 0; i < count && !hasEnded; i++) {
        long start = next;
        long bound = first + (i + 1L) * pieceBytes;
        if (start < bound) {
          Found found =
              guesses
                  .get(i)
                  .filter(guess -> guess.extent().start() == start)
                  .or(() -> read(contents, pass, start, bound, true))
                  .orElseThrow();
          add(found);
          next = found.extent().end();
          hasEnded = found.extent().isLast();
        }
      }
      report(Math.min(next, file.size() - 1), workers);
    }
    wrapping.requireEnd(contents, next);
    report(file.size(), workers);
    return new Parsed(List.copyOf(values), pass.strings());
  }

  private long piecesThatFit(int pieceBytes) {
    return room < 0 ? Integer.MAX_VALUE : Math.max(engine.workers().threads(), room / pieceBytes);
  }

  private Optional<Found> read(
      DataFile.Contents contents, Pass pass, long from, long to, boolean isRecordStart) {
    return pass.with(
        tools ->
            Optional.ofNullable(
                    isRecordStart
                        ? tools.reader().read(contents, from, to)
                        : tools.reader().guess(contents, from, to))
                .map(extent -> parse(extent, tools)));
  }

  private Found parse(PieceReader.Extent extent, Pass.Tools tools) {
    Shredder shredder = tools.reader().shredder();
    byte[] bytes = tools.reader().bytes();
    Found found = new Found(extent, shredder.rows(), new LinkedHashMap<>(), new HashMap<>());
    for (Field field : shredder.fields()) {
      Kinds kinds = Kinds.of(field, bytes, options.findsDates());
      found.kinds().put(field.name, kinds);
      if (room >= 0 && field.count > 0) {
        found
            .values()
            .put(field.name, tools.parser().parse(field, kinds.form(true), bytes, found.rows()));
      }
    }
    return found;
  }

  private void add(Found found) {
    pieces.add(new Piece(found.extent().start(), found.extent().end(), found.rows()));
    rows += found.rows();
    for (Map.Entry<String, Kinds> column : found.kinds().entrySet()) {
      Kinds kinds = column.getValue();
      columns.merge(column.getKey(), kinds, Kinds::plus);
      room -= BYTES_A_PART + kinds.weight(kinds.count(), true);
      room -= kinds.count() == found.rows() ? 0 : Integer.BYTES * kinds.count();
    }
    if (columns.size() > Shredder.MAX_KEYS) {
      throw new Malformed(0, ErrorCode.LIMIT_EXCEEDED, "near here, " + Shredder.tooManyKeys())
          .inFile(found.extent().start(), "");
    }
    values.add(found.values());
    if (room < 0) {
      values.clear();
    }
  }
}
