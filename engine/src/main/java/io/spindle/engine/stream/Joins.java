package io.spindle.engine.stream;

import io.spindle.engine.plan.Expr;
import io.spindle.engine.plan.Plan;
import io.spindle.engine.plan.Source;
import io.spindle.engine.plan.Symbol;
import io.spindle.engine.work.Memory;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A join over pieces. If the right side fits, each piece of the left is joined with all of it.
 * Otherwise sides in the order of the key are merged, and others are dealt out by key and joined a
 * hand at a time. A hand that is too large itself is sorted, and joined a range of keys at a time.
 */
final class Joins {
  /** The index on the right side. */
  private static final int WORKING_BYTES_PER_ROW = 32;

  /** This leaves room for a second join, or a grouping. */
  private static final int MOST_SEGMENTS_HELD = 6;

  private static final int MOST_WORDS_OF_MARKS = 1 << 19;

  /** A wide row that meets many narrow ones makes a result this many times as large as both. */
  private static final int GROWTH = 8;

  /** One input: the columns that it gives, of which the first are its key. */
  record Side(Pieces pieces, List<Expr> values, List<Symbol> columns) {
    static Side of(Pieces pieces, List<Expr> key, List<Symbol> kept) {
      return new Side(
          pieces,
          Stream.concat(key.stream(), kept.stream()).toList(),
          Stream.concat(Job.symbols(key.size()).stream(), kept.stream()).toList());
    }
  }

  private final Job job;
  private final Plan.Join join;
  private final int keyLength;
  private final Memory.Claim claim;
  private final boolean keepsOrder;
  private final List<Runnable> closing = new ArrayList<>();

  /** Unless it {@code keepsOrder}, any kind of join may give its rows in any order. */
  Joins(Job job, Plan.Join join, boolean keepsOrder) {
    this.keepsOrder = keepsOrder;
    this.job = job;
    this.join = join;
    this.keyLength = join.leftKey().size();
    this.claim = job.memory().claim();
  }

  /** The joined rows, with the columns of each side that are to be kept. */
  Pieces open(Pieces left, List<Symbol> leftKept, Pieces right, List<Symbol> rightKept) {
    return Pieces.lazily(
        () -> start(left, leftKept, Side.of(right, join.rightKey(), rightKept)),
        left,
        right,
        Pieces.of(_ -> null, this::close));
  }

  private void close() {
    claim.close();
    closing.forEach(Runnable::run);
  }

  private Pieces start(Pieces left, List<Symbol> leftKept, Side right) {
    List<Source.Data> held = new ArrayList<>();
    long bytes = 0;
    while (join.kind() != Plan.JoinKind.FULL
        && bytes <= MOST_SEGMENTS_HELD * job.segmentBytes()
        && claim.resize(bytes)) {
      Plan piece = right.pieces().next(job.segmentBytes());
      if (piece == null) {
        Set<Symbol> read = new LinkedHashSet<>(leftKept);
        join.leftKey().forEach(part -> part.addSymbolsTo(read));
        JoinSlices slices = new JoinSlices(job, with(join.left(), join.leftKey(), held, right));
        return left.flatMap(rows -> slices.of(rows, List.copyOf(read)));
      }
      held.add(job.run(piece, right.values()));
      bytes +=
          Segmenting.weigh(held.getLast()) + (long) WORKING_BYTES_PER_ROW * held.getLast().rows();
    }
    claim.close();
    Pieces allOfRight =
        Pieces.scanning(job.run(right.pieces(), right.values()), right.columns())
            .after(held.stream().<Plan>map(part -> Pieces.scan(part, right.columns())).toList());
    held.clear();
    return onDisk(
        left, leftKept, new Side(allOfRight, List.copyOf(right.columns()), right.columns()));
  }

  private Pieces onDisk(Pieces leftPieces, List<Symbol> leftKept, Side right) {
    Side left = Side.of(leftPieces, join.leftKey(), leftKept);
    if (KnownOrder.holdsForBothSides(join)) {
      return merged(
          List.of(job.run(left.pieces(), left.values()), job.run(right.pieces(), right.values())),
          left,
          right);
    } else if (!keepsOrder
        || join.kind() == Plan.JoinKind.INNER
        || join.kind() == Plan.JoinKind.FULL) {
      return byHands(left, right);
    }
    // The other kinds promise the order of the left rows, so those are numbered and sorted back.
    Symbol position = new Symbol("position");
    List<Symbol> numbered = Stream.concat(left.columns().stream(), Stream.of(position)).toList();
    Pieces counted = Scans.numbered(job.run(leftPieces, left.values()), left.columns(), position);
    List<Symbol> outputs = new ArrayList<>(List.of(position));
    outputs.addAll(leftKept);
    if (!join.kind().onlyFilters()) {
      outputs.addAll(right.columns().subList(keyLength, right.columns().size()));
    }
    Pieces joined = byHands(new Side(counted, List.copyOf(numbered), numbered), right);
    return Pieces.scanning(
        ExternalSort.sort(job, joined, outputs, RowOrder.byFirst(1), null), outputs);
  }

