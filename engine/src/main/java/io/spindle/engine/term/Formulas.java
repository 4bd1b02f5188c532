package io.spindle.engine.term;

import io.spindle.engine.codegen.KernelCache;
import io.spindle.engine.codegen.Op;
import io.spindle.engine.column.Dictionary;
import io.spindle.engine.column.FieldVersion;
import io.spindle.engine.column.LaneStatistics;
import io.spindle.engine.column.Lanes;
import io.spindle.engine.column.Overlay;
import io.spindle.engine.column.Type;
import io.spindle.engine.function.Primitive;
import io.spindle.engine.function.ScalarFunction;
import io.spindle.engine.plan.Expr;
import io.spindle.engine.plan.RowValues;
import io.spindle.engine.plan.Semantics;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.invoke.MethodHandle;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Binds the computing nodes of expressions for one pipeline, each to the fastest form its operands
 * allow.
 */
public final class Formulas {
  // A table repays itself if its entries are far fewer than the rows, or just few.
  private static final int ROWS_PER_ENTRY = 4;
  private static final int FEW_ENTRIES = 32;

  private final KernelCache kernels;
  private final boolean typed;
  private final int rows;
  private final Logic logic = new Logic(this);
  private final Calculation calculation = new Calculation(this);
  private final Conversions conversions = new Conversions(this);

  /** Unless {@code typed}, every node is interpreted on boxed values. */
  public Formulas(KernelCache kernels, boolean typed, int rows) {
    this.kernels = kernels;
    this.typed = typed;
    this.rows = rows;
  }

  public boolean areTyped() {
    return typed;
  }

  public KernelCache kernels() {
    return kernels;
  }

  int rows() {
    return rows;
  }

  public Logic logic() {
    return logic;
  }

  /** Whether a term is computed by the interpreter, a boxed value at a time. */
  public static boolean isBoxed(Term term) {
    return term instanceof Formula formula && !formula.isGenerated();
  }

  /** A term to which a name is given, and which may therefore be mentioned many times. */
  public static Term named(Term term) {
    return term instanceof Formula formula && !(term instanceof InRange)
        ? new Shared(formula)
        : term;
  }

  /** The top node of an expression, over its bound operands. */
  public Term bind(Expr expr, List<Term> operands) {
    Formula.Meaning meaning = values -> Semantics.of(expr, values);
    if (!typed) {
      return boxed(Type.Simple.ANY, LaneStatistics.UNKNOWN, true, operands, meaning);
    }
    Term first = operands.isEmpty() ? Literal.of(null) : operands.getFirst();
    Term direct =
        switch (expr) {
          case Expr.Call call -> call(call.function(), operands, meaning);
          case Expr.Compare compare ->
              logic.compare(compare.comparison(), first, operands.get(1), meaning);
          case Expr.Like like when ComputedText.hasBytes(first) ->
              TextFunction.like(first, like.pattern());
          case Expr.And _ -> logic.connect(operands, true, meaning);
          case Expr.Or _ -> logic.connect(operands, false, meaning);
          case Expr.Not _ -> logic.not(first);
          case Expr.If _ -> logic.choose(first, operands.get(1), operands.get(2), meaning);
          case Expr.Field field when first.type() instanceof Type.Reference ->
              load(field.values(), first);
          case Expr.Lookup lookup -> Probe.of(lookup.index(), operands, this);
          case Expr.At at when first.type() == Type.Simple.INTEGER -> new Load(at.values(), first);
          case Expr.RecordAt at when first.type() == Type.Simple.INTEGER ->
              at.rows() == null
                  ? Retyped.of(first, new Type.Reference(at.store()))
                  : new Load(at.rows(), first);
          default -> null;
        };
    if (direct != null) {
      return direct;
    }
    boolean isTest = expr instanceof Expr.Compare || expr instanceof Expr.Like;
    Primitive declared = expr instanceof Expr.Call call ? call.function().result() : null;
    Type type =
        isTest ? Type.Simple.BOOLEAN : declared == null ? Type.Simple.ANY : typeOf(declared);
    Term perEntry =
        type == Type.Simple.ANY && expr instanceof Expr.Call
            ? PerEntry.of(operands, meaning, rows)
            : null;
    if (perEntry != null) {
      return perEntry;
    }
    boolean neverFails =
        expr.mapOperands(_ -> Expr.Constant.TRUE).neverFails() && !(expr instanceof Expr.Field);
    return boxed(type, Term.anyValue(type, !isTest), !neverFails, operands, meaning);
  }

