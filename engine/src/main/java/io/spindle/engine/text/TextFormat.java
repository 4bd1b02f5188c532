package io.spindle.engine.text;

import io.spindle.engine.error.ErrorCode;
import io.spindle.engine.error.SpindleException;
import io.spindle.engine.value.ValueText;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How a text is cut into records and fields.
 *
 * @param separator what stands between fields; null makes each whole line one field of text
 * @param quoting what a quote means
 * @param options the switches that are on
 * @param quote the ASCII character that quotes, or with {@link Quoting#ESCAPES} the backslash
 * @param nullText in {@link ExactText}, what stands for null unless it is quoted
 */
public record TextFormat(
    @Nullable String separator, Quoting quoting, Set<Option> options, char quote, String nullText) {
  /** Switches for reading. */
  public enum Option {
    /** The first line names the fields. */
    HEADER,
    /** Refuse a header that plainly uses another separator. */
    CHECK_SEPARATOR,
    /** Text keeps the blanks around it. */
    KEEP_BLANKS,
    /** A field with no declared type is text. */
    UNPARSED,
    /** A listed field that the file lacks is null. */
    MISSING_AS_NULL,
    /** A line with a value that misfits its declared type is dropped. */
    DROP_MISFITS,
    /** Such a line is an error. */
    REFUSE_MISFITS,
    /** A line with too few fields is a misfit too. */
    SHORT_IS_MISFIT,
    /** Every record must have just as many fields as the rest. */
    EXACT_WIDTH,
    /** A record of one field among wider ones, such as a footer, is an error. */
    REFUSE_LONE_FIELDS,
    /** A line of bare separators is no record. */
    SKIP_EMPTY_ROWS,
    /** Quotes do not make a value text, unless they keep blanks around it. */
    PARSE_QUOTED,
    /** With {@link #PARSE_QUOTED}, empty quotes in a column of text are still not null. */
    KEEP_EMPTY_STRINGS,
    /** Integers among floats may be read as floats. */
    PROMOTE_INTEGERS
  }

  public TextFormat {
    options = Set.copyOf(options);
    if (separator == null) {
      quoting = Quoting.NONE;
    } else if (separator.isEmpty()
        || separator.contains("\n")
        || separator.contains("\r")
        || (quoting != Quoting.NONE && separator.indexOf(quote) >= 0)) {
      throw new SpindleException(
          ErrorCode.BAD_ARGUMENT,
          "a separator cannot be empty, or hold a line end or the quote: "
              + ValueText.brief(separator));
    }
  }

  public TextFormat(@Nullable String separator, Quoting quoting, Set<Option> options) {
    this(separator, quoting, options, '"', "");
  }

  public boolean has(Option option) {
    return options.contains(option);
  }

  TextFormat with(Option... more) {
    Set<Option> all = EnumSet.copyOf(List.of(more));
    all.addAll(options);
    return new TextFormat(separator, quoting, all, quote, nullText);
  }

  boolean trims() {
    return separator != null && !has(Option.KEEP_BLANKS);
  }

  boolean parses() {
    return separator != null && !has(Option.UNPARSED);
  }

  boolean checksLines() {
    return has(Option.DROP_MISFITS) || has(Option.REFUSE_MISFITS);
  }
}
