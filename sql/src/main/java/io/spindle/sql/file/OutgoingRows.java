package io.spindle.sql.file;

import io.spindle.engine.file.ColumnType;
import io.spindle.engine.file.TableRows;
import io.spindle.engine.plan.Source;
import io.spindle.engine.text.FieldType;
import io.spindle.sql.type.Field;
import io.spindle.sql.type.SqlType;
import java.util.List;

/** A query's result as the writers of files and of other databases take it. */
public final class OutgoingRows {
  private OutgoingRows() {}

  /** A timestamp with a time zone goes as the time in UTC. */
  public static TableRows of(List<Field> fields, Source.Segments rows) {
    return new TableRows(
        fields.stream().map(Field::name).toList(),
        fields.stream().map(field -> typeOf(field.type())).toList(),
        rows);
  }

  private static ColumnType typeOf(SqlType type) {
    FieldType kind =
        switch (type.kind()) {
          case BOOLEAN -> FieldType.BOOLEAN;
          case SMALLINT, INTEGER, BIGINT -> FieldType.INTEGER;
          case NUMERIC -> type.scale() < 0 ? FieldType.ANY : FieldType.DECIMAL;
          case REAL, DOUBLE -> FieldType.FLOAT;
          case TEXT, VARCHAR, CHAR, JSON, JSONB -> FieldType.STRING;
          case DATE -> FieldType.DATE;
          case TIME -> FieldType.TIME;
          case TIMESTAMP, TIMESTAMPTZ -> FieldType.DATETIME;
          case UNKNOWN, INTERVAL -> FieldType.ANY;
        };
    return new ColumnType(
        kind,
        kind == FieldType.DECIMAL ? type.scale() : ColumnType.NO_SCALE,
        false,
        type.kind().isJson());
  }
}
