package io.spindle.engine.database;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a statement has outside its quotes and comments.
 *
 * @param words in lower case, with the semicolons between statements and JDBC's escapes
 * @param pieces the text around each {@code ?}
 * @param end the length without any last semicolons and comments
 */
record SqlWords(List<String> words, List<String> pieces, int end) {
  private static final Set<String> MARKS = Set.of(";", "{", "??");
  private static final Pattern TOKEN =
      Pattern.compile(
          "[eE]'|\\$(?:[\\p{L}_][\\p{L}\\d_]*+)?\\$|[\\p{L}_][\\p{L}\\d_$]*+|--|/\\*|\\?\\?|\\S");

  static SqlWords of(String text) {
    List<String> words = new ArrayList<>();
    List<String> pieces = new ArrayList<>();
    Matcher next = TOKEN.matcher(text);
    int pieceStart = 0;
    int end = 0;
    for (int at = 0; at < text.length() && next.find(at); ) {
      String token = next.group().toLowerCase(Locale.ROOT);
      at =
          switch (token) {
            case "--" -> after(text, "\n", next.end());
            case "/*" -> afterComment(text, next.end());
            case "e'" -> afterEscapedText(text, next.end());
            case "'", "\"", "`" -> after(text, token, next.end());
            default ->
                token.length() > 1 && token.startsWith("$")
                    ? after(text, next.group(), next.end())
                    : next.end();
          };
      if (token.equals("?")) {
        pieces.add(text.substring(pieceStart, next.start()));
        pieceStart = at;
      } else if (MARKS.contains(token) || Character.isLetter(token.charAt(0))) {
        words.add(token);
      }
      end = token.equals(";") || token.equals("--") || token.equals("/*") ? end : at;
    }
    pieces.add(text.substring(pieceStart));
    while (!words.isEmpty() && words.getLast().equals(";")) {
      words.removeLast();
    }
    return new SqlWords(words, pieces, end);
  }

  private static int after(String text, String closing, int from) {
    int found = text.indexOf(closing, from);
    return found < 0 ? text.length() : found + closing.length();
  }

  private static int afterComment(String text, int from) {
    int at = from;
    for (int depth = 1; depth > 0 && at < text.length(); ) {
      int change = text.startsWith("/*", at) ? 1 : text.startsWith("*/", at) ? -1 : 0;
      depth += change;
      at += change == 0 ? 1 : 2;
    }
    return at;
  }

  private static int afterEscapedText(String text, int from) {
    int at = from;
    while (at < text.length() && (text.charAt(at) != '\'' || text.startsWith("''", at))) {
      at += text.charAt(at) == '\\' || text.charAt(at) == '\'' ? 2 : 1;
    }
    return Math.min(at + 1, text.length());
  }
}
