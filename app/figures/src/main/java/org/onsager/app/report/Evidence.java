package org.onsager.app.report;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.onsager.algorithms.fit.Criterion;
import org.onsager.algorithms.inference.CorrectedLogistic;
import org.onsager.algorithms.inference.Wald;
import org.onsager.app.fit.Choice;
import org.onsager.app.fit.FitOutcome;
import org.onsager.app.fit.WaldIntervals;
import org.onsager.app.model.FittedModel;
import org.onsager.app.result.Inference;
import org.onsager.app.result.Intervals;
import org.onsager.app.result.Intervals.Interval;
import org.onsager.core.function.Responses;

/**
 * The intervals that a report shows: those that were asked for, or else those of the classical
 * standard errors.
 *
 * @param doubtful whether they are classical ones of a logistic fit with too many columns for them
 */
record Evidence(Intervals intervals, boolean doubtful) {
  static Optional<Evidence> of(FitOutcome fit) {
    if (fit.findings().intervals().isPresent()) {
      return Optional.of(new Evidence(fit.findings().intervals().get(), false));
    }
    return fit.choice() instanceof Choice.Penalized choice && !choice.inferences().isEmpty()
        ? Optional.of(classical(fit, choice.inferences()))
        : Optional.empty();
  }

  private static Evidence classical(FitOutcome fit, List<Inference> inferences) {
    FittedModel model = fit.model();
    int varying = inferences.get(0).coefficients().size();

    Map<String, Wald> estimates = new LinkedHashMap<>();
    for (int k = model.fits(Responses.Kind.CLASSES) ? 1 : 0; k < inferences.size(); k++) {
      String prefix = prefix(model, k);
      Inference errors = inferences.get(k);
      for (var term : model.coefficients(model.predictors().get(k)).entrySet()) {
        double error = errors.coefficients().getOrDefault(term.getKey(), Double.NaN);
        double freedom = errors.freedom(term.getKey());
        if (Double.isFinite(error) && freedom > 0) {
          estimates.put(prefix + term.getKey(), new Wald(term.getValue(), error, freedom));
        }
      }
    }
    return new Evidence(
        WaldIntervals.of(WaldIntervals.CLASSICAL, WaldIntervals.DEFAULT_LEVEL, estimates, Map.of()),
        model.criterion() instanceof Criterion.Scalar scalar
            && fit.data()
                .training()
                .filter(rows -> CorrectedLogistic.isNeeded(scalar.loss(), rows, varying))
                .isPresent());
  }

  private static String prefix(FittedModel model, int output) {
    return model.labels().isEmpty() ? "" : model.labels().get(output) + ":";
  }

  /** Whether the estimates are the fitted coefficients themselves. */
  boolean isClassical() {
    return intervals.method().equals(WaldIntervals.CLASSICAL);
  }

  /** Those of one output, by term. */
  Map<String, Interval> of(FittedModel model, int output) {
    return model.labels().isEmpty()
        ? intervals.coefficients()
        : intervals.of(model.labels().get(output), model.labels());
  }
}
