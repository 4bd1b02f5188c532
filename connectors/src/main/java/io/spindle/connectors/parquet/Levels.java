package io.spindle.connectors.parquet;

import java.util.Arrays;

/** The repetition and definition levels of a leaf's entries, as {@link Field} describes them. */
final class Levels {
  private int[] repetitions = new int[16];
  private int[] definitions = new int[16];
  private int size;

  void add(int repetition, int definition) {
    if (size == definitions.length) {
      repetitions = Arrays.copyOf(repetitions, 2 * size);
      definitions = Arrays.copyOf(definitions, 2 * size);
    }
    repetitions[size] = repetition;
    definitions[size++] = definition;
  }

  int size() {
    return size;
  }

  int repetition(int entry) {
    return repetitions[entry];
  }

  int definition(int entry) {
    return definitions[entry];
  }

  boolean starts(int entry, Field field) {
    return field.slots().include(repetitions[entry], definitions[entry]);
  }
}
