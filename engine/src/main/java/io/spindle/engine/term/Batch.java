package io.spindle.engine.term;

import static io.spindle.engine.column.Lanes.NULL;

import io.spindle.engine.column.TextBuffer;
import io.spindle.engine.column.TextChunk;
import io.spindle.engine.plan.RowValues;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Some ascending rows of a window on a pipeline's source, and the terms computed for them. While
 * many rows are left, filters clear bits in a mask; once few are, they shorten a list. For one
 * thread.
 */
public final class Batch {
  /** Small enough that a dozen vectors stay in the processor's cache. */
  public static final int MAX_ROWS = 2048;

  private static final class Vector {
    long[] buffer = {};
    long[] lanes = buffer;
    long lanesVersion = -1;
    @Nullable Object[] values = {};
    long valuesVersion = -1;

    @Nullable TextBuffer room;
    @Nullable TextChunk text;
    long textVersion = -1;

    /** The first lanes in this window and their rows, which outlast filters. */
    long[] kept = {};

    int[] keptRows = {};

    long keptVersion = -1;
  }

  private final IdentityHashMap<Term, Vector> vectors = new IdentityHashMap<>();
  private final IdentityHashMap<Object, Object> scratch = new IdentityHashMap<>();
  private final int[] rows;
  private final long[] mask;
  private @Nullable Batch window;
  private int start;
  private int span;
  private int size;
  private boolean masked;
  private boolean listed;
  private long version;
  private long windowVersion;

  /** A batch for a source of so many rows. */
  public Batch(int sourceRows) {
    this.rows = new int[Math.min(sourceRows, MAX_ROWS)];
    this.mask = new long[Math.ceilDiv(rows.length, Long.SIZE)];
  }

  /** Becomes the {@code count} rows from {@code from} on. */
  public void reset(int from, int count) {
    start = from;
    span = count;
    size = count;
    masked = true;
    listed = false;
    windowVersion = ++version;
    Arrays.fill(mask, 0, count / Long.SIZE, -1);
    for (int word = count / Long.SIZE; word < mask.length; word++) {
      mask[word] = word == count / Long.SIZE ? (1L << count) - 1 : 0;
    }
  }

  /** Becomes the same rows as another batch. */
  public void copy(Batch other) {
    reset(other.start, Math.min(other.span, rows.length));
    span = other.span;
    size = other.size;
    masked = other.masked;
    listed = !masked;
    System.arraycopy(other.mask, 0, mask, 0, mask.length);
    System.arraycopy(other.rows, 0, rows, 0, masked ? 0 : size);
  }

  /** Becomes no rows, ready to {@link #take} some. */
  public void empty() {
    span = Integer.MAX_VALUE;
    size = 0;
    masked = false;
    listed = true;
  }

  /** Adds a later batch's rows, which must fit. The window is then too wide to be used. */
  public void take(Batch later) {
    System.arraycopy(later.rows(), 0, rows, size, later.size);
    size += later.size;
    start = rows[0];
    windowVersion = ++version;
  }

  public int capacity() {
    return rows.length;
  }

  public int size() {
    return size;
  }

  /** The first row of the window. */
  public int start() {
    return start;
  }

  /** Whether the rows are all those of the window. */
  public boolean isDense() {
    return size == span;
  }

  /** Whether {@link #mask} holds the rows, and they are at least this share of the window. */
  public boolean isMasked(double share) {
    return masked && size >= share * span;
  }

  /**
   * A bit for each row of the window. A filter clears some, and then calls {@link #narrowToMask}.
   */
  public long[] mask() {
    return mask;
  }

  /** All the rows of the window. Computing for all can be quicker than picking most of them out. */
  public Batch window() {
    if (isDense()) {
      return this;
    }
    if (window == null) {
      window = new Batch(rows.length);
    }
    if (window.start != start || window.span != span) {
      window.reset(start, span);
    }
    return window;
  }

  /**
   * The rows. A filter moves those that it keeps to the front, and then calls {@link #narrowTo}.
   */
  public int[] rows() {
    if (!listed) {
      if (isDense()) {
        listAll(rows, start, size);
      } else {
        listMask(rows, start, mask);
      }
      listed = true;
    }
    return rows;
  }

  public void narrowToMask() {
    int count = 0;
    for (long word : mask) {
      count += Long.bitCount(word);
    }
    if (count < size) {
      size = count;
      listed = false;
      version++;
    }
  }

  public void narrowTo(int count) {
    if (count < size) {
      size = count;
      masked = false;
      version++;
    }
  }

