package io.spindle.engine.text;

import static io.spindle.engine.column.Lanes.NULL;
import static java.util.Objects.requireNonNull;

import io.spindle.engine.column.ByteDictionary;
import io.spindle.engine.column.Chunk;
import io.spindle.engine.column.Chunks;
import io.spindle.engine.column.Column;
import io.spindle.engine.column.Dictionary;
import io.spindle.engine.column.TextChunk;
import io.spindle.engine.column.TextChunkBuilder;
import io.spindle.engine.column.Type;
import io.spindle.engine.text.ColumnReader.Part;
import io.spindle.engine.text.ColumnReader.Scratch;
import io.spindle.engine.work.Workers;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Gathers a column of strings. Each thread codes its pieces through a dictionary of its own, and
 * these are merged once at the end. A column of too many distinct values is kept as bytes.
 */
public final class StringColumn {
  private static final int SMALL_DICTIONARY = 256;

  /** A column is not worth coding if nearly all of a thread's first values, this many, differ. */
  private static final int TRIAL_ROWS = 4096;

  /** A piece's values as codes in its thread's dictionary, with 0 for null. */
  private static final class CodedPart implements Part {
    private final char[] codes;
    private final ByteDictionary dictionary;

    CodedPart(char[] codes, ByteDictionary dictionary) {
      this.codes = codes;
      this.dictionary = dictionary;
    }

    @Override
    public List<Chunk> chunks() {
      List<Chunk> chunks = new ArrayList<>();
      TextChunkBuilder builder = new TextChunkBuilder(codes.length, chunks);
      for (char code : codes) {
        byte[] entry = code == 0 ? null : dictionary.entry(code);
        builder.add(entry, 0, entry == null ? 0 : entry.length);
      }
      builder.flush();
      return chunks;
    }

    List<Chunk> recode(Type type, Map<ByteDictionary, long[]> translations, Scratch scratch) {
      long[] laneOfCode = requireNonNull(translations.get(dictionary));
      long[] lanes = scratch.lanes(codes.length);
      for (int i = 0; i < codes.length; i++) {
        lanes[i] = laneOfCode[codes[i]];
      }
      List<Chunk> chunks = new ArrayList<>();
      Chunks.addLanes(type, lanes, codes.length, chunks);
      return chunks;
    }
  }

  /** One thread's way of adding to the column. */
  public interface Coder {
    /** The first {@code rows} of some {@link Spans}, in bytes that are followed by padding. */
    Part code(byte[] bytes, long[] spans, int rows);
  }

  private volatile boolean keptAsBytes;

  /** The dictionary of the segment before. Segments that share one need no translating later. */
  private @Nullable Dictionary earlier;

  private long rowsJoined;

  public Coder coder() {
    ByteDictionary dictionary = new ByteDictionary();
    AtomicLong rowsSeen = new AtomicLong();
    return (bytes, spans, rows) -> {
      if (!keptAsBytes) {
        char[] codes = new char[rows];
        long seen = rowsSeen.getAndAdd(rows);
        int trial = Math.clamp(TRIAL_ROWS - seen, 0, rows);
        boolean endsTrial = trial > 0 && seen + trial == TRIAL_ROWS;
        if (encode(bytes, spans, 0, trial, dictionary, codes)
            && (!endsTrial || dictionary.size() < TRIAL_ROWS * 9 / 10)
            && encode(bytes, spans, trial, rows, dictionary, codes)) {
          return new CodedPart(codes, dictionary);
        }
        keptAsBytes = true;
      }
      List<Chunk> chunks = new ArrayList<>();
      for (int from = 0; from < rows; from += Chunk.MAX_ROWS) {
        chunks.add(copy(bytes, spans, from, Math.min(Chunk.MAX_ROWS, rows - from)));
      }
      return () -> chunks;
    };
  }

  /** Joins parts, given in order. */
  public synchronized Column join(List<Part> parts, Workers workers) {
    Optional<List<List<Chunk>>> coded =
        keptAsBytes
            ? Optional.empty()
            : merge(parts.stream().map(CodedPart.class::cast).toList(), workers);
    List<List<Chunk>> chunks =
        coded.orElseGet(() -> workers.map(parts.size(), number -> parts.get(number).chunks()));
    return Column.of(chunks.stream().flatMap(List::stream).toList(), workers);
  }

  /** The parts in the codes of one dictionary, unless that would be too large to pay. */
  private Optional<List<List<Chunk>>> merge(List<CodedPart> parts, Workers workers) {
    Map<ByteDictionary, List<String>> entries = new HashMap<>();
    for (CodedPart part : parts) {
      rowsJoined += part.codes.length;
      entries.computeIfAbsent(part.dictionary, ByteDictionary::strings);
    }
    Set<String> distinct = new HashSet<>();
    entries.values().forEach(distinct::addAll);
    if (distinct.size() > Math.clamp(rowsJoined / 4, SMALL_DICTIONARY, Dictionary.MAX_ENTRIES)) {
      return Optional.empty();
    }
    Type type = new Type.Coded(dictionaryWith(distinct));
    Map<ByteDictionary, long[]> translations = new HashMap<>();
    entries.forEach(
        (dictionary, strings) ->
            translations.put(
                dictionary,
                LongStream.concat(LongStream.of(NULL), strings.stream().mapToLong(type::encode))
                    .toArray()));
    return Optional.of(
        workers.map(
            parts.size(),
            Scratch::new,
            (scratch, number) -> parts.get(number).recode(type, translations, scratch)));
  }

  private Dictionary dictionaryWith(Set<String> strings) {
    Dictionary before = earlier;
    if (before == null) {
      earlier = Dictionary.of(strings);
      return earlier;
    }
    Set<String> added =
        strings.stream().filter(text -> before.codeOf(text) < 0).collect(Collectors.toSet());
    // Where most are new the values drift, as in a sorted column, and the old ones would only pile
    // up.
    boolean startsAfresh =
        added.size() > strings.size() / 2 || before.size() + added.size() > Dictionary.MAX_ENTRIES;
    earlier =
        added.isEmpty()
            ? before
            : startsAfresh ? Dictionary.of(strings) : before.union(Dictionary.of(added));
    return earlier;
  }

  /** Gives false if the dictionary is full. */
  private static boolean encode(
      byte[] bytes, long[] spans, int from, int to, ByteDictionary dictionary, char[] codes) {
    for (int row = from; row < to; row++) {
      long span = spans[row];
      if (span != Spans.NULL) {
        int code = dictionary.codeOf(bytes, (int) (span >>> 32), (int) span);
        if (code == 0) {
          return false;
        }
        codes[row] = (char) code;
      }
    }
    return true;
  }

  private static TextChunk copy(byte[] bytes, long[] spans, int from, int count) {
    int[] offsets = new int[count + 1];
    int total = 0;
    for (int i = 0; i < count; i++) {
      total += (int) spans[from + i];
      offsets[i + 1] = total;
    }
    byte[] utf8 = new byte[total + TextChunk.PADDING];
    BitSet nulls = new BitSet();
    for (int i = 0; i < count; i++) {
      long span = spans[from + i];
      if (span == Spans.NULL) {
        nulls.set(i);
      } else {
        System.arraycopy(bytes, (int) (span >>> 32), utf8, offsets[i], (int) span);
      }
    }
    return new TextChunk(utf8, offsets, nulls);
  }
}
