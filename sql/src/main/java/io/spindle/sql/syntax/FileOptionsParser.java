package io.spindle.sql.syntax;

import io.spindle.engine.file.FileOptions;
import io.spindle.sql.type.SqlState;
import java.util.HashMap;
import java.util.Map;

/** Parses the options after a file's name, which are spelt as COPY's are. */
public final class FileOptionsParser {
  private FileOptionsParser() {}

  /** Takes {@code (name value, …)}, if that comes next. A name alone means true. */
  public static FileOptions parse(Tokens tokens) {
    if (!tokens.sees("(") && !tokens.sees("with", "(")) {
      return FileOptions.NONE;
    }
    tokens.skip("with");
    Map<String, String> values = new HashMap<>();
    var _ = tokens.listInBrackets(() -> option(tokens, values));
    return new FileOptions(values);
  }

  private static String option(Tokens tokens, Map<String, String> values) {
    Token at = tokens.peek();
    String written = tokens.label();
    String name = written.equals("delimiter") ? "separator" : written;
    tokens.skip("=");
    String value =
        switch (tokens.peek().kind()) {
          case WORD, QUOTED_NAME, STRING, NUMBER -> tokens.next().value();
          case PUNCTUATION -> "true";
          case OPERATOR, PARAMETER, END -> throw tokens.unexpected("a value for " + written);
        };
    if (values.put(name, value) != null) {
      throw SqlState.SYNTAX.error("the option " + written + " is given twice").at(at.origin());
    }
    return name;
  }
}
