package io.spindle.sql.function;

import static io.spindle.sql.function.SqlFunction.ANY;
import static io.spindle.sql.function.SqlFunction.function;
import static io.spindle.sql.type.SqlType.Kind.BIGINT;
import static io.spindle.sql.type.SqlType.Kind.BOOLEAN;
import static io.spindle.sql.type.SqlType.Kind.INTEGER;
import static io.spindle.sql.type.SqlType.Kind.TEXT;

import io.spindle.engine.function.ScalarFunction;
import io.spindle.engine.function.TextEdit;
import io.spindle.sql.type.SqlState;
import io.spindle.sql.type.SqlType;
import io.spindle.sql.value.Texts;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.function.UnaryOperator;

/** The functions of strings. */
final class TextFunctions {
  private static final ScalarFunction CONCATENATE =
      Strict.of("||", a -> a.text(0).concat(a.text(1))).joiningText(ScalarFunction.Joining.ALL);

  static final List<SqlFunction> ALL =
      List.of(
          function("||", "Joins two values, of which at least one is a string.")
              .example("'a' || 1", "a1")
              .takes(TEXT, TEXT)
              .takes(TEXT, ANY)
              .takes(ANY, TEXT)
              .binds(TEXT, TextFunctions::concatenate),
          function(
                  "substring, substr",
                  "So many characters from a position on, or the first match of a regular expression or of its first group.")
              .example("substring('spindle' from 2 for 3)", "pin")
              .example("substring('a12b' from '\\d+')", "12")
              .takes(TEXT, BIGINT)
              .optionally(BIGINT)
              .gives(
                  TEXT,
                  Strict.of(
                          "substring",
                          a ->
                              Texts.substring(
                                  a.text(0), a.count(1), a.has(2) ? a.integer(2) : Long.MAX_VALUE))
                      .editingText(TextForms::middle))
              .takes(TEXT, TEXT)
              .binds(TEXT, RegexFunctions::extract),
          end("left", "The first characters. A negative count drops so many from the end.", true)
              .example("left('spindle', -3)", "spin"),
          end("right", "The last characters. A negative count drops so many from the start.", false)
              .example("right('spindle', 3)", "dle"),
          function("length, char_length, character_length", "The number of characters.")
              .example("length('naïve')", "5")
              .takes(TEXT)
              .gives(
                  INTEGER,
                  Strict.of("length", a -> (long) Texts.length(a.text(0)))
                      .measuringText(ScalarFunction.TextUnit.CODE_POINTS)),
          function("octet_length", "The number of bytes in UTF-8.")
              .example("octet_length('naïve')", "6")
              .takes(TEXT)
              .gives(
                  INTEGER,
                  Strict.of("octet_length", a -> (long) bytes(a).length)
                      .measuringTextBy(_ -> (chunk, i) -> chunk.end(i) - chunk.start(i))),
          function("bit_length", "The number of bits in UTF-8.")
              .example("bit_length('ab')", "16")
              .takes(TEXT)
              .gives(INTEGER, a -> (long) bytes(a).length * Byte.SIZE),
          recasing("upper", "In upper case.", Texts::upper).example("upper('Abc')", "ABC"),
          recasing("lower", "In lower case.", Texts::lower).example("lower('Abc')", "abc"),
          function("initcap", "With only the first letter of each word in upper case.")
              .example("initcap('one TWO-three')", "One Two-Three")
              .takes(TEXT)
              .gives(TEXT, a -> Texts.capitalized(a.text(0))),
          trimming(
                  "btrim",
                  "`TRIM`: without spaces, or the given characters, at either end.",
                  true,
                  true)
              .example("trim(both 'x' from 'xaxbx')", "axb"),
          trimming("ltrim", "The same at the start only.", true, false)
              .example("ltrim('0070', '0')", "70"),
          trimming("rtrim", "The same at the end only.", false, true)
              .example("rtrim('0070', '0')", "007"),
          padding("lpad", "Filled on the left, or cut, to a length.", true)
              .example("lpad('7', 3, '0')", "007"),
          padding("rpad", "Filled on the right, or cut, to a length.", false)
              .example("rpad('a', 4, 'xy')", "axyx"),
          function("position, strpos", "Where a string first occurs in another, from 1, or 0.")
              .example("position('in' in 'spindle')", "3")
              .example("strpos('spindle', 'x')", "0")
              .takes(TEXT, TEXT)
              .gives(
                  INTEGER,
                  Strict.of("position", a -> Texts.position(a.text(0), a.text(1)))
                      .measuringTextBy(TextForms::position)),
          function("starts_with, ^@", "Whether a string begins with another.")
              .example("starts_with('spindle', 'spin')", "t")
              .takes(TEXT, TEXT)
              .gives(
                  BOOLEAN,
                  Strict.of("starts_with", a -> a.text(0).startsWith(a.text(1)))
                      .measuringTextBy(TextForms::startsWith)),
          function("replace", "With each occurrence of one string replaced by another.")
              .example("replace('a-b-c', '-', '+')", "a+b+c")
              .takes(TEXT, TEXT, TEXT)
              .gives(
                  TEXT,
                  Strict.of(
                          "replace",
                          a ->
                              a.text(1).isEmpty()
                                  ? a.text(0)
                                  : a.text(0).replace(a.text(1), a.text(2)))
                      .editingTextBy(TextForms::replace)),
          function(
                  "translate",
                  "With each character of one set replaced by its partner in another, or dropped if it has none.")
              .example("translate('a-b c', '- ', '_')", "a_bc")
              .takes(TEXT, TEXT, TEXT)
              .gives(TEXT, a -> Texts.translate(a.text(0), a.text(1), a.text(2))),
          function("overlay", "With a string in place of so many characters from a position on.")
              .example("overlay('abcdef' placing 'XY' from 2 for 3)", "aXYef")
              .takes(TEXT, TEXT, BIGINT)
              .optionally(BIGINT)
              .gives(
                  TEXT,
                  a ->
                      Texts.overlay(
                          a.text(0), a.text(1), a.count(2), a.count(3, Texts.length(a.text(1))))),
          function(
                  "split_part",
                  "One of the fields between separators. A negative number counts from the end.")
              .example("split_part('a,b,c', ',', -1)", "c")
              .takes(TEXT, TEXT, BIGINT)
              .gives(
                  TEXT,
                  Strict.of("split_part", a -> Texts.field(a.text(0), a.text(1), a.count(2)))
                      .editingTextBy(TextForms::field)),
          function("repeat", "A string so many times over.")
              .example("repeat('ab', 2)", "abab")
              .takes(TEXT, BIGINT)
              .gives(TEXT, a -> Texts.repeat(a.text(0), a.count(1))),
          function("reverse", "The characters from last to first.")
              .example("reverse('abc')", "cba")
              .takes(TEXT)
              .gives(
                  TEXT,
                  Strict.of("reverse", a -> new StringBuilder(a.text(0)).reverse().toString())
                      .editingText(_ -> TextForms::reverse)),
          function("ascii", "The code of the first character, or 0.")
              .example("ascii('A')", "65")
              .takes(TEXT)
              .gives(INTEGER, a -> a.text(0).isEmpty() ? 0L : (long) a.text(0).codePointAt(0)),
          function("chr", "The character with a code.")
              .example("chr(65)", "A")
              .takes(BIGINT)
              .gives(TEXT, a -> Texts.character(a.integer(0))),
          function("md5", "The MD5 hash, in hexadecimal.")
              .example("md5('a')", "0cc175b9c0f1b6a831c399e269772661")
              .takes(TEXT)
              .gives(TEXT, a -> md5(bytes(a))));

