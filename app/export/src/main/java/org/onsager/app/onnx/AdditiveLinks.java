package org.onsager.app.onnx;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.onsager.scorer.model.AdditiveTerm;
import org.onsager.scorer.model.TermAxis;
import org.onsager.scorer.model.TermValues;
import org.onsager.scorer.row.CalendarField;

/** Sums of additive terms, as the scorer's {@link TermValues} finds them. */
final class AdditiveLinks {
  /**
   * Where the rows lie along an axis.
   *
   * @param cell a valid one even where the level is unknown
   * @param toward on a curve, the next cell and each row's share in it
   * @param unknown where the axis's terms add nothing, if that can happen
   */
  private record Position(Tensor cell, Optional<Neighbour> toward, Optional<Tensor> unknown) {}

  private record Neighbour(Tensor cell, Tensor share) {}

  private final Graph graph;
  private final Tensor design;
  private final Map<TermAxis, Position> positions = new HashMap<>();

  private AdditiveLinks(Tensor design) {
    this.graph = design.graph();
    this.design = design;
  }

  /** Without the intercept. */
  static Tensor of(List<AdditiveTerm> terms, Tensor design) {
    AdditiveLinks links = new AdditiveLinks(design);
    return terms.stream()
        .map(links::value)
        .reduce(Tensor::plus)
        .orElseGet(() -> design.columns(0).times(0));
  }

  private Tensor value(AdditiveTerm term) {
    Tensor value = interpolated(graph.vector(term.values()), term.axes(), graph.scalar(0));
    return term.axes().stream()
        .flatMap(axis -> position(axis).unknown().stream())
        .reduce(Tensor::or)
        .map(unknown -> unknown.choose(graph.scalar(0), value))
        .orElse(value);
  }

  /** Along these last axes of a table, at this cell of those before them. */
  private Tensor interpolated(Tensor table, List<TermAxis> axes, Tensor before) {
    if (axes.isEmpty()) {
      return before.entryOf(table);
    }
    Position position = position(axes.get(0));
    Tensor start = before.times(axes.get(0).cells());
    UnaryOperator<Tensor> at =
        cell -> interpolated(table, axes.subList(1, axes.size()), start.plus(cell));
    Tensor near = at.apply(position.cell());
    return position
        .toward()
        .map(next -> near.plus(next.share().times(at.apply(next.cell()).minus(near))))
        .orElse(near);
  }

  private Position position(TermAxis axis) {
    return positions.computeIfAbsent(axis, this::locate);
  }

  private Position locate(TermAxis axis) {
    Tensor x = design.columns(axis.column());
    if (axis.shape() == TermAxis.Shape.LEVELS) {
      Tensor unknown = axis.part().isPresent() ? x.abs().above(CalendarField.MAX_DAYS) : x.below(0);
      Tensor known = unknown.choose(graph.scalar(0), x);
      return new Position(
          axis.part().map(part -> DateFields.of(part, known)).orElse(known),
          Optional.empty(),
          Optional.of(unknown));
    }
    Optional<Tensor> missing =
        axis.missing() ? Optional.of(design.columns(axis.column() + 1).is(1)) : Optional.empty();
    UnaryOperator<Tensor> unlessMissing =
        cell -> missing.map(where -> where.choose(graph.scalar(axis.present()), cell)).orElse(cell);
    double[] knots = axis.knots();
    if (axis.shape() == TermAxis.Shape.STEPS || knots.length == 1) {
      Tensor band = x.band(Arrays.copyOf(knots, axis.present() - 1));
      return new Position(unlessMissing.apply(band), Optional.empty(), Optional.empty());
    }
    Tensor cell = x.band(Arrays.copyOfRange(knots, 1, knots.length - 1));
    Tensor ends = graph.vector(knots);
    Tensor low = cell.entryOf(ends);
    Tensor share = x.minus(low).over(cell.plus(1).entryOf(ends).minus(low));
    return new Position(
        unlessMissing.apply(cell),
        Optional.of(
            new Neighbour(
                unlessMissing.apply(cell.plus(1)),
                axis.shape() == TermAxis.Shape.LINE ? share : share.atLeast(0).atMost(1))),
        Optional.empty());
  }
}
