package io.spindle.engine.function;

import java.lang.invoke.MethodHandle;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A pure function of values. The body defines it. The other properties are promises about the body
 * that let a plan run it without boxing.
 */
public final class ScalarFunction {
  /**
   * Computes the result. It is called from several threads, and neither keeps nor changes its
   * arguments.
   */
  public interface Body {
    @Nullable Object apply(@Nullable Object[] arguments);
  }

  /**
   * A public static method that gives the body's result for arguments of these types, none of them
   * null. The body calls the same method, and gives null if any argument is null.
   */
  public record Overload(Target target, Primitive result, List<Primitive> parameters) {}

  /** How generated code reaches an overload. */
  public sealed interface Target {
    /** By name, which needs a class that the engine's class loader sees. */
    record Named(Class<?> owner, String method) implements Target {}

    /** Through a handle, whichever class loader the method is from. */
    record Handle(MethodHandle handle) implements Target {}
  }

  /** What the length of a string counts. */
  public enum TextUnit {
    CHARS,
    CODE_POINTS
  }

  /** How a function of strings joins them. */
  public enum Joining {
    /** End to end, and any null gives null. */
    ALL,
    /** Those after the first that are not null, with the first between them. */
    PRESENT_WITH_SEPARATOR
  }

  private final String name;
  private final Body body;
  private final List<Overload> overloads = new ArrayList<>();
  private @Nullable Primitive result;
  private @Nullable Operator operator;
  private @Nullable Conversion conversion;
  private boolean skipsNull;
  private @Nullable TextUnit textUnit;
  private Function<List<Object>, @Nullable TextEdit> textEdit = _ -> null;
  private Function<List<Object>, @Nullable TextMeasure> textMeasure = _ -> null;
  private @Nullable Joining joining;
  private boolean spellsIntegers;
  private boolean dividesDecimals;

  private ScalarFunction(String name, Body body) {
    this.name = name;
    this.body = body;
  }

  public static ScalarFunction of(String name, Body body) {
    return new ScalarFunction(name, body);
  }

  /** Promises that every result is null or of this type. */
  public ScalarFunction returning(Primitive type) {
    ScalarFunction copy = copy();
    copy.result = type;
    return copy;
  }

  public ScalarFunction withOverload(
      Class<?> owner, String method, Primitive type, Primitive... parameters) {
    ScalarFunction copy = copy();
    copy.overloads.add(new Overload(new Target.Named(owner, method), type, List.of(parameters)));
    return copy;
  }

  /** Adds an overload whose types are the handle's. */
  public ScalarFunction withOverload(MethodHandle handle) {
    return withOverload(
        handle,
        Primitive.of(handle.type().returnType()),
        handle.type().parameterList().stream().map(Primitive::of).toList());
  }

  public ScalarFunction withOverload(
      MethodHandle handle, Primitive type, List<Primitive> parameters) {
    ScalarFunction copy = copy();
    copy.overloads.add(new Overload(new Target.Handle(handle), type, parameters));
    return copy;
  }

  /** Promises that on numbers this is the conversion, and that null gives null. */
  public ScalarFunction asConversion(Conversion meaning) {
    ScalarFunction copy = copy();
    copy.conversion = meaning;
    return copy;
  }

  /**
   * Promises that on numbers and dates this is the operator, and that a null operand gives null.
   */
  public ScalarFunction asOperator(Operator meaning) {
    ScalarFunction copy = copy();
    copy.operator = meaning;
    return copy;
  }

  /**
   * For an operator on numbers: a null operand is left out, so 5 - null is 5 and null - 5 is -5.
   * For any other function: its overloads hold only where no operand is null.
   */
  public ScalarFunction skippingNull() {
    ScalarFunction copy = copy();
    copy.skipsNull = true;
    return copy;
  }

  /** Promises that the result for one string is its length, and for null is null. */
  public ScalarFunction measuringText(TextUnit unit) {
    ScalarFunction copy = copy();
    copy.textUnit = unit;
    return copy;
  }

  /**
   * Promises that a null string gives null, and what the function does to one of ASCII characters,
   * given its further arguments; they may have no such form.
   */
  public ScalarFunction editingText(Function<List<Long>, @Nullable TextEdit> edit) {
    return editingTextBy(
        further ->
            further.stream().allMatch(Long.class::isInstance)
                ? edit.apply(further.stream().map(Long.class::cast).toList())
                : null);
  }

  /** The same for further arguments of any type. */
  public ScalarFunction editingTextBy(Function<List<Object>, @Nullable TextEdit> edit) {
    ScalarFunction copy = copy();
    copy.textEdit = edit;
    return copy;
  }

  /** As {@link #editingTextBy}, for any string and a result that has a lane. */
  public ScalarFunction measuringTextBy(Function<List<Object>, @Nullable TextMeasure> measure) {
    ScalarFunction copy = copy();
    copy.textMeasure = measure;
    return copy;
  }

  /** Promises that all the arguments are strings or null, and how they are joined. */
  public ScalarFunction joiningText(Joining how) {
    ScalarFunction copy = copy();
    copy.joining = how;
    return copy;
  }

  /**
   * Promises that an integer as the first argument gives its decimal digits, and null gives null.
   */
  public ScalarFunction spellingIntegers() {
    ScalarFunction copy = copy();
    copy.spellsIntegers = true;
    return copy;
  }

  public @Nullable TextEdit textEdit(List<Object> furtherArguments) {
    return textEdit.apply(furtherArguments);
  }

  public @Nullable TextMeasure textMeasure(List<Object> furtherArguments) {
    return textMeasure.apply(furtherArguments);
  }

  public @Nullable Joining joining() {
    return joining;
  }

  /**
   * Promises the quotient of two exact numbers as a decimal of 16 digits or more, or null for null.
   */
  public ScalarFunction dividingDecimals() {
    ScalarFunction copy = copy();
    copy.dividesDecimals = true;
    return copy;
  }

  public boolean dividesDecimals() {
    return dividesDecimals;
  }

  public boolean spellsIntegers() {
    return spellsIntegers;
  }

  public @Nullable Object apply(@Nullable Object... arguments) {
    return body.apply(arguments);
  }

  public Body body() {
    return body;
  }

  public String name() {
    return name;
  }

  public List<Overload> overloads() {
    return Collections.unmodifiableList(overloads);
  }

  public @Nullable Primitive result() {
    return result;
  }

  public @Nullable Operator operator() {
    return operator;
  }

  public boolean skipsNull() {
    return skipsNull;
  }

  public @Nullable Conversion conversion() {
    return conversion;
  }

  public @Nullable TextUnit textUnit() {
    return textUnit;
  }

  @Override
  public String toString() {
    return name;
  }

  private ScalarFunction copy() {
    return withBody(body);
  }

  /** The same promises about another body, such as one that checks the arguments first. */
  public ScalarFunction withBody(Body replacement) {
    ScalarFunction copy = new ScalarFunction(name, replacement);
    copy.overloads.addAll(overloads);
    copy.result = result;
    copy.operator = operator;
    copy.skipsNull = skipsNull;
    copy.conversion = conversion;
    copy.textUnit = textUnit;
    copy.textEdit = textEdit;
    copy.textMeasure = textMeasure;
    copy.joining = joining;
    copy.spellsIntegers = spellsIntegers;
    copy.dividesDecimals = dividesDecimals;
    return copy;
  }
}
