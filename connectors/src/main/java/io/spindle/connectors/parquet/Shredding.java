package io.spindle.connectors.parquet;

import io.spindle.engine.column.Column;
import io.spindle.engine.column.Lanes;
import io.spindle.engine.column.TextChunk;
import io.spindle.engine.value.RecordValue;
import io.spindle.engine.value.SequenceValue;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes a column apart into its leaves. */
final class Shredding {
  /** A leaf's values that are not null, with its levels unless every entry is such a value. */
  record Shred(Field.Leaf leaf, Column values, @Nullable Levels levels) {}

  private record Gathered(List<Object> values, Levels levels) {}

  private final IdentityHashMap<Field.Leaf, Gathered> leaves = new IdentityHashMap<>();

  private Shredding() {}

  static List<Shred> of(Field field, Column column) {
    if (field instanceof Field.Leaf leaf) {
      return List.of(flat(leaf, column));
    }
    Shredding shredding = new Shredding();
    for (int row = 0; row < column.size(); row++) {
      shredding.add(field, column.get(row), 0);
    }
    return field.leaves().map(shredding::shredOf).toList();
  }

  private static Shred flat(Field.Leaf leaf, Column column) {
    if (!column.statistics().hasNulls()) {
      return new Shred(leaf, column, null);
    }
    long[] lanes = column.type().hasLanes() ? column.lanes() : null;
    Levels levels = new Levels();
    int[] present = new int[column.size()];
    int count = 0;
    for (int row = 0; row < column.size(); row++) {
      int level = (lanes != null ? lanes[row] == Lanes.NULL : isNull(column, row)) ? 0 : 1;
      levels.add(0, level);
      present[count] = row;
      count += level;
    }
    return new Shred(leaf, column.pick(present, count), levels);
  }

  private static boolean isNull(Column column, int row) {
    int number = column.chunkAt(row);
    return column.chunk(number) instanceof TextChunk text
        ? text.isNull(row - column.start(number))
        : column.get(row) == null;
  }

  private Shred shredOf(Field.Leaf leaf) {
    Gathered gathered = gathered(leaf);
    return new Shred(
        leaf,
        Column.ofValues(gathered.values().toArray(), gathered.values().size()),
        gathered.levels());
  }

  private Gathered gathered(Field.Leaf leaf) {
    return leaves.computeIfAbsent(leaf, _ -> new Gathered(new ArrayList<>(), new Levels()));
  }

  private void add(Field field, @Nullable Object value, int repetition) {
    if (value == null) {
      endAt(field, repetition, field.defined() - 1);
      return;
    }
    switch (field) {
      case Field.Leaf leaf -> {
        gathered(leaf).values().add(value);
        endAt(leaf, repetition, leaf.defined());
      }
      case Field.Struct struct -> addRecord(struct, (RecordValue) value, repetition);
      case Field.ListOf list -> {
        SequenceValue sequence = (SequenceValue) value;
        if (sequence.size() == 0) {
          endAt(list, repetition, list.defined());
        }
        for (int i = 0; i < sequence.size(); i++) {
          add(
              list.member(),
              sequence.get(i),
              i == 0 ? repetition : list.member().slots().repetition());
        }
      }
    }
  }

  private void addRecord(Field.Struct struct, RecordValue record, int repetition) {
    @Nullable Object[] values = new @Nullable Object[struct.fields().size()];
    List<String> names = record.fieldNames();
    for (int i = 0; i < names.size(); i++) {
      values[struct.names().indexOf(names.get(i))] = record.get(i);
    }
    for (int i = 0; i < values.length; i++) {
      add(struct.fields().get(i), values[i], repetition);
    }
  }

  /** Gives each leaf of a field one entry. */
  private void endAt(Field field, int repetition, int definition) {
    switch (field) {
      case Field.Leaf leaf -> gathered(leaf).levels().add(repetition, definition);
      case Field.Struct struct ->
          struct.fields().forEach(part -> endAt(part, repetition, definition));
      case Field.ListOf list -> endAt(list.member(), repetition, definition);
    }
  }
}
