package io.spindle.engine.file;

import io.spindle.engine.column.Column;
import io.spindle.engine.error.ErrorCode;
import io.spindle.engine.error.SpindleException;
import io.spindle.engine.plan.Exprs;
import io.spindle.engine.plan.Plan;
import io.spindle.engine.plan.Source;
import io.spindle.engine.plan.Symbol;
import io.spindle.engine.stream.Segmenting;
import io.spindle.engine.work.Workers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The rows of several files, one after another. Columns are matched by name, and are null where a
 * file lacks them.
 *
 * @param places for each file, its position of each column, or -1
 * @param nameColumn the position of a further column with each row's file, or -1
 */
record Union(
    List<Source> parts, List<String> columnNames, List<List<Integer>> places, int nameColumn)
    implements Conforming {
  /** Files below this size are too small to share among threads, so each thread takes its own. */
  private static final long SMALL_BYTES = 1 << 21;

  static Union of(List<Source> parts, @Nullable String nameColumn) {
    List<String> names = new ArrayList<>();
    List<List<Integer>> positions = new ArrayList<>();
    for (Source part : parts) {
      positions.add(positionsIn(names, part));
    }
    if (nameColumn != null && ColumnNames.find(nameColumn, names) >= 0) {
      throw new SpindleException(
          ErrorCode.BAD_ARGUMENT,
          "there is a column " + nameColumn + " already; give the option filename another name");
    }
    if (nameColumn != null) {
      names.add(nameColumn);
    }
    return new Union(
        parts,
        List.copyOf(names),
        positions.stream().map(own -> inverse(own, names.size())).toList(),
        nameColumn == null ? -1 : names.size() - 1);
  }

  /** The same union of other sources of the same columns. */
  Union withParts(IntFunction<Source> part) {
    return new Union(
        IntStream.range(0, parts.size()).mapToObj(part).toList(), columnNames, places, nameColumn);
  }

  /** A file's own positions of those of these columns that it has. */
  List<Integer> inPart(int part, List<Integer> columns) {
    return columns.stream().map(places.get(part)::get).filter(place -> place >= 0).toList();
  }

  @Override
  public Source conformedTo(List<ColumnType> types) {
    return withParts(
        part -> {
          ColumnType[] own = new ColumnType[parts.get(part).columnNames().size()];
          for (int column = 0; column < types.size(); column++) {
            int place = places.get(part).get(column);
            if (place >= 0) {
              own[place] = types.get(column);
            }
          }
          return new TypedSource(parts.get(part), List.of(own));
        });
  }

  @Override
  public Data read(List<Integer> columns, Workers workers) {
    return read(0, parts.size(), columns, workers);
  }

  @Override
  public Segments segments(Request request, Workers workers) {
    List<Integer> columns = request.indexes();
    return new Segments() {
      private int next;
      private @Nullable Segments current;

      @Override
      public @Nullable Data next(long bytes) {
        Data data = current == null ? null : current.next(bytes);
        if (data != null) {
          return completed(next - 1, data, columns);
        }
        close();
        int from = next;
        for (long left = bytes; next < parts.size() && isSmall(next, columns, left); next++) {
          left -= parts.get(next).estimateBytes(inPart(next, columns));
        }
        if (next > from) {
          return read(from, next, columns, workers);
        }
        if (next == parts.size()) {
          return null;
        }
        current = parts.get(next).segments(requestOf(next, request), workers);
        next++;
        return Segmenting.empty(columns.size());
      }

      @Override
      public void close() {
        if (current != null) {
          current.close();
          current = null;
        }
      }
    };
  }

  @Override
  public long estimateBytes(List<Integer> columns) {
    return IntStream.range(0, parts.size())
        .mapToLong(part -> parts.get(part).estimateBytes(inPart(part, columns)))
        .sum();
  }

  @Override
  public OptionalLong rowCount() {
    List<OptionalLong> counts = parts.stream().map(Source::rowCount).toList();
    return counts.stream().allMatch(OptionalLong::isPresent)
        ? OptionalLong.of(counts.stream().mapToLong(OptionalLong::getAsLong).sum())
        : OptionalLong.empty();
  }

  @Override
  public boolean skipsRows() {
    return parts.stream().anyMatch(Source::skipsRows);
  }

  @Override
  public String describe() {
    return parts.getFirst().describe()
        + (parts.size() == 1 ? "" : " and " + (parts.size() - 1) + " more");
  }

  private boolean isSmall(int part, List<Integer> columns, long room) {
    Source source = parts.get(part);
    long bytes = source.estimateBytes(inPart(part, columns));
    return !source.skipsRows() && bytes > 0 && bytes <= Math.min(room, SMALL_BYTES);
  }

  private Data read(int from, int to, List<Integer> columns, Workers workers) {
    Workers within = to - from < 2 * workers.threads() ? workers : Workers.CALLER;
    List<Data> all =
        workers.map(
            to - from,
            i ->
                completed(
                    from + i,
                    parts.get(from + i).read(inPart(from + i, columns), within),
                    columns));
    return Segmenting.concat(all, columns.size(), workers);
  }

  /** A file is told the filters up to the first that needs a column which it lacks. */
  private Request requestOf(int part, Request request) {
    List<Plan.ScanColumn> own =
        request.columns().stream()
            .map(
                column ->
                    new Plan.ScanColumn(column.symbol(), places.get(part).get(column.index())))
            .filter(column -> column.index() >= 0)
            .toList();
    List<Symbol> symbols = own.stream().map(Plan.ScanColumn::symbol).toList();
    return new Request(
        own,
        request.filters().stream()
            .takeWhile(filter -> symbols.containsAll(Exprs.symbolsOf(filter)))
            .toList());
  }

  private Data completed(int part, Data data, List<Integer> columns) {
    Iterator<Column> own = data.columns().iterator();
    List<Column> all = new ArrayList<>();
    for (int column : columns) {
      all.add(
          places.get(part).get(column) >= 0
              ? own.next()
              : Segmenting.repeated(
                  column == nameColumn ? parts.get(part).describe() : null, data.rows()));
    }
    return new Data(all, data.rows());
  }

  /** Where a file's columns are among the names so far, to which its new ones are added. */
  private static List<Integer> positionsIn(List<String> names, Source part) {
    List<String> own = part.columnNames();
    if (own.equals(names)) {
      return IntStream.range(0, own.size()).boxed().toList();
    }
    List<String> before = List.copyOf(names);
    List<Integer> positions = new ArrayList<>();
    for (String name : own) {
      int known = ColumnNames.find(name, before);
      boolean isTaken =
          known >= 0
              && !before.get(known).equals(name)
              && (own.contains(before.get(known)) || positions.contains(known));
      if (known < 0 || isTaken) {
        names.add(name);
      }
      positions.add(known < 0 || isTaken ? names.size() - 1 : known);
    }
    if (!before.isEmpty() && !own.isEmpty() && names.size() == before.size() + own.size()) {
      throw new SpindleException(
          ErrorCode.BAD_DATA,
          "%s has the columns %s, and none of those of the files before it, %s"
              .formatted(part.describe(), own, before));
    }
    return positions;
  }

  private static List<Integer> inverse(List<Integer> positions, int size) {
    Integer[] places = new Integer[size];
    Arrays.fill(places, -1);
    for (int i = 0; i < positions.size(); i++) {
      places[positions.get(i)] = i;
    }
    return List.of(places);
  }
}