  /** A float for each number, which is the same for equal numbers and orders as they do. */
  public Term canonicalFloat(Term number) {
    return generated(
        Type.Simple.FLOAT,
        Term.anyValue(Type.Simple.FLOAT, number.isNullable()),
        false,
        List.of(number),
        values ->
            row ->
                values.getFirst().at(row) instanceof Number value
                    ? (Object) (value.doubleValue() + 0.0)
                    : null,
        code ->
            code.define(
                code.asFloat(number).with(Opcode.DADD, new Op.Constant(0, TypeKind.DOUBLE)),
                code.value(number).isNull()));
  }

  /** Of a NUMBER term, the integers or else the floats, with null in place of the others. */
  public Term partOfNumber(Term number, boolean integers) {
    Type type = integers ? Type.Simple.INTEGER : Type.Simple.FLOAT;
    LaneStatistics range =
        LaneStatistics.between(-Lanes.NUMBER_INTEGER_LIMIT, Lanes.NUMBER_INTEGER_LIMIT, true);
    return generated(
        type,
        integers ? range : Term.anyValue(type, true),
        false,
        List.of(number),
        values ->
            row -> {
              Object value = values.getFirst().at(row);
              return (value instanceof Long) == integers ? value : null;
            },
        code -> {
          Code.Value value = code.value(number);
          Op isInteger = Code.lanes(TypeKind.BOOLEAN, "isInteger", value.op());
          Op part =
              Code.lanes(Code.kindOf(type), integers ? "numberToInteger" : "toFloat", value.op());
          return code.define(part, value.isNull().or(integers ? isInteger.not() : isInteger));
        });
  }

  /**
   * A formula for the interpreter: once for each value of its only operand that varies, if they are
   * few.
   */
  Term boxed(
      Type type,
      LaneStatistics statistics,
      boolean canFail,
      List<Term> operands,
      Formula.Meaning meaning) {
    Term table = tabulate(operands, meaning);
    return table != null
        ? table
        : new Formula(type, statistics, canFail, operands, meaning, null, kernels);
  }

  Formula generated(
      Type type,
      LaneStatistics statistics,
      boolean canFail,
      List<Term> operands,
      Formula.Meaning meaning,
      Formula.Emitter emitter) {
    return new Formula(type, statistics, canFail, operands, meaning, emitter, kernels);
  }

  /** Whether a type holds integers or floats. */
  public static boolean isNumber(Type type) {
    return type == Type.Simple.INTEGER || type == Type.Simple.NUMBER || isFloat(type);
  }

  public static boolean isFloat(Type type) {
    return type == Type.Simple.FLOAT || type instanceof Type.ScaledFloat;
  }

  private static Term load(FieldVersion field, Term record) {
    Overlay overlay = field.overlay();
    return overlay == null ? new Load(field.column(), record) : OverlayLoad.of(overlay, record);
  }

