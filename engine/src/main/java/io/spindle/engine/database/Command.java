package io.spindle.engine.database;

import static java.util.stream.Collectors.joining;

import io.spindle.engine.error.ErrorCode;
import io.spindle.engine.error.SpindleException;
import io.spindle.engine.value.SequenceValue;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** SQL for another database, with one plain value for each {@code ?}. */
public record Command(String text, List<@Nullable Object> values) {
  private static final Set<String> QUERIES = Set.of("select", "with", "values", "table");
  private static final Set<String> CHANGES = Set.of("insert", "update", "delete", "merge", "into");

  /** With these, the rows or their order may differ from one run to the next. */
  private static final Set<String> UNREPEATABLE =
      Set.of("order", "limit", "offset", "fetch", "top", "rownum", "tablesample", "random", "rand");

  public static Command of(String text) {
    return new Command(text, List.of());
  }

  /** A sequence among the values stands for a list of its members, as in {@code in (?)}. */
  public static Command withLists(String text, List<@Nullable Object> values) {
    if (values.stream().noneMatch(SequenceValue.class::isInstance)) {
      return new Command(text, values);
    }
    List<String> pieces = SqlWords.of(text).pieces();
    requireValues(pieces.size() - 1, values.size());
    StringBuilder sql = new StringBuilder(pieces.getFirst());
    List<@Nullable Object> members = new ArrayList<>();
    for (int i = 0; i < values.size(); i++) {
      String after = pieces.get(i + 1);
      if (!(values.get(i) instanceof SequenceValue list)) {
        sql.append('?');
        members.add(values.get(i));
      } else if (list.size() > 0) {
        sql.append("?,".repeat(list.size() - 1)).append('?');
        IntStream.range(0, list.size()).forEach(member -> members.add(list.get(member)));
      } else {
        after = emptyList(sql, after);
      }
      sql.append(after);
    }
    return new Command(sql.toString(), members);
  }

  /** The parts one after another, with something between them. */
  static Command join(String separator, List<Command> parts) {
    List<@Nullable Object> values = new ArrayList<>();
    parts.forEach(part -> values.addAll(part.values));
    return new Command(parts.stream().map(Command::text).collect(joining(separator)), values);
  }

  static void requireValues(int marks, int values) {
    if (marks != values) {
      throw new SpindleException(
          ErrorCode.BAD_ARGUMENT,
          "the statement has " + marks + " of ? but is given " + values + " values");
    }
  }

  /** The query in brackets between two texts. A last comment or semicolon does no harm. */
  public Command inside(String before, String after) {
    return new Command(
        before + "(\n" + text.substring(0, SqlWords.of(text).end()) + "\n)" + after, values);
  }

  /** The text before, between and after the marks. */
  public List<String> pieces() {
    List<String> pieces = SqlWords.of(text).pieces();
    requireValues(pieces.size() - 1, values.size());
    return pieces;
  }

  /** Whether it writes, as {@code insert … returning} does. */
  public boolean changesRows() {
    List<String> words = SqlWords.of(text).words();
    if (words.indexOf("select") == 0 && Collections.disjoint(words, Set.of("table", ";"))) {
      // Here the other words are names. Db2 has "select … from final table (update …)".
      return words.contains("into");
    }
    return IntStream.range(0, words.size())
        .anyMatch(
            i ->
                CHANGES.contains(words.get(i))
                    && (i == 0 || !Set.of("for", "key").contains(words.get(i - 1))));
  }

  /** Whether it is one query that can stand in another's FROM. */
  public boolean isPlainQuery() {
    List<String> words = SqlWords.of(text).words();
    return !words.isEmpty()
        && QUERIES.contains(words.getFirst())
        && !words.contains(";")
        && !changesRows();
  }

  /** Whether it has something that only the driver understands. */
  public boolean hasEscapes() {
    return !Collections.disjoint(SqlWords.of(text).words(), Set.of("{", "??"));
  }

  /** Whether the parts of its result can be asked for apart. */
  boolean canBeSplit() {
    return isPlainQuery() && Collections.disjoint(SqlWords.of(text).words(), UNREPEATABLE);
  }

  /** SQL has no empty list, and no subquery without rows has a type that suits every column. */
  private static String emptyList(StringBuilder sql, String after) {
    Matcher test = Pattern.compile("(?i)\\b(not\\s+)?in\\s*\\(\\s*$").matcher(sql);
    if (!test.find() || !after.stripLeading().startsWith(")")) {
      throw new SpindleException(
          ErrorCode.BAD_ARGUMENT, "an empty sequence can stand only in \"in (?)\"");
    }
    // "in (null)" is unknown for every row. HSQLDB gets "is true" and "is not false" of it wrong.
    String truth = test.group(1) == null ? ") is not unknown" : ") is unknown";
    sql.replace(test.start(), sql.length(), "in (null");
    return after.replaceFirst("\\)", truth);
  }
}
