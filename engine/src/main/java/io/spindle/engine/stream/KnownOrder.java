package io.spindle.engine.stream;

import io.spindle.engine.plan.Expr;
import io.spindle.engine.plan.Plan;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Tells when a sort need not look beyond each piece, and when a join needs no sort. */
final class KnownOrder {
  private KnownOrder() {}

  /** Whether no row of the sort's input belongs before a row of an earlier piece. */
  static boolean holdsBetweenPieces(Plan.Sort sort) {
    List<Expr> wanted = sort.keys().stream().map(Plan.SortKey::value).toList();
    List<? extends Expr> known = betweenPieces(sort.input());
    return sort.limit() == Plan.Sort.ALL
        && sort.keys().stream().allMatch(key -> !key.descending() && key.nullsFirst())
        && wanted.size() <= known.size()
        && wanted.equals(known.subList(0, wanted.size()));
  }

  /** Whether both sides of a join ascend by its key. */
  static boolean holdsForBothSides(Plan.Join join) {
    return Collections.indexOfSubList(ofRows(join.left()), join.leftKey()) == 0
        && Collections.indexOfSubList(ofRows(join.right()), join.rightKey()) == 0;
  }

  private static List<? extends Expr> ofRows(Plan plan) {
    return switch (plan) {
      case Plan.Filter _, Plan.Project _ -> ofRows(plan.inputs().getFirst());
      case Plan.Join join when join.kind().onlyFilters() && holdsForBothSides(join) ->
          join.leftKey();
      case Plan.Scan scan -> betweenPieces(scan);
      default -> List.of();
    };
  }

  private static List<? extends Expr> betweenPieces(Plan plan) {
    return switch (plan) {
      case Plan.Filter filter -> betweenPieces(filter.input());
      case Plan.Project project -> betweenPieces(project.input());
      // See Groups.of.
      case Plan.Aggregate group when !group.adjacent() ->
          group.keys().stream().map(Plan.Assignment::symbol).toList();
      case Plan.Scan scan ->
          scan.source().order().stream()
              .map(
                  index ->
                      scan.columns().stream().filter(column -> column.index() == index).findFirst())
              .takeWhile(Optional::isPresent)
              .map(column -> column.orElseThrow().symbol())
              .toList();
      default -> List.of();
    };
  }
}
