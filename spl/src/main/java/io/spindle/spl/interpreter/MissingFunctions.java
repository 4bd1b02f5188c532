package io.spindle.spl.interpreter;

import io.spindle.engine.error.ErrorCode;
import io.spindle.engine.error.SpindleException;
import io.spindle.engine.error.Suggestions;
import io.spindle.engine.value.ValueText;
import io.spindle.spl.runtime.Catalog;
import io.spindle.spl.runtime.SplFunction;
import io.spindle.spl.runtime.SplFunction.Placement;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Says why a call finds no function: it is misspelt, misplaced, or part of SPL that Spindle lacks.
 */
final class MissingFunctions {
  /** The global functions of SPL, whether Spindle has them or not. */
  private static final String GLOBALS =
      """
      E I T abs acos acosh age and arguments asc asin asinh atan atanh avg base64 between bin
      bits blob bool call callx cand canvas case ceil cellname channel char chardetect
      charencode chn clipboard cmp combin concat connect cor cos cosh count create cum cursor
      date datetime day days decimal deq det digits directory dis elapse env eval exp fact file
      filename fill float floor format func gcd get hash hex hosts hour httpfile
      httpupload if ifa ifdate ifn ifnumber ifr ifstring ift iftime ifv inf int interval inverse
      invoke isalpha isdigit islower isupper jdbccall join joinx json jvm k lcm left len lg like
      linefit ln lock long lower mae max md5 memory mid millisecond min minute mode month
      movefile mse mul new norm not now ntile number nvl or output pad parse pdate pearson
      periods permut pi polyfit pos power product pseudo rand rands range rank ranki rankm
      register remainder replace rgb right round second seq shift sign sin sinh sleep spearman
      splserver sqrt string substr sum syncfile system tan tanh time to transpose trim typeof
      upper urlencode uuid var vdbase workday workdays xjoin xjoinx xml xor year z
      """;

  private static final String MEMBERS =
      """
      align alter append archive array attach avg avgif begin bits calc cand cgroups close
      commit concat conj conjx contain copy cor count countif create cuboid cumulate cursor
      date delete derive diff draw dup enum eq error execute exists export fetch field find
      fjoin fname fno group groupc groupi groupn groups groupx hlink home htmlparse icount
      icursor id ifind ifn import index insert inv isect iselect isolate iterate join joinx key
      keys len list load lock lookup m max maxif maxp mcursor median memory merge mergex min
      minif minp mode modify move name new news nodes nvl open p pad paste path penum pfind
      pivot pjoin plot pmax pmin pos prior proc property proportion pseg pselect psort ptop
      purge push query r range rank ranks read record regex rename reset result retrieve
      rollback row run rvs save saveblob savepoint sbs segp select shift size skip sort sortx
      split sqlparse sqltranslate step structure sum sumif swap switch to top total
      union update v words write xunion
      """;

  private MissingFunctions() {}

  static SpindleException global(String name, Catalog catalog, Set<String> otherNames) {
    if (lists(GLOBALS, name)) {
      return unsupported(name + "()");
    }
    if (catalog.aggregate(name) != null || !catalog.members(name).isEmpty()) {
      return new SpindleException(
          ErrorCode.UNKNOWN_NAME,
          "no function " + name + " here; it needs a subject, as in A." + name + "(…)");
    }
    Set<String> known = catalog.names(Placement.GLOBAL);
    known.addAll(otherNames);
    return Suggestions.unknown("function", name, known);
  }

  static SpindleException member(String name, @Nullable Object subject, Catalog catalog) {
    List<SplFunction> functions = catalog.members(name);
    if (!functions.isEmpty()) {
      String receivers =
          functions.stream()
              .map(function -> function.receiver().description())
              .distinct()
              .collect(Collectors.joining(" or "));
      return new SpindleException(
          ErrorCode.TYPE_MISMATCH,
          "." + name + "() works on " + receivers + ", not on " + ValueText.describe(subject));
    }
    if (lists(MEMBERS, name)) {
      return unsupported("." + name + "()");
    }
    if (catalog.global(name) != null) {
      return new SpindleException(
          ErrorCode.UNKNOWN_NAME,
          "no member function "
              + name
              + "; write "
              + name
              + "(…) with the value inside the brackets");
    }
    return Suggestions.unknown("function", name, catalog.names(Placement.MEMBER));
  }

  private static boolean lists(String names, String name) {
    return Arrays.asList(names.split("\\s", -1)).contains(name);
  }

  private static SpindleException unsupported(String function) {
    return new SpindleException(
        ErrorCode.UNSUPPORTED, "Spindle does not have SPL's function " + function);
  }
}
