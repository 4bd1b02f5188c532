package io.spindle.connectors.excel;

import io.spindle.engine.sheet.Area;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Some cells of one sheet. */
final class CellSet {
  private final NavigableMap<Integer, BitSet> rowsByColumn = new TreeMap<>();
  private final List<Area> blocks = new ArrayList<>();

  void add(Area area) {
    if (area.width() == 1) {
      rowsByColumn
          .computeIfAbsent(area.left(), _ -> new BitSet())
          .set(area.top(), area.bottom() + 1);
    } else {
      blocks.add(area);
    }
  }

  boolean isEmpty() {
    return rowsByColumn.isEmpty() && blocks.isEmpty();
  }

  boolean contains(int row, int column) {
    return !isEmpty() && overlaps(Area.ofCell(row, column));
  }

  boolean overlaps(Area area) {
    for (BitSet rows : rowsByColumn.subMap(area.left(), true, area.right(), true).values()) {
      if (area.top() == area.bottom()
          ? rows.get(area.top())
          : !rows.get(area.top(), area.bottom() + 1).isEmpty()) {
        return true;
      }
    }
    return blocks.stream()
        .anyMatch(
            block ->
                block.top() <= area.bottom()
                    && area.top() <= block.bottom()
                    && block.left() <= area.right()
                    && area.left() <= block.right());
  }
}
