package io.spindle.engine.error;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the passwords in JDBC URLs, so that no message or plan shows them. */
public final class Passwords {
  /** A property such as {@code password=…}, then {@code //user:…@}, then {@code :user/…@}. */
  private static final List<Pattern> PLACES =
      List.of(
          Pattern.compile(
              "(?i)[?&;:,(][\\w.]{0,40}(?:password|passwd|pwd|secret|token)=(\\{[^}]*}|[^&\"\\n]+)"),
          Pattern.compile("//[^\\s:/@\"]{0,200}:([^\\s\"]{1,200})@"),
          Pattern.compile("(?i)jdbc:oracle:\\w+:[^\\s/@]{1,200}/([^\\s]{1,200})@"));

  private Passwords() {}

  /** The text with a star for each character of a password. */
  public static String hidden(String text) {
    int url = text.indexOf("jdbc:");
    if (url < 0 && !text.contains("://")) {
      return text;
    }
    StringBuilder hidden = new StringBuilder(text);
    for (Pattern place : PLACES) {
      place
          .matcher(text)
          .results()
          .forEach(
              found ->
                  hidden.replace(
                      found.start(1), found.end(1), "*".repeat(found.group(1).length())));
    }
    return hidden.toString();
  }

  /** The passwords in a URL. Where a semicolon might end one, both readings are given. */
  public static List<String> in(String url) {
    return PLACES.stream()
        .flatMap(place -> place.matcher(url).results())
        .flatMap(found -> Stream.of(found.group(1), found.group(1).split(";", -1)[0]))
        .toList();
  }
}
