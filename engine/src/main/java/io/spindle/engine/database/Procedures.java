package io.spindle.engine.database;

import io.spindle.engine.Engine;
import io.spindle.engine.plan.Source;
import io.spindle.engine.stream.Segmenting;
import java.sql.CallableStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Calls stored procedures. */
public final class Procedures {
  /**
   * What stands for one {@code ?}.
   *
   * @param jdbcType that of {@link Types} in which the procedure sets it; null to ask the driver
   */
  public record Parameter(
      @Nullable Object value, @Nullable Integer jdbcType, boolean isGiven, boolean isSet) {}

  /** A whole result. */
  public record Rows(List<String> names, Source.Data data) {}

  /**
   * What a procedure has given.
   *
   * @param values for each parameter the value or {@link Rows} that it was set to, or else null
   */
  public record Results(List<Rows> returned, List<@Nullable Object> values) {}

  private Procedures() {}

  static Results call(Wire wire, String sql, List<Parameter> parameters, Engine engine)
      throws SQLException {
    try (CallableStatement call = wire.connection().prepareCall(sql)) {
      for (int i = 0; i < parameters.size(); i++) {
        if (parameters.get(i).isGiven()) {
          wire.values().bind(call, i + 1, parameters.get(i).value());
        }
      }
      for (int i = 0; i < parameters.size(); i++) {
        Integer type = parameters.get(i).jdbcType();
        if (parameters.get(i).isSet()) {
          call.registerOutParameter(
              i + 1, type == null ? call.getParameterMetaData().getParameterType(i + 1) : type);
        }
      }
      List<Rows> returned = new ArrayList<>();
      boolean hasRows = call.execute() || call.getMoreResults();
      for (; hasRows || call.getUpdateCount() >= 0; hasRows = call.getMoreResults()) {
        if (hasRows) {
          returned.add(rows(wire, call.getResultSet(), engine));
        }
      }
      List<@Nullable Object> values = new ArrayList<>();
      for (int i = 0; i < parameters.size(); i++) {
        Object value = parameters.get(i).isSet() ? call.getObject(i + 1) : null;
        values.add(
            value instanceof ResultSet cursor ? rows(wire, cursor, engine) : JdbcValues.of(value));
      }
      return new Results(returned, values);
    }
  }

  private static Rows rows(Wire wire, ResultSet result, Engine engine) throws SQLException {
    try (ResultFetch fetch = new ResultFetch(wire, result, null)) {
      List<Source.Data> parts = new ArrayList<>();
      long held = 0;
      for (Source.Data part; (part = fetch.next(engine.memory().segmentBytes())) != null; ) {
        parts.add(part);
        held += part.bytes();
        engine.memory().require(held, "the whole result");
      }
      return new Rows(
          fetch.columns().stream().map(RemoteColumn::name).toList(),
          Segmenting.concat(parts, fetch.columns().size(), engine.workers()));
    }
  }
}
