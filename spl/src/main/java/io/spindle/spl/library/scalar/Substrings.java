package io.spindle.spl.library.scalar;

import static io.spindle.spl.library.scalar.Scalars.badArgument;
import static io.spindle.spl.library.scalar.Scalars.count;
import static io.spindle.spl.library.scalar.Scalars.lenient;
import static io.spindle.spl.library.scalar.Scalars.strict;
import static io.spindle.spl.runtime.Kind.INTEGER;
import static io.spindle.spl.runtime.Kind.STRING;

import io.spindle.engine.function.LikePattern;
import io.spindle.engine.function.Primitive;
import io.spindle.engine.function.ScalarFunction;
import io.spindle.engine.function.TextEdit;
import io.spindle.spl.runtime.Call;
import io.spindle.spl.runtime.Family;
import io.spindle.spl.runtime.SplFunction;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Measuring, cutting and searching strings. Positions count UTF-16 units from 1. */
public final class Substrings {
  private static final String KEEP =
      "how many characters to keep; if negative, how many to drop from the other end";

  private record LikeKey(String pattern, boolean sqlWildcards, boolean ignoresCase) {}

  private static final PerThreadCache<LikeKey, LikePattern> LIKE_PATTERNS =
      new PerThreadCache<>(
          key ->
              new LikePattern(
                  key.pattern(),
                  key.sqlWildcards() ? '%' : '*',
                  key.sqlWildcards() ? '_' : '?',
                  key.ignoresCase()));

  static final SplFunction LEN =
      SplFunction.global("len")
          .doc("Returns the number of characters in s.")
          .required("s", STRING, "a string")
          .example("len(\"hello\")", "5")
          .scalarFor(
              call ->
                  strict(call, values -> (long) ((String) values[0]).length())
                      .returning(Primitive.INTEGER)
                      .measuringText(ScalarFunction.TextUnit.CHARS));

  static final SplFunction LEFT =
      SplFunction.global("left")
          .doc("Returns the first n characters of s.")
          .required("s", STRING, "a string")
          .required("n", INTEGER, KEEP)
          .example("[left(\"abcde\",2),left(\"abcde\",-1)]", "[\"ab\",\"abcd\"]")
          .scalarFor(
              call ->
                  strict(call, values -> left((String) values[0], count(values[1])))
                      .editingText(n -> TextEdit.end(count(n.getFirst()), true)));

  static final SplFunction RIGHT =
      SplFunction.global("right")
          .doc("Returns the last n characters of s.")
          .required("s", STRING, "a string")
          .required("n", INTEGER, KEEP)
          .example("[right(\"abcde\",2),right(\"abcde\",-1)]", "[\"de\",\"bcde\"]")
          .scalarFor(
              call ->
                  strict(call, values -> right((String) values[0], count(values[1])))
                      .editingText(n -> TextEdit.end(count(n.getFirst()), false)));

  static final SplFunction MID =
      SplFunction.global("mid")
          .doc("Returns n characters of s from position k on, or as many as there are.")
          .required("s", STRING, "a string")
          .required("k", INTEGER, "the first position, from 1")
          .optional("n", INTEGER, "how many; the rest if omitted")
          .example("mid(\"abcde\",2,3)", "\"bcd\"")
          .scalarFor(
              call -> strict(call, values -> mid(call, values)).editingText(Substrings::middle));

  static final SplFunction POS =
      SplFunction.global("pos")
          .doc("Returns the position of the first occurrence of sub in s, or null.")
          .required("s", STRING, "the string to search")
          .required("sub", STRING, "what to look for")
          .optional("k", INTEGER, "the position at which the search starts")
          .option('z', "search backward")
          .option('c', "ignore case")
          .option('h', "look only at the head of s, or with @z at its tail")
          .example(
              "[pos(\"banana\",\"an\"),pos@z(\"banana\",\"an\"),pos@h(\"banana\",\"an\")]",
              "[2,4,null]")
          .scalarFor(Substrings::pos);

  static final SplFunction SUBSTR =
      SplFunction.global("substr")
          .doc("Returns what follows the first mark in s, or null if there is none.")
          .required("s", STRING, "a string")
          .required("mark", STRING, "what to look for")
          .option('l', "return what precedes it")
          .option('c', "ignore case")
          .option('q', "do not look inside quotes")
          .example("[substr(\"k=v\",\"=\"),substr@l(\"k=v\",\"=\")]", "[\"v\",\"k\"]")
          .scalarFor(Substrings::substr);

