package org.onsager.app.report;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.onsager.algorithms.filtered.FilterFit;
import org.onsager.app.chart.Axis;
import org.onsager.app.chart.Datum;
import org.onsager.app.chart.Figure;
import org.onsager.app.chart.Mark;
import org.onsager.app.chart.Series;
import org.onsager.app.fit.Choice;
import org.onsager.app.result.PathPoint;
import org.onsager.app.result.PenaltyPath;
import org.onsager.core.Numbers;
import org.onsager.core.validation.Risk;

/** Errors against the amount of regularisation, with upright lines at the choices. */
final class RiskChart {
  private static final int MAX_POINTS = 400;

  private final List<Series> curves = new ArrayList<>();
  private final Map<String, Double> choices = new LinkedHashMap<>();

  private RiskChart() {}

  /** Adds the section on the risk along a penalty's path. */
  static void addTo(HtmlReport page, PenaltyPath path) {
    List<PathPoint> points = path.points();
    RiskChart chart = new RiskChart();
    chart.addCurve("estimated risk", points, PathPoint::lambda, PathPoint::risk, true);
    for (int index : new TreeSet<>(List.of(path.best(), path.withinOneStandardError()))) {
      double lambda = points.get(index).lambda();
      String rule = index == path.best() ? "least risk" : "one standard error";
      String chosen = index == path.chosen() ? " (chosen)" : "";
      chart.choices.put(rule + ", λ = " + Numbers.rounded(lambda, 3) + chosen, lambda);
    }
    String metric =
        points.get(path.chosen()).risk().map(risk -> risk.metric().toString()).orElse("risk");
    page.heading("Estimated risk")
        .paragraph(
            "The error to expect on new rows, with a band of one standard error.%s%s",
            path.best() == path.withinOneStandardError()
                ? " No larger λ is within a standard error of the least risk."
                : "",
            points.stream().anyMatch(point -> point.risk().isEmpty())
                ? " Where the curve is missing, there is no estimate."
                : "")
        .figure(chart.figure("λ", metric));
  }

  /** Adds the section on a filter's errors at each stage. */
  static void addTo(HtmlReport page, Choice.Filtered choice) {
    List<FilterFit.Stage> stages = choice.fit().curve();
    boolean iterates = choice.iterates();
    ToDoubleFunction<FilterFit.Stage> place = stage -> iterates ? stage.index() : stage.lambda();
    RiskChart chart = new RiskChart();
    chart.addCurve("training", stages, place, stage -> Optional.of(stage.training()), false);
    chart.addCurve("held out", stages, place, FilterFit.Stage::heldOut, true);
    chart.addCurve("test", stages, place, choice::test, false);
    chart.addCurve("excess", stages, place, choice::excess, false);
    FilterFit.Stage last = choice.fit().last();
    if (Double.isFinite(last.lambda())) {
      chart.choices.put(
          iterates
              ? "stopped at " + last.index()
              : "chosen, λ = " + Numbers.rounded(last.lambda(), 3),
          place.applyAsDouble(last));
    }
    String across = iterates ? "iteration" : "λ";
    page.heading("Error against " + across);
    if (stages.stream().anyMatch(stage -> stage.heldOut().isPresent())) {
      page.paragraph(
          "The band is one standard error of the held-out error. The training error is that of the"
              + " fits without the held-out rows.");
    }
    page.figure(chart.figure(across, stages.get(0).training().metric().toString()));
  }

  /** Adds a curve, unless it has no value at all, with a band of one standard error if asked. */
  private <P> void addCurve(
      String name,
      List<P> points,
      ToDoubleFunction<P> place,
      Function<P, Optional<Risk>> error,
      boolean band) {
    if (points.stream().map(error).allMatch(Optional::isEmpty)) {
      return;
    }
    List<Datum> data = new ArrayList<>();
    for (P point : thinned(points)) {
      double x = place.applyAsDouble(point);
      data.add(
          error
              .apply(point)
              .map(risk -> Datum.around(x, risk.value(), band ? risk.standardError().orElse(0) : 0))
              .orElse(Datum.gap(x)));
    }
    curves.add(new Series(name, Mark.LINE, data));
    if (data.stream().anyMatch(datum -> datum.low() < datum.high())) {
      curves.add(new Series(name, Mark.BAND, data));
    }
  }

  /** Long curves are iterations on a logarithmic axis, so points are kept at a constant ratio. */
  private static <P> List<P> thinned(List<P> points) {
    if (points.size() <= MAX_POINTS) {
      return points;
    }
    return IntStream.rangeClosed(0, MAX_POINTS)
        .map(k -> (int) Math.round(Math.pow(points.size(), (double) k / MAX_POINTS)) - 1)
        .distinct()
        .mapToObj(points::get)
        .toList();
  }

  private Figure figure(String across, String metric) {
    DoubleSummaryStatistics heights =
        curves.stream()
            .flatMap(curve -> curve.data().stream())
            .filter(datum -> datum.x() > 0 && Double.isFinite(datum.x()))
            .flatMapToDouble(datum -> DoubleStream.of(datum.low(), datum.high()))
            .filter(Double::isFinite)
            .summaryStatistics();
    List<Series> series = new ArrayList<>(curves);
    List<Double> ends = List.of(heights.getMin(), heights.getMax());
    choices.forEach((name, x) -> series.add(Series.of(name, Mark.LINE, ends, y -> Datum.at(x, y))));
    return Figure.of(Axis.of(across, true), Axis.of(metric, false), series);
  }
}
