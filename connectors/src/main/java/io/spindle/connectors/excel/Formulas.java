package io.spindle.connectors.excel;

import io.spindle.engine.sheet.Area;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which cells a workbook's formulas read. Spindle computes none, so after a change it must know
 * whose stored results are out of date. Where that cannot be told, they are.
 */
final class Formulas {
  /** Hears of a formula's element. */
  interface Listener {
    void formula(int row, int column, Element formula);
  }

  private static final int BYTES_PER_OBJECT = 64;

  /** Each sweep follows a chain of any length, as long as it keeps its direction. */
  private static final int MOST_SWEEPS = 50;

  private static final String CORNER = "\\$?[A-Z]{1,3}\\$?\\d+";
  private static final Pattern TOKEN =
      Pattern.compile(
          "\"[^\"]*+\"|#[A-Z/0]++[!?]?"
              + "|(?:(?<sheet>[\\p{L}\\p{N}_.]++|(?:'[^']*+')++)!)?(?<area>"
              + (CORNER + "(?::" + CORNER + ")?|\\$?[A-Z]{1,3}:\\$?[A-Z]{1,3}|\\$?\\d+:\\$?\\d+")
              + ")(?![\\p{L}\\p{N}_.(!\\[])"
              + "|\\d[\\d.]*+(?:E[+-]?\\d++)?|(?<word>[\\p{L}_\\\\][\\p{L}\\p{N}_.]*+\\(?|[\\[':])");
  private static final Pattern COORDINATE = Pattern.compile("\\$?(?:[A-Z]+|\\d+)");
  private static final Set<String> UNTRACEABLE = Set.of("INDIRECT(", "OFFSET(");

  private record Input(int sheet, Area area) {}

  /** The inputs are null if they may be anywhere. */
  private record Formula(int sheet, Area result, @Nullable List<Input> inputs) {}

  /** The first of some cells that share a formula. */
  private record Model(int row, int column, String text) {}

  private final Map<String, Integer> sheetsByName = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final List<Formula> formulas = new ArrayList<>();
  private final Book book;
  private long objects;

  Formulas(Book book) {
    this.book = book;
    book.sheets().forEach(sheet -> sheetsByName.put(sheet.name(), sheetsByName.size()));
  }

  Listener listenerFor(int sheet) {
    Map<String, Model> shared = new HashMap<>();
    return (row, column, element) -> {
      Model model = new Model(row, column, element.text());
      boolean isShared = element.get("t").equals("shared");
      if (isShared && model.text().isEmpty()) {
        model = shared.getOrDefault(element.get("si"), model);
      } else if (isShared) {
        shared.put(element.get("si"), model);
      }
      List<Input> inputs =
          inputsOf(model.text(), sheet, row - model.row(), column - model.column());
      Area array = isShared ? null : Area.parse(element.get("ref"));
      formulas.add(new Formula(sheet, array == null ? Area.ofCell(row, column) : array, inputs));
      objects += 2 + (inputs == null ? 0 : inputs.size());
      book.engine()
          .memory()
          .require(objects * BYTES_PER_OBJECT, "the formulas of " + book.file().name());
    };
  }

  /** Given each sheet's changed cells, finds its formulas that are out of date. */
  List<CellSet> staleAfter(List<CellSet> changed) {
    List<CellSet> stale =
        new ArrayList<>(Stream.generate(CellSet::new).limit(changed.size()).toList());
    List<Formula> rest = formulas;
    for (int sweep = 0, before = -1; rest.size() != before; sweep++) {
      before = rest.size();
      List<Formula> fresh = new ArrayList<>();
      for (Formula formula : rest) {
        if (sweep == MOST_SWEEPS || reads(formula, changed) || reads(formula, stale)) {
          stale.get(formula.sheet()).add(formula.result());
        } else {
          fresh.add(formula);
        }
      }
      rest = fresh.reversed();
    }
    return stale;
  }

  private static boolean reads(Formula formula, List<CellSet> cells) {
    List<Input> inputs = formula.inputs();
    return inputs == null
        || inputs.stream().anyMatch(input -> cells.get(input.sheet()).overlaps(input.area()));
  }

  private @Nullable List<Input> inputsOf(String text, int ownSheet, int down, int across) {
    List<Input> inputs = new ArrayList<>();
    for (Matcher token = TOKEN.matcher(text); token.find(); ) {
      String word = token.group("word");
      if (word != null
          && (word.endsWith("(") ? UNTRACEABLE.contains(word) : !word.matches("TRUE|FALSE"))) {
        return null;
      }
      if (token.group("area") != null) {
        String name = token.group("sheet");
        Integer sheet =
            name == null
                ? Integer.valueOf(ownSheet)
                : sheetsByName.get(name.replaceAll("^'|'$", "").replace("''", "'"));
        Area area = Area.parse(moved(token.group("area"), down, across));
        if (sheet == null || area == null) {
          return null;
        }
        inputs.add(new Input(sheet, area));
      }
    }
    return text.isEmpty() ? null : List.copyOf(inputs);
  }

  private static String moved(String area, int down, int across) {
    return COORDINATE
        .matcher(area)
        .replaceAll(
            found -> {
              String part = found.group();
              if (part.startsWith("$") || part.length() > "1048576".length()) {
                return part.replace("$", "");
              }
              return Character.isDigit(part.charAt(0))
                  ? String.valueOf(Integer.parseInt(part) + down)
                  : Area.letters(Math.max(0, Area.columnOf(part) + across));
            });
  }
}
