package org.onsager.app.report;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.onsager.app.chart.Axis;
import org.onsager.app.chart.Datum;
import org.onsager.app.chart.Figure;
import org.onsager.app.chart.Mark;
import org.onsager.app.chart.Series;
import org.onsager.core.validation.Risk;

/** Errors against the amount of regularisation, with upright lines at the choices. */
final class RiskChart {
  private static final int MAX_POINTS = 400;

  private final List<Series> curves = new ArrayList<>();
  private final Map<String, Double> choices = new LinkedHashMap<>();

  /** An error at a λ or an iteration; none breaks the line. */
  public record Point(double place, Optional<Risk> risk) {}

  /** Adds a curve, unless it has no value at all, with a band of one standard error if asked. */
  public RiskChart curve(String name, List<Point> points, boolean band) {
    if (points.stream().anyMatch(point -> point.risk().isPresent())) {
      List<Datum> data =
          thinned(points).stream()
              .map(
                  point ->
                      point
                          .risk()
                          .map(
                              risk ->
                                  Datum.around(
                                      point.place(),
                                      risk.value(),
                                      band ? risk.standardError().orElse(0) : 0))
                          .orElse(Datum.gap(point.place())))
              .toList();
      curves.add(new Series(name, Mark.LINE, data));
      if (data.stream().anyMatch(datum -> datum.low() < datum.high())) {
        curves.add(new Series(name, Mark.BAND, data));
      }
    }
    return this;
  }

  /** Long curves are iterations on a logarithmic axis, so points are kept at a constant ratio. */
  private static List<Point> thinned(List<Point> points) {
    if (points.size() <= MAX_POINTS) {
      return points;
    }
    return IntStream.rangeClosed(0, MAX_POINTS)
        .map(k -> (int) Math.round(Math.pow(points.size(), (double) k / MAX_POINTS)) - 1)
        .distinct()
        .mapToObj(points::get)
        .toList();
  }

  public RiskChart choice(String name, double place) {
    choices.put(name, place);
    return this;
  }

  public Figure figure(String across, String metric) {
    DoubleSummaryStatistics heights =
        curves.stream()
            .flatMap(curve -> curve.data().stream())
            .filter(datum -> datum.x() > 0 && Double.isFinite(datum.x()))
            .flatMapToDouble(datum -> DoubleStream.of(datum.low(), datum.high()))
            .filter(Double::isFinite)
            .summaryStatistics();
    List<Series> series = new ArrayList<>(curves);
    choices.forEach(
        (name, place) ->
            series.add(
                new Series(
                    name,
                    Mark.LINE,
                    List.of(
                        Datum.at(place, heights.getMin()), Datum.at(place, heights.getMax())))));
    return Figure.of(Axis.of(across, true), Axis.of(metric, false), series);
  }
}
