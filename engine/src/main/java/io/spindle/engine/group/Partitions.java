package io.spindle.engine.group;

import static java.util.Objects.requireNonNull;

import io.spindle.engine.column.Chunk;
import io.spindle.engine.column.Column;
import io.spindle.engine.column.LaneChunk;
import io.spindle.engine.index.LaneTable;
import io.spindle.engine.pipeline.Context;
import io.spindle.engine.pipeline.Pipeline;
import io.spindle.engine.plan.Expr;
import io.spindle.engine.plan.Plan;
import io.spindle.engine.plan.Source;
import io.spindle.engine.plan.Symbol;
import io.spindle.engine.term.Batch;
import io.spindle.engine.term.Term;
import io.spindle.engine.work.Workers;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Groups rows whose groups are too many for the processor's cache. The rows are first dealt out by
 * a hash of their key, in order, and each hand is then grouped on its own, with nothing to merge.
 */
final class Partitions {
  private static final int ROWS_PER_PARTITION = 1 << 14;
  private static final int FEWEST_PARTITIONS = 4;
  private static final int MOST_PARTITIONS = 256;
  private static final int BUFFER_ROWS = 1024;

  /** Groups are many if a sample of at least this many rows finds new ones at a steady pace. */
  private static final int SAMPLE_ROWS = 8192;

  private static final double STEADY_PACE = 0.9;
  private static final int ROWS_PER_GROUP = 8;
  private static final int MOST_SAMPLED_MORSELS = 8;

  private final Pipeline pipeline;
  private final Plan.Aggregate step;
  private final List<Term> keys;
  private final List<Expr> inputs;
  private final List<Term> terms;
  private final int count;

  /** The keys' lanes must be equal just when the step's keys are. */
  Partitions(Pipeline pipeline, Plan.Aggregate step, List<Term> keys) {
    this.pipeline = pipeline;
    this.step = step;
    this.keys = keys;
    this.inputs =
        step.expressions().stream()
            .filter(expr -> !(expr instanceof Expr.Constant))
            .distinct()
            .toList();
    this.terms = pipeline.binder().bindAll(inputs);
    this.count =
        Math.min(
            MOST_PARTITIONS,
            Integer.highestOneBit((int) pipeline.expectedRows() / ROWS_PER_PARTITION));
  }

  /**
   * Whether dealing is possible and pays. That depends only on the data, as does the order of the
   * groups.
   */
  boolean suit() {
    if (count < FEWEST_PARTITIONS
        || !terms.stream().allMatch(Term::hasLanes)
        || (terms.stream().anyMatch(Term::canFail)
            && step.calls().stream().anyMatch(call -> !call.filter().equals(Expr.Constant.TRUE)))
        || keys.stream().anyMatch(key -> key instanceof Interned || key instanceof InternedText)) {
      return false;
    }
    LaneTable sample = new LaneTable(keys.size(), SAMPLE_ROWS);
    int[] numbers = new int[Batch.MAX_ROWS];
    List<Integer> sizes = new ArrayList<>();
    AtomicInteger rows = new AtomicInteger();
    for (int morsel = 0; rows.get() < SAMPLE_ROWS; morsel++) {
      if (rows.get() < morsel * SAMPLE_ROWS / MOST_SAMPLED_MORSELS) {
        return false;
      }
      pipeline.runMorsel(
          morsel,
          batch -> {
            sample.addAll(batch.lanes(keys), batch.size(), numbers);
            sizes.add(sample.size());
            rows.addAndGet(batch.size());
          });
    }
    int early = sizes.get((sizes.size() - 1) / 2);
    return sample.size() * ROWS_PER_GROUP >= rows.get()
        && sample.size() >= (1 + STEADY_PACE) * early;
  }

  Source.Data run() {
    Workers workers = pipeline.context().workers();
    pipeline.context().note(() -> "grouping method: hashed, in " + count + " partitions");
    List<Dealer> dealers =
        pipeline.run(Math.min(pipeline.morsels(), 2 * workers.threads()), _ -> new Dealer());
    return Grouping.joined(workers.map(count, partition -> group(dealers, partition)), workers);
  }

  private Source.Data group(List<Dealer> dealers, int partition) {
    Map<Expr, Symbol> symbols = new LinkedHashMap<>();
    List<Column> columns = new ArrayList<>();
    for (Expr input : inputs) {
      int term = columns.size();
      symbols.put(input, new Symbol("dealt"));
      columns.add(
          Column.of(
              dealers.stream().flatMap(dealer -> dealer.take(partition, term).stream()).toList()));
    }
    Pipeline rows =
        new Pipeline(
            new Context(Workers.CALLER, pipeline.context().kernels(), true, null),
            columns.getFirst().size());
    rows.define(List.copyOf(symbols.values()), columns, rows.position());
    return Grouping.runInOneStretch(
        rows,
        (Plan.Aggregate)
            step.mapExpressions(
                expr -> symbols.containsKey(expr) ? requireNonNull(symbols.get(expr)) : expr));
  }

  /** Deals one stretch of rows. */
  private final class Dealer implements Pipeline.Sink<Dealer> {
    /** For each term, a buffer for each partition, end to end. */
    private long[][] buffers = new long[terms.size()][count * BUFFER_ROWS];

    private final int[] sizes = new int[count];
    private final long[] hashes = new long[Batch.MAX_ROWS];
    private final int[] places = new int[Batch.MAX_ROWS];
    private final List<List<Chunk>> chunks =
        Stream.<List<Chunk>>generate(ArrayList::new)
            .limit((long) count * terms.size())
            .collect(Collectors.toCollection(ArrayList::new));

    @Override
    public void accept(Batch batch) {
      LaneTable.hashAll(batch.lanes(keys), batch.size(), hashes);
      long[][] lanes = batch.lanes(terms);
      for (int from = 0, to; from < batch.size(); from = to) {
        to = place(from, batch.size());
        for (int term = 0; term < lanes.length; term++) {
          scatter(lanes[term], from, to, buffers[term]);
        }
        int last = places[to - 1] / BUFFER_ROWS;
        if (sizes[last] == BUFFER_ROWS) {
          flush(last);
        }
      }
    }

    /**
     * Finds each row its place, up to and including one that fills a buffer, and returns where it
     * stopped.
     */
    private int place(int from, int to) {
      int mask = count - 1;
      for (int i = from; i < to; i++) {
        // The hash tables use the highest bits, which must still vary within a partition.
        int partition = (int) (hashes[i] >>> 24) & mask;
        places[i] = partition * BUFFER_ROWS + sizes[partition];
        if (++sizes[partition] == BUFFER_ROWS) {
          return i + 1;
        }
      }
      return to;
    }

    private void scatter(long[] lanes, int from, int to, long[] buffer) {
      for (int i = from; i < to; i++) {
        buffer[places[i]] = lanes[i];
      }
    }

    private void flush(int partition) {
      for (int term = 0; sizes[partition] > 0 && term < buffers.length; term++) {
        chunks
            .get(partition * terms.size() + term)
            .add(
                LaneChunk.of(
                    terms.get(term).type(),
                    buffers[term],
                    partition * BUFFER_ROWS,
                    sizes[partition]));
      }
      sizes[partition] = 0;
    }

    @Override
    public Dealer finish() {
      IntStream.range(0, count).forEach(this::flush);
      buffers = new long[0][];
      return this;
    }

    /** Hands over a partition's chunks of one term, so that they are freed once it is grouped. */
    List<Chunk> take(int partition, int term) {
      return chunks.set(partition * terms.size() + term, List.of());
    }
  }
}
