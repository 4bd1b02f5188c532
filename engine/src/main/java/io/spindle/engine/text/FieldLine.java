package io.spindle.engine.text;

import java.util.List;

/**
 * A line of a text or a row of a sheet. One that starts after another's end is set apart from it.
 */
public interface FieldLine {
  /** The fields without the spaces around them. */
  List<String> fields();

  long start();

  long end();

  default long filledFields() {
    return fields().stream().filter(field -> !field.isEmpty()).count();
  }
}
