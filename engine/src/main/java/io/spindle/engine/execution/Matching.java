package io.spindle.engine.execution;

import io.spindle.engine.column.Column;
import io.spindle.engine.column.Misfit;
import io.spindle.engine.index.BitmapIndex;
import io.spindle.engine.index.BulkMatch;
import io.spindle.engine.index.KeyIndex;
import io.spindle.engine.index.MergeIndex;
import io.spindle.engine.pipeline.Collector;
import io.spindle.engine.pipeline.Context;
import io.spindle.engine.pipeline.Pipeline;
import io.spindle.engine.plan.Expr;
import io.spindle.engine.plan.Exprs;
import io.spindle.engine.plan.Symbol;
import io.spindle.engine.term.Formulas;
import io.spindle.engine.term.Load;
import io.spindle.engine.term.Probe;
import io.spindle.engine.term.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Which indexed row each row of a join's probing side finds.
 *
 * @param match the first position that has the row's key, or null
 * @param firsts the same for each indexed row
 */
record Matching(Pipeline probing, Term match, boolean isUnique, Supplier<Column> firsts) {
  /** An index of more keys than this is too large for the processor's cache. */
  private static final int MANY_KEYS = 1 << 17;

  /** A side with this many times the rows of the other is first cut down to the other's keys. */
  static final int MUCH_LARGER = 3;

  /**
   * Finds the rows by the quickest means.
   *
   * @param read the probing side's symbols that are read afterwards
   * @param dropsUnmatched whether probing rows that find none may be left out
   */
  static Matching of(
      Pipeline probing,
      List<Expr> probeKey,
      Materialized indexed,
      Set<Symbol> read,
      boolean dropsUnmatched) {
    List<Term> key = probing.binder().bindAll(probeKey);
    List<Column> keys = indexed.keys();
    Context context = probing.context();
    boolean merges = canMerge(key, keys);
    boolean inBulk = !merges && suitsBulk(probing, key, keys);
    KeyIndex index = inBulk ? null : merges ? new MergeIndex(keys.getFirst()) : KeyIndex.of(keys);
    context.note(() -> "join method: " + (index == null ? "hash, in partitions" : index.method()));
    if (dropsUnmatched
        && !(index instanceof BitmapIndex)
        && (double) indexed.rows() * MUCH_LARGER < probing.expectedRows()) {
      boolean _ = KeyFilters.restrict(probing, key, keys);
    }
    if (index == null) {
      return inBulk(
          probing.keepsAllRows() && key.stream().noneMatch(Term::canFail)
              ? probing
              : Stepping.collected(probing, read, probeKey),
          probeKey,
          keys);
    }
    return new Matching(
        probing,
        Probe.of(index, key, probing.binder().formulas()),
        index.isUnique(),
        () -> {
          Pipeline own = new Pipeline(context, index.size());
          return column(own, Probe.of(index, loads(keys, own.position()), own.binder().formulas()));
        });
  }

  private static boolean canMerge(List<Term> probe, List<Column> indexed) {
    Term key = probe.getFirst();
    Column other = indexed.getFirst();
    return probe.size() == 1
        && key.type().isOrdered()
        && key.type().equals(other.type())
        && key.statistics().isSorted()
        && other.statistics().isSorted();
  }

  /** Keys of any number go in bulk if an index would box them. */
  private static boolean suitsBulk(Pipeline probing, List<Term> key, List<Column> keys) {
    List<Term> others = loads(keys, probing.position());
    boolean fit =
        probing.context().typed()
            && IntStream.range(0, key.size())
                .allMatch(i -> KeyNumbers.canNumber(key.get(i), others.get(i)));
    boolean haveLanes =
        IntStream.range(0, key.size())
            .allMatch(
                i -> key.get(i).type().isOrdered() && key.get(i).type().equals(keys.get(i).type()));
    Column first = keys.getFirst();
    if (key.size() == 1 && haveLanes && BitmapIndex.suits(first)) {
      return fit && first.size() > 8 * MANY_KEYS && !first.statistics().isSorted();
    }
    boolean wouldBox = !haveLanes && (key.size() > 1 || Formulas.isFloat(first.type()));
    return fit
        && (first.size() > MANY_KEYS
            || (wouldBox
                && probing.context().kernels().repays(probing.sourceRows() + first.size())));
  }

  private static Matching inBulk(Pipeline probing, List<Expr> probeKey, List<Column> keys) {
    Context context = probing.context();
    Pipeline indexed = new Pipeline(context, keys.getFirst().size());
    List<Term> key = probing.binder().bindAll(probeKey);
    List<Term> own = loads(keys, indexed.position());
    KeyNumbers numbers = new KeyNumbers(key, own);
    BulkMatch match =
        BulkMatch.of(
            column(probing, numbers.of(key, probing)),
            column(indexed, numbers.of(own, indexed)),
            context.workers());
    Column firsts = numbers.areExact() ? null : match.firsts().map(Supplier::get).orElse(null);
    if (!numbers.areExact()) {
      requireEqual(new Pipeline(context, probing.sourceRows()), key, match.found(), keys, false);
    }
    if (firsts != null) {
      requireEqual(indexed, own, firsts, keys, true);
    }
    return new Matching(
        probing,
        new Load(match.found(), probing.position()),
        match.firsts().isEmpty(),
        () ->
            firsts != null
                ? firsts
                : match
                    .firsts()
                    .map(Supplier::get)
                    .orElseGet(
                        () ->
                            column(
                                new Pipeline(context, indexed.sourceRows()), indexed.position())));
  }

  /**
   * Settles the bet that keys with equal hashes are equal. A row that finds itself needs no test.
   */
  private static void requireEqual(
      Pipeline rows, List<Term> key, Column found, List<Column> keys, boolean isOwn) {
    Symbol match = new Symbol("match");
    Symbol position = new Symbol("position");
    rows.binder().define(match, new Load(found, rows.position()));
    rows.binder().define(position, rows.position());
    List<Expr> differences = new ArrayList<>();
    for (Term other : loads(keys, rows.binder().bind(match))) {
      Symbol a = new Symbol("key");
      Symbol b = new Symbol("other");
      rows.binder().define(a, key.get(differences.size()));
      rows.binder().define(b, other);
      differences.add(new Expr.Not(Exprs.equal(a, b)));
    }
    rows.filter(
        List.of(isOwn ? new Expr.Not(Exprs.equal(match, position)) : Exprs.isPresent(match)));
    rows.filter(List.of(Exprs.or(differences)));
    if (Collector.collect(rows, List.of()).rows() > 0) {
      throw new Misfit("two keys have the same hash");
    }
  }

  private static List<Term> loads(List<Column> columns, Term position) {
    return columns.stream().<Term>map(column -> new Load(column, position)).toList();
  }

  private static Column column(Pipeline rows, Term values) {
    return Collector.collect(rows, List.of(values)).columns().getFirst();
  }
}
