package io.spindle.sql.function;

import io.spindle.sql.type.SqlType.Kind;
import org.jspecify.annotations.Nullable;

/** The occasions on which a value changes its type. Each allows all that those before it do. */
enum Coercion {
  IMPLICIT,
  ASSIGNMENT,
  EXPLICIT;

  boolean allows(Kind from, Kind to) {
    Coercion least = least(from, to);
    return least != null && least.compareTo(this) <= 0;
  }

  /** The kind that both become unasked, if there is one. */
  static @Nullable Kind common(Kind a, Kind b) {
    if (a.isText() && b.isText()) {
      return a == b ? a : Kind.TEXT;
    }
    if (a == Kind.UNKNOWN || b == Kind.UNKNOWN) {
      return a == Kind.UNKNOWN ? b : a;
    }
    return IMPLICIT.allows(a, b) ? b : IMPLICIT.allows(b, a) ? a : null;
  }

  static boolean isDated(Kind kind) {
    return kind == Kind.DATE || kind == Kind.TIMESTAMP || kind == Kind.TIMESTAMPTZ;
  }

  /** Within a family, the kinds are declared from the narrowest to the widest. */
  private static @Nullable Coercion least(Kind from, Kind to) {
    if (from == to || from == Kind.UNKNOWN || (from.isText() && to.isText())) {
      return IMPLICIT;
    }
    if ((from.isNumber() && to.isNumber()) || (isDated(from) && isDated(to))) {
      return from.compareTo(to) < 0 ? IMPLICIT : ASSIGNMENT;
    }
    if (from == Kind.TIME && to == Kind.INTERVAL) {
      return IMPLICIT;
    }
    if (from == Kind.JSONB && (to.isNumber() || to == Kind.BOOLEAN)) {
      return EXPLICIT;
    }
    if (to.isText()
        || (from.isJson() && to.isJson())
        || (to == Kind.TIME && from != Kind.DATE && (isDated(from) || from == Kind.INTERVAL))) {
      return ASSIGNMENT;
    }
    boolean isOfTruth =
        (from == Kind.BOOLEAN && to.isInteger()) || (from.isInteger() && to == Kind.BOOLEAN);
    return isOfTruth || (from.isText() && to != Kind.UNKNOWN) ? EXPLICIT : null;
  }
}
