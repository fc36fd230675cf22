package org.onsager.app.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.onsager.app.chart.Axis;
import org.onsager.app.chart.Patches;
import org.onsager.core.linear.Vectors;
import org.onsager.scorer.model.AdditiveTerm;
import org.onsager.scorer.model.Feature;
import org.onsager.scorer.model.Layout;
import org.onsager.scorer.model.TermAxis;

/**
 * Lays the cells of an additive term's input out on a chart. The values that are present run from 0
 * to 1, and a missing cell stands apart beyond them.
 */
final class InputAxis {
  /** Of more levels, the commonest are drawn. */
  static final int MAX_LEVELS = 16;

  private static final double MISSING_PLACE = 1.16;
  private static final double MISSING_WIDTH = 0.08;

  /** A number with so few knots has a label at each. */
  private static final int FEW = 7;

  private static final int BINS = 32;

  /** Pixels, for a line and for a letter of a label. */
  private static final double LINE = 18;

  private static final double LETTER = 7.3;

  final TermAxis axis;
  final CellNames names;

  /** Those that are drawn, in order. */
  final List<Integer> cells;

  private final double[] shares;
  private final Stretch stretch;

  /** Of the cells that are present, in order. */
  private final double[] centres;

  private final double[] edges;

  /** Whether the rows lie at the knots, and not between them. */
  private final boolean discrete;

  /** The axis at this place among the term's. */
  InputAxis(AdditiveTerm term, int place, Layout layout) {
    this.axis = term.axes().get(place);
    this.names = CellNames.of(axis, layout);
    this.shares = new double[axis.cells()];
    int stride = TermAxis.stride(term.axes(), place);
    for (int k = 0; k < term.shares().length; k++) {
      shares[k / stride % shares.length] += term.shares()[k];
    }
    this.cells =
        IntStream.range(0, shares.length)
            .boxed()
            .sorted(Comparator.comparingDouble(k -> -shares[k]))
            .limit(isCategory() ? MAX_LEVELS : shares.length)
            .sorted()
            .toList();
    double[] knots = axis.knots();
    int count = cells.size() - (axis.missing() ? 1 : 0);
    boolean steps = axis.shape() == TermAxis.Shape.STEPS;
    double[] points =
        steps
            ? bounded(knots, CellNames.number(axis, layout).flatMap(Feature.Numeric::range))
            : knots;
    boolean spread = points.length > 1;
    this.stretch = Stretch.of(spread ? points : new double[] {0, 1});
    this.discrete =
        !spread
            || (axis.shape() == TermAxis.Shape.CURVE
                && (count <= FEW
                    || (Arrays.stream(knots).allMatch(x -> x == Math.rint(x))
                        && stretch.high() - stretch.low() < 1.2 * count)));
    double[] places = Vectors.of(points.length, k -> stretch.place(points[k]));
    this.centres =
        Vectors.of(
            count,
            k -> !spread ? (k + 0.5) / count : steps ? (places[k] + places[k + 1]) / 2 : places[k]);
    double pad = !spread ? 0.5 / count : discrete ? Math.min(0.08, 0.5 / (count - 1)) : 0;
    this.edges =
        steps
            ? places
            : Vectors.of(
                count + 1,
                k ->
                    k == 0
                        ? centres[0] - pad
                        : k == count ? centres[k - 1] + pad : (centres[k - 1] + centres[k]) / 2);
  }

  /** The bands' edges with the ends of the training range, so that no band is without width. */
  private static double[] bounded(double[] edges, Optional<Feature.Range> range) {
    Feature.Range ends = range.orElse(new Feature.Range(0, 1));
    if (edges.length == 0) {
      return new double[] {ends.low(), ends.high()};
    }
    double first = edges[0];
    double last = edges[edges.length - 1];
    double room = (ends.high() - ends.low()) / 20;
    return Stream.of(
            new double[] {ends.low() < first ? ends.low() : first - room},
            edges,
            new double[] {ends.high() > last ? ends.high() : last + room})
        .flatMapToDouble(Arrays::stream)
        .toArray();
  }

  /** Whether its cells have no order. */
  boolean isCategory() {
    return axis.shape() == TermAxis.Shape.LEVELS && axis.part().isEmpty();
  }

  /** Whether each cell deserves a marker. */
  boolean isFew() {
    return axis.shape() == TermAxis.Shape.LEVELS || (discrete && centres.length <= FEW);
  }

  /** These three take a position among the {@link #cells}. */
  double centre(int position) {
    return position < centres.length
        ? centres[position]
        : MISSING_PLACE + edges[centres.length] - 1;
  }

  double left(int position) {
    return position < centres.length ? edges[position] : centre(position) - MISSING_WIDTH / 2;
  }