  /**
   * The right side's keys leave a mark, so most left rows that none of them matches are not
   * written.
   */
  private Pieces byHands(Side left, Side right) {
    long[] marks =
        new long
            [Integer.highestOneBit(
                Math.clamp(job.segmentBytes() / Long.BYTES, 1, MOST_WORDS_OF_MARKS))];
    boolean dropsUnmatched =
        join.kind() == Plan.JoinKind.INNER || join.kind() == Plan.JoinKind.SEMI;
    Hands rights =
        dealt(
            right,
            hash -> {
              marks[(int) (hash >>> 24) & (marks.length - 1)] |= marksOf(hash);
              return true;
            });
    Hands lefts =
        dealt(
            left,
            hash ->
                !dropsUnmatched
                    || (~marks[(int) (hash >>> 24) & (marks.length - 1)] & marksOf(hash)) == 0);
    return Pieces.inTurn(
        IntStream.range(0, Hands.COUNT)
            .mapToObj(
                hand ->
                    Pieces.lazily(
                        () -> {
                          Side near =
                              new Side(
                                  lefts.open(hand, left.columns()),
                                  List.copyOf(left.columns()),
                                  left.columns());
                          long bytes =
                              rights.bytes(hand, WORKING_BYTES_PER_ROW)
                                  + (join.kind() == Plan.JoinKind.FULL
                                      ? lefts.bytes(hand, WORKING_BYTES_PER_ROW)
                                      : 0);
                          if (bytes > MOST_SEGMENTS_HELD * job.segmentBytes()) {
                            return byRanges(
                                near,
                                new Side(
                                    rights.open(hand, right.columns()),
                                    List.copyOf(right.columns()),
                                    right.columns()));
                          }
                          JoinSlices slices =
                              new JoinSlices(
                                  job,
                                  with(
                                      join.left(), keyOf(left), List.of(rights.read(hand)), right));
                          Pieces probing =
                              join.kind() == Plan.JoinKind.FULL
                                  ? Pieces.just(Pieces.scan(lefts.read(hand), left.columns()))
                                  : near.pieces();
                          return probing.flatMap(rows -> slices.of(rows, left.columns()));
                        }))
            .toList());
  }

  private static long marksOf(long hash) {
    return 1L << (hash >>> 12) | 1L << (hash >>> 18);
  }

  private Hands dealt(Side side, Hands.Sieve sieve) {
    Hands hands = new Hands(job, keyLength, side.columns().size(), sieve);
    closing.add(hands::close);
    job.forEach(side.pieces(), piece -> hands.add(job.run(piece, side.values())));
    hands.flush();
    return hands;
  }

  private Pieces byRanges(Side left, Side right) {
    RowOrder order = RowOrder.byFirst(keyLength);
    List<Source.Segments> opened = new ArrayList<>();
    for (Side side : List.of(right, left)) {
      opened.add(ExternalSort.sort(job, side.pieces(), side.values(), order, null));
      closing.add(opened.getLast()::close);
    }
    return merged(opened.reversed(), left, right);
  }

  /** Joins the rows of the two sides, which ascend by their keys. */
  private Pieces merged(List<Source.Segments> sorted, Side left, Side right) {
    KeyRanges ranges = new KeyRanges(sorted, RowOrder.byFirst(keyLength), true, job.memory());
    closing.add(ranges::close);
    return Pieces.of(
            bytes -> {
              List<List<Source.Data>> range =
                  ranges.next(Math.max(1, bytes / (join.kind().repeatsRows() ? GROWTH : 1)));
              return range == null
                  ? null
                  : with(scan(range.get(0), left), keyOf(left), range.get(1), right);
            },
            ranges::close)
        .flatMap(
            piece -> {
              Plan.Join range = (Plan.Join) piece;
              return new JoinSlices(job, range).of(range.left(), left.columns());
            });
  }

  private Plan.Join with(Plan left, List<Expr> leftKey, List<Source.Data> parts, Side right) {
    return new Plan.Join(
        join.kind(), left, scan(parts, right), leftKey, keyOf(right), join.condition());
  }

  private List<Expr> keyOf(Side side) {
    return List.copyOf(side.columns().subList(0, keyLength));
  }

  private Plan scan(List<Source.Data> parts, Side side) {
    return Pieces.scan(
        Segmenting.concat(parts, side.columns().size(), job.workers()), side.columns());
  }
}
