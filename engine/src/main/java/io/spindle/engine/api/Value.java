package io.spindle.engine.api;

import io.spindle.engine.file.ColumnType;
import io.spindle.engine.function.Comparison;
import io.spindle.engine.function.LikePattern;
import io.spindle.engine.json.JsonText;
import io.spindle.engine.plan.Expr;
import io.spindle.engine.plan.Exprs;
import io.spindle.engine.text.FieldType;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Something that each row has: a column, a constant, or a calculation. Wherever a method takes an
 * {@code Object}, that is another value or a {@linkplain #of constant}. Operands of types that do
 * not go together, such as text and a number, are an error when the query runs.
 */
public final class Value {
  private final Function<Relation, Typed> lowering;

  Value(Function<Relation, Typed> lowering) {
    this.lowering = lowering;
  }

  /** The column with exactly this name. */
  public static Value col(String name) {
    return new Value(rows -> rows.column(name));
  }

  /**
   * A constant: null, a boolean, a number, a string, an enum, or a local date, time or date-time.
   */
  public static Value of(@Nullable Object constant) {
    if (constant instanceof Value value) {
      return value;
    }
    Object held = JavaValues.toEngine(constant);
    Typed typed =
        new Typed(new Expr.Constant(held), held == null ? FieldType.ANY : ColumnType.kindOf(held));
    return new Value(_ -> typed);
  }

  /** Equal to. With null it is never true; see {@link #isNull}. */
  public Condition eq(@Nullable Object other) {
    return compare(Comparison.EQUAL, other);
  }

  /** Not equal to. */
  public Condition ne(@Nullable Object other) {
    return compare(Comparison.NOT_EQUAL, other);
  }

  /** Less than. */
  public Condition lt(@Nullable Object other) {
    return compare(Comparison.LESS, other);
  }

  /** Less than or equal to. */
  public Condition le(@Nullable Object other) {
    return compare(Comparison.LESS_OR_EQUAL, other);
  }

  /** Greater than. */
  public Condition gt(@Nullable Object other) {
    return compare(Comparison.GREATER, other);
  }

  /** Greater than or equal to. */
  public Condition ge(@Nullable Object other) {
    return compare(Comparison.GREATER_OR_EQUAL, other);
  }

  /** From one value to another, both included. */
  public Condition between(@Nullable Object low, @Nullable Object high) {
    return ge(low).and(le(high));
  }

  /**
   * Text that matches a pattern, where {@code %} is any run of characters and {@code _} any one.
   */
  public Condition like(String pattern) {
    LikePattern compiled = new LikePattern(pattern, '%', '_', false);
    Value sample = of(pattern);
    return new Condition(
        (rows, wanted) -> {
          Typed text = lower(rows);
          text.requireComparableWith(sample.lower(rows));
          Expr matches = new Expr.Like(text.expr(), compiled, null);
          return wanted ? matches : Exprs.and(Exprs.isPresent(text.expr()), new Expr.Not(matches));
        });
  }

  /** True for null, and otherwise false. */
  public Condition isNull() {
    return isNotNull().not();
  }

  /** False for null, and otherwise true. */
  public Condition isNotNull() {
    return new Condition(
        (rows, wanted) -> {
          Expr present = Exprs.isPresent(lower(rows).expr());
          return wanted ? present : new Expr.Not(present);
        });
  }

  /** The sum of two numbers, or null if either is null. Integers that overflow are an error. */
  public Value plus(@Nullable Object other) {
    return calculate(Calculations.Operation.PLUS, other);
  }

  /** The difference, as for {@link #plus}. */
  public Value minus(@Nullable Object other) {
    return calculate(Calculations.Operation.MINUS, other);
  }

  /** The product, as for {@link #plus}. */
  public Value times(@Nullable Object other) {
    return calculate(Calculations.Operation.TIMES, other);
  }

  /**
   * The quotient. If either side is a decimal it has 16 places, and dividing by zero is an error.
   * Otherwise, even for integers, it is Java's division of doubles.
   */
  public Value dividedBy(@Nullable Object other) {
    return calculate(Calculations.Operation.DIVIDED_BY, other);
  }

  /** This value, or the other where this is null. */
  public Value orElse(@Nullable Object other) {
    return isNotNull().choose(this, other);
  }

  /**
   * In text that is JSON, as a file's nested values are, the value of an object's key. It is JSON
   * again, or null if there is no such key.
   */
  public Value field(String key) {
    return JsonParts.of(
        this, "field " + key, FieldType.STRING, json -> Objects.toString(json.field(key), null));
  }

  /** As {@link #field}, an array's member, counted from 0 or back from -1. */
  public Value element(int index) {
    return JsonParts.of(
        this,
        "element " + index,
        FieldType.STRING,
        json -> Objects.toString(json.element(index), null));
  }

  /** JSON as plain text: a string without its quotes, and null for JSON's null. */
  public Value asText() {
    return JsonParts.of(this, "asText", FieldType.STRING, JsonText::asText);
  }

  /** A JSON number as an exact decimal, and null for JSON's null. Any other value is an error. */
  public Value asNumber() {
    return JsonParts.of(this, "asNumber", FieldType.DECIMAL, JsonParts::number);
  }

  /** Least first, and nulls last. */
  public Order ascending() {
    return new Order(this, false, false);
  }

  /** Nulls first, and then the greatest. */
  public Order descending() {
    return new Order(this, true, true);
  }

  Typed lower(Relation rows) {
    return lowering.apply(rows);
  }

  private Condition compare(Comparison comparison, @Nullable Object other) {
    Value right = of(other);
    return new Condition(
        (rows, wanted) ->
            Condition.compare(
                wanted ? comparison : comparison.negated(), lower(rows), right.lower(rows)));
  }

  private Value calculate(Calculations.Operation operation, @Nullable Object other) {
    Value right = of(other);
    return new Value(rows -> Calculations.arithmetic(operation, lower(rows), right.lower(rows)));
  }
}
