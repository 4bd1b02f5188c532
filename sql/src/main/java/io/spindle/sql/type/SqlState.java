package io.spindle.sql.type;

import io.spindle.engine.error.ErrorCode;
import io.spindle.engine.error.SpindleException;

/** The kinds of failure, with PostgreSQL's codes. */
public enum SqlState {
  CLOSED("08003", ErrorCode.BAD_ARGUMENT),
  NOT_SUPPORTED("0A000", ErrorCode.UNSUPPORTED),
  TOO_MANY_ROWS("21000", ErrorCode.BAD_DATA),
  TEXT_TOO_LONG("22001", ErrorCode.OUT_OF_RANGE),
  NUMBER_OUT_OF_RANGE("22003", ErrorCode.OVERFLOW),
  NULL_NOT_ALLOWED("22004", ErrorCode.BAD_ARGUMENT),
  BAD_DATE_TEXT("22007", ErrorCode.BAD_DATA),
  DATE_OUT_OF_RANGE("22008", ErrorCode.OUT_OF_RANGE),
  BAD_SUBSTRING("22011", ErrorCode.BAD_ARGUMENT),
  DIVISION_BY_ZERO("22012", ErrorCode.DIVISION_BY_ZERO),
  BAD_FRAME_DISTANCE("22013", ErrorCode.BAD_ARGUMENT),
  BAD_BUCKET_COUNT("22014", ErrorCode.BAD_ARGUMENT),
  BAD_ROW_IN_FRAME("22016", ErrorCode.BAD_ARGUMENT),
  BAD_REGULAR_EXPRESSION("2201B", ErrorCode.BAD_ARGUMENT),
  BAD_LOGARITHM("2201E", ErrorCode.BAD_ARGUMENT),
  BAD_POWER("2201F", ErrorCode.BAD_ARGUMENT),
  BAD_BUCKETS("2201G", ErrorCode.BAD_ARGUMENT),
  BAD_PARAMETER("22023", ErrorCode.BAD_ARGUMENT),
  BAD_ESCAPE("22025", ErrorCode.BAD_ARGUMENT),
  BAD_TEXT("22P02", ErrorCode.BAD_DATA),
  BAD_COPY_FILE("22P04", ErrorCode.BAD_DATA),
  UNTRANSLATABLE("22P05", ErrorCode.BAD_DATA),
  NOT_NULL_VIOLATION("23502", ErrorCode.BAD_DATA),
  FOREIGN_KEY_VIOLATION("23503", ErrorCode.BAD_DATA),
  UNIQUE_VIOLATION("23505", ErrorCode.DUPLICATE_KEY),
  CHECK_VIOLATION("23514", ErrorCode.BAD_DATA),
  READ_ONLY("25006", ErrorCode.UNSUPPORTED),
  NO_TRANSACTION("25P01", ErrorCode.BAD_ARGUMENT),
  FAILED_TRANSACTION("25P02", ErrorCode.BAD_ARGUMENT),
  STILL_IN_USE("2BP01", ErrorCode.BAD_ARGUMENT),
  UNKNOWN_SAVEPOINT("3B001", ErrorCode.UNKNOWN_NAME),
  CONCURRENT_CHANGE("40001", ErrorCode.FILE_BUSY),
  SYNTAX("42601", ErrorCode.SYNTAX),
  DUPLICATE_COLUMN("42701", ErrorCode.BAD_ARGUMENT),
  AMBIGUOUS_COLUMN("42702", ErrorCode.UNKNOWN_NAME),
  UNKNOWN_COLUMN("42703", ErrorCode.UNKNOWN_NAME),
  UNKNOWN_OBJECT("42704", ErrorCode.UNKNOWN_NAME),
  BAD_GROUPING("42803", ErrorCode.SYNTAX),
  TYPE_MISMATCH("42804", ErrorCode.TYPE_MISMATCH),
  WRONG_KIND_OF_OBJECT("42809", ErrorCode.BAD_ARGUMENT),
  BAD_FOREIGN_KEY("42830", ErrorCode.BAD_ARGUMENT),
  CANNOT_CAST("42846", ErrorCode.TYPE_MISMATCH),
  UNKNOWN_FUNCTION("42883", ErrorCode.UNKNOWN_NAME),
  UNKNOWN_TABLE("42P01", ErrorCode.UNKNOWN_NAME),
  UNKNOWN_PARAMETER("42P02", ErrorCode.UNKNOWN_NAME),
  DUPLICATE_TABLE("42P07", ErrorCode.BAD_ARGUMENT),
  BAD_COLUMN_REFERENCE("42P10", ErrorCode.SYNTAX),
  BAD_TABLE_DEFINITION("42P16", ErrorCode.BAD_ARGUMENT),
  BAD_OBJECT_DEFINITION("42P17", ErrorCode.BAD_ARGUMENT),
  BAD_WINDOW("42P20", ErrorCode.SYNTAX),
  LIMIT_EXCEEDED("54000", ErrorCode.LIMIT_EXCEEDED),
  TOO_COMPLEX("54001", ErrorCode.LIMIT_EXCEEDED),
  BUSY("55P03", ErrorCode.FILE_BUSY),
  CANCELLED("57014", ErrorCode.CANCELLED),
  FILE_ACCESS("58030", ErrorCode.FILE_ACCESS),
  RAISED("P0001", ErrorCode.RAISED_BY_SCRIPT),
  DAMAGED("XX001", ErrorCode.DAMAGED_FILE);

  private final String code;
  private final ErrorCode kind;

  SqlState(String code, ErrorCode kind) {
    this.code = code;
    this.kind = kind;
  }

  /** The code of any failure, whether SQL or the engine raised it. */
  public static String of(SpindleException failure) {
    return failure.sqlState().orElseGet(() -> nearest(failure.code()).code);
  }

  public String code() {
    return code;
  }

  public SpindleException error(String message) {
    return new SpindleException(kind, message).withSqlState(code);
  }

  private static SqlState nearest(ErrorCode kind) {
    return switch (kind) {
      case SYNTAX -> SYNTAX;
      case UNKNOWN_NAME -> UNKNOWN_OBJECT;
      case BAD_ARGUMENT, OUT_OF_RANGE, OUT_OF_ORDER -> BAD_PARAMETER;
      case TYPE_MISMATCH -> TYPE_MISMATCH;
      case OVERFLOW -> NUMBER_OUT_OF_RANGE;
      case DIVISION_BY_ZERO -> DIVISION_BY_ZERO;
      case DUPLICATE_KEY -> UNIQUE_VIOLATION;
      case BAD_DATA -> BAD_TEXT;
      case FILE_ACCESS, DATABASE -> FILE_ACCESS;
      case FILE_BUSY -> BUSY;
      case DAMAGED_FILE -> DAMAGED;
      case LIMIT_EXCEEDED -> LIMIT_EXCEEDED;
      case UNSUPPORTED -> NOT_SUPPORTED;
      case CANCELLED -> CANCELLED;
      case RAISED_BY_SCRIPT -> RAISED;
    };
  }
}
