package io.spindle.engine.text;

import io.spindle.engine.value.ValueText;
import io.spindle.engine.work.Workers;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * A column of one or more {@link SavedText saved texts}, whose spelling comes from its values.
 * Where they allow two readings, that is an error.
 */
public final class SavedColumn {
  private static final Pattern DIGIT = Pattern.compile("\\p{Nd}");
  private static final Pattern WORDY = Pattern.compile("(?i)[-)]$|inf");
  private static final long SAMPLE_BYTES = 1 << 16;
  private static final long ALL_BYTES = 1L << 60;

  /** The column's position in one of the texts. */
  public record Place(SavedText text, int column) {}

  private final String name;
  private final List<Place> places;
  private final Set<Spelling> allowed;
  private final Workers workers;

  /** The spellings that no value has told apart. */
  private List<Spelling> candidates = List.of();

  /** Of the spellings that the user allows, those count that the texts do not speak against. */
  public SavedColumn(String name, List<Place> places, Set<Spelling> spellings, Workers workers) {
    this.name = name;
    this.places = places;
    this.workers = workers;
    this.allowed = EnumSet.copyOf(spellings);
    if (allowed.contains(Spelling.DECIMAL_POINT) && allowed.contains(Spelling.DECIMAL_COMMA)) {
      boolean hasPoints = any(text -> text.shows(Spelling.DECIMAL_POINT));
      boolean hasCommas = any(text -> text.shows(Spelling.DECIMAL_COMMA));
      // Between commas, a quoted 1,2 may be a list, so it says nothing of the other columns.
      if (hasCommas && !hasPoints && !any(SavedText::hasCommasBetweenFields)) {
        allowed.remove(Spelling.DECIMAL_POINT);
      } else if (hasPoints && (!hasCommas || any(SavedText::hasCommasBetweenFields))) {
        allowed.remove(Spelling.DECIMAL_COMMA);
      }
    }
  }

  /** The spelling to try first, if the column starts with a value that is not in the usual one. */
  public Optional<Spelling> firstSpelling() {
    return firstValue().filter(text -> !Literals.isValue(text)).flatMap(this::spellingLike);
  }

  /**
   * A spelling that may suit the column better than the usual one, which gave it this kind. Only
   * the first values that tell are looked at.
   */
  public Optional<Spelling> otherSpelling(FieldType kind) {
    if (kind == FieldType.STRING) {
      return firstValue().filter(text -> !Literals.isValue(text)).isPresent()
          ? Optional.empty()
          : firstText().map(Sighting::text).flatMap(this::spellingLike);
    }
    boolean doubtsPoints =
        allowed.contains(Spelling.DECIMAL_COMMA)
            && (!allowed.contains(Spelling.DECIMAL_POINT)
                || any(text -> text.shows(Spelling.DECIMAL_COMMA)));
    return kind == FieldType.FLOAT
            && doubtsPoints
            && find(text -> !Spelling.DECIMAL_COMMA.fits(text)).isEmpty()
        ? find(text -> text.contains(".")).map(Sighting::text).flatMap(this::spellingLike)
        : Optional.empty();
  }

  /**
   * Given that the last spelling fits the whole column, fails if another does with other values.
   */
  public void requireUnambiguous() {
    Optional<Sighting> doubtful =
        candidates.size() < 2 ? Optional.empty() : find(text -> readings(text).size() > 1);
    if (doubtful.isPresent()) {
      boolean isNumber = candidates.getFirst().isNumber();
      String option = isNumber ? "decimal" : "dates";
      String example = isNumber ? "," : "dmy";
      throw doubtful
          .get()
          .fault(
              ("may be %s, and no value of %s tells which; settle it with the option %s (%s), as in"
                      + " T(\"a.csv\";%s:\"%s\") or FROM 'a.csv' (%s '%s')")
                  .formatted(
                      String.join(" or ", readings(doubtful.get().text())),
                      name,
                      option,
                      isNumber ? "\".\" or \",\"" : "dmy, mdy or ymd",
                      option,
                      example,
                      option,
                      example));
    }
  }

  /**
   * The value that makes the column text, if its first values suggest that it was not meant to be.
   */
  public Optional<String> whyText() {
    if (find(text -> DIGIT.matcher(text).find(), SAMPLE_BYTES).isEmpty()) {
      return Optional.empty();
    }
    Optional<Sighting> first = firstText();
    return first
        .flatMap(value -> spellingLike(value.text()))
        .map(spelling -> find(text -> !spelling.fits(text)))
        .orElse(first)
        .map(value -> value.fault("makes " + name + " a column of text").getMessage());
  }

  /**
   * Of the spellings that fit a value, the one that fits the most of the first values that tell.
   */
  private Optional<Spelling> spellingLike(String value) {
    candidates = fitting(allowed.stream().toList(), value);
    if (!candidates.isEmpty() && isWordy(value) && find(text -> !isWordy(text)).isEmpty()) {
      candidates = List.of();
    }
    while (candidates.size() > 1) {
      List<Spelling> rivals = candidates;
      Optional<List<Spelling>> fewer =
          find(text -> fitting(rivals, text).size() < rivals.size())
              .map(telling -> fitting(rivals, telling.text()))
              .filter(left -> !left.isEmpty());
      if (fewer.isEmpty()) {
        break;
      }
      candidates = fewer.get();
    }
    return candidates.stream().findFirst();
  }

  /** (1), 1- and inf are numbers among plainer ones, but on their own they may be labels. */
  private static boolean isWordy(String text) {
    return WORDY.matcher(text).find();
  }

  private static List<Spelling> fitting(List<Spelling> spellings, String text) {
    return spellings.stream().filter(spelling -> spelling.fits(text)).toList();
  }

  private List<String> readings(String text) {
    return candidates.stream()
        .map(spelling -> spelling.parse(text))
        .map(ValueText::of)
        .distinct()
        .toList();
  }

  private boolean any(Predicate<SavedText> test) {
    return places.stream().map(Place::text).anyMatch(test);
  }

  private Optional<String> firstValue() {
    return places.stream().findFirst().flatMap(place -> place.text().firstValue(place.column()));
  }

  private Optional<Sighting> firstText() {
    return find(text -> !Literals.isValue(text));
  }

  private Optional<Sighting> find(Predicate<String> test) {
    return find(test, ALL_BYTES);
  }

  private Optional<Sighting> find(Predicate<String> test, long bytes) {
    for (Place place : places) {
      Optional<Sighting> found = place.text().source().find(place.column(), test, bytes, workers);
      if (found.isPresent()) {
        return found;
      }
    }
    return Optional.empty();
  }
}
