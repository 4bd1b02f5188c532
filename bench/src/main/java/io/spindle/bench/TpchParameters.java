package io.spindle.bench;

import static java.util.stream.Collectors.joining;

import io.trino.tpch.Distribution;
import io.trino.tpch.Distributions;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Draws one query's parameters from the ranges of the TPC-H specification, the same each time. */
final class TpchParameters {
  private static final Distributions LISTS = Distributions.getDefaultDistributions();

  private final int query;
  private final double scale;
  private final Random random;

  TpchParameters(int query, double scale) {
    this.query = query;
    this.scale = scale;
    this.random = new Random(query);
  }

  /** The query's text, with the next draw in the places of its validation parameters. */
  String drawnInto(String text) {
    Map<String, String> drawn = draw();
    String plain = text.replaceAll("\\s+", " ");
    for (String old : drawn.keySet()) {
      if (!plain.contains(old)) {
        throw new IllegalStateException("q" + query + " has no parameter " + old);
      }
    }
    return Pattern.compile(drawn.keySet().stream().map(Pattern::quote).collect(joining("|")))
        .matcher(plain)
        .replaceAll(old -> Matcher.quoteReplacement(drawn.getOrDefault(old.group(), "")));
  }

  private Map<String, String> draw() {
    String region = any(LISTS.getRegions());
    List<String> nations = some(LISTS.getNations().getValues(), 2);
    String nation = nations.getFirst();
    String type = any(LISTS.getPartTypes());
    String year = between(1993, 1997) + "-01-01";
    return switch (query) {
      case 1 -> Map.of("'90'", "'" + between(60, 120) + "'");
      case 2 ->
          Map.of(
              "= 15",
              "= " + between(1, 50),
              "BRASS",
              type.substring(type.lastIndexOf(' ') + 1),
              "EUROPE",
              region);
      case 3 ->
          Map.of(
              "BUILDING",
              any(LISTS.getMarketSegments()),
              "1995-03-15",
              LocalDate.of(1995, 3, between(1, 31)).toString());
      case 4 -> Map.of("1993-07-01", month(0, 57));
      case 5 -> Map.of("ASIA", region, "1994-01-01", year);
      case 6 ->
          Map.of("1994-01-01", year, "0.06", "0.0" + between(2, 9), "< 24", "< " + between(24, 25));
      case 7 -> Map.of("FRANCE", nation, "GERMANY", nations.getLast());
      case 8 ->
          Map.of("BRAZIL", nation, "AMERICA", regionOf(nation), "ECONOMY ANODIZED STEEL", type);
      case 9 -> Map.of("green", any(LISTS.getPartColors()));
      case 10 -> Map.of("1993-10-01", month(1, 24));
      case 11 ->
          Map.of(
              "GERMANY",
              nation,
              "0.0001",
              new BigDecimal("0.0001")
                  .divide(BigDecimal.valueOf(scale), MathContext.DECIMAL32)
                  .toPlainString());
      case 12 -> {
        List<String> modes = some(LISTS.getShipModes().getValues(), 2);
        yield Map.of("MAIL", modes.getFirst(), "SHIP", modes.getLast(), "1994-01-01", year);
      }
      case 13 ->
          Map.of(
              "special", some(List.of("special", "pending", "unusual", "express"), 1).getFirst(),
              "requests",
                  some(List.of("packages", "requests", "accounts", "deposits"), 1).getFirst());
      case 14 -> Map.of("1995-09-01", month(0, 59));
      case 15 -> Map.of("1996-01-01", month(0, 57));
      case 16 ->
          Map.of(
              "Brand#45", brand(),
              "MEDIUM POLISHED", type.substring(0, type.lastIndexOf(' ')),
              "49, 14, 23, 45, 19, 3, 36, 9", numbers(1, 50, 8, ""));
      case 17 -> Map.of("Brand#23", brand(), "MED BOX", any(LISTS.getPartContainers()));
      case 18 -> Map.of("> 300", "> " + between(312, 315));
      case 19 -> {
        int small = between(1, 10);
        int medium = between(10, 20);
        int large = between(20, 30);
        yield Map.of(
            "Brand#12",
            brand(),
            "Brand#23",
            brand(),
            "Brand#34",
            brand(),
            quantities(1),
            quantities(small),
            quantities(10),
            quantities(medium),
            quantities(20),
            quantities(large));
      }
      case 20 -> Map.of("forest", any(LISTS.getPartColors()), "1994-01-01", year, "CANADA", nation);
      case 21 -> Map.of("SAUDI ARABIA", nation);
      default -> Map.of("'13', '31', '23', '29', '30', '18', '17'", numbers(10, 34, 7, "'"));
    };
  }

  /** The generator keeps each nation's region as its weight. */
  private static String regionOf(String nation) {
    Distribution nations = LISTS.getNations();
    return LISTS.getRegions().getValue(nations.getWeight(nations.getValues().indexOf(nation)));
  }

  private static String quantities(int least) {
    return ">= %d AND l_quantity <= %d + 10".formatted(least, least);
  }

  /** The first day of a month, counted from January 1993. */
  private String month(int first, int last) {
    return LocalDate.of(1993, 1, 1).plusMonths(between(first, last)).toString();
  }

  private String brand() {
    return "Brand#" + between(1, 5) + between(1, 5);
  }

  private String numbers(int least, int most, int count, String quote) {
    return String.join(
        ", ",
        some(IntStream.rangeClosed(least, most).mapToObj(n -> quote + n + quote).toList(), count));
  }

  private int between(int least, int most) {
    return random.nextInt(least, most + 1);
  }

  private String any(Distribution list) {
    return list.getValue(random.nextInt(list.size()));
  }

  private List<String> some(List<String> all, int count) {
    List<String> shuffled = new ArrayList<>(all);
    Collections.shuffle(shuffled, random);
    return shuffled.subList(0, count);
  }
}
