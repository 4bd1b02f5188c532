package io.spindle.spl.library.scalar;

import static io.spindle.spl.library.scalar.Scalars.badArgument;
import static io.spindle.spl.library.scalar.Scalars.integer;
import static io.spindle.spl.library.scalar.Scalars.strict;
import static io.spindle.spl.runtime.Kind.INTEGER;
import static io.spindle.spl.runtime.Kind.STRING;

import io.spindle.engine.column.TextBuffer;
import io.spindle.engine.error.ErrorCode;
import io.spindle.engine.error.SpindleException;
import io.spindle.engine.function.ScalarFunction;
import io.spindle.engine.function.TextEdit;
import io.spindle.spl.runtime.Call;
import io.spindle.spl.runtime.Family;
import io.spindle.spl.runtime.SplFunction;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;

/** Functions that give a changed copy of a string. */
public final class Rewriting {
  static final SplFunction REPLACE =
      SplFunction.global("replace")
          .doc("Returns s with every a in it replaced by b.")
          .required("s", STRING, "a string")
          .required("a", STRING, "what to replace, which is not empty")
          .required("b", STRING, "what to put there")
          .option('1', "replace only the first")
          .option('c', "ignore case")
          .option('q', "leave quoted text alone")
          .example("replace(\"a.b.c\",\".\",\"-\")", "\"a-b-c\"")
          .scalarFor(Rewriting::replace);

  static final SplFunction TRIM =
      SplFunction.global("trim")
          .doc("Returns s without the white space at its ends.")
          .required("s", STRING, "a string")
          .option('l', "only at the left")
          .option('r', "only at the right")
          .option('a', "also inside it, but for quoted text and one blank between two words")
          .example("[trim(\" a \"),trim@a(\" a   b + c \")]", "[\"a\",\"a b+c\"]")
          .scalarFor(
              call ->
                  changing(call, trimmer(call))
                      .editingText(_ -> call.options().isEmpty() ? Rewriting::trim : null));

  static final SplFunction PAD =
      SplFunction.global("pad")
          .doc(
              "Returns s lengthened to n characters by repeating c before it. A longer s is not"
                  + " cut.")
          .required("s", STRING, "a string")
          .required("c", STRING, "the filler, which is not empty")
          .required("n", INTEGER, "the length")
          .option('r', "put the filler after s")
          .example("[pad(\"7\",\"0\",3),pad@r(\"7\",\"*\",3)]", "[\"007\",\"7**\"]")
          .scalarFor(Rewriting::pad);

  static final SplFunction FILL =
      SplFunction.global("fill")
          .doc("Returns s repeated n times.")
          .required("s", STRING, "a string")
          .required("n", INTEGER, "how many times")
          .example("fill(\"ab\",3)", "\"ababab\"")
          .scalarFor(
              call -> strict(call, values -> repeat((String) values[0], integer(values[1]))));

  public static final Family FAMILY =
      Family.of(
          "Strings",
          REPLACE,
          TRIM,
          casing("upper", text -> text.toUpperCase(Locale.ROOT), "\"AB1\""),
          casing("lower", text -> text.toLowerCase(Locale.ROOT), "\"ab1\""),
          PAD,
          FILL);

  private Rewriting() {}

  /** The length of a string about to be made, if it is one that memory can hold. */
  static int checkLength(long length) {
    long most = Math.min(Integer.MAX_VALUE, Runtime.getRuntime().maxMemory() / 2) / Character.BYTES;
    if (length < 0 || length > most) {
      throw new SpindleException(
          length < 0 ? ErrorCode.OUT_OF_RANGE : ErrorCode.LIMIT_EXCEEDED,
          "a length must be from 0 to " + most + " with this much memory, not " + length);
    }
    return (int) length;
  }

  private static SplFunction casing(String name, UnaryOperator<String> change, String ofSample) {
    return SplFunction.global(name)
        .doc("Returns s in " + name + " case.")
        .required("s", STRING, "a string")
        .option('q', "leave text in double quotes alone")
        .example(name + "(\"aB1\")", ofSample)
        .scalarFor(
            call ->
                changing(
                        call,
                        call.has('q') ? text -> Quoting.mapUnquoted(text, "\"", change) : change)
                    .editingText(_ -> call.has('q') ? null : TextEdit.byCharacter(change)));
  }

  private static void trim(byte[] text, int from, int to, TextBuffer out) {
    int start = from;
    int end = to;
    while (start < end && text[start] <= ' ') {
      start++;
    }
    while (end > start && text[end - 1] <= ' ') {
      end--;
    }
    out.append(text, start, end);
  }

  private static ScalarFunction changing(Call call, UnaryOperator<String> change) {
    return strict(call, values -> change.apply((String) values[0]));
  }

  private static UnaryOperator<String> trimmer(Call call) {
    if (call.has('l')) {
      return String::stripLeading;
    }
    if (call.has('r')) {
      return String::stripTrailing;
    }
    return call.has('a') ? Rewriting::squeeze : String::trim;
  }

  private static String squeeze(String text) {
    StringBuilder result = new StringBuilder(text.length());
    Matcher blanks = Characters.BLANKS.matcher(text);
    for (int at = 0, end; at < text.length(); at = end) {
      if (Character.isWhitespace(text.charAt(at)) && blanks.find(at)) {
        end = blanks.end();
        if (at > 0
            && end < text.length()
            && isWordEdge(text.charAt(at - 1))
            && isWordEdge(text.charAt(end))) {
          result.append(text.charAt(at));
        }
      } else {
        end = Quoting.skipQuoted(text, at);
        result.append(text, at, end);
      }
    }
    return result.toString();
  }

  private static boolean isWordEdge(char c) {
    return Character.isJavaIdentifierPart(c) || Quoting.isQuote(c);
  }

  private static ScalarFunction replace(Call call) {
    Search search = Search.of(call);
    boolean once = call.has('1');
    return strict(
        call,
        values -> {
          String text = (String) values[0];
          String old = (String) values[1];
          String replacement = (String) values[2];
          if (old.isEmpty()) {
            throw badArgument(call, "a, the text to replace, is empty");
          }
          StringBuilder result = new StringBuilder();
          int copied = 0;
          for (int at = search.first(text, old, 0);
              at >= 0;
              at = once ? -1 : search.first(text, old, copied)) {
            result.append(text, copied, at).append(replacement);
            copied = at + old.length();
          }
          return copied == 0 ? text : result.append(text, copied, text.length()).toString();
        });
  }

  private static ScalarFunction pad(Call call) {
    boolean after = call.has('r');
    return strict(
        call,
        values -> {
          String text = (String) values[0];
          String filler = (String) values[1];
          if (filler.isEmpty()) {
            throw badArgument(call, "c, the filler, is empty");
          }
          int missing = checkLength(Math.max(integer(values[2]), text.length())) - text.length();
          String padding =
              filler.repeat(Math.ceilDiv(missing, filler.length())).substring(0, missing);
          return after ? text + padding : padding + text;
        });
  }

  private static String repeat(String text, long times) {
    checkLength((long) checkLength(times) * text.length());
    return text.repeat((int) times);
  }
}
