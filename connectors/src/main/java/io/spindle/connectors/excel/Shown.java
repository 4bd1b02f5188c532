package io.spindle.connectors.excel;

import java.util.Locale;
import java.util.regex.Pattern;

/** What a number format makes of a number. */
enum Shown {
  NUMBER("General"),
  DATE("yyyy\\-mm\\-dd"),
  TIME("hh:mm:ss"),
  DATETIME("yyyy\\-mm\\-dd\\ hh:mm:ss");

  private static final Pattern LITERAL =
      Pattern.compile("\"[^\"]*+\"|[\\\\_*].|\\[[^\\[\\]]*+]|general|e[+-]|am/pm|a/p");
  private static final Pattern ELAPSED = Pattern.compile("\\[(?:h++|m++|s++)]");

  private final String code;

  Shown(String code) {
    this.code = code;
  }

  /** The format that Spindle writes. */
  String code() {
    return code;
  }

  /** A format that is known by its number, those of East Asia and Thailand included. */
  static Shown ofBuiltIn(int id) {
    return switch (id) {
      case 14, 15, 16, 17, 27, 28, 29, 30, 31, 36, 50, 51, 52, 53, 54, 57, 58 -> DATE;
      case 71, 72, 73, 74, 81 -> DATE;
      case 18, 19, 20, 21, 32, 33, 34, 35, 45, 47, 55, 56, 75, 76, 78, 80 -> TIME;
      case 22, 77 -> DATETIME;
      default -> NUMBER;
    };
  }

  /** A duration, such as {@code [h]:mm}, stays a number of days. */
  static Shown ofCode(String code) {
    String lower = code.toLowerCase(Locale.ROOT);
    if (ELAPSED.matcher(lower).find()) {
      return NUMBER;
    }
    String letters = LITERAL.matcher(lower).replaceAll("");
    boolean hasClock = letters.contains("h") || letters.contains("s");
    boolean hasDay =
        letters.contains("y") || letters.contains("d") || (!hasClock && letters.contains("m"));
    if (letters.contains("#")) {
      return NUMBER;
    }
    return hasDay ? (hasClock ? DATETIME : DATE) : hasClock ? TIME : NUMBER;
  }

  /** Whether a value of this kind may keep a cell's format. */
  boolean suits(Shown format) {
    return this == format
        || (this == DATE && format == DATETIME)
        || (this == DATETIME && format == DATE);
  }
}
