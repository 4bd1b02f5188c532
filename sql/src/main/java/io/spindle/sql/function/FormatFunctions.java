package io.spindle.sql.function;

import static io.spindle.sql.function.SqlFunction.ANY;
import static io.spindle.sql.function.SqlFunction.function;
import static io.spindle.sql.type.SqlType.Kind.BIGINT;
import static io.spindle.sql.type.SqlType.Kind.DATE;
import static io.spindle.sql.type.SqlType.Kind.DOUBLE;
import static io.spindle.sql.type.SqlType.Kind.INTERVAL;
import static io.spindle.sql.type.SqlType.Kind.NUMERIC;
import static io.spindle.sql.type.SqlType.Kind.TEXT;
import static io.spindle.sql.type.SqlType.Kind.TIMESTAMP;
import static io.spindle.sql.type.SqlType.Kind.TIMESTAMPTZ;

import io.spindle.engine.function.Primitive;
import io.spindle.engine.function.ScalarFunction;
import io.spindle.engine.plan.Expr;
import io.spindle.sql.type.Identifiers;
import io.spindle.sql.type.NumberText;
import io.spindle.sql.type.SqlType;
import io.spindle.sql.value.DatePicture;
import io.spindle.sql.value.DateReader;
import io.spindle.sql.value.DateWriter;
import io.spindle.sql.value.Moments;
import io.spindle.sql.value.NumberPicture;
import io.spindle.sql.value.Templates;
import io.spindle.sql.value.Texts;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Values to text and back, by templates. A constant template is read once. */
final class FormatFunctions {
  private static final ScalarFunction DATE_PICTURE =
      Strict.of("picture", a -> DatePicture.of(a.text(0)));
  private static final ScalarFunction NUMBER_PICTURE =
      Strict.of("picture", a -> NumberPicture.of(a.text(0)));
  private static final ScalarFunction WRITE_LOCAL =
      Strict.of("to_char", a -> DateWriter.write(a.moment(0), null, (DatePicture) a.get(1)));
  private static final ScalarFunction WRITE_MOMENT =
      Strict.of("to_char", a -> DateWriter.write(a.moment(0), a.zone(2), (DatePicture) a.get(1)));
  private static final ScalarFunction WRITE_INTERVAL =
      Strict.of("to_char", a -> DateWriter.write(a.interval(0), (DatePicture) a.get(1)));
  private static final ScalarFunction WRITE_NUMBER =
      Strict.of(
          "to_char",
          a ->
              ((NumberPicture) a.get(1))
                  .write(
                      a.get(0) instanceof Double number
                          ? NumberText.toDecimal(number, false)
                          : a.decimal(0)));
  private static final ScalarFunction READ_NUMBER =
      Strict.of("to_number", a -> ((NumberPicture) a.get(1)).read(a.text(0)));
  private static final ScalarFunction READ_DATE =
      Strict.of("to_date", a -> new DateReader(a.text(0), (DatePicture) a.get(1)).date())
          .returning(Primitive.DATE);
  private static final ScalarFunction READ_MOMENT =
      Strict.of(
              "to_timestamp",
              a -> new DateReader(a.text(0), (DatePicture) a.get(1)).moment(a.zone(2)))
          .returning(Primitive.DATETIME);
  private static final ScalarFunction HEXADECIMAL =
      Strict.of(
          "to_hex",
          a ->
              a.get(1) == BIGINT
                  ? Long.toHexString(a.integer(0))
                  : Integer.toHexString((int) a.integer(0)));
  private static final ScalarFunction QUOTE =
      Strict.of("quote_literal", a -> Texts.quoted(a.text(0)));
  private static final ScalarFunction JOIN =
      ScalarFunction.of(
              "concat_ws",
              values ->
                  values[0] instanceof String separator
                      ? Arrays.stream(values)
                          .skip(1)
                          .filter(Objects::nonNull)
                          .map(String::valueOf)
                          .collect(Collectors.joining(separator))
                      : null)
          .joiningText(ScalarFunction.Joining.PRESENT_WITH_SEPARATOR);
  private static final ScalarFunction FILL =
      ScalarFunction.of(
          "format",
          values ->
              values[0] instanceof String template
                  ? Templates.fill(
                      template,
                      Arrays.asList(Arrays.copyOfRange(values, 1, values.length, String[].class)))
                  : null);

