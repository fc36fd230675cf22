package org.onsager.app.report;

import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import org.onsager.algorithms.fit.Criterion;
import org.onsager.app.model.FittedModel;
import org.onsager.core.function.JointLoss;
import org.onsager.core.function.Responses;

/**
 * What the exponential of a coefficient multiplies. It is read off the link's values, so a plugin's
 * loss needs to declare nothing.
 */
enum Ratio {
  ODDS("odds", "Odds ratios"),
  RATE("rate", "Rate ratios"),
  MEAN("mean", "Ratios of means"),
  HAZARD("hazard", "Hazard ratios");

  private final String quantity;
  private final String heading;

  Ratio(String quantity, String heading) {
    this.heading = heading;
    this.quantity = quantity;
  }

  String quantity() {
    return quantity;
  }

  String heading() {
    return heading;
  }

  /** Empty if the link is no logarithm. With several classes, the odds are against the first. */
  static Optional<Ratio> of(FittedModel model) {
    if (model.criterion() instanceof Criterion.Scalar scalar) {
      DoubleUnaryOperator mean = scalar.loss().inverseLink().orElse(DoubleUnaryOperator.identity());
      if (isExponential(z -> mean.applyAsDouble(z) / (1 - mean.applyAsDouble(z)))) {
        return Optional.of(ODDS);
      }
      return Optional.of(scalar.hasUnitDispersion() ? RATE : MEAN)
          .filter(any -> isExponential(mean));
    }
    JointLoss loss = model.joint().orElseThrow();
    if (model.fits(Responses.Kind.SURVIVAL)) {
      return Optional.of(HAZARD)
          .filter(any -> isExponential(z -> loss.predict(new double[] {z})[0]));
    }
    DoubleUnaryOperator odds =
        z -> {
          double[] links = new double[model.labels().size()];
          links[1] = z;
          double[] shares = loss.predict(links);
          return shares[1] / shares[0];
        };
    return model.fits(Responses.Kind.CLASSES) && isExponential(odds)
        ? Optional.of(ODDS)
        : Optional.empty();
  }

  private static boolean isExponential(DoubleUnaryOperator function) {
    return DoubleStream.of(-3, -0.5, 1, 4)
        .allMatch(z -> Math.abs(Math.log(function.applyAsDouble(z)) - z) < 1e-9);
  }
}
