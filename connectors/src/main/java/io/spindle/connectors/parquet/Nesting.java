package io.spindle.connectors.parquet;

import static java.util.Objects.requireNonNull;

import io.spindle.engine.column.Column;
import io.spindle.engine.column.Lanes;
import io.spindle.engine.column.Store;
import io.spindle.engine.column.Type;
import io.spindle.engine.table.Lists;
import java.util.BitSet;
import java.util.List;
import java.util.Map;

/** Builds sequences and records from their leaves, whose columns they share. */
final class Nesting {
  private Nesting() {}

  /** A leaf's value in each of its slots, with the levels of all its entries. */
  record Strand(Column values, Levels levels) {}

  /** The values of a field, given the strand of each leaf by its number. */
  static Column assemble(Field field, Map<Integer, Strand> strands) {
    Strand first = requireNonNull(strands.get(field.leaves().findFirst().orElseThrow().number()));
    return switch (field) {
      case Field.Leaf _ -> first.values();
      case Field.Struct struct -> records(struct, first.levels(), strands);
      case Field.ListOf list -> sequences(list, first.levels(), assemble(list.member(), strands));
    };
  }

  private static Column records(Field.Struct struct, Levels levels, Map<Integer, Strand> strands) {
    long[] rows = new long[levels.size()];
    int count = 0;
    for (int entry = 0; entry < levels.size(); entry++) {
      if (levels.starts(entry, struct)) {
        rows[count] = levels.definition(entry) >= struct.defined() ? count : Lanes.NULL;
        count++;
      }
    }
    List<Column> columns = struct.fields().stream().map(field -> assemble(field, strands)).toList();
    for (Column column : columns) {
      Faults.require(column.size() == count, "the fields of a struct differ in length");
    }
    return Column.ofLanes(
        new Type.Reference(new Store(struct.names(), columns, count)), rows, count);
  }

  private static Column sequences(Field.ListOf list, Levels levels, Column members) {
    long[] starts = new long[levels.size() + 1];
    BitSet absent = new BitSet();
    int count = 0;
    int position = 0;
    for (int entry = 0; entry < levels.size(); entry++) {
      if (levels.starts(entry, list)) {
        absent.set(count, levels.definition(entry) < list.defined());
        starts[count++] = position;
      }
      position += levels.starts(entry, list.member()) ? 1 : 0;
    }
    starts[count] = position;
    return new Lists(members, Column.ofLanes(Type.Simple.INTEGER, starts, count + 1))
        .boxed(absent::get);
  }
}