  /** Keeps the rows that have a bit, in a bitmap of the whole source. */
  void narrowTo(long[] bitmap) {
    if (masked) {
      for (int word = 0, first = start >>> 6; word < Math.ceilDiv(span, Long.SIZE); word++) {
        mask[word] &= bitmap[first + word];
      }
      narrowToMask();
      return;
    }
    int kept = 0;
    for (int i = 0; i < size; i++) {
      rows[kept] = rows[i];
      kept += (int) (bitmap[rows[i] >>> 6] >>> rows[i]) & 1;
    }
    narrowTo(kept);
  }

  private static void listAll(int[] rows, int first, int count) {
    for (int i = 0; i < count; i++) {
      rows[i] = first + i;
    }
  }

  private static void listMask(int[] rows, int first, long[] mask) {
    int count = 0;
    for (int word = 0; word < mask.length; word++) {
      for (long left = mask[word]; left != 0; left &= left - 1) {
        rows[count++] = first + word * Long.SIZE + Long.numberOfTrailingZeros(left);
      }
    }
  }

  /** Drops the rows where a term is null, and keeps its lanes for the others. */
  public void narrowToNonNull(Term term) {
    long[] lanes = lanes(term);
    Vector vector = vectorOf(term);
    int[] list = rows();
    int kept = 0;
    for (int i = 0; i < size; i++) {
      long lane = lanes[i];
      list[kept] = list[i];
      vector.buffer[kept] = lane;
      kept += lane == NULL ? 0 : 1;
    }
    narrowTo(kept);
    vector.lanes = vector.buffer;
    vector.lanesVersion = version;
  }

  /** The lanes of a term that has them, valid until the rows change. */
  public long[] lanes(Term term) {
    Vector vector = vectorOf(term);
    if (vector.lanesVersion != version) {
      if (vector.buffer.length == 0) {
        vector.buffer = new long[rows.length];
      }
      vector.lanes =
          term.isWorthKeeping() ? keptLanes(term, vector) : term.computeLanes(this, vector.buffer);
      vector.lanesVersion = version;
    }
    return vector.lanes;
  }

  /**
   * Within one window rows are only ever dropped, so a term's first lanes hold all its later ones.
   */
  private long[] keptLanes(Term term, Vector vector) {
    int[] list = rows();
    if (vector.keptVersion == windowVersion) {
      for (int i = 0, at = 0; i < size; at++) {
        vector.buffer[i] = vector.kept[at];
        i += vector.keptRows[at] == list[i] ? 1 : 0;
      }
      return vector.buffer;
    }
    long[] lanes = term.computeLanes(this, vector.buffer);
    vector.kept = Arrays.copyOf(lanes, size);
    vector.keptRows = Arrays.copyOf(list, size);
    vector.keptVersion = windowVersion;
    return lanes;
  }

  /** The lanes of each term. */
  public long[][] lanes(List<Term> terms) {
    long[][] lanes = new long[terms.size()][];
    for (int i = 0; i < lanes.length; i++) {
      lanes[i] = lanes(terms.get(i));
    }
    return lanes;
  }

  /** The boxed values of any term, valid until the rows change. */
  public @Nullable Object[] values(Term term) {
    Vector vector = vectorOf(term);
    if (vector.valuesVersion != version) {
      if (vector.values.length == 0) {
        vector.values = new @Nullable Object[rows.length];
      }
      RowValues values = term.hasLanes() ? term.decoded(this) : term.computeValues(this);
      for (int i = 0; i < size; i++) {
        vector.values[i] = values.at(i);
      }
      vector.valuesVersion = version;
    }
    return vector.values;
  }

  /** The bytes of a term that gives only strings and null, valid until the rows change. */
  public TextChunk text(Term term) {
    Vector vector = vectorOf(term);
    TextChunk text = vector.text;
    if (text == null || vector.textVersion != version) {
      TextBuffer room = vector.room == null ? new TextBuffer(rows.length) : vector.room;
      room.clear();
      ComputedText.write(term, this, room);
      text = room.view();
      vector.room = room;
      vector.text = text;
      vector.textVersion = version;
    }
    return text;
  }

  /** State that {@code owner} keeps for this thread, from one batch to the next. */
  public <T> T scratch(Object owner, Class<T> type, Supplier<T> initial) {
    return type.cast(scratch.computeIfAbsent(owner, _ -> initial.get()));
  }

  private Vector vectorOf(Term term) {
    return vectors.computeIfAbsent(term, _ -> new Vector());
  }
}
