package io.spindle.engine.pipeline;

import io.spindle.engine.column.Chunk;
import io.spindle.engine.column.Chunks;
import io.spindle.engine.column.Column;
import io.spindle.engine.column.LaneReader;
import io.spindle.engine.column.RankedBits;
import io.spindle.engine.column.TextBuffer;
import io.spindle.engine.column.TextChunkBuilder;
import io.spindle.engine.column.Type;
import io.spindle.engine.plan.Source;
import io.spindle.engine.term.Batch;
import io.spindle.engine.term.ComputedText;
import io.spindle.engine.term.Load;
import io.spindle.engine.term.Term;
import io.spindle.engine.work.Workers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Runs a pipeline into columns. */
public final class Collector {
  /** Chunks with fewer rows than this on average are slow to find a row in, and are joined. */
  private static final int SMALL_CHUNK_ROWS = 512;

  private record Piece(List<List<Chunk>> chunks, int rows) {}

  private Collector() {}

  /** The values of the terms for the rows that come through, in order. */
  public static Source.Data collect(Pipeline pipeline, List<Term> terms) {
    return collect(pipeline, terms, 0);
  }

  /** The same, but the text of the first terms stays positions, so that no bytes move yet. */
  public static Source.Data collect(Pipeline pipeline, List<Term> terms, int passing) {
    Set<Term> spelt = Set.copyOf(terms.subList(passing, terms.size()));
    List<Term> computed =
        terms.stream()
            .filter(
                term ->
                    !isWholeColumn(term, pipeline)
                        || (spelt.contains(term)
                            && ((Load) term).column().type() instanceof Type.TextAt))
            .distinct()
            .toList();
    boolean runs = !computed.isEmpty() || !pipeline.keepsAllRows();
    Object buffersKey = new Object();
    List<Piece> pieces =
        pipeline.run(
            runs ? pipeline.morsels() : 0,
            batch ->
                batch.scratch(
                    buffersKey,
                    Buffers.class,
                    () -> new Buffers(computed, spelt, pipeline.sourceRows())));
    List<Column> columns = new ArrayList<>();
    for (Term term : terms) {
      int index = computed.indexOf(term);
      columns.add(
          index < 0
              ? ((Load) term).column().resident(pipeline.context().workers())
              : assemble(
                  pieces.stream().flatMap(piece -> piece.chunks().get(index).stream()).toList(),
                  pipeline.context().workers()));
    }
    return new Source.Data(
        columns, runs ? pieces.stream().mapToInt(Piece::rows).sum() : pipeline.sourceRows());
  }

  /** The positions of the rows that come through, as bits. */
  static long[] bitmap(Pipeline pipeline) {
    long[] bitmap = RankedBits.bitmap(pipeline.sourceRows());
    // Morsels are whole words of the bitmap, so no two threads write the same one.
    Pipeline.Sink<Boolean> sink =
        new Pipeline.Sink<>() {
          @Override
          public void accept(Batch batch) {
            if (batch.isMasked(0)) {
              System.arraycopy(
                  batch.mask(),
                  0,
                  bitmap,
                  batch.start() >>> 6,
                  Math.min(batch.mask().length, bitmap.length - (batch.start() >>> 6)));
              return;
            }
            int[] rows = batch.rows();
            for (int i = 0; i < batch.size(); i++) {
              bitmap[rows[i] >>> 6] |= 1L << rows[i];
            }
          }

          @Override
          public Boolean finish() {
            return true;
          }
        };
    pipeline.run(pipeline.morsels(), _ -> sink);
    return bitmap;
  }

  /** Whether the rows that come through have just a column's values, all of them and in order. */
  public static boolean isWholeColumn(Term term, Pipeline pipeline) {
    return pipeline.keepsAllRows()
        && term instanceof Load load
        && load.isDirect()
        && load.column().size() == pipeline.sourceRows();
  }

