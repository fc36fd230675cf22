package org.onsager.theory;

import java.util.List;
import java.util.function.DoubleFunction;
import org.onsager.core.InvalidInputException;
import org.onsager.core.Numbers;
import org.onsager.core.plugin.Range;
import org.onsager.core.teacher.Ensemble;
import org.onsager.core.teacher.Observable;

/** Finds the smallest α at which an error falls to a target. */
final class AlphaSearch {
  private static final double MIN_ALPHA = 1e-3;
  private static final double MAX_ALPHA = 1e4;
  private static final double ALPHA_RATIO = 1.25;
  private static final double ALPHA_TOLERANCE = 1e-7;

  private AlphaSearch() {}

  /** The forecast there. If there is none, it bears this λ. */
  static Forecast smallest(
      Ensemble ensemble,
      DoubleFunction<Forecast> at,
      double lambda,
      Observable error,
      double target) {
    if (!List.of(Observable.MSE, Observable.ANGLE, Observable.TEST_ERROR).contains(error)
        || !Range.POSITIVE.contains(target)) {
      throw InvalidInputException.of(
          "The target must be a positive mse, angle or testError, not %s=%s.",
          error, Numbers.exact(target));
    }
    if (error != Observable.TEST_ERROR && ensemble.featureMap().isPresent()) {
      throw InvalidInputException.of(
          "On the ensemble '%s' the %s has no meaning, since the teacher does not act on the"
              + " features. Solve for testError.",
          ensemble.spec(), error);
    }
    if (ensemble.fixedAlpha().isPresent()) {
      throw InvalidInputException.of(
          "The ensemble '%s' fixes alpha, so there is none to solve for.", ensemble.spec());
    }
    double least = Double.POSITIVE_INFINITY;
    double low = 0;
    for (double alpha = MIN_ALPHA;
        low < MAX_ALPHA;
        alpha = Math.min(MAX_ALPHA, alpha * (alpha < 0.05 || alpha > 20 ? 2 : ALPHA_RATIO))) {
      Forecast forecast = at.apply(alpha);
      if (forecast.orInfinite(error) <= target) {
        return low == 0
            ? forecast.withRemark("The target is met at the smallest alpha searched.")
            : bisect(at, low, forecast, error, target);
      }
      least = Math.min(least, forecast.orInfinite(error));
      low = alpha;
    }
    return Forecast.none(
        MAX_ALPHA,
        lambda,
        least == Double.POSITIVE_INFINITY
            ? at.apply(MAX_ALPHA).note()
            : "No alpha up to "
                + Numbers.exact(MAX_ALPHA)
                + " reaches "
                + error
                + " = "
                + Numbers.exact(target)
                + "; the least is "
                + Numbers.rounded(least, 4)
                + ".");
  }

  private static Forecast bisect(
      DoubleFunction<Forecast> at, double missed, Forecast met, Observable error, double target) {
    double low = missed;
    Forecast high = met;
    while (high.alpha() - low > ALPHA_TOLERANCE * low) {
      Forecast middle = at.apply((low + high.alpha()) / 2);
      if (middle.orInfinite(error) <= target) {
        high = middle;
      } else {
        low = middle.alpha();
      }
    }
    return high;
  }
}
