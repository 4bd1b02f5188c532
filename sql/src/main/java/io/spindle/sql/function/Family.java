package io.spindle.sql.function;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The declared functions. A family is loaded only when a name is in none of those before it. */
enum Family {
  ARITHMETIC("Arithmetic"),
  LIKE("Wildcards"),
  NUMBERS("Numbers"),
  TEXT("Strings"),
  DATE_PARTS("Parts of dates"),
  GENERAL("Any type, and the session"),
  TIME("Clocks and zones"),
  MATH("Powers and angles"),
  FORMAT("Formatting"),
  REGEX("Regular expressions"),
  JSON("JSON");

  private final String title;

  Family(String title) {
    this.title = title;
  }

  String title() {
    return title;
  }

  List<SqlFunction> functions() {
    return switch (this) {
      case ARITHMETIC -> ArithmeticOperators.ALL;
      case LIKE -> LikeOperators.ALL;
      case NUMBERS -> NumberFunctions.ALL;
      case TEXT -> TextFunctions.ALL;
      case DATE_PARTS -> DatePartFunctions.ALL;
      case GENERAL -> GeneralFunctions.ALL;
      case TIME -> TimeFunctions.ALL;
      case MATH -> MathFunctions.ALL;
      case FORMAT -> FormatFunctions.ALL;
      case REGEX -> RegexFunctions.ALL;
      case JSON -> JsonFunctions.ALL;
    };
  }

  static @Nullable SqlFunction find(String name) {
    for (Family family : values()) {
      for (SqlFunction function : family.functions()) {
        if (function.names().contains(name)) {
          return function;
        }
      }
    }
    return null;
  }
}
