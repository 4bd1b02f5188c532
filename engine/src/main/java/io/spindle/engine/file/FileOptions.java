package io.spindle.engine.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.spindle.engine.error.ErrorCode;
import io.spindle.engine.error.SpindleException;
import io.spindle.engine.error.Suggestions;
import io.spindle.engine.value.ValueText;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.TreeSet;

/** What a user says about a file, by name. Every front end has the same names and values. */
public final class FileOptions {
  public static final FileOptions NONE = new FileOptions(Map.of());

  private final Map<String, String> values = new TreeMap<>();

  public FileOptions(Map<String, String> given) {
    given.forEach((name, value) -> values.put(name.toLowerCase(Locale.ROOT), value));
  }

  public FileOptions with(String name, String value) {
    FileOptions more = new FileOptions(values);
    more.values.put(name.toLowerCase(Locale.ROOT), value);
    return more;
  }

  public Optional<String> text(String name) {
    return Optional.ofNullable(values.get(name));
  }

  /** One of some words, in lower case. */
  public Optional<String> choice(String name, String... choices) {
    Optional<String> word = text(name).map(value -> value.toLowerCase(Locale.ROOT));
    if (word.isPresent() && !List.of(choices).contains(word.get())) {
      throw bad(name, "one of " + String.join("  ", choices));
    }
    return word;
  }

  public Optional<Boolean> flag(String name) {
    return choice(name, "true", "false").map(Boolean::valueOf);
  }

  /** Names with commas between them. */
  public List<String> names(String name) {
    return text(name).stream()
        .flatMap(list -> Arrays.stream(list.split(",", -1)))
        .map(String::strip)
        .toList();
  }

  /** A whole number that is not negative. */
  public OptionalInt count(String name) {
    String value = values.get(name);
    if (value != null && !value.matches("\\d{1,9}")) {
      throw bad(name, "a whole number");
    }
    return value == null ? OptionalInt.empty() : OptionalInt.of(Integer.parseInt(value));
  }

  /** The option {@code encoding}, or UTF-8. */
  public Charset charset() {
    try {
      return text("encoding").map(Charset::forName).orElse(UTF_8);
    } catch (IllegalArgumentException _) {
      throw bad("encoding", "a charset's name, such as windows-1252");
    }
  }

  /** The error for an option whose value is not what is {@code wanted}. */
  public SpindleException bad(String name, String wanted) {
    return new SpindleException(
        ErrorCode.BAD_ARGUMENT,
        "the option " + name + " is " + wanted + ", not " + ValueText.brief(values.get(name)));
  }

  public void requireAmong(Collection<String> known, String file) {
    for (String name : values.keySet()) {
      if (!known.contains(name)) {
        throw Suggestions.unknown("option", name, known)
            .withNote(
                "the options for " + file + " are " + String.join(", ", new TreeSet<>(known)));
      }
    }
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof FileOptions options && values.equals(options.values);
  }

  @Override
  public int hashCode() {
    return values.hashCode();
  }

  @Override
  public String toString() {
    return values.toString();
  }
}