  static final SplFunction LIKE =
      SplFunction.global("like")
          .doc("Returns whether the whole of s matches the pattern. Null matches nothing.")
          .required("s", STRING, "a string")
          .required(
              "pattern",
              STRING,
              "* stands for any run of characters and ? for one, unless a backslash precedes it")
          .option('c', "ignore case")
          .option('s', "the wildcards are % and _, as in SQL")
          .example("[like(\"report\",\"re*\"),like@s(\"abc\",\"a_c\")]", "[true,true]")
          .scalarFor(call -> lenient(call, new Like(call.options())).returning(Primitive.BOOLEAN));

  public static final Family FAMILY =
      Family.of("Strings", LEN, LEFT, RIGHT, MID, POS, SUBSTR, LIKE);

  private Substrings() {}

  /** What {@code like} matches with when it is given this pattern and these option letters. */
  public static LikePattern likePattern(String pattern, String options) {
    return LIKE_PATTERNS.get(
        new LikeKey(pattern, options.indexOf('s') >= 0, options.indexOf('c') >= 0));
  }

  private static String left(String text, int n) {
    return text.substring(0, TextEdit.kept(text.length(), n));
  }

  private static String right(String text, int n) {
    return text.substring(text.length() - TextEdit.kept(text.length(), n));
  }

  private static @Nullable TextEdit middle(List<Long> arguments) {
    int position = count(arguments.getFirst());
    int length = arguments.size() > 1 ? count(arguments.get(1)) : Integer.MAX_VALUE;
    return position < 1 || length < 0 ? null : TextEdit.middle(position - 1, length);
  }

  private static String mid(Call call, Object[] values) {
    String text = (String) values[0];
    int position = count(values[1]);
    int length = values.length > 2 ? count(values[2]) : text.length();
    if (position < 1 || length < 0) {
      throw badArgument(
          call,
          position < 1
              ? "k counts from 1, so it cannot be " + position
              : "n cannot be negative, as " + length + " is");
    }
    int from = Math.min(position - 1, text.length());
    return text.substring(from, from + Math.min(length, text.length() - from));
  }

  private static ScalarFunction pos(Call call) {
    Search search = Search.of(call);
    boolean backward = call.has('z');
    boolean anchored = call.has('h');
    return lenient(
            call,
            values -> {
              if (!(values[0] instanceof String text && values[1] instanceof String wanted)) {
                return null;
              }
              int index;
              if (anchored) {
                int at = backward ? text.length() - wanted.length() : 0;
                index = search.matchesAt(text, wanted, at) ? at : -1;
              } else {
                int from =
                    values.length > 2 && values[2] instanceof Number k
                        ? count(k) - 1
                        : backward ? text.length() - 1 : 0;
                index =
                    backward ? search.last(text, wanted, from) : search.first(text, wanted, from);
              }
              return index < 0 ? null : (Object) (index + 1L);
            })
        .returning(Primitive.INTEGER);
  }

  private static ScalarFunction substr(Call call) {
    Search search = Search.of(call);
    boolean before = call.has('l');
    return strict(
        call,
        values -> {
          String text = (String) values[0];
          String mark = (String) values[1];
          int index = search.first(text, mark, 0);
          return index < 0
              ? null
              : before ? text.substring(0, index) : text.substring(index + mark.length());
        });
  }

  /** Remembers the last pattern, which is nearly always the next. */
  private static final class Like implements ScalarFunction.Body {
    private record Compiled(String text, LikePattern pattern) {}

    private final String options;

    /** Threads may race for this, since any value that they see is whole. */
    private @Nullable Compiled last;

    Like(String options) {
      this.options = options;
    }

    @Override
    public Object apply(@Nullable Object[] values) {
      if (!(values[1] instanceof String text)) {
        return false;
      }
      Compiled compiled = last;
      if (compiled == null || !compiled.text().equals(text)) {
        compiled = new Compiled(text, likePattern(text, options));
        last = compiled;
      }
      return compiled.pattern().test(values[0]);
    }
  }
}
