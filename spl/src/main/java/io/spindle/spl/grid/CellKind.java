package io.spindle.spl.grid;

/** What a cell's first characters make it. */
public enum CellKind {
  BLANK,
  CONSTANT,
  COMMENT,
  /** {@code =}. */
  CALCULATION,
  /** {@code >}. */
  EXECUTION,
  IF,
  ELSE_IF,
  ELSE,
  FOR,
  BREAK,
  NEXT,
  GOTO,
  RETURN,
  END,
  FUNC,
  FORK,
  TRY,
  CLEAR,
  CURSOR,
  /** {@code $select}, {@code $with} or {@code $(db)}. */
  SQL;

  static CellKind ofWord(String word) {
    return switch (word) {
      case "if" -> IF;
      case "elseif" -> ELSE_IF;
      case "else" -> ELSE;
      case "for" -> FOR;
      case "break" -> BREAK;
      case "next" -> NEXT;
      case "goto" -> GOTO;
      case "return", "result" -> RETURN;
      case "end" -> END;
      case "func" -> FUNC;
      case "fork" -> FORK;
      case "try" -> TRY;
      case "clear" -> CLEAR;
      case "cursor" -> CURSOR;
      default ->
          word.equalsIgnoreCase("$select") || word.equalsIgnoreCase("$with") ? SQL : CONSTANT;
    };
  }

  /** Whether such a cell does something when it is reached. */
  public boolean runs() {
    return this != BLANK && this != CONSTANT && this != COMMENT;
  }

  public boolean isElse() {
    return this == ELSE || this == ELSE_IF;
  }
}