  private TextFunctions() {}

  private static Operand concatenate(ScalarCall call) {
    Site site = call.site();
    if (List.of(call.kind(0), call.kind(1))
        .containsAll(List.of(SqlType.Kind.JSONB, SqlType.Kind.UNKNOWN))) {
      throw site.error(SqlState.NOT_SUPPORTED, "|| does not merge jsonb; to join texts, cast it");
    }
    return call.result(
        site.call(
            CONCATENATE,
            Converting.to(TEXT, call.argument(0), site).expr(),
            Converting.to(TEXT, call.argument(1), site).expr()));
  }

  private static SqlFunction end(String name, String doc, boolean isLeft) {
    return function(name, doc)
        .takes(TEXT, BIGINT)
        .gives(
            TEXT,
            Strict.of(
                    name,
                    a ->
                        isLeft
                            ? Texts.left(a.text(0), a.count(1))
                            : Texts.right(a.text(0), a.count(1)))
                .editingText(counts -> TextEdit.end(Arguments.asCount(counts.getFirst()), isLeft)));
  }

  private static SqlFunction recasing(String name, String doc, UnaryOperator<String> change) {
    return function(name, doc)
        .takes(TEXT)
        .gives(
            TEXT,
            Strict.of(name, a -> change.apply(a.text(0)))
                .editingText(_ -> TextEdit.byCharacter(change)));
  }

  private static SqlFunction trimming(String name, String doc, boolean left, boolean right) {
    return function(name, doc)
        .takes(TEXT)
        .optionally(TEXT)
        .gives(
            TEXT,
            Strict.of(name, a -> Texts.trim(a.text(0), a.text(1, " "), left, right))
                .editingText(_ -> TextForms.trimmed(left, right)));
  }

  private static SqlFunction padding(String name, String doc, boolean left) {
    return function(name, doc)
        .takes(TEXT, BIGINT)
        .optionally(TEXT)
        .gives(TEXT, a -> Texts.pad(a.text(0), a.count(1), a.text(2, " "), left));
  }

  private static byte[] bytes(Arguments arguments) {
    return arguments.text(0).getBytes(StandardCharsets.UTF_8);
  }

  private static String md5(byte[] bytes) {
    try {
      return HexFormat.of().formatHex(MessageDigest.getInstance("MD5").digest(bytes));
    } catch (NoSuchAlgorithmException missing) {
      throw SqlState.NOT_SUPPORTED.error("this Java runtime has no MD5");
    }
  }
}
