package io.spindle.spl.runtime;

import static java.util.Objects.requireNonNull;

import io.spindle.engine.error.ErrorCode;
import io.spindle.engine.error.Origin;
import io.spindle.engine.error.SpindleException;
import io.spindle.engine.value.ValueText;
import io.spindle.spl.syntax.Arguments;
import io.spindle.spl.syntax.Syntax;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The one declaration of a function. Argument checks, error text, help and the reference page come
 * from it, and its examples run as tests.
 */
public final class SplFunction {
  /** Where a function is written. */
  public enum Placement {
    GLOBAL,
    MEMBER,
    /** In the arguments of {@code groups} and its kin. */
    AGGREGATE
  }

  /** What one call of a global function does each time it is evaluated. */
  public interface Body {
    @Nullable Object run(Frame frame);

    /** As {@link Node#specialised}. */
    default Body specialised() {
      return this;
    }
  }

  /** A global function's body where a member function's is expected. */
  record GlobalBody(Body body) implements MemberBody<Object> {
    @Override
    public @Nullable Object run(Object receiver, Frame frame) {
      return body.run(frame);
    }
  }

  /** What one call of a member function does each time it is evaluated. */
  public interface MemberBody<R> {
    @Nullable Object run(R receiver, Frame frame);
  }

  /** A name that the function's forms use. */
  public record Parameter(String name, Kind<?> kind, String doc) {}

  /** Letters after {@code @}, and the constant that stands for them, if any. */
  public record Option(String letters, @Nullable Enum<?> value, String doc) {}

  /** An expression and its value, as JSON. */
  public record Example(String expression, String result) {}

  private final Declaration<?> declared;
  private final List<Form> forms = new ArrayList<>();
  private final Function<Call, MemberBody<Object>> body;

  SplFunction(Declaration<?> declared, Function<Call, MemberBody<Object>> body) {
    this.declared = declared;
    this.body = body;
    for (String form :
        declared.forms.isEmpty() ? List.of(declared.impliedForm.toString()) : declared.forms) {
      forms.add(new Form(form));
    }
  }

  public static Declaration<Object> global(String name) {
    return new Declaration<>(Placement.GLOBAL, Kind.ANY, name);
  }

  public static <R> Declaration<R> member(Kind<R> receiver, String name) {
    return new Declaration<>(Placement.MEMBER, receiver, name);
  }

  public static Declaration<Object> aggregate(String name) {
    return new Declaration<>(Placement.AGGREGATE, Kind.ANY, name);
  }

  public String name() {
    return declared.name;
  }

  public Placement placement() {
    return declared.placement;
  }

  public Kind<?> receiver() {
    return declared.receiver;
  }

  public String doc() {
    return declared.doc;
  }

  public List<Parameter> parameters() {
    return List.copyOf(declared.parameters.values());
  }

  public List<Option> options() {
    return Collections.unmodifiableList(declared.options);
  }

  public List<Example> examples() {
    return Collections.unmodifiableList(declared.examples);
  }

  /** Whether it changes its receiver or an argument. */
  public boolean mutates() {
    return declared.mutates;
  }

  /** The effect that some of its calls have. */
  public Effect effect() {
    return declared().effect;
  }

  /** Whether it is a pure function of values, so that {@link Call#scalar} can stand for a call. */
  public boolean isScalar() {
    return declared.scalar != null;
  }

  /** The name as it is written in a call, such as {@code A.select}. */
  public String title() {
    return (placement() == Placement.MEMBER ? receiver().symbol() + "." : "") + name();
  }

  /** Each way to call it, such as {@code A.pmax(x?,k?)}. */
  public List<String> signatures() {
    return forms.stream().map(form -> title() + "(" + form.text() + ")").toList();
  }

  /** The names that its forms use but that it does not declare. */
  public List<String> undeclaredParameters() {
    return forms.stream()
        .flatMap(form -> form.names().stream())
        .filter(name -> !declared.parameters.containsKey(name))
        .toList();
  }

  /** Matches a call's arguments to the first form that they fit. */
  public Call call(String options, Arguments arguments, Origin origin, Binder binder) {
    for (int form = 0; form < forms.size(); form++) {
      List<Form.Match> matches = forms.get(form).match(arguments);
      if (matches != null) {
        List<Bindings.Place> places = new ArrayList<>();
        for (Form.Match match : matches) {
          Parameter parameter = requireNonNull(declared.parameters.get(match.name()), match.name());
          Syntax syntax = match.syntax();
          places.add(
              new Bindings.Place(
                  parameter,
                  match.section(),
                  match.item(),
                  syntax == null ? null : new Argument(this, parameter, syntax, binder)));
        }
        return new Call(this, form, options, arguments, places, origin, binder);
      }
    }
    throw misuse(ErrorCode.BAD_ARGUMENT, "the arguments are missing, too many or wrongly separated")
        .at(origin);
  }

  /** An error that names this function and shows how to call it. */
  public SpindleException misuse(ErrorCode code, String problem) {
    return new SpindleException(
        code, title() + ": " + problem + "; usage: " + String.join(" or ", signatures()));
  }

  SpindleException wrongType(Parameter parameter, String expected, @Nullable Object value) {
    return misuse(
        ErrorCode.TYPE_MISMATCH,
        parameter.name() + " must be " + expected + ", not " + ValueText.describe(value));
  }

  Declaration<?> declared() {
    return declared;
  }

  MemberBody<Object> bind(Call call) {
    return body.apply(call);
  }
}