  private @Nullable Term call(
      ScalarFunction function, List<Term> operands, Formula.Meaning meaning) {
    if (function.operator() != null) {
      return calculation.apply(function.operator(), function.skipsNull(), operands, meaning);
    }
    if (function.conversion() != null) {
      return conversions.apply(function.conversion(), operands, meaning);
    }
    if (function.dividesDecimals()) {
      Term table = PerEntry.of(operands, meaning, rows);
      return table != null ? table : Quotient.of(operands, meaning, kernels);
    }
    Term onBytes = operands.isEmpty() ? null : onBytes(function, operands, meaning);
    if (onBytes != null) {
      return onBytes;
    }
    for (ScalarFunction.Overload overload : function.overloads()) {
      if (accepts(overload, operands)
          && !(function.skipsNull() && operands.stream().anyMatch(Term::isNullable))) {
        Term table = tabulate(operands, meaning);
        return table != null ? table : call(overload, operands, meaning);
      }
    }
    return null;
  }

  private @Nullable Term onBytes(
      ScalarFunction function, List<Term> operands, Formula.Meaning meaning) {
    Primitive result = function.result();
    Term measured =
        TextFunction.call(function, operands, result == null ? Type.Simple.ANY : typeOf(result));
    Term written = measured == null ? TextWriters.call(function, operands) : null;
    Term table = written == null ? null : tabulate(operands, meaning);
    return measured != null ? measured : table != null ? table : written;
  }

  private static boolean accepts(ScalarFunction.Overload overload, List<Term> operands) {
    return overload.parameters().size() == operands.size()
        && IntStream.range(0, operands.size())
            .allMatch(
                i -> {
                  Type type = operands.get(i).type();
                  return typeOf(overload.parameters().get(i))
                      .equals(isFloat(type) ? Type.Simple.FLOAT : type);
                });
  }

  private Term call(
      ScalarFunction.Overload overload, List<Term> operands, Formula.Meaning meaning) {
    Type type = typeOf(overload.result());
    return generated(
        type,
        Term.anyValue(type, operands.stream().anyMatch(Term::isNullable)),
        true,
        operands,
        meaning,
        code -> {
          List<Op> arguments =
              operands.stream()
                  .map(
                      operand ->
                          isFloat(operand.type())
                              ? code.asFloat(operand)
                              : code.value(operand).op())
                  .toList();
          Op call =
              switch (overload.target()) {
                case ScalarFunction.Target.Named(Class<?> owner, String method) ->
                    new Op.Call(owner, method, arguments, Code.kindOf(type));
                case ScalarFunction.Target.Handle(MethodHandle handle) ->
                    new Op.Invoke(handle, arguments, Code.kindOf(type));
              };
          return code.define(
              type == Type.Simple.INTEGER ? Code.lanes(TypeKind.LONG, "ofInteger", call) : call,
              code.anyNull(operands));
        });
  }

  private @Nullable Term tabulate(List<Term> operands, Formula.Meaning meaning) {
    List<Term> varying =
        operands.stream().filter(each -> !(each instanceof Literal)).distinct().toList();
    if (!typed || varying.size() != 1) {
      return null;
    }
    Term operand = varying.getFirst();
    Term input = operand instanceof Tabulated table ? table.input() : operand;
    long entries = input.statistics().span();
    if (!input.type().isOrdered()
        || input.failsEagerly()
        || input.canFail()
        || entries > Math.clamp(rows / ROWS_PER_ENTRY, FEW_ENTRIES, Dictionary.MAX_ENTRIES)) {
      return null;
    }
    return Tabulated.ofValues(
        input,
        values ->
            meaning.of(
                operands.stream()
                    .<RowValues>map(
                        each ->
                            switch (each) {
                              case Literal literal -> _ -> literal.value();
                              case Tabulated table -> table.entries();
                              default -> values;
                            })
                    .toList()));
  }

  private static Type typeOf(Primitive primitive) {
    return switch (primitive) {
      case BOOLEAN -> Type.Simple.BOOLEAN;
      case INTEGER -> Type.Simple.INTEGER;
      case FLOAT -> Type.Simple.FLOAT;
      case DATE -> Type.Simple.DATE;
      case DATETIME -> Type.Simple.DATETIME;
    };
  }
}
