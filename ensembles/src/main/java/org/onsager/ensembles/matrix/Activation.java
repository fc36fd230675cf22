package org.onsager.ensembles.matrix;

import java.util.Locale;
import java.util.function.DoubleUnaryOperator;
import org.onsager.core.numerics.GaussLegendre;

/** The function σ of a random feature, and its moments at a standard normal ξ. */
enum Activation {
  TANH,
  RELU,
  SIGN;

  /** Panels on each side of 0, where σ may bend or jump. They reach ten standard deviations. */
  private static final int PANELS = 20;

  private static final double WIDTH = 0.5;

  double at(double value) {
    return switch (this) {
      case TANH -> Math.tanh(value);
      case RELU -> Math.max(0, value);
      case SIGN -> Math.signum(value);
    };
  }

  /** κ₀ = E σ(ξ). */
  double mean() {
    return expect(this::at);
  }

  /** κ₁² = (E ξσ(ξ))². */
  double linearVariance() {
    return Math.pow(expect(value -> value * at(value)), 2);
  }

  /** κ⋆², the variance of σ(ξ) that no linear function of ξ explains. */
  double nonlinearVariance() {
    return expect(value -> at(value) * at(value)) - mean() * mean() - linearVariance();
  }

  private static double expect(DoubleUnaryOperator function) {
    double sum = 0;
    for (int panel = 0; panel < PANELS; panel++) {
      for (int k = 0; k < GaussLegendre.POINTS; k++) {
        double value = WIDTH * (panel + GaussLegendre.node(k));
        sum +=
            GaussLegendre.weight(k)
                * Math.exp(-value * value / 2)
                * (function.applyAsDouble(value) + function.applyAsDouble(-value));
      }
    }
    return sum * WIDTH / Math.sqrt(2 * Math.PI);
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
