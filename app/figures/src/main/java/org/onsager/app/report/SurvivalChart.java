package org.onsager.app.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.onsager.app.chart.Axis;
import org.onsager.app.chart.Datum;
import org.onsager.app.chart.Figure;
import org.onsager.app.chart.Mark;
import org.onsager.app.chart.Panel;
import org.onsager.app.chart.Series;
import org.onsager.app.fit.FitOutcome;
import org.onsager.core.linear.LinearAlgebra;
import org.onsager.scorer.model.Baseline;
import org.onsager.scorer.model.SurvivalCurve;

/**
 * A survival model's curves for rows of low, middling and high risk, in a panel for each stratum.
 */
final class SurvivalChart {
  private static final List<Integer> PERCENTILES = List.of(10, 50, 90);
  private static final int MAX_PANELS = 6;
  private static final int MAX_STEPS = 150;

  private SurvivalChart() {}

  static void addTo(HtmlReport page, FitOutcome fit, LinearAlgebra algebra) {
    if (fit.model().baseline().isEmpty()) {
      return;
    }
    Baseline baseline = fit.model().baseline().get();
    double[] links = fit.model().links(fit.data().training().orElseThrow(), algebra)[0];
    Arrays.sort(links);
    Axis time = Axis.of(fit.model().schema().target(), false);
    List<Panel> panels = new ArrayList<>();
    for (SurvivalCurve curve : baseline.curves().stream().limit(MAX_PANELS).toList()) {
      List<Series> series = new ArrayList<>();
      for (int share : PERCENTILES) {
        List<Datum> steps = steps(curve, links[share * links.length / 100]);
        series.add(new Series(share + "th percentile of risk", Mark.LINE, steps));
      }
      String title =
          baseline
              .strata()
              .map(by -> by.name() + " = " + by.levels().get(panels.size()))
              .orElse("");
      panels.add(new Panel(title, time, Axis.of("survival", false).between(-0.03, 1.03), series));
    }
    page.heading("Survival")
        .paragraph(
            "The predicted chance of no event by each time, for three training rows ranked by their"
                + " link.%s",
            Wording.when(
                baseline.curves().size() > MAX_PANELS,
                " These are the first %s strata.",
                MAX_PANELS))
        .figure(Figure.of(panels));
  }

  private static List<Datum> steps(SurvivalCurve curve, double link) {
    double[] times = curve.times();
    List<Datum> steps = new ArrayList<>(List.of(Datum.at(0, 1)));
    int stride = 1 + times.length / MAX_STEPS;
    for (int k = (times.length - 1 + stride) % stride; k < times.length; k += stride) {
      steps.add(Datum.at(times[k], steps.get(steps.size() - 1).y()));
      steps.add(Datum.at(times[k], curve.survival(link, times[k])));
    }
    return steps;
  }
}
