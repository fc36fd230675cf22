package org.onsager.app.report;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.onsager.algorithms.fit.Criterion;
import org.onsager.algorithms.fit.Samples;
import org.onsager.app.chart.Axis;
import org.onsager.app.chart.Datum;
import org.onsager.app.chart.Figure;
import org.onsager.app.chart.Mark;
import org.onsager.app.chart.Series;
import org.onsager.app.fit.FitOutcome;
import org.onsager.app.model.FittedModel;
import org.onsager.app.result.RiskForecast;
import org.onsager.app.result.RiskForecast.Point;
import org.onsager.core.function.Loss;
import org.onsager.core.function.Metric;
import org.onsager.core.function.Responses;
import org.onsager.core.linear.Vectors;

/** The forecast risk against the number of training rows. */
final class ForecastChart {
  /** A gain below this share is none to speak of. */
  static final double NO_GAIN = 0.02;

  private ForecastChart() {}

  /** The share of the way to a perfect model between two risks, or NaN if that has no end. */
  static double gain(FittedModel model, Metric metric, double now, double then) {
    boolean ranks = metric.ranks();
    // A partial likelihood has no zero from which to measure a gain.
    double perfect = ranks ? 1 : model.fits(Responses.Kind.SURVIVAL) || now <= 0 ? Double.NaN : 0;
    return (now - then) / (now - perfect);
  }

  /**
   * The fit's forecast. A loss that is not 0 for a perfect prediction, as for counts, is restated
   * as the deviance, so that a gain can be read as a share.
   */
  static Optional<RiskForecast> of(FitOutcome fit) {
    Optional<RiskForecast> forecast = fit.findings().forecast();
    if (forecast.isPresent()
        && forecast.get().metric() == Metric.LOSS
        && fit.model().criterion() instanceof Criterion.Scalar scalar
        && fit.data().training().isPresent()) {
      return Optional.of(fromZero(forecast.get(), scalar.loss(), fit.data().training().get()));
    }
    return forecast;
  }

  private static RiskForecast fromZero(RiskForecast forecast, Loss loss, Samples rows) {
    double[] shares = Thinning.shares(rows);
    double least =
        Vectors.sum(Vectors.of(shares.length, i -> shares[i] * loss.leastValue(rows.labels()[i])));
    if (Math.abs(least) <= 1e-9 * Math.abs(forecast.points().get(0).risk().orElse(0))) {
      return forecast;
    }
    return new RiskForecast(
        Metric.DEVIANCE,
        deviances(forecast.points(), least),
        deviances(forecast.curve(), least),
        forecast.reason());
  }

  private static List<Point> deviances(List<Point> losses, double least) {
    return losses.stream()
        .map(
            at ->
                new Point(
                    at.rows(), at.risk().stream().map(risk -> 2 * (risk - least)).findFirst()))
        .toList();
  }

  /** Adds the section, if the fit has a forecast that makes a curve, and not a flat one. */
  static void addTo(HtmlReport page, FitOutcome fit) {
    of(fit)
        .filter(made -> !isFlat(made, fit.model()))
        .ifPresent(made -> addTo(page.heading("Forecast"), made, fit.model()));
  }

  private static boolean isFlat(RiskForecast forecast, FittedModel model) {
    double[] risks =
        data(forecast.curve(), forecast.metric()).stream()
            .mapToDouble(Datum::y)
            .filter(Double::isFinite)
            .toArray();
    if (risks.length < 2) {
      return true;
    }
    double last = risks[risks.length - 1];
    double gain = gain(model, forecast.metric(), risks[0], last);
    // The chart begins at zero, so without a gain it is as flat as this share.
    return Math.abs(Double.isFinite(gain) ? gain : 1 - last / risks[0]) < NO_GAIN;
  }

  private static void addTo(HtmlReport page, RiskForecast forecast, FittedModel model) {
    List<Datum> points = data(forecast.points(), forecast.metric());
    Map<Double, String> labels =
        forecast.points().stream()
            .map(Point::rows)
            .distinct()
            .collect(Collectors.toMap(Long::doubleValue, Wording::count));
    double highest = points.stream().mapToDouble(Datum::y).filter(Double::isFinite).max().orElse(0);
    Axis risk = Axis.of(Wording.metric(forecast.metric(), model), false);
    page.paragraph(
            "The risk to expect if this model is tuned afresh on more rows drawn like these. It is"
                + " worked out from this one fit, and is less sure the further it reaches.")
        .figure(
            Figure.of(
                Axis.of("training rows", true).labelled(labels),
                // From zero, so that a small gain looks small.
                highest > 0 && points.stream().noneMatch(point -> point.y() < 0)
                    ? risk.between(0, 1.1 * highest)
                    : risk,
                List.of(
                    new Series("forecast", Mark.LINE, data(forecast.curve(), forecast.metric())),
                    new Series("forecast", Mark.POINTS, points.subList(1, points.size())),
                    new Series("today", Mark.POINTS, points.subList(0, 1)))));
  }

  private static List<Datum> data(List<Point> points, Metric metric) {
    return points.stream()
        .map(
            point ->
                Datum.at(
                    (double) point.rows(),
                    Wording.inUnits(metric, point.risk().orElse(Double.NaN))))
        .toList();
  }
}
