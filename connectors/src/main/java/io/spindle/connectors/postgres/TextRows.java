package io.spindle.connectors.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.spindle.engine.database.Fitting;
import io.spindle.engine.database.RemoteColumn;
import io.spindle.engine.plan.Source;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.List;

/**
 * Encodes rows for a COPY of text, which a table needs if only the server knows one of its types.
 */
final class TextRows {
  private TextRows() {}

  static void write(Source.Data rows, List<RemoteColumn> columns, CopyBuffer out)
      throws SQLException {
    StringBuilder line = new StringBuilder();
    for (int row = 0; row < rows.rows(); row++) {
      line.setLength(0);
      for (int i = 0; i < columns.size(); i++) {
        Object value = rows.columns().get(i).get(row);
        line.append(value == null ? "\\N" : escaped(text(Fitting.fit(value, columns.get(i)))));
        line.append(i + 1 < columns.size() ? '\t' : '\n');
      }
      byte[] bytes = line.toString().getBytes(UTF_8);
      out.put(bytes, 0, bytes.length);
    }
  }

  /** A value as the server reads it in any style of dates. */
  static String text(Object value) {
    return switch (value) {
      case LocalDate date -> moment(date, "");
      case LocalDateTime moment -> moment(moment.toLocalDate(), " " + text(moment.toLocalTime()));
      case OffsetDateTime utc -> moment(utc.toLocalDate(), " " + text(utc.toLocalTime()) + "+00");
      default -> Fitting.text(value);
    };
  }

  private static String moment(LocalDate date, String time) {
    int year = date.getYear();
    if (date.equals(LocalDate.MAX) || date.equals(LocalDate.MIN)) {
      return year > 0 ? "infinity" : "-infinity";
    }
    String digits = String.valueOf(year > 0 ? year : 1 - year);
    return "0".repeat(Math.max(0, 4 - digits.length()))
        + (digits + "-" + date.getMonthValue() + "-" + date.getDayOfMonth())
        + (year > 0 ? time : time + " BC");
  }

  private static String escaped(String text) {
    return text.replace("\\", "\\\\")
        .replace("\n", "\\n")
        .replace("\r", "\\r")
        .replace("\t", "\\t");
  }
}
