package org.onsager.app.report;

import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import org.onsager.app.chart.Datum;
import org.onsager.app.chart.Figure;
import org.onsager.app.chart.Mark;
import org.onsager.app.chart.Series;
import org.onsager.app.model.Checks;
import org.onsager.app.model.Evaluator;
import org.onsager.app.result.Evaluation;
import org.onsager.core.Numbers;

/** The section on whether a survival model's chances hold. */
final class HorizonChart {
  private HorizonChart() {}

  /**
   * The Brier score and calibration, at the horizon that was asked for or else at the median
   * follow-up.
   */
  static void addTo(HtmlReport page, Scores scores) {
    OptionalDouble asked = scores.evaluation().horizon();
    OptionalDouble time =
        asked.isPresent() ? asked : Evaluator.usualHorizon(scores.model(), scores.rows());
    if (time.isEmpty()) {
      return;
    }
    Evaluation judged =
        asked.isPresent()
            ? scores.evaluation()
            : Evaluator.of(
                scores.model(),
                scores.rows(),
                scores.links(),
                Checks.NONE.withHorizon(time.getAsDouble(), scores.model()),
                Map.of());
    double rows = scores.effectiveRows() / judged.tenths().size();
    List<Datum> points =
        Performance.calibration(judged.tenths()).stream()
            .map(at -> Performance.wilson(at, rows))
            .toList();
    page.heading("Calibration at time " + Numbers.exact(time.getAsDouble()))
        .paragraph(
            "Each point is a part of %s, by their predicted chance of an event by then%s. What is"
                + " observed is its Kaplan–Meier estimate, and the bars are rough 95% intervals."
                + " The Brier score, weighted for censoring, is %s, and %s with no inputs.",
            scores.subject(),
            Wording.when(asked.isEmpty(), ", which is about the median follow-up"),
            Wording.number(judged.metrics().getOrDefault("brier", Double.NaN)),
            Wording.number(judged.baseline().getOrDefault("brier", Double.NaN)))
        .figure(
            Figure.of(
                Performance.share("predicted chance"),
                Performance.share("observed share"),
                List.of(Performance.diagonal(0, 1), new Series("", Mark.POINTS, points))));
  }
}