  static final List<SqlFunction> ALL =
      List.of(
          function("concat", "The texts of the values that are not null, joined.")
              .example("concat('a', null, 1.5)", "a1.5")
              .takes(ANY)
              .repeatingLast()
              .binds(TEXT, call -> ofTexts(call, JOIN, Operand.constant("", SqlType.TEXT), 0)),
          function("concat_ws", "The same with the first between them.")
              .example("concat_ws('-', 'a', null, 2)", "a-2")
              .takes(TEXT, ANY)
              .repeatingLast()
              .binds(TEXT, call -> ofTexts(call, JOIN, call.argument(0), 1)),
          function(
                  "format",
                  "A template with values in place of `%s`, `%I` (a name) and `%L` (a literal). `%2$-5s` gives a position and a width.")
              .example("format('%I = %L', 'Size', 4)", "\"Size\" = '4'")
              .takes(TEXT)
              .optionally(ANY)
              .repeatingLast()
              .binds(TEXT, call -> ofTexts(call, FILL, call.argument(0), 1)),
          function("quote_ident", "A name as SQL must write it.")
              .example("quote_ident('a b')", "\"a b\"")
              .takes(TEXT)
              .gives(TEXT, a -> Identifiers.quotedIfNeeded(a.text(0))),
          function("quote_literal", "A value as a quoted literal.")
              .example("quote_literal('it''s')", "'it''s'")
              .takes(ANY)
              .binds(TEXT, FormatFunctions::quoted),
          function("quote_nullable", "The same, but `NULL` for null.")
              .example("quote_nullable(null) || '!'", "NULL!")
              .takes(ANY)
              .binds(TEXT, FormatFunctions::quotedOrNull),
          function("to_hex", "An integer in hexadecimal.")
              .example("to_hex(255)", "ff")
              .takes(BIGINT)
              .binds(TEXT, call -> call.apply(HEXADECIMAL, call.kind(0))),
          function("to_char", "A value written by a [template](#templates).")
              .example(
                  "to_char(date '2024-02-09', 'FMDay, FMDDth Mon YYYY')", "Friday, 9th Feb 2024")
              .example("to_char(-1234.5, 'FM999,990.00')", "-1,234.50")
              .takes(TIMESTAMPTZ, TEXT)
              .binds(TEXT, call -> pictured(call, WRITE_MOMENT, DATE_PICTURE))
              .takes(TIMESTAMP, TEXT)
              .binds(TEXT, call -> pictured(call, WRITE_LOCAL, DATE_PICTURE))
              .takes(INTERVAL, TEXT)
              .binds(TEXT, call -> pictured(call, WRITE_INTERVAL, DATE_PICTURE))
              .takes(BIGINT, TEXT)
              .takes(NUMERIC, TEXT)
              .takes(DOUBLE, TEXT)
              .binds(TEXT, call -> pictured(call, WRITE_NUMBER, NUMBER_PICTURE)),
          function("to_number", "A number read by a template.")
              .example("to_number('1,234.50-', '9,999.99S')", "-1234.50")
              .takes(TEXT, TEXT)
              .binds(NUMERIC, call -> pictured(call, READ_NUMBER, NUMBER_PICTURE)),
          function("to_date", "A date read by a template.")
              .example("to_date('9 Feb 24', 'DD Mon YY')", "2024-02-09")
              .takes(TEXT, TEXT)
              .binds(DATE, call -> pictured(call, READ_DATE, DATE_PICTURE)),
          function(
                  "to_timestamp",
                  "A moment read by a template, or so many seconds after the start of 1970.")
              .example(
                  "to_timestamp('20240209 0130 PM', 'YYYYMMDD HHMI AM')", "2024-02-09 13:30:00+00")
              .example("to_timestamp(86400.5)", "1970-01-02 00:00:00.5+00")
              .takes(TEXT, TEXT)
              .binds(TIMESTAMPTZ, call -> pictured(call, READ_MOMENT, DATE_PICTURE))
              .takes(DOUBLE)
              .gives(
                  TIMESTAMPTZ,
                  Strict.of("to_timestamp", a -> Moments.at(Moments.ofSeconds(a.floating(0))))
                      .withOverload(
                          Moments.class, "ofSeconds", Primitive.DATETIME, Primitive.FLOAT)));

  private FormatFunctions() {}

  private static Operand pictured(
      ScalarCall call, ScalarFunction function, ScalarFunction picture) {
    Site site = call.site();
    return call.result(
        site.call(
            function,
            call.expr(0),
            Strict.folded(site, picture, call.expr(1)),
            new Expr.Constant(call.zone())));
  }

  /** A function of one text and of the arguments from an index on, as a result would show them. */
  private static Operand ofTexts(
      ScalarCall call, ScalarFunction function, Operand first, int from) {
    Stream<Expr> rest =
        call.written().stream().skip(from).map(value -> Converting.shown(value, call.site()));
    return new Operand(
        call.site()
            .call(function, Stream.concat(Stream.of(first.expr()), rest).toArray(Expr[]::new)),
        SqlType.TEXT,
        first.nullable());
  }

  private static Operand quoted(ScalarCall call) {
    return call.result(
        call.site().call(QUOTE, Converting.to(TEXT, call.argument(0), call.site()).expr()));
  }

  private static Operand quotedOrNull(ScalarCall call) {
    return new Operand(
        new Expr.If(
            Truth.isPresent(call.argument(0)), quoted(call).expr(), new Expr.Constant("NULL")),
        SqlType.TEXT,
        false);
  }
}