  double right(int position) {
    return position < centres.length ? edges[position + 1] : centre(position) + MISSING_WIDTH / 2;
  }

  /**
   * Places between a knot and the next, each with its share of the way. A straight line bends on a
   * stretched axis.
   */
  Map<Double, Double> between(int knot) {
    Map<Double, Double> shares = new LinkedHashMap<>();
    double width = centres[knot + 1] - centres[knot];
    int parts = stretch.isEven() ? 1 : (int) Math.ceil(BINS * width);
    for (int k = 1; k < parts; k++) {
      double place = centres[knot] + width * k / parts;
      shares.put(place, axis.fraction(stretch.value(place), knot));
    }
    return shares;
  }

  /** The rows as a histogram that stands on the floor. Any rows at all make a bar that shows. */
  Patches histogram(double floor, double height) {
    if (axis.shape() == TermAxis.Shape.LINE) {
      // The shares of its two knots tell only where the mean is.
      return new Patches(List.of(), 0);
    }
    List<Patches.Patch> bars = new ArrayList<>();
    boolean binned = !discrete && axis.shape() != TermAxis.Shape.STEPS;
    for (int bin = 0; binned && bin < BINS; bin++) {
      double from = (double) bin / BINS;
      double to = (bin + 1.0) / BINS;
      double share = 0;
      for (int k = 0; k < centres.length; k++) {
        share +=
            shares[k]
                * Math.max(0, Math.min(to, right(k)) - Math.max(from, left(k)))
                / (right(k) - left(k));
      }
      bars.add(new Patches.Patch(from, to, 0, share * BINS, Double.NaN));
    }
    double half = Math.min(0.04, 0.4 / centres.length);
    for (int k = binned ? centres.length : 0; k < cells.size(); k++) {
      double share = shares[cells.get(k)];
      bars.add(
          discrete
              ? new Patches.Patch(centre(k) - half, centre(k) + half, 0, share, Double.NaN)
              : new Patches.Patch(left(k), right(k), 0, share / (right(k) - left(k)), Double.NaN));
    }
    double most = bars.stream().mapToDouble(Patches.Patch::top).max().orElseThrow();
    return new Patches(
        bars.stream()
            .filter(bar -> bar.top() > 0)
            .map(
                bar ->
                    new Patches.Patch(
                        bar.left(),
                        bar.right(),
                        floor,
                        floor + height * Math.max(0.12, bar.top() / most),
                        Double.NaN))
            .toList(),
        0);
  }

  /**
   * With the labels that so many pixels have room for, and a margin as a share of its length.
   * Upright, a category reads downwards.
   */
  Axis chart(boolean upright, double pixels, double margin) {
    double low = left(0) - margin;
    double high = right(cells.size() - 1) + margin;
    Map<Double, String> wanted = labels();
    double longest = wanted.values().stream().mapToInt(String::length).max().orElse(0);
    Map<Double, String> labels = new HashMap<>();
    if (axis.missing()) {
      labels.put(centre(centres.length), "missing");
    }
    wanted.forEach(
        (place, label) -> {
          // Evenly spaced labels are taken to be equally long, so that those kept are even too.
          double length = stretch.isEven() ? longest : label.length();
          if (isCategory()
              || labels.entrySet().stream()
                  .allMatch(
                      other ->
                          Math.abs(other.getKey() - place) * pixels / (high - low)
                              >= (upright
                                  ? LINE
                                  : LETTER
                                          * (length + Math.max(length, other.getValue().length()))
                                          / 2
                                      + 5))) {
            labels.put(upright && isCategory() ? 1 - place : place, label);
          }
        });
    String remark = stretch.isEven() ? "" : " (uneven scale)";
    return Axis.of(upright && isCategory() ? "" : axis.name() + remark, false)
        .between(low, high)
        .labelled(labels.isEmpty() ? Map.of(0.5, "") : labels);
  }

  /** By place, the most wanted first. */
  private Map<Double, String> labels() {
    Map<Double, String> labels = new LinkedHashMap<>();
    if (axis.shape() == TermAxis.Shape.LEVELS || (centres.length == 1 && discrete)) {
      IntStream.range(0, centres.length)
          .forEach(k -> labels.put(centres[k], names.cell(axis, cells.get(k)).text()));
      return labels;
    }
    boolean own = isFew() || (axis.shape() == TermAxis.Shape.STEPS && centres.length > 1);
    (names.dates()
            ? Ticks.dates(stretch, names)
            : own ? Ticks.numbers(Arrays.stream(axis.knots())) : Ticks.round(stretch, axis.knots()))
        .forEach((value, label) -> labels.putIfAbsent(stretch.place(value), label));
    labels.keySet().removeIf(place -> !(Math.abs(place - 0.5) < 0.5 + 1e-9));
    return labels;
  }
}
