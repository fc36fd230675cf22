package org.onsager.app.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.onsager.app.chart.Axis;
import org.onsager.app.chart.Datum;
import org.onsager.app.chart.Figure;
import org.onsager.app.chart.Mark;
import org.onsager.app.chart.Series;
import org.onsager.app.result.PathPoint;
import org.onsager.app.result.PenaltyPath;
import org.onsager.core.linear.Vectors;

/**
 * The standardised coefficients against λ, in a figure whose size is bounded however wide the data.
 */
final class PathChart {
  /** As many as there are colours. */
  private static final int NAMED = 7;

  private static final int MAX_LINES = 100;
  private static final int MAX_STEPS = 120;

  private PathChart() {}

  static void addTo(HtmlReport page, PenaltyPath path, List<String> names) {
    page.heading("Coefficient path");
    List<PathPoint> points = path.points();
    PathPoint chosen = points.get(path.chosen());
    List<Integer> ranked = ranked(points, chosen.optimum().orElseThrow(), names.size());
    if (ranked.isEmpty()) {
      page.paragraph("Every coefficient is 0 along the whole path.");
      return;
    }
    int stride = 1 + points.size() / MAX_STEPS;
    List<PathPoint> steps =
        IntStream.range(0, points.size())
            .filter(k -> k % stride == 0 || k == points.size() - 1 || k == path.chosen())
            .mapToObj(points::get)
            .toList();
    List<Series> series = new ArrayList<>();
    for (int j : ranked.subList(0, Math.min(MAX_LINES, ranked.size()))) {
      boolean named = series.size() < NAMED;
      series.add(
          Series.of(
              named ? names.get(j) : "",
              named ? Mark.LINE : Mark.FAINT,
              steps,
              step -> at(step, j)));
    }
    page.paragraph(
        "Each coefficient times its column's standard deviation. The dashed line is the chosen λ,"
            + " and the largest there are named.%s",
        Wording.when(
            ranked.size() > MAX_LINES,
            " Of the %s columns that enter the path, the largest %s are drawn.",
            ranked.size(),
            MAX_LINES));
    Axis lambda = Axis.of("λ", true).guided(chosen.lambda());
    page.figure(Figure.of(lambda, Axis.of("standardised coefficient", false), series));
  }

  private static Datum at(PathPoint step, int column) {
    return Datum.at(
        step.lambda(), step.optimum().map(fit -> fit.standardized(column)).orElse(Double.NaN));
  }

  /** The columns that enter, by their size in the chosen model and then by their peak. */
  private static List<Integer> ranked(List<PathPoint> points, PathPoint.Optimum chosen, int width) {
    double[] peaks = new double[width];
    for (PathPoint.Optimum fit : points.stream().flatMap(at -> at.optimum().stream()).toList()) {
      fit.support().forEach(j -> peaks[j] = Math.max(peaks[j], Math.abs(fit.standardized(j))));
    }
    double[] sizes = Vectors.of(width, j -> Math.abs(chosen.standardized(j)));
    return IntStream.range(0, width)
        .filter(j -> peaks[j] > 0)
        .boxed()
        .sorted(
            Comparator.<Integer>comparingDouble(j -> -sizes[j]).thenComparingDouble(j -> -peaks[j]))
        .toList();
  }
}
