package io.spindle.engine.json;

import io.spindle.engine.file.FileOptions;
import io.spindle.engine.value.ValueText;
import java.util.List;

/**
 * What a user says about reading.
 *
 * @param path the keys that lead to the array of records; none if the records are not wrapped
 * @param findsDates whether strings may be dates and times
 * @param takesLastDuplicate whether a key may come twice in an object
 */
record ReadOptions(List<String> path, boolean findsDates, boolean takesLastDuplicate) {
  static ReadOptions of(FileOptions options) {
    return new ReadOptions(
        options.text("path").map(path -> List.of(path.split("\\.", -1))).orElse(List.of()),
        options.flag("dates").orElse(true),
        options.choice("duplicates", "error", "last").orElse("error").equals("last"));
  }

  static String duplicate(String key) {
    return "the key "
        + ValueText.brief(key)
        + " comes twice in one object; to keep its last value, set the option duplicates to last";
  }
}
