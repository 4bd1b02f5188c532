package io.spindle.connectors.excel;

import io.spindle.engine.plan.Source;
import io.spindle.engine.sheet.Area;
import io.spindle.engine.stream.Segmenting;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A table that is to be written on a sheet, from column A on.
 *
 * @param header the names to write above the records, or none
 */
record Block(int top, int width, List<String> header, Supplier<Iterator<Source.Data>> segments) {
  /** The rows of some blocks, one below another. */
  static Rows rows(List<Block> blocks, Place place) {
    Iterator<Block> rest = blocks.iterator();
    return new Rows() {
      private Iterator<Source.Data> segments = Collections.emptyIterator();
      private Source.Data data = Segmenting.empty(0);
      private int index;
      private int number;

      @Override
      protected @Nullable SheetRow read() {
        while (index == data.rows()) {
          if (segments.hasNext()) {
            data = segments.next();
            index = 0;
          } else if (rest.hasNext()) {
            Block block = rest.next();
            segments = block.segments().get();
            number = block.top();
            if (!block.header().isEmpty()) {
              return row(block.header().toArray());
            }
          } else {
            return null;
          }
        }
        @Nullable Object[] cells = new @Nullable Object[data.columns().size()];
        for (int column = 0; column < cells.length; column++) {
          cells[column] = data.columns().get(column).get(index);
        }
        index++;
        return row(cells);
      }

      private SheetRow row(@Nullable Object[] cells) {
        if (number > Area.MOST_ROWS) {
          throw place.tooLarge(Area.MOST_ROWS, "rows");
        }
        return new SheetRow(number++, cells, true, -1);
      }

      @Override
      public void close() {}
    };
  }
}
