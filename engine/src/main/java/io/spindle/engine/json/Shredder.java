package io.spindle.engine.json;

import io.spindle.engine.column.ByteDictionary;
import io.spindle.engine.error.ErrorCode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One thread's way of cutting records into their fields. */
final class Shredder {
  static final int MAX_KEYS = 20_000;

  /** The column of the records that are not objects. */
  private static final String BARE = "value";

  private final Syntax syntax;
  private final boolean takesLastDuplicate;
  private final List<Field> present = new ArrayList<>();
  private final Map<String, Field> byName = new HashMap<>();
  private final List<Field> byCode = new ArrayList<>();
  private ByteDictionary spellings = new ByteDictionary();

  /** Stands before each record's first field. */
  private Field opening = new Field("");

  private byte[] bytes = {};
  private int rows;
  private boolean hasDropped;

  Shredder(Syntax syntax, boolean takesLastDuplicate) {
    this.syntax = syntax;
    this.takesLastDuplicate = takesLastDuplicate;
  }

  static String tooManyKeys() {
    return "the records have more than "
        + MAX_KEYS
        + " different keys, and each would be a column; keys that are data belong in a nested object";
  }

  /** Starts a piece, in the bytes that the syntax has. */
  void start(byte[] piece) {
    bytes = piece;
    rows = 0;
    hasDropped = false;
    present.forEach(Field::clear);
    present.clear();
    // Wrong guesses take the keys of nested objects for columns, of which there may be no end.
    if (byName.size() > MAX_KEYS) {
      byName.clear();
      byCode.clear();
      spellings = new ByteDictionary();
      opening = new Field("");
    }
  }

  int rows() {
    return rows;
  }

  /** The piece's fields, in the order in which they first come. */
  List<Field> fields() {
    for (int i = 0; hasDropped && i < present.size(); i++) {
      Field field = present.get(i);
      field.tags = 0;
      for (int value = 0; value < field.count; value++) {
        int _ = syntax.value(field.start(value));
        field.tags |= syntax.tag();
      }
    }
    return present;
  }

  /** Reads one record, and gives its end. */
  int record(int start) {
    int end = bytes[start] == '{' ? object(start) : bare(start);
    rows++;
    return end;
  }

  private int object(int start) {
    byte[] text = bytes;
    int row = rows;
    Field before = opening;
    for (int i = start + 1; ; ) {
      Field field = before.predicted(text, i);
      int value;
      if (field != null) {
        value = syntax.blanks(i + before.leadLength);
      } else {
        int key = syntax.blanks(i);
        if (text[key] == '}') {
          return key + 1;
        }
        key = i == start + 1 ? key : syntax.comma(key, '}');
        int keyEnd = syntax.key(key);
        value = syntax.colon(keyEnd);
        field = fieldSpelt(key, keyEnd);
        before.learn(field, text, i, value);
      }
      if (field.lastRow == row || field.lastRow < 0) {
        meet(field, value);
      }
      field.lastRow = row;
      i = syntax.value(value);
      if (syntax.tag() != 0) {
        field.add(row, value, i, syntax.tag());
      }
      before = field;
    }
  }

  /** A null is a record without fields. */
  private int bare(int start) {
    int end = syntax.value(start);
    if (syntax.tag() != 0) {
      Field field = byName.computeIfAbsent(BARE, Field::new);
      if (field.lastRow < 0) {
        meet(field, start);
      }
      field.lastRow = rows;
      field.add(rows, start, end, syntax.tag());
    }
    return end;
  }

  /** A key comes for the first time in the piece, or for the second in a record. */
  private void meet(Field field, int value) {
    if (field.lastRow < 0) {
      present.add(field);
      if (present.size() > MAX_KEYS) {
        throw new Malformed(value, ErrorCode.LIMIT_EXCEEDED, tooManyKeys());
      }
    } else if (!takesLastDuplicate) {
      throw new Malformed(value, ReadOptions.duplicate(field.name));
    } else if (field.count > 0 && field.rows[field.count - 1] == rows) {
      field.count--;
      hasDropped = true;
    }
  }

  private Field fieldSpelt(int start, int end) {
    int code = spellings.codeOf(bytes, start, end - start);
    if (code > 0 && code <= byCode.size()) {
      return byCode.get(code - 1);
    }
    Field field = byName.computeIfAbsent(Strings.read(bytes, start, end), Field::new);
    if (code > 0) {
      byCode.add(field);
    }
    return field;
  }
}
