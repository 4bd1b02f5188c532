package io.spindle.connectors.parquet;

import static java.util.Objects.requireNonNull;

import dev.hardwood.internal.metadata.PageHeader;
import dev.hardwood.metadata.ColumnChunk;
import dev.hardwood.schema.ColumnSchema;
import io.spindle.engine.column.Column;
import io.spindle.engine.text.DataFile;
import io.spindle.engine.work.Workers;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Reads one leaf of one row group, some rows at a time. Between them it holds one page. */
final class LeafCursor {
  private static final int LOOK_AHEAD = 1 << 10;

  private final Field.Leaf leaf;
  private final ColumnSchema column;
  private final LeafType type;
  private final Pages pages;
  private final LongConsumer holding;

  /** The entries of the pages that have not been fetched. */
  private long unfetched;

  private @Nullable Entries dictionary;
  private @Nullable Page page;
  private byte[] bytes = new byte[0];
  private int leftInPage;
  private long held;

  /** Repetition levels are read ahead, since only the next one shows that a row has ended. */
  private final int[] repetitions;

  private int nextRepetition;
  private int repetitionsRead;
  private int rowsWanted;

  /**
   * Starts at the group's first row.
   *
   * @param holding hears by how many bytes the cursor's memory is about to change, and may refuse
   */
  LeafCursor(
      Field.Leaf leaf,
      ColumnSchema column,
      LeafType type,
      ColumnChunk chunk,
      LongConsumer holding) {
    this.leaf = leaf;
    this.column = column;
    this.type = type;
    this.pages = new Pages(chunk);
    this.holding = holding;
    this.unfetched = chunk.metaData().numValues();
    this.repetitions = new int[column.maxRepetitionLevel() > 0 ? LOOK_AHEAD : 0];
  }

  /** The value in each slot of the next rows. Their levels are added to those given, if any. */
  Column read(int rows, @Nullable Levels levels, DataFile.Contents contents, Batch batch) {
    List<Column> parts = new ArrayList<>();
    long entries = 0;
    rowsWanted = rows;
    while ((rowsWanted > 0 || repetitions.length > 0)
        && (leftInPage > 0 || fetch(contents, batch))) {
      Page current = requireNonNull(page);
      if (batch.roomFor(current) == 0) {
        parts.add(batch.take(type, dictionary));
      }
      int count = entriesWanted(current, Math.min(leftInPage, batch.roomFor(current)));
      if (count == 0) {
        break;
      }
      int[] definitions = batch.add(current, count, leaf);
      leftInPage -= count;
      if (levels != null) {
        holding.accept((long) Long.BYTES * count);
        entries += count;
        keepLevels(count, definitions, levels);
      }
    }
    Faults.require(rowsWanted == 0, "it has fewer rows than the footer says");
    parts.add(batch.take(type, dictionary));
    holding.accept(-Long.BYTES * entries);
    return Column.concat(parts, Workers.CALLER);
  }

  /** Lets go of the page, after the group's last row. */
  void finish(Batch batch) {
    Faults.require(leftInPage == 0 && unfetched == 0, "it has more rows than the footer says");
    batch.giveBack(bytes);
    holding.accept(-held);
    bytes = new byte[0];
    page = null;
    dictionary = null;
  }

  /** How many of the next entries, at most so many, belong to the rows that are wanted. */
  private int entriesWanted(Page current, int most) {
    if (current.repetitions() == null) {
      int count = Math.min(most, rowsWanted);
      rowsWanted -= count;
      return count;
    }
    if (nextRepetition == repetitionsRead) {
      nextRepetition = 0;
      repetitionsRead = Math.min(leftInPage, LOOK_AHEAD);
      current.repetitions().readInts(repetitions, 0, repetitionsRead);
    }
    int count = 0;
    for (int limit = Math.min(most, repetitionsRead - nextRepetition); count < limit; count++) {
      if (repetitions[nextRepetition + count] == 0) {
        if (rowsWanted == 0) {
          break;
        }
        rowsWanted--;
      }
    }
    return count;
  }

  private void keepLevels(int count, int @Nullable [] definitions, Levels levels) {
    for (int i = 0; i < count; i++) {
      levels.add(
          repetitions.length == 0 ? 0 : repetitions[nextRepetition++],
          definitions == null ? leaf.defined() : definitions[i]);
    }
  }

  /** Moves to the next page that has entries, if there is one. */
  private boolean fetch(DataFile.Contents contents, Batch batch) {
    while (leftInPage == 0 && unfetched > 0) {
      PageHeader header = pages.header(contents);
      switch (header.type()) {
        case DICTIONARY_PAGE -> {
          Faults.require(page == null && dictionary == null, "a dictionary is not the first page");
          dictionary =
              readDictionary(
                  header.dictionaryPageHeader().numValues(), body(header, contents, batch));
        }
        case DATA_PAGE, DATA_PAGE_V2 -> {
          page = Page.of(header, body(header, contents, batch), column);
          leftInPage = page.entries();
          unfetched -= leftInPage;
        }
        case INDEX_PAGE, UNKNOWN -> pages.skip(header);
      }
    }
    return leftInPage > 0;
  }

  private ByteBuffer body(PageHeader header, DataFile.Contents contents, Batch batch) {
    int length = header.uncompressedPageSize();
    hold((long) length + header.compressedPageSize());
    if (bytes.length < length) {
      bytes = batch.borrow(length);
    }
    return pages.body(header, contents, batch.packed, bytes);
  }

  private Entries readDictionary(int count, ByteBuffer body) {
    Faults.require(
        count >= 0 && (long) count * Math.max(1, PageValues.widthOf(column)) <= body.remaining(),
        "a dictionary does not fit its page");
    RawValues values = new RawValues(count);
    PageValues.plain(column, body).copy(count, values);
    return Entries.of(values.take(type));
  }

  private void hold(long most) {
    if (most > held) {
      holding.accept(most - held);
      held = most;
    }
  }
}
