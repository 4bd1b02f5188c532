package io.spindle.sql.query;

import static java.util.Objects.requireNonNull;

import io.spindle.engine.column.Column;
import io.spindle.engine.plan.MemorySource;
import io.spindle.engine.plan.Query;
import io.spindle.engine.plan.Source;
import io.spindle.engine.stream.Segmenting;
import io.spindle.engine.value.ValueKey;
import io.spindle.engine.work.Workers;
import io.spindle.sql.function.Casts;
import io.spindle.sql.function.Operand;
import io.spindle.sql.function.Relation;
import io.spindle.sql.type.Field;
import io.spindle.sql.type.SqlType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.core.RepeatUnion;
import org.jspecify.annotations.Nullable;

/** The rows of a recursive query: those of its first term, and of each round on the last one's. */
final class Recursion implements Source {
  /** What a round's columns take, however few its rows. */
  private static final int BYTES_OF_A_COLUMN = 256;

  private final Lowering lowering;
  private final RepeatUnion written;
  private final Relation first;
  private final List<Field> fields;
  private final Set<Object> seen = new HashSet<>();
  private long mostRows = Long.MAX_VALUE;
  private @Nullable Data rows;

  private Recursion(Lowering lowering, RepeatUnion written) {
    this.lowering = lowering;
    this.written = written;
    this.first = lowering.lowerApart(written.getSeedRel().getInput(0));
    this.fields =
        first.fields(written.getRowType().getFieldNames()).stream()
            .map(
                field ->
                    new Field(
                        field.name(),
                        SqlType.of(
                            field.type().equals(SqlType.UNKNOWN)
                                ? SqlType.Kind.TEXT
                                : field.type().kind()),
                        true))
            .toList();
  }

  static Relation lower(Lowering lowering, RepeatUnion written) {
    Recursion recursion = new Recursion(lowering, written);
    Relation _ = recursion.round(recursion.nothing());
    return Relation.scanning(recursion, recursion.fields);
  }

  /** Lets a recursion end that has only a LIMIT to end it. */
  void stopAfter(long skipped, long count) {
    mostRows = count > Long.MAX_VALUE - skipped ? Long.MAX_VALUE : skipped + count;
  }

  @Override
  public List<String> columnNames() {
    return fields.stream().map(Field::name).toList();
  }

  @Override
  public synchronized Data read(List<Integer> columns, Workers workers) {
    Data all = rows != null ? rows : allRounds(workers);
    rows = all;
    return new Data(columns.stream().map(all.columns()::get).toList(), all.rows());
  }

  @Override
  public String describe() {
    return "the recursive query " + name();
  }

  @Override
  public List<String> innerPlan() {
    return Stream.of(first, round(nothing()))
        .flatMap(term -> lowering.executor().explain(planned(term)).stream())
        .toList();
  }

  private String name() {
    return requireNonNull(written.getIterativeRel().getTable()).getQualifiedName().getLast();
  }

  private Data nothing() {
    return new Data(Collections.nCopies(fields.size(), Column.EMPTY), 0);
  }

  private Query planned(Relation term) {
    return term.planned(columnNames(), lowering.site().environment().engine());
  }

  private Data allRounds(Workers workers) {
    List<Data> rounds = new ArrayList<>(List.of(run(first)));
    long count = rounds.getLast().rows();
    for (long bytes = 0; rounds.getLast().rows() > 0 && count < mostRows; ) {
      bytes += rounds.getLast().bytes() + (long) BYTES_OF_A_COLUMN * fields.size();
      lowering
          .site()
          .environment()
          .engine()
          .memory()
          .require(2 * bytes, "the rows of " + describe());
      rounds.add(run(round(rounds.getLast())));
      count += rounds.getLast().rows();
    }
    return Segmenting.concat(rounds, fields.size(), workers);
  }

  private Relation round(Data last) {
    Source working = new MemorySource(name(), columnNames(), last.columns(), last.rows());
    Relation next =
        lowering.lowerWith(
            name(),
            () -> Relation.scanning(working, fields),
            written.getIterativeRel().getInput(0));
    return next.with(
        IntStream.range(0, fields.size())
            .mapToObj(i -> fitted(next.columns().get(i), fields.get(i)))
            .toList());
  }

  private Operand fitted(Operand value, Field field) {
    boolean areIntegers = value.type().kind().isInteger() && field.type().kind().isInteger();
    return areIntegers ? value : Casts.implicit(value, field.type(), lowering.site());
  }

  private Data run(Relation term) {
    Data data = lowering.executor().run(planned(term));
    if (written.all) {
      return data;
    }
    int[] fresh =
        IntStream.range(0, data.rows())
            .filter(
                row ->
                    seen.add(
                        ValueKey.ofAll(
                            data.columns().stream().map(column -> column.get(row)).toArray())))
            .toArray();
    return new Data(
        data.columns().stream().map(column -> column.pick(fresh, fresh.length)).toList(),
        fresh.length);
  }
}