  /** A column of the chunks that stretches of rows have given, however few rows each has. */
  public static Column assemble(List<Chunk> chunks, Workers workers) {
    Column column = Column.of(chunks, workers);
    boolean inCrumbs = chunks.size() > 1 && column.size() / chunks.size() < SMALL_CHUNK_ROWS;
    if (!inCrumbs || !column.type().hasLanes()) {
      return column;
    }
    List<Chunk> joined = new ArrayList<>();
    for (LaneReader block = new LaneReader(column); block.next(); ) {
      Chunks.addAsTheyAre(column.type(), block.lanes(), block.count(), joined);
    }
    return Column.of(joined);
  }

  /** One thread's room for a morsel of each term, used again for its next morsel. */
  private static final class Buffers implements Pipeline.Sink<Piece> {
    private final List<Term> terms;
    private final Set<Term> spelt;
    private final long[][] lanes;
    private final @Nullable Object[][] values;
    private final @Nullable TextBuffer[] texts;
    private List<List<Chunk>> chunks;
    private int capacity;
    private int size;

    Buffers(List<Term> terms, Set<Term> spelt, int sourceRows) {
      this.terms = terms;
      this.spelt = spelt;
      this.lanes = new long[terms.size()][0];
      this.values = new @Nullable Object[terms.size()][0];
      this.texts = new @Nullable TextBuffer[terms.size()];
      this.chunks = noChunks();
      for (int i = 0; i < texts.length; i++) {
        texts[i] =
            terms.get(i) instanceof ComputedText
                ? new TextBuffer(Math.min(sourceRows, Pipeline.MORSEL_ROWS))
                : null;
      }
      grow(Math.min(sourceRows, Batch.MAX_ROWS));
    }

    @Override
    public void accept(Batch batch) {
      if (size + batch.size() > capacity) {
        grow(capacity * 4);
      }
      for (int i = 0; i < terms.size(); i++) {
        Term term = terms.get(i);
        TextBuffer text = texts[i];
        if (text != null) {
          endText(
              text,
              i,
              text.size() + batch.size() > Pipeline.MORSEL_ROWS ? 0 : TextChunkBuilder.CHUNK_BYTES);
          text.addAll(batch.text(term), 0, batch.size());
        } else if (term.hasLanes()) {
          System.arraycopy(batch.lanes(term), 0, lanes[i], size, batch.size());
        } else {
          System.arraycopy(batch.values(term), 0, values[i], size, batch.size());
        }
      }
      size += batch.size();
    }

    @Override
    public Piece finish() {
      for (int i = 0; i < terms.size(); i++) {
        Term term = terms.get(i);
        TextBuffer text = texts[i];
        if (text != null) {
          endText(text, i, 0);
        } else if (!term.hasLanes()) {
          Chunks.addValues(values[i], size, chunks.get(i));
        } else if (spelt.contains(term)) {
          Chunks.addLanes(term.type(), lanes[i], size, chunks.get(i));
        } else {
          Chunks.addAsTheyAre(term.type(), lanes[i], size, chunks.get(i));
        }
      }
      Piece piece = new Piece(chunks, size);
      chunks = noChunks();
      size = 0;
      return piece;
    }

    private void endText(TextBuffer text, int term, int leastBytes) {
      if (text.size() > 0 && text.length() >= leastBytes) {
        chunks.get(term).add(Chunks.of(text));
        text.clear();
      }
    }

    private List<List<Chunk>> noChunks() {
      List<List<Chunk>> lists = new ArrayList<>();
      terms.forEach(_ -> lists.add(new ArrayList<>()));
      return lists;
    }

    private void grow(int rows) {
      capacity = rows;
      for (int i = 0; i < terms.size(); i++) {
        if (terms.get(i).hasLanes()) {
          lanes[i] = Arrays.copyOf(lanes[i], rows);
        } else if (texts[i] == null) {
          values[i] = Arrays.copyOf(values[i], rows);
        }
      }
    }
  }
}
