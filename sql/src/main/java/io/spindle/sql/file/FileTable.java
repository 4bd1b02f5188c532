package io.spindle.sql.file;

import io.spindle.engine.database.RemoteColumn;
import io.spindle.engine.database.RemoteTable;
import io.spindle.engine.error.SpindleException;
import io.spindle.engine.file.ColumnType;
import io.spindle.engine.file.FileOptions;
import io.spindle.engine.file.TableFile;
import io.spindle.engine.file.TypedSource;
import io.spindle.engine.plan.Plan;
import io.spindle.engine.text.FieldType;
import io.spindle.sql.function.Environment;
import io.spindle.sql.function.Operand;
import io.spindle.sql.function.Relation;
import io.spindle.sql.type.SqlState;
import io.spindle.sql.type.SqlType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** A file, or a table of another database, that a query names in the place of a table. */
public final class FileTable {
  private static final Set<String> TYPE_ERRORS =
      Set.of(SqlState.TYPE_MISMATCH.code(), SqlState.UNKNOWN_FUNCTION.code());

  private final TableFile file;

  /** A query that names the file twice parses it once. */
  private final Map<List<Integer>, TypedSource> typed = new HashMap<>();

  /** Whether a column's datetimes are instants. */
  private final IntPredicate hasZone;

  private FileTable(TableFile file, IntPredicate hasZone) {
    this.file = file;
    this.hasZone = hasZone;
  }

  private FileTable(TableFile file) {
    this(file, _ -> false);
  }

  public static FileTable of(RemoteTable table) {
    return new FileTable(
        new TableFile(table),
        column -> table.columns().get(column).kind() == RemoteColumn.Kind.INSTANT);
  }

  public static FileTable open(String name, FileOptions options, Environment environment) {
    return new FileTable(
        TableFile.open(FileNames.resolve(name, environment), options, environment.engine()));
  }

  public List<String> columnNames() {
    return file.columnNames();
  }

  /** A scan of every column, with symbols of its own. Only those that might be read have types. */
  public Relation scan(Predicate<String> mightRead) {
    List<String> names = columnNames();
    List<Integer> wanted =
        IntStream.range(0, names.size()).filter(i -> mightRead.test(names.get(i))).boxed().toList();
    TypedSource source = typed.computeIfAbsent(wanted, file::typed);
    Plan.Scan scan = Plan.Scan.of(source);
    return new Relation(
        scan,
        scan.columns().stream()
            .map(column -> operand(column, source.types().get(column.index())))
            .toList());
  }

  /** A failure to find types for a query, with what this file may have to do with it. */
  public SpindleException explain(SpindleException failure) {
    boolean concernsText =
        TYPE_ERRORS.contains(SqlState.of(failure))
            && String.valueOf(failure.getMessage()).contains(SqlType.TEXT.toString());
    return concernsText ? file.explain(failure) : failure;
  }

  /** A column without a value is as the literal null, which suits any use. */
  private Operand operand(Plan.ScanColumn column, ColumnType found) {
    SqlType type =
        found.kind() == FieldType.DATETIME && hasZone.test(column.index())
            ? SqlType.TIMESTAMPTZ
            : typeOf(found);
    return type.equals(SqlType.UNKNOWN) ? Operand.NULL : new Operand(column.symbol(), type, true);
  }

  private static SqlType typeOf(ColumnType found) {
    return switch (found.kind()) {
      case ANY -> SqlType.UNKNOWN;
      case BOOLEAN -> SqlType.BOOLEAN;
      case INTEGER -> SqlType.BIGINT;
      case FLOAT -> SqlType.DOUBLE;
      case DECIMAL ->
          found.scale() == ColumnType.NO_SCALE
              ? SqlType.NUMERIC
              : new SqlType(SqlType.Kind.NUMERIC, SqlType.OPEN, found.scale());
      case STRING -> found.isJson() ? SqlType.of(SqlType.Kind.JSON) : SqlType.TEXT;
      case DATE -> SqlType.DATE;
      case TIME -> SqlType.TIME;
      case DATETIME -> SqlType.TIMESTAMP;
    };
  }
}
