package io.spindle.engine.json;

import static java.util.Objects.requireNonNull;

import io.spindle.engine.column.Chunk;
import io.spindle.engine.column.Chunks;
import io.spindle.engine.column.Column;
import io.spindle.engine.column.Sparse;
import io.spindle.engine.error.ErrorCode;
import io.spindle.engine.error.SpindleException;
import io.spindle.engine.file.ColumnType;
import io.spindle.engine.file.Conforming;
import io.spindle.engine.plan.Source;
import io.spindle.engine.text.ColumnReader;
import io.spindle.engine.text.DataFile;
import io.spindle.engine.work.Workers;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * The columns of a file of JSON. Those that the first pass could not keep are parsed again.
 *
 * @param types what each column's values are converted to
 */
record JsonSource(Outline outline, List<String> columnNames, List<ColumnType> types)
    implements Conforming {
  static JsonSource of(Outline outline) {
    List<String> names = List.copyOf(outline.columns().keySet());
    return new JsonSource(outline, names, Collections.nCopies(names.size(), ColumnType.UNKNOWN));
  }

  @Override
  public Source conformedTo(List<ColumnType> wanted) {
    return new JsonSource(outline, columnNames, wanted);
  }

  @Override
  public Data read(List<Integer> columns, Workers workers) {
    return requireNonNull(new Reading(columns, workers).next(Long.MAX_VALUE));
  }

  @Override
  public Segments segments(Request request, Workers workers) {
    return new Reading(request.indexes(), workers);
  }

  @Override
  public long estimateBytes(List<Integer> columns) {
    return columns.stream()
        .mapToLong(column -> kindsOf(column).weight(outline.rows(), isText(column)))
        .sum();
  }

  @Override
  public OptionalLong rowCount() {
    return OptionalLong.of(outline.rows());
  }

  @Override
  public String describe() {
    return outline.file().name();
  }

  Kinds kindsOf(int column) {
    return requireNonNull(outline.columns().get(columnNames.get(column)));
  }

  /** Whether nested values and mixtures are wanted as text. */
  private boolean isText(int column) {
    return types.get(column).makesText();
  }

  /** The file is open only while a segment is read, so a pass that is abandoned holds nothing. */
  private final class Reading implements Segments {
    private final List<Integer> columns;
    private final Workers workers;
    private final Pass pass = outline.newPass();
    private final Outline.@Nullable Parsed kept = outline.kept();

    /** The columns that must be parsed, and to which form. */
    private final Map<String, Kinds.Form> missing = new HashMap<>();

    private final double rowWeight;
    private int next;
    private boolean hasEnded;

    Reading(List<Integer> columns, Workers workers) {
      this.columns = columns;
      this.workers = workers;
      this.rowWeight = 1 + (double) estimateBytes(columns) / Math.max(1, outline.rows());
      for (int column : columns) {
        String name = columnNames.get(column);
        Kinds.Form form = kindsOf(column).form(isText(column));
        if (kept == null
            || kept.pieces().stream()
                .map(piece -> piece.get(name))
                .anyMatch(values -> values != null && values.form() != form)) {
          missing.put(name, form);
        }
      }
    }

    @Override
    public @Nullable Data next(long bytes) {
      if (hasEnded) {
        return null;
      }
      int from = next;
      long rows = 0;
      List<Outline.Piece> all = outline.pieces();
      while (next < all.size() && (next == from || rows * rowWeight < bytes)) {
        rows += all.get(next++).rows();
      }
      hasEnded = next == all.size();
      int size = Column.checkSize(rows);
      List<Outline.Piece> pieces = all.subList(from, next);
      Outline.Parsed fresh = new Outline.Parsed(parse(pieces), pass.strings());
      Outline.Parsed old =
          kept == null
              ? fresh
              : new Outline.Parsed(kept.pieces().subList(from, next), kept.strings());
      return new Data(
          workers.map(
              columns.size(),
              i -> {
                int column = columns.get(i);
                return join(
                    column,
                    missing.containsKey(columnNames.get(column)) ? fresh : old,
                    pieces,
                    size);
              }),
          size);
    }

    private List<Map<String, Values>> parse(List<Outline.Piece> pieces) {
      if (missing.isEmpty() || pieces.isEmpty()) {
        return List.of();
      }
      List<Map<String, Values>> parsed =
          outline
              .file()
              .read(
                  contents ->
                      workers.map(
                          pieces.size(),
                          i -> pass.with(tools -> parse(contents, pieces.get(i), tools))));
      outline.report(hasEnded ? outline.file().size() : pieces.getLast().end(), workers);
      return parsed;
    }

    private Map<String, Values> parse(
        DataFile.Contents contents, Outline.Piece piece, Pass.Tools tools) {
      PieceReader reader = tools.reader();
      PieceReader.Extent _ = reader.read(contents, piece.start(), piece.end());
      Map<String, Values> parsed = new HashMap<>();
      for (Field field : reader.shredder().fields()) {
        Kinds.Form form = missing.get(field.name);
        if (form != null && field.count > 0) {
          parsed.put(field.name, tools.parser().parse(field, form, reader.bytes(), piece.rows()));
        }
      }
      return parsed;
    }

    private Column join(int column, Outline.Parsed parsed, List<Outline.Piece> pieces, int size) {
      String name = columnNames.get(column);
      List<@Nullable Values> byPiece =
          parsed.pieces().stream().<@Nullable Values>map(piece -> piece.get(name)).toList();
      List<ColumnReader.Part> parts =
          byPiece.stream().filter(Objects::nonNull).map(Values::part).toList();
      Column present = parts.isEmpty() ? Column.EMPTY : joined(column, parts, parsed);
      return present.size() == size
          ? present
          : Sparse.spread(present, rowsOf(byPiece, pieces, present.size()), size);
    }

    private Column joined(int column, List<ColumnReader.Part> parts, Outline.Parsed parsed) {
      String name = columnNames.get(column);
      Kinds.Form form = kindsOf(column).form(isText(column));
      if (form == Kinds.Form.TEXT || form == Kinds.Form.JSON) {
        Column text = requireNonNull(parsed.strings().get(name)).join(parts, workers);
        return isText(column) || form == Kinds.Form.TEXT
            ? text
            : types.get(column).conform(asValues(name, text), workers);
      }
      Column values =
          Column.of(parts.stream().flatMap(part -> part.chunks().stream()).toList(), workers);
      return types.get(column).conform(values, workers);
    }

    private Column asValues(String name, Column json) {
      List<List<Chunk>> chunks = workers.map(json.chunkCount(), i -> asValues(name, json.chunk(i)));
      return Column.of(chunks.stream().flatMap(List::stream).toList(), workers);
    }

    private List<Chunk> asValues(String name, Chunk json) {
      JsonReader reader = JsonReader.exact(outline.options().takesLastDuplicate());
      @Nullable Object[] values = new @Nullable Object[json.size()];
      try {
        for (int i = 0; i < values.length; i++) {
          values[i] = reader.read((String) requireNonNull(json.get(i)));
        }
      } catch (IOException failure) {
        throw new SpindleException(
            ErrorCode.BAD_DATA,
            describe() + ", under " + name + ": " + failure.getMessage(),
            failure);
      }
      List<Chunk> chunks = new ArrayList<>();
      Chunks.addValues(values, values.length, chunks);
      return chunks;
    }
  }

  private static int[] rowsOf(
      List<@Nullable Values> byPiece, List<Outline.Piece> pieces, int count) {
    int[] rows = new int[count];
    for (int piece = 0, first = 0, done = 0; piece < pieces.size(); piece++) {
      Values values = byPiece.get(piece);
      if (values != null) {
        int[] own = values.rows();
        for (int i = 0; i < values.count(); i++) {
          rows[done++] = first + (own == null ? i : own[i]);
        }
      }
      first += pieces.get(piece).rows();
    }
    return rows;
  }
}
